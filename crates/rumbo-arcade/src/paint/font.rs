//! Capitals, digits and signs of five dots by seven.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::point::Point;
use super::{Canvas, Ink};

/// Dots from one character to the next.
pub(crate) const ADVANCE: f32 = 6.0;

/// Each line of the file is a character, then its seven rows.
static GLYPHS: LazyLock<BTreeMap<char, &str>> = LazyLock::new(|| {
    let glyph = |line: &'static str| Some((line.chars().next()?, line.split_once(' ')?.1));
    include_str!("font.txt").lines().filter_map(glyph).collect()
});

/// The column and row of each dot in a line. A character with no glyph shows as `?`.
pub(crate) fn dots(text: &str) -> impl Iterator<Item = Point> {
    let characters = text.chars().enumerate().filter(|&(_, character)| character != ' ');
    characters.flat_map(|(place, character)| {
        let rows = GLYPHS.get(&character.to_ascii_uppercase()).unwrap_or(&GLYPHS[&'?']);
        rows.split(' ').enumerate().flat_map(move |(y, row)| {
            row.match_indices('#').map(move |(x, _)| [place as f32 * ADVANCE + x as f32, y as f32])
        })
    })
}

impl Canvas {
    /// Draws one line, with dots about `dot` wide.
    pub(crate) fn text(&mut self, text: &str, corner: Point, dot: f32, ink: Ink) {
        let dot = self.whole_pixels(dot);
        let [left, top] = corner.map(|value| (value * self.scale()).round() / self.scale());
        for [x, y] in dots(text) {
            self.block([left + x * dot, top + y * dot], [dot; 2], ink);
        }
    }

    pub(crate) fn text_width(&self, text: &str, dot: f32) -> f32 {
        text.chars().count() as f32 * ADVANCE * self.whole_pixels(dot)
    }

    fn whole_pixels(&self, length: f32) -> f32 {
        (length * self.scale()).floor().max(1.0) / self.scale()
    }
}

#[cfg(test)]
mod tests {
    use super::GLYPHS;

    #[test]
    fn every_printable_ascii_character_has_a_whole_glyph() {
        for character in ('!'..='~').chain(['°']) {
            let rows = GLYPHS[&character.to_ascii_uppercase()].split(' ');
            assert_eq!(rows.map(str::len).collect::<Vec<_>>(), [5; 7], "{character}");
        }
    }
}
