//! Words for what happens in a tick, each at its place.

use rumbo_stage::{Event, Run};

use super::scenario::Scenario;
use crate::shell::scene::Point;

/// An event or a signal.
#[derive(Clone, Debug)]
pub struct Label {
    /// What it was.
    pub text: String,
    /// In the stage's units.
    pub place: Point,
}

impl Label {
    /// Whether it would be written over another.
    pub(super) fn crowds(&self, other: &Self, [width, height]: Point) -> bool {
        let [x, y] = [0, 1].map(|axis| (self.place[axis] - other.place[axis]).abs());
        x < width.max(height) / 7.0 && y < width.max(height) / 36.0
    }
}

/// Entering, landing and leaving can be seen, so they have none.
pub(super) fn of_last_tick<'a>(
    run: &'a Run,
    scenario: &'a Scenario,
) -> impl Iterator<Item = Label> + 'a {
    const MOST: usize = 16;
    let ([width, height], rate) = (run.stage().size(), run.stage().tick_rate());
    let signals = scenario.signals_of(run.ticks(), rate).map(move |signal| {
        let ship = signal.ship.and_then(|ship| run.ship(ship));
        let player = scenario.player_at(run.ticks() as f64 / f64::from(rate));
        (format!("signal {}", signal.name), ship.map_or(player, |ship| ship.position()))
    });
    let events = run.events().filter_map(move |event| match event {
        Event::Emitted { name, position, .. } => Some((name.to_owned(), position)),
        Event::TimedOut { name, ship, .. } => Some((format!("no {name}"), ship.position())),
        Event::Capped { cap, .. } => Some((format!("cap on {cap}"), [0.0; 2])),
        Event::Cleared { .. } => Some(("cleared".to_owned(), [width / 2.0, height / 2.0])),
        _ => None,
    });
    signals.chain(events).take(MOST).map(|(text, place)| Label { text, place })
}
