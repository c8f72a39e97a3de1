use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use core::fmt;

use super::baked::BakedGrid;
use super::error::{WallError, WallErrorKind};
use super::id::{SolidId, WallId};
use super::limits;
use super::state::{ChangeLog, Duplicates, Revision, Settings, Solid, Solids, Table};
use super::wall::Wall;
use crate::bvh::Bvh;
use crate::math::isa::Isa;

/// Line segments, indexed for the nearest wall, rays and moving circles.
///
/// Every answer equals a plain scan over all the walls, in which the lowest id wins a tie.
/// A wall of zero length is a point. Queries allocate nothing, and any
/// number of threads may run them at once.
///
/// ```
/// # use rumbo::Walls;
/// let mut walls = Walls::polyline([[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]])?;
/// let door = walls.add([[0.0, 10.0], [10.0, 10.0]])?;
/// assert_eq!(walls.nearest([4.0, 8.0]).unwrap().wall(), door);
///
/// walls.set_enabled(door, false)?;
/// assert_eq!(walls.nearest([4.0, 8.0]).unwrap().point(), [10.0, 8.0]);
/// # Ok::<(), rumbo::WallError>(())
/// ```
#[derive(Clone)]
pub struct Walls {
    /// Its items are the walls, by id. One that is off, or a hidden duplicate, is on no layer.
    pub(super) bvh: Bvh,
    pub(super) baked: Option<Box<BakedGrid>>,
    pub(super) isa: Isa,
    pub(super) settings: Table<Settings>,
    pub(super) one_way_count: usize,
    pub(super) duplicates: Duplicates,
    pub(super) solids: Option<Box<Solids>>,
    pub(super) changes: ChangeLog,
    /// By id, where it is not zero.
    pub(super) generations: BTreeMap<u32, u32>,
}

impl Walls {
    /// No coordinate of a wall may lie beyond this, either side of zero.
    pub const MAX_COORDINATE: f32 = limits::MAX_COORDINATE;
    /// The most walls that one set can hold.
    pub const MAX_WALLS: usize = limits::MAX_WALLS;
    /// The layer bits of a new wall: only the lowest.
    pub const DEFAULT_LAYERS: u32 = limits::DEFAULT_LAYERS;

    /// How many walls there are, counting those switched off.
    #[must_use]
    pub fn len(&self) -> usize {
        self.settings.len()
    }

    /// Whether there are no walls at all.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every wall's id is below this: the length for a list of your own data about them.
    ///
    /// It is the most walls that there have been at once.
    #[must_use]
    pub fn id_bound(&self) -> usize {
        self.settings.id_bound()
    }

    /// Every wall's id and `[start, end]`, in order, counting those switched off.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (WallId, [[f32; 2]; 2])> + Clone {
        self.settings.ids().map(WallId::new).map(|wall| (wall, self.wall(wall).given_ends()))
    }

    /// A wall's `[start, end]`. `None` if there is no such wall.
    #[must_use]
    pub fn ends(&self, wall: WallId) -> Option<[[f32; 2]; 2]> {
        self.settings.get(wall.index()).map(|_| self.wall(wall).given_ends())
    }

    /// A wall's layer bits. `None` if there is no such wall.
    #[must_use]
    pub fn layers(&self, wall: WallId) -> Option<u32> {
        self.settings.get(wall.index()).map(|settings| settings.layers)
    }

    /// Whether the wall exists and is switched on.
    #[must_use]
    pub fn is_enabled(&self, wall: WallId) -> bool {
        self.settings.get(wall.index()).is_some_and(|settings| settings.is_enabled())
    }

    /// Whether the wall exists and is [one-way](Self::set_one_way).
    #[inline]
    #[must_use]
    pub fn is_one_way(&self, wall: WallId) -> bool {
        self.settings.get(wall.index()).is_some_and(|settings| settings.is_one_way())
    }

    /// This moment in the walls' history, for [`changes_since`](Self::changes_since).
    #[must_use]
    pub fn revision(&self) -> Revision {
        self.changes.revision()
    }

    /// The walls that were added, removed or changed in any way after `revision`, oldest first.
    ///
    /// A wall comes once for each edit. `None` means that you must look at every wall: the revision
    /// is from another history, or is too old. The log keeps one edit for every eight walls, but at
    /// least 64 and at most 65,536.
    ///
    /// ```
    /// # use rumbo::Walls;
    /// let mut walls = Walls::default();
    /// let seen = walls.revision();
    /// let door = walls.add([[0.0, 0.0], [0.0, 9.0]])?;
    /// assert!(walls.changes_since(seen).unwrap().eq([door]));
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    #[must_use]
    pub fn changes_since(
        &self,
        revision: Revision,
    ) -> Option<impl ExactSizeIterator<Item = WallId> + Clone> {
        self.changes.since(revision)
    }

    /// It changes when an id stops meaning the same wall, which tells that from a move: on removal,
    /// and when a change of tiles gives the id another run.
    #[inline]
    pub(super) fn generation(&self, wall: WallId) -> u32 {
        self.generations.get(&(wall.index() as u32)).copied().unwrap_or(0)
    }

    pub(super) fn settings_of(&self, wall: WallId) -> Result<Settings, WallError> {
        self.settings.get(wall.index()).copied().ok_or(WallError::new(wall, WallErrorKind::Missing))
    }

    pub(super) fn solid(&self, id: SolidId) -> Result<&Solid, WallError> {
        let solid = self.solids.as_ref().and_then(|solids| solids.table.get(id.index()));
        solid.ok_or(WallError::of_no_wall(WallErrorKind::MissingSolid))
    }

    pub(super) fn solid_mut(&mut self, id: SolidId) -> Result<&mut Solid, WallError> {
        let solid = self.solids.as_mut().and_then(|solids| solids.table.get_mut(id.index()));
        solid.ok_or(WallError::of_no_wall(WallErrorKind::MissingSolid))
    }

    pub(super) fn solids_mut(&mut self) -> &mut Solids {
        self.solids.get_or_insert_default()
    }

    #[inline]
    pub(super) fn has_one_way(&self) -> bool {
        self.one_way_count > 0
    }

    #[inline]
    pub(super) fn wall(&self, id: WallId) -> Wall {
        Wall::in_leaf(self.bvh.get(id.index()))
    }
}

impl fmt::Debug for Walls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walls").field("len", &self.len()).finish_non_exhaustive()
    }
}
