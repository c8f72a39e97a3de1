//! Changes a solid as a whole.

use alloc::vec::Vec;

use crate::Angle;
use crate::bvh::Entry;
use crate::math::pose::Pose;
use crate::math::projection::Ends;
use crate::walls::error::{WallError, checked};
use crate::walls::id::{SolidId, WallId};
use crate::walls::set::Walls;
use crate::walls::state::{Settings, Shape};
use crate::walls::wall::Wall;

impl Walls {
    /// Puts a solid where it was made, turned about `[0, 0]` by `facing`, and then moved by `offset`.
    ///
    /// Each call starts from the shape as it was made, so rounding never builds up. Its walls keep
    /// their ids.
    ///
    /// ```
    /// # use rumbo::{Angle, Walls};
    /// let mut walls = Walls::default();
    /// let door = walls.add_solid([[0.0, -1.0], [30.0, -1.0], [30.0, 1.0], [0.0, 1.0]])?;
    /// walls.place_solid(door, [100.0, 50.0], Angle::from_degrees(90.0))?;
    /// assert_eq!(walls.bounds(), Some([[99.0, 50.0], [101.0, 80.0]]));
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such solid, or as [`new`](Self::new). Nothing changes.
    #[doc(alias = "move_solid", alias = "set_transform")]
    pub fn place_solid(
        &mut self,
        solid: SolidId,
        offset: impl Into<[f32; 2]>,
        facing: Angle,
    ) -> Result<(), WallError> {
        self.set_pose(solid, Pose { facing: facing.to_vector(), offset: offset.into() })
    }

    /// Switches a solid and all its walls on or off.
    ///
    /// # Errors
    ///
    /// If there is no such solid.
    pub fn set_solid_enabled(&mut self, solid: SolidId, enabled: bool) -> Result<(), WallError> {
        self.change_solid(solid, |settings| settings.with_enabled(enabled))
    }

    /// Sets the layer bits of a solid and all its walls.
    ///
    /// # Errors
    ///
    /// If there is no such solid.
    pub fn set_solid_layers(&mut self, solid: SolidId, layers: u32) -> Result<(), WallError> {
        self.change_solid(solid, |settings| settings.with_layers(layers))
    }

    /// Removes a solid and all its walls.
    ///
    /// # Errors
    ///
    /// If there is no such solid.
    pub fn remove_solid(&mut self, solid: SolidId) -> Result<(), WallError> {
        let walls: Vec<_> = self.solid(solid)?.walls().collect();
        self.solids_mut().remove(solid);
        walls.into_iter().for_each(|wall| self.delete(wall));
        Ok(())
    }

    fn set_pose(&mut self, id: SolidId, pose: Pose) -> Result<(), WallError> {
        let placed = match self.solid(id)?.tiles() {
            Some(_) => self.pose_tiles(id, pose)?,
            None => self.pose_loops(id, pose)?,
        };
        let settings = self.solid(id)?.settings;
        placed.into_iter().for_each(|wall| self.update(wall, settings));
        let entry = self.survey(id)?;
        self.solids_mut().bvh.relocate(entry);
        Ok(())
    }

    /// Gives the walls as they must become.
    fn pose_loops(&mut self, id: SolidId, pose: Pose) -> Result<Vec<Wall>, WallError> {
        let solid = self.solid(id)?;
        let made: Vec<Ends> = match &solid.shape {
            Shape::Loops { unplaced, .. } if !unplaced.is_empty() => unplaced.to_vec(),
            _ => solid.walls().map(|wall| self.wall(wall).given_ends()).collect(),
        };
        let place = |(wall, ends): (WallId, &Ends)| {
            Ok(Wall::new(wall, checked(wall.index(), ends.map(|end| pose.apply(end)))?))
        };
        let placed = solid.walls().zip(&made).map(place).collect::<Result<_, WallError>>()?;
        if let Shape::Loops { unplaced, .. } = &mut self.solid_mut(id)?.shape {
            *unplaced = made.into();
        }
        Ok(placed)
    }

    fn change_solid(
        &mut self,
        id: SolidId,
        edit: impl FnOnce(Settings) -> Settings,
    ) -> Result<(), WallError> {
        let solid = self.solid_mut(id)?;
        solid.settings = edit(solid.settings);
        let (walls, settings) = (Vec::from_iter(solid.walls()), solid.settings);
        walls.into_iter().for_each(|wall| self.update(self.wall(wall), settings));
        let bvh = &mut self.solids_mut().bvh;
        bvh.relocate(Entry { layers: settings.visible_layers(), ..bvh.get(id.index()) });
        Ok(())
    }
}
