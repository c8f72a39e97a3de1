//! One element's lengths, outline and transforms.

use kurbo::{Affine, Point, Rect, Size, Vec2};
use roxmltree::Node;
use svgtypes::{
    Align, AspectRatio, Length, LengthUnit, NumberListParser, TransformListParser,
    TransformListToken as Token, ViewBox,
};

use super::path_data;
use crate::error::Result;
use crate::file::syntax::{attribute, bad_attribute};
use crate::outline::path::{self, PathElement};

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub(super) node: Node<'a, 'a>,
    /// What percentages are of.
    pub(super) viewport: Size,
}

impl<'a> Element<'a> {
    /// In user units, at 96 to the inch and 16 to the em. `None` if it is absent or `auto`.
    pub(super) fn length(self, name: &str) -> Result<Option<f64>> {
        if matches!(self.node.attribute(name).map(str::trim), Some("" | "auto")) {
            return Ok(None);
        }
        let whole = match name {
            "x" | "x1" | "x2" | "cx" | "rx" | "width" => self.viewport.width,
            "r" => (self.viewport.to_vec2().length_squared() / 2.0).sqrt(),
            _ => self.viewport.height,
        };
        Ok(attribute(self.node, name)?.map(|length| user_units(length, whole)))
    }

    pub(super) fn point(self, x: &str, y: &str) -> Result<Point> {
        Ok(Point::new(self.length(x)?.unwrap_or(0.0), self.length(y)?.unwrap_or(0.0)))
    }

    /// Either radius stands in for the other.
    fn radii(self) -> Result<Vec2> {
        let (x, y) = (self.length("rx")?, self.length("ry")?);
        Ok(Vec2::new(x.or(y).unwrap_or(0.0), y.or(x).unwrap_or(0.0)))
    }

    /// A shape's outline, and whether its data was free of faults.
    pub(super) fn outline(self) -> Result<(Vec<PathElement>, bool)> {
        let text = |name| self.node.attribute(name).unwrap_or_default();
        let ellipse = |radii: Vec2| -> Result<_> {
            let centre = self.point("cx", "cy")?;
            let bounds = Rect::from_points(centre - radii, centre + radii);
            let is_drawn = radii.x > 0.0 && radii.y > 0.0;
            Ok(if is_drawn { path::rounded(bounds, Vec2::splat(f64::INFINITY)) } else { vec![] })
        };
        let steps = match self.node.tag_name().name() {
            "path" if text("d") == "none" => vec![],
            "path" => return Ok(path_data::steps(text("d"))),
            "line" => path::chain(&[self.point("x1", "y1")?, self.point("x2", "y2")?], false),
            "circle" => ellipse(Vec2::splat(self.length("r")?.unwrap_or(0.0)))?,
            "ellipse" => ellipse(self.radii()?)?,
            "rect" => match self.point("width", "height")? {
                Point { x, y } if x > 0.0 && y > 0.0 => {
                    let bounds = Rect::from_origin_size(self.point("x", "y")?, (x, y));
                    path::rounded(bounds, self.radii()?)
                }
                _ => vec![],
            },
            tag => {
                let mut is_whole = true;
                let numbers = NumberListParser::from(text("points").trim());
                let numbers: Vec<_> =
                    numbers.map_while(|it| it.inspect_err(|_| is_whole = false).ok()).collect();
                let (pairs, odd) = numbers.as_chunks();
                let points: Vec<_> = pairs.iter().map(|&[x, y]| Point::new(x, y)).collect();
                return Ok((path::chain(&points, tag == "polygon"), is_whole && odd.is_empty()));
            }
        };
        Ok((steps, true))
    }

    /// The `transform` attribute, about any `transform-origin`.
    pub(super) fn transform(self) -> Result<Affine> {
        let mut whole = Affine::IDENTITY;
        let Some(list) = self.node.attribute("transform").filter(|list| list.trim() != "none")
        else {
            return Ok(whole);
        };
        let slope = |degrees: f64| libm::tan(degrees.to_radians());
        for token in TransformListParser::from(list) {
            whole *= match token.map_err(|_| bad_attribute(self.node, "transform"))? {
                Token::Matrix { a, b, c, d, e, f } => Affine::new([a, b, c, d, e, f]),
                Token::Translate { tx, ty } => Affine::translate((tx, ty)),
                Token::Scale { sx, sy } => Affine::scale_non_uniform(sx, sy),
                Token::Rotate { angle } => path::rotation(angle),
                Token::SkewX { angle } => Affine::skew(slope(angle), 0.0),
                Token::SkewY { angle } => Affine::skew(0.0, slope(angle)),
            };
        }
        let origin = attribute::<svgtypes::TransformOrigin>(self.node, "transform-origin")?;
        let origin = origin.map_or(Vec2::ZERO, |origin| {
            let Size { width, height } = self.viewport;
            Vec2::new(user_units(origin.x_offset, width), user_units(origin.y_offset, height))
        });
        Ok(Affine::translate(origin) * whole * Affine::translate(-origin))
    }

    /// A `viewBox` that cannot be used is as good as none.
    pub(super) fn view_box(self) -> Option<Rect> {
        let ViewBox { x, y, w, h } = self.node.attribute("viewBox")?.parse().ok()?;
        Some(Rect::from_origin_size((x, y), (w, h)))
    }

    /// For an inner `svg` or a `symbol`: the transform into it, and the viewport inside.
    ///
    /// `size` is that of the `use` that refers to it.
    pub(super) fn inner_viewport(self, size: [Option<f64>; 2]) -> Result<(Affine, Size)> {
        let size = Size::new(
            size[0].or(self.length("width")?).unwrap_or(self.viewport.width),
            size[1].or(self.length("height")?).unwrap_or(self.viewport.height),
        );
        let place = Affine::translate(self.point("x", "y")?.to_vec2());
        let Some(view) = self.view_box() else { return Ok((place, size)) };
        let AspectRatio { align, slice, .. } =
            attribute(self.node, "preserveAspectRatio")?.unwrap_or_default();
        let (x, y) = (size.width / view.width(), size.height / view.height());
        let scale = match (align, slice) {
            (Align::None, _) => Vec2::new(x, y),
            (_, true) => Vec2::splat(x.max(y)),
            (_, false) => Vec2::splat(x.min(y)),
        };
        let (x, y) = match align {
            Align::None | Align::XMinYMin => (0.0, 0.0),
            Align::XMidYMin => (0.5, 0.0),
            Align::XMaxYMin => (1.0, 0.0),
            Align::XMinYMid => (0.0, 0.5),
            Align::XMidYMid => (0.5, 0.5),
            Align::XMaxYMid => (1.0, 0.5),
            Align::XMinYMax => (0.0, 1.0),
            Align::XMidYMax => (0.5, 1.0),
            Align::XMaxYMax => (1.0, 1.0),
        };
        let fit = Affine::translate((x * size.width, y * size.height))
            * Affine::scale_non_uniform(scale.x, scale.y)
            * Affine::translate((-view.x0 - x * view.width(), -view.y0 - y * view.height()));
        Ok((place * fit, view.size()))
    }
}

fn user_units(Length { number, unit }: Length, whole: f64) -> f64 {
    match unit {
        LengthUnit::None | LengthUnit::Px => number,
        LengthUnit::Em | LengthUnit::Pc => number * 16.0,
        LengthUnit::Ex => number * 8.0,
        LengthUnit::In => number * 96.0,
        LengthUnit::Cm => number * 96.0 / 2.54,
        LengthUnit::Mm => number * 96.0 / 25.4,
        LengthUnit::Pt => number * 96.0 / 72.0,
        LengthUnit::Percent => number * whole / 100.0,
    }
}
