//! Matches a file's layers and classes against those that the user named.

pub(crate) mod options;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::choice::options::Options;
use crate::error::{Result, no_such};
use crate::level::Layer;

/// A layer or group, with what it inherits from the groups round it.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    pub(crate) name: Arc<str>,
    pub(crate) path: Arc<str>,
    /// The user asked for it.
    pub(crate) is_named: bool,
    pub(crate) sounds_solid: bool,
}

impl Scope {
    fn path_of(&self, inner: &str) -> String {
        if self.path.is_empty() { inner.into() } else { format!("{}/{inner}", self.path) }
    }
}

pub(crate) struct Choice<'a> {
    options: &'a Options,
    layers_found: BTreeSet<&'a str>,
    classes_seen: BTreeSet<String>,
}

impl<'a> Choice<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        Self { options, layers_found: BTreeSet::new(), classes_seen: BTreeSet::new() }
    }

    pub(crate) fn enter(&mut self, outer: &Scope, name: &str) -> Scope {
        let path = outer.path_of(name);
        let found = [name, &path].map(|name| self.options.layers.get(name).map(String::as_str));
        self.layers_found.extend(found.iter().flatten());
        Scope {
            name: name.into(),
            path: path.into(),
            is_named: outer.is_named || found != [None; 2],
            sounds_solid: outer.sounds_solid || sounds_solid(name),
        }
    }

    /// Whether this very name or path was asked for, and not only a group round it.
    pub(crate) fn is_asked_for(&self, outer: &Scope, name: &str) -> bool {
        [name, &outer.path_of(name)].iter().any(|&name| self.options.layers.contains(name))
    }

    /// Whether something of this class is wanted. With no classes named, everything is.
    pub(crate) fn wants_class(&mut self, class: &str) -> bool {
        if self.options.classes.is_empty() {
            return true;
        }
        if !class.is_empty() && !self.classes_seen.contains(class) {
            self.classes_seen.insert(class.into());
        }
        self.options.classes.contains(class)
    }

    /// Fails if a name matched nothing.
    pub(crate) fn finish(self, layers: &[Layer]) -> Result<()> {
        let Options { layers: wanted, classes, .. } = self.options;
        if let Some(name) = wanted.iter().find(|name| !self.layers_found.contains(name.as_str())) {
            return Err(no_such("layer", name, layers.iter().map(Layer::path)));
        }
        match classes.difference(&self.classes_seen).next() {
            Some(name) => Err(no_such("class", name, self.classes_seen.iter().map(|seen| &**seen))),
            None => Ok(()),
        }
    }
}

fn sounds_solid(name: &str) -> bool {
    let letters = name.to_ascii_lowercase().replace([' ', '_', '-'], "");
    let has = |word: &str| letters.contains(word);
    let is_denied =
        |word| ["no", "non", "not"].iter().any(|&not| letters.starts_with(&[not, word].concat()));
    let words = ["colli", "solid", "obstacle", "wall"];
    words.into_iter().any(|word| has(word) && !is_denied(word)) && !has("wallpaper")
}
