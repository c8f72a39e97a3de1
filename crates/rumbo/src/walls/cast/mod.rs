//! Rays, and circles that move in a straight line.

mod hit;
mod ray;
mod slabs;
mod sweep;

pub use hit::Hit;
pub(crate) use slabs::Slabs;

use super::query::Query;
use super::set::Walls;

impl Walls {
    /// The first wall that the ray from `from` to `to` touches.
    ///
    /// Whether they touch is decided exactly, so no ray slips through a joint. Both ends of the ray
    /// and of a wall count: a ray that starts on a wall hits it at distance zero, and one that runs
    /// along a wall hits its nearer end. `None` also if a point is not finite: for an endless ray,
    /// advance by `f32::MAX`.
    #[doc(alias = "raycast", alias = "cast_ray", alias = "Linecast")]
    #[inline]
    #[must_use]
    pub fn cast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Hit> {
        self.query().cast(from, to)
    }

    /// Whether no wall touches the line between two points. False if one is not finite.
    ///
    /// It is quicker than [`cast`](Self::cast), and the same in both directions.
    #[doc(alias = "line_of_sight")]
    #[inline]
    #[must_use]
    pub fn is_clear(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        self.query().is_clear(from, to)
    }

    /// The first wall that a circle runs into, as its centre goes from `from` to `to`.
    ///
    /// A wall that it touches or overlaps at the start counts only if it moves closer, and one that
    /// it merely grazes does not count. With no radius this is a [`cast`](Self::cast). `None` also
    /// if a number is not finite, or the radius is negative.
    #[doc(alias = "CircleCast", alias = "cast_shape")]
    #[inline]
    #[must_use]
    pub fn sweep(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Option<Hit> {
        self.query().sweep(from, to, radius)
    }
}

impl<'a> Query<'a> {
    /// [`Walls::cast`], among the walls considered.
    #[inline]
    #[must_use]
    pub fn cast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Hit> {
        ray::cast(self, from.into(), to.into())
    }

    /// [`Walls::is_clear`], among the walls considered.
    #[inline]
    #[must_use]
    pub fn is_clear(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        ray::is_clear(self, from.into(), to.into())
    }

    /// [`Walls::sweep`], among the walls considered.
    #[inline]
    #[must_use]
    pub fn sweep(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Option<Hit> {
        sweep::sweep(self, from.into(), to.into(), radius)
    }
}
