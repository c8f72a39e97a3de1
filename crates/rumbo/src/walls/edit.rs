//! Changes walls, and keeps the BVH, the baked grid and the duplicates in step.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::baked;
use super::construct::chain;
use super::duplicates;
use super::error::{WallError, WallErrorKind, checked};
use super::id::WallId;
use super::set::{Settings, Walls};
use super::wall::Wall;
use crate::bvh::{self, Entry};
use crate::math::projection::Ends;

impl Walls {
    /// Adds a wall, with the next id.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and nothing changes.
    pub fn add(&mut self, ends: [impl Into<[f32; 2]>; 2]) -> Result<WallId, WallError> {
        Ok(self.push(checked(self.len(), ends)?))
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
    /// # Errors
    ///
    /// If there is no such wall, or as [`new`](Self::new). Nothing changes.
    #[doc(alias = "move_wall")]
    pub fn set_ends(
        &mut self,
        wall: WallId,
        ends: [impl Into<[f32; 2]>; 2],
    ) -> Result<(), WallError> {
        self.settings_mut(wall)?;
        let ends = checked(wall.index(), ends)?;
        self.apart_from_duplicates(wall, |walls| walls.relocate(Wall::new(wall, ends)));
        Ok(())
    }

    /// Sets a wall's layer bits, for [`Query::layers`](crate::Query::layers). No query finds a wall that has none.
    ///
    /// # Errors
    ///
    /// If there is no such wall.
    pub fn set_layers(&mut self, wall: WallId, layers: u32) -> Result<(), WallError> {
        self.change(wall, |settings| settings.layers = layers)
    }

    /// Switches a wall on or off. No query finds a wall that is off.
    ///
    /// # Errors
    ///
    /// If there is no such wall.
    #[doc(alias = "remove", alias = "disable")]
    pub fn set_enabled(&mut self, wall: WallId, enabled: bool) -> Result<(), WallError> {
        self.change(wall, |settings| settings.enabled = enabled)
    }

    /// Makes a wall block from one side only, as a platform or a ledge does, or from both again.
    ///
    /// # Errors
    ///
    /// If there is no such wall.
    #[doc(alias = "one_way_collision", alias = "platform")]
    pub fn set_one_way(&mut self, wall: WallId, one_way: bool) -> Result<(), WallError> {
        let was = self.is_one_way(wall);
        self.change(wall, |settings| settings.one_way = one_way)?;
        self.one_way_count = self.one_way_count + usize::from(one_way) - usize::from(was);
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
        self.baked = baked::bake(&self.bvh, self.noise_floor, self.isa).map(Box::new);
    }

    fn settings_mut(&mut self, wall: WallId) -> Result<&mut Settings, WallError> {
        self.settings.get_mut(wall.index()).ok_or(WallError::new(wall, WallErrorKind::Missing))
    }

    fn change(&mut self, wall: WallId, edit: impl FnOnce(&mut Settings)) -> Result<(), WallError> {
        let settings = self.settings_mut(wall)?;
        let before = *settings;
        edit(settings);
        if *settings != before {
            self.apart_from_duplicates(wall, |walls| walls.show(wall));
        }
        Ok(())
    }

    /// Makes a change that the wall's duplicates do not share, though they may each follow.
    fn apart_from_duplicates(&mut self, wall: WallId, change: impl FnOnce(&mut Self)) {
        let was_grouped = self.duplicates.contains(wall);
        if let Some(lowest_left) = self.duplicates.leave(wall) {
            // Of these two, the lower id was already shown.
            self.show(wall.max(lowest_left));
        }
        change(self);
        if was_grouped {
            self.hide_if_duplicate(wall);
        }
    }

    fn hide_if_duplicate(&mut self, wall: WallId) {
        let (settings, ends @ [a, b]) = (self.settings[wall.index()], self.wall(wall).ends);
        let middle = [(a[0] + b[0]) / 2.0, (a[1] + b[1]) / 2.0];
        if let Some(near) = self.query().layers(settings.visible_layers()).nearest(middle)
            && near.wall() < wall
            && !settings.one_way
            && self.settings[near.wall().index()] == settings
            && self.wall(near.wall()).ends == ends
        {
            self.duplicates.join(wall, near.wall());
            self.show_on(wall, 0);
        }
    }

    fn show(&mut self, wall: WallId) {
        self.show_on(wall, self.settings[wall.index()].visible_layers());
    }

    fn show_on(&mut self, wall: WallId, layers: u32) {
        self.note_edit(self.wall(wall).entry(layers));
        self.bvh.set_layers(wall.index(), layers);
    }

    fn relocate(&mut self, wall: Wall) {
        let entry = wall.entry(self.bvh.get(wall.id().index()).layers);
        self.note_edit(entry);
        self.bvh.relocate(entry);
    }

    fn add_all(&mut self, segments: impl Iterator<Item = Ends>) -> Result<Vec<WallId>, WallError> {
        let all = (self.len()..).zip(segments).map(|(index, ends)| checked(index, ends));
        let all = all.collect::<Result<Vec<_>, _>>()?;
        Ok(all.into_iter().map(|ends| self.push(ends)).collect())
    }

    fn push(&mut self, ends: Ends) -> WallId {
        let wall = WallId::new(self.len());
        let entry = Wall::new(wall, ends).entry(Self::DEFAULT_LAYERS);
        bvh::push_sparingly(&mut self.settings, Settings::NEW);
        self.note_edit(entry);
        self.bvh.push(entry);
        if duplicates::has_one_in_its_leaf(&self.bvh, wall) {
            self.hide_if_duplicate(wall);
        }
        wall
    }

    /// Every change to the BVH comes through here first.
    fn note_edit(&mut self, wall: Entry) {
        self.noise_floor = self.noise_floor.with(wall.diagonal);
        self.baked.take_if(|baked| !baked.note_edit(wall));
    }
}
