//! Thousands of small discs in a frame, which would take many times longer as paths.

use super::point::Point;
use super::{Canvas, Ink};

impl Canvas {
    /// Fills opaque discs of one size.
    pub(crate) fn dots(&mut self, centres: impl IntoIterator<Item = Point>, radius: f32, ink: Ink) {
        let (scale, size, colour) = (self.scale(), self.real_size(), ink.color().to_color_u8());
        let colour = [colour.red(), colour.green(), colour.blue()].map(i32::from);
        let radius = (radius * scale).max(0.5);
        // Near the rim, `(r² - d²) / 2r` is about the distance inside it.
        let (rim, slope) = (radius * radius + radius, 128.0 / radius);
        let pixels = self.anywhere().data_mut().as_chunks_mut::<4>().0;
        for centre in centres {
            let [x, y] = centre.map(|value| value * scale - 0.5);
            let span = |middle: f32, end: usize| {
                let limit = |value: f32| (value as usize).min(end);
                limit(middle - radius + 0.5)..limit(middle + radius + 1.5)
            };
            let columns = span(x, size[0]);
            for row in span(y, size[1]) {
                let left = rim - (row as f32 - y) * (row as f32 - y);
                let mut across = columns.start as f32 - x;
                for pixel in &mut pixels[row * size[0]..][columns.clone()] {
                    let cover = (((left - across * across) * slope) as i32).clamp(0, 256);
                    for (channel, ink) in pixel.iter_mut().zip(colour) {
                        *channel = (i32::from(*channel)
                            + (((ink - i32::from(*channel)) * cover) >> 8))
                            as u8;
                    }
                    across += 1.0;
                }
            }
        }
    }
}
