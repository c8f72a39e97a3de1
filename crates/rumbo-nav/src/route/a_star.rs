//! A* over the tangent graph, from some free places to the nearest of some others.
//!
//! It goes on until nothing left could tie with the best, so the bounds that guide it change how long
//! it takes, and never what it finds.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::labels::{Label, Labels, NONE};
use super::polyline::Swing;
use crate::graph::{Bounds, Flood, Graph, LOOK_WORK, Landmarks, Link};
use crate::space::{FULL_TURN, Leg};
use crate::vector::{DVec2, sqrt};

/// Most searches end within this many steps, which is sooner than better bounds would pay.
const QUICK_STEPS: usize = 48;
/// In a queue entry, marks a link from a start rather than a label.
const IS_LINK: u32 = 1 << 31;

/// A free place at one end of a search, and the length from there to the route's true end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Terminal {
    pub(super) at: DVec2,
    pub(super) extra: f64,
    pub(super) goal: usize,
}

#[derive(Clone, Copy, Debug)]
struct TerminalLink {
    link: Link,
    terminal: u32,
    /// Tested when first needed.
    is_clear: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    length: f64,
    end: u32,
    /// The last label and the turn after it, or if the route is straight, its start.
    by: Result<(u32, i64), u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct AStar {
    pub(super) starts: Vec<Terminal>,
    pub(super) ends: Vec<Terminal>,
    outward: Vec<TerminalLink>,
    /// In order of bend.
    inward: Vec<TerminalLink>,
    labels: Labels,
    /// The bits of an `f32` estimate, above an index.
    queue: BinaryHeap<Reverse<u64>>,
    best: Option<Arrival>,
    bounds: Option<Bounds>,
    /// Spreads from the ends until it meets the search, so that a closed room is soon found out.
    flood: Option<Flood>,
    pub(super) steps: usize,
}

impl TerminalLink {
    fn is_clear(&mut self, graph: &Graph) -> bool {
        *self.is_clear.get_or_insert_with(|| graph.space.is_clear(&self.link.leg))
    }
}

impl AStar {
    /// Begins a search between `starts` and `ends`, and returns the work done.
    pub(super) fn begin(&mut self, graph: &mut Graph) -> usize {
        self.labels.clear(graph.len());
        self.queue.clear();
        self.outward.clear();
        self.inward.clear();
        (self.bounds, self.flood, self.steps) = (None, None, 0);
        let least_blocked;
        (self.best, least_blocked) = self.straight(graph);
        if self.best.is_some_and(|best| best.length < least_blocked) {
            return self.ends.len();
        }
        find_links(graph, &self.starts, |link| link, &mut self.outward);
        find_links(graph, &self.ends, Link::reversed, &mut self.inward);
        self.inward.sort_unstable_by_key(|it| it.link.bend);
        self.fill_queue(graph, &Landmarks::default());
        (self.starts.len() + self.ends.len()) * LOOK_WORK / 2
    }

    /// The shortest clear line from a start to an end, and the length of the shortest blocked one.
    fn straight(&self, graph: &Graph) -> (Option<Arrival>, f64) {
        let (mut best, mut least_blocked) = (None::<Arrival>, f64::INFINITY);
        for (end, to) in (0..).zip(&self.ends) {
            for (start, from) in (0..).zip(&self.starts) {
                let leg = Leg::between(from.at, to.at);
                let length = from.extra + leg.length + to.extra;
                if best.is_some_and(|best| best.length <= length) {
                } else if graph.space.is_clear(&leg) {
                    best = Some(Arrival { length, end, by: Err(start) });
                } else {
                    least_blocked = least_blocked.min(length);
                }
            }
        }
        (best, least_blocked)
    }

    /// Whether all that it has found still holds, though the graph was edited after version `since`.
    pub(super) fn survives(&mut self, graph: &mut Graph, since: u64) -> bool {
        let labelled = self.labels.all.iter().map(|label| label.bend);
        let linked = self.outward.iter().chain(&self.inward).map(|it| it.link.bend);
        if self.steps == 0 || !labelled.chain(linked).all(|bend| graph.is_unchanged(bend, since)) {
            return false;
        }
        // A bend sees the whole of its link, so no old link has changed. There could be new ones.
        let mut fresh =
            Self { starts: self.starts.clone(), ends: self.ends.clone(), ..Self::default() };
        fresh.begin(graph);
        let clear = |links: &[TerminalLink]| {
            let clear = links.iter().filter(|it| graph.space.is_clear(&it.link.leg));
            let mut keys: Vec<_> =
                clear.map(|it| (it.terminal, it.link.bend, it.link.side)).collect();
            keys.sort_unstable();
            keys
        };
        let is_stale = |it: &TerminalLink| it.is_clear == Some(!graph.space.is_clear(&it.link.leg));
        self.labels.grow(graph.len());
        self.flood = None;
        fresh.best.is_none()
            && self.best.is_none_or(|best| best.by.is_ok())
            && !self.outward.iter().chain(&self.inward).any(is_stale)
            && clear(&fresh.outward) == clear(&self.outward)
            && clear(&fresh.inward) == clear(&self.inward)
    }

    /// Takes up the best bounds that there are. Needed whenever the landmarks may have changed.
    pub(super) fn aim(&mut self, graph: &Graph, landmarks: &Landmarks) {
        let had_bounds = self.bounds.take().is_some();
        if self.steps >= QUICK_STEPS && landmarks.is_ready(graph) {
            self.inward.retain_mut(|it| it.is_clear(graph));
            let links = self.inward.iter();
            let rest =
                |it: &TerminalLink| it.link.leg.length + self.ends[it.terminal as usize].extra;
            self.bounds = Some(landmarks.bounds(graph, links.map(|it| (&it.link, rest(it)))));
        }
        if had_bounds || self.bounds.is_some() {
            self.fill_queue(graph, landmarks);
        }
    }

    /// The steps that landmarks would have saved most of.
    pub(super) fn unguided_steps(&self) -> usize {
        if self.bounds.is_some() { 0 } else { self.steps.saturating_sub(2 * QUICK_STEPS) }
    }

    fn fill_queue(&mut self, graph: &Graph, landmarks: &Landmarks) {
        let mut queue = core::mem::take(&mut self.queue).into_vec();
        queue.clear();
        let links = (IS_LINK..).zip(&self.outward).filter(|(_, it)| it.is_clear != Some(false));
        queue.extend(
            links.map(|(index, it)| self.entry(graph, landmarks, &self.first_label(it), index)),
        );
        let labels = (0..).zip(&self.labels.all).filter(|(_, label)| !label.is_expanded);
        queue.extend(labels.map(|(index, label)| self.entry(graph, landmarks, label, index)));
        self.queue = queue.into();
    }

    fn first_label(&self, &TerminalLink { link, terminal, .. }: &TerminalLink) -> Label {
        let Link { bend, side, heading, leg } = link;
        let length = self.starts[terminal as usize].extra + leg.length;
        Label {
            length,
            bend,
            side,
            heading,
            parent: terminal,
            is_first: true,
            is_expanded: false,
            next: NONE,
        }
    }

    #[inline]
    fn entry(
        &self,
        graph: &Graph,
        landmarks: &Landmarks,
        label: &Label,
        index: u32,
    ) -> Reverse<u64> {
        let bend = graph.bend(label.bend);
        let squares = self.ends.iter().map(|end| (end.at - bend.centre()).length_squared());
        let mut rest =
            (sqrt(squares.fold(f64::INFINITY, f64::min)) - graph.space.disc.radius).max(0.0);
        if let Some(bounds) = &self.bounds {
            let progress = bend.progress(label.side, label.heading);
            rest = rest.max(landmarks.estimate(graph, bounds, label.bend, progress));
        }
        // Low by more than all the rounding in it.
        let estimate = ((label.length + rest) * (1.0 - 1e-5)) as f32;
        Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(index))
    }

    /// Takes a step and returns its work, or `None` if the search is over.
    #[inline]
    pub(super) fn step(&mut self, graph: &mut Graph, landmarks: &Landmarks) -> Option<usize> {
        let Reverse(entry) = self.queue.pop()?;
        let (estimate, index) = (f32::from_bits((entry >> 32) as u32), entry as u32);
        if self.best.is_some_and(|best| f64::from(estimate) > best.length) {
            return None;
        }
        if index >= IS_LINK {
            let place = (index - IS_LINK) as usize;
            if self.outward[place].is_clear(graph) {
                self.offer(graph, landmarks, self.first_label(&self.outward[place]));
            }
            return Some(1);
        }
        if core::mem::replace(&mut self.labels.all[index as usize].is_expanded, true) {
            return Some(0);
        }
        let work = graph.load(self.labels.all[index as usize].bend);
        self.expand(graph, landmarks, index);
        self.steps += 1;
        if self.steps == QUICK_STEPS {
            (self.best.is_some() || self.share_an_island(graph)).then_some(())?;
            let clear = self.inward.iter().filter(|it| it.is_clear == Some(true));
            let unknown = clear.map(|it| it.link.bend).filter(|&bend| graph.island(bend) == 0);
            self.flood = Some(Flood::new(false, unknown)).filter(|it| !it.found.is_empty());
            self.aim(graph, landmarks);
        }
        Some(work + if self.steps.is_multiple_of(4) { self.spread(graph)? } else { 0 })
    }

    /// Tests every link to the ends.
    fn share_an_island(&mut self, graph: &Graph) -> bool {
        let mut islands = Vec::new();
        for it in &mut self.inward {
            if it.is_clear(graph) && !islands.contains(&graph.island(it.link.bend)) {
                islands.push(graph.island(it.link.bend));
            }
        }
        let mut outward = self.outward.iter_mut();
        outward.any(|it| islands.contains(&graph.island(it.link.bend)) && it.is_clear(graph))
    }

    /// `None` if that proves that there is no route.
    fn spread(&mut self, graph: &mut Graph) -> Option<usize> {
        let Some(flood) = &mut self.flood else { return Some(0) };
        match flood.step(graph) {
            Some((bend, work)) if !self.labels.has_reached(bend) => return Some(work),
            Some(_) => {}
            None => graph.name_island(&flood.found),
        }
        self.flood = None;
        (self.best.is_some() || self.share_an_island(graph)).then_some(1)
    }

    #[inline]
    fn offer(&mut self, graph: &Graph, landmarks: &Landmarks, label: Label) {
        if let Some(index) = self.labels.offer(graph, label) {
            self.queue.push(self.entry(graph, landmarks, &label, index));
        }
    }

    fn expand(&mut self, graph: &Graph, landmarks: &Landmarks, index: u32) {
        let Label { length, bend: id, side, heading, .. } = self.labels.all[index as usize];
        let (bend, radius) = (graph.bend(id), graph.space.disc.radius);
        let most =
            if bend.is_gated { graph.space.open_turn(bend, side, heading) } else { FULL_TURN };
        let arrived = bend.progress(side, heading);
        let turn_to =
            |heading| bend.turn(arrived, bend.progress(side, heading)).filter(|&it| it <= most);

        for &edge in graph.edges(id) {
            let [leaves, side_there] = edge.sides();
            if leaves == side
                && !edge.is_barred()
                && let Some(turn) = turn_to(edge.heading)
            {
                let label = Label {
                    length: length
                        + graph.arc(turn)
                        + edge.length(bend, graph.bend(edge.to()), radius),
                    bend: edge.to(),
                    side: side_there,
                    heading: edge.heading,
                    parent: index,
                    is_first: false,
                    is_expanded: false,
                    next: NONE,
                };
                self.offer(graph, landmarks, label);
            }
        }

        let first = self.inward.partition_point(|it| it.link.bend < id);
        for it in self.inward[first..].iter_mut().take_while(|it| it.link.bend == id) {
            let Some(turn) = turn_to(it.link.heading).filter(|_| it.link.side == side) else {
                continue;
            };
            let rest = it.link.leg.length + self.ends[it.terminal as usize].extra;
            let new = Arrival {
                length: length + graph.arc(turn) + rest,
                end: it.terminal,
                by: Ok((index, turn)),
            };
            let rank = |it: Arrival| {
                (it.length, it.end, it.by.ok().map(|by| self.labels.key(graph, by.0)))
            };
            if self.best.is_none_or(|best| rank(new) < rank(best)) && it.is_clear(graph) {
                self.best = Some(new);
            }
        }
    }

    /// The start, the bends and the end of the shortest route, once the search is over.
    pub(super) fn result(&self, graph: &Graph) -> Option<(Terminal, Vec<Swing>, Terminal)> {
        let (Arrival { end, mut by, .. }, mut swings) = (self.best?, Vec::new());
        let start = loop {
            let (index, turn) = match by {
                Ok(last) => last,
                Err(start) => break start,
            };
            let Label { bend, side, heading, parent, is_first, .. } =
                self.labels.all[index as usize];
            swings.push(Swing { bend, side, heading, turn });
            by = if is_first {
                Err(parent)
            } else {
                let before = &self.labels.all[parent as usize];
                let bend = graph.bend(before.bend);
                let [from, to] = [before.heading, heading].map(|it| bend.progress(before.side, it));
                Ok((parent, bend.turn(from, to)?))
            };
        };
        swings.reverse();
        Some((self.starts[start as usize], swings, self.ends[end as usize]))
    }

    pub(super) fn bytes(&self) -> usize {
        let links = self.outward.capacity() + self.inward.capacity();
        self.labels.bytes()
            + self.queue.capacity() * size_of::<u64>()
            + links * size_of::<TerminalLink>()
    }
}

fn find_links(
    graph: &mut Graph,
    terminals: &[Terminal],
    turned: impl Fn(Link) -> Link,
    links: &mut Vec<TerminalLink>,
) {
    for (terminal, place) in (0..).zip(terminals) {
        graph.links(place.at, |link| {
            links.push(TerminalLink { link: turned(link), terminal, is_clear: None })
        });
    }
}
