mod built_in;
mod upgrade;
mod vocabulary;

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use serde::de::DeserializeOwned;

pub use vocabulary::Vocabulary;

use crate::error::refusal;
use crate::plan::{Plan, Role};
use crate::reuse::Shared;
use crate::{Diagnostic, Direction, Patterns, Run, StageError, bulletml, file, limits, load, run};

/// A checked stage file. It never changes, and its clones share one copy.
///
/// ```
/// # use rumbo_stage::Stage;
/// let error = Stage::parse("rumbo = 1\nsise = [224, 288]").unwrap_err();
/// let mistake = &error.diagnostics()[0];
/// assert_eq!((mistake.line(), mistake.column(), mistake.suggestion()), (2, 1, Some("size")));
/// ```
pub struct Stage(pub(crate) Shared<Plan>, Shared<Lazy>);

impl Clone for Stage {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
        self.1.clone_from(&source.1);
    }
}

/// What takes time to work out, and is seldom asked for.
#[derive(Default)]
struct Lazy {
    digest: OnceLock<u64>,
    warnings: OnceLock<Vec<Diagnostic>>,
}

impl Stage {
    /// The longest text that loads, in bytes.
    pub const MAX_BYTES: usize = limits::BYTES;

    /// The format as a JSON Schema, with which editors complete keys.
    pub const SCHEMA: &str = include_str!("../../stage.schema.json");

    /// Loads a stage from its TOML text, which may have a byte-order mark and Windows line ends.
    ///
    /// # Errors
    ///
    /// If the text has a mistake, is beyond a limit, or is in a newer format.
    pub fn parse(text: &str) -> Result<Self, StageError> {
        Ok(Self(Shared::new(load::plan(text, &file::read(text)?)?), Shared::new(Lazy::default())))
    }

    /// A stage in which one ship fires a BulletML pattern. Its [`source`](Self::source) is the TOML.
    ///
    /// # Errors
    ///
    /// If the text is not sound BulletML, or is beyond a limit. The error says where in the XML.
    pub fn from_bulletml(xml: &str) -> Result<Self, StageError> {
        Self::parse(&bulletml::convert(xml)?).map_err(|error| {
            let cause = format!("as a stage, this would not load: {}", error.0[0].cause());
            refusal(xml, 0..0, &cause)
        })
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

    /// The version of the format that it is written in.
    #[must_use]
    pub fn format(&self) -> u32 {
        self.0.format
    }

    /// The way that its enemy advances.
    #[must_use]
    pub fn direction(&self) -> Direction {
        self.0.direction
    }

    /// Its shot patterns.
    #[must_use]
    pub fn patterns(&self) -> &Patterns {
        &self.0.patterns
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

    /// How many ships it has, parts included. Every [`ShipId::index`](crate::ShipId::index) is below it.
    #[must_use]
    pub fn ship_count(&self) -> usize {
        self.0.ships.len()
    }

    /// The steps of its paths, with those that they use written out. For the game's limits.
    #[doc(hidden)]
    #[must_use]
    pub fn step_count(&self) -> usize {
        self.0.paths.iter().map(|path| path.steps.len()).sum()
    }

    /// The kinds of its ships, in the order of [`Ship::kind_index`](crate::Ship::kind_index).
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.kinds.iter().map(String::as_str)
    }

    /// The signals that anything in it waits for, in order of name.
    pub fn signals(&self) -> impl Iterator<Item = &str> {
        let signals = self.0.mentions.keys().filter(|(role, _)| *role == Role::Signal);
        signals.map(|(_, name)| name.as_str())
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
    ///
    /// For format 1, the first call plays some of the stage, to see whether an attack is starved.
    #[must_use]
    pub fn warnings(&self) -> &[Diagnostic] {
        self.1.warnings.get_or_init(|| {
            let cause = "another attack nearly always has this one's ships, so its launches are \
                skipped; in format 2 they wait their turn";
            let spans =
                run::starved_attacks(self).into_iter().map(|index| &self.0.attacks[index].spans[0]);
            let starved =
                spans.map(|span| Diagnostic::new(self.source(), span.clone(), cause, None));
            let mut warnings = Vec::from_iter(self.0.warnings.iter().cloned().chain(starved));
            warnings.sort_by_key(|warning| warning.span().start);
            warnings
        })
    }

    pub(crate) fn digest(&self) -> u64 {
        *self.1.digest.get_or_init(|| file::digest(self.source()))
    }

    /// The text that it was loaded from.
    #[must_use]
    pub fn source(&self) -> &str {
        &self.0.source
    }
}

impl Patterns {
    /// Loads the patterns of a stage's text. That needs only `rumbo`, `size` and the patterns.
    ///
    /// # Errors
    ///
    /// As for [`Stage::parse`].
    pub fn parse(text: &str) -> Result<Self, StageError> {
        Ok(Stage::parse(text)?.patterns().clone())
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
