use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::envelope::{Checksum, Refusal, Version, from_bits, to_bits};
use super::grid::SavedGrid;
use crate::math::pose::Pose;
use crate::walls::error::{WallError, WallErrorKind, checked};
use crate::walls::id::{SolidId, WallId};
use crate::walls::set::Walls;
use crate::walls::solid::check_closed;
use crate::walls::state::{Settings, Shape, Solid};
use crate::walls::tiles::Tiles;
use crate::walls::wall::Wall;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Walls", deny_unknown_fields)]
struct SavedWalls {
    version: Version,
    /// By id, with a gap for each that was removed. So are the solids.
    walls: Vec<Option<SavedWall>>,
    solids: Vec<Option<SavedSolid>>,
    /// An id and its generation, where that is not zero.
    generations: Vec<[u32; 2]>,
    checksum: u32,
}

/// Its ends, its layers, whether it is on, and whether it is one-way.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct SavedWall([u32; 4], u32, bool, bool);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedSolid {
    layers: u32,
    enabled: bool,
    /// Those of tiles are in the order in which their runs sort.
    walls: Vec<u32>,
    shape: SavedShape,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum SavedShape {
    Loops { unplaced: Vec<[u32; 4]> },
    Tiles { grid: SavedGrid, pose: [u32; 4] },
}

impl SavedWalls {
    fn of(walls: &Walls) -> Self {
        let wall = |id| {
            let settings = walls.settings_of(id).ok()?;
            let ends = to_bits(walls.ends(id)?);
            Some(SavedWall(ends, settings.layers, settings.is_enabled(), settings.is_one_way()))
        };
        let solids = 0..walls.solids().last().map_or(0, |last| last.index() + 1);
        let mut saved = Self {
            version: Version,
            walls: (0..walls.id_bound()).map(WallId::new).map(wall).collect(),
            solids: solids
                .map(|id| walls.solid(SolidId::new(id)).ok().map(SavedSolid::of))
                .collect(),
            generations: walls.generations.iter().map(|(&id, &count)| [id, count]).collect(),
            checksum: 0,
        };
        saved.checksum = saved.sum();
        saved
    }

    fn sum(&self) -> u32 {
        let mut sum = Checksum::default();
        sum.add(&[self.walls.len() as u32, self.solids.len() as u32]);
        for wall in &self.walls {
            match *wall {
                Some(SavedWall([a, b, c, d], layers, enabled, one_way)) => {
                    sum.add(&[a, b, c, d, layers, enabled.into(), one_way.into()]);
                }
                None => sum.add(&[]),
            }
        }
        for solid in &self.solids {
            match solid {
                Some(solid) => solid.add_to(&mut sum),
                None => sum.add(&[]),
            }
        }
        sum.add(self.generations.as_flattened());
        sum.finish()
    }

    fn load(self) -> Result<Walls, Refusal> {
        Refusal::unless_equal(self.sum(), self.checksum)?;
        let is_in_limits = self.walls.len().max(self.solids.len()) <= Walls::MAX_WALLS;
        Refusal::unless(is_in_limits, "it has too many walls or solids")?;
        let (mut settings, mut entries) = (alloc::vec![None; self.walls.len()], Vec::new());
        for (id, wall) in self.walls.into_iter().enumerate() {
            if let Some(SavedWall(ends, layers, enabled, one_way)) = wall {
                let wall = Wall::new(WallId::new(id), checked(id, from_bits(ends))?);
                let own = Settings::NEW.with_layers(layers).with_enabled(enabled);
                entries.push(
                    wall.entry(settings[id].insert(own.with_one_way(one_way)).visible_layers()),
                );
            }
        }
        for (id, solid) in self.solids.iter().enumerate() {
            solid
                .iter()
                .try_for_each(|solid| solid.claim_walls(SolidId::new(id), &mut settings))?;
        }

        let mut walls = Walls::build(settings, entries);
        walls.generations = self.generations.into_iter().map(|[id, count]| (id, count)).collect();
        let solids =
            self.solids.into_iter().enumerate().map(|(id, solid)| {
                solid.map(|solid| solid.load(SolidId::new(id), &walls)).transpose()
            });
        walls.set_solids(solids.collect::<Result<_, _>>()?)?;
        Ok(walls)
    }
}

impl SavedSolid {
    fn of(solid: &Solid) -> Self {
        let shape = match &solid.shape {
            Shape::Loops { unplaced, .. } => {
                SavedShape::Loops { unplaced: unplaced.iter().copied().map(to_bits).collect() }
            }
            Shape::Tiles(tiles) => SavedShape::Tiles {
                grid: SavedGrid::of(&tiles.grid),
                pose: to_bits([tiles.pose.facing, tiles.pose.offset]),
            },
        };
        let walls = solid.walls().map(|wall| wall.index() as u32).collect();
        Self { layers: solid.settings.layers, enabled: solid.settings.is_enabled(), walls, shape }
    }

    fn add_to(&self, sum: &mut Checksum) {
        sum.add(&[self.layers, self.enabled.into()]);
        sum.add(&self.walls);
        match self.shape {
            SavedShape::Loops { ref unplaced } => sum.add(unplaced.as_flattened()),
            SavedShape::Tiles { ref grid, pose: [a, b, c, d] } => {
                sum.add(&[grid.checksum, a, b, c, d])
            }
        }
    }

    fn settings(&self, id: Option<SolidId>) -> Settings {
        Settings::NEW.with_layers(self.layers).with_enabled(self.enabled).with_solid(id)
    }

    fn ids(&self) -> impl Iterator<Item = WallId> + Clone {
        self.walls.iter().map(|&wall| WallId::new(wall as usize))
    }

    fn claim_walls(&self, id: SolidId, settings: &mut [Option<Settings>]) -> Result<(), WallError> {
        self.ids().try_for_each(|wall| {
            let own = settings.get_mut(wall.index()).and_then(Option::as_mut);
            let own = own.filter(|own| **own == self.settings(None));
            *own.ok_or(WallError::new(wall, WallErrorKind::Unfit))? = self.settings(Some(id));
            Ok(())
        })
    }

    fn load(self, id: SolidId, walls: &Walls) -> Result<Solid, Refusal> {
        const MISFIT: &str = "a solid's walls do not match its shape";
        let (settings, ids) = (self.settings(Some(id)), Vec::from_iter(self.ids()));
        let present = ids.iter().map(|&wall| (wall, walls.wall(wall).given_ends()));
        let shape = match self.shape {
            SavedShape::Loops { unplaced } => {
                let unplaced: Box<[_]> = unplaced.into_iter().map(from_bits).collect();
                Refusal::unless(
                    !ids.is_empty() && [0, ids.len()].contains(&unplaced.len()),
                    MISFIT,
                )?;
                check_closed(present)?;
                check_closed(ids.iter().copied().zip(unplaced.iter().copied()))?;
                Shape::Loops { walls: self.walls.into(), unplaced, lattice: None }
            }
            SavedShape::Tiles { grid, pose } => {
                let ([facing, offset], mut tiles) = (from_bits(pose), Tiles::new(grid.load()?));
                tiles.set_pose(Pose { facing, offset })?;
                let mut runs = tiles.grid.runs(ids.len()).ok_or(Refusal::Damaged(MISFIT))?;
                runs.sort_unstable();
                let outline = runs.iter().map(|&run| tiles.ends(run));
                Refusal::unless(outline.eq(present.map(|(_, ends)| ends)), MISFIT)?;
                tiles.attach(runs.into_iter().zip(ids));
                Shape::Tiles(Box::new(tiles))
            }
        };
        Ok(Solid { settings, shape })
    }
}

impl Serialize for Walls {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedWalls::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Walls {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedWalls::deserialize(deserializer)?.load().map_err(Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;
    use crate::{Angle, TileGrid};

    #[test]
    fn a_forged_checksum_lets_no_broken_rule_through() {
        let mut walls = Walls::default();
        let triangle = walls.add_solid([[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]]).unwrap();
        walls.place_solid(triangle, [1.0, 1.0], Angle::ZERO).unwrap();
        walls.add_tiles(TileGrid::new([0.0; 2], [1.0; 2], [2, 1], |x, _| x == 0).unwrap()).unwrap();
        fn wall(saved: &mut SavedWalls, id: usize) -> &mut SavedWall {
            saved.walls[id].as_mut().unwrap()
        }
        fn solid(saved: &mut SavedWalls, id: usize) -> &mut SavedSolid {
            saved.solids[id].as_mut().unwrap()
        }
        type Forgery = fn(&mut SavedWalls);
        let forgeries: [(Forgery, &str); 11] = [
            (|it| wall(it, 0).0[0] = u32::MAX, "not finite"),
            (|it| wall(it, 0).0[0] = 0, "loose end"),
            (|it| wall(it, 1).3 = true, "wall 1 is one-way"),
            (|it| it.walls[2] = None, "wall 2"),
            (|it| solid(it, 0).walls.push(99), "wall 99"),
            (|it| solid(it, 1).walls.push(0), "wall 0"),
            (|it| solid(it, 0).walls.clear(), "do not match"),
            (|it| solid(it, 1).walls.swap(0, 1), "do not match"),
            (|it| solid(it, 1).walls.truncate(3), "do not match"),
            (
                |it| solid(it, 0).shape = SavedShape::Loops { unplaced: [[0, 0, 1, 1]; 3].into() },
                "loose end",
            ),
            (
                |it| solid(it, 0).shape = SavedShape::Loops { unplaced: [[0; 4]].into() },
                "do not match",
            ),
        ];
        for (forge, fault) in forgeries {
            let mut saved = SavedWalls::of(&walls);
            forge(&mut saved);
            saved.checksum = saved.sum();
            let message = saved.load().err().unwrap().to_string();
            assert!(message.contains(fault), "{message}");
        }
    }
}
