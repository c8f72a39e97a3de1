//! One trip from end to end: out of any wall, to a goal, and failing that to the nearest place.

use alloc::vec::Vec;
use core::task::Poll;

use rumbo::Query;

use super::a_star::{AStar, Terminal};
use super::nearest::Nearest;
use super::polyline::{self, Route};
use super::trip::Trip;
use crate::error::{NavError, NavErrorKind};
use crate::graph::{Graph, Landmarks};
use crate::space::Space;
use crate::vector::{DVec2, Point};

#[derive(Clone, Debug, Default)]
pub(super) struct Planner {
    pub(super) a_star: AStar,
    is_searching: bool,
    /// Why no goal can be reached, and what to settle for.
    settling: Option<(NavErrorKind, Nearest)>,
    /// Steps that landmarks would have saved most of.
    pub(super) unguided: usize,
}

impl Planner {
    /// Returns the work done.
    pub(super) fn begin(
        &mut self,
        graph: &mut Graph,
        walls: Query<'_>,
        trip: &Trip,
    ) -> Result<usize, NavError> {
        let (space, a_star) = (&graph.space, &mut self.a_star);
        a_star.starts.clear();
        a_star.ends.clear();
        terminals(space, walls, trip.from, 0, &mut a_star.starts);
        if a_star.starts.is_empty() {
            return Err(NavError::new(NavErrorKind::StartBlocked));
        }
        for (index, &goal) in trip.goals.iter().enumerate() {
            let at = DVec2::from(goal);
            if space.is_free(at) || space.clearance(at, space.disc.radius) >= trip.radius.into() {
                terminals(space, walls, goal, index, &mut a_star.ends);
            }
        }
        (self.settling, self.is_searching) = (None, !a_star.ends.is_empty());
        Ok(if self.is_searching { a_star.begin(graph) } else { 1 })
    }

    /// Whether it can go on, though the graph was edited after version `since`.
    pub(super) fn survives(&mut self, graph: &mut Graph, since: u64) -> bool {
        self.settling.is_none() && self.is_searching && self.a_star.survives(graph, since)
    }

    pub(super) fn advance(
        &mut self,
        graph: &mut Graph,
        landmarks: &Landmarks,
        trip: &Trip,
        mut budget: usize,
    ) -> Poll<Result<Route, NavError>> {
        while budget > 0 {
            let work = if self.is_searching {
                let work = self.a_star.step(graph, landmarks);
                self.is_searching = work.is_some();
                if !self.is_searching {
                    self.unguided += self.a_star.unguided_steps();
                    if let Some(route) = self.route(graph, trip) {
                        return Poll::Ready(Ok(route));
                    }
                }
                work.unwrap_or(0)
            } else if let Some((_, nearest)) = &mut self.settling {
                let (work, place) = nearest.step(graph, &self.a_star.starts, &trip.goals);
                self.is_searching = place.is_some();
                self.a_star.ends.clear();
                self.a_star.ends.extend(place);
                work + if self.is_searching { self.a_star.begin(graph) } else { 0 }
            } else {
                let why = match self.a_star.ends.is_empty() {
                    true => NavErrorKind::GoalBlocked,
                    false => NavErrorKind::Unreachable,
                };
                match Nearest::new(&self.a_star.starts, &trip.goals).filter(|_| trip.settles) {
                    Some(nearest) => self.settling = Some((why, nearest)),
                    None => return Poll::Ready(Err(NavError::new(why))),
                }
                1
            };
            budget = budget.saturating_sub(work);
        }
        Poll::Pending
    }

    fn route(&self, graph: &Graph, trip: &Trip) -> Option<Route> {
        let (start, swings, end) = self.a_star.result(graph)?;
        let shortfall = self.settling.as_ref().map(|&(why, _)| why);
        let last = if shortfall.is_some() { end.at.point() } else { trip.goals[end.goal] };
        let points =
            polyline::draw(graph, [trip.from, start.at.point()], &swings, [end.at.point(), last]);
        Some(Route { points, goal: end.goal, shortfall })
    }
}

fn terminals(space: &Space, walls: Query<'_>, point: Point, goal: usize, all: &mut Vec<Terminal>) {
    let terminal = |at: DVec2| Terminal { at, extra: (at - point.into()).length(), goal };
    space.free_places(walls, point, |at| all.push(terminal(at)));
}
