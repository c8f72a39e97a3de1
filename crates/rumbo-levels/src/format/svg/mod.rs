//! SVG drawings. `usvg` drops classes and unpainted shapes, so this walks the elements itself.

mod element;
mod path_data;

use std::collections::BTreeMap;

use kurbo::{Affine, Size};
use roxmltree::{Node, NodeId};

use crate::choice::Scope;
use crate::choice::options::Options;
use crate::error::{LevelErrorKind::Malformed, Result};
use crate::file::kind::Format;
use crate::file::syntax::at;
use crate::level::{Label, Level};
use crate::limits;
use crate::outline::builder::{LevelBuilder, OVERHEAD};
use element::Element;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
/// The layer of whatever is in no other.
const LOOSE: &str = "svg";

/// What an element inherits.
#[derive(Clone)]
struct Context {
    transform: Affine,
    viewport: Size,
    layer: Option<(usize, Scope)>,
    label: Label,
    has_wanted_class: bool,
    /// Inside a `use`, whose name tells one copy from another.
    is_copy: bool,
}

struct Walk<'a> {
    builder: LevelBuilder<'a>,
    by_id: BTreeMap<&'a str, Node<'a, 'a>>,
    /// The elements being visited, outermost first.
    open: Vec<NodeId>,
    loose: Option<(usize, Scope)>,
}

pub(crate) fn level<'a>(root: Node<'a, 'a>, options: &'a Options) -> Result<Level> {
    // In reverse, so that the first of two with one id wins.
    let ids = root.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node)));
    let mut walk = Walk {
        builder: LevelBuilder::new(options),
        by_id: ids.collect(),
        open: Vec::new(),
        loose: None,
    };
    // A browser's size for a drawing that gives none.
    let element = Element { node: root, viewport: Size::new(300.0, 150.0) };
    let side = |name, default| element.length(name).ok().flatten().unwrap_or(default);
    let size = Size::new(side("width", 300.0), side("height", 150.0));
    let context = Context {
        transform: element.transform()?,
        viewport: element.view_box().map_or(size, |view| view.size()),
        layer: None,
        label: Label::default(),
        has_wanted_class: walk.wants_class(root),
        is_copy: false,
    };
    walk.open.push(root.id());
    walk.visit_children(root, &context)?;
    if root.descendants().any(has_css_transform) {
        walk.builder
            .notes
            .push("transforms in CSS are not applied, only `transform` attributes".into());
    }
    walk.builder.finish(Format::Svg)
}

impl<'a> Walk<'a> {
    fn visit_children(&mut self, parent: Node<'a, 'a>, context: &Context) -> Result<()> {
        parent.children().try_for_each(|node| self.visit(node, context, None))
    }

    /// `used_at` is the width and height of the `use` that refers straight to this element.
    fn visit(
        &mut self,
        node: Node<'a, 'a>,
        outer: &Context,
        used_at: Option<[Option<f64>; 2]>,
    ) -> Result<()> {
        let bytes: usize = node.attributes().map(|it| OVERHEAD / 2 + it.value().len()).sum();
        self.builder.steps.spend(OVERHEAD + bytes + self.open.len())?;
        let tag = node.tag_name().name();
        let is_drawn = match tag {
            "g" | "a" | "svg" | "switch" | "use" | "text" | "image" | "foreignObject" => true,
            "path" | "rect" | "circle" | "ellipse" | "line" | "polyline" | "polygon" => true,
            "symbol" => used_at.is_some(),
            _ => false,
        };
        if !is_drawn || node.tag_name().namespace().is_some_and(|space| space != SVG) {
            return Ok(());
        }
        if self.open.contains(&node.id()) {
            return Err(at(node, Malformed.because("this element holds a `use` of itself")));
        }
        limits::check_depth(self.open.len())?;
        self.open.push(node.id());
        let element = Element { node, viewport: outer.viewport };
        let mut context = self.enter(element, outer)?;
        match tag {
            "g" | "a" => self.visit_children(node, &context)?,
            "svg" | "symbol" => {
                let (fit, viewport) = element.inner_viewport(used_at.unwrap_or_default())?;
                (context.transform, context.viewport) = (context.transform * fit, viewport);
                self.visit_children(node, &context)?;
            }
            "switch" => {
                self.builder.steps.spend(OVERHEAD * node.children().count())?;
                if let Some(child) = node.children().find(needs_nothing) {
                    self.visit(child, &context, None)?;
                }
            }
            "use" => self.copy(element, context)?,
            _ => self.draw(element, &context).map_err(|error| at(node, error))?,
        }
        self.open.pop();
        Ok(())
    }

    fn enter(&mut self, element: Element<'a>, outer: &Context) -> Result<Context> {
        let (node, mut context) = (element.node, outer.clone());
        context.transform *= element.transform()?;
        context.has_wanted_class |= self.wants_class(node);
        if let Some(class) = node.attribute("class") {
            context.label.class = class.into();
        }
        let id = node.attribute("id");
        let label = node.attribute((INKSCAPE, "label")).or(node.attribute("data-name"));
        let Some(name) = label.or(id) else { return Ok(context) };
        self.builder
            .steps
            .spend(outer.layer.as_ref().map_or(0, |(_, around)| around.path.len()))?;
        // Editors give every group an id, so an inner one is a layer only if marked or asked for.
        let is_asked_for = |around: &Scope| self.builder.choice.is_asked_for(around, name);
        let is_layer = node.tag_name().name() == "g"
            && (node.attribute((INKSCAPE, "groupmode")) == Some("layer")
                || outer.layer.as_ref().is_none_or(|(_, around)| is_asked_for(around)));
        if is_layer && !outer.is_copy {
            let around = outer.layer.clone().unwrap_or_default().1;
            context.layer = Some(self.add_layer(&around, name)?);
        } else if !outer.is_copy || outer.label.name.is_empty() {
            (context.label.id, context.label.name) = (id.unwrap_or_default().into(), name.into());
        }
        Ok(context)
    }

    fn add_layer(&mut self, around: &Scope, name: &str) -> Result<(usize, Scope)> {
        let scope = self.builder.enter(around, name)?;
        self.builder.add_layer(&scope, scope.is_named || self.builder.options.layers.is_empty());
        Ok((self.builder.layer, scope))
    }

    fn wants_class(&mut self, node: Node<'_, '_>) -> bool {
        let classes = node.attribute("class").unwrap_or_default().split_ascii_whitespace();
        let wanted = classes.filter(|class| self.builder.choice.wants_class(class)).count();
        wanted > 0 || self.builder.options.classes.is_empty()
    }

    /// Turns to the context's layer, and tells whether that was taken.
    fn turn_to_layer(&mut self, context: &Context) -> Result<bool> {
        if context.layer.is_none() && self.loose.is_none() {
            self.loose = Some(self.add_layer(&Scope::default(), LOOSE)?);
        }
        Ok(context.layer.as_ref().or(self.loose.as_ref()).is_some_and(|(index, scope)| {
            self.builder.layer = *index;
            scope.is_named || self.builder.options.layers.is_empty()
        }))
    }

    fn copy(&mut self, element: Element<'a>, mut context: Context) -> Result<()> {
        let link = element.node.attribute("href").or(element.node.attribute((XLINK, "href")));
        let id = link.and_then(|link| link.trim().strip_prefix('#'));
        let Some(&original) = id.and_then(|id| self.by_id.get(id)) else {
            if self.turn_to_layer(&context)? {
                let what =
                    ["`use` of something not in the file", "`use`s of things not in the file"];
                self.builder.skip(what, 1);
            }
            return Ok(());
        };
        context.transform *= Affine::translate(element.point("x", "y")?.to_vec2());
        context.is_copy = true;
        self.visit(original, &context, Some([element.length("width")?, element.length("height")?]))
    }

    fn draw(&mut self, element: Element<'a>, context: &Context) -> Result<()> {
        if !(self.turn_to_layer(context)? && context.has_wanted_class) {
            return Ok(());
        }
        match element.node.tag_name().name() {
            "text" => self.builder.skip(["text", "texts"], 1),
            "image" => self.builder.skip(["image", "images"], 1),
            "foreignObject" => self.builder.skip(["foreign object", "foreign objects"], 1),
            _ => {
                let (outline, is_whole) = element.outline()?;
                self.builder.draw(&outline, context.transform)?;
                let gave_walls = self.builder.label(&context.label);
                if !is_whole {
                    self.builder.skip(["faulty end of a path", "faulty ends of paths"], 1);
                } else if !gave_walls {
                    self.builder.skip(["shape of no size", "shapes of no size"], 1);
                }
            }
        }
        Ok(())
    }
}

/// A `switch` shows its first child that asks for no extension or language.
fn needs_nothing(node: &Node<'_, '_>) -> bool {
    let is_ruled_out = ["requiredExtensions", "systemLanguage"].map(|it| node.has_attribute(it));
    let is_note = matches!(node.tag_name().name(), "title" | "desc" | "metadata");
    node.is_element() && !is_note && is_ruled_out == [false; 2]
}

fn has_css_transform(node: Node<'_, '_>) -> bool {
    let css = if node.tag_name().name() == "style" { node.text() } else { node.attribute("style") };
    let mut rules = css.unwrap_or_default().split([';', '{']).filter_map(|it| it.split_once(':'));
    rules.any(|(name, value)| {
        matches!(name.trim(), "transform" | "transform-origin") && value.trim() != "none"
    })
}
