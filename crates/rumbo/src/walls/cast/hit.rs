use core::fmt;

use crate::math::vector::{narrow, unit};
use crate::walls::id::WallId;

/// Where a ray or a moving circle first met a wall.
///
/// ```
/// # use rumbo::Walls;
/// let walls = Walls::new([[[10.0, -5.0], [10.0, 5.0]]])?;
/// let hit = walls.sweep([0.0, 1.0], [20.0, 1.0], 2.0).unwrap();
/// assert_eq!((hit.distance(), hit.centre()), (8.0, [8.0, 1.0]));
/// assert_eq!((hit.point(), hit.normal()), ([10.0, 1.0], [-1.0, 0.0]));
/// # Ok::<(), rumbo::WallError>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Hit {
    pub(in crate::walls) wall: WallId,
    pub(in crate::walls) distance: f32,
    pub(in crate::walls) point: [f64; 2],
    pub(in crate::walls) centre: [f64; 2],
    /// The normal, at any length.
    pub(in crate::walls) outward: [f64; 2],
}

impl Hit {
    /// Which wall it is.
    #[inline]
    #[must_use]
    pub fn wall(&self) -> WallId {
        self.wall
    }

    /// How far the ray, or the circle's centre, went.
    #[inline]
    #[must_use]
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// The point of the wall that was touched. At a wall's end, it is exactly that end.
    ///
    /// Rounding may leave it a hair to either side of a slanted wall. For a point on the near side
    /// use [`stop_short`](crate::Walls::stop_short), and to bounce use
    /// [`ricochet`](crate::Walls::ricochet).
    #[inline]
    #[must_use]
    pub fn point(&self) -> [f32; 2] {
        narrow(self.point)
    }

    /// Where the circle's centre was. For a ray, this is the [point](Self::point).
    #[inline]
    #[must_use]
    pub fn centre(&self) -> [f32; 2] {
        narrow(self.centre)
    }

    /// The unit vector out of the wall, on the side that was hit.
    ///
    /// For a circle it points at the centre. For a ray it is square to the wall, or straight back
    /// if the ray runs along the wall. If neither has a length, it is `[1, 0]`.
    #[inline]
    #[must_use]
    pub fn normal(&self) -> [f32; 2] {
        narrow(self.fine_normal())
    }

    #[inline]
    pub(in crate::walls) fn fine_normal(&self) -> [f64; 2] {
        unit(self.outward).unwrap_or([1.0, 0.0])
    }
}

impl fmt::Debug for Hit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hit")
            .field("wall", &self.wall)
            .field("distance", &self.distance)
            .field("point", &self.point())
            .finish_non_exhaustive()
    }
}
