//! Blocks, sprites and text in the game's own pixels. It writes straight to the canvas, with no
//! smoothing, so it is sharp and quick at any size.

use std::ops::Range;

use rumbo::{Angle, Turn};

use super::colour::{CABINET, Colour, NAVY, SPACE, blend};
use super::layout::{Layout, STRIP};
use super::sprites::Frame;
use crate::game::rules::HEIGHT;
use crate::paint::{Canvas, font};
use crate::shell::scene::Point;

pub(crate) struct Painter<'a> {
    pixels: &'a mut [[u8; 4]],
    stride: usize,
    layout: Layout,
    /// The columns and rows that may be drawn on.
    bounds: [Range<usize>; 2],
    pub(super) width: f32,
    /// Added to every place.
    pub(super) shake: Point,
}

/// How a sprite is drawn.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) turn: Turn,
    pub(super) size: f32,
    /// A colour, and how much of it to mix in, out of 256.
    pub(super) tint: (Colour, u16),
}

impl Style {
    pub(super) const PLAIN: Self = Self { turn: Turn::ZERO, size: 1.0, tint: (SPACE, 0) };
}

fn opaque([red, green, blue]: Colour) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}

impl<'a> Painter<'a> {
    /// Clears the canvas to an empty arena of that width.
    pub(crate) fn new(canvas: &'a mut Canvas, width: f32) -> Self {
        let [stride, rows] = canvas.real_size();
        let layout = Layout::new([stride as f32, rows as f32], canvas.scale(), width);
        let bounds = [0..stride, 0..rows];
        let mut painter = Self { pixels: &mut [], stride, layout, bounds, width, shake: [0.0; 2] };
        let [frame, _] = painter.cover([-1.0, 0.0], [width + 2.0, 0.0]);
        painter.bounds = painter.cover([0.0, -STRIP], [width, STRIP + HEIGHT]);
        painter.pixels = canvas.confine_to(frame.clone());
        let [across, down] = painter.bounds.clone();
        for (y, row) in painter.pixels.chunks_exact_mut(stride).enumerate() {
            if down.contains(&y) {
                row[frame.start..across.start].fill(opaque(NAVY));
                row[across.clone()].fill(opaque(SPACE));
                row[across.end..frame.end].fill(opaque(NAVY));
            } else {
                row[frame.clone()].fill(opaque(CABINET));
            }
        }
        painter
    }

    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    pub(super) fn middle(&self) -> f32 {
        (self.width / 2.0).floor()
    }

    fn to_pixels(&self, place: Point) -> Point {
        self.layout.to_pixels([0, 1].map(|axis| place[axis] + self.shake[axis]))
    }

    fn clip(&self, low: Point, high: Point) -> [Range<usize>; 2] {
        [0, 1].map(|axis| {
            let Range { start, end } = self.bounds[axis];
            let low = ((low[axis] + 0.5) as usize).clamp(start, end);
            low..((high[axis] + 0.5) as usize).clamp(low, end)
        })
    }

    fn cover(&self, corner: Point, size: Point) -> [Range<usize>; 2] {
        let far = [0, 1].map(|axis| corner[axis] + size[axis]);
        self.clip(self.to_pixels(corner), self.to_pixels(far))
    }

    pub(super) fn block(&mut self, corner: Point, size: Point, colour: Colour) {
        let [across, down] = self.cover(corner, size);
        for y in down {
            self.pixels[y * self.stride..][across.clone()].fill(opaque(colour));
        }
    }

    /// A block, by its middle.
    pub(super) fn dot(&mut self, [x, y]: Point, size: Point, colour: Colour) {
        self.block([x - size[0] / 2.0, y - size[1] / 2.0], size, colour);
    }

    /// A block that lets what is behind it show. `share` is out of 256.
    pub(super) fn veil(&mut self, corner: Point, size: Point, colour: Colour, share: u16) {
        let [across, down] = self.cover(corner, size);
        for y in down {
            for pixel in &mut self.pixels[y * self.stride..][across.clone()] {
                *pixel = opaque(blend([pixel[0], pixel[1], pixel[2]], colour, share));
            }
        }
    }

    pub(super) fn sprite(&mut self, frame: &Frame, middle: Point, style: Style) {
        let (sin, cos) = (Angle::ZERO + style.turn).sin_cos();
        let (zoom, half) =
            (self.layout.zoom * style.size, frame.size.map(|side| side as f32 / 2.0));
        // With a corner on a whole pixel, an upright sprite keeps its shape as it moves.
        let middle = self.to_pixels(middle);
        let middle = [0, 1].map(|i| (middle[i] - half[i] * zoom).round() + half[i] * zoom);
        let reach = [0, 1].map(|i| (half[i] * cos.abs() + half[1 - i] * sin.abs()) * zoom);
        let [across, down] =
            self.clip([0, 1].map(|i| middle[i] - reach[i]), [0, 1].map(|i| middle[i] + reach[i]));
        let (sin, cos) = (sin / zoom, cos / zoom);
        for y in down {
            let row = &mut self.pixels[y * self.stride..][across.clone()];
            let (dx, dy) = (across.start as f32 + 0.5 - middle[0], y as f32 + 0.5 - middle[1]);
            let (mut u, mut v) = (half[0] + dx * cos + dy * sin, half[1] - dx * sin + dy * cos);
            for pixel in row {
                if let Some(colour) = frame.at(u, v) {
                    *pixel = opaque(blend(colour, style.tint.0, style.tint.1));
                }
                (u, v) = (u + cos, v - sin);
            }
        }
    }

    /// A line of text from its top left, with a colour for each of its seven rows, or one for all.
    pub(super) fn text(&mut self, text: &str, [x, y]: Point, dot: f32, colours: &[Colour]) {
        for [column, row] in font::dots(text) {
            let colour = colours[row as usize % colours.len()];
            self.block([x + column * dot, y + row * dot], [dot; 2], colour);
        }
    }

    /// Small text that can be read over anything.
    pub(super) fn outlined(&mut self, text: &str, [x, y]: Point, colour: Colour) {
        for [column, row] in font::dots(text) {
            self.block([x + column - 1.0, y + row - 1.0], [3.0; 2], SPACE);
        }
        self.text(text, [x, y], 1.0, &[colour]);
    }

    pub(super) fn centred(&mut self, text: &str, y: f32, dot: f32, colours: &[Colour]) {
        let x = self.middle() - (text_width(text) * dot / 2.0).floor();
        self.text(text, [x, y], dot, colours);
    }
}

pub(super) fn text_width(text: &str) -> f32 {
    text.chars().count() as f32 * font::ADVANCE - 1.0
}
