//! The pictures in `sprites.txt`.
//!
//! Each begins with a line of its names, the word `upright` if it never turns, and the letter of
//! the colour that it bursts in. Its frames follow side by side, nose up. Only the left half is
//! written, up to the middle column.

use std::sync::LazyLock;

use super::colour::{self, Colour};

pub(super) struct Frame {
    pub(super) size: [usize; 2],
    dots: Vec<Option<Colour>>,
}

pub(super) struct Sprite {
    names: Vec<&'static str>,
    pub(super) is_upright: bool,
    pub(super) colour: Colour,
    frames: Vec<Frame>,
}

static SPRITES: LazyLock<Vec<Sprite>> =
    LazyLock::new(|| include_str!("sprites.txt").split("\n\n").filter_map(Sprite::read).collect());

impl Frame {
    #[inline]
    pub(super) fn at(&self, x: f32, y: f32) -> Option<Colour> {
        let [width, height] = self.size;
        let is_inside = x >= 0.0 && y >= 0.0 && x < width as f32 && y < height as f32;
        if is_inside { self.dots[y as u32 as usize * width + x as u32 as usize] } else { None }
    }
}

impl Sprite {
    fn read(text: &'static str) -> Option<Self> {
        let mut lines = text.lines();
        let mut names: Vec<&str> = lines.next()?.split(' ').collect();
        let colour = colour::by_letter(names.pop()?.chars().next()?)?;
        let is_upright = names.pop_if(|&mut word| word == "upright").is_some();
        let rows: Vec<Vec<&str>> = lines.map(|line| line.split(' ').collect()).collect();
        let frame = |index: usize| {
            let halves = rows.iter().map(|row| row[index].chars());
            let letters = halves.flat_map(|half| half.clone().chain(half.rev().skip(1)));
            let size = [rows[0][index].len() * 2 - 1, rows.len()];
            Frame { size, dots: letters.map(colour::by_letter).collect() }
        };
        let frames = (0..rows.first()?.len()).map(frame).collect();
        Some(Self { names, is_upright, colour, frames })
    }

    pub(super) fn find(name: &str) -> Option<&'static Self> {
        SPRITES.iter().find(|sprite| sprite.names.contains(&name))
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        SPRITES.iter().flat_map(|sprite| sprite.names.iter().copied())
    }

    /// The first in the file stands in for any that is not there.
    pub(super) fn named(name: &str) -> &'static Self {
        Self::find(name).unwrap_or(&SPRITES[0])
    }

    pub(super) fn frame(&self, beat: usize) -> &Frame {
        &self.frames[beat % self.frames.len()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::missions;

    #[test]
    fn every_sprite_is_whole_and_the_campaign_lacks_none() {
        assert_eq!(SPRITES.len(), include_str!("sprites.txt").split("\n\n").count());
        for sprite in SPRITES.iter() {
            let is_whole = |frame: &Frame| frame.dots.len() == frame.size[0] * frame.size[1];
            assert!(sprite.frames.iter().all(is_whole), "{:?}", sprite.names);
        }
        for kind in missions(&[]).iter().flat_map(|mission| &mission.kinds) {
            assert!(Sprite::find(&kind.look).is_some(), "{}", kind.look);
        }
    }
}
