//! The places to settle for when no goal can be reached: the rim of free space, nearest first.

use alloc::vec::Vec;

use super::a_star::Terminal;
use crate::graph::{Flood, Graph, LOOK_WORK};
use crate::space::{Leg, Wall};
use crate::vector::{Aabb, DVec2, Point};

/// So many places are simply tried, since a goal is most often only too close to a wall.
const HOPEFUL_TRIES: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Nearest {
    /// Those within `reach` of a goal that are still to be tried, with their distances, last first.
    places: Vec<(f64, Terminal)>,
    reach: f64,
    /// The best of the starts, which can always be reached.
    fallback: (f64, Terminal),
    tries: usize,
    /// The bends that can be reached, and once they are all known, boxes round all that can.
    flood: Option<Flood>,
    views: Option<Vec<Aabb>>,
}

fn rank(&(distance, place): &(f64, Terminal)) -> (u64, usize, [u64; 2]) {
    (distance.to_bits(), place.goal, place.at.key())
}

impl Nearest {
    pub(super) fn new(starts: &[Terminal], goals: &[Point]) -> Option<Self> {
        let pairs = starts.iter().flat_map(|start| {
            let place = |(goal, &at): (usize, &Point)| {
                ((start.at - at.into()).length(), Terminal { at: start.at, extra: 0.0, goal })
            };
            goals.iter().enumerate().map(place)
        });
        let fallback = pairs.min_by_key(rank)?;
        Some(Self { places: Vec::new(), reach: -1.0, fallback, tries: 0, flood: None, views: None })
    }

    /// Takes a step, and returns its work and perhaps the next place to try.
    pub(super) fn step(
        &mut self,
        graph: &mut Graph,
        starts: &[Terminal],
        goals: &[Point],
    ) -> (usize, Option<Terminal>) {
        if self.tries == HOPEFUL_TRIES && self.views.is_none() {
            return (self.explore(graph, starts), None);
        }
        match self.places.pop() {
            Some((_, place)) if self.may_reach(graph, starts, place.at) => {
                self.tries += 1;
                (1, Some(place))
            }
            Some(_) => (LOOK_WORK / 2, None),
            None if self.reach >= self.fallback.0 => (1, Some(self.fallback.1)),
            None => (self.widen(graph, goals), None),
        }
    }

    fn explore(&mut self, graph: &mut Graph, starts: &[Terminal]) -> usize {
        let flood = self.flood.get_or_insert_with(|| {
            let mut links = Vec::new();
            starts.iter().for_each(|start| _ = graph.links(start.at, |link| links.push(link)));
            links.retain(|link| graph.space.is_clear(&link.leg));
            Flood::new(true, links.iter().map(|link| link.bend))
        });
        flood.step(graph).map_or_else(
            || {
                let mut views = flood.views(graph);
                views.extend(starts.iter().map(|start| graph.links(start.at, drop)));
                self.views = Some(views);
                LOOK_WORK
            },
            |(_, work)| work,
        )
    }

    fn is_in_view(&self, place: Aabb) -> bool {
        self.views.as_ref().is_none_or(|views| views.iter().any(|view| view.meets(&place)))
    }

    fn may_reach(&self, graph: &mut Graph, starts: &[Terminal], at: DVec2) -> bool {
        let Some(flood) = &self.flood else { return graph.space.is_free(at) };
        if !self.is_in_view(Aabb::around([at.point()]).grown(2.0 * graph.space.disc.radius)) {
            return false;
        }
        let mut legs: Vec<Leg> = starts.iter().map(|start| Leg::between(start.at, at)).collect();
        graph.links(at, |link| legs.extend(flood.has(link.bend).then(|| link.leg.reversed())));
        legs.iter().any(|leg| graph.space.is_clear(leg))
    }

    /// Lists the places in the next ring round the goals.
    fn widen(&mut self, graph: &Graph, goals: &[Point]) -> usize {
        let (done, radius) = (self.reach, graph.space.disc.radius);
        self.reach =
            (done * 2.0).max(2.0 * radius).max(self.fallback.0 / 256.0).min(self.fallback.0);
        let is_wanted = |wall: &Wall| self.is_in_view(Aabb::around(wall.ends).grown(3.0 * radius));
        let mut places = Vec::new();
        for (goal, &point) in goals.iter().enumerate() {
            let ring = graph.space.rim_near(point.into(), self.reach, is_wanted).into_iter();
            let ring = ring.filter(|&(distance, _)| distance > done);
            places.extend(ring.map(|(distance, at)| (distance, Terminal { at, extra: 0.0, goal })));
        }
        places.sort_unstable_by_key(|place| core::cmp::Reverse(rank(place)));
        places.dedup();
        self.places = places;
        LOOK_WORK + 8 * self.places.len()
    }
}
