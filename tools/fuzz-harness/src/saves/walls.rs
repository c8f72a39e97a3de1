//! `Walls` and `TileGrid`. The types here mirror their saves, in order to mend the checksums.

use std::sync::LazyLock;

use rumbo::{Angle, TileGrid, WallId, Walls};
use serde::{Deserialize, Serialize};

use super::forgery::{encode, forged};
use crate::choices::Choices;
use crate::edits;

type SavedWall = ([u32; 4], u32, bool, bool);
type SavedSolid = (u32, bool, Vec<u32>, Shape);

#[derive(Serialize, Deserialize)]
struct SavedWalls {
    version: u32,
    walls: Vec<Option<SavedWall>>,
    solids: Vec<Option<SavedSolid>>,
    generations: Vec<[u32; 2]>,
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
enum Shape {
    Loops(Vec<[u32; 4]>),
    Tiles(SavedGrid, [u32; 4]),
}

#[derive(Serialize, Deserialize)]
struct SavedGrid {
    version: u32,
    origin_and_cell: [u32; 4],
    size: [u32; 2],
    tiles: Vec<u32>,
    checksum: u32,
}

pub(super) static KEEP: LazyLock<Walls> = LazyLock::new(|| {
    let mut walls = Walls::polyline([[-9.0, 9.0], [0.0, 9.0], [9.0, 8.0], [9.0, -9.0]]).unwrap();
    let [gone, door] =
        [(); 2].map(|()| walls.add_solid([[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]]).unwrap());
    walls.add_tiles(grid()).unwrap();
    walls.place_solid(door, [3.0, 2.0], Angle::from_degrees(33.0)).unwrap();
    walls.remove_solid(gone).unwrap();
    walls.set_one_way(WallId::new(1), true).unwrap();
    walls
});

fn grid() -> TileGrid {
    TileGrid::new([-8.0, -6.0], [2.0, 1.0], [3, 3], |x, y| x != y || x == 0).unwrap()
}

pub(super) fn forge(choices: &mut Choices<'_>) {
    let (is_grid, seed) = (choices.below(4) == 3, choices.byte());
    let is_honest = choices.0.is_empty();
    let loaded = if is_grid {
        forged(&encode(&grid()), choices).and_then(|mut saved: SavedGrid| {
            saved.seal();
            let mut walls = KEEP.clone();
            walls.add_tiles(postcard::from_bytes(&encode(&saved)).ok()?).ok().map(|_| walls)
        })
    } else {
        forged(&encode(&*KEEP), choices).and_then(|mut saved: SavedWalls| {
            saved.seal();
            postcard::from_bytes(&encode(&saved)).ok()
        })
    };
    assert!(loaded.is_some() || !is_honest, "the mirror of the save is out of date");
    if let Some(walls) = loaded {
        let mut script = [0; 200];
        fastrand::Rng::with_seed(seed.into()).fill(&mut script);
        edits::play(walls, &mut Choices(&script), 400);
    }
}

impl SavedWalls {
    fn seal(&mut self) {
        let mut lists = vec![vec![self.walls.len() as u32, self.solids.len() as u32]];
        lists.extend(self.walls.iter().map(|wall| match *wall {
            Some(([a, b, c, d], layers, enabled, one_way)) => {
                vec![a, b, c, d, layers, enabled.into(), one_way.into()]
            }
            None => Vec::new(),
        }));
        for solid in &mut self.solids {
            let Some((layers, enabled, walls, shape)) = solid else {
                lists.push(Vec::new());
                continue;
            };
            let shape = match shape {
                Shape::Loops(unplaced) => unplaced.concat(),
                Shape::Tiles(grid, pose) => [&[grid.seal()], &pose[..]].concat(),
            };
            lists.extend([vec![*layers, (*enabled).into()], walls.clone(), shape]);
        }
        lists.push(self.generations.concat());
        self.checksum = checksum(lists.iter().map(Vec::as_slice));
    }
}

impl SavedGrid {
    fn seal(&mut self) -> u32 {
        self.checksum = checksum([&self.origin_and_cell[..], &self.size, &self.tiles]);
        self.checksum
    }
}

fn checksum<'a>(lists: impl IntoIterator<Item = &'a [u32]>) -> u32 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, word: u32| {
        let hash = (hash ^ u64::from(word)).wrapping_add(GOLDEN_RATIO).wrapping_mul(GOLDEN_RATIO);
        let hash = (hash ^ hash >> 32).wrapping_mul(GOLDEN_RATIO);
        hash ^ hash >> 29
    };
    let add = |hash, list: &[u32]| list.iter().copied().fold(mix(hash, list.len() as u32), mix);
    lists.into_iter().fold(0, add) as u32
}
