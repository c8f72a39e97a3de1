mod menu;

use std::fmt;

use crate::paint::{Canvas, Ink};
use crate::scenes::EXHIBITS;
use crate::shell::exhibit::{Exhibit, OpenExhibit};
use crate::shell::scene::{Input, Key, Scene};
use menu::Menu;

/// A menu of the game and every exhibit, in one window.
pub struct Showcase<'a> {
    menu: Menu,
    game: &'a mut dyn Scene,
    exhibits: Vec<OpenExhibit>,
    /// The game is 0, and the exhibits follow. `None` is the menu.
    current: Option<usize>,
}

impl<'a> Showcase<'a> {
    /// Opens on the menu.
    pub fn new(game: &'a mut dyn Scene) -> Self {
        let exhibits = EXHIBITS.iter().map(Exhibit::start).collect();
        Self { menu: Menu::new(), game, exhibits, current: None }
    }

    fn scene(&mut self) -> &mut dyn Scene {
        match self.current {
            None => &mut self.menu,
            Some(0) => self.game,
            Some(number) => &mut self.exhibits[number - 1],
        }
    }

    fn switch_to(&mut self, entry: Option<usize>) {
        // The scene that is left would never hear the button come up.
        self.scene().input(Input::Blur);
        self.current = entry;
    }
}

impl Scene for Showcase<'_> {
    fn input(&mut self, input: Input) {
        let last = self.exhibits.len();
        match input {
            Input::KeyDown(Key::Tab) => {
                let next = self.current.map_or(0, |current| current + 1);
                self.switch_to((next <= last).then_some(next));
            }
            Input::KeyDown(Key::Escape) if !self.scene().uses_escape() => self.switch_to(None),
            Input::KeyDown(Key::Character(digit @ '0'..='9')) => {
                match usize::from(digit as u8 - b'0').checked_sub(1) {
                    Some(entry) if entry > last => {}
                    entry => self.switch_to(entry),
                }
            }
            Input::Resize(_) | Input::KeyUp(_) => {
                self.menu.input(input);
                self.game.input(input);
                self.exhibits.iter_mut().for_each(|scene| scene.input(input));
            }
            _ => self.scene().input(input),
        }
        if let Some(entry) = self.menu.choice.take() {
            self.switch_to(Some(entry));
        }
    }

    fn advance(&mut self, dt: f32) {
        self.scene().advance(dt);
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.scene().draw(canvas);
        match self.current {
            None => {}
            Some(0) => canvas.corner_label("0: menu", Ink::STEEL),
            Some(_) => canvas.corner_label("Tab: next  Esc: menu", Ink::GOLD),
        }
    }

    fn uses_escape(&self) -> bool {
        self.current.is_some()
    }

    fn is_steered(&self) -> bool {
        self.current == Some(0) && self.game.is_steered()
    }
}

impl fmt::Debug for Showcase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Showcase").field("current", &self.current).finish_non_exhaustive()
    }
}
