//! Rays, and circles that move in a straight line.

mod few;
mod hit;
mod one_way;
#[cfg(not(unoptimised))]
mod packet;
mod ray;
mod slabs;
mod sweep;

use alloc::vec::Vec;

pub(super) use few::Few;
pub use hit::Hit;
pub(super) use ray::{is_clear_of, touches};
pub(crate) use slabs::Slabs;
pub(super) use sweep::{Sweep, meet_capsule};

use super::query::Query;
use super::set::Walls;

impl Walls {
    /// The first wall that the ray from `from` to `to` touches.
    ///
    /// Whether they touch is decided exactly, so no ray slips through a joint. Both ends of the ray
    /// and of a wall count: a ray that starts on a wall hits it at distance zero, and one that runs
    /// along a wall hits its nearer end. `None` also if a point is not finite: for an endless ray,
    /// advance by `f32::MAX`. A one-way wall stops only a ray that starts in front of its line.
    #[doc(alias = "raycast", alias = "cast_ray", alias = "Linecast")]
    #[inline]
    #[must_use]
    pub fn cast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Hit> {
        self.query().cast(from, to)
    }

    /// Replaces the contents of `hits` with the [`cast`](Self::cast) of each `[from, to]`.
    ///
    /// In an optimised build it is up to twice as quick as a loop, for hundreds of rays that are not
    /// endless. Their order does not matter. Reuse `hits`, and only its growth allocates.
    ///
    /// ```
    /// # use rumbo::Walls;
    /// let floor = Walls::polyline([[0.0, 0.0], [10.0, 0.0]])?;
    /// let (drops, mut hits) = ([[4.0, 3.0], [14.0, 3.0]], Vec::new());
    /// floor.cast_each(drops.map(|[x, y]| [[x, y], [x, y - 5.0]]), &mut hits);
    /// assert_eq!((hits[0].unwrap().distance(), hits[1]), (3.0, None));
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    #[doc(alias = "batch")]
    pub fn cast_each<P: Into<[f32; 2]>>(
        &self,
        rays: impl IntoIterator<Item = [P; 2]>,
        hits: &mut Vec<Option<Hit>>,
    ) {
        self.query().cast_each(rays, hits);
    }

    /// Whether no wall touches the line between two points. False if one is not finite.
    ///
    /// It is quicker than [`cast`](Self::cast), and the same in both directions unless a one-way
    /// wall lies between.
    #[doc(alias = "line_of_sight")]
    #[inline]
    #[must_use]
    pub fn is_clear(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        self.query().is_clear(from, to)
    }

    /// Where the ray from `from` to `to` ends: just short of the first wall, or else at `to`.
    ///
    /// The line from `from` to that point is always [clear](Self::is_clear), even in a sharp
    /// corner, so a blast or a light put there sees the shooter's side of the wall. It is `from`
    /// if that is on a wall, or if a point is not finite.
    ///
    /// ```
    /// # use rumbo::{Sector, ViewCone, Walls};
    /// let walls = Walls::new([[[37.0, -500.0], [171.0, 500.0]]])?;
    /// let blast = walls.stop_short([0.0, 0.0], [300.0, 20.0]);
    /// assert!(ViewCone::new(blast, Sector::FULL, 50.0).sees(&walls, [80.0, 0.0]));
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    #[doc(alias = "impact")]
    #[inline]
    #[must_use]
    pub fn stop_short<P: Into<[f32; 2]> + From<[f32; 2]>>(
        &self,
        from: P,
        to: impl Into<[f32; 2]>,
    ) -> P {
        self.query().stop_short(from, to)
    }

    /// The first wall that a circle runs into, as its centre goes from `from` to `to`.
    ///
    /// A wall that it touches or overlaps at the start counts only if it moves closer, and one that
    /// it merely grazes does not count. For a circle that rests on a wall that holds to within a few
    /// ULPs, so it does not catch on flat joints. With no radius this is a [`cast`](Self::cast).
    /// `None` also if a number is not finite, or the radius is negative.
    ///
    /// A one-way wall stops a circle whose centre is in front of its line when they meet, unless
    /// they already overlap by more than a quarter of the radius.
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

    /// [`Walls::cast_each`], among the walls considered.
    pub fn cast_each<P: Into<[f32; 2]>>(
        &self,
        rays: impl IntoIterator<Item = [P; 2]>,
        hits: &mut Vec<Option<Hit>>,
    ) {
        let rays = rays.into_iter().map(|[from, to]| [from.into(), to.into()]);
        hits.clear();
        #[cfg(not(unoptimised))]
        packet::cast_in_packets(self, rays, hits);
        #[cfg(unoptimised)]
        hits.extend(rays.map(|[from, to]| ray::cast(self, from, to)));
    }

    /// [`Walls::is_clear`], among the walls considered.
    #[inline]
    #[must_use]
    pub fn is_clear(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        ray::is_clear(self, from.into(), to.into())
    }

    /// [`Walls::stop_short`], among the walls considered. It ignores the range.
    #[inline]
    #[must_use]
    pub fn stop_short<P: Into<[f32; 2]> + From<[f32; 2]>>(
        &self,
        from: P,
        to: impl Into<[f32; 2]>,
    ) -> P {
        ray::stop_short(&self.range(f32::INFINITY), from.into(), to.into()).into()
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
