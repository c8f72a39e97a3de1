//! Path data, in absolute coordinates.

use std::cell::Cell;
use std::f64::consts::TAU;

use kurbo::{Affine, Point, Vec2};
use svgtypes::{PathParser, PathSegment};

use crate::outline::path::{self, Path, PathElement};

/// The elements before any fault, which is what a browser draws.
pub(super) fn elements<'a>(data: &'a str, is_faulty: &'a Cell<bool>) -> Path<'a> {
    let (mut here, mut start) = (Point::ZERO, Point::ZERO);
    // The last control point, if the last element was that kind of curve.
    let (mut cubic_control, mut quadratic_control) = (None, None);
    Box::new(PathParser::from(data).map_while(move |segment| {
        let segment = segment.inspect_err(|_| is_faulty.set(true)).ok()?;
        let base = if segment.is_abs() { Point::ZERO } else { here };
        let point = |x, y| base + Vec2::new(x, y);
        let mirrored = |control: Option<Point>| control.map_or(here, |it| here + (here - it));
        let (after_cubic, after_quadratic) =
            (mirrored(cubic_control.take()), mirrored(quadratic_control.take()));
        let mut cubic = |first, second, end| {
            cubic_control = Some(second);
            PathElement::Cubic([first, second, end])
        };
        let mut quadratic = |control, end: Point| {
            quadratic_control = Some(control);
            PathElement::Cubic([here.lerp(control, 2.0 / 3.0), end.lerp(control, 2.0 / 3.0), end])
        };
        let element = match segment {
            PathSegment::MoveTo { x, y, .. } => {
                start = point(x, y);
                PathElement::Move(start)
            }
            PathSegment::LineTo { x, y, .. } => PathElement::Line(point(x, y)),
            PathSegment::HorizontalLineTo { x, .. } => {
                PathElement::Line(Point::new(base.x + x, here.y))
            }
            PathSegment::VerticalLineTo { y, .. } => {
                PathElement::Line(Point::new(here.x, base.y + y))
            }
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                cubic(point(x1, y1), point(x2, y2), point(x, y))
            }
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                cubic(after_cubic, point(x2, y2), point(x, y))
            }
            PathSegment::Quadratic { x1, y1, x, y, .. } => quadratic(point(x1, y1), point(x, y)),
            PathSegment::SmoothQuadratic { x, y, .. } => quadratic(after_quadratic, point(x, y)),
            PathSegment::EllipticalArc {
                rx, ry, x_axis_rotation, large_arc, sweep, x, y, ..
            } => {
                let radii = Vec2::new(rx.abs(), ry.abs());
                arc([here, point(x, y)], radii, x_axis_rotation, large_arc, sweep)
            }
            PathSegment::ClosePath { .. } => PathElement::Line(start),
        };
        here = element.end();
        Some(element)
    }))
}

/// Converts an arc from its ends to its centre, working where the ellipse is a unit circle.
fn arc(
    [from, end]: [Point; 2],
    radii: Vec2,
    tilt: f64,
    large: bool,
    clockwise: bool,
) -> PathElement {
    let half = path::rotation(-tilt) * ((end - from) / 2.0).to_point();
    let half = Vec2::new(half.x / radii.x, half.y / radii.y);
    let reach = half.length_squared().sqrt();
    if !reach.is_normal() {
        return PathElement::Line(end);
    }
    // Radii that cannot span the ends grow until they do.
    let growth = reach.max(1.0);
    let (half, reach, radii) = (half / growth, reach.min(1.0), radii * growth);
    let side = if large == clockwise { -1.0 } else { 1.0 };
    let centre = Vec2::new(-half.y, half.x) * (side * (1.0 - reach * reach).sqrt() / reach);
    let short = 2.0 * libm::asin(reach);
    let sweep = if large { TAU - short } else { short };
    let frame = Affine::translate(from.midpoint(end).to_vec2())
        * path::rotation(tilt)
        * Affine::scale_non_uniform(radii.x, radii.y)
        * Affine::translate(centre);
    let start = libm::atan2(-half.y - centre.y, -half.x - centre.x);
    PathElement::Arc { frame, start, sweep: if clockwise { sweep } else { -sweep }, end }
}
