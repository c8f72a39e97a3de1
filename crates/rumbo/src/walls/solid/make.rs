//! Turns loops of walls into solids.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::bvh::Entry;
use crate::math::Aabb;
use crate::math::hash::{mix, word_of};
use crate::math::parity::Lattice;
use crate::math::projection::Ends;
use crate::walls::error::{WallError, WallErrorKind};
use crate::walls::id::{SolidId, WallId};
use crate::walls::set::Walls;
use crate::walls::state::{Settings, Shape};

impl Walls {
    /// Adds the walls of a [polygon](Self::polygon), and makes its inside solid.
    ///
    /// The points may go either way round. For holes, see [`make_solid`](Self::make_solid).
    ///
    /// ```
    /// # use rumbo::Walls;
    /// let mut walls = Walls::default();
    /// let rock = walls.add_solid([[0.0, 0.0], [20.0, 0.0], [20.0, 10.0], [0.0, 10.0]])?;
    /// assert_eq!(walls.solid_at([5.0, 3.0]), Some(rock));
    /// assert_eq!(walls.signed_distance([5.0, 3.0]), Some(-3.0));
    /// assert_eq!(walls.nearest_free([5.0, 3.0], 2.0), Some([5.0, -2.0]));
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), or if there are fewer than two points. Nothing changes.
    pub fn add_solid(
        &mut self,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> Result<SolidId, WallError> {
        let walls = self.add_polygon(points)?;
        self.make_solid(walls)
    }

    /// Makes a solid of walls that form closed loops, in any order and direction.
    ///
    /// It is filled by the even-odd rule, so a loop within another is a hole. Shapes that overlap
    /// should be separate solids.
    ///
    /// # Errors
    ///
    /// If a wall is missing, is one-way, is in a solid already, or has other layers or another
    /// switch than the rest. Also if there are none, or if an odd number of them end at some point.
    /// Nothing changes.
    pub fn make_solid(
        &mut self,
        walls: impl IntoIterator<Item = WallId>,
    ) -> Result<SolidId, WallError> {
        let entry = self.enclose(walls)?;
        self.solids_mut().bvh.insert(entry);
        Ok(SolidId::new(entry.item()))
    }

    /// [`make_solid`](Self::make_solid) for each group of walls, and quicker for many.
    #[must_use = "some of them may have been refused"]
    pub fn make_solids(
        &mut self,
        groups: impl IntoIterator<Item = impl IntoIterator<Item = WallId>>,
    ) -> Vec<Result<SolidId, WallError>> {
        let mut entries = Vec::new();
        let made = groups.into_iter().map(|walls| {
            let entry = self.enclose(walls).inspect(|&entry| entries.push(entry))?;
            Ok(SolidId::new(entry.item()))
        });
        let made = made.collect();
        self.solids_mut().bvh.extend(entries);
        made
    }

    /// Makes a solid, and gives the entry that the caller must put in the BVH of solids.
    fn enclose(&mut self, walls: impl IntoIterator<Item = WallId>) -> Result<Entry, WallError> {
        let mut walls: Vec<WallId> = walls.into_iter().collect();
        walls.sort_unstable();
        let settings = self.shared_settings(&walls)?;
        check_closed(walls.iter().map(|&wall| (wall, self.wall(wall).ends)))?;
        let shape = Shape::Loops {
            walls: walls.iter().map(|wall| wall.index() as u32).collect(),
            unplaced: Box::default(),
            lattice: None,
        };
        let solid = self.solids_mut().insert(shape, settings);
        walls.into_iter().for_each(|wall| self.set_solid_of(wall, Some(solid)));
        self.survey(solid)
    }

    /// Takes in where a solid's walls stand, and gives its item for the BVH of solids.
    pub(in crate::walls) fn survey(&mut self, id: SolidId) -> Result<Entry, WallError> {
        let solid = self.solid(id)?;
        if let Some(tiles) = solid.tiles() {
            return Ok(solid.entry(id, tiles.aabb()));
        }
        let segments = || solid.walls().map(|wall| self.wall(wall).ends);
        let (aabb, count) =
            (segments().map(Aabb::around).fold(Aabb::EMPTY, Aabb::union), solid.walls().count());
        let entry = solid.entry(id, aabb);
        let fresh =
            (count >= Lattice::FEWEST_SEGMENTS).then(|| Lattice::new(segments(), count, aabb));
        if let Shape::Loops { lattice, .. } = &mut self.solid_mut(id)?.shape {
            *lattice = fresh.map(Box::new);
        }
        Ok(entry)
    }

    /// `walls` are sorted.
    fn shared_settings(&self, walls: &[WallId]) -> Result<Settings, WallError> {
        let first = walls.first().ok_or(WallError::of_no_wall(WallErrorKind::Empty))?;
        let shared = self.settings_of(*first)?;
        for (place, &wall) in walls.iter().enumerate() {
            let is_repeated = walls.get(place + 1) == Some(&wall);
            if self.settings_of(wall)? != shared || !shared.is_bare() || is_repeated {
                return Err(WallError::new(wall, WallErrorKind::Unfit));
            }
        }
        Ok(shared)
    }
}

/// Loops are closed if the walls' ends pair up.
pub(in crate::walls) fn check_closed(
    walls: impl Iterator<Item = (WallId, Ends)> + Clone,
) -> Result<(), WallError> {
    let ends = walls
        .flat_map(|(wall, ends)| ends.map(|end| (word_of(end.map(|value| value + 0.0)), wall)));
    // Pairs cancel, so sorting is needed only to name a loose end.
    if ends.clone().fold(0, |sum, (end, _)| sum ^ mix(0, end)) == 0 {
        return Ok(());
    }
    let mut ends: Vec<_> = ends.collect();
    ends.sort_unstable();
    let loose = ends.chunk_by(|a, b| a.0 == b.0).filter(|meeting| meeting.len() % 2 == 1);
    let wall = loose.map(|meeting| meeting[0].1).min();
    wall.map_or(Ok(()), |wall| Err(WallError::new(wall, WallErrorKind::Open)))
}
