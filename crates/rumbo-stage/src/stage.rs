use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::plan::Plan;
use crate::{Diagnostic, Run, StageError, built_in, file, limits, load};

/// A checked stage file. It never changes, and its clones share one copy.
///
/// ```
/// # use rumbo_stage::Stage;
/// let error = Stage::parse("rumbo = 1\nsise = [224, 288]").unwrap_err();
/// let mistake = &error.diagnostics()[0];
/// assert_eq!((mistake.line(), mistake.column(), mistake.suggestion()), (2, 1, Some("size")));
/// ```
#[derive(Clone)]
pub struct Stage(pub(crate) Arc<Plan>);

impl Stage {
    /// The longest text that loads, in bytes.
    pub const MAX_BYTES: usize = limits::BYTES;

    /// The format as a JSON Schema, with which editors complete keys.
    pub const SCHEMA: &str = include_str!("../stage.schema.json");

    /// Loads a stage from its TOML text, which may have a byte-order mark and Windows line ends.
    ///
    /// # Errors
    ///
    /// If the text has a mistake, is beyond a limit, or is in a newer format.
    pub fn parse(text: &str) -> Result<Self, StageError> {
        Ok(Self(Arc::new(load::plan(text, &file::read(text)?)?)))
    }

    /// The built-in stage of that name, if there is one.
    #[must_use]
    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) = built_in::STAGES.iter().find(|(known, _)| *known == name)?;
        Self::parse(text).ok()
    }

    /// The names that [`built_in`](Self::built_in) knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        built_in::STAGES.iter().map(|(name, _)| *name)
    }

    /// A run of this stage, before its first tick. The seed decides every random draw.
    #[must_use]
    pub fn start(&self, seed: u64) -> Run {
        Run::new(self.clone(), seed)
    }

    /// The screen's width and height, in the file's units.
    #[must_use]
    pub fn size(&self) -> [f32; 2] {
        self.0.size.map(|side| side as f32)
    }

    /// Ticks a second, from 1 to 1,000.
    #[must_use]
    pub fn tick_rate(&self) -> u32 {
        self.0.tick_rate as u32
    }

    /// How many ships enter in all. Every [`ShipId::index`](crate::ShipId::index) is below it.
    #[must_use]
    pub fn ship_count(&self) -> usize {
        self.0.ships.len()
    }

    /// The kinds of its ships, in the order of [`Ship::kind_index`](crate::Ship::kind_index).
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.kinds.iter().map(String::as_str)
    }

    /// Reads the file's `data` table into a type of the game's. No table counts as an empty one.
    ///
    /// It parses the text again, so call it once.
    ///
    /// ```
    /// # use rumbo_stage::Stage;
    /// #[derive(serde::Deserialize)]
    /// struct Rules {
    ///     title: String,
    /// }
    /// let rules: Rules = Stage::built_in("beam").unwrap().data()?;
    /// assert_eq!(rules.title, "Tractor beam");
    /// # Ok::<(), rumbo_stage::StageError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the table does not fit the type. The error says where in the file.
    pub fn data<T: DeserializeOwned>(&self) -> Result<T, StageError> {
        file::read_data(self.source())
    }

    /// What is allowed but probably a slip, such as slots that no wave fills.
    #[must_use]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The text that it was loaded from.
    #[must_use]
    pub fn source(&self) -> &str {
        &self.0.source
    }
}

impl FromStr for Stage {
    type Err = StageError;

    fn from_str(text: &str) -> Result<Self, StageError> {
        Self::parse(text)
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage")
            .field("size", &self.size())
            .field("ships", &self.ship_count())
            .finish_non_exhaustive()
    }
}
