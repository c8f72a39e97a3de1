//! Reads the field at a point.

use super::grid::Cell;
use super::march::Sink;
use super::roadmap::{Roadmap, Value};
use crate::vector::{DVec2, Point, Vec2};

/// The way to a node counts for this share of its length. Under √½, the next node always beats the
/// one that a disc has reached.
const EAGERNESS: f64 = 0.6;

/// The share of its radius that a disc may be left with, on its way past a node.
const GRAZE: f64 = 0.9;

/// Which way to go from one point of a [`FlowField`](crate::FlowField).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flow {
    direction: Point,
    next: Point,
    distance: f32,
    goal: usize,
    pub(crate) end: Point,
}

impl Flow {
    /// A unit vector, or zero at the goal.
    #[inline]
    #[must_use]
    pub fn direction(&self) -> [f32; 2] {
        self.direction
    }

    /// A point in that direction, up to three cells away. The straight way there crosses no wall,
    /// though the disc may have to slide along one.
    #[inline]
    #[must_use]
    pub fn next(&self) -> [f32; 2] {
        self.next
    }

    /// About how long the whole way is. Within a cell of the goal it is exact.
    #[inline]
    #[must_use]
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Which of the goals it leads to, from zero.
    #[inline]
    #[must_use]
    pub fn goal(&self) -> usize {
        self.goal
    }

    pub(super) fn toward(from: DVec2, next: DVec2, value: &Value, sinks: &[Sink]) -> Option<Self> {
        let sink = sinks.get(value.sink as usize).filter(|_| value.distance.is_finite())?;
        Some(Self {
            direction: (next - from).unit().unwrap_or_default().point(),
            next: next.point(),
            distance: value.distance + (next - from).length() as f32,
            goal: sink.goal,
            end: sink.at.point(),
        })
    }

    #[inline]
    pub(super) fn at(map: &Roadmap, sinks: &[Sink], cell: Cell, point: Point) -> Option<Self> {
        let site = &map.sites[map.grid.index(cell)];
        if !site.is_open || site.is_by_sink {
            return Self::by_sight(map, sinks, cell, point.into());
        }
        let Value { distance, direction, sink } = site.value;
        let sink = sinks.get(sink as usize).filter(|_| distance.is_finite())?;
        let (point, centre) = (Vec2::from(point), Vec2::from(map.grid.centre(cell).point()));
        Some(Self {
            direction: direction.point(),
            next: (point + direction * (map.grid.cell as f32 / 2.0)).point(),
            distance: distance - direction.dot(point - centre),
            goal: sink.goal,
            end: sink.at.point(),
        })
    }

    /// Near a wall a cell has no one direction. Heads for the best node that is really in view.
    fn by_sight(map: &Roadmap, sinks: &[Sink], cell: Cell, point: DVec2) -> Option<Self> {
        let disc = map.space.disc;
        let share = 1.0 - 2.0 * disc.slack(point) / disc.radius;
        let promise = |at: DVec2, value: &Value| {
            f64::from(value.distance) + EAGERNESS * (at - point).length()
        };
        let can_go = |from, to, share| map.can_go(cell, from, to, share);
        let best = best_in_view(map, sinks, cell, promise, |at| can_go(point, at, share));
        let (next, value) = match best {
            // A gap that only just fits can be seen through from one line alone, which a disc would
            // step across for ever. Close to a node, it aims past it, and the walls guide it in.
            Some((node, _)) if (node - point).length() < disc.radius => {
                let is_beyond = |at| can_go(point, at, GRAZE) && can_go(node, at, share);
                best_in_view(map, sinks, cell, promise, is_beyond).or(best)?
            }
            Some(best) => best,
            // From deep in a wedge none may be in full view, but it can slide to the nearest.
            None => {
                let nearness = |at: DVec2, _: &Value| (at - point).length_squared();
                best_in_view(map, sinks, cell, nearness, |at| can_go(point, at, 0.01))?
            }
        };
        Self::toward(point, next, &value, sinks)
    }
}

/// Of the nodes and sinks around a cell that are in view, the one with the least score.
fn best_in_view(
    map: &Roadmap,
    sinks: &[Sink],
    cell: Cell,
    score: impl Fn(DVec2, &Value) -> f64,
    is_in_view: impl Fn(DVec2) -> bool,
) -> Option<(DVec2, Value)> {
    let (mut best, mut least) = (None, f64::INFINITY);
    let mut consider = |at: DVec2, value: &Value| {
        let score = score(at, value);
        if (score < least || best.is_none()) && is_in_view(at) {
            (best, least) = (Some((at, *value)), score);
        }
    };
    if map.sites[map.grid.index(cell)].is_by_sink {
        for near in map.grid.around(cell.into()).cells().map(|near| map.grid.index(near)) {
            let first = sinks.partition_point(|sink| sink.index < near);
            for (sink, place) in
                (first as u32..).zip(&sinks[first..]).take_while(|it| it.1.index == near)
            {
                consider(place.at, &Value { distance: 0.0, sink, ..Value::UNREACHED });
            }
        }
    }
    map.nodes_around(cell, |_, at, value| consider(at, value));
    best
}
