//! A shape's walls, and the object that it is.

use std::cell::Cell;

use kurbo::{Affine, Point, Size, Vec2};
use svgtypes::LengthListParser;

use super::element::{Element, user_units};
use super::walk::{Context, Walk};
use crate::builder::objects::Found;
use crate::choice::{Pick, Treatment};
use crate::error::Result;
use crate::level::catalogue::Shape;
use crate::outline::path;

impl<'a> Walk<'a> {
    pub(super) fn add_shape(&mut self, element: Element<'a>, context: &Context<'a>) -> Result<()> {
        let (tag, first) = (element.node.tag(), self.builder.wall_count());
        let pick = self.labels.pick(&context.lineage, &mut self.builder)?;
        match (pick, tag) {
            (None, _) => {}
            (_, "text") => self.builder.skip(["text", "texts"], 1),
            (_, "image") => self.builder.skip(["image", "images"], 1),
            (_, "foreignObject") => self.builder.skip(["foreign object", "foreign objects"], 1),
            (Some(pick), _) => self.add_walls(element, context, pick.treatment)?,
        }
        if tag == "text" || (context.lineage.is_object && tag != "foreignObject") {
            self.add_object(element, context, first, pick)?;
        }
        Ok(())
    }

    fn add_walls(
        &mut self,
        element: Element<'a>,
        context: &Context<'a>,
        treatment: Treatment,
    ) -> Result<()> {
        let (is_faulty, builder) = (Cell::new(false), &mut self.builder);
        let label = builder.catalogue.label(context.lineage.label)?;
        let gave_walls =
            builder.add_shape(element.outline(&is_faulty)?, context.transform, label, treatment)?;
        if is_faulty.get() {
            builder.skip(["faulty end of a path", "faulty ends of paths"], 1);
        } else if !gave_walls {
            builder.skip(["shape of no size", "shapes of no size"], 1);
        }
        Ok(())
    }

    /// Its walls begin at `first`.
    ///
    /// A fault in a shape that is no wall does not stop the level: it only leaves the object bare.
    fn add_object(
        &mut self,
        element: Element<'a>,
        context: &Context<'a>,
        first: usize,
        pick: Option<Pick>,
    ) -> Result<()> {
        let (node, transform, builder) = (element.node, context.transform, &mut self.builder);
        let label = builder.catalogue.label(context.lineage.label)?;
        let (walls, properties) = (first..builder.wall_count(), context.lineage.properties.clone());
        let mut found = Found { is_taken: pick.is_some(), walls, properties, ..Found::default() };
        if node.tag() == "text" {
            let words: Vec<_> =
                node.texts().flat_map(str::split_whitespace).take(1 << 20).collect();
            let (position, text) = (transform * text_start(element), &words.join(" "));
            builder.spend(text.len() + node.descendants().count())?;
            let found =
                Found { shape: Shape::Text, position, degrees: degrees(transform), text, ..found };
            return builder.catalogue.add_object(label, found, []);
        }
        if let Ok(Some(frame)) = element.frame() {
            let (shape, anchor) = match node.tag() {
                "rect" => (Shape::Rectangle, frame.origin()),
                "image" => (Shape::Tile, frame.origin()),
                _ => (Shape::Ellipse, frame.center()),
            };
            let [a, b, c, d, ..] = transform.as_coeffs();
            let [x, y] =
                [Vec2::new(a, b), Vec2::new(c, d)].map(|axis| axis.length_squared().sqrt());
            let size = Size::new(frame.width() * x, frame.height() * y);
            let found = Found {
                shape,
                position: transform * anchor,
                size,
                degrees: degrees(transform),
                ..found
            };
            return builder.catalogue.add_object(
                label,
                found,
                path::corners(frame).map(|it| transform * it),
            );
        }
        let is_faulty = Cell::new(false);
        let outline = || element.outline(&is_faulty).into_iter().flatten();
        let is_outlined = pick.is_some_and(|pick| !pick.treatment.is_one_way);
        self.scratch.list.clear();
        if !is_outlined {
            _ = self.scratch.path(outline(), transform);
        }
        let lines = if is_outlined { &builder.segments.list[first..] } else { &self.scratch.list };
        let point = |[x, y]: [f32; 2]| Point::new(x.into(), y.into());
        (found.shape, found.position) = match (lines.first(), node.tag()) {
            (None, "circle" | "ellipse") => {
                (Shape::Point, transform * element.point("cx", "cy").unwrap_or_default())
            }
            (None, _) => {
                let start = outline().next().map(|it| it.end()).or(element.point("x", "y").ok());
                (Shape::Point, transform * start.unwrap_or_default())
            }
            (Some(line), "polygon") => (Shape::Polygon, point(line[0])),
            (Some(line), "path") => (Shape::Path, point(line[0])),
            (Some(line), _) => (Shape::Polyline, point(line[0])),
        };
        // A polygon's last line only returns to its first vertex.
        let lines =
            &lines[..lines.len() - usize::from(found.shape == Shape::Polygon && lines.len() > 1)];
        let chains = lines.chunk_by(|a, b| a[1] == b[0]);
        let vertices =
            chains.flat_map(|chain| [chain[0][0]].into_iter().chain(chain.iter().map(|it| it[1])));
        builder.catalogue.add_object(label, found, vertices.map(point))
    }
}

fn degrees(transform: Affine) -> f64 {
    let [a, b, ..] = transform.as_coeffs();
    if b == 0.0 && a > 0.0 { 0.0 } else { libm::atan2(b, a).to_degrees() }
}

/// Some editors place a text only by the `tspan` inside it.
fn text_start(element: Element<'_>) -> Point {
    let first = |name, whole| {
        let list = element.node.descendants().find_map(|node| node.attribute(name));
        let length = list.and_then(|list| LengthListParser::from(list).next()?.ok());
        length.map_or(0.0, |length| user_units(length, whole))
    };
    Point::new(first("x", element.viewport.width), first("y", element.viewport.height))
}
