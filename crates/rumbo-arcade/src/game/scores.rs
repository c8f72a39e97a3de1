use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::rules::Mode;
use super::stored::{self, FileError, Hex, Toml};

/// The second added `board` and `id`.
const VERSION: u32 = 2;
const PLACES: usize = 10;

/// The ten best games of each sort.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores(Vec<Entry>);

/// Games that can be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Board {
    Campaign,
    Endless,
    /// The campaign of the first rules, which takes no more scores.
    #[default]
    Classic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    #[serde(default)]
    pub(super) board: Board,
    pub(super) points: u32,
    /// The one that it ended in, from 1.
    pub(super) stage: u16,
    pub(super) won: bool,
    pub(super) seed: Hex,
    /// A game that is left and resumed is entered again, and only its best entry stays.
    pub(super) id: Option<Hex>,
}

#[derive(Deserialize)]
struct Head {
    rumbo_scores: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    rumbo_scores: u32,
    score: Vec<Entry>,
}

impl Board {
    pub(super) const ALL: [Self; 3] = [Self::Campaign, Self::Endless, Self::Classic];

    pub(super) fn of(mode: Mode) -> Self {
        match mode {
            Mode::Campaign => Self::Campaign,
            Mode::Endless => Self::Endless,
        }
    }
}

impl Scores {
    /// The longest text that is read.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads what [`to_text`](Self::to_text) gave, in this release or an earlier one.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        stored::require(text.len() <= Self::MAX_BYTES, || "it is larger than 1 MiB".into())?;
        let toml = Toml::new(text)?;
        stored::check_version("format", toml.read::<Head>()?.rumbo_scores, VERSION)?;
        let mut scores = Self::default();
        scores.merge(&Self(toml.read::<File>()?.score));
        Ok(scores)
    }

    /// As versioned TOML.
    pub fn to_text(&self) -> String {
        stored::write(&File { rumbo_scores: VERSION, score: self.0.clone() })
    }

    /// Keeps the best of both.
    pub fn merge(&mut self, other: &Self) {
        self.0.extend(&other.0);
        self.0.sort_by(|a, b| b.cmp(a));
        self.0.dedup();
        let (mut ids, mut counts) = (BTreeSet::new(), [0; Board::ALL.len()]);
        self.0.retain(|entry| entry.id.is_none_or(|id| ids.insert(id)));
        self.0.retain(|entry| {
            counts[entry.board as usize] += 1;
            counts[entry.board as usize] <= PLACES
        });
    }

    /// The highest score of any sort, or zero.
    pub fn best(&self) -> u64 {
        self.0.iter().map(|entry| entry.points.into()).max().unwrap_or(0)
    }

    /// Best first.
    pub(super) fn on(&self, board: Board) -> impl Iterator<Item = &Entry> {
        self.0.iter().filter(move |entry| entry.board == board)
    }

    /// The score that this game has to beat, or zero.
    pub(super) fn to_beat(&self, own: Entry) -> u64 {
        self.on(own.board).find(|entry| entry.id != own.id).map_or(0, |entry| entry.points.into())
    }

    /// Of this game, from 1, if it is on its board.
    pub(super) fn place_of(&self, own: Entry) -> Option<usize> {
        Some(1 + self.on(own.board).position(|entry| entry.id == own.id)?)
    }

    /// Gives whether that changed anything.
    pub(super) fn add(&mut self, entry: Entry) -> bool {
        let was_there = self.0.contains(&entry);
        self.merge(&Self(vec![entry]));
        !was_there && self.0.contains(&entry)
    }
}
