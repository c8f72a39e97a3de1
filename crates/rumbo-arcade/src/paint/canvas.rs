use std::ops::Range;

use tiny_skia::{LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::fill::{Brush, fill_path};
use super::point::Point;
use super::{Ink, clip};

/// Pixels to draw on. Drawing is in logical pixels, of which each covers `scale` real ones.
#[derive(Clone, Debug)]
pub struct Canvas {
    pixmap: Pixmap,
    scale: f32,
    /// If set, all is background outside these columns, and need not be painted or read again.
    busy_columns: Option<Range<usize>>,
    /// How many frames a window has had since those columns were set.
    copies: u8,
}

impl Canvas {
    /// A canvas of that many real pixels. `None` if it would have none.
    pub fn new(width: u32, height: u32, scale: f32) -> Option<Self> {
        Some(Self { pixmap: Pixmap::new(width, height)?, scale, busy_columns: None, copies: 0 })
    }

    /// Red, green, blue and alpha, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.pixmap.data().as_chunks().0
    }

    /// Fills a window's buffer, which holds `0x00rrggbb`. It has the frame from `age` calls ago,
    /// or anything at all if that is zero.
    pub fn copy_to(&mut self, buffer: &mut [u32], age: u8) {
        let has_background = (1..=self.copies).contains(&age);
        self.copies = self.copies.saturating_add(1);
        // Shifts and masks, which SSE2 does four at a time. It cannot swap bytes.
        let packed = |pixel: [u8; 4]| {
            let pixel = u32::from_le_bytes(pixel);
            (pixel & 0xff) << 16 | pixel & 0xff00 | pixel >> 16 & 0xff
        };
        let [width, _] = self.real_size();
        let busy = self.busy_columns.clone().unwrap_or(0..width);
        for (to, from) in buffer.chunks_exact_mut(width).zip(self.pixels().chunks_exact(width)) {
            to[busy.clone()]
                .iter_mut()
                .zip(&from[busy.clone()])
                .for_each(|(to, &from)| *to = packed(from));
            if !has_background {
                to[..busy.start].fill(packed(from[0]));
                to[busy.end..].fill(packed(from[width - 1]));
            }
        }
    }

    pub(crate) fn real_size(&self) -> [usize; 2] {
        [self.pixmap.width(), self.pixmap.height()].map(|side| side as usize)
    }

    /// All the pixels, with background outside `columns`. The caller must draw only within them.
    pub(crate) fn confine_to(&mut self, columns: Range<usize>) -> &mut [[u8; 4]] {
        if self.busy_columns.as_ref() != Some(&columns) {
            self.clear();
            (self.busy_columns, self.copies) = (Some(columns), 0);
        }
        self.pixmap.data_mut().as_chunks_mut().0
    }

    pub(super) fn anywhere(&mut self) -> &mut Pixmap {
        self.busy_columns = None;
        &mut self.pixmap
    }

    /// The picture as a PNG file.
    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        self.pixmap.encode_png().map_err(std::io::Error::other)
    }

    /// The size in logical pixels.
    pub fn size(&self) -> Point {
        [self.pixmap.width(), self.pixmap.height()].map(|side| side as f32 / self.scale)
    }

    pub(crate) fn scale(&self) -> f32 {
        self.scale
    }

    pub(crate) fn clear(&mut self) {
        self.anywhere().fill(Ink::SPACE.color());
    }

    /// Takes on the pixels of `other`, unless the two differ in size.
    pub(crate) fn copy_from(&mut self, other: &Self) -> bool {
        let alike = (self.size(), self.scale) == (other.size(), other.scale);
        if alike {
            self.anywhere().data_mut().copy_from_slice(other.pixmap.data());
        }
        alike
    }

    pub(crate) fn line(&mut self, ends: [Point; 2], width: f32, ink: Ink) {
        self.lines([ends], width, ink);
    }

    /// Strokes segments. Those that follow on from each other are joined.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = [Point; 2]>, width: f32, ink: Ink) {
        let (mut path, size) = (PathBuilder::new(), self.size());
        for [from, to] in lines.into_iter().filter_map(|ends| clip::to_window(ends, size, width)) {
            if path.last_point() != Some((from[0], from[1]).into()) {
                path.move_to(from[0], from[1]);
            }
            path.line_to(to[0], to[1]);
        }
        self.stroke(path.finish(), width, ink);
    }

    /// Fills a circle.
    pub fn disc(&mut self, [x, y]: Point, radius: f32, ink: Ink) {
        self.fill(PathBuilder::from_circle(x, y, radius), ink);
    }

    pub(crate) fn circle(&mut self, [x, y]: Point, radius: f32, width: f32, ink: Ink) {
        self.stroke(PathBuilder::from_circle(x, y, radius), width, ink);
    }

    pub(crate) fn polygon(&mut self, corners: &[Point], ink: Ink) {
        self.fill(closed_path(corners), ink);
    }

    pub(crate) fn outline(&mut self, corners: &[Point], width: f32, ink: Ink) {
        self.stroke(closed_path(corners), width, ink);
    }

    /// A box on whole real pixels, so that its edges are sharp.
    pub(crate) fn block(&mut self, corner: Point, size: Point, ink: Ink) {
        let [x, y, width, height] =
            [corner[0], corner[1], size[0], size[1]].map(|value| (value * self.scale).round());
        let ([columns, rows], brush) = (self.real_size(), Brush::new(ink));
        let span = |start: f32, length: f32, end: usize| {
            (start as usize).min(end)..((start + length.max(0.0)) as usize).min(end)
        };
        let pixels = self.anywhere().data_mut().as_chunks_mut().0;
        for row in span(y, height, rows) {
            brush.paint(&mut pixels[row * columns..][span(x, width, columns)], 1.0);
        }
    }

    fn fill(&mut self, path: Option<Path>, ink: Ink) {
        if let Some(path) = path.and_then(|path| path.transform(self.transform())) {
            fill_path(self.anywhere(), &path, ink);
        }
    }

    fn stroke(&mut self, path: Option<Path>, width: f32, ink: Ink) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        match path {
            Some(path) if width <= self.hairline() => {
                let (mut paint, transform) = (Paint::default(), self.transform());
                paint.set_color(ink.color());
                self.anywhere().stroke_path(&path, &paint, &stroke, transform, None);
            }
            _ => self.fill(path.and_then(|path| path.stroke(&stroke, self.scale)), ink),
        }
    }

    /// The width of one real pixel. Lines this thin need no outline, and are drawn faster.
    pub(crate) fn hairline(&self) -> f32 {
        0.999 / self.scale
    }

    fn transform(&self) -> Transform {
        Transform::from_scale(self.scale, self.scale)
    }
}

fn closed_path(corners: &[Point]) -> Option<Path> {
    let (&[x, y], rest) = corners.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.close();
    path.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_gets_every_pixel_whether_or_not_drawing_is_confined() {
        let (mut canvas, mut window) = (Canvas::new(4, 1, 1.0).unwrap(), [0; 4]);
        canvas.confine_to(1..3)[2] = [1, 2, 3, 255];
        canvas.block([0.0; 2], [1.0; 2], Ink::GOLD);
        canvas.copy_to(&mut window, 1);
        assert_eq!(window, [0xffd166, 0x0b1020, 0x010203, 0x0b1020]);

        canvas.confine_to(1..3)[1] = [1, 2, 3, 255];
        canvas.copy_to(&mut window, 1);
        assert_eq!(window, [0x0b1020, 0x010203, 0x0b1020, 0x0b1020]);
        for (age, edge) in [(2, 0x0b1020), (0, 0x0b1020), (1, 7)] {
            window = [7; 4];
            canvas.copy_to(&mut window, age);
            assert_eq!(window, [edge, 0x010203, 0x0b1020, edge]);
        }
    }
}
