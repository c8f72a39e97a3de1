//! Makes a set of walls at once, which gives a better BVH than adding them one by one.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::bvh::{Bvh, Entry};
use crate::math::isa;
use crate::math::projection::Ends;
use crate::walls::error::{WallError, checked};
use crate::walls::id::WallId;
use crate::walls::set::Walls;
use crate::walls::state::{ChangeLog, Duplicates, Settings, Table};
use crate::walls::wall::Wall;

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
            let wall = Wall::new(WallId::new(all.len()), checked(all.len(), ends)?);
            all.push(wall.entry(Self::DEFAULT_LAYERS));
        }
        Ok(Self::build(alloc::vec![Some(Settings::NEW); all.len()], all))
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

    /// From settings by id, and an entry for each wall that has any.
    pub(in crate::walls) fn build(
        settings: Vec<Option<Settings>>,
        mut entries: Vec<Entry>,
    ) -> Self {
        let mut changes = ChangeLog::default();
        entries.iter().for_each(|&it| changes.begin_with(Wall::in_leaf(it), settings[it.item()]));
        let mut bvh = Bvh::build(&mut entries);
        drop(entries);
        Self {
            duplicates: Duplicates::hide_in(&mut bvh, |id| {
                settings[id].is_some_and(Settings::is_bare)
            }),
            bvh,
            baked: None,
            isa: isa::best(),
            one_way_count: settings.iter().flatten().filter(|it| it.is_one_way()).count(),
            settings: Table::new(settings),
            solids: None,
            changes,
            generations: BTreeMap::new(),
        }
    }
}

/// No walls, ready to be [added](Walls::add) to.
impl Default for Walls {
    fn default() -> Self {
        Self::build(Vec::new(), Vec::new())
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
