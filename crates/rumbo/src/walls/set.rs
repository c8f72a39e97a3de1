use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::baked::BakedGrid;
use super::duplicates::Duplicates;
use super::id::WallId;
use super::limits;
use super::noise::NoiseFloor;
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
    pub(super) noise_floor: NoiseFloor,
    pub(super) isa: Isa,
    pub(super) settings: Vec<Settings>,
    pub(super) duplicates: Duplicates,
    pub(super) one_way_count: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Settings {
    pub(super) layers: u32,
    pub(super) enabled: bool,
    pub(super) one_way: bool,
}

impl Settings {
    pub(super) const NEW: Self =
        Self { layers: Walls::DEFAULT_LAYERS, enabled: true, one_way: false };

    /// The layers on which queries find the wall.
    pub(super) fn visible_layers(self) -> u32 {
        if self.enabled { self.layers } else { 0 }
    }
}

impl Walls {
    /// No coordinate of a wall may lie beyond this, either side of zero.
    pub const MAX_COORDINATE: f32 = limits::MAX_COORDINATE;
    /// The most walls that one set can hold.
    pub const MAX_WALLS: usize = limits::MAX_WALLS;
    /// The layer bits of a new wall: only the lowest.
    pub const DEFAULT_LAYERS: u32 = 1;

    /// How many walls there are, counting those switched off.
    #[must_use]
    pub fn len(&self) -> usize {
        self.settings.len()
    }

    /// Whether there are no walls at all.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.settings.is_empty()
    }

    /// Every wall's id and `[start, end]`, in order, counting those switched off.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (WallId, [[f32; 2]; 2])> + Clone {
        (0..self.len()).map(WallId::new).map(|wall| (wall, self.wall(wall).given_ends()))
    }

    /// A wall's `[start, end]`. `None` if there is no such wall.
    #[must_use]
    pub fn ends(&self, wall: WallId) -> Option<[[f32; 2]; 2]> {
        (wall.index() < self.len()).then(|| self.wall(wall).given_ends())
    }

    /// A wall's layer bits. `None` if there is no such wall.
    #[must_use]
    pub fn layers(&self, wall: WallId) -> Option<u32> {
        self.settings.get(wall.index()).map(|settings| settings.layers)
    }

    /// Whether the wall exists and is switched on.
    #[must_use]
    pub fn is_enabled(&self, wall: WallId) -> bool {
        self.settings.get(wall.index()).is_some_and(|settings| settings.enabled)
    }

    /// Whether the wall exists and is [one-way](Self::set_one_way).
    #[inline]
    #[must_use]
    pub fn is_one_way(&self, wall: WallId) -> bool {
        self.settings.get(wall.index()).is_some_and(|settings| settings.one_way)
    }

    #[inline]
    #[allow(dead_code)]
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
