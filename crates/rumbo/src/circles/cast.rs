//! Rays, and circles that move in a straight line.

use super::best_first::Probe;
use super::circle::Circle;
use super::index::Bounds;
use super::neighbour::Neighbour;
use super::query::{CircleQuery, Scope};
use super::set::Circles;
use crate::math::simd::{f32x16, prelude::*};
use crate::math::vector::{cross, dot, is_finite, length, narrow, offset, sqrt, sub, unit, widen};
use crate::walls::{Hit, Query};

/// Where a ray or a moving circle first touched one of the [`Circles`].
///
/// ```
/// # use rumbo::Circles;
/// let mut ships = Circles::default();
/// ships.rebuild([([10.0, 0.0], 3.0)])?;
/// let hit = ships.sweep([0.0, 0.0], [20.0, 0.0], 1.0).unwrap();
/// assert_eq!((hit.index(), hit.distance(), hit.centre()), (0, 6.0, [6.0, 0.0]));
/// assert_eq!((hit.point(), hit.normal()), ([7.0, 0.0], [-1.0, 0.0]));
/// # Ok::<(), rumbo::CircleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CircleHit {
    target: Neighbour,
    centre: [f64; 2],
    outward: [f64; 2],
}

impl CircleHit {
    /// The id of the circle that was hit.
    #[inline]
    #[must_use]
    pub fn index(&self) -> usize {
        self.target.index()
    }

    /// How far the ray, or the moving circle's centre, went.
    #[inline]
    #[must_use]
    pub fn distance(&self) -> f32 {
        self.target.distance()
    }

    /// Where the moving circle's centre was, or the tip of the ray.
    #[inline]
    #[must_use]
    pub fn centre(&self) -> [f32; 2] {
        narrow(self.centre)
    }

    /// The point on the rim of the circle that was hit, in the direction of the [normal](Self::normal).
    #[inline]
    #[must_use]
    pub fn point(&self) -> [f32; 2] {
        narrow(offset(widen(self.target.centre()), self.outward, self.target.radius().into()))
    }

    /// The unit vector from the circle that was hit toward [`centre`](Self::centre). If that has no
    /// length, it points straight back.
    #[inline]
    #[must_use]
    pub fn normal(&self) -> [f32; 2] {
        narrow(self.outward)
    }
}

/// What [`Circles::first_hit`] met first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Impact {
    /// A wall.
    Wall(Hit),
    /// A circle.
    Circle(CircleHit),
}

impl Circles {
    /// The first circle that the ray from `from` to `to` touches.
    ///
    /// It is a [`sweep`](Self::sweep) with no radius.
    #[doc(alias = "raycast", alias = "cast_ray")]
    #[inline]
    #[must_use]
    pub fn cast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<CircleHit> {
        self.query().cast(from, to)
    }

    /// The first circle that a moving one touches, as its centre goes from `from` to `to`.
    ///
    /// Grazing counts. So does a circle that it touches at the start, at distance zero: leave out
    /// the one that fires with [`except`](CircleQuery::except). `None` also if a number is not
    /// finite, or the radius is negative.
    #[doc(alias = "CircleCast", alias = "cast_shape")]
    #[inline]
    #[must_use]
    pub fn sweep(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Option<CircleHit> {
        self.query().sweep(from, to, radius)
    }

    /// The first of [`Walls::sweep`](crate::Walls::sweep) and [`sweep`](Self::sweep), so that a
    /// fast shot passes through neither. A wall wins a tie.
    ///
    /// ```
    /// # use rumbo::{Circles, Impact, Walls};
    /// let walls = Walls::new([[[50.0, -9.0], [50.0, 9.0]]]).unwrap();
    /// let mut ships = Circles::default();
    /// ships.rebuild([([70.0, 0.0], 8.0)])?;
    /// let shot = |from| ships.first_hit(&walls, from, [70.0, 0.0], 1.0);
    /// assert!(matches!(shot([0.0, 0.0]), Some(Impact::Wall(_))));
    /// assert!(matches!(shot([70.0, 90.0]), Some(Impact::Circle(_))));
    /// # Ok::<(), rumbo::CircleError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn first_hit<'w>(
        &self,
        walls: impl Into<Query<'w>>,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Option<Impact> {
        self.query().first_hit(walls, from, to, radius)
    }
}

impl<F: Fn(usize) -> bool> CircleQuery<'_, F> {
    /// [`Circles::cast`], among the circles considered.
    #[inline]
    #[must_use]
    pub fn cast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<CircleHit> {
        self.sweep(from, to, 0.0)
    }

    /// [`Circles::sweep`], among the circles considered.
    #[inline]
    #[must_use]
    pub fn sweep(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Option<CircleHit> {
        self.scope().sweep(from.into(), to.into(), radius, f32::MAX)
    }

    /// [`Circles::first_hit`], among the circles considered. The range limits walls too.
    #[inline]
    #[must_use]
    pub fn first_hit<'w>(
        &self,
        walls: impl Into<Query<'w>>,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Option<Impact> {
        self.scope().first_hit(walls.into(), from.into(), to.into(), radius)
    }
}

impl Scope<'_> {
    fn sweep(&self, from: [f32; 2], to: [f32; 2], radius: f32, limit: f32) -> Option<CircleHit> {
        let sweep = Sweep::new(from, to, radius)?;
        let target = self.first(&sweep, limit.min(sweep.length as f32))?;
        let distance = sweep.entry(target.centre(), target.radius())?;
        let centre = offset(widen(from), sweep.direction, distance);
        // Where two points meet, the way between them is only rounding.
        let outward =
            unit(sub(centre, widen(target.centre()))).filter(|_| target.radius() + radius > 0.0);
        Some(CircleHit {
            target,
            centre,
            outward: outward.unwrap_or(sub([0.0; 2], sweep.direction)),
        })
    }

    fn first_hit(
        &self,
        walls: Query<'_>,
        from: [f32; 2],
        to: [f32; 2],
        radius: f32,
    ) -> Option<Impact> {
        let range = self.range_up_to(f32::MAX)?;
        let wall = walls.sweep(from, to, radius).filter(|wall| wall.distance() <= range);
        let limit = wall.map_or(range, |wall| wall.distance().next_down());
        self.sweep(from, to, radius, limit).map(Impact::Circle).or(wall.map(Impact::Wall))
    }
}

struct Sweep {
    from: [f32; 2],
    to: [f32; 2],
    radius: f32,
    length: f64,
    direction: [f64; 2],
}

impl Sweep {
    fn new(from: [f32; 2], to: [f32; 2], radius: f32) -> Option<Self> {
        let span = sub(widen(to), widen(from));
        let direction = unit(span).unwrap_or([-1.0, 0.0]);
        (is_finite(from) && is_finite(to) && (0.0..=f32::MAX).contains(&radius)).then(|| Self {
            from,
            to,
            radius,
            length: length(span),
            direction,
        })
    }

    /// How far it goes until it touches that circle. Whether it does is decided with no square root
    /// or division, so that an exact graze counts.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn entry(&self, centre: [f32; 2], radius: f32) -> Option<f64> {
        let reach = f64::from(radius) + f64::from(self.radius);
        let [start, end] = [self.from, self.to].map(|point| sub(widen(centre), widen(point)));
        if dot(start, start) <= reach * reach {
            return Some(0.0);
        }
        let span = sub(widen(self.to), widen(self.from));
        let (along, across) = (dot(start, span), cross(span, start));
        let half_chord_squared = reach * reach * dot(span, span) - across * across;
        let passes = along > 0.0 && dot(end, span) < 0.0 && half_chord_squared >= 0.0;
        (passes || dot(end, end) <= reach * reach).then(|| {
            ((along - sqrt(half_chord_squared.max(0.0))) / self.length).clamp(0.0, self.length)
        })
    }
}

impl Probe for Sweep {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn lower_bounds<S: Simd>(&self, groups: Bounds<f32x16<S>>) -> f32x16<S> {
        let (simd, [x, y]) = (groups.radius.simd, narrow(self.direction));
        let [first, last] = groups.project(self.from, [x, y], self.radius);
        let [left, right] = groups.project(self.from, [-y, x], self.radius);
        let grown = Bounds { radius: groups.radius + self.radius, ..groups };
        let least = first.max(grown.lower_bounds(self.from)).max(0.0).min(f32::MAX);
        let misses = last.simd_lt(0.0) | left.simd_gt(0.0) | right.simd_lt(0.0);
        misses.select(f32x16::splat(simd, f32::INFINITY), least)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn least_distance(&self, Bounds { centres, radius }: Bounds) -> f32 {
        if centres.min != centres.max {
            return 0.0;
        }
        // On one spot, no circle is met before the largest.
        self.distance(Circle::from((centres.min, radius))).unwrap_or(f32::INFINITY)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn distance(&self, circle: Circle) -> Option<f32> {
        Some((self.entry(circle.centre, circle.radius)? as f32).min(f32::MAX) + 0.0)
    }
}
