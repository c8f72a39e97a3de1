//! LDtk projects. The crates for them each reject other versions' files.

mod cells;
mod entities;
mod model;
mod properties;
mod reader;
mod world;

pub(crate) use world::{World, lone_level};

use std::collections::{BTreeMap, BTreeSet};

use crate::builder::doubts::{self, Guess};
use crate::builder::unions::Unions;
use crate::builder::{Draft, LevelBuilder};
use crate::choice::filter::Key;
use crate::choice::options::Options;
use crate::choice::words::Sound;
use crate::choice::{Matches, Scope};
use crate::error::LevelErrorKind::BadOption;
use crate::error::{Result, listed, quoted};
use crate::file::kind::Format;
use crate::level::sheet::Kind;
use cells::LayerCells;
use model::Layer;
use reader::{Instance, Reader};

/// Values with one of these in their names are seldom walls.
const PASSABLE: [&str; 9] =
    ["ladder", "water", "lava", "spike", "grass", "floor", "bg", "back", "trigger"];

/// `IntGrid` values, with their names.
type Values = BTreeMap<u32, String>;

pub(crate) fn read(world: &World, options: &Options) -> Result<Draft> {
    let mut reader = Reader::new(world, LevelBuilder::new(options))?;
    world.notes.iter().for_each(|note| reader.builder.notes.add(note));
    let mut layers = Vec::new();
    for instances in gather(world) {
        layers.push((
            reader.builder.enter(&Scope::default(), &instances[0].layer.name, &[])?,
            instances,
        ));
    }
    if let ([placed], Some((_, instances))) = (&*world.levels, layers.first()) {
        // A level's points are cells of its first layer of entities.
        let entities = layers.iter().map(|it| it.1[0]).find(|it| it.layer.is_entities());
        let (fields, lattice) =
            (placed.level.field_instances.as_deref(), entities.unwrap_or(instances[0]).lattice());
        reader.builder.properties = properties::of_fields(fields, None, &lattice)?;
    }

    let (filter, classes_are_values) = (&options.filter, reader.classes_name_values(&layers));
    let follows_marks =
        !(options.cells || options.names_things() || filter.has(Key::Value) || classes_are_values);
    let has_cells = |layer: &Layer| {
        layer.is_int_grid() || (!layer.is_entities() && (options.cells || options.shapes_or_cells))
    };
    let goes_by_name =
        layers.iter().any(|(scope, all)| scope.sound.is_solid() && has_cells(all[0].layer));
    let names_entities =
        layers.iter().any(|(scope, all)| scope.is_named() && all[0].layer.is_entities());
    let mut known = Values::new();
    for (scope, instances) in &layers {
        let layer = instances[0].layer;
        let marks = instances.iter().take_while(|_| follows_marks).map(|&it| reader.mark(it));
        let mark = marks.filter_map(Result::transpose).next().transpose()?;
        let holds_class = filter.has(Key::Class) && layer.is_entities();
        let is_taken = match (filter.has(Key::Layer), filter.has(Key::Class)) {
            (true, _) => {
                scope.is_named() || (holds_class && !names_entities && !classes_are_values)
            }
            (false, true) => holds_class || (classes_are_values && layer.is_int_grid()),
            (false, false) if options.names_things() => true,
            (false, false) => {
                mark.is_some() || (has_cells(layer) && (scope.sound.is_solid() || !goes_by_name))
            }
        };
        let index = reader.builder.add_layer(scope, Kind::default(), is_taken);
        match (&mark, scope.sound) {
            (_, Sound::Negated) => reader.builder.doubts.guess(index, Guess::Negated),
            (None, Sound::Neutral) => reader.builder.doubts.guess(index, Guess::Cells),
            _ => {}
        }
        let mut matches =
            reader.builder.choice.in_layer(reader.builder.choice.start(), scope, is_taken);
        // The classes of entities leave the cells of a named layer alone.
        if !(layer.is_entities() || classes_are_values) {
            matches = matches.waive(Key::Class);
        }
        let outcome = reader.add_layer(instances, matches, mark.is_some() && is_taken);
        let used = reader.builder.blame(outcome)?;
        if is_taken {
            reader.tell_of_values(scope, layer, mark, &used, &mut known);
        }
    }
    let draft = reader.builder.finish(Format::Ldtk)?;
    let is_known = |term: &String| {
        term == "0" || known.iter().any(|(value, name)| name == term || value.to_string() == *term)
    };
    match filter.terms(Key::Value).iter().find(|term| !is_known(term)) {
        Some(value) => Err(BadOption.because(format!(
            "there is no value {value}; the layers taken have {}",
            describe(&known)
        ))),
        None => Ok(draft),
    }
}

/// Levels share their layers, so outlines merge across the borders between them.
fn gather(world: &World) -> Vec<Vec<Instance<'_>>> {
    let (mut layers, mut places) = (Vec::new(), BTreeMap::new());
    for placed in &world.levels {
        for layer in placed.level.layer_instances.iter().flatten() {
            let place = *places.entry(&layer.name).or_insert(layers.len());
            layers.resize_with(places.len(), || Vec::with_capacity(1));
            layers[place].push(Instance { placed, layer });
        }
    }
    layers
}

impl Reader<'_> {
    /// Whether a class that was named is the name of a value, and of no entity.
    fn classes_name_values(&self, layers: &[(Scope, Vec<Instance<'_>>)]) -> bool {
        let entities =
            || layers.iter().flat_map(|it| &it.1).flat_map(|it| &it.layer.entity_instances);
        self.builder.options.filter.terms(Key::Class).iter().any(|class| {
            let mut values = self.values.values().flat_map(|palette| palette.values());
            values.any(|value| *value.class == **class) && entities().all(|it| *it.name != **class)
        })
    }

    /// Gives the values other than 0 that the layer holds, if it was read.
    fn add_layer(
        &mut self,
        instances: &[Instance<'_>],
        matches: Matches,
        follows_marks: bool,
    ) -> Result<BTreeSet<u32>> {
        let mut cells =
            LayerCells { unions: Unions::new(), values: BTreeSet::new(), follows_marks };
        let mut sheets = Vec::new();
        for &instance in instances {
            let in_level = |error: crate::LevelError| {
                error.on_line(instance.layer.line).in_file(&instance.placed.file)
            };
            if !instance.layer.is_entities() {
                self.builder.spend(2 * size_of::<crate::level::sheet::Sheet>())?;
                let sheet = self.sheet(instance);
                if self.builder.choice.may_take(matches) {
                    self.add_cells(instance, &sheet, matches, &mut cells).map_err(in_level)?;
                }
                sheets.push(sheet);
            }
            self.add_entities(instance, matches).map_err(in_level)?;
        }
        self.builder.set_sheets(sheets);
        self.builder.add_unions(cells.unions).map(|()| cells.values)
    }

    /// Says what a layer gave, and adds its values to those that the user could have named.
    fn tell_of_values(
        &mut self,
        scope: &Scope,
        layer: &Layer,
        mark: Option<String>,
        used: &BTreeSet<u32>,
        known: &mut Values,
    ) {
        let (builder, path) = (&mut self.builder, quoted(&scope.name));
        let defined = self.values.get(&*scope.name).cloned().unwrap_or_default();
        let named =
            |&value: &u32| (value, defined.get(&value).map_or("", |it| &it.class).to_owned());
        let used: Values = used.iter().map(named).collect();
        let takes_all = !(builder.options.filter.has(Key::Value) || builder.options.names_things());
        if let Some(mark) = mark {
            builder
                .notes
                .add(format!("took the tiles tagged {} as solid in {path}", quoted(&mark)));
        } else if takes_all && used.len() > 1 && builder.options.rules.is_empty() {
            builder.notes.add(format!("took every value of {path}: {}", describe(&used)));
            let is_passable = |name: &str| {
                let name = name.to_ascii_lowercase();
                let sound = Sound::of(&name);
                sound == Sound::Negated
                    || (!sound.is_solid() && PASSABLE.iter().any(|it| name.contains(it)))
            };
            let (open, solid): (Values, Values) =
                used.clone().into_iter().partition(|it| is_passable(&it.1));
            if !(open.is_empty() || solid.is_empty()) {
                let solid: Vec<_> = solid.keys().map(u32::to_string).collect();
                let flags = doubts::flags("value", solid.iter().map(String::as_str));
                builder.doubts.add(format!(
                    "doubtful: {} in {path} may not be solid; {flags} leaves that out",
                    describe(&open)
                ));
            }
        }
        if layer.is_int_grid() {
            known.extend(used.into_iter().chain(defined.keys().map(named)));
        }
    }
}

fn describe(values: &Values) -> String {
    listed(values.iter().map(|(value, name)| match name.is_empty() {
        true => value.to_string(),
        false => format!("{value} {}", quoted(name)),
    }))
}
