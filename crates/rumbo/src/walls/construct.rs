//! Makes a set of walls at once, which gives a better BVH than adding them one by one.

use alloc::vec::Vec;

use super::duplicates::Duplicates;
use super::error::{WallError, checked};
use super::id::WallId;
use super::noise::NoiseFloor;
use super::set::{Settings, Walls};
use super::wall::Wall;
use crate::bvh::Bvh;
use crate::math::isa;
use crate::math::projection::Ends;

impl Walls {
    /// Walls from `[start, end]` pairs. A wall's id is its place in the input, from zero.
    ///
    /// # Errors
    ///
    /// Names the first wall that is not finite, or is past [`MAX_COORDINATE`](Self::MAX_COORDINATE)
    /// or [`MAX_WALLS`](Self::MAX_WALLS).
    pub fn new<P: Into<[f32; 2]>>(
        segments: impl IntoIterator<Item = [P; 2]>,
    ) -> Result<Self, WallError> {
        let segments = segments.into_iter();
        let mut all = Vec::with_capacity(segments.size_hint().0.min(Self::MAX_WALLS));
        for ends in segments {
            all.push(checked(all.len(), ends)?);
        }
        Ok(Self::build(&all))
    }

    /// Walls that join each point to the next. Fewer than two points make none.
    ///
    /// For points in a slice, pass `points.iter().copied()`.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn polyline(
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> Result<Self, WallError> {
        Self::new(chain(points, false))
    }

    /// A [polyline](Self::polyline), and a last wall back to the first point.
    ///
    /// That wall is left out if the points already end where they began. Only the outline counts:
    /// distances are positive inside too.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn polygon(
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> Result<Self, WallError> {
        Self::new(chain(points, true))
    }

    pub(super) fn build(segments: &[Ends]) -> Self {
        let walls = segments.iter().enumerate().map(|(id, &ends)| Wall::new(WallId::new(id), ends));
        let mut entries: Vec<_> = walls.map(|wall| wall.entry(Self::DEFAULT_LAYERS)).collect();
        let mut bvh = Bvh::build(&mut entries);
        Self {
            duplicates: Duplicates::hide_in(&mut bvh),
            bvh,
            baked: None,
            one_way_count: 0,
            noise_floor: segments.iter().copied().fold(NoiseFloor::default(), NoiseFloor::with),
            isa: isa::best(),
            settings: alloc::vec![Settings::NEW; segments.len()],
        }
    }
}

/// No walls, ready to be [added](Walls::add) to.
impl Default for Walls {
    fn default() -> Self {
        Self::build(&[])
    }
}

/// The walls from each point to the next, and if `closed`, from the last back to the first.
pub(super) fn chain(
    points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    closed: bool,
) -> impl Iterator<Item = Ends> {
    let mut points = points.into_iter().map(Into::into).fuse();
    let mut previous = points.next();
    let mut closing = None;
    let first = previous.filter(|_| closed);
    core::iter::from_fn(move || {
        let start = previous?;
        previous = points.next();
        match previous {
            Some(end) => {
                closing = first.filter(|&first| first != end);
                Some([start, end])
            }
            None => Some([start, closing?]),
        }
    })
}
