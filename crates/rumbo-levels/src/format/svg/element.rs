//! One element's lengths, outline and viewport.

use std::cell::Cell;

use kurbo::{Affine, Point, Rect, Size, Vec2};
use svgtypes::{Align, AspectRatio, Length, LengthUnit, NumberListParser, ViewBox};

use super::path_data;
use crate::error::Result;
use crate::file::xml::Node;
use crate::outline::path::{self, Path};

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub(super) node: Node<'a>,
    /// What percentages are of.
    pub(super) viewport: Size,
}

impl<'a> Element<'a> {
    /// In user units, at 96 to the inch and 16 to the em. `None` if it is absent or `auto`.
    pub(super) fn length(self, name: &str) -> Result<Option<f64>> {
        let text = self.node.attribute(name).map(str::trim);
        let Some(text) = text.filter(|text| !matches!(*text, "" | "auto")) else { return Ok(None) };
        let whole = match name {
            "x" | "x1" | "x2" | "cx" | "rx" | "width" => self.viewport.width,
            "r" => (self.viewport.to_vec2().length_squared() / 2.0).sqrt(),
            _ => self.viewport.height,
        };
        Ok(Some(user_units(text.parse().map_err(|_| self.node.bad_attribute(name))?, whole)))
    }

    pub(super) fn point(self, x: &str, y: &str) -> Result<Point> {
        Ok(Point::new(self.length(x)?.unwrap_or(0.0), self.length(y)?.unwrap_or(0.0)))
    }

    /// Either radius stands in for the other, if that is absent or negative.
    fn radii(self) -> Result<Vec2> {
        let [x, y] = [self.length("rx")?, self.length("ry")?].map(|it| it.filter(|&it| it >= 0.0));
        Ok(Vec2::new(x.or(y).unwrap_or(0.0), y.or(x).unwrap_or(0.0)))
    }

    /// The box of a rectangle, an ellipse or an image, if it has a size.
    pub(super) fn frame(self) -> Result<Option<Rect>> {
        let round = |radii: Vec2| -> Result<_> {
            let centre = self.point("cx", "cy")?;
            let is_drawn = radii.x > 0.0 && radii.y > 0.0;
            Ok(is_drawn.then(|| Rect::from_points(centre - radii, centre + radii)))
        };
        match self.node.tag() {
            "circle" => round(Vec2::splat(self.length("r")?.unwrap_or(0.0))),
            "ellipse" => round(self.radii()?),
            "rect" | "image" => match self.point("width", "height")? {
                Point { x, y } if x > 0.0 && y > 0.0 => {
                    Ok(Some(Rect::from_origin_size(self.point("x", "y")?, (x, y))))
                }
                _ => Ok(None),
            },
            _ => Ok(None),
        }
    }

    /// A shape's outline. It ends at any fault in its data, as in a browser, and sets `is_faulty`.
    pub(super) fn outline<'b>(self, is_faulty: &'b Cell<bool>) -> Result<Path<'b>>
    where
        'a: 'b,
    {
        let text = |name| self.node.attribute(name).unwrap_or_default();
        Ok(match (self.node.tag(), self.frame()?) {
            ("path", _) if text("d") != "none" => path_data::elements(text("d"), is_faulty),
            ("line", _) => {
                path::chain([self.point("x1", "y1")?, self.point("x2", "y2")?].into_iter(), false)
            }
            ("rect", Some(frame)) => path::rounded(frame, self.radii()?),
            ("image", Some(frame)) => path::rectangle(frame),
            (_, Some(frame)) => path::rounded(frame, Vec2::splat(f64::INFINITY)),
            (tag @ ("polygon" | "polyline"), _) => {
                let mut numbers = NumberListParser::from(text("points").trim());
                let points = std::iter::from_fn(move || match (numbers.next()?, numbers.next()) {
                    (Ok(x), Some(Ok(y))) => Some(Point::new(x, y)),
                    _ => {
                        is_faulty.set(true);
                        None
                    }
                });
                path::chain(points.fuse(), tag == "polygon")
            }
            _ => Box::new(std::iter::empty()),
        })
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
            self.node.parse("preserveAspectRatio")?.unwrap_or_default();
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

pub(super) fn user_units(Length { number, unit }: Length, whole: f64) -> f64 {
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
