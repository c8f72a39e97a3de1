use crate::game::rules::HEIGHT;
use crate::shell::scene::Point;

/// The strip above the arena, which holds the score.
pub(super) const STRIP: f32 = 12.0;
pub(crate) const SCREEN_HEIGHT: f32 = STRIP + HEIGHT;

/// Where the arena is on a canvas.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// Of the arena, in real pixels.
    corner: Point,
    /// Real pixels to one of the game's, and to a logical one.
    pub(super) zoom: f32,
    density: f32,
}

impl Layout {
    /// `size` is in real pixels.
    pub(crate) fn new(size: Point, density: f32, width: f32) -> Self {
        let fit = (size[0] / width).min(size[1] / SCREEN_HEIGHT).max(1e-3);
        // Pixels of one size look best, and are worth a little room.
        let zoom = if fit.floor() >= fit * 0.93 { fit.floor() } else { fit };
        let [left, top] = [size[0] - width * zoom, size[1] - SCREEN_HEIGHT * zoom];
        Self { corner: [(left / 2.0).round(), (top / 2.0 + STRIP * zoom).round()], zoom, density }
    }

    pub(super) fn to_pixels(self, place: Point) -> Point {
        [0, 1].map(|axis| self.corner[axis] + place[axis] * self.zoom)
    }

    /// From logical pixels.
    pub(crate) fn to_arena(self, place: Point) -> Point {
        [0, 1].map(|axis| (place[axis] * self.density - self.corner[axis]) / self.zoom)
    }
}
