//! The showcase's first screen, in the game's style.

use crate::game::look::Layout;
use crate::game::look::menu::{self, Backdrop};
use crate::paint::Canvas;
use crate::scenes::EXHIBITS;
use crate::shell::scene::{Input, Key, Point, Scene};

pub(crate) struct Menu {
    /// Each name, and a line about it.
    entries: Vec<[&'static str; 2]>,
    selected: usize,
    /// An entry that the user has asked to open.
    pub(crate) choice: Option<usize>,
    first_place: Option<Point>,
    backdrop: Backdrop,
    layout: Layout,
}

impl Menu {
    pub(crate) fn new() -> Self {
        let game = ["Ring Raiders", "The game: a formation shooter"];
        let exhibits = EXHIBITS.iter().map(|exhibit| [exhibit.name, exhibit.about]);
        Self {
            entries: [game].into_iter().chain(exhibits).collect(),
            selected: 0,
            choice: None,
            first_place: None,
            backdrop: Backdrop::default(),
            layout: Layout::new([1.0; 2], 1.0, menu::WIDTH),
        }
    }

    fn entry_at(&self, place: Point) -> Option<usize> {
        menu::row_at(self.layout.to_arena(place)).filter(|&row| row < self.entries.len())
    }
}

impl Scene for Menu {
    fn input(&mut self, input: Input) {
        let count = self.entries.len();
        match input {
            Input::KeyDown(Key::Down) => self.selected = (self.selected + 1) % count,
            Input::KeyDown(Key::Up) => self.selected = (self.selected + count - 1) % count,
            Input::KeyDown(Key::Character(' ' | '\r')) => self.choice = Some(self.selected),
            // A window that opens under the pointer is told where it is, though it has not moved.
            Input::Move(place) if *self.first_place.get_or_insert(place) != place => {
                self.selected = self.entry_at(place).unwrap_or(self.selected);
            }
            Input::Press(place) => self.choice = self.entry_at(place),
            _ => {}
        }
    }

    fn advance(&mut self, dt: f32) {
        self.backdrop.advance(dt);
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.layout = self.backdrop.draw(canvas, &self.entries, self.selected);
    }
}
