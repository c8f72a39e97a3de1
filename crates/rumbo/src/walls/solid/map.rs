//! Copies walls into other coordinates.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::make::check_closed;
use crate::walls::error::{WallError, checked};
use crate::walls::id::{SolidId, WallId};
use crate::walls::set::Walls;
use crate::walls::state::{Shape, Solid, Table};
use crate::walls::wall::Wall;

impl Walls {
    /// A copy in which `place` gives each wall its new `[start, end]`: flipped, turned or scaled.
    ///
    /// Walls and solids keep their ids, layers and switches. A tile grid becomes a plain solid. A
    /// mirror turns a one-way wall's front over, so swap the ends of those.
    ///
    /// ```
    /// # use rumbo::Walls;
    /// let mut walls = Walls::default();
    /// let rock = walls.add_solid([[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]])?;
    /// let y_up = walls.map(|_, ends| ends.map(|[x, y]| [x, -y]))?;
    /// assert_eq!(y_up.solid_at([1.0, -1.0]), Some(rock));
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), or if the walls of a solid no longer meet.
    #[doc(alias = "transform")]
    pub fn map<P: Into<[f32; 2]>>(
        &self,
        mut place: impl FnMut(WallId, [[f32; 2]; 2]) -> [P; 2],
    ) -> Result<Self, WallError> {
        let mut entries = Vec::with_capacity(self.len());
        for (id, ends) in self.iter() {
            let wall = Wall::new(id, checked(id.index(), place(id, ends))?);
            entries.push(wall.entry(self.settings_of(id)?.visible_layers()));
        }
        let settings = (0..self.id_bound()).map(|id| self.settings.get(id).copied());
        let mut copy = Self::build(settings.collect(), entries);
        copy.generations.clone_from(&self.generations);
        copy.take_solids_from(self)?;
        Ok(copy)
    }

    fn take_solids_from(&mut self, source: &Self) -> Result<(), WallError> {
        let mut solids = Vec::new();
        for id in source.solids() {
            let solid = source.solid(id)?;
            check_closed(Vec::from_iter(solid.walls()).iter().map(|&it| (it, self.wall(it).ends)))?;
            let walls = solid.walls().map(|wall| wall.index() as u32).collect();
            let shape = Shape::Loops { walls, unplaced: Box::default(), lattice: None };
            solids.resize_with(id.index(), || None);
            // An empty tile grid has no walls, and so is no solid at all.
            solids.push(solid.walls().next().map(|_| Solid { settings: solid.settings, shape }));
        }
        self.set_solids(solids)
    }

    /// Gives new walls their solids, by id. Each wall's settings already name its solid.
    pub(in crate::walls) fn set_solids(
        &mut self,
        solids: Vec<Option<Solid>>,
    ) -> Result<(), WallError> {
        if !solids.is_empty() {
            self.solids_mut().table = Table::new(solids);
            let ids: Vec<SolidId> = self.solids().collect();
            let entries = ids.into_iter().map(|id| self.survey(id)).collect::<Result<_, _>>()?;
            self.solids_mut().bvh.extend(entries);
        }
        Ok(())
    }
}
