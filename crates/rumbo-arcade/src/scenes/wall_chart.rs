//! A still picture of a level.

use rumbo::Walls;

use super::wall_map::{self, WallMap};
use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::scene::Point;

const LONG_SIDE: f32 = 1200.0;
/// More would hide the walls.
const MOST_MARKS: usize = 5000;
/// The room that a caption takes for each character, in pixels.
const CHARACTER: Point = [12.0, 16.0];

/// A thing's place, the points of a line to draw through or round it, and its caption.
type Mark = (Point, Vec<Point>, String);

/// Walls, framed to fit a picture.
#[derive(Debug)]
pub struct WallChart<'a> {
    walls: &'a Walls,
    extent: [Point; 2],
    marks: Vec<Mark>,
}

impl<'a> WallChart<'a> {
    /// Frames every wall.
    pub fn new(walls: &'a Walls) -> Self {
        Self { walls, extent: wall_map::extent(walls), marks: Vec::new() }
    }

    /// Marks things that are not walls, and widens the frame to hold them.
    ///
    /// A caption that would cover an earlier one is dropped.
    #[must_use]
    pub fn marked(mut self, marks: impl Iterator<Item = Mark>) -> Self {
        let is_sane = |point: &Point| point.iter().all(|it| it.abs() <= Walls::MAX_COORDINATE);
        let marks = marks.filter(|(place, line, _)| is_sane(place) && line.iter().all(is_sane));
        self.marks = marks.take(MOST_MARKS).collect();
        let [mut low, mut high] = self.extent;
        let margin = (high[0] - low[0]).max(high[1] - low[1]) * 0.03;
        for point in self.marks.iter().flat_map(|(place, line, _)| line.iter().chain([place])) {
            low = [0, 1].map(|axis| low[axis].min(point[axis] - margin));
            high = [0, 1].map(|axis| high[axis].max(point[axis] + margin));
        }
        self.extent = [low, high];

        let (scale, mut taken) = (self.size()[0] / (high[0] - low[0]), Vec::<[Point; 2]>::new());
        for (place, _, caption) in self.marks.iter_mut().filter(|mark| !mark.2.is_empty()) {
            let [x, y] = place.map(|value| value * scale);
            let room =
                [[x, y], [x + CHARACTER[0] * caption.chars().count() as f32, y + CHARACTER[1]]];
            match taken
                .iter()
                .any(|it| (0..2).all(|i| it[0][i] < room[1][i] && room[0][i] < it[1][i]))
            {
                true => caption.clear(),
                false => taken.push(room),
            }
        }
        self
    }

    /// The marks that are shown.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The low and high corners of the frame, in the level's units.
    pub fn extent(&self) -> [Point; 2] {
        self.extent
    }

    /// The frame's width and height in pixels.
    pub fn size(&self) -> Point {
        let [low, high] = self.extent;
        let sides = [high[0] - low[0], high[1] - low[1]];
        sides.map(|side| (side / sides[0].max(sides[1]) * LONG_SIDE).ceil())
    }

    /// The walls as a PNG file, with `title` above them and the frame's coordinates below.
    pub fn to_png(&self, title: &str) -> std::io::Result<Vec<u8>> {
        let mut canvas = Canvas::captioned(self.size())
            .ok_or_else(|| std::io::Error::other("the picture is empty"))?;
        let mut camera = Camera::showing(self.extent);
        camera.resize(canvas.size());
        WallMap::default().draw(&mut canvas, &camera, self.walls);
        for (_, line, _) in &self.marks {
            let lines =
                line.windows(2).map(|ends| [ends[0], ends[1]].map(|end| camera.to_window(end)));
            canvas.lines(lines, 1.0, Ink::GOLD.faded(0.6));
        }
        for (place, _, caption) in &self.marks {
            let [x, y] = camera.to_window(*place);
            canvas.disc([x, y], 3.0, Ink::GOLD);
            let left = (x + 6.0).min(canvas.size()[0] - canvas.text_width(caption, 2.0));
            canvas.text(caption, [left, y - CHARACTER[1] - 2.0], 2.0, Ink::GOLD);
        }

        let [[left, top], [right, bottom]] = self.extent;
        let places = if (right - left).max(bottom - top) < 50.0 { 2 } else { 0 };
        let range = |low: f32, high: f32| format!("{low:.places$} to {high:.places$}");
        canvas.bars(title, &format!("x {}   y {}", range(left, right), range(top, bottom)));
        canvas.to_png()
    }
}
