//! The straight legs that join one bend to another, or a point to a bend.

use rumbo::Angle;

use crate::space::{Bend, Disc, Leg, Side};
use crate::vector::{DVec2, sqrt};

/// A tangent, as the bend that it leaves keeps it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The bend that it reaches, then a bit each for the two sides and for being barred.
    bits: u32,
    pub(crate) heading: Angle,
}

impl Edge {
    /// `is_barred`: it can be taken only in the other direction.
    pub(super) fn new(sides: [Side; 2], to: u32, heading: Angle, is_barred: bool) -> Self {
        let [leaves, arrives] = sides.map(|side| u32::from(side == Side::Increasing));
        Self { bits: to << 3 | u32::from(is_barred) << 2 | arrives << 1 | leaves, heading }
    }

    #[inline]
    pub(crate) fn to(self) -> u32 {
        self.bits >> 3
    }

    /// The side on which it leaves, and the one on which it arrives.
    #[inline]
    pub(crate) fn sides(self) -> [Side; 2] {
        [1, 2].map(|bit| if self.bits & bit == 0 { Side::Decreasing } else { Side::Increasing })
    }

    #[inline]
    pub(crate) fn is_barred(self) -> bool {
        self.bits & 4 != 0
    }

    /// Whether this is the same line as an edge that leaves the bend `from`.
    #[inline]
    pub(super) fn is_reverse(self, from: u32, edge: Self) -> bool {
        self.bits == from << 3 | (!edge.bits & 1) << 1 | (!edge.bits & 2) >> 1
    }

    /// Never zero, even between bends that touch, so that no cycle is free.
    #[inline]
    pub(crate) fn length(self, from: &Bend, to: &Bend, radius: f64) -> f64 {
        let [leaves, arrives] = self.sides();
        let across = if leaves == arrives { 0.0 } else { 4.0 * radius * radius };
        sqrt(((to.centre() - from.centre()).length_squared() - across).max(radius * radius * 1e-12))
    }
}

/// The direction and length of a line that ends `across` to the decreasing side of `span`'s end.
///
/// Circles that overlap by no more than the slack are taken to touch.
#[inline(always)]
fn solve(span: DVec2, across: f64, disc: &Disc) -> Option<(DVec2, f64)> {
    let squared = span.length_squared();
    if squared > across * across {
        let length = sqrt(squared - across * across);
        return Some(((span * length - span.perp() * across) * (1.0 / squared), length));
    }
    let touches = sqrt(squared) >= across.abs() - disc.most_slack;
    Some((span.unit().filter(|_| touches)?.perp() * -across.signum(), 0.0))
}

/// The leg from a point onto a bend's arc, and its heading. No wall is looked at.
#[inline]
pub(super) fn from_point(from: DVec2, to: &Bend, side: Side, disc: &Disc) -> Option<(Leg, Angle)> {
    let (direction, length) = solve(to.centre() - from, side.sign() * disc.radius, disc)?;
    let heading = to.may_hold(side.normal(direction)).then(|| direction.angle())?;
    to.holds(side, heading).then_some((Leg { from, direction, length }, heading))
}

/// The leg from one bend's arc onto another's, and its heading. No wall is looked at.
#[inline]
pub(super) fn between(
    from: &Bend,
    to: &Bend,
    [leaves, arrives]: [Side; 2],
    disc: &Disc,
) -> Option<(Leg, Angle)> {
    let across = (arrives.sign() - leaves.sign()) * disc.radius;
    let (direction, length) = solve(to.centre() - from.centre(), across, disc)?;
    let normal = leaves.normal(direction);
    let may_fit = from.may_hold(normal) & to.may_hold(arrives.normal(direction));
    let heading = may_fit.then(|| direction.angle())?;
    let leg = Leg { from: from.centre() + normal * disc.radius, direction, length };
    (from.holds(leaves, heading) && to.holds(arrives, heading)).then_some((leg, heading))
}
