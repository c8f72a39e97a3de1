//! How formations move.

use super::checker::Checker;
use super::cues::Cues;
use super::keys::keys;
use crate::file::{self, At, StageFile};
use crate::limits;
use crate::plan::{Formation, Motion, Stride, Style};

pub(super) fn load<'a>(
    check: &mut Checker,
    file: &'a StageFile,
    cues: &mut Cues<'a>,
    formations: &mut [Formation],
) -> Vec<Motion> {
    let mut motions = Vec::new();
    for (table, formation) in file.formation.iter().zip(formations) {
        check.at_most(limits::MOTIONS, "motions in one formation", &table.motion);
        let first = motions.len();
        motions.extend(table.motion.iter().filter_map(|motion| {
            let window = cues.window(check, [&motion.after, &motion.until]);
            Some(Motion { style: style(check, motion)?, window })
        }));
        formation.motions = first..motions.len();
    }
    motions
}

fn style(check: &mut Checker, table: &At<file::Motion>) -> Option<Style> {
    let key = check.one_of("a motion", table.span(), keys!(table => sway, breathe, spin, march))?;
    let value = [&table.sway, &table.breathe, &table.spin, &table.march].into_iter().flatten();
    let bounds = if key == "breathe" { limits::BREATH } else { limits::SIGNED };
    let amount = check.number(key, value.last()?, bounds);
    let options = keys!(table => period, drop, margin, beat, last_beat, ripple);
    match key {
        "spin" => {
            check.only(key, &[], options);
            Some(Style::Spin { degrees_a_tick: amount / check.tick_rate })
        }
        "march" => {
            check.only(key, &["drop", "margin", "beat", "last_beat", "ripple"], options);
            march(check, table, amount)
        }
        _ => {
            check.only(key, &["period"], options);
            let period = check.needs((key, table.span()), "period", &table.period)?;
            let period = check.time("period", period, limits::INTERVAL);
            Some(match key {
                "sway" => Style::Sway { reach: amount, period },
                _ => Style::Breathe { growth: amount, period },
            })
        }
    }
}

fn march(check: &mut Checker, table: &At<file::Motion>, across: f64) -> Option<Style> {
    let [drop, margin] = [("drop", &table.drop), ("margin", &table.margin)].map(|(key, value)| {
        value.as_ref().map_or(0.0, |value| check.number(key, value, limits::SIGNED))
    });
    let stride = Stride { across, drop, margin };
    if table.ripple.as_deref() == Some(&true) {
        check.only("ripple", &[], keys!(table => beat, last_beat));
        return Some(Style::March { stride, beats: None });
    }
    let beat = check.needs(("march", table.span()), "beat", &table.beat)?;
    let beat = check.time("beat", beat, limits::INTERVAL);
    let last = table.last_beat.as_ref();
    let last = last.map_or(beat, |last| check.time("last_beat", last, limits::INTERVAL));
    Some(Style::March { stride, beats: Some([beat, last]) })
}
