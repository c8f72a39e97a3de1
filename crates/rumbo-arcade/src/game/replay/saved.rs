//! A game that was left, as a replay of it. That holds its stages, so it outlives their changes.

use super::{MOST_TICKS, Replay, Take};
use crate::game::attempt::Attempt;
use crate::game::session::Session;
use crate::game::stored::{FileError, require};

impl Attempt {
    /// `None` if it is too long for a replay.
    pub(crate) fn to_text(&self) -> Option<String> {
        let world = &self.session.world;
        (world.ticks <= MOST_TICKS).then(|| {
            let take = Take {
                setup: world.setup.clone(),
                id: Some(self.id),
                commands: self.commands.clone(),
                score: world.score,
                checksum: world.checksum(),
            };
            Replay { missions: world.setup.missions.clone(), takes: vec![take] }.to_text()
        })
    }

    /// Plays it again, as far as it got.
    pub(crate) fn parse(text: &str) -> Result<Self, FileError> {
        let mut takes = Replay::parse(text)?.takes;
        let saved = takes.pop().and_then(|take| Some((take.id?, take)));
        let (id, take) = saved.ok_or(FileError::new("it is a replay, and no saved game"))?;
        let world = take.play(|| {}).map_err(|why| FileError::new(format!("it {why}")))?;
        require(!world.is_over(), || "it is over".into())?;
        Ok(Self::new(id, Session::new(world), take.commands))
    }
}
