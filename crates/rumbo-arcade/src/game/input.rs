//! What keys and fingers do to the game.

use super::attempt::State;
use super::controls::{Controls, Pointer};
use super::look::Layout;
use super::menu::{Action, Page};
use super::scores::Board;
use super::{Game, Screen};
use crate::shell::scene::{Input, Key, Point};

/// For this long after a game, a player who is still at the controls starts no other by accident.
const DEAF_SECONDS: f32 = 1.5;
/// For a finger to get from a button back to the ship.
const READY_SECONDS: f32 = 0.8;
/// A press anywhere above this pauses. The strip is thin, and a finger is not.
const PAUSE_ZONE: f32 = 48.0;

impl Game {
    pub(super) fn react(&mut self, input: Input) {
        match input {
            Input::Resize(size) => self.layout = Layout::new(size, 1.0, self.width()),
            Input::KeyDown(key) => self.key_down(key),
            Input::KeyUp(key) => self.controls.key_up(key),
            Input::Press(place) => self.press(None, place),
            Input::Move(place) => self.drag(None, place),
            Input::Release => self.controls.release(None),
            Input::Finger(finger, Some(place)) if self.fingers.contains(&finger) => {
                self.drag(Some(finger), place);
            }
            Input::Finger(finger, Some(place)) => {
                self.fingers.push(finger);
                self.press(Some(finger), place);
            }
            Input::Finger(finger, None) => {
                self.fingers.retain(|&known| known != finger);
                self.controls.release(Some(finger));
            }
            Input::Blur => {
                self.controls = Controls::default();
                self.act(Action::Pause);
            }
            Input::Scroll(..) => {}
        }
    }

    pub(super) fn is_deaf(&self) -> bool {
        matches!(self.state(), Some(State::Over(..DEAF_SECONDS)))
    }

    fn key_down(&mut self, key: Key) {
        // A page's buttons press the other keys.
        self.is_touched &= !matches!(key, Key::Left | Key::Right | Key::Character(' '));
        self.controls.key_down(key);
        let browse = |steps| self.menu().neighbour(steps).map(Action::ShowBoard);
        let action = match key {
            Key::Left | Key::Right | Key::Character('a' | 'd' | ' ') if self.is_deaf() => None,
            Key::Left | Key::Character('a') => browse(-1),
            Key::Right | Key::Character('d') => browse(1),
            key => self.page().action_of(key),
        };
        action.into_iter().for_each(|action| self.act(action));
    }

    fn press(&mut self, pointer: Pointer, place: Point) {
        let (place @ [x, y], page) = (self.layout.to_arena(place), self.page());
        let action = match (self.menu().action_at(place), page) {
            _ if self.is_deaf() => return,
            (Some(action), _) => Some(action),
            (None, Page::Play) if y < PAUSE_ZONE => Some(Action::Pause),
            (None, Page::Over | Page::Scores) if self.board.is_some() => None,
            // A double tap must not undo its own pause.
            (None, Page::Pause) if y < PAUSE_ZONE => None,
            (None, _) => page.usual_action(),
        };
        action.into_iter().for_each(|action| self.act(action));
        if self.page() == Page::Play {
            self.controls.press(pointer, x, self.width());
        }
    }

    fn drag(&mut self, pointer: Pointer, place: Point) {
        self.controls.drag(pointer, self.layout.to_arena(place)[0]);
    }

    fn act(&mut self, action: Action) {
        let mode = self.attempt().map(|attempt| attempt.mode());
        match (action, &mut self.screen) {
            (Action::Start(mode), _) => self.start(mode, 0, State::Running(0.0)),
            (Action::Restart, _) => mode.into_iter().for_each(|it| self.act(Action::Start(it))),
            (Action::Pause | Action::Resume, Screen::Attract(_)) => {}
            (Action::Pause, Screen::Play(attempt)) => {
                if let State::Running(_) = attempt.state {
                    attempt.state = State::Paused;
                }
            }
            (Action::Resume, Screen::Play(attempt)) => {
                attempt.state = State::Running(if self.is_touched { READY_SECONDS } else { 0.0 });
            }
            (Action::Quit, _) => self.give_up(),
            (Action::ToggleSound, _) => self.is_muted ^= true,
            (Action::OpenScores, _) => {
                self.act(Action::Pause);
                self.post_score();
                self.board = self.scores.as_ref().map(|scores| {
                    let filled = Board::ALL.into_iter().find(|&it| scores.on(it).count() > 0);
                    mode.map(Board::of).or(filled).unwrap_or(Board::Campaign)
                });
            }
            (Action::ShowBoard(board), _) => self.board = Some(board),
            (Action::CloseScores, _) => self.board = None,
        }
    }
}
