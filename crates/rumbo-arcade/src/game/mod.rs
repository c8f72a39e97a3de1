//! A formation shooter. `rules` decides what happens, and the rest shows it, sounds it or keeps it.

mod attempt;
mod attract;
mod bot;
mod controls;
mod host;
mod input;
pub(crate) mod look;
mod menu;
mod replay;
mod rules;
mod scores;
mod session;
mod sound;
mod stored;

use std::fmt;
use std::rc::Rc;

use attempt::{Attempt, State};
use attract::Attract;
use controls::Controls;
pub use host::{Save, Status};
use look::{Layout, Painter, screens};
use menu::{Menu, Page};
use replay::Recorder;
pub use replay::{Outcome, Playback, Replay};
use rules::mission::Mission;
use rules::{Mode, Setup, World};
use rumbo_stage::Stage;
use scores::Board;
pub use scores::Scores;
use session::Session;
pub use sound::Sound;
pub use stored::FileError;
use stored::Hex;

use crate::paint::Canvas;
use crate::shell::scene::{Input, Scene};

/// The game, with all its screens.
pub struct Game {
    missions: Vec<Rc<Mission>>,
    /// Of the next campaign, and of every endless game.
    seed: u64,
    endless_seed: u64,
    ids: fastrand::Rng,
    screen: Screen,
    /// The table of high scores that is over the screen.
    board: Option<Board>,
    controls: Controls,
    /// The further fingers that are down.
    fingers: Vec<u32>,
    /// `None` for a designer's stages, which are no fair contest.
    scores: Option<Scores>,
    has_new_scores: bool,
    /// The id and the ticks of the game that the host was last given to keep.
    saved: Option<(Hex, u64)>,
    recorder: Option<Recorder>,
    sounds: Vec<Sound>,
    is_muted: bool,
    is_touched: bool,
    /// With the seconds that it has left.
    notice: Option<(String, f32)>,
    error: Option<String>,
    /// As last drawn.
    layout: Layout,
}

enum Screen {
    Attract(Box<Attract>),
    Play(Box<Attempt>),
}

/// No stages at all stand for the campaign.
fn missions(stages: &[Stage]) -> Vec<Rc<Mission>> {
    match stages {
        [] => missions(&Game::campaign()),
        _ => stages.iter().map(|stage| Rc::new(Mission::new(stage))).collect(),
    }
}

/// "1 point", or "2 points".
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Game {
    fn start(&mut self, mode: Mode, first: usize, state: State) {
        self.give_up();
        let seed = match mode {
            Mode::Endless => self.endless_seed,
            Mode::Campaign => {
                let next = fastrand::Rng::with_seed(self.seed).u64(..);
                std::mem::replace(&mut self.seed, next)
            }
        };
        let world = World::new(Setup { missions: self.missions.clone(), mode, first, seed });
        let attempt = Attempt::new(Hex(self.ids.u64(..)), Session::new(world), Vec::new());
        self.screen = Screen::Play(Box::new(Attempt { state, ..attempt }));
    }

    /// Closes the books on a game that is under way.
    fn conclude(&mut self) {
        self.post_score();
        let Screen::Play(attempt) = &mut self.screen else { return };
        self.recorder.iter_mut().for_each(|recorder| recorder.close(&attempt.session.world));
        attempt.state = State::Over(0.0);
        self.board = self.scores.is_some().then(|| Board::of(attempt.mode()));
    }

    /// Enters this game among the high scores, as far as it has got.
    fn post_score(&mut self) {
        let entry = self.attempt().map(Attempt::entry).filter(|entry| entry.points > 0);
        if let (Some(entry), Some(scores)) = (entry, &mut self.scores) {
            self.has_new_scores |= scores.add(entry);
        }
    }

    fn attempt(&self) -> Option<&Attempt> {
        if let Screen::Play(attempt) = &self.screen { Some(attempt) } else { None }
    }

    fn state(&self) -> Option<State> {
        self.attempt().map(|attempt| attempt.state)
    }

    fn page(&self) -> Page {
        match (&self.screen, self.state()) {
            (_, Some(State::Over(_))) => Page::Over,
            _ if self.board.is_some() => Page::Scores,
            (_, Some(State::Running(_))) => Page::Play,
            (_, Some(State::Paused)) => Page::Pause,
            (Screen::Attract(attract), _) if attract.is_demo() => Page::Demo,
            _ => Page::Title,
        }
    }

    fn menu(&self) -> Menu {
        let boards = self.scores.iter().flat_map(|scores| {
            let has_use = |&board: &Board| board != Board::Classic || scores.on(board).count() > 0;
            Board::ALL.into_iter().filter(has_use)
        });
        Menu {
            page: self.page(),
            arena_width: self.width(),
            is_muted: self.is_muted,
            boards: boards.collect(),
            board: self.board,
        }
    }

    fn width(&self) -> f32 {
        match &self.screen {
            Screen::Attract(attract) => attract.width(),
            Screen::Play(attempt) => attempt.session.world.mission.width,
        }
    }

    fn play_on(&mut self, dt: f32) {
        let Self { screen: Screen::Play(attempt), controls, recorder, sounds, .. } = self else {
            return;
        };
        let Attempt { session, commands, state, .. } = &mut **attempt;
        match state {
            State::Paused => controls.settle(),
            State::Running(wait) if *wait > 0.0 => *wait -= dt,
            State::Running(_) => {
                session.advance(dt, sounds, |world| {
                    if world.is_over() {
                        return None;
                    }
                    let command = controls.command(world.player.track.now[0], world.mission.width);
                    recorder.iter_mut().for_each(|recorder| recorder.note(world, command));
                    commands.push(command);
                    Some(command)
                });
                if session.world.is_over() {
                    self.conclude();
                }
            }
            State::Over(seconds) => {
                *seconds += dt;
                session.advance(dt, &mut Vec::new(), |_| Some(Default::default()));
            }
        }
    }
}

impl Scene for Game {
    fn input(&mut self, input: Input) {
        self.react(input);
    }

    fn advance(&mut self, dt: f32) {
        let dt = if dt > 0.0 { dt.min(0.25) } else { 0.0 };
        self.notice = self.notice.take().map(|(text, left)| (text, left - dt));
        self.notice.take_if(|(_, left)| *left <= 0.0);
        match &mut self.screen {
            Screen::Attract(_) if self.board.is_some() => {}
            Screen::Attract(attract) => attract.advance(dt, &self.missions),
            Screen::Play(_) => self.play_on(dt),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (painter, none) = (&mut Painter::new(canvas, self.width()), Scores::default());
        let (scores, menu) = (self.scores.as_ref().unwrap_or(&none), self.menu());
        self.layout = painter.layout();
        match (&self.screen, self.board) {
            (Screen::Attract(attract), None) => {
                attract.draw(painter, scores.best(), self.is_touched)
            }
            (Screen::Play(attempt), None) => {
                attempt.session.draw(painter, scores.to_beat(attempt.entry()));
            }
            (Screen::Attract(attract), Some(board)) => {
                attract.draw_sky(painter);
                screens::scores(painter, scores, board, None, false);
            }
            (Screen::Play(attempt), Some(board)) => {
                attempt.session.show.draw_sky(painter);
                let is_over = menu.page == Page::Over;
                screens::scores(painter, scores, board, Some(attempt.entry()), is_over);
            }
        }
        match (menu.page, self.state()) {
            (Page::Pause, _) => screens::pause(painter),
            (Page::Play, Some(State::Running(wait))) if wait > 0.0 => screens::ready(painter),
            _ => {}
        }
        screens::signs(painter, menu.page == Page::Play, self.is_muted);
        for button in menu.buttons() {
            screens::button(painter, &button, !self.is_touched);
        }
        if let Some(text) = self.notice.as_ref().map(|(text, _)| text).or(self.error.as_ref()) {
            screens::notice(painter, text);
        }
    }

    fn uses_escape(&self) -> bool {
        true
    }

    fn is_steered(&self) -> bool {
        self.page() == Page::Play || self.is_deaf()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.status().fmt(f)
    }
}
