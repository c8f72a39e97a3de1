//! Makes and changes walls.

mod construct;
mod update;

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::baked;
use super::error::{WallError, checked};
use super::id::WallId;
use super::set::Walls;
use super::state::Settings;
use super::wall::Wall;
use crate::math::projection::Ends;
use construct::chain;

impl Walls {
    /// Adds a wall, with the lowest id that is not in use.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and nothing changes.
    pub fn add(&mut self, ends: [impl Into<[f32; 2]>; 2]) -> Result<WallId, WallError> {
        Ok(self.insert(checked(self.settings.next_id(), ends)?, Settings::NEW))
    }

    /// Adds the walls of a [polyline](Self::polyline), and gives their ids.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and nothing changes.
    pub fn add_polyline(
        &mut self,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> Result<Vec<WallId>, WallError> {
        self.add_all(chain(points, false))
    }

    /// Adds the walls of a [polygon](Self::polygon), and gives their ids.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and nothing changes.
    pub fn add_polygon(
        &mut self,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> Result<Vec<WallId>, WallError> {
        self.add_all(chain(points, true))
    }

    /// Moves a wall to a new `[start, end]`, near or far. It keeps its id, layers and switch.
    ///
    /// Like any change to one wall of a solid, this leaves all that solid's walls as bare lines.
    ///
    /// # Errors
    ///
    /// If there is no such wall, or as [`new`](Self::new). Nothing changes.
    #[doc(alias = "move_wall")]
    pub fn set_ends(
        &mut self,
        wall: WallId,
        ends: [impl Into<[f32; 2]>; 2],
    ) -> Result<(), WallError> {
        let settings = self.settings_of(wall)?;
        self.edit(Wall::new(wall, checked(wall.index(), ends)?), settings);
        Ok(())
    }

    /// Sets a wall's layer bits, for [`Query::layers`](crate::Query::layers). No query finds a wall that has none.
    ///
    /// # Errors
    ///
    /// If there is no such wall.
    pub fn set_layers(&mut self, wall: WallId, layers: u32) -> Result<(), WallError> {
        self.change(wall, |settings| settings.with_layers(layers))
    }

    /// Switches a wall on or off. No query finds a wall that is off.
    ///
    /// # Errors
    ///
    /// If there is no such wall.
    #[doc(alias = "disable")]
    pub fn set_enabled(&mut self, wall: WallId, enabled: bool) -> Result<(), WallError> {
        self.change(wall, |settings| settings.with_enabled(enabled))
    }

    /// Makes a wall block from one side only, as a platform or a ledge does, or from both again.
    ///
    /// # Errors
    ///
    /// If there is no such wall.
    #[doc(alias = "one_way_collision", alias = "platform")]
    pub fn set_one_way(&mut self, wall: WallId, one_way: bool) -> Result<(), WallError> {
        self.change(wall, |settings| settings.with_one_way(one_way))
    }

    /// Removes a wall. Its id goes to a later one, and no other id changes.
    ///
    /// # Errors
    ///
    /// If there is no such wall.
    pub fn remove(&mut self, wall: WallId) -> Result<(), WallError> {
        self.dissolve(self.settings_of(wall)?.solid());
        self.delete(wall);
        Ok(())
    }

    /// Spends time and memory to make [`nearest`](Self::nearest) and
    /// [`nearest_each`](Self::nearest_each) quicker, in a level that mostly stands still.
    ///
    /// No answer changes. It takes some microseconds a wall, and keeps at most 2 MiB plus 80 bytes
    /// a wall. Up to 32 walls, such as doors, may be edited or added
    /// afterwards. One more undoes the baking until this is called again.
    pub fn bake(&mut self) {
        // The old grid goes first, so that the two are never in memory together.
        self.baked = None;
        self.baked = baked::bake(&self.bvh, self.isa).map(Box::new);
    }

    fn change(
        &mut self,
        id: WallId,
        edit: impl FnOnce(Settings) -> Settings,
    ) -> Result<(), WallError> {
        let settings = edit(self.settings_of(id)?);
        self.edit(self.wall(id), settings);
        Ok(())
    }

    /// Changes one wall by itself, which is the end of its solid.
    fn edit(&mut self, wall: Wall, mut settings: Settings) {
        if settings.solid().is_some() && self.differs(wall, settings) {
            self.dissolve(settings.solid());
            settings = settings.with_solid(None);
        }
        self.update(wall, settings);
    }

    fn add_all(&mut self, segments: impl Iterator<Item = Ends>) -> Result<Vec<WallId>, WallError> {
        let all = segments.enumerate().map(|(place, ends)| {
            let id = || WallId::new(self.settings.id_after(place));
            checked(self.len() + place, ends).map_err(|error| WallError::new(id(), error.kind()))
        });
        let all = all.collect::<Result<Vec<_>, _>>()?;
        Ok(all.into_iter().map(|ends| self.insert(ends, Settings::NEW)).collect())
    }
}
