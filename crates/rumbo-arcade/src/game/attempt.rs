//! A game that someone is playing, as against one that is only shown.

use super::rules::player::Command;
use super::rules::{Mode, Phase};
use super::scores::{Board, Entry};
use super::session::Session;
use super::stored::Hex;

pub(super) struct Attempt {
    /// Stays the same however often it is saved and resumed.
    pub(super) id: Hex,
    pub(super) session: Session,
    /// One for each tick so far.
    pub(super) commands: Vec<Command>,
    pub(super) state: State,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    /// After so many seconds more, in which a finger can find its place.
    Running(f32),
    Paused,
    /// For so many seconds.
    Over(f32),
}

impl Attempt {
    pub(super) fn new(id: Hex, session: Session, commands: Vec<Command>) -> Self {
        Self { id, session, commands, state: State::Paused }
    }

    pub(super) fn mode(&self) -> Mode {
        self.session.world.setup.mode
    }

    /// Which game it is, and how far it has got.
    pub(super) fn mark(&self) -> (Hex, u64) {
        (self.id, self.session.world.ticks)
    }

    /// Its line in the high scores, as things stand.
    pub(super) fn entry(&self) -> Entry {
        let world = &self.session.world;
        Entry {
            board: Board::of(self.mode()),
            points: world.score.try_into().unwrap_or(u32::MAX),
            stage: (world.stage + 1).try_into().unwrap_or(u16::MAX),
            won: world.phase == Phase::Won,
            seed: Hex(world.setup.seed),
            id: Some(self.id),
        }
    }
}
