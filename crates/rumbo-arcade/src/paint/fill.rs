//! Fills paths in one colour, by the exact area that they cover of each pixel.
//!
//! tiny-skia supersamples, and runs its whole pipeline for each span, which is too slow for a frame
//! of a dense display. Here the cost is that of the outline, and a plain blend of what lies within.

use std::mem::take;

use tiny_skia::{Path, PathSegment, Pixmap, Point};

use super::Ink;

/// How far a flattened curve may stray, in pixels.
const TOLERANCE: f32 = 0.05;

/// Fills by the non-zero winding rule. The path is in real pixels.
pub(super) fn fill_path(pixmap: &mut Pixmap, path: &Path, ink: Ink) {
    let [width, height] = [pixmap.width(), pixmap.height()].map(|side| side as usize);
    let span = |low: f32, high: f32, end| (low as usize).min(end)..(high.ceil() as usize).min(end);
    let bounds = path.bounds();
    let columns = span(bounds.left(), bounds.right(), width);
    let mut waiting = edges_of(path, columns.start as f32);
    waiting.sort_unstable_by(|a, b| b.top.total_cmp(&a.top));

    let (mut active, mut row) = (Vec::new(), Row::new(columns.len()));
    let (pixels, brush) = (pixmap.data_mut().as_chunks_mut().0, Brush::new(ink));
    for y in span(bounds.top(), bounds.bottom(), height) {
        let (top, bottom) = (y as f32, y as f32 + 1.0);
        while let Some(edge) = waiting.pop_if(|edge| edge.top < bottom) {
            active.push(edge);
        }
        active.retain(|edge| edge.bottom > top);
        for edge in &active {
            let (from, to) = (edge.top.max(top), edge.bottom.min(bottom));
            row.cross(edge.x_at(from), edge.x_at(to), (to - from) * edge.winding);
        }
        row.paint(&mut pixels[y * width..][columns.clone()], brush);
    }
}

/// An ink, ready to blend.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    colour: u32,
    /// From 0 to 256.
    opacity: f32,
}

impl Brush {
    pub(super) fn new(ink: Ink) -> Self {
        let it = ink.color().to_color_u8();
        let colour = u32::from_le_bytes([it.red(), it.green(), it.blue(), 255]);
        Self { colour, opacity: ink.color().alpha() * 256.0 }
    }

    /// Paints pixels that are each covered by that much, from 0 to 1.
    #[inline]
    pub(super) fn paint(self, pixels: &mut [[u8; 4]], cover: f32) {
        // Two channels go in each multiplication.
        const EVEN: u32 = 0x00ff_00ff;
        match (self.opacity * cover + 0.5) as u32 {
            0 => {}
            256.. => pixels.fill(self.colour.to_le_bytes()),
            share => {
                let scaled = |colour: u32| (colour & EVEN) * share + 0x0080_0080;
                let (even, odd, rest) =
                    (scaled(self.colour), scaled(self.colour >> 8), 256 - share);
                for pixel in pixels {
                    let old = u32::from_le_bytes(*pixel);
                    let even = (even + (old & EVEN) * rest) >> 8 & EVEN;
                    *pixel = (even | (odd + (old >> 8 & EVEN) * rest) & !EVEN).to_le_bytes();
                }
            }
        }
    }
}

struct Edge {
    top: f32,
    bottom: f32,
    x_at_top: f32,
    slope: f32,
    /// 1 if the path runs down it, and -1 if up.
    winding: f32,
}

impl Edge {
    fn x_at(&self, y: f32) -> f32 {
        self.x_at_top + (y - self.top) * self.slope
    }
}

/// The path as straight edges, with x counted from `left`. Every contour must be closed.
fn edges_of(path: &Path, left: f32) -> Vec<Edge> {
    let mut edges = Vec::with_capacity(4 * path.len());
    let mut add = |from: Point, to: Point| {
        let (top, bottom, winding) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        if slope.is_finite() {
            edges.push(Edge {
                top: top.y,
                bottom: bottom.y,
                x_at_top: top.x - left,
                slope,
                winding,
            });
        }
        to
    };
    let (mut start, mut last) = (Point::zero(), Point::zero());
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => (start, last) = (to, to),
            PathSegment::LineTo(to) => last = add(last, to),
            PathSegment::Close => last = add(last, start),
            PathSegment::QuadTo(control, to) => {
                let (from, lead) = (last, control - last);
                let bend = to - control - lead;
                let steps = ((bend.length() / (4.0 * TOLERANCE)).sqrt() as u16).min(255) + 1;
                for t in (1..steps).map(|step| f32::from(step) / f32::from(steps)) {
                    let along =
                        |from: f32, lead: f32, bend: f32| from + (2.0 * lead + bend * t) * t;
                    let [x, y] = [along(from.x, lead.x, bend.x), along(from.y, lead.y, bend.y)];
                    last = add(last, Point::from_xy(x, y));
                }
                last = add(last, to);
            }
            PathSegment::CubicTo(..) => unreachable!("circles and joins are quadratic"),
        }
    }
    edges
}

/// For one row, how much more each pixel is covered than the one on its left.
struct Row {
    width: f32,
    steps: Vec<f32>,
    /// A bit for each step that may not be zero.
    touched: Vec<u64>,
}

impl Row {
    fn new(width: usize) -> Self {
        let cells = width + 2;
        Self { width: width as f32, steps: vec![0.0; cells], touched: vec![0; cells.div_ceil(64)] }
    }

    /// Adds an edge that goes from one x to another while it descends by `height`.
    fn cross(&mut self, from: f32, to: f32, height: f32) {
        let (left, right) = if from < to { (from, to) } else { (to, from) };
        let mut x = left.clamp(0.0, self.width);
        let (mut cell, end) = (x as usize, right.clamp(0.0, self.width));
        if right - left < 1e-3 || end == x {
            return self.add(cell, x, height);
        }
        let descent = height / (right - left);
        if left < 0.0 {
            self.add(0, 0.0, descent * -left);
        }
        while x < end {
            let next = end.min(cell as f32 + 1.0);
            self.add(cell, (x + next) / 2.0, descent * (next - x));
            (x, cell) = (next, cell + 1);
        }
    }

    /// Covers what is right of `x`, which is in `cell`, by `height`.
    fn add(&mut self, cell: usize, x: f32, height: f32) {
        let beyond = height * (x - cell as f32);
        for (cell, step) in [(cell, height - beyond), (cell + 1, beyond)] {
            self.steps[cell] += step;
            self.touched[cell / 64] |= 1 << (cell % 64);
        }
    }

    /// Leaves the row empty.
    fn paint(&mut self, pixels: &mut [[u8; 4]], brush: Brush) {
        let (mut start, mut cover) = (0, 0.0_f32);
        for (word, bits) in self.touched.iter_mut().enumerate() {
            let mut bits = take(bits);
            while bits != 0 {
                let cell = word * 64 + bits.trailing_zeros() as usize;
                let end = cell.min(pixels.len());
                brush.paint(&mut pixels[start..end], cover.abs().min(1.0));
                (start, cover, bits) =
                    (end, cover + take(&mut self.steps[cell]), bits & (bits - 1));
            }
        }
        brush.paint(&mut pixels[start..], cover.abs().min(1.0));
    }
}

#[cfg(test)]
mod tests {
    use tiny_skia::{FillRule, LineCap, Paint, PathBuilder, Stroke, Transform};

    use super::*;

    #[test]
    fn shapes_on_and_off_the_picture_match_tiny_skia_to_within_its_sampling() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut paint = Paint::default();
        for round in 0..300 {
            let [x, y, x2, y2, x3, y3] = [(); 6].map(|()| rng.f32() * 160.0 - 40.0);
            let mut path = PathBuilder::new();
            path.move_to(x, y);
            path.line_to(x2, y2);
            let stroke = Stroke { width: 9.0, line_cap: LineCap::Round, ..Stroke::default() };
            let path = match round % 3 {
                0 => PathBuilder::from_circle(x, y, x2.abs() + 1.0),
                1 => path.finish().unwrap().stroke(&stroke, 1.0),
                _ => {
                    path.line_to(x3, y3);
                    path.close();
                    path.finish()
                }
            };
            let (path, ink) = (path.unwrap(), Ink::GOLD.faded([1.0, 0.4][round % 2]));
            let mut ours = Pixmap::new(70, 80).unwrap();
            ours.fill(Ink::SPACE.color());
            let mut theirs = ours.clone();
            fill_path(&mut ours, &path, ink);
            paint.set_color(ink.color());
            theirs.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);

            let gaps = ours.data().iter().zip(theirs.data()).map(|(a, b)| a.abs_diff(*b));
            assert!(gaps.clone().max() < Some(100), "{path:?}");
            assert!(gaps.filter(|&gap| gap > 2).count() < 3 * 400, "{path:?}");
        }
    }
}
