use alloc::vec::Vec;

use rumbo::Angle;

use crate::error::NavErrorKind;
use crate::graph::Graph;
use crate::space::{FULL_TURN, Side};
use crate::vector::{DVec2, Point};

/// A polyline round an arc in steps of 15° is 0.6% longer than the arc.
const STEP: i64 = FULL_TURN / 24;

/// The way for a disc's centre, as a polyline.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(super) points: Vec<Point>,
    pub(super) goal: usize,
    pub(super) shortfall: Option<NavErrorKind>,
}

impl Route {
    /// The start, each corner, and the end. There are always two or more.
    #[must_use]
    pub fn points(&self) -> &[[f32; 2]] {
        &self.points
    }

    /// The length of the polyline, added up on each call.
    #[must_use]
    pub fn length(&self) -> f32 {
        let legs = self.points.windows(2).map(|leg| DVec2::from(leg[1]) - leg[0].into());
        legs.map(DVec2::length).sum::<f64>() as f32
    }

    /// Which of the trip's goals it leads to, from zero.
    #[must_use]
    pub fn goal(&self) -> usize {
        self.goal
    }

    /// Why it ends short of its goal, which only [`Trip::or_nearest`](crate::Trip::or_nearest) allows.
    #[must_use]
    pub fn shortfall(&self) -> Option<NavErrorKind> {
        self.shortfall
    }
}

/// A route's part on one bend.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swing {
    pub(super) bend: u32,
    pub(super) side: Side,
    pub(super) heading: Angle,
    pub(super) turn: i64,
}

/// From `first` round the bends to `last`.
pub(super) fn draw(
    graph: &Graph,
    first: [Point; 2],
    swings: &[Swing],
    last: [Point; 2],
) -> Vec<Point> {
    // An enlarged disc's arcs are too small to be worth following.
    let step = if graph.space.is_enlarged() { FULL_TURN / 4 } else { STEP };
    let count = swings.iter().map(|swing| (swing.turn / step) as usize + 1).sum::<usize>();
    let mut points = Vec::with_capacity(count + 4);
    points.push(first[0]);
    extend(&mut points, first[1]);
    for (place, swing) in swings.iter().enumerate() {
        if !is_in_a_row(graph, swings, place) {
            let (normal, turn) =
                (swing.side.normal_angle(swing.heading), swing.side as i64 * swing.turn);
            let mut add = |point: DVec2| extend(&mut points, point.point());
            graph.space.round(graph.bend(swing.bend), normal, turn, step, &mut add);
        }
    }
    extend(&mut points, last[0]);
    extend(&mut points, last[1]);
    if points.len() == 1 {
        points.push(last[1]);
    }
    points
}

/// Whether the route only brushes past a corner that is exactly in line with those on each side.
fn is_in_a_row(graph: &Graph, swings: &[Swing], place: usize) -> bool {
    let Some([before, swing, after]) = swings.get(place.wrapping_sub(1)..place + 2) else {
        return false;
    };
    let [a, b, c] = [before, swing, after].map(|swing| graph.bend(swing.bend).centre());
    swing.turn == 0 && [before.side, after.side] == [swing.side; 2] && (b - a).cross(c - b) == 0.0
}

/// Adds a point, unless it repeats the last. It replaces the last if that was no corner.
#[inline]
fn extend(points: &mut Vec<Point>, point: Point) {
    match &mut points[..] {
        [.., last] if *last == point => {}
        [.., before, last] if is_between(*before, *last, point) => *last = point,
        _ => points.push(point),
    }
}

#[inline]
fn is_between(a: Point, b: Point, c: Point) -> bool {
    let (first, second) = (DVec2::from(b) - a.into(), DVec2::from(c) - b.into());
    first.cross(second) == 0.0 && first.dot(second) > 0.0
}
