//! Collects what a reader finds, and makes a [`Level`] of it.

pub(crate) mod doubts;
pub(crate) mod notes;
pub(crate) mod objects;
pub(crate) mod unions;

use std::sync::Arc;

use kurbo::Affine;
use rumbo::{WallError, WallId, Walls};

use crate::choice::options::Options;
use crate::choice::{Choice, Scope, Treatment};
use crate::error::{LevelErrorKind::TooLarge, Result};
use crate::file::kind::Format;
use crate::level::Level;
use crate::level::catalogue::{LabelId, Span};
use crate::level::layer::Layer;
use crate::level::part::Part;
use crate::level::property::Properties;
use crate::level::sheet::{Kind, Sheet};
use crate::limits::{self, Budget, MAX_CELLS, OVERHEAD};
use crate::outline::path::PathElement;
use crate::outline::segments::Segments;
use doubts::Doubts;
use notes::{Notes, Skipped};
use objects::CatalogueWriter;
use unions::Unions;

pub(crate) struct LevelBuilder<'a> {
    pub(crate) options: &'a Options,
    pub(crate) choice: Choice<'a>,
    pub(crate) segments: Segments,
    pub(crate) catalogue: CatalogueWriter,
    pub(crate) cells: Budget,
    pub(crate) notes: Notes,
    pub(crate) doubts: Doubts,
    pub(crate) properties: Properties,
    layers: Vec<Layer>,
    parts: Vec<(LabelId, Span)>,
    /// The runs of walls that are more than bare lines.
    treated: Vec<(Span, Treatment)>,
}

/// All that a level needs, without the parsed file, which can be freed before the walls are indexed.
pub(crate) struct Draft {
    level: Level,
    segments: Vec<[[f32; 2]; 2]>,
    treated: Vec<(Span, Treatment)>,
}

impl<'a> LevelBuilder<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        Self {
            options,
            choice: Choice::new(options),
            segments: Segments::new(options.tolerance),
            catalogue: CatalogueWriter::new(),
            cells: Budget::new(MAX_CELLS, "cells"),
            notes: Notes::default(),
            doubts: Doubts::default(),
            properties: Properties::default(),
            layers: Vec::new(),
            parts: Vec::new(),
            treated: Vec::new(),
        }
    }

    pub(crate) fn spend(&mut self, steps: usize) -> Result<()> {
        self.segments.steps.spend(steps)
    }

    pub(crate) fn wall_count(&self) -> usize {
        self.segments.list.len()
    }

    /// The scope of a layer or group inside `outer`.
    pub(crate) fn enter(&mut self, outer: &Scope, name: &str, aliases: &[String]) -> Result<Scope> {
        self.spend(8 * OVERHEAD + (1 + aliases.len()) * (outer.path.len() + name.len()))?;
        Ok(self.choice.enter(outer, name, aliases))
    }

    /// Lists a layer, and makes it the current one. Gives its index.
    pub(crate) fn add_layer(&mut self, scope: &Scope, kind: Kind, is_taken: bool) -> usize {
        let (name, path) = (scope.name.clone(), scope.path.clone());
        self.layers.push(Layer { name, path, wall_count: 0, is_taken, kind, sheets: None });
        self.catalogue.add_layer(&scope.name)
    }

    pub(crate) fn set_sheets(&mut self, sheets: Vec<Sheet>) {
        self.layers[self.catalogue.layer].sheets = Some(sheets.into());
    }

    /// Counts things in the current layer that gave no walls.
    pub(crate) fn skip(&mut self, what: Skipped, count: usize) {
        self.notes.skip(what, count, self.catalogue.layer);
    }

    /// Makes walls of a shape, and tells whether it gave any.
    pub(crate) fn add_shape(
        &mut self,
        path: impl Iterator<Item = PathElement>,
        transform: Affine,
        label: LabelId,
        treatment: Treatment,
    ) -> Result<bool> {
        let first = self.wall_count();
        self.segments.path(path, transform)?;
        if treatment.is_one_way {
            self.segments.keep_ledges(first, false);
        }
        self.claim(first, label, treatment);
        Ok(self.wall_count() > first)
    }

    /// Makes a solid of each union of cells.
    pub(crate) fn add_unions(&mut self, unions: Unions) -> Result<()> {
        for group in unions.groups {
            let (first, label) = (self.wall_count(), self.catalogue.label(group.label())?);
            let treatment = Treatment { is_solid: true, ..group.treatment };
            group.outline(&mut self.segments)?;
            if treatment.is_one_way {
                self.segments.keep_ledges(first, true);
            }
            self.claim(first, label, treatment);
        }
        Ok(())
    }

    /// Gives the walls from `first` on to a part.
    fn claim(&mut self, first: usize, label: LabelId, treatment: Treatment) {
        let walls = first..self.wall_count();
        if walls.is_empty() {
            return;
        }
        let layer = &mut self.layers[self.catalogue.layer];
        layer.wall_count += walls.len();
        layer.is_taken = true;
        if treatment != Treatment::default() {
            limits::push(&mut self.treated, (Span::new(walls.clone()), treatment));
        }
        match self.parts.last_mut() {
            Some((last, span)) if self.catalogue.are_alike(*last, label) => {
                *span = Span::new(span.range().start..walls.end);
            }
            _ => limits::push(&mut self.parts, (label, Span::new(walls))),
        }
    }

    /// Names the current layer in an error.
    pub(crate) fn blame<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| error.within("layer", &self.layers[self.catalogue.layer].path))
    }

    pub(crate) fn finish(self, format: Format) -> Result<Draft> {
        let Self { options, layers, properties, treated, mut notes, .. } = self;
        self.choice.finish(&layers)?.into_iter().for_each(|note| notes.add(note));
        let catalogue = Arc::new(self.catalogue.finish());
        let part = |(label, walls)| Part { catalogue: catalogue.clone(), label, walls };
        let parts = self.parts.into_iter().map(part).collect();
        let (walls, notes) = (Walls::default(), notes.finish(options, &layers));
        let mut level = Level { format, walls, layers, parts, catalogue, properties, notes };
        if options.names_nothing() && !options.is_amended() {
            let doubts = self.doubts.notes(&level);
            level.notes.extend(doubts);
        }
        Ok(Draft { level, segments: self.segments.list, treated })
    }
}

impl Draft {
    pub(crate) fn into_level(self) -> Result<Level> {
        let walls = index(self.segments, &self.treated).map_err(|error| TooLarge.because(error))?;
        Ok(Level { walls, ..self.level })
    }
}

fn index(segments: Vec<[[f32; 2]; 2]>, treated: &[(Span, Treatment)]) -> Result<Walls, WallError> {
    let mut walls = Walls::new(segments)?;
    for &(span, Treatment { layer_bits, is_one_way, .. }) in treated {
        let ids = span.range().map(WallId::new);
        if let Some(bits) = layer_bits {
            ids.clone().try_for_each(|wall| walls.set_layers(wall, bits))?;
        }
        if is_one_way {
            ids.clone().try_for_each(|wall| walls.set_one_way(wall, true))?;
        }
    }
    let solids = treated.iter().filter(|(_, it)| it.is_solid && !it.is_one_way);
    let solids = solids.map(|(span, _)| span.range().map(WallId::new)).filter(|ids| ids.len() > 2);
    // An outline that does not close has no inside, and stays as bare lines.
    _ = walls.make_solids(solids);
    Ok(walls)
}
