//! A wall as an eye sees it, facing along one axis.
//!
//! Plotted against slope, one over a wall's depth is a straight line. So the nearest walls are the
//! upper envelope of a set of lines, and where two walls cross is a linear equation.

use super::wedge::Facing;
use crate::math::lanes::Real;
use crate::math::predicates::doubled_area;
use crate::math::vector::{self, cross, dot, length, offset, sub, widen};
use crate::walls::{Wall, WallId};

/// A wall must be nearer by one part in this to take over, or duplicates would swap for ever.
const TAKEOVER: f32 = 1e9;

/// The part of a wall that is in range. Its points are relative to the eye.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    pub(super) wall: WallId,
    /// In order of slope.
    ends: [[f64; 2]; 2],
    /// A vertex has one slope whichever wall it is in, so no light leaks through a joint.
    pub(super) start: f64,
    pub(super) end: f64,
    /// Inverse depth straight ahead, and its change with slope.
    pub(super) line: [f64; 2],
}

impl Facet {
    /// `None` if the wall is out of range, behind the eye, or seen edge on.
    pub(super) fn new(wall: &Wall, eye: [f32; 2], facing: Facing, range: f64) -> Option<Self> {
        let [first, last] = wall.ends;
        let area = doubled_area([eye, first, last]);
        if area == 0.0 {
            return None;
        }
        let ends = if area > 0.0 { [first, last] } else { [last, first] };
        let [a, b] = ends.map(|end| facing.view(sub(widen(end), widen(eye))));
        let (span, area) = (facing.view(sub(widen(ends[1]), widen(ends[0]))), area.abs());
        let [a, b] = within_range([a, b], span, area, range)?;
        let slope = |[ahead, aside]: [f64; 2], behind: f64| {
            if ahead > 0.0 { aside / ahead } else { behind }
        };
        let (start, end) = (slope(a, f64::NEG_INFINITY), slope(b, f64::INFINITY));
        let line = [span[1] / area, -span[0] / area];
        // Cut to a speck at the edge of the range, its ends may round past each other.
        let is_reversed =
            (a[0] <= 0.0 && a[1].min(b[1]) > 0.0) || (b[0] <= 0.0 && a[1].max(b[1]) < 0.0);
        ((a[0] > 0.0 || b[0] > 0.0) && !is_reversed).then_some(Self {
            wall: wall.id(),
            ends: [a, b],
            start,
            end,
            line,
        })
    }

    /// One over how far ahead the wall is, at that slope.
    pub(super) fn inverse_depth(&self, slope: f64) -> f64 {
        self.line[0] + self.line[1] * slope
    }

    /// Whether the eye is so near to its line that rounding spoils the depth of its far end.
    pub(super) fn is_grazed(&self) -> bool {
        let [a, b] = self.ends;
        (self.line[0].abs() + self.line[1].abs()) * a[0].max(b[0]) > 1e9
    }

    /// Whether any of it is within `reach` of the eye, or very nearly.
    pub(super) fn is_within(&self, reach: f64) -> bool {
        let ([a, b], squared) = (self.ends, reach * reach * (1.0 + 2e-6));
        let is_abreast = cross(self.line, a) * cross(self.line, b) < 0.0;
        dot(a, a).min(dot(b, b)) <= squared
            || (is_abreast && dot(self.line, self.line) * squared >= 1.0)
    }

    /// Whether it is there at that slope, and nearer than `other`. The lower id wins a tie.
    pub(super) fn is_before(&self, other: Option<&Self>, slope: f64) -> bool {
        let order = |facet: &Self| (-facet.inverse_depth(slope), facet.wall);
        (self.start..self.end).contains(&slope)
            && other.is_none_or(|other| order(self) < order(other))
    }

    /// Its [`takeover`], if it is there at all in that stretch.
    pub(super) fn takeover(&self, after: f64, until: f64, front: Option<&Self>) -> Option<f64> {
        (self.start < until && self.end > after).then(|| {
            takeover([self.start, self.end], self.line, [after, until], front.map(|it| it.line))
        })
    }

    pub(super) fn point(&self, slope: f64) -> [f64; 2] {
        let [a, b] = self.ends;
        if slope <= self.start || slope >= self.end {
            return if slope <= self.start { a } else { b };
        }
        let ahead = (1.0 / self.inverse_depth(slope)).max(a[0].min(b[0])).min(a[0].max(b[0]));
        [ahead, ahead * slope]
    }
}

/// The first slope from `after` at which a facet hides the line in front, or else `until`.
#[inline(always)]
pub(super) fn takeover<F: Real>(
    [start, end]: [F; 2],
    line: [F; 2],
    [after, until]: [F; 2],
    front: Option<[F; 2]>,
) -> F {
    let (start, end, zero) = (start.greater(after), end.lesser(until), start.constant(0.0));
    let Some(front) = front else { return F::pick(start.below(end), start, until) };
    let factor = zero.constant(1.0) + zero.constant(1.0) / zero.constant(TAKEOVER);
    let lead = |slope| {
        // Even if rounding takes it below zero, the front must not take over from itself.
        let nearness = front[0] + front[1] * slope;
        (line[0] + line[1] * slope) - nearness.greater(nearness * factor)
    };
    let (first, last) = (lead(start), lead(end));
    let crossing =
        F::pick(zero.below(last), start + (end - start) * (first / (first - last)), until);
    F::pick(start.below(end), F::pick(zero.below(first), start, crossing), until)
}

/// Cuts a segment to the circle round the origin. Ends that are inside it stay exactly as they are.
fn within_range(
    ends: [[f64; 2]; 2],
    span: [f64; 2],
    area: f64,
    range: f64,
) -> Option<[[f64; 2]; 2]> {
    let [a, b] = ends;
    let inside = ends.map(|end| dot(end, end) <= range * range);
    if inside == [true; 2] {
        return Some(ends);
    }
    let (along, height) = (vector::unit(span)?, area / length(span));
    let half_chord = vector::sqrt(((range - height) * (range + height)).max(0.0));
    let crosses = height < range && dot(a, along) < 0.0 && dot(b, along) > 0.0;
    let foot = [along[1] * height, -along[0] * height];
    (inside[0] || inside[1] || crosses).then(|| {
        [
            if inside[0] { a } else { offset(foot, along, -half_chord) },
            if inside[1] { b } else { offset(foot, along, half_chord) },
        ]
    })
}
