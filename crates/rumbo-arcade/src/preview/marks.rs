//! What ships leave behind them for a moment: trails, the things that they emit, and labels.

use std::collections::VecDeque;

use rumbo::Angle;
use rumbo_stage::{Event, Run, Ship, ShipId, Stage, State};

use super::field::{Field, ink_of};
use super::labels::{self, Label};
use super::scenario::Scenario;
use crate::paint::{Canvas, Ink};
use crate::shell::scene::Point;

const SECONDS: f64 = 0.7;
/// With more, nothing could be told apart.
const MOST_FOLLOWED: usize = 200;
const MOST_EMISSIONS: usize = 200;
const MOST_LABELS: usize = 16;
/// A trail fades in this many stretches.
const FADES: u64 = 6;

/// An even sample of the stage's ships, which is all of them unless there are very many.
pub(super) fn followed(run: &Run) -> impl Iterator<Item = Option<Ship<'_>>> {
    let count = run.stage().ship_count();
    (0..count)
        .step_by(count.div_ceil(MOST_FOLLOWED).max(1))
        .map(|index| run.ship(ShipId::new(index)))
}

#[derive(Clone, Default)]
struct Trail {
    kind: usize,
    /// The tick of each stretch, and its ends.
    stretches: VecDeque<(u64, [Point; 2])>,
}

struct Emission {
    tick: u64,
    position: Point,
    /// Only "fire" has one, and is drawn as a shot.
    heading: Option<Angle>,
}

pub(super) struct Marks {
    lifetime: u64,
    trails: Vec<Trail>,
    emissions: VecDeque<Emission>,
    /// With the tick of each. A new one takes the place of the same words nearby.
    labels: Vec<(u64, Label)>,
}

impl Marks {
    pub(super) fn new(stage: &Stage) -> Self {
        let lifetime = (SECONDS * f64::from(stage.tick_rate())).ceil() as u64;
        Self {
            lifetime,
            trails: vec![Trail::default(); MOST_FOLLOWED],
            emissions: VecDeque::new(),
            labels: Vec::new(),
        }
    }

    /// In ticks.
    pub(super) fn lifetime(&self) -> u64 {
        self.lifetime
    }

    pub(super) fn record(&mut self, run: &Run, scenario: &Scenario) {
        let tick = run.ticks();
        let is_old = |then: u64| tick - then >= self.lifetime;
        for (trail, ship) in self.trails.iter_mut().zip(followed(run)) {
            if trail.stretches.front().is_some_and(|&(then, _)| is_old(then)) {
                trail.stretches.pop_front();
            }
            if let Some(ship) = ship.filter(|ship| ship.state() == State::Flying) {
                trail.kind = ship.kind_index();
                trail.stretches.push_back((tick, [ship.previous_position(), ship.position()]));
            }
        }
        self.labels.retain(|&(then, _)| !is_old(then));
        for label in labels::of_last_tick(run, scenario) {
            self.labels.retain(|(_, old)| {
                old.text != label.text || !label.crowds(old, run.stage().size())
            });
            self.labels.push((tick, label));
        }
        self.labels.drain(..self.labels.len().saturating_sub(MOST_LABELS));
        self.emissions.retain(|emission| !is_old(emission.tick));
        let emissions = run.events().filter_map(|event| match event {
            Event::Emitted { name, position, heading, .. } => {
                Some(Emission { tick, position, heading: (name == "fire").then_some(heading) })
            }
            _ => None,
        });
        self.emissions.extend(emissions.take(MOST_EMISSIONS));
        self.emissions.drain(..self.emissions.len().saturating_sub(MOST_EMISSIONS));
    }

    pub(super) fn draw_trails(&self, canvas: &mut Canvas, field: &Field, tick: u64) {
        for trail in self.trails.iter().filter(|trail| !trail.stretches.is_empty()) {
            for fade in 0..FADES {
                let stretches = trail.stretches.iter().filter(|(then, [from, to])| {
                    from != to && (tick - then) * FADES / self.lifetime == fade
                });
                let lines = stretches.map(|(_, ends)| ends.map(|end| field.to_window(end)));
                let opacity = 0.8 * (1.0 - fade as f32 / FADES as f32);
                canvas.lines(lines, canvas.hairline(), ink_of(trail.kind).faded(opacity));
            }
        }
    }

    pub(super) fn draw_labels(&self, canvas: &mut Canvas, field: &Field) {
        let dot = if canvas.size()[0] < 420.0 { 1.5 } else { 2.0 };
        labels::draw(canvas, field, self.labels.iter().map(|(_, label)| label), dot);
    }

    /// `now` is in ticks.
    pub(super) fn draw_emissions(&self, canvas: &mut Canvas, field: &Field, now: f64) {
        for Emission { tick, position, heading } in &self.emissions {
            let age = ((now - *tick as f64) / self.lifetime as f64).clamp(0.0, 1.0) as f32;
            let (at, size) = (field.to_window(*position), field.ship_size());
            match heading {
                Some(heading) => {
                    let ends = [1.0, 1.8].map(|end| heading.advance(at, size * (end + 18.0 * age)));
                    canvas.line(ends, 2.0, Ink::WHITE.faded(1.0 - age * age));
                }
                None if field.shows(at) => {
                    canvas.circle(at, size * (1.0 + 2.0 * age), 1.5, Ink::WHITE.faded(1.0 - age));
                }
                None => {}
            }
        }
    }
}
