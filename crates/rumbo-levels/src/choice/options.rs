use super::filter::{Filter, Key};
use crate::error::{LevelErrorKind::BadOption, Result};
use crate::file::kind::Format;

/// With the loader's own filter, each gets a bit of a `u64`.
const MAX_RULES: usize = 63;

/// What the user asked for. [`Loader`](crate::Loader) explains each field.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    /// What to take in place of the default.
    pub(crate) filter: Filter,
    pub(crate) rules: Vec<(Rule, Filter)>,
    pub(crate) level: Option<String>,
    pub(crate) world: Option<String>,
    pub(crate) depth: Option<i64>,
    pub(crate) project: Option<String>,
    pub(crate) cells: bool,
    pub(crate) shapes_or_cells: bool,
    pub(crate) split_classes: bool,
    pub(crate) tile_boxes: bool,
    pub(crate) tolerance: f32,
}

/// What to do with the things that a filter picks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rule {
    Also,
    Without,
    OneWay,
    Solid,
    LayerBits(u32),
}

impl Default for Options {
    fn default() -> Self {
        Self {
            filter: Filter::new(),
            rules: Vec::new(),
            level: None,
            world: None,
            depth: None,
            project: None,
            cells: false,
            shapes_or_cells: false,
            split_classes: false,
            tile_boxes: false,
            tolerance: 0.1,
        }
    }
}

impl Options {
    /// Whether the choice of layers is left to the reader.
    pub(crate) fn names_nothing(&self) -> bool {
        !(self.filter.has(Key::Layer) || self.filter.has(Key::Class) || self.names_things())
    }

    /// Whether it picks things one by one, so that a tile that it picks is solid, shapes or none.
    pub(crate) fn names_things(&self) -> bool {
        [Key::Name, Key::Property, Key::Tile].into_iter().any(|key| self.filter.has(key))
    }

    /// Whether a rule takes things or leaves them out.
    pub(crate) fn is_amended(&self) -> bool {
        self.rules.iter().any(|(rule, _)| matches!(rule, Rule::Also | Rule::Without))
    }

    /// An option that would do nothing is a mistake, and is refused.
    pub(crate) fn check(&self, format: Format, is_world: bool) -> Result<()> {
        if !(self.tolerance > 0.0 && self.tolerance.is_finite()) {
            return Err(BadOption.because("the tolerance must be a finite number above zero"));
        } else if self.rules.len() > MAX_RULES {
            return Err(BadOption.because(format!("there may be at most {MAX_RULES} filters")));
        }
        let ldtk = (format == Format::Ldtk, "LDtk projects");
        let tiled = (format == Format::Tiled, "Tiled maps");
        let maps = (format != Format::Svg, "Tiled maps and LDtk projects");
        let worlds = (ldtk.0 || is_world, "Tiled worlds and LDtk projects");
        let options = [
            (self.filter.has(Key::Value), "values", ldtk),
            (self.level.is_some(), "levels", worlds),
            (self.world.is_some(), "worlds", ldtk),
            (self.depth.is_some(), "depths", ldtk),
            (self.cells || self.shapes_or_cells || self.split_classes, "cells", maps),
            (self.filter.has(Key::Tile), "tiles", maps),
            (self.tile_boxes, "tile boxes", tiled),
            (self.project.is_some(), "a project", tiled),
        ];
        match options.into_iter().find(|&(is_set, _, (applies, _))| is_set && !applies) {
            Some((_, things, (_, files))) => {
                Err(BadOption.because(format!("only {files} have {things} to choose")))
            }
            None => Ok(()),
        }
    }
}
