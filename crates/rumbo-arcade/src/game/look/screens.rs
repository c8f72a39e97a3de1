//! Text that goes over the game, or in its place.

use super::colour::*;
use super::painter::{Painter, text_width};
use crate::game::counted;
use crate::game::menu::Button;
use crate::game::rules::HEIGHT;
use crate::game::scores::{Board, Entry, Scores};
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

pub(crate) fn pause(painter: &mut Painter<'_>) {
    painter.veil([0.0; 2], [painter.width, HEIGHT], SPACE, 128);
    heading(painter, "PAUSED", 56.0, &ICE);
}

pub(crate) fn ready(painter: &mut Painter<'_>) {
    heading(painter, "READY", 56.0, &ICE);
}

/// In the strip: where to press for a pause, and that the sound is off.
pub(crate) fn signs(painter: &mut Painter<'_>, can_pause: bool, is_muted: bool) {
    let middle = painter.middle();
    if can_pause {
        painter.block([middle - 3.0, -10.0], [2.0, 7.0], STEEL);
        painter.block([middle + 1.0, -10.0], [2.0, 7.0], STEEL);
    }
    if is_muted {
        for (column, height) in [3.0, 3.0, 3.0, 5.0, 7.0].into_iter().enumerate() {
            painter.dot([middle + 12.5 + column as f32, -6.5], [1.0, height], STEEL);
        }
        for along in [-2.0, -1.0, 0.0, 1.0, 2.0] {
            painter.dot([middle + 21.5 + along, -6.5 + along], [1.0; 2], RED);
            painter.dot([middle + 21.5 + along, -6.5 - along], [1.0; 2], RED);
        }
    }
}

pub(crate) fn button(painter: &mut Painter<'_>, button: &Button, shows_key: bool) {
    let Button { corner: [x, y], size: [width, height], .. } = *button;
    let [rim, face, ink] =
        if button.is_lit { [YELLOW, NAVY, YELLOW] } else { [SLATE, CABINET, WHITE] };
    painter.block([x, y], [width, height], rim);
    painter.block([x + 1.0, y + 1.0], [width - 2.0, height - 2.0], face);
    let key = button.key.filter(|_| shows_key);
    let top = y + ((height - if key.is_some() { 18.0 } else { 7.0 }) / 2.0).floor();
    for (text, drop, colour) in [(button.label, 0.0, ink), (key.unwrap_or(""), 11.0, STEEL)] {
        let left = x + ((width - text_width(text)) / 2.0).floor();
        painter.text(text, [left, top + drop], 1.0, &[colour]);
    }
}

/// It blinks as `seconds` pass.
pub(crate) fn footer(painter: &mut Painter<'_>, text: &str, seconds: f32) {
    let corner = [painter.middle() - (text_width(text) / 2.0).floor(), 226.0];
    painter.outlined(text, corner, if seconds.fract() < 0.65 { YELLOW } else { SLATE });
}

/// One board, with how the player's `own` game stands.
pub(crate) fn scores(
    painter: &mut Painter<'_>,
    scores: &Scores,
    board: Board,
    own: Option<Entry>,
    is_over: bool,
) {
    let title = match own {
        Some(own) if own.won => "VICTORY!",
        _ if is_over => "GAME OVER",
        _ => "HIGH SCORES",
    };
    heading(painter, title, 6.0, &FIRE);
    if let Some(own) = own {
        let place = scores.place_of(own).map(|place| format!(", PLACE {place}"));
        let line = counted(own.points.into(), "POINT") + &place.unwrap_or_default();
        painter.centred(&line, 29.0, 1.0, &[GREEN]);
    }
    let mut row = |place: usize, [number, points, stage, seed]: [&str; 4], colour| {
        let seed = if board == Board::Endless { format!("  {seed:>8}") } else { String::new() };
        let text = format!("{number:>3} {points:>8}  {stage:>5}{seed}");
        painter.centred(&text, 80.0 + 15.0 * place as f32, 1.0, &[colour]);
    };
    row(0, ["", "SCORE", if board == Board::Endless { "RANK" } else { "STAGE" }, "SEED"], STEEL);
    for (place, entry) in (1..).zip(scores.on(board)) {
        let is_own = own.is_some_and(|own| own.id == entry.id);
        let number = format!("{}{place}.", if is_own && place < 10 { ">" } else { "" });
        let stage = if entry.won { "ALL".to_owned() } else { entry.stage.to_string() };
        let seed = Some(entry.seed.0.to_string()).filter(|seed| seed.len() <= 8);
        let colour = [YELLOW, ORANGE, PINK, VIOLET, BLUE][(place - 1) / 2];
        let cells = [&number, &entry.points.to_string(), &stage, seed.as_deref().unwrap_or("-")];
        row(place, cells, if is_own { GREEN } else { colour });
    }
    if scores.on(board).next().is_none() {
        painter.centred("NONE YET", 140.0, 1.0, &[SLATE]);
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
