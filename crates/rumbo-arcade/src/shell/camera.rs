use crate::paint::BAR_HEIGHT;
use crate::shell::scene::Point;

/// Maps a world to the window. It works in `f64`, so that levels far from the origin hold still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The low and high corners of what is shown at a magnification of one.
    subject: [Point; 2],
    window: Point,
    /// How much of the window is covered at its top, and again at its bottom.
    bar: f32,
    centre: [f64; 2],
    magnification: f64,
}

impl Camera {
    pub(crate) fn showing(subject: [Point; 2]) -> Self {
        let [low, high] = subject;
        let centre = [0, 1].map(|axis| (f64::from(low[axis]) + f64::from(high[axis])) / 2.0);
        Self { subject, window: [1.0; 2], bar: BAR_HEIGHT, centre, magnification: 1.0 }
    }

    /// For a picture with no bars of text.
    pub(crate) fn without_bars(self) -> Self {
        Self { bar: 0.0, ..self }
    }

    pub(crate) fn resize(&mut self, window: Point) {
        self.window = window;
    }

    pub(crate) fn show_everything(&mut self) {
        *self = Self { window: self.window, bar: self.bar, ..Self::showing(self.subject) };
    }

    /// Shows everything if it can at `least_scale`, and otherwise the part that is round `point`.
    pub(crate) fn follow(&mut self, point: Point, least_scale: f64) {
        self.show_everything();
        self.magnification = (least_scale / self.scale()).max(1.0);
        let ([low, high], room) = (self.subject, self.room());
        for axis in 0..2 {
            let hidden = f64::from(high[axis] - low[axis]) - room[axis] / self.scale();
            let slack = hidden.max(0.0) / 2.0;
            self.centre[axis] += (f64::from(point[axis]) - self.centre[axis]).clamp(-slack, slack);
        }
    }

    fn room(&self) -> [f64; 2] {
        [self.window[0], self.window[1] - 2.0 * self.bar].map(|side| f64::from(side.max(1.0)))
    }

    pub(crate) fn middle(&self) -> Point {
        self.window.map(|side| side / 2.0)
    }

    /// Logical pixels to one unit of the world.
    pub(crate) fn scale(&self) -> f64 {
        let ([low, high], room) = (self.subject, self.room());
        let fit = |axis: usize| room[axis] / f64::from(high[axis] - low[axis]);
        fit(0).min(fit(1)) * self.magnification
    }

    pub(crate) fn to_window(self, point: Point) -> Point {
        let (scale, middle) = (self.scale(), self.middle());
        [0, 1].map(|axis| {
            ((f64::from(point[axis]) - self.centre[axis]) * scale) as f32 + middle[axis]
        })
    }

    pub(crate) fn to_world(self, place: Point) -> Point {
        let (scale, middle) = (self.scale(), self.middle());
        [0, 1]
            .map(|axis| (f64::from(place[axis] - middle[axis]) / scale + self.centre[axis]) as f32)
    }

    pub(crate) fn length(&self, length: f32) -> f32 {
        (f64::from(length) * self.scale()) as f32
    }

    /// The nearest place that is `margin` clear of the window's edges and bars.
    pub(crate) fn inside(&self, place: Point, margin: f32) -> Point {
        let margins = [margin, margin + self.bar];
        [0, 1].map(|axis| place[axis].min(self.window[axis] - margins[axis]).max(margins[axis]))
    }

    /// Slides the world so that what was at `from` in the window is at `to`.
    pub(crate) fn pan(&mut self, from: Point, to: Point) {
        let scale = self.scale();
        self.centre =
            [0, 1].map(|axis| self.centre[axis] - f64::from(to[axis] - from[axis]) / scale);
    }

    /// Magnifies by `factor`, and keeps what is at `pivot` in place.
    pub(crate) fn zoom(&mut self, factor: f32, pivot: Point) {
        self.pan(pivot, self.middle());
        self.magnification = (self.magnification * f64::from(factor)).clamp(0.25, 20_000.0);
        self.pan(self.middle(), pivot);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_pivot_and_panning_follows_the_pointer() {
        let mut camera = Camera::showing([[1e6, 0.0], [1e6 + 800.0, 100.0]]);
        camera.resize([800.0, 600.0]);
        let spot = [1e6 + 100.0, 50.0];
        assert_eq!(camera.to_window(spot), [100.0, 300.0]);
        camera.zoom(4.0, [100.0, 300.0]);
        assert_eq!((camera.to_window(spot), camera.scale()), ([100.0, 300.0], 4.0));
        camera.pan([0.0, 0.0], [8.0, -4.0]);
        assert_eq!(camera.to_world([108.0, 296.0]), spot);
    }

    #[test]
    fn following_shows_all_in_a_large_window_and_stops_at_the_edges_in_a_small_one() {
        let mut camera = Camera::showing([[0.0, 0.0], [800.0, 400.0]]).without_bars();
        for (window, point, place) in [
            ([1600.0, 800.0], [10.0, 20.0], [20.0, 40.0]),
            ([200.0, 600.0], [300.0, 20.0], [100.0, 120.0]),
            ([200.0, 200.0], [790.0, 20.0], [190.0, 20.0]),
        ] {
            camera.resize(window);
            camera.follow(point, 1.0);
            assert_eq!(camera.to_window(point), place);
        }
    }
}
