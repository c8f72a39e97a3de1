//! The scenes that show rumbo off, and all that they share: a camera, buttons, dragging and figures.

mod demo;
mod hand;
mod open;

pub use demo::Reading;
pub(crate) use demo::{Controls, Demo, Piece, caption};
pub(crate) use hand::FINGER;
pub use hand::Grip;
pub use open::OpenExhibit;

use crate::shell::camera::Camera;
use crate::shell::scene::{Key, Point};

/// A scene of the showcase.
#[derive(Clone, Copy, Debug)]
pub struct Exhibit {
    /// Fit for a file name or a link.
    pub name: &'static str,
    /// What the site calls it.
    pub title: &'static str,
    /// What a menu says of it.
    pub about: &'static str,
    /// What there is to see and do.
    pub shows: &'static str,
    /// The few lines of Rust at its heart.
    pub recipe: &'static str,
    /// The controls, for the bottom bar.
    pub(crate) hint: &'static str,
    /// The scene is given these keys and no others, so all that it does can be done by touch.
    pub(crate) buttons: &'static [Button],
    pub(crate) world: [Point; 2],
    pub(crate) demo: fn() -> Box<dyn Demo>,
}

impl Exhibit {
    /// Starts it with its figures and controls in bars of text.
    pub fn start(&self) -> OpenExhibit {
        OpenExhibit::new(*self, Camera::showing(self.world), true)
    }

    /// Starts it with no bars, for a page that shows the figures and buttons itself.
    pub fn start_bare(&self) -> OpenExhibit {
        OpenExhibit::new(*self, Camera::showing(self.world).without_bars(), false)
    }

    /// All that its keys do, apart from dragging.
    pub fn buttons(&self) -> impl Iterator<Item = &'static Button> + use<> {
        self.buttons.iter().chain([&Button::RESET])
    }
}

/// Something that a key does.
#[derive(Clone, Copy, Debug)]
pub struct Button {
    /// A word or two.
    pub label: &'static str,
    /// Any of these does it. The first is the one to name.
    pub keys: &'static [Key],
    /// Whether it is one of the arrows that move the player.
    pub steers: bool,
}

impl Button {
    pub(crate) const LEFT: Self = Self { label: "Left", keys: &[Key::Left], steers: true };
    pub(crate) const RIGHT: Self = Self { label: "Right", keys: &[Key::Right], steers: true };
    pub(crate) const UP: Self = Self { label: "Up", keys: &[Key::Up], steers: true };
    pub(crate) const DOWN: Self = Self { label: "Down", keys: &[Key::Down], steers: true };
    const RESET: Self = Self::new("Reset", &[Key::Character('r')]);

    pub(crate) const fn new(label: &'static str, keys: &'static [Key]) -> Self {
        Self { label, keys, steers: false }
    }
}
