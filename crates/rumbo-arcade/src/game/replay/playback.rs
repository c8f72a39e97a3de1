use std::fmt;

use super::Replay;
use crate::game::look::{self, Painter};
use crate::game::rules::player::Command;
use crate::game::rules::{TICK_RATE, World};
use crate::game::session::Session;
use crate::game::sound::Sound;
use crate::paint::Canvas;
use crate::shell::scene::{Input, Key, Scene};

/// Shows a replay's games in turn. Space, P or Escape pauses, and the right arrow hurries.
pub struct Playback {
    replay: Replay,
    take: usize,
    session: Session,
    sounds: Vec<Sound>,
    is_paused: bool,
    is_hurried: bool,
}

impl Playback {
    /// Begins that many seconds in. `None` if the replay holds no game.
    pub fn new(replay: Replay, seconds: f64) -> Option<Self> {
        let (mut take, mut ticks) = (0, (seconds * f64::from(TICK_RATE)) as usize);
        while take + 1 < replay.takes.len() && ticks >= replay.takes[take].commands.len() {
            (take, ticks) = (take + 1, ticks - replay.takes[take].commands.len());
        }
        let mut session = Session::new(World::new(replay.takes.get(take)?.setup.clone()));
        let skipped = replay.takes[take].commands.iter().take(ticks);
        skipped.for_each(|&command| session.world.tick(command));
        Some(Self {
            replay,
            take,
            session,
            sounds: Vec::new(),
            is_paused: false,
            is_hurried: false,
        })
    }

    /// The shape of its widest stage, in the game's own pixels.
    pub fn size(&self) -> [u16; 2] {
        let widths = self.replay.missions.iter().map(|mission| mission.width as u16);
        [widths.max().unwrap_or(1), look::SCREEN_HEIGHT as u16]
    }

    /// The sounds that have begun since the last call.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    fn is_at_end_of_game(&self) -> bool {
        self.session.world.ticks >= self.replay.takes[self.take].commands.len() as u64
    }
}

impl Scene for Playback {
    fn input(&mut self, input: Input) {
        match input {
            Input::KeyDown(Key::Character(' ' | 'p') | Key::Escape) => self.is_paused ^= true,
            Input::KeyDown(Key::Right) => self.is_hurried = true,
            Input::KeyUp(Key::Right) | Input::Blur => self.is_hurried = false,
            _ => {}
        }
    }

    fn advance(&mut self, dt: f32) {
        for _ in 0..if self.is_hurried { 4 } else { usize::from(!self.is_paused) } {
            if self.is_at_end_of_game() {
                match self.replay.takes.get(self.take + 1) {
                    Some(next) => {
                        (self.take, self.session) =
                            (self.take + 1, Session::new(World::new(next.setup.clone())));
                    }
                    None if !self.session.world.is_over() => return,
                    None => {}
                }
            }
            let commands = &self.replay.takes[self.take].commands;
            self.session.advance(dt, &mut self.sounds, |world| {
                let afterwards = world.is_over().then(Command::default);
                commands.get(world.ticks as usize).copied().or(afterwards)
            });
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let painter = &mut Painter::new(canvas, self.session.world.mission.width);
        self.session.draw(painter, 0);
        if self.is_paused {
            look::screens::pause(painter);
            look::screens::footer(painter, "SPACE: RESUME   RIGHT: HURRY", 0.0);
        } else if self.is_at_end_of_game() && self.take + 1 == self.replay.takes.len() {
            look::screens::footer(painter, "END OF REPLAY", 0.0);
        }
    }

    fn uses_escape(&self) -> bool {
        true
    }
}

impl fmt::Debug for Playback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback").field("take", &self.take).finish_non_exhaustive()
    }
}
