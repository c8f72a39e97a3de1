//! The `transform` attribute, and transforms in CSS.

use kurbo::{Affine, Rect, Size, Vec2};
use svgtypes::{
    Angle, Length, LengthUnit, TransformListParser, TransformListToken as Token, TransformOrigin,
};

use super::element::user_units;
use super::style::Style;
use crate::error::Result;
use crate::file::xml::Node;
use crate::outline::path::rotation;

/// An element's whole transform, about its origin.
///
/// `reference` is the box that percentages are of. CSS that a browser would not read is left out,
/// and sets `is_ignored`.
pub(super) fn of(
    node: Node<'_>,
    style: &Style<'_>,
    reference: Rect,
    is_ignored: &mut bool,
) -> Result<Affine> {
    let size = reference.size();
    let mut declared = |property, read: &dyn Fn(&str) -> Option<Affine>| {
        let value = style.get(property)?.to_ascii_lowercase();
        let transform = if value == "none" { Some(Affine::IDENTITY) } else { read(&value) };
        *is_ignored |= transform.is_none();
        transform
    };
    let alone = ["translate", "rotate", "scale"].map(|property| {
        declared(property, &|value| function(property, value.split_ascii_whitespace(), size))
    });
    let list = match declared("transform", &|value| functions(value, size)) {
        None => attribute(node)?,
        list => list,
    };
    let Some(whole) = alone.into_iter().chain([list]).flatten().reduce(|a, b| a * b) else {
        return Ok(Affine::IDENTITY);
    };
    let declared = style.get("transform-origin").map(|value| value.to_ascii_lowercase().parse());
    *is_ignored |= matches!(declared, Some(Err(_)));
    let origin: Option<TransformOrigin> = match declared {
        Some(Ok(origin)) => Some(origin),
        _ => node.parse("transform-origin")?,
    };
    let origin = reference.origin().to_vec2()
        + origin.map_or(Vec2::ZERO, |origin| {
            Vec2::new(
                user_units(origin.x_offset, size.width),
                user_units(origin.y_offset, size.height),
            )
        });
    Ok(Affine::translate(origin) * whole * Affine::translate(-origin))
}

fn slope(degrees: f64) -> f64 {
    libm::tan(degrees.to_radians())
}

fn attribute(node: Node<'_>) -> Result<Option<Affine>> {
    let Some(list) = node.attribute("transform").filter(|list| list.trim() != "none") else {
        return Ok(None);
    };
    let mut whole = Affine::IDENTITY;
    for token in TransformListParser::from(list) {
        whole *= match token.map_err(|_| node.bad_attribute("transform"))? {
            Token::Matrix { a, b, c, d, e, f } => Affine::new([a, b, c, d, e, f]),
            Token::Translate { tx, ty } => Affine::translate((tx, ty)),
            Token::Scale { sx, sy } => Affine::scale_non_uniform(sx, sy),
            Token::Rotate { angle } => rotation(angle),
            Token::SkewX { angle } => Affine::skew(slope(angle), 0.0),
            Token::SkewY { angle } => Affine::skew(0.0, slope(angle)),
        };
    }
    Ok(Some(whole))
}

fn functions(list: &str, size: Size) -> Option<Affine> {
    list.strip_suffix(')')?.split(')').try_fold(Affine::IDENTITY, |whole, call| {
        let (name, arguments) = call.split_once('(')?;
        Some(whole * function(name.trim_start(), arguments.split(',').map(str::trim), size)?)
    })
}

/// Unlike the attribute, CSS needs units on all but 0. Depth is dropped, as in a flat picture.
fn function<'a>(
    name: &str,
    arguments: impl Iterator<Item = &'a str>,
    size: Size,
) -> Option<Affine> {
    let length = |text: &str, whole| {
        let length = text
            .parse()
            .ok()
            .filter(|it: &Length| it.unit != LengthUnit::None || it.number == 0.0)?;
        Some(user_units(length, whole))
    };
    let degrees = |text: &str| match text.parse::<f64>() {
        Ok(number) => (number == 0.0).then_some(0.0),
        Err(_) => text.parse().ok().map(|angle: Angle| angle.to_degrees()),
    };
    let factor = |text: &str| match text.strip_suffix('%') {
        Some(percent) => percent.parse().ok().map(|percent: f64| percent / 100.0),
        None => text.parse().ok(),
    };
    let cosine = |text| degrees(text).map(|degrees| rotation(degrees).as_coeffs()[0]);
    let arguments: Vec<_> = arguments.take(17).collect();
    let matrix = |places: [usize; 6]| {
        let numbers: Option<Vec<f64>> =
            places.iter().map(|&it| arguments[it].parse().ok()).collect();
        Some(Affine::new(numbers?.try_into().ok()?))
    };
    Some(match (name, &*arguments) {
        ("matrix", all) if all.len() == 6 => matrix([0, 1, 2, 3, 4, 5])?,
        ("matrix3d", all) if all.len() == 16 => matrix([0, 1, 4, 5, 12, 13])?,
        ("translate" | "translatex", &[x]) => Affine::translate((length(x, size.width)?, 0.0)),
        ("translatey", &[y]) => Affine::translate((0.0, length(y, size.height)?)),
        ("translate", &[x, y]) | ("translate3d", &[x, y, _]) => {
            Affine::translate((length(x, size.width)?, length(y, size.height)?))
        }
        ("scale", &[both]) => Affine::scale(factor(both)?),
        ("scalex", &[x]) => Affine::scale_non_uniform(factor(x)?, 1.0),
        ("scaley", &[y]) => Affine::scale_non_uniform(1.0, factor(y)?),
        ("scale", &[x, y]) | ("scale3d", &[x, y, _]) => {
            Affine::scale_non_uniform(factor(x)?, factor(y)?)
        }
        ("translatez" | "scalez", [_]) => Affine::IDENTITY,
        ("rotate" | "rotatez", &[angle]) => rotation(degrees(angle)?),
        ("rotatex", &[angle]) => Affine::scale_non_uniform(1.0, cosine(angle)?),
        ("rotatey", &[angle]) => Affine::scale_non_uniform(cosine(angle)?, 1.0),
        ("skew" | "skewx", &[x]) => Affine::skew(slope(degrees(x)?), 0.0),
        ("skewy", &[y]) => Affine::skew(0.0, slope(degrees(y)?)),
        ("skew", &[x, y]) => Affine::skew(slope(degrees(x)?), slope(degrees(y)?)),
        _ => return None,
    })
}
