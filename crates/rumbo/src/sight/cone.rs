use alloc::vec::Vec;

use super::few::Few;
use super::span::Span;
use super::wedge::Wedge;
use crate::math::projection;
use crate::math::vector::{self, is_finite, length, narrow, sub, widen};
use crate::walls::{self, Query, WallId};
use crate::{Angle, Sector, Turn};

/// Beyond every wall, and still with a square that `f32` can hold.
const LONGEST_RANGE: f32 = 1e18;
/// Corners of an arc are at most this far apart in slope: under 2°.
const ARC_STEP: f64 = 1.0 / 32.0;

/// What an eye can see: a sector of directions, out to a range, as far as walls allow.
///
/// Wherever walls are asked for, pass `&walls`, or `walls.query().layers(mask)` for only those that
/// stop sight. An eye that is on such a wall sees nothing. Neither does one that is not finite, or
/// whose range is negative or NaN.
///
/// ```
/// # use rumbo::{Angle, Sector, Turn, ViewCone, Walls};
/// let walls = Walls::new([[[50.0, -10.0], [50.0, 10.0]]])?;
/// let ahead = Sector::around(Angle::ZERO, Turn::from_degrees(45.0));
/// let guard = ViewCone::new([0.0, 0.0], ahead, 200.0);
///
/// assert!(!guard.sees(&walls, [100.0, 15.0])); // behind the pillar
/// assert!(guard.sees_circle(&walls, [100.0, 15.0], 8.0)); // but a shoulder shows
/// # Ok::<(), rumbo::WallError>(())
/// ```
#[doc(alias = "field_of_view", alias = "fov")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewCone {
    pub(super) eye: [f32; 2],
    pub(super) sector: Sector,
    pub(super) range: f32,
}

impl ViewCone {
    /// The view from `eye`. A range above 1e18 counts as 1e18.
    #[must_use]
    pub fn new(eye: impl Into<[f32; 2]>, sector: Sector, range: f32) -> Self {
        let eye = eye.into();
        let sector = if is_finite(eye) && range >= 0.0 { sector } else { Sector::EMPTY };
        Self { eye, sector, range: range.min(LONGEST_RANGE) }
    }

    /// Whether a point is in the cone, with no regard to walls. The edges and the eye are in it.
    #[must_use]
    pub fn contains(&self, point: impl Into<[f32; 2]>) -> bool {
        let point = point.into();
        let in_sector = |angle| self.sector.contains(angle);
        self.distance_to(point) as f32 <= self.range
            && Angle::between(self.eye, point).map_or(!self.sector.is_empty(), in_sector)
    }

    /// Whether any part of a circle is in the cone, with no regard to walls.
    #[must_use]
    pub fn overlaps_circle(&self, centre: impl Into<[f32; 2]>, radius: f32) -> bool {
        let centre = centre.into();
        radius >= 0.0
            && (self.contains(centre)
                || self.toward(centre, radius).any(|span| self.meets(&span, centre, radius)))
    }

    /// Whether a point is in the cone, and the [line to it is clear](crate::Walls::is_clear).
    #[must_use]
    pub fn sees<'a>(&self, walls: impl Into<Query<'a>>, point: impl Into<[f32; 2]>) -> bool {
        let point = point.into();
        self.contains(point) && walls.into().is_clear(self.eye, point)
    }

    /// Whether any part of a circle can be seen, through however thin a gap.
    ///
    /// A circle that [slid](crate::Walls::slide) up against a wall does not show through it. A
    /// negative or NaN radius is never seen.
    #[must_use]
    pub fn sees_circle<'a>(
        &self,
        walls: impl Into<Query<'a>>,
        centre: impl Into<[f32; 2]>,
        radius: f32,
    ) -> bool {
        self.sees_disc(walls.into(), centre.into(), radius)
    }

    /// Replaces the contents of `polygon` with the outline of all that can be seen.
    ///
    /// Its corners go round in order of increasing angle, starting from the eye unless the sector is
    /// full. It can be drawn as a fan of triangles about the eye. Arcs have a corner every 2° or
    /// less, and so fall short by at most 1/8000 of the range. Reuse `polygon`, and only its growth
    /// allocates.
    #[doc(alias = "visibility_polygon")]
    pub fn outline<'a>(&self, walls: impl Into<Query<'a>>, polygon: &mut Vec<[f32; 2]>) {
        self.trace(walls.into(), polygon);
    }

    fn sees_disc(&self, walls: Query<'_>, centre: [f32; 2], radius: f32) -> bool {
        let inner = radius.min(f32::MAX) - 4.0 * walls::tolerance(centre, radius.min(f32::MAX));
        let spans = self.toward(centre, inner).flat_map(|open| open.among(walls, None));
        let shows = || {
            inner > 0.0 && self.is_free(&walls) && { spans }
                .any(|span| self.meets(&span, centre, inner))
        };
        radius >= 0.0 && (self.sees(walls, centre) || shows())
    }

    fn trace(&self, walls: Query<'_>, polygon: &mut Vec<[f32; 2]>) {
        polygon.clear();
        if self.sector.is_empty() || !self.is_free(&walls) {
            return;
        }
        if !self.sector.is_full() {
            polygon.push(self.eye);
        }
        let (mut last_wall, mut few) = (None, Few::default());
        for wedge in Wedge::of(self.sector) {
            let open = Span::open(self.eye, wedge, self.range.into());
            for span in open.among(walls, open.gather(&walls, &mut few)) {
                extend_outline(polygon, &span, last_wall);
                last_wall = span.wall();
            }
        }
        polygon.dedup();
        if polygon.len() > 1 && polygon.first() == polygon.last() {
            polygon.pop();
        }
    }

    fn is_free(&self, walls: &Query<'_>) -> bool {
        walls.is_clear(self.eye, self.eye)
    }

    fn distance_to(&self, point: [f32; 2]) -> f64 {
        length(sub(widen(point), widen(self.eye)))
    }

    /// The parts of the cone that could hold the near side of a circle.
    fn toward(&self, centre: [f32; 2], radius: f32) -> impl Iterator<Item = Span> {
        /// More than the error of the two arctangents.
        const SPARE: Turn = Turn::from_radians(2e-6);
        let (distance, radius) = (self.distance_to(centre), f64::from(radius));
        let tangent =
            [vector::sqrt(1.0 - (radius / distance) * (radius / distance)), radius / distance];
        let covered = match (Angle::between(self.eye, centre), Angle::from_vector(narrow(tangent)))
        {
            _ if !is_finite(centre) || distance - radius > self.range.into() => Sector::EMPTY,
            (Some(middle), Some(half)) => Sector::around(middle, Angle::ZERO.turn_to(half) + SPARE),
            _ => Sector::FULL,
        };
        let (eye, range) = (self.eye, distance.min(self.range.into()));
        let overlaps =
            move |own: Wedge| Wedge::of(covered).filter_map(move |other| own.overlap(other));
        Wedge::of(self.sector).flat_map(overlaps).map(move |wedge| Span::open(eye, wedge, range))
    }

    /// Whether a circle meets the triangle or the slice of pie that a span covers.
    fn meets(&self, span: &Span, centre: [f32; 2], radius: f32) -> bool {
        let (eye, centre, radius) = (widen(self.eye), widen(centre), f64::from(radius));
        let reaches = |a, b| projection::distance_squared(centre, a, b) <= radius * radius;
        let Wedge { facing, start, end } = span.wedge;
        let (first, last) = (span.edge(start), span.edge(end));
        let [ahead, aside] = facing.view(sub(centre, eye));
        let faces_centre = ahead > 0.0 && (start..=end).contains(&(aside / ahead));
        reaches(eye, first)
            || reaches(eye, last)
            || reaches(first, last)
            || (faces_centre && reaches(eye, span.edge(aside / ahead)))
    }
}

fn extend_outline(polygon: &mut Vec<[f32; 2]>, span: &Span, last_wall: Option<WallId>) {
    let Wedge { start, end, .. } = span.wedge;
    if span.wall().is_some() && span.wall() == last_wall {
        // The same wall carries on into the next wedge.
        polygon.pop();
    } else {
        polygon.push(narrow(span.edge(start)));
    }
    let steps = if span.wall().is_some() { 1 } else { ((end - start) / ARC_STEP) as u32 + 1 };
    let slope = |left| end - (end - start) * f64::from(left) / f64::from(steps);
    polygon.extend((0..steps).rev().map(|left| narrow(span.edge(slope(left)))));
}
