//! SVG drawings. `usvg` drops classes and unpainted shapes, so this walks the elements itself.

mod element;
mod labels;
mod names;
mod path_data;
mod shape;
mod style;
mod transform;
mod walk;

use kurbo::Size;

use crate::builder::{Draft, LevelBuilder};
use crate::choice::options::Options;
use crate::error::Result;
use crate::file::kind::Format;
use crate::file::xml::Node;
use crate::outline::segments::Segments;
use element::Element;
use labels::Labels;
use style::{Style, StyleSheet};
use walk::{Context, Walk};

/// A browser's size for a drawing that gives none.
const DEFAULT_SIZE: Size = Size::new(300.0, 150.0);

pub(crate) fn read(root: Node<'_>, options: &Options) -> Result<Draft> {
    let (css, mut builder) = (style::css(root), LevelBuilder::new(options));
    let sheet = StyleSheet::new(&css, &mut builder.segments.steps)?;
    let (labels, lineage) = Labels::new(root, &mut builder)?;
    let element = Element { node: root, viewport: DEFAULT_SIZE };
    let side = |name, default| element.length(name).ok().flatten().unwrap_or(default);
    let size = Size::new(side("width", DEFAULT_SIZE.width), side("height", DEFAULT_SIZE.height));
    // CSS on the root places the drawing in a page, as its `viewBox` does, and is left out likewise.
    let context = Context {
        transform: transform::of(root, &Style::default(), DEFAULT_SIZE.to_rect(), &mut false)?,
        viewport: element.view_box().map_or(size, |view| view.size()),
        lineage,
    };
    let mut walk = Walk {
        builder,
        labels,
        has_ignored_css: sheet.is_incomplete,
        sheet,
        root,
        by_id: None,
        open: vec![root.index()],
        measured: None,
        scratch: Segments::new(options.tolerance),
    };
    walk.visit_children(root, &context)?;
    if walk.has_ignored_css {
        walk.builder.notes.add(
            "some transforms in CSS are not applied: they lack units, or use calc(), var(), an @ rule \
             or a selector that is not read",
        );
    }
    walk.builder.finish(Format::Svg)
}
