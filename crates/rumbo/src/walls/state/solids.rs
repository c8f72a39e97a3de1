//! The solids, and a BVH of their boxes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::settings::Settings;
use super::table::Table;
use crate::bvh::{Bvh, Entry};
use crate::math::Aabb;
use crate::math::parity::Lattice;
use crate::math::projection::Ends;
use crate::walls::id::{SolidId, WallId};
use crate::walls::tiles::Tiles;

#[derive(Clone)]
pub(in crate::walls) struct Solids {
    pub(in crate::walls) table: Table<Solid>,
    pub(in crate::walls) bvh: Bvh,
}

#[derive(Clone)]
pub(in crate::walls) struct Solid {
    /// Those of each of its walls.
    pub(in crate::walls) settings: Settings,
    pub(in crate::walls) shape: Shape,
}

#[derive(Clone)]
pub(in crate::walls) enum Shape {
    Loops {
        walls: Box<[u32]>,
        /// The walls as they were made. Empty until the solid is first placed.
        unplaced: Box<[Ends]>,
        lattice: Option<Box<Lattice>>,
    },
    Tiles(Box<Tiles>),
}

impl Solid {
    pub(in crate::walls) fn walls(&self) -> impl Iterator<Item = WallId> {
        let loops = match &self.shape {
            Shape::Loops { walls, .. } => &walls[..],
            Shape::Tiles(_) => &[],
        };
        let runs = self.tiles().into_iter().flat_map(Tiles::runs).map(|(_, wall)| wall);
        loops.iter().map(|&wall| WallId::new(wall as usize)).chain(runs)
    }

    pub(in crate::walls) fn tiles(&self) -> Option<&Tiles> {
        match &self.shape {
            Shape::Tiles(tiles) => Some(tiles),
            Shape::Loops { .. } => None,
        }
    }

    /// A point near to `point`, and whether that one is inside, if the solid knows any.
    pub(in crate::walls) fn landmark(
        &self,
        point: [f32; 2],
        aabb: Aabb,
    ) -> Option<([f32; 2], bool)> {
        match &self.shape {
            Shape::Loops { lattice, .. } => lattice.as_ref().map(|lattice| lattice.near(point)),
            Shape::Tiles(tiles) => tiles.landmark(point, aabb),
        }
    }

    /// Its item in the BVH of solids.
    pub(in crate::walls) fn entry(&self, id: SolidId, aabb: Aabb) -> Entry {
        let key = (id.index() as u32) << 1;
        Entry { diagonal: [aabb.min, aabb.max], key, layers: self.settings.visible_layers() }
    }
}

impl Default for Solids {
    fn default() -> Self {
        Self { table: Table::new(Vec::new()), bvh: Bvh::build(&mut []) }
    }
}

impl Solids {
    pub(in crate::walls) fn next_id(&self) -> SolidId {
        SolidId::new(self.table.next_id())
    }

    /// Gives a shape the next id. It is not yet in the BVH.
    pub(in crate::walls) fn insert(&mut self, shape: Shape, settings: Settings) -> SolidId {
        let settings = settings.with_solid(Some(self.next_id()));
        SolidId::new(self.table.insert(Solid { settings, shape }))
    }

    pub(in crate::walls) fn remove(&mut self, id: SolidId) -> Option<Solid> {
        self.table.remove(id.index()).inspect(|_| self.bvh.remove(id.index()))
    }
}
