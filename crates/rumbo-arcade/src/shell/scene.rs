use crate::paint::Canvas;
pub(crate) use crate::paint::Point;

/// Something that runs in a window or a GIF. Its first input is always a [`Input::Resize`].
pub trait Scene {
    /// Reacts to the user.
    fn input(&mut self, input: Input);
    /// Lets `dt` seconds pass.
    fn advance(&mut self, dt: f32);
    /// Paints the whole canvas.
    fn draw(&mut self, canvas: &mut Canvas);
    /// Whether Escape means something to it now. If not, Escape closes its window.
    fn uses_escape(&self) -> bool {
        false
    }
    /// Whether A and D steer it now, so that the keys in their places must too, whatever they type.
    fn is_steered(&self) -> bool {
        false
    }
    /// What a pointer would do to show the scene off, from its present state.
    fn script(&self) -> Vec<Cue> {
        vec![Cue::Wait(8.0)]
    }
}

/// One thing that a scripted pointer does. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub enum Cue {
    Wait(f32),
    Glide(Point, f32),
    Press,
    Release,
    Tap(Key),
    /// Turns the wheel by that many notches, over that time.
    Scroll(f32, f32),
}

/// What the user did. Places and sizes are in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// The window has this size.
    Resize(Point),
    /// The pointer moved here.
    Move(Point),
    /// The main button went down here.
    Press(Point),
    /// The main button came up.
    Release,
    /// A finger besides the one that is the pointer: its number, and its place until it lifts.
    Finger(u32, Option<Point>),
    /// The window lost the focus.
    Blur,
    /// The wheel turned away from the user by this many notches, with the pointer here.
    Scroll(f32, Point),
    /// A key went down.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
}

/// The keys that scenes know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are named as on a keyboard")]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Tab,
    Escape,
    /// What the key types, in lower case.
    Character(char),
}

impl Key {
    /// The key that types a character, on any layout. `code` is the web's name for its place.
    ///
    /// A Latin letter is itself. Other letters, and the row of digits, count as what a US keyboard
    /// has there. So do the keys in the places of A and D, while the scene
    /// [is steered](Scene::is_steered).
    pub fn typing(typed: char, code: &str, is_steering: bool) -> Self {
        let in_place = |prefix| code.strip_prefix(prefix)?.chars().next();
        let meant = match (in_place("Key"), in_place("Digit")) {
            (Some(letter @ ('A' | 'D')), _) if is_steering => letter,
            (Some(letter), _) if !typed.is_ascii() => letter,
            (_, Some(digit)) if !matches!(typed, '+' | '-' | '=') => digit,
            _ => typed,
        };
        Self::Character(meant.to_ascii_lowercase())
    }
}
