use std::collections::BTreeSet;

use crate::error::{LevelErrorKind::BadOption, Result};
use crate::file::kind::Format;

/// What the user asked for. [`Loader`](crate::Loader) explains each field.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) layers: BTreeSet<String>,
    pub(crate) classes: BTreeSet<String>,
    pub(crate) values: BTreeSet<u32>,
    pub(crate) level: Option<String>,
    pub(crate) world: Option<String>,
    pub(crate) cells: bool,
    pub(crate) tile_boxes: bool,
    pub(crate) tolerance: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            layers: BTreeSet::new(),
            classes: BTreeSet::new(),
            values: BTreeSet::new(),
            level: None,
            world: None,
            cells: false,
            tile_boxes: false,
            tolerance: 0.1,
        }
    }
}

impl Options {
    /// Whether the choice of layers is left to the reader.
    pub(crate) fn names_nothing(&self) -> bool {
        self.layers.is_empty() && self.classes.is_empty()
    }

    /// An option that would do nothing is a mistake, and is refused.
    pub(crate) fn check(&self, format: Format) -> Result<()> {
        if !(self.tolerance > 0.0 && self.tolerance.is_finite()) {
            return Err(BadOption.because("the tolerance must be a finite number above zero"));
        }
        let misplaced = [
            (!self.values.is_empty() && format != Format::Ldtk, "values", "LDtk projects"),
            (self.level.is_some() && format != Format::Ldtk, "levels", "LDtk projects"),
            (self.world.is_some() && format != Format::Ldtk, "worlds", "LDtk projects"),
            (self.cells && format == Format::Svg, "cells", "Tiled maps and LDtk projects"),
            (self.tile_boxes && format != Format::Tiled, "tile boxes", "Tiled maps"),
        ];
        match misplaced.into_iter().find(|&(is_misplaced, ..)| is_misplaced) {
            Some((_, things, files)) => {
                Err(BadOption.because(format!("only {files} have {things} to choose")))
            }
            None => Ok(()),
        }
    }
}
