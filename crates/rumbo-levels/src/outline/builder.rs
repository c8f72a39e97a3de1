//! Collects a level's walls. Every format goes through here, so all meet the same limits.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Affine, Point};
use rumbo::Walls;

use crate::choice::options::Options;
use crate::choice::{Choice, Scope};
use crate::error::LevelErrorKind::{Malformed, TooLarge};
use crate::error::{Result, listed, quoted};
use crate::file::kind::Format;
use crate::level::{Label, Layer, Level, Part};
use crate::limits::{self, Budget, MAX_CELLS, MAX_STEPS, MAX_WALLS};
use crate::outline::path::PathElement;

/// The steps that a layer, an object or an element costs, whatever it holds.
pub(crate) const OVERHEAD: usize = 32;

/// What one skipped thing is called, and several.
pub(crate) type Skipped = [&'static str; 2];

pub(crate) struct LevelBuilder<'a> {
    pub(crate) options: &'a Options,
    pub(crate) choice: Choice<'a>,
    pub(crate) steps: Budget,
    pub(crate) cells: Budget,
    pub(crate) notes: Vec<String>,
    /// The index of the layer being drawn.
    pub(crate) layer: usize,
    layers: Vec<Layer>,
    segments: Vec<[[f32; 2]; 2]>,
    parts: Vec<Part>,
    /// How many, and in which layers.
    skipped: BTreeMap<Skipped, (usize, BTreeSet<usize>)>,
}

impl<'a> LevelBuilder<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        Self {
            options,
            choice: Choice::new(options),
            steps: Budget::new(MAX_STEPS, "steps of work, from shapes that are used many times"),
            cells: Budget::new(MAX_CELLS, "cells"),
            notes: Vec::new(),
            layer: 0,
            layers: Vec::new(),
            segments: Vec::new(),
            parts: Vec::new(),
            skipped: BTreeMap::new(),
        }
    }

    pub(crate) fn enter(&mut self, outer: &Scope, name: &str) -> Result<Scope> {
        self.steps.spend(8 * OVERHEAD + outer.path.len() + name.len())?;
        Ok(self.choice.enter(outer, name))
    }

    /// Lists a layer, and makes it the one being drawn.
    pub(crate) fn add_layer(&mut self, scope: &Scope, is_taken: bool) {
        let (name, path) = (scope.name.clone(), scope.path.clone());
        self.layer = self.layers.len();
        self.layers.push(Layer { name, path, wall_count: 0, is_taken });
    }

    pub(crate) fn skip(&mut self, what: Skipped, count: usize) {
        if count > 0 {
            let (total, layers) = self.skipped.entry(what).or_default();
            *total += count;
            layers.insert(self.layer);
        }
    }

    /// Gives `label` to the walls drawn since the last call, and tells whether there were any.
    pub(crate) fn label(&mut self, label: &Label) -> bool {
        let walls = self.parts.last().map_or(0, |part| part.walls.end)..self.segments.len();
        if walls.is_empty() {
            return false;
        }
        let layer = &mut self.layers[self.layer];
        layer.wall_count += walls.len();
        match self.parts.last_mut() {
            Some(last) if last.layer_index == self.layer && last.label == *label => {
                last.walls.end = walls.end;
            }
            _ => self.parts.push(Part {
                layer: layer.name.clone(),
                layer_index: self.layer,
                label: label.clone(),
                walls,
            }),
        }
        true
    }

    pub(crate) fn check_point(point: Point) -> Result<()> {
        let limit = f64::from(Walls::MAX_COORDINATE);
        match point.x.abs() <= limit && point.y.abs() <= limit {
            true => Ok(()),
            false if point.is_nan() => Err(Malformed.because("a coordinate is not a number")),
            false => Err(TooLarge.because(format!("a wall lies beyond the limit of ±{limit:e}"))),
        }
    }

    /// A line of no length gives no wall.
    pub(crate) fn line(&mut self, from: Point, to: Point) -> Result<()> {
        Self::check_point(from).and(Self::check_point(to))?;
        if self.segments.len() >= MAX_WALLS {
            return Err(limits::too_many(MAX_WALLS, "walls"));
        }
        // Adding zero turns -0 into 0.
        let ends = [from, to].map(|end| [end.x as f32 + 0.0, end.y as f32 + 0.0]);
        if ends[0] != ends[1] {
            self.segments.push(ends);
        }
        Ok(())
    }

    /// Curves are flattened after `transform`, so that the tolerance holds in the level's units.
    pub(crate) fn draw(&mut self, shape: &[PathElement], transform: Affine) -> Result<()> {
        let mut start = Point::ZERO;
        for step in shape {
            let step = step.transformed(transform);
            Self::check_point(step.end())?;
            let pieces = step.pieces(start, self.options.tolerance.into());
            if pieces > MAX_WALLS {
                return Err(limits::too_many(MAX_WALLS, "walls"));
            }
            self.steps.spend(4 * (pieces + 1))?;
            let mut from = start;
            for piece in 1..=pieces {
                let t = piece as f64 / pieces as f64;
                let to = if piece == pieces { step.end() } else { step.at(start, t) };
                self.line(from, to)?;
                from = to;
            }
            start = step.end();
        }
        Ok(())
    }

    /// Names the layer being drawn in an error.
    pub(crate) fn blame<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| error.in_layer(&self.layers[self.layer].path))
    }

    pub(crate) fn finish(self, format: Format) -> Result<Level> {
        let Self { layers, parts, .. } = self;
        self.choice.finish(&layers)?;
        let mut notes = Vec::new();
        if self.options.layers.is_empty() {
            let giving = layers.iter().filter(|layer| layer.wall_count > 0);
            let counted = |layer: &Layer| format!("{} ({})", quoted(&layer.path), layer.wall_count);
            if !parts.is_empty() {
                notes.push(format!("took walls from {}", listed(giving.map(counted))));
            }
            let left = || layers.iter().filter(|layer| !layer.is_taken);
            if left().next().is_some() {
                notes.push(format!("left out {}", listed(left().map(|layer| quoted(&layer.path)))));
            }
        }
        notes.extend(self.notes);
        for ([one, several], (count, places)) in self.skipped {
            let places = listed(places.into_iter().map(|index| quoted(&layers[index].path)));
            let what = if count == 1 { one } else { several };
            notes.push(format!("skipped {count} {what} in {places}"));
        }
        let walls = Walls::new(self.segments).map_err(|error| TooLarge.because(error))?;
        Ok(Level { format, walls, layers, parts, notes })
    }
}
