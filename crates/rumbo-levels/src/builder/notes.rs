//! Says what was taken and what was skipped.

use std::collections::{BTreeMap, BTreeSet};

use crate::choice::filter::Key;
use crate::choice::options::Options;
use crate::error::{listed, quoted};
use crate::level::layer::Layer;

/// More would be read by nobody.
const MOST_NOTES: usize = 200;

/// What one skipped thing is called, and several.
pub(crate) type Skipped = [&'static str; 2];

#[derive(Default)]
pub(crate) struct Notes {
    sentences: Vec<String>,
    /// How many, and in which layers.
    skipped: BTreeMap<Skipped, (usize, BTreeSet<usize>)>,
}

impl Notes {
    /// Says each thing once.
    pub(crate) fn add(&mut self, note: impl AsRef<str>) {
        let note = note.as_ref();
        if self.sentences.len() < MOST_NOTES && !self.sentences.iter().any(|said| said == note) {
            self.sentences.push(note.replace(char::is_control, "\u{fffd}"));
        }
    }

    pub(super) fn skip(&mut self, what: Skipped, count: usize, layer: usize) {
        if count > 0 {
            let (total, layers) = self.skipped.entry(what).or_default();
            *total += count;
            layers.insert(layer);
        }
    }

    pub(super) fn finish(self, options: &Options, layers: &[Layer]) -> Vec<String> {
        let mut notes = Vec::new();
        if !options.filter.has(Key::Layer) {
            let giving = || layers.iter().filter(|layer| layer.wall_count > 0);
            let counted = |layer: &Layer| format!("{} ({})", quoted(&layer.path), layer.wall_count);
            if giving().next().is_some() {
                notes.push(format!("took walls from {}", listed(giving().map(counted))));
            }
            let left = || layers.iter().filter(|layer| !layer.is_taken);
            if left().next().is_some() {
                notes.push(format!("left out {}", listed(left().map(|layer| quoted(&layer.path)))));
            }
        }
        notes.extend(self.sentences);
        for ([one, several], (count, places)) in self.skipped {
            let places = listed(places.into_iter().map(|index| quoted(&layers[index].path)));
            let what = if count == 1 { one } else { several };
            notes.push(format!("skipped {count} {what} in {places}"));
        }
        notes
    }
}
