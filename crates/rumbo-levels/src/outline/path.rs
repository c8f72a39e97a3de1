//! Outlines, and the straight pieces that stand in for their curves.
//!
//! kurbo's own arcs and flattening call the platform's trigonometry and powers, whose bits vary.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Affine, CubicBez, ParamCurveExtrema, Point, Rect, Vec2};

/// Its elements are made as they are used, since a path may have millions.
pub(crate) type Path<'a> = Box<dyn Iterator<Item = PathElement> + 'a>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum PathElement {
    Move(Point),
    Line(Point),
    Cubic([Point; 3]),
    /// An arc of the unit circle, in radians, which `frame` maps onto an ellipse.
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

/// Straight lines through the points. A closed one of three points or more returns to the first.
pub(crate) fn chain<'a>(mut points: impl Iterator<Item = Point> + 'a, closed: bool) -> Path<'a> {
    let (mut first, mut count) = (None, 0);
    Box::new(std::iter::from_fn(move || {
        let Some(point) = points.next() else {
            return first.take().filter(|_| closed && count > 2).map(PathElement::Line);
        };
        count += 1;
        first = first.or(Some(point));
        Some(if count == 1 { PathElement::Move(point) } else { PathElement::Line(point) })
    }))
}

/// Clockwise from the top left.
pub(crate) fn corners(rect: Rect) -> [Point; 4] {
    let Rect { x0, y0, x1, y1 } = rect.abs();
    [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from)
}

/// With no width or no height it is one line, and not two on top of each other.
pub(crate) fn rectangle(rect: Rect) -> Path<'static> {
    let is_flat = rect.x0 == rect.x1 || rect.y0 == rect.y1;
    chain(corners(rect).into_iter().step_by(if is_flat { 2 } else { 1 }), true)
}

/// Radii stop at half the size, so large ones give an ellipse.
pub(crate) fn rounded(rect: Rect, radii: Vec2) -> Path<'static> {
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
    let mut elements = vec![PathElement::Move(Point::new(right + rx, top))];
    let corners = [(right, bottom), (left, bottom), (left, top), (right, top)];
    for (quarter, (x, y)) in corners.into_iter().enumerate() {
        let frame = Affine::new([rx, 0.0, 0.0, ry, x, y]);
        let (start, end) = (quarter as f64 * FRAC_PI_2, frame * axes[quarter + 1]);
        elements.push(PathElement::Line(frame * axes[quarter]));
        elements.push(PathElement::Arc { frame, start, sweep: FRAC_PI_2, end });
    }
    Box::new(elements.into_iter())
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
        // A chord over a step h strays by at most max|f''| h² / 8. `bend` bounds |f''|.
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

    /// The box round the element, which starts at `from`.
    pub(crate) fn bounds(&self, from: Point) -> Rect {
        let ends = Rect::from_points(from, self.end());
        match *self {
            Self::Move(end) => Rect::from_points(end, end),
            Self::Line(_) => ends,
            Self::Cubic([b, c, d]) => CubicBez::new(from, b, c, d).bounding_box(),
            Self::Arc { frame, start, sweep, .. } => {
                // The angles at which x and y are greatest. Half a turn on, they are least.
                let [a, b, c, d, ..] = frame.as_coeffs();
                let angles = [libm::atan2(c, a), libm::atan2(d, b)].map(|it| [it, it + PI]);
                let part =
                    |angle: f64| ((angle - start) * sweep.signum()).rem_euclid(TAU) / sweep.abs();
                let parts = angles.into_iter().flatten().map(part).filter(|&t| t < 1.0);
                parts.fold(ends, |bounds, t| bounds.union_pt(self.at(from, t)))
            }
        }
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

/// The largest singular value of `frame`: the long radius of the ellipse that it makes.
fn longest_radius(frame: Affine) -> f64 {
    let [a, b, c, d, ..] = frame.as_coeffs();
    (libm::hypot(a + d, b - c) + libm::hypot(a - d, b + c)) / 2.0
}
