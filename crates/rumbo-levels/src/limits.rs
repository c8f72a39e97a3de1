//! What one level may cost. A small file can ask for a great deal, so work is counted too.

use std::io::Read;

use crate::error::LevelErrorKind::{Malformed, TooLarge};
use crate::error::{LevelError, Result};

/// A fuzzer gets lower limits, or it would spend its time on levels that are merely huge. Whatever
/// is still slow is then work that no limit counts.
#[allow(unexpected_cfgs, reason = "cargo-fuzz sets it")]
const DIVISOR: usize = if cfg!(fuzzing) { 1000 } else { 1 };

/// For a level and its linked files together, and for anything inflated.
pub(crate) const MAX_BYTES: usize = 256 << 20;
pub(crate) const MAX_FILES: usize = 10_000;
pub(crate) const MAX_CELLS: usize = MAX_BYTES / size_of::<u32>() / DIVISOR;
pub(crate) const MAX_WALLS: usize = 10_000_000 / DIVISOR;
/// XML tags and JSON objects. Each takes far more room in memory than in a file.
pub(crate) const MAX_ITEMS: usize = 5_000_000;
/// For the JSON of one thing's properties, or of a Tiled project, which is read into a tree.
pub(crate) const MAX_PROPERTY_BYTES: usize = 8 << 20;
/// The memory that a level's names, objects and properties may take.
pub(crate) const MAX_CATALOGUE_BYTES: usize = 800 << 20;
pub(crate) const MAX_DEPTH: usize = 200;
/// A step costs about as much as reading one byte.
pub(crate) const MAX_STEPS: usize = 300_000_000 / DIVISOR;
/// The steps that a copied object or element costs, whatever it holds.
pub(crate) const OVERHEAD: usize = 32;

pub(crate) fn too_many(limit: impl std::fmt::Display, things: &str) -> LevelError {
    TooLarge.because(format!("past the limit of {limit} {things}"))
}

/// The size of a level's files so far.
#[derive(Default)]
pub(crate) struct Intake {
    bytes: usize,
    items: usize,
}

impl Intake {
    /// Counts a file against the limits.
    pub(crate) fn admit(&mut self, file: &[u8]) -> Result<()> {
        self.bytes = self.bytes.saturating_add(file.len());
        if self.bytes > MAX_BYTES {
            return Err(too_many(MAX_BYTES >> 20, "MiB"));
        }
        self.items += file.iter().filter(|byte| matches!(byte, b'<' | b'{')).count();
        if self.items > MAX_ITEMS {
            return Err(too_many(MAX_ITEMS, "XML tags and JSON objects"));
        }
        Ok(())
    }
}

pub(crate) fn check_depth(depth: usize) -> Result<()> {
    if depth > MAX_DEPTH { Err(too_many(MAX_DEPTH, "levels of nesting")) } else { Ok(()) }
}

/// Stops one byte past `limit`, so that the caller can tell that there was more.
pub(crate) fn inflate(stream: impl Read, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let outcome = stream.take(limit as u64 + 1).read_to_end(&mut bytes);
    outcome.map(|_| bytes).map_err(damaged)
}

pub(crate) fn damaged(error: impl std::fmt::Display) -> LevelError {
    Malformed.because(format!("the packed data is damaged or cut short: {error}"))
}

/// As `Vec::push`, but a long list grows by an eighth. Doubling would waste hundreds of megabytes.
#[inline]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() && list.len() >= 1 << 20 {
        list.reserve_exact(list.len() / 8);
    }
    list.push(item);
}

/// An amount that runs out.
pub(crate) struct Budget {
    used: usize,
    limit: usize,
    things: &'static str,
}

impl Budget {
    pub(crate) fn new(limit: usize, things: &'static str) -> Self {
        Self { used: 0, limit, things }
    }

    pub(crate) fn spend(&mut self, amount: usize) -> Result<()> {
        self.used = self.used.saturating_add(amount);
        if self.used > self.limit { Err(too_many(self.limit, self.things)) } else { Ok(()) }
    }
}
