//! Outlines, and the straight pieces that stand in for their curves.
//!
//! kurbo's own arcs and flattening call the platform's trigonometry and powers, whose bits vary.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Point, Rect, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) enum PathElement {
    Move(Point),
    Line(Point),
    Cubic([Point; 3]),
    /// Part of the unit circle, in radians, seen through `frame`.
    Arc {
        frame: Affine,
        start: f64,
        sweep: f64,
        end: Point,
    },
}

/// Clockwise with y down, and exact at every quarter turn.
pub(crate) fn rotation(degrees: f64) -> Affine {
    let degrees = degrees % 360.0;
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let (sin, cos) = if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}

pub(crate) fn chain(points: &[Point], closed: bool) -> Vec<PathElement> {
    let Some((first, rest)) = points.split_first() else { return Vec::new() };
    let rest = rest.iter().chain((closed && rest.len() > 1).then_some(first));
    [PathElement::Move(*first)].into_iter().chain(rest.copied().map(PathElement::Line)).collect()
}

/// With no width or no height it is one line, and not two on top of each other.
pub(crate) fn rectangle(rect: Rect) -> Vec<PathElement> {
    let Rect { x0, y0, x1, y1 } = rect.abs();
    let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from);
    if x0 == x1 || y0 == y1 {
        chain(&[corners[0], corners[2]], false)
    } else {
        chain(&corners, true)
    }
}

/// Radii stop at half the size, so large ones give an ellipse.
pub(crate) fn rounded(rect: Rect, radii: Vec2) -> Vec<PathElement> {
    let rect = rect.abs();
    let (rx, ry) = (radii.x.min(rect.width() / 2.0), radii.y.min(rect.height() / 2.0));
    if rx <= 0.0 || ry <= 0.0 {
        return rectangle(rect);
    }
    // Where two corners meet they share a centre, or rounding would leave a sliver between them.
    let centres = |low: f64, high: f64, radius: f64| match radius * 2.0 < high - low {
        true => (low + radius, high - radius),
        false => (low + radius, low + radius),
    };
    let ((left, right), (top, bottom)) =
        (centres(rect.x0, rect.x1, rx), centres(rect.y0, rect.y1, ry));
    let axes = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)].map(Point::from);
    let mut steps = vec![PathElement::Move(Point::new(right + rx, top))];
    let corners = [(right, bottom), (left, bottom), (left, top), (right, top)];
    for (quarter, (x, y)) in corners.into_iter().enumerate() {
        let frame = Affine::new([rx, 0.0, 0.0, ry, x, y]);
        let (start, end) = (quarter as f64 * FRAC_PI_2, frame * axes[quarter + 1]);
        steps.push(PathElement::Line(frame * axes[quarter]));
        steps.push(PathElement::Arc { frame, start, sweep: FRAC_PI_2, end });
    }
    steps
}

impl PathElement {
    pub(crate) fn transformed(self, by: Affine) -> Self {
        match self {
            Self::Move(point) => Self::Move(by * point),
            Self::Line(point) => Self::Line(by * point),
            Self::Cubic(points) => Self::Cubic(points.map(|point| by * point)),
            Self::Arc { frame, start, sweep, end } => {
                Self::Arc { frame: by * frame, start, sweep, end: by * end }
            }
        }
    }

    pub(crate) fn end(&self) -> Point {
        match *self {
            Self::Move(end) | Self::Line(end) | Self::Cubic([.., end]) | Self::Arc { end, .. } => {
                end
            }
        }
    }

    /// How many equal steps of the parameter keep every chord within `tolerance` of the curve.
    pub(crate) fn pieces(&self, from: Point, tolerance: f64) -> usize {
        // A chord strays by at most an eighth of the second derivative, times the step squared.
        let bend = match *self {
            Self::Move(_) => return 0,
            Self::Line(_) => return 1,
            Self::Cubic([b, c, d]) => {
                let (first, second) = ((c - b) - (b - from), (d - c) - (c - b));
                6.0 * first.length_squared().max(second.length_squared()).sqrt()
            }
            Self::Arc { frame, sweep, .. } => longest_radius(frame) * sweep * sweep,
        };
        ((bend / (8.0 * tolerance)).sqrt().ceil() as usize).max(1)
    }

    /// The point at `t`, between 0 and 1.
    pub(crate) fn at(&self, from: Point, t: f64) -> Point {
        match *self {
            Self::Move(end) | Self::Line(end) => from.lerp(end, t),
            Self::Cubic([b, c, d]) => {
                let (ab, bc, cd) = (from.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
                ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
            }
            Self::Arc { frame, start, sweep, .. } => {
                let (sin, cos) = libm::sincos(start + sweep * t);
                frame * Point::new(cos, sin)
            }
        }
    }
}

/// Of the ellipse that `frame` makes from the unit circle.
fn longest_radius(frame: Affine) -> f64 {
    let [a, b, c, d, ..] = frame.as_coeffs();
    (libm::hypot(a + d, b - c) + libm::hypot(a - d, b + c)) / 2.0
}
