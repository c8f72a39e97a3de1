//! The level: a Tiled map of rock, crates, doors and pillars, and where everything starts.

use std::error::Error;
use std::io::ErrorKind;

use rumbo::{Radius, SolidId, WallId, Walls, segment};
use rumbo_levels::{Level, Loader, Object};

use crate::shell::scene::Point;

pub(super) struct Keep {
    pub(super) walls: Walls,
    pub(super) rock: SolidId,
    pub(super) crates: SolidId,
    pub(super) doors: Vec<WallId>,
    level: Level,
}

impl Keep {
    pub(super) fn load() -> Result<Self, Box<dyn Error>> {
        let no_links = |_: &str| Err(ErrorKind::NotFound.into());
        let level =
            Loader::new().layer("Walls").load("keep.tmx", include_bytes!("keep.tmx"), no_links)?;
        let cells = level.layer("Tiles").ok_or("it has no tiles")?.cells()?;
        let mut walls = level.walls().clone();
        let rock = walls.add_tiles(cells.to_grid(|cell| cell.class() == "rock")?)?;
        let crates = walls.add_tiles(cells.to_grid(|cell| cell.class() == "crate")?)?;
        let doors =
            level.objects().filter(|it| it.class() == "door").flat_map(Object::walls).collect();
        Ok(Self { walls, rock, crates, doors, level })
    }

    pub(super) fn things(&self, class: &'static str) -> impl Iterator<Item = Object<'_>> + Clone {
        self.level.objects().filter(move |object| object.class() == class)
    }

    pub(super) fn flip(&mut self, door: WallId) {
        self.walls
            .set_enabled(door, !self.walls.is_enabled(door))
            .expect("doors are never removed");
    }

    pub(super) fn door_near(&self, point: Point, range: f32) -> Option<WallId> {
        let is_near = |[a, b]: [Point; 2]| {
            Radius::new(range).reaches(point, segment::closest_point(point, a, b))
        };
        self.doors.iter().copied().find(|&door| self.walls.ends(door).is_some_and(is_near))
    }

    /// Breaks the crate at a point, or one whose side is the nearest wall within `range`. False if
    /// there is none.
    pub(super) fn smash(&mut self, point: Point, range: f32) -> bool {
        let grid = self.walls.tiles(self.crates);
        let under = grid.and_then(|grid| grid.tile_at(point).filter(|&tile| grid.is_solid(tile)));
        let tile = under.or_else(|| {
            let near = self.walls.query().range(range).nearest(point)?;
            let (solid, tile) = self.walls.tile_behind(near.wall(), near.point())?;
            (solid == self.crates).then_some(tile)
        });
        tile.is_some_and(|tile| self.walls.set_tile(self.crates, tile, false).is_ok())
    }
}
