//! Visits the elements that are drawn, with what each inherits.

use std::cell::Cell;

use kurbo::{Affine, Point, Rect, Size};

use super::element::Element;
use super::labels::{Labels, Lineage};
use super::style::StyleSheet;
use super::transform;
use crate::builder::LevelBuilder;
use crate::error::{LevelErrorKind::Malformed, Result};
use crate::file::xml::Node;
use crate::limits::{self, OVERHEAD};
use crate::outline::segments::Segments;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// What an element inherits.
#[derive(Clone)]
pub(super) struct Context<'a> {
    pub(super) transform: Affine,
    pub(super) viewport: Size,
    pub(super) lineage: Lineage<'a>,
}

pub(super) struct Walk<'a> {
    pub(super) builder: LevelBuilder<'a>,
    pub(super) labels: Labels,
    pub(super) sheet: StyleSheet<'a>,
    pub(super) root: Node<'a>,
    /// The elements that have ids, in the order of those. It is made at the first `use`.
    pub(super) by_id: Option<Vec<u32>>,
    /// The elements being visited, outermost first.
    pub(super) open: Vec<u32>,
    /// While an element's box is being measured, the box so far. Nothing is drawn meanwhile.
    pub(super) measured: Option<Option<Rect>>,
    /// For flattening the objects that give no walls.
    pub(super) scratch: Segments,
    pub(super) has_ignored_css: bool,
}

/// The width and height of the `use` that refers straight to an element.
type UsedAt = Option<[Option<f64>; 2]>;

impl<'a> Walk<'a> {
    pub(super) fn visit_children(&mut self, parent: Node<'a>, context: &Context<'a>) -> Result<()> {
        parent.children().try_for_each(|node| self.visit(node, context, None))
    }

    fn visit(&mut self, node: Node<'a>, outer: &Context<'a>, used_at: UsedAt) -> Result<()> {
        // A first reading is bounded by the size of the file.
        if outer.lineage.is_copy || self.measured.is_some() {
            let bytes: usize =
                node.attributes().map(|[.., value]| OVERHEAD / 2 + value.len()).sum();
            self.builder.spend(OVERHEAD + bytes + self.open.len())?;
        }
        if !(is_drawn(node) || (node.tag() == "symbol" && used_at.is_some())) {
            return Ok(());
        }
        let mut visit = || {
            if self.open.contains(&node.index()) {
                return Err(Malformed.because("this element holds a `use` of itself"));
            }
            limits::check_depth(self.open.len())?;
            self.open.push(node.index());
            let (element, mut context) =
                (Element { node, viewport: outer.viewport }, outer.clone());
            context.transform *= self.own_transform(element, outer, used_at)?;
            if self.measured.is_none() {
                self.labels.enter(node, &mut context.lineage, &mut self.builder)?;
            }
            self.visit_content(element, context, used_at)?;
            self.open.pop();
            Ok(())
        };
        visit().map_err(|error| error.on_line(node.line()))
    }

    fn visit_content(
        &mut self,
        element: Element<'a>,
        mut context: Context<'a>,
        used_at: UsedAt,
    ) -> Result<()> {
        let node = element.node;
        match node.tag() {
            "g" | "a" => self.visit_children(node, &context),
            "svg" | "symbol" => {
                let (fit, viewport) = element.inner_viewport(used_at.unwrap_or_default())?;
                (context.transform, context.viewport) = (context.transform * fit, viewport);
                self.visit_children(node, &context)
            }
            "switch" => {
                self.builder.spend(OVERHEAD * node.children().count())?;
                // It shows its first child that asks for no extension or language.
                let shown = node
                    .children()
                    .find(|&it| is_drawn(it) && it.attribute("systemLanguage").is_none());
                shown.map_or(Ok(()), |child| self.visit(child, &context, None))
            }
            "use" => self.copy(element, context),
            _ if self.measured.is_some() => self.measure(element, context.transform),
            _ => self.add_shape(element, &context),
        }
    }

    fn own_transform(
        &mut self,
        element: Element<'a>,
        outer: &Context<'a>,
        used_at: UsedAt,
    ) -> Result<Affine> {
        let style = self.sheet.style_of(element.node, &mut self.builder.segments.steps)?;
        if style.is_empty() && element.node.attribute("transform").is_none() {
            return Ok(Affine::IDENTITY);
        }
        let reference = match style.get("transform-box") {
            Some(name @ ("fill-box" | "content-box" | "stroke-box" | "border-box")) => {
                if matches!(name, "stroke-box" | "border-box") {
                    self.builder.notes.add(format!("took `transform-box: {name}` as `fill-box`"));
                }
                let around = self.measured.replace(None);
                self.visit_content(
                    element,
                    Context { transform: Affine::IDENTITY, ..outer.clone() },
                    used_at,
                )?;
                std::mem::replace(&mut self.measured, around).flatten().unwrap_or_default()
            }
            _ => element.viewport.to_rect(),
        };
        transform::of(element.node, &style, reference, &mut self.has_ignored_css)
    }

    fn measure(&mut self, element: Element<'a>, transform: Affine) -> Result<()> {
        let (mut bounds, mut from, is_faulty) =
            (self.measured.flatten(), Point::ZERO, Cell::new(false));
        for part in element.outline(&is_faulty)?.map(|part| part.transformed(transform)) {
            bounds = Some(bounds.map_or(part.bounds(from), |it| it.union(part.bounds(from))));
            from = part.end();
        }
        self.measured = Some(bounds);
        Ok(())
    }

    fn copy(&mut self, element: Element<'a>, mut context: Context<'a>) -> Result<()> {
        let old_link =
            || element.node.attributes().find(|it| it[..2] == [XLINK, "href"]).map(|it| it[2]);
        let id = element
            .node
            .attribute("href")
            .or_else(old_link)
            .and_then(|it| it.trim().strip_prefix('#'));
        let Some(original) = id.and_then(|id| self.find(id)) else {
            if self.measured.is_none()
                && self.labels.pick(&context.lineage, &mut self.builder)?.is_some()
            {
                self.builder.skip(
                    ["`use` of something not in the file", "`use`s of things not in the file"],
                    1,
                );
            }
            return Ok(());
        };
        context.transform *= Affine::translate(element.point("x", "y")?.to_vec2());
        context.lineage.is_copy = true;
        self.visit(original, &context, Some([element.length("width")?, element.length("height")?]))
    }

    /// The first element with this id.
    fn find(&mut self, id: &str) -> Option<Node<'a>> {
        let root = self.root;
        let by_id = self.by_id.get_or_insert_with(|| {
            let ids = root.descendants().filter_map(|it| Some((it.attribute("id")?, it.index())));
            let mut ids: Vec<_> = ids.collect();
            ids.sort_unstable();
            ids.iter().map(|&(_, index)| index).collect()
        });
        let first = by_id.partition_point(|&index| root.at(index).attribute("id") < Some(id));
        Some(root.at(*by_id.get(first)?)).filter(|node| node.attribute("id") == Some(id))
    }
}

/// No extension is supported, so what requires one is not drawn.
fn is_drawn(node: Node<'_>) -> bool {
    let is_graphic = matches!(
        node.tag(),
        "path"
            | "rect"
            | "circle"
            | "ellipse"
            | "line"
            | "polyline"
            | "polygon"
            | "g"
            | "a"
            | "svg"
            | "switch"
            | "use"
            | "text"
            | "image"
            | "foreignObject"
    );
    is_graphic
        && matches!(node.namespace(), "" | SVG)
        && node.attribute("requiredExtensions").is_none()
}
