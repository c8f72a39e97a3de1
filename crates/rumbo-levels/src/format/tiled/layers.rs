//! Gathers the layers of every map, and decides which are taken.

use std::collections::BTreeMap;

use super::file::model::{Layer, LayerKind};
use super::reader::{Instance, Reader};
use super::tile_layer::Tiles;
use crate::builder::doubts::Guess;
use crate::builder::unions::Unions;
use crate::choice::Scope;
use crate::choice::filter::Key;
use crate::choice::words::Sound;
use crate::error::{Result, listed, quoted};
use crate::level::catalogue::Label;
use crate::level::sheet::Sheet;

/// An instance, with its cells if it is a tile layer, decoded if any may be taken.
type Prepared<'a> = (Instance<'a>, Option<(Sheet, Option<Tiles<'a>>)>);

impl<'a> Reader<'a> {
    pub(super) fn add_layers(&mut self, guess: Option<Guess>) -> Result<()> {
        let (options, layers) = (self.builder.options, self.gather()?);
        let holds_walls = |it: &Instance<'_>| {
            it.scope.sound.is_solid()
                && (it.layer.kind == LayerKind::Tiles || !it.layer.objects.is_empty())
        };
        let goes_by_name = options.names_nothing() && layers.iter().flatten().any(holds_walls);
        let takes = |Instance { scope, layer, .. }: &Instance<'_>, has_marks: bool| {
            // Collision shapes are walls whatever their layer is called.
            let by_shapes = layer.kind == LayerKind::Tiles && !options.cells;
            let by_default = scope.sound.is_solid() || by_shapes || !(goes_by_name || has_marks);
            if options.filter.has(Key::Layer) { scope.is_named() } else { by_default }
        };

        // Marks in any tile layer decide the object layers, so all tiles are decoded first.
        let mut prepared = Vec::with_capacity(layers.len());
        for instances in layers {
            let is_taken = takes(&instances[0], false);
            let all = instances.into_iter().map(|instance| self.prepare(instance, is_taken));
            prepared.push(all.collect::<Result<Vec<_>>>()?);
        }
        let mut decoded = prepared.iter().flatten().filter_map(|it| it.1.as_ref()?.1.as_ref());
        let has_marks =
            options.names_nothing() && !options.cells && decoded.any(|it| it.mark.is_some());

        for instances in prepared {
            let Instance { scope, kind, layer, .. } = &instances[0].0;
            let is_taken = takes(&instances[0].0, has_marks);
            let index = self.builder.add_layer(scope, kind.clone(), is_taken);
            let own_guess = match (scope.sound, layer.kind) {
                (Sound::Negated, _) => Some(Guess::Negated),
                (Sound::Neutral, LayerKind::Objects) => Some(Guess::Objects),
                _ => None,
            };
            guess.or(own_guess).inspect(|&guess| self.builder.doubts.guess(index, guess));
            let is_meant = scope.sound.is_solid() || !goes_by_name;
            let outcome = self.add_layer(
                instances,
                is_taken,
                options.shapes_or_cells && is_taken && is_meant,
            );
            self.builder.blame(outcome)?;
        }
        Ok(())
    }

    /// The maps of a world share the layers that have one path, so that their outlines merge.
    fn gather(&mut self) -> Result<Vec<Vec<Instance<'a>>>> {
        let (files, mut layers, mut places) = (self.files, Vec::new(), BTreeMap::new());
        for placed in &files.placed {
            let (map, mut found) = (&files.maps[&placed.path], Vec::new());
            self.enter_map(&placed.name);
            if files.placed.len() == 1 {
                self.builder.properties =
                    self.kind(&map.map.class, &map.map.properties)?.properties;
            }
            for layer in &map.map.layers {
                let (scope, kind, matches) =
                    (Scope::default(), Default::default(), self.builder.choice.start());
                let outer =
                    Instance { placed, map, layer, scope, kind, offset: placed.origin, matches };
                self.ungroup(layer, &outer, &mut found)
                    .map_err(|error| error.in_file(&placed.path))?;
            }
            // One map's layers never merge with each other, even under one name.
            let mut repeats = BTreeMap::new();
            for instance in found {
                let key = (instance.scope.path.clone(), instance.layer.kind);
                let repeat =
                    *repeats.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0_usize);
                let place = *places.entry((key, repeat)).or_insert(layers.len());
                layers.resize_with(places.len(), || Vec::with_capacity(1));
                layers[place].push(instance);
            }
        }
        if files.placed.len() > 1 {
            let names = listed(files.placed.iter().map(|map| quoted(&map.name)));
            self.builder.notes.add(format!("took all {} maps: {names}", files.placed.len()));
        }
        Ok(layers)
    }

    /// Ids are unique only within a map, so those in a world begin with their map's name.
    fn enter_map(&mut self, name: &str) {
        self.properties.id_prefix =
            if name.is_empty() { String::new() } else { format!("{name}#") };
    }

    fn ungroup(
        &mut self,
        layer: &'a Layer,
        outer: &Instance<'a>,
        found: &mut Vec<Instance<'a>>,
    ) -> Result<()> {
        // A layer is held in several lists at once.
        self.builder.spend(size_of::<Prepared<'_>>())?;
        let kind = self.kind(&layer.class, &layer.properties)?;
        let label = Label { class: &layer.class, ..Label::default() };
        let instance = Instance {
            layer,
            scope: self.builder.enter(&outer.scope, &layer.name, &[])?,
            offset: outer.offset + layer.offset,
            matches: self.meet(outer.matches, label, &kind.properties),
            kind,
            ..*outer
        };
        if layer.kind == LayerKind::Group {
            return layer.layers.iter().try_for_each(|inner| self.ungroup(inner, &instance, found));
        }
        found.push(instance);
        Ok(())
    }

    fn prepare(&mut self, mut instance: Instance<'a>, is_taken: bool) -> Result<Prepared<'a>> {
        if instance.layer.chunks.is_empty() {
            return Ok((instance, None));
        }
        instance.matches =
            self.builder.choice.in_layer(instance.matches, &instance.scope, is_taken);
        let sheet = self.sheet(&instance)?;
        let tiles =
            self.builder.choice.may_take(instance.matches).then(|| self.decode(&instance, &sheet));
        let tiles = tiles.transpose().map_err(|error| {
            error.within("layer", &instance.scope.path).in_file(&instance.placed.path)
        })?;
        Ok((instance, Some((sheet, tiles))))
    }

    fn add_layer(
        &mut self,
        instances: Vec<Prepared<'a>>,
        is_taken: bool,
        fills_bare: bool,
    ) -> Result<()> {
        let (mut unions, mut sheets) = (Unions::new(), Vec::new());
        for (mut instance, cells) in instances {
            instance.matches =
                self.builder.choice.in_layer(instance.matches, &instance.scope, is_taken);
            let in_map = |error: crate::LevelError| error.in_file(&instance.placed.path);
            if let Some((sheet, tiles)) = cells {
                if let Some(tiles) = tiles {
                    let outcome =
                        self.add_tiles(&instance, &sheet.lattice, tiles, fills_bare, &mut unions);
                    outcome.map_err(|error| in_map(error.on_line(sheet.chunks[0].line)))?;
                }
                sheets.push(sheet);
            }
            self.enter_map(&instance.placed.name);
            self.add_objects(&instance, fills_bare).map_err(in_map)?;
            match instance.layer.kind {
                _ if !is_taken => {}
                LayerKind::Image => self.builder.skip(["image", "images"], 1),
                LayerKind::Unknown => {
                    self.builder.skip(["layer of an unknown type", "layers of unknown types"], 1)
                }
                LayerKind::Objects if instance.layer.shift != [0, 0] => {
                    self.builder.notes.add(format!(
                        "ignored the x and y of the object layer {}, as the editor does",
                        quoted(&instance.scope.path)
                    ))
                }
                _ => {}
            }
        }
        self.builder.set_sheets(sheets);
        self.builder.add_unions(unions)
    }
}
