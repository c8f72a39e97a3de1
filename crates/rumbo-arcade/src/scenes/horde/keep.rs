//! The level: a Tiled map of rock, crates, doors and pillars, and where everything starts.

use std::error::Error;
use std::io::ErrorKind;

use rumbo::{SolidId, TileGrid, WallId, Walls};
use rumbo_levels::{Level, LevelError, Loader, Part};

use crate::shell::scene::Point;

const TILE: f32 = 16.0;
const TILES: [usize; 2] = [60, 40];

pub(super) struct Keep {
    pub(super) walls: Walls,
    pub(super) rock: SolidId,
    pub(super) crates: SolidId,
    pub(super) doors: Vec<WallId>,
    things: Vec<(String, Thing)>,
}

/// A box in the level, by its low and high corners.
#[derive(Clone, Copy)]
pub(super) struct Thing([Point; 2]);

impl Thing {
    pub(super) fn position(self) -> Point {
        self.0[0]
    }

    pub(super) fn centre(self) -> Point {
        [0, 1].map(|axis| self.0[0][axis].midpoint(self.0[1][axis]))
    }

    pub(super) fn size(self) -> Point {
        [0, 1].map(|axis| self.0[1][axis] - self.0[0][axis])
    }
}

fn read(loader: Loader) -> Result<Level, LevelError> {
    loader.load("keep.tmx", include_bytes!("keep.tmx"), |_| Err(ErrorKind::NotFound.into()))
}

fn tiles(class: &str) -> Result<TileGrid, Box<dyn Error>> {
    let level = read(Loader::new().layer("Tiles").class(class).cells(true))?;
    let mut outline = Walls::new(level.walls().iter().map(|(_, ends)| ends))?;
    outline.make_solid((0..outline.len()).map(WallId::new))?;
    let is_solid = |column, row| {
        outline.solid_at([column, row].map(|it: usize| (it as f32 + 0.5) * TILE)).is_some()
    };
    Ok(TileGrid::new([0.0; 2], [TILE; 2], TILES, is_solid)?)
}

impl Keep {
    pub(super) fn load() -> Result<Self, Box<dyn Error>> {
        let marks = read(Loader::new().layer("Things"))?;
        let thing = |part: &Part| {
            let sides = Walls::new(part.walls().filter_map(|wall| marks.walls().ends(wall)));
            Some((part.class().to_owned(), Thing(sides.ok()?.bounds()?)))
        };
        let things = marks.parts().iter().filter_map(thing).collect();
        let level = read(Loader::new().layer("Walls"))?;
        let doors = level
            .parts()
            .iter()
            .filter(|part| part.class() == "door")
            .flat_map(Part::walls)
            .collect();
        let mut walls = level.into_walls();
        let (rock, crates) = (walls.add_tiles(tiles("rock")?)?, walls.add_tiles(tiles("crate")?)?);
        Ok(Self { walls, rock, crates, doors, things })
    }

    pub(super) fn things(&self, class: &'static str) -> impl Iterator<Item = Thing> + Clone {
        self.things.iter().filter(move |thing| thing.0 == class).map(|thing| thing.1)
    }

    pub(super) fn flip(&mut self, door: WallId) {
        self.walls
            .set_enabled(door, !self.walls.is_enabled(door))
            .expect("doors are never removed");
    }

    /// Breaks the crate at a point. False if there is none.
    pub(super) fn smash(&mut self, point: Point) -> bool {
        let grid = self.walls.tiles(self.crates);
        let tile = grid.and_then(|grid| grid.tile_at(point).filter(|&tile| grid.is_solid(tile)));
        tile.is_some_and(|tile| self.walls.set_tile(self.crates, tile, false).is_ok())
    }
}
