use core::fmt;

use crate::Angle;
use crate::math::projection::Projection;
use crate::math::vector::{self, narrow, sub, unit, widen};
use crate::walls::id::WallId;
use crate::walls::measure::Found;

/// How a wall lies from a query point. Its angle and normal are worked out only when asked for.
///
/// ```
/// # use rumbo::Walls;
/// let walls = Walls::new([[[0.0, 0.0], [8.0, 0.0]]])?;
/// let near = walls.nearest([2.0, 3.0]).unwrap();
/// assert_eq!((near.distance(), near.point()), (3.0, [2.0, 0.0]));
/// assert_eq!((near.normal(), near.along()), ([0.0, 1.0], 0.25));
/// assert_eq!(near.angle().unwrap().to_degrees(), 270.0);
/// # Ok::<(), rumbo::WallError>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Nearest {
    query: [f32; 2],
    found: Found,
}

impl Nearest {
    #[inline]
    pub(super) fn new(query: [f32; 2], found: Found) -> Self {
        Self { query, found }
    }

    /// Which wall it is.
    #[inline]
    #[must_use]
    pub fn wall(&self) -> WallId {
        self.found.wall.id()
    }

    /// How far the wall is, whichever side the query is on.
    #[inline]
    #[must_use]
    pub fn distance(&self) -> f32 {
        vector::sqrt(self.found.distance_squared.into()) as f32
    }

    /// The square of the distance, which takes no square root.
    #[inline]
    #[must_use]
    pub fn distance_squared(&self) -> f32 {
        self.found.distance_squared
    }

    /// The wall's closest point. At or past an end, it is exactly that end.
    #[inline]
    #[must_use]
    pub fn point(&self) -> [f32; 2] {
        self.found.point
    }

    /// The direction from the query to the wall. `None` at distance zero.
    ///
    /// Close to a wall this is finer than [`Angle::between`] on [`point`](Self::point), which has
    /// been rounded.
    #[inline]
    #[must_use]
    pub fn angle(&self) -> Option<Angle> {
        let [x, y] = narrow(self.projection().offset());
        Angle::from_vector([-x, -y]).filter(|_| self.found.distance_squared > 0.0)
    }

    /// The unit vector from the wall's closest point toward the query: the way out.
    ///
    /// On the wall itself it is a quarter turn on from the direction of start to end, or `[1, 0]`
    /// if the wall has no length.
    #[inline]
    #[must_use]
    pub fn normal(&self) -> [f32; 2] {
        let sideways = || {
            let [start, end] = self.found.wall.given_ends();
            let [x, y] = sub(widen(end), widen(start));
            unit([-y, x])
        };
        let outward =
            unit(self.projection().offset()).filter(|_| self.found.distance_squared > 0.0);
        narrow(outward.or_else(sideways).unwrap_or([1.0, 0.0]))
    }

    /// Where the closest point is: 0 at the wall's start, 1 at its end, and 0 if it has no length.
    #[inline]
    #[must_use]
    pub fn along(&self) -> f32 {
        let along = self.projection().along();
        (if self.found.wall.is_swapped() { 1.0 - along } else { along }) as f32
    }

    /// Whether its query was so near to `point` that the two are likely to share a leaf.
    #[cfg(not(unoptimised))]
    #[inline(always)]
    pub(super) fn is_from_near(&self, point: [f32; 2]) -> bool {
        let [first, last] = self.found.wall.ends;
        let (moved, span) = (sub(point, self.query), sub(last, first));
        vector::dot(moved, moved) <= self.found.distance_squared + vector::dot(span, span)
    }

    #[inline(always)]
    fn projection(&self) -> Projection {
        Projection::new(self.query, self.found.wall.ends)
    }
}

impl fmt::Debug for Nearest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nearest")
            .field("wall", &self.wall())
            .field("distance", &self.distance())
            .field("point", &self.point())
            .finish_non_exhaustive()
    }
}
