use std::fmt;

use super::program::Program;
use crate::reuse::Shared;

/// The shot patterns of a file. They never change, and their clones share one copy.
///
/// To use them with no stage, see [`Shots`](crate::Shots).
pub struct Patterns(pub(crate) Shared<Program>);

impl Clone for Patterns {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Patterns {
    /// The names of the patterns, sorted.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.patterns.iter().map(|pattern| pattern.name.as_str())
    }

    /// The kinds of their shots, in the order of [`Shot::kind_index`](crate::Shot::kind_index).
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.kinds.iter().map(String::as_str)
    }

    /// The most shots that can be in flight at once.
    #[must_use]
    pub fn max_shots(&self) -> usize {
        if self.0.kinds.is_empty() { 0 } else { self.0.max_shots }
    }

    /// Ticks a second, from 1 to 1,000.
    #[must_use]
    pub fn tick_rate(&self) -> u32 {
        self.0.tick_rate as u32
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Patterns").field(&Vec::from_iter(self.names())).finish()
    }
}
