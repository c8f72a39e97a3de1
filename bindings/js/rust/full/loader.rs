use rumbo_levels::{Filter, LevelError};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::explained;
use super::level::Level;
use crate::error::{Outcome, RumboError, refusal};

impl From<LevelError> for RumboError {
    fn from(error: LevelError) -> Self {
        let details = json!({ "file": error.file(), "line": error.line() });
        explained(refusal(&error.kind(), &error), &details)
    }
}

/// Takes one option at a time, by its name in `LevelOptions`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Loader {
    loader: rumbo_levels::Loader,
    /// What the next rule will pick.
    filter: Filter,
}

#[wasm_bindgen]
impl Loader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// An option reads `text` or `number`, and a rule takes the filter.
    pub fn set(&mut self, option: &str, text: &str, number: f64) {
        let (loader, is_on) = (std::mem::take(&mut self.loader), number != 0.0);
        let mut filter = || std::mem::take(&mut self.filter);
        self.loader = match option {
            "layer" => loader.layer(text),
            "class" => loader.class(text),
            "name" => loader.name(text),
            "property" => loader.property(text),
            "tile" => loader.tile(number as u32),
            "value" => loader.value(number as u32),
            "valueName" => loader.value_name(text),
            "also" => loader.also(filter()),
            "without" => loader.without(filter()),
            "oneWay" => loader.one_way(filter()),
            "solid" => loader.solid(filter()),
            "layerBits" => loader.layer_bits(filter(), number as u32),
            "cells" => loader.cells(is_on),
            "shapesOrCells" => loader.shapes_or_cells(is_on),
            "tileBoxes" => loader.tile_boxes(is_on),
            "splitClasses" => loader.split_classes(is_on),
            "level" => loader.level(text),
            "world" => loader.world(text),
            "depth" => loader.depth(number as i64),
            "project" => loader.project(text),
            "tolerance" => loader.tolerance(number as f32),
            _ => unreachable!(),
        };
    }

    pub fn narrow(&mut self, key: &str, text: &str, number: f64) {
        let filter = std::mem::take(&mut self.filter);
        self.filter = match key {
            "layer" => filter.layer(text),
            "class" => filter.class(text),
            "name" => filter.name(text),
            "property" => filter.property(text),
            "tile" => filter.tile(number as u32),
            "value" => filter.value(number as u32),
            _ => unreachable!(),
        };
    }

    pub fn begin(&self, name: &str, bytes: &[u8], folder: Option<Vec<String>>) -> Outcome<Loading> {
        let mut loading = self.loader.begin(name, bytes)?;
        if let Some(names) = folder.filter(|_| loading.wanted_folder().is_some()) {
            loading.supply_folder(names);
        }
        Ok(Loading(loading))
    }
}

#[wasm_bindgen]
pub struct Loading(rumbo_levels::Loading);

#[wasm_bindgen]
impl Loading {
    pub fn wanted(&self) -> Option<String> {
        self.0.wanted().map(String::from)
    }

    pub fn supply(&mut self, bytes: &[u8]) {
        self.0.supply(Ok::<_, &str>(bytes));
    }

    pub fn fail(&mut self, reason: &str) {
        self.0.supply(Err::<&[u8], _>(reason));
    }

    pub fn finish(self) -> Outcome<Level> {
        Ok(self.0.finish()?.into())
    }
}
