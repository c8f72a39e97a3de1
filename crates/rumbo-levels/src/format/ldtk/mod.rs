//! LDtk projects. The crates for them each reject other versions' files.

mod model;
mod world;

pub(crate) use world::{World, lone_level};

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Affine, Point, Rect, Size, Vec2};

use crate::choice::Scope;
use crate::choice::options::Options;
use crate::error::LevelErrorKind::{BadOption, Malformed};
use crate::error::{Result, listed, quoted};
use crate::file::kind::Format;
use crate::level::{Label, Level};
use crate::outline::builder::LevelBuilder;
use crate::outline::path;
use crate::outline::union::{self, BoxUnion};
use model::{Entity, Layer};

/// One layer in every level, each with its origin.
type Instances<'a> = Vec<(Point, &'a Layer)>;
/// `IntGrid` values, with their names.
type Values<'a> = BTreeMap<u32, Option<&'a str>>;

pub(crate) fn level(world: &World, options: &Options) -> Result<Level> {
    let (mut builder, mut layers) = (LevelBuilder::new(options), Vec::new());
    builder.notes.clone_from(&world.notes);
    for instances in gather(world) {
        layers.push((builder.enter(&Scope::default(), &instances[0].1.name)?, instances));
    }
    let has_cells = |instances: &Instances<'_>| match &*instances[0].1.kind {
        "IntGrid" => true,
        "Entities" => false,
        _ => options.cells,
    };
    let goes_by_name = layers.iter().any(|(scope, all)| scope.sounds_solid && has_cells(all));
    let (definitions, mut known) = (definitions(world), Values::new());
    for (scope, instances) in &layers {
        let is_taken = match (options.layers.is_empty(), options.classes.is_empty()) {
            (false, _) => scope.is_named,
            (true, false) => instances[0].1.kind == "Entities",
            (true, true) => has_cells(instances) && (scope.sounds_solid || !goes_by_name),
        };
        builder.add_layer(scope, is_taken);
        if !is_taken {
            continue;
        }
        let outcome = draw_layer(instances, &mut builder);
        let used = builder.blame(outcome)?;
        let defined = definitions.get(&*scope.name);
        let name = |value| (value, defined.and_then(|names| *names.get(&value)?));
        let used: Values<'_> = used.into_iter().map(name).collect();
        if options.values.is_empty() && used.len() > 1 {
            let note = format!("took every value of {}: {}", quoted(&scope.name), describe(&used));
            builder.notes.push(note);
        }
        if instances[0].1.kind == "IntGrid" {
            known.extend(used.iter().chain(defined.into_iter().flatten()));
        }
    }
    let level = builder.finish(Format::Ldtk)?;
    match options.values.iter().find(|&value| *value != 0 && !known.contains_key(value)) {
        Some(value) => Err(BadOption.because(format!(
            "there is no value {value}; the layers taken have {}",
            describe(&known)
        ))),
        None => Ok(level),
    }
}

/// Levels share their layers, so outlines merge across the borders between them.
fn gather(world: &World) -> Vec<Instances<'_>> {
    let (mut layers, mut places) = (Vec::<Instances<'_>>::new(), BTreeMap::new());
    for (corner, level) in &world.levels {
        for layer in level.layer_instances.iter().flatten() {
            let x = layer.total_offset_x.or(layer.px_offset_x).unwrap_or(0.0);
            let y = layer.total_offset_y.or(layer.px_offset_y).unwrap_or(0.0);
            let place = *places.entry(&layer.name).or_insert(layers.len());
            layers.resize_with(places.len(), Vec::new);
            layers[place].push((*corner + Vec2::new(x, y), layer));
        }
    }
    layers
}

fn definitions(world: &World) -> BTreeMap<&str, Values<'_>> {
    let layers = world.definitions.layers.iter().map(|layer| {
        let values = (1..).zip(&layer.int_grid_values);
        let values =
            values.map(|(place, it)| (it.value.unwrap_or(place), it.identifier.as_deref()));
        (&*layer.identifier, values.collect())
    });
    layers.collect()
}

fn describe(values: &Values<'_>) -> String {
    listed(values.iter().map(|(value, name)| match name {
        Some(name) => format!("{value} {}", quoted(name)),
        None => value.to_string(),
    }))
}

/// Gives the values other than 0 that the layer holds.
fn draw_layer(instances: &Instances<'_>, builder: &mut LevelBuilder<'_>) -> Result<BTreeSet<u32>> {
    let (mut solid, mut used) = (BoxUnion::default(), BTreeSet::new());
    for &(origin, layer) in instances {
        if layer.grid_size <= 0.0 {
            return Err(Malformed.because("the grid size must be above zero"));
        }
        let size = Size::new(layer.grid_size, layer.grid_size);
        if layer.kind == "IntGrid" {
            let (wanted, columns) = (&builder.options.values, layer.columns as usize);
            for (index, value) in values(layer, builder)?.into_iter().enumerate() {
                if value != 0 {
                    used.insert(value);
                }
                if if wanted.is_empty() { value != 0 } else { wanted.contains(&value) } {
                    let place = [(index % columns) as f64, (index / columns) as f64];
                    solid.add(union::cell(origin, size, place))?;
                }
            }
            continue;
        }
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            match tile.px.filter(|_| builder.options.cells) {
                Some([x, y]) => {
                    solid.add(Rect::from_origin_size(origin + Vec2::new(x, y), size))?
                }
                None => builder.skip(["tile", "tiles"], 1),
            }
        }
        layer
            .entity_instances
            .iter()
            .try_for_each(|entity| draw_entity(entity, origin, builder))?;
    }
    solid.outline(builder)?;
    builder.label(&Label::default());
    Ok(used)
}

/// Every cell's value, row by row.
fn values(layer: &Layer, builder: &mut LevelBuilder<'_>) -> Result<Vec<u32>> {
    let count = (layer.columns as usize).saturating_mul(layer.rows as usize);
    builder.cells.spend(count)?;
    let misfit = || {
        Malformed.because(format!("the values do not fit {}×{} cells", layer.columns, layer.rows))
    };
    match (&layer.int_grid_csv, &layer.int_grid) {
        (Some(values), _) if values.len() == count => Ok(values.clone()),
        (values, Some(cells)) if values.as_ref().is_none_or(Vec::is_empty) => {
            let mut values = vec![0; count];
            for cell in cells {
                let value = u32::try_from(cell.v).map_or(0, |value| value + 1);
                *values.get_mut(cell.coord_id as usize).ok_or_else(misfit)? = value;
            }
            Ok(values)
        }
        _ => Err(misfit()),
    }
}

fn draw_entity(entity: &Entity, origin: Point, builder: &mut LevelBuilder<'_>) -> Result<()> {
    if builder.choice.wants_class(&entity.name) {
        let &Entity { px: [x, y], pivot, width, height, .. } = entity;
        let corner = origin + Vec2::new(x - pivot[0] * width, y - pivot[1] * height);
        let outline = path::rectangle(Rect::from_origin_size(corner, (width, height)));
        builder.draw(&outline, Affine::IDENTITY)?;
        let (id, name) = (entity.iid.as_str().into(), entity.name.as_str());
        if !builder.label(&Label { id, name: name.into(), class: name.into() }) {
            builder.skip(["entity of no size", "entities of no size"], 1);
        }
    }
    Ok(())
}
