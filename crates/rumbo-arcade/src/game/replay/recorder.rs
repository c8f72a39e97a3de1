use std::rc::Rc;

use super::{MOST_GAMES, MOST_STAGES, MOST_TICKS, MOST_WORK, Replay, Take, work};
use crate::game::rules::World;
use crate::game::rules::player::Command;

/// Builds a replay. It stops short of the limits, so that whatever it gives can be read again.
#[derive(Default)]
pub(crate) struct Recorder {
    replay: Replay,
    /// How many more ticks the game under way may take. `None` between games.
    room: Option<u64>,
    pub(crate) is_full: bool,
}

impl Recorder {
    /// Call it before each tick.
    pub(crate) fn note(&mut self, world: &World, command: Command) {
        if world.ticks == 0 && !self.is_full {
            self.open(world, &[]);
        }
        match (&mut self.room, self.replay.takes.last_mut()) {
            (Some(0), _) => {
                self.close(world);
                self.is_full = true;
            }
            (Some(room), Some(take)) => {
                *room -= 1;
                take.commands.push(command);
            }
            _ => {}
        }
    }

    /// Takes up a game that these commands have played so far, unless it has no room for them.
    pub(crate) fn catch_up(&mut self, world: &World, commands: &[Command]) {
        if !self.is_full && !commands.is_empty() {
            self.open(world, commands);
        }
    }

    fn open(&mut self, world: &World, commands: &[Command]) {
        let (replay, setup) = (&mut self.replay, world.setup.clone());
        let known = replay.missions.len();
        for mission in &setup.missions {
            if !replay.missions.iter().any(|known| Rc::ptr_eq(known, mission)) {
                replay.missions.push(mission.clone());
            }
        }
        let spare_work = MOST_WORK.saturating_sub(replay.work() + work(&setup, 0));
        let room = spare_work / (work(&setup, 1) - work(&setup, 0));
        let room = room.min(MOST_TICKS - replay.ticks()).saturating_sub(commands.len() as u64);
        self.is_full = room == 0
            || replay.takes.len() == MOST_GAMES
            || setup.missions.len() > MOST_STAGES
            || replay.check_stage_limits().is_err();
        if self.is_full {
            return replay.missions.truncate(known);
        }
        replay.takes.push(Take {
            setup,
            id: None,
            commands: commands.to_vec(),
            score: 0,
            checksum: 0,
        });
        self.room = Some(room);
    }

    /// Ends the game under way, if there is one.
    pub(crate) fn close(&mut self, world: &World) {
        if self.room.take().is_some() {
            seal(&mut self.replay, world);
        }
    }

    /// All so far, up to this moment of the game under way.
    pub(crate) fn replay(&self, world: Option<&World>) -> Replay {
        let mut replay = self.replay.clone();
        if let Some(world) = world.filter(|_| self.room.is_some()) {
            seal(&mut replay, world);
        }
        replay
    }
}

fn seal(replay: &mut Replay, world: &World) {
    if let Some(take) = replay.takes.last_mut() {
        (take.score, take.checksum) = (world.score, world.checksum());
    }
}
