//! Thousands of small discs in a frame, which would take many times longer as paths.

use super::fill::Brush;
use super::point::Point;
use super::{Canvas, Ink};

impl Canvas {
    /// Fills discs of one size.
    pub(crate) fn dots(&mut self, centres: impl IntoIterator<Item = Point>, radius: f32, ink: Ink) {
        let (scale, size, brush) = (self.scale(), self.real_size(), Brush::new(ink));
        let radius = (radius * scale).max(0.5);
        // Near the rim, `(r² - d²) / 2r` is about the distance inside it.
        let (rim, slope) = (radius * radius + radius, 0.5 / radius);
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
                for pixel in pixels[row * size[0]..][columns.clone()].chunks_exact_mut(1) {
                    brush.paint(pixel, ((left - across * across) * slope).clamp(0.0, 1.0));
                    across += 1.0;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_on_and_off_the_picture_look_like_discs() {
        let centres = [[10.3, 9.6], [-1.0, 20.0], [29.5, 31.0], [500.0, 9.0]];
        let mut dots = Canvas::new(60, 60, 2.0).unwrap();
        dots.clear();
        let mut discs = dots.clone();
        dots.dots(centres, 3.0, Ink::CORAL);
        centres.into_iter().for_each(|centre| discs.disc(centre, 3.0, Ink::CORAL));
        let channels = dots.pixels().as_flattened().iter().zip(discs.pixels().as_flattened());
        assert!(channels.map(|(a, b)| a.abs_diff(*b)).max() < Some(32));
    }
}
