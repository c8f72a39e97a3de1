//! Text that goes over the game, or in its place.

use super::colour::*;
use super::painter::{Painter, text_width};
use crate::game::rules::HEIGHT;
use crate::game::scores::Scores;
use crate::paint::font::ADVANCE;

pub(super) const FIRE: [Colour; 7] = [WHITE, YELLOW, YELLOW, ORANGE, ORANGE, RED, RED];
pub(super) const ICE: [Colour; 7] = [WHITE, WHITE, CYAN, CYAN, CYAN, BLUE, BLUE];

pub(super) fn heading(painter: &mut Painter<'_>, text: &str, y: f32, colours: &[Colour]) {
    painter.centred(text, y + 2.0, 2.0, &[NAVY]);
    painter.centred(text, y, 2.0, colours);
}

pub(super) fn logo(painter: &mut Painter<'_>, y: f32) {
    for (drop, colours) in [(4.0, &[NAVY][..]), (2.0, &[WINE]), (0.0, &FIRE)] {
        painter.centred("RUMBO", y + drop, 4.0, colours);
    }
}

pub(crate) fn pause(painter: &mut Painter<'_>, hints: &[&str]) {
    painter.veil([0.0; 2], [painter.width, HEIGHT], SPACE, 128);
    let height = 40.0 + 12.0 * hints.len() as f32;
    painter.block([painter.middle() - 57.0, 103.0], [114.0, height + 2.0], SLATE);
    painter.block([painter.middle() - 56.0, 104.0], [112.0, height], CABINET);
    heading(painter, "PAUSED", 114.0, &ICE);
    for (line, hint) in hints.iter().enumerate() {
        painter.centred(hint, 139.0 + 12.0 * line as f32, 1.0, &[STEEL]);
    }
}

pub(crate) fn pause_button(painter: &mut Painter<'_>) {
    for x in [-3.0, 1.0] {
        painter.block([painter.middle() + x, -10.0], [2.0, 7.0], STEEL);
    }
}

/// It blinks as `seconds` pass.
pub(crate) fn footer(painter: &mut Painter<'_>, text: &str, seconds: f32) {
    let corner = [painter.middle() - (text_width(text) / 2.0).floor(), 226.0];
    painter.outlined(text, corner, if seconds.fract() < 0.65 { YELLOW } else { SLATE });
}

pub(crate) fn scores(painter: &mut Painter<'_>, scores: &Scores, own: Option<usize>, seconds: f32) {
    heading(painter, "HIGH SCORES", 28.0, &FIRE);
    painter.centred("       SCORE  STAGE", 58.0, 1.0, &[SLATE]);
    for (place, entry) in scores.0.iter().enumerate() {
        let stage = if entry.won { "ALL".to_owned() } else { entry.stage.to_string() };
        let colour = match own == Some(place) {
            true if (seconds * 4.0).fract() < 0.5 => WHITE,
            true => GREEN,
            false => [YELLOW, ORANGE, PINK, VIOLET, BLUE][place / 2],
        };
        let row = format!("{:>2}. {:>8}  {stage:>5}", place + 1, entry.points);
        painter.centred(&row, 73.0 + 14.0 * place as f32, 1.0, &[colour]);
    }
}

pub(crate) fn notice(painter: &mut Painter<'_>, text: &str) {
    const MOST_LINES: usize = 8;
    let lines = textwrap::wrap(text.trim_end(), ((painter.width - 8.0) / ADVANCE) as usize);
    let height = 5.0 + 9.0 * lines.len().min(MOST_LINES) as f32;
    painter.block([0.0; 2], [painter.width, height], NAVY);
    painter.block([0.0, height], [painter.width, 1.0], ORANGE);
    for (index, line) in lines.iter().take(MOST_LINES).enumerate() {
        painter.text(line, [4.0, 3.0 + 9.0 * index as f32], 1.0, &[WHITE]);
    }
}
