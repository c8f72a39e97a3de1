//! A formation shooter. `rules` decides what happens, and the rest shows it, sounds it or keeps it.

mod attract;
mod bot;
mod controls;
mod host;
pub(crate) mod look;
mod replay;
mod rules;
mod scores;
mod session;
mod sound;
mod stored;

use std::fmt;
use std::rc::Rc;

use attract::Attract;
use controls::Controls;
pub use host::Status;
use look::{Layout, Painter, screens};
use replay::Recorder;
pub use replay::{Outcome, Playback, Replay};
use rules::mission::Mission;
use rules::{Phase, Setup};
use rumbo_stage::Stage;
use scores::Entry;
pub use scores::Scores;
use session::Session;
pub use sound::Sound;
pub use stored::FileError;
use stored::Hex;

use crate::paint::Canvas;
use crate::shell::scene::{Input, Key, Point, Scene};

/// After a game, in seconds: a player who is still firing starts no other by accident, then the
/// high scores show, and then the title.
const DEAF_UNTIL: f32 = 1.5;
const SCORES_FROM: f32 = 4.0;
const TITLE_FROM: f32 = 16.0;

/// The game, with all its screens.
pub struct Game {
    missions: Vec<Rc<Mission>>,
    /// Of the next game.
    seed: u64,
    screen: Screen,
    controls: Controls,
    /// `None` for a designer's stages, which are no fair contest.
    scores: Option<Scores>,
    has_new_scores: bool,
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
    Play(Box<Session>, State),
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Running,
    Paused,
    /// For so many seconds, with its place among the high scores.
    Over(f32, Option<usize>),
}

/// No stages at all stand for the campaign.
fn missions(stages: &[Stage]) -> Vec<Rc<Mission>> {
    match stages {
        [] => missions(&Game::campaign()),
        _ => stages.iter().map(|stage| Rc::new(Mission::new(stage))).collect(),
    }
}

impl Game {
    fn start(&mut self, first: usize, state: State) {
        self.give_up();
        let setup = Setup { missions: self.missions.clone(), first, seed: self.seed };
        self.seed = fastrand::Rng::with_seed(self.seed).u64(..);
        self.screen = Screen::Play(Box::new(Session::new(setup)), state);
    }

    /// Closes the books on a game that has not yet been counted.
    fn conclude(&mut self) {
        let Screen::Play(session, state @ (State::Running | State::Paused)) = &mut self.screen
        else {
            return;
        };
        let world = &session.world;
        self.recorder.iter_mut().for_each(|recorder| recorder.close(world));
        let entry = Entry {
            points: world.score.try_into().unwrap_or(u32::MAX),
            stage: world.stage as u16 + 1,
            won: world.phase == Phase::Won,
            seed: Hex(world.setup.seed),
        };
        let place = self.scores.as_mut().filter(|_| world.score > 0).and_then(|all| all.add(entry));
        self.has_new_scores |= place.is_some();
        *state = State::Over(0.0, place);
    }

    fn state(&self) -> Option<State> {
        if let Screen::Play(_, state) = self.screen { Some(state) } else { None }
    }

    fn set_paused(&mut self, is_paused: bool) {
        if let Screen::Play(_, state @ (State::Running | State::Paused)) = &mut self.screen {
            *state = if is_paused { State::Paused } else { State::Running };
        }
    }

    /// What Space or a tap does, besides firing.
    fn go_on(&mut self) {
        match self.state() {
            Some(State::Over(seconds, _)) if seconds < DEAF_UNTIL => {}
            None | Some(State::Over(..)) => self.start(0, State::Running),
            Some(State::Running | State::Paused) => self.set_paused(false),
        }
    }

    fn key_down(&mut self, key: Key) {
        self.is_touched = false;
        self.controls.key_down(key);
        match (key, self.state()) {
            (Key::Character(' ' | '\r'), _) => self.go_on(),
            (Key::Character('p') | Key::Escape, state) => {
                self.set_paused(state == Some(State::Running));
            }
            // Not in play, where it is too near to D.
            (Key::Character('r'), Some(State::Paused | State::Over(..))) => {
                self.start(0, State::Running);
            }
            (Key::Character('m'), _) => {
                self.is_muted ^= true;
                self.notice =
                    Some((if self.is_muted { "Sound off" } else { "Sound on" }.into(), 1.0));
            }
            _ => {}
        }
    }

    fn press(&mut self, place: Point) {
        self.is_touched = true;
        let [x, y] = self.layout.to_arena(place);
        // The strip is thin, and a finger is not.
        if y < 16.0 && self.state() == Some(State::Running) {
            return self.set_paused(true);
        }
        self.controls.press(x);
        self.go_on();
    }

    fn width(&self) -> f32 {
        match &self.screen {
            Screen::Attract(attract) => attract.width(),
            Screen::Play(session, _) => session.world.mission.width,
        }
    }
}

impl Scene for Game {
    fn input(&mut self, input: Input) {
        match input {
            Input::Resize(size) => self.layout = Layout::new(size, 1.0, self.width()),
            Input::KeyDown(key) => self.key_down(key),
            Input::KeyUp(key) => self.controls.key_up(key),
            Input::Press(place) => self.press(place),
            Input::Move(place) => self.controls.drag(self.layout.to_arena(place)[0]),
            Input::Release => self.controls.release(),
            Input::Blur => {
                self.controls = Controls::default();
                self.set_paused(true);
            }
            Input::Scroll(..) => {}
        }
    }

    fn advance(&mut self, dt: f32) {
        let dt = if dt > 0.0 { dt.min(0.25) } else { 0.0 };
        self.notice = self.notice.take().map(|(text, left)| (text, left - dt));
        self.notice.take_if(|(_, left)| *left <= 0.0);
        let Self { controls, recorder, sounds, .. } = self;
        match &mut self.screen {
            Screen::Attract(attract) => {
                let scores = self.scores.clone().unwrap_or_default();
                attract.advance(dt, &self.missions, &scores);
            }
            Screen::Play(_, State::Paused) => {}
            Screen::Play(session, State::Running) => {
                session.advance(dt, sounds, |world| {
                    if world.is_over() {
                        return None;
                    }
                    let command = controls.command(world.player.track.now[0]);
                    recorder.iter_mut().for_each(|recorder| recorder.note(world, command));
                    Some(command)
                });
                if session.world.is_over() {
                    self.conclude();
                }
            }
            Screen::Play(_, State::Over(TITLE_FROM.., _)) => self.give_up(),
            Screen::Play(session, State::Over(seconds, _)) => {
                *seconds += dt;
                session.advance(dt, &mut Vec::new(), |_| Some(Default::default()));
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (painter, none) = (&mut Painter::new(canvas, self.width()), Scores::default());
        let scores = self.scores.as_ref().unwrap_or(&none);
        self.layout = painter.layout();
        match &self.screen {
            Screen::Attract(attract) => attract.draw(painter, scores, self.is_touched),
            Screen::Play(session, state) => {
                match *state {
                    State::Over(seconds @ SCORES_FROM.., place) if scores.best() > 0 => {
                        session.show.draw_sky(painter);
                        screens::scores(painter, scores, place, seconds);
                    }
                    _ => session.draw(painter, scores.best()),
                }
                match (*state, self.is_touched) {
                    (State::Running, true) => screens::pause_button(painter),
                    (State::Paused, true) => screens::pause(painter, &["TAP TO RESUME"]),
                    (State::Paused, false) => {
                        screens::pause(painter, &["P: RESUME", "R: RESTART", "M: SOUND"]);
                    }
                    (State::Over(seconds @ DEAF_UNTIL.., _), is_touched) => {
                        let verb = if is_touched { "TAP" } else { "PRESS SPACE" };
                        screens::footer(painter, &format!("{verb} TO PLAY AGAIN"), seconds);
                    }
                    _ => {}
                }
            }
        }
        if let Some(text) = self.notice.as_ref().map(|(text, _)| text).or(self.error.as_ref()) {
            screens::notice(painter, text);
        }
    }

    fn uses_escape(&self) -> bool {
        true
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.status().fmt(f)
    }
}
