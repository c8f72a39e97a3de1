//! Checks a stage's names against those that a game knows.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use super::Stage;
use crate::error::closest;
use crate::plan::Role;
use crate::{Diagnostic, file};

const MOST_REPORTED: usize = 20;

/// The names that a game knows, so that [`Stage::check_names`] can catch a misspelt one.
///
/// A sort of name that it is told nothing about is not checked.
///
/// ```
/// # use rumbo_stage::{Stage, Vocabulary};
/// let game = Vocabulary::new().emits(["fire", "bomb"]).kinds(["drones"]);
/// let warnings = Stage::built_in("ring").unwrap().check_names(&game);
/// assert_eq!(warnings.len(), 1);
/// assert_eq!(warnings[0].suggestion(), Some("drones"));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Vocabulary {
    names: BTreeMap<Role, Vec<String>>,
    /// Keys of `data`, and the words that their values may be. `None` is for the stage's kinds.
    data: Vec<(String, Option<Vec<String>>)>,
    only_near_misses: bool,
}

fn owned(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}

impl Vocabulary {
    /// It knows nothing, and so checks nothing.
    pub fn new() -> Self {
        Self::default()
    }

    fn with(mut self, role: Role, names: Vec<String>) -> Self {
        self.names.entry(role).or_default().extend(names);
        self
    }

    /// What `emit` steps may say.
    pub fn emits(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with(Role::Emit, owned(names))
    }

    /// The signals that the game gives.
    pub fn signals(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with(Role::Signal, owned(names))
    }

    /// The kinds of ship.
    pub fn kinds(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with(Role::Kind, owned(names))
    }

    /// The kinds of shot.
    pub fn shots(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with(Role::Shot, owned(names))
    }

    /// Of those four sorts, reports only a name that looks like a slip for a known one.
    #[doc(hidden)]
    pub fn only_near_misses(self) -> Self {
        Self { only_near_misses: true, ..self }
    }

    /// This key of `data` names kinds of the stage's ships: it is one, a list, or a table by kind.
    pub fn kinds_in_data(mut self, key: impl Into<String>) -> Self {
        self.data.push((key.into(), None));
        self
    }

    /// This key of `data` is one of `names`, a list of them, or a table whose values they are.
    pub fn names_in_data(
        mut self,
        key: impl Into<String>,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.data.push((key.into(), Some(owned(names))));
        self
    }
}

impl Stage {
    /// A warning for each name that the game does not know, in the file's order, up to 20.
    #[must_use]
    pub fn check_names(&self, game: &Vocabulary) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        let mut check =
            |what: &str, name: &str, span: Range<usize>, known: &[String], if_near: bool| {
                if warnings.len() < MOST_REPORTED && !known.iter().any(|known| known == name) {
                    let meant = closest(name, known.iter().map(String::as_str));
                    let cause = format!("{what} `{name}`");
                    let is_reported = meant.is_some() || !if_near;
                    warnings.extend(
                        is_reported.then(|| Diagnostic::new(self.source(), span, &cause, meant)),
                    );
                }
            };
        for ((role, name), span) in &self.0.mentions {
            let what = match role {
                Role::Emit => "the game has no event",
                Role::Signal => "the game never signals",
                Role::Shot => "the game has no kind of shot",
                _ => "the game has no kind of ship",
            };
            if let Some(known) = game.names.get(role) {
                check(what, name, span.clone(), known, game.only_near_misses);
            }
        }
        let top = file::parse(self.source()).unwrap_or_default();
        for (key, known) in &game.data {
            let Some(value) = top.get("data").and_then(|data| data.get_ref().get(key.as_str()))
            else {
                continue;
            };
            let (what, names) = match known {
                Some(names) => (format!("for `{key}`, the game has no"), names),
                None => ("this stage has no ship of the kind".to_owned(), &self.0.kinds),
            };
            for (name, span) in names_in(value, known.is_none()) {
                check(&what, name, span, names, false);
            }
        }
        warnings.sort_by_key(|warning| warning.span().start);
        warnings
    }
}

/// The texts in a value. Of a table, they are its keys or else its values.
fn names_in<'a>(value: &'a Spanned<DeValue<'a>>, keys: bool) -> Vec<(&'a str, Range<usize>)> {
    match value.get_ref() {
        DeValue::String(name) => vec![(name, value.span())],
        DeValue::Array(items) => items.iter().flat_map(|item| names_in(item, keys)).collect(),
        DeValue::Table(table) if keys => {
            table.keys().map(|key| (key.get_ref().as_ref(), key.span())).collect()
        }
        DeValue::Table(table) => table.values().flat_map(|item| names_in(item, keys)).collect(),
        _ => Vec::new(),
    }
}
