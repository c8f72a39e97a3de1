//! Words for what happens in a tick, each at its place.

use rumbo_stage::{Event, Run};

use super::field::Field;
use super::scenario::Scenario;
use crate::paint::{BAR_HEIGHT, Canvas, Ink};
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
    /// Whether it is at much the same place as another.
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

/// Writes each beside its place, in dots of that size. One with no room near it is left out.
pub(super) fn draw<'a>(
    canvas: &mut Canvas,
    field: &Field,
    labels: impl Iterator<Item = &'a Label>,
    dot: f32,
) {
    let dot = canvas.text_width("M", dot) / 6.0;
    let mut layout = Layout { window: canvas.size(), taken: Vec::new() };
    for Label { text, place } in labels {
        let (at, size) = (field.to_window(*place), [canvas.text_width(text, dot) + dot, 9.0 * dot]);
        if field.shows(at)
            && let Some(corner) = layout.place(at, field.ship_size() + 4.0, size)
        {
            canvas.block(corner, size, Ink::SPACE.faded(0.7));
            canvas.text(text, corner.map(|side| side + dot), dot, Ink::WHITE);
        }
    }
}

/// Keeps labels between the window's bars, and off each other.
struct Layout {
    window: Point,
    /// The top left corner and the size of each.
    taken: Vec<[Point; 2]>,
}

impl Layout {
    fn place(&mut self, [x, y]: Point, gap: f32, size: Point) -> Option<Point> {
        let [width, height] = size;
        let left = if x + gap + width <= self.window[0] { x + gap } else { x - gap - width };
        let top = (y - height / 2.0).min(self.window[1] - BAR_HEIGHT - height).max(BAR_HEIGHT);
        let rows = [0.0, 1.0, -1.0, 2.0, -2.0].map(|row| top + row * (height + 1.0));
        let corner = rows.into_iter().map(|top| [left.max(0.0), top]).find(|&corner| {
            let overlaps = |[other, its_size]: &[Point; 2]| {
                (0..2).all(|axis| {
                    corner[axis] < other[axis] + its_size[axis]
                        && other[axis] < corner[axis] + size[axis]
                })
            };
            (BAR_HEIGHT..=self.window[1] - BAR_HEIGHT - height).contains(&corner[1])
                && !self.taken.iter().any(overlaps)
        })?;
        self.taken.push([corner, size]);
        Some(corner)
    }
}

#[cfg(test)]
mod tests {
    use super::Layout;

    #[test]
    fn labels_stay_whole_in_the_window_and_off_each_other() {
        let mut layout = Layout { window: [400.0, 300.0], taken: Vec::new() };
        let corners = [(); 4].map(|()| layout.place([390.0, 20.0], 10.0, [100.0, 18.0]));
        assert_eq!(corners, [Some([280.0, 30.0]), Some([280.0, 49.0]), Some([280.0, 68.0]), None]);
        assert_eq!(layout.place([50.0, 290.0], 10.0, [100.0, 18.0]), Some([60.0, 252.0]));
    }
}
