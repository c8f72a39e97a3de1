//! Which layer an element is in, what it is called, and whether it is taken.

use super::names::Names;
use crate::builder::LevelBuilder;
use crate::choice::filter::Key;
use crate::choice::{Matches, Pick, Scope};
use crate::error::Result;
use crate::file::xml::Node;
use crate::level::catalogue::Label;
use crate::level::property::{Properties, Value};
use crate::level::sheet::Kind;

/// The layer of whatever is in no other.
const LOOSE: &str = "svg";

/// What an element has from itself and from those round it.
#[derive(Clone)]
pub(super) struct Lineage<'a> {
    layer: Option<usize>,
    pub(super) label: Label<'a>,
    pub(super) properties: Properties,
    matches: Matches,
    /// Whether a person named it, or a group round it that is no layer.
    pub(super) is_object: bool,
    /// Inside a `use`, whose name tells one copy from another.
    pub(super) is_copy: bool,
}

pub(super) struct Labels {
    /// Each layer's scope, and its path of names as they are written.
    layers: Vec<(Scope, String)>,
    loose: Option<usize>,
    is_figma: bool,
}

impl Labels {
    /// With what the root passes on.
    pub(super) fn new<'a>(
        root: Node<'a>,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<(Self, Lineage<'a>)> {
        // Figma leaves no name in its files. It does begin them all like this.
        let is_figma =
            root.attribute("fill") == Some("none") && root.attribute("version").is_none();
        let (mut matches, names) = (builder.choice.start(), Names::of(root));
        meet_classes(names, &mut matches, builder);
        builder.properties = data(root, builder)?;
        let (label, properties) = Default::default();
        let lineage =
            Lineage { layer: None, label, properties, matches, is_object: false, is_copy: false };
        Ok((Self { layers: Vec::new(), loose: None, is_figma }, lineage))
    }

    pub(super) fn enter<'a>(
        &mut self,
        node: Node<'a>,
        lineage: &mut Lineage<'a>,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<()> {
        let names = Names::of(node);
        let properties = if names.has_data { data(node, builder)? } else { Properties::default() };
        meet_classes(names, &mut lineage.matches, builder);
        builder.choice.meet_properties(&mut lineage.matches, &properties);
        if builder.choice.asks(Key::Name) {
            let spellings = names.spellings(self.is_figma);
            spellings
                .iter()
                .for_each(|name| builder.choice.meet(&mut lineage.matches, Key::Name, name));
        }
        lineage.label.class = names.class.unwrap_or(lineage.label.class);
        if let Some(name) = names.written() {
            if node.tag() == "g"
                && !lineage.is_copy
                && self.enter_layer(names, &properties, lineage, builder)?
            {
                return Ok(());
            } else if !lineage.is_copy || lineage.label.name.is_empty() {
                (lineage.label.id, lineage.label.name) = (names.id.unwrap_or_default(), name);
            }
        }
        lineage.is_object = lineage.is_object || names.is_given(node.tag());
        if !properties.is_empty() {
            lineage.properties = builder.catalogue.keep(properties.or(&lineage.properties))?;
        }
        Ok(())
    }

    /// Editors give every group an id, so an inner one is a layer only if marked or asked for.
    fn enter_layer(
        &mut self,
        names: Names<'_>,
        properties: &Properties,
        lineage: &mut Lineage<'_>,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<bool> {
        let is_marked = names.is_inkscape_layer || lineage.layer.is_none();
        if !(is_marked || builder.choice.asks(Key::Layer)) {
            return Ok(false);
        }
        let outermost = Default::default();
        let (around, written_around) =
            lineage.layer.map_or(&outermost, |index| &self.layers[index]);
        builder.spend(5 * (around.path.len() + written_around.len()))?;
        let under_written = |name: &str| match written_around.is_empty() {
            true => name.to_owned(),
            false => format!("{written_around}/{name}"),
        };
        let spellings = names.spellings(self.is_figma);
        let forms = |name: &String| [name.clone(), around.path_of(name), under_written(name)];
        let asked = spellings
            .iter()
            .find(|name| forms(name).iter().any(|it| builder.choice.names_layer(it)));
        if !is_marked && asked.is_none() {
            return Ok(false);
        }
        // A layer goes by the name that it was asked for by.
        let aliases: Vec<_> =
            spellings.iter().filter(|_| asked.is_some()).flat_map(forms).collect();
        let scope = builder.enter(around, asked.unwrap_or(&spellings[0]), &aliases)?;
        let written = under_written(names.written().unwrap_or_default());
        let kind = Kind { properties: properties.clone(), ..Kind::default() };
        lineage.layer = Some(self.add_layer(scope, written, kind, builder));
        Ok(true)
    }

    fn add_layer(
        &mut self,
        scope: Scope,
        written: String,
        kind: Kind,
        builder: &mut LevelBuilder<'_>,
    ) -> usize {
        let index = builder.add_layer(&scope, kind, is_taken(&scope, builder));
        self.layers.push((scope, written));
        index
    }

    /// Makes a shape's layer the current one, and tells whether the shape is taken.
    pub(super) fn pick(
        &mut self,
        lineage: &Lineage<'_>,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<Option<Pick>> {
        let index = match lineage.layer.or(self.loose) {
            Some(index) => index,
            None => {
                let scope = builder.enter(&Scope::default(), LOOSE, &[])?;
                let index = self.add_layer(scope, LOOSE.into(), Kind::default(), builder);
                *self.loose.insert(index)
            }
        };
        builder.catalogue.layer = index;
        let scope = &self.layers[index].0;
        let matches = builder.choice.in_layer(lineage.matches, scope, is_taken(scope, builder));
        Ok(builder.choice.pick(matches))
    }
}

fn is_taken(scope: &Scope, builder: &LevelBuilder<'_>) -> bool {
    scope.is_named() || !builder.options.filter.has(Key::Layer)
}

fn meet_classes(names: Names<'_>, matches: &mut Matches, builder: &mut LevelBuilder<'_>) {
    for class in names.class.unwrap_or_default().split_ascii_whitespace() {
        builder.choice.meet(matches, Key::Class, class);
    }
}

/// An element's `data-` attributes.
fn data(node: Node<'_>, builder: &mut LevelBuilder<'_>) -> Result<Properties> {
    let entries = node.attributes().filter_map(|[namespace, name, value]| {
        let name =
            name.strip_prefix("data-").filter(|&name| namespace.is_empty() && name != "name")?;
        Some((name.into(), Value::Text(value.into())))
    });
    builder.catalogue.keep(Properties::new(entries))
}
