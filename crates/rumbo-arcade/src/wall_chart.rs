//! A still picture of a level.

use rumbo::Walls;

use crate::camera::Camera;
use crate::paint::{BAR_HEIGHT, Canvas};
use crate::scene::Point;
use crate::scenes::wall_map::{self, WallMap};

const LONG_SIDE: f32 = 1200.0;
/// Leaves room for the captions, however thin the level is.
const LEAST_SIZE: Point = [640.0, 120.0];

/// Walls, framed to fit a picture.
#[derive(Debug)]
pub struct WallChart<'a> {
    walls: &'a Walls,
    extent: [Point; 2],
}

impl<'a> WallChart<'a> {
    /// Frames every wall.
    pub fn new(walls: &'a Walls) -> Self {
        Self { walls, extent: wall_map::extent(walls) }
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
        let [width, height] = [0, 1].map(|axis| self.size()[axis].max(LEAST_SIZE[axis]));
        let mut canvas = Canvas::new(width as u32, (height + 2.0 * BAR_HEIGHT) as u32, 1.0)
            .ok_or_else(|| std::io::Error::other("the picture is empty"))?;
        let mut camera = Camera::showing(self.extent);
        camera.resize(canvas.size());
        WallMap::default().draw(&mut canvas, &camera, self.walls);

        let [[left, top], [right, bottom]] = self.extent;
        let places = if (right - left).max(bottom - top) < 50.0 { 2 } else { 0 };
        let range = |low: f32, high: f32| format!("{low:.places$} to {high:.places$}");
        canvas.bars(title, &format!("x {}   y {}", range(left, right), range(top, bottom)));
        canvas.to_png()
    }
}
