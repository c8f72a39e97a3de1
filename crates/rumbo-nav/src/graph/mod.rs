//! The tangent graph of one radius: bends, and the edges between them.
//!
//! A bend finds its edges when a search first needs them, and remembers the box that it looked
//! over. An edit in that box makes it forget them.

mod edit;
mod flood;
mod landmarks;
mod tangent;

use alloc::boxed::Box;
use alloc::vec::Vec;

use rumbo::Angle;

pub(crate) use flood::Flood;
pub(crate) use landmarks::{Bounds, Landmarks};
pub(crate) use tangent::Edge;

use crate::space::{Bend, Leg, RADIANS_A_STEP, Side, Space, View};
use crate::vector::{Aabb, DVec2};

/// Bends whose views share one box, so that an edit passes over most of them at once.
const GROUP: usize = 64;
/// How long its scratch lists may stay, and a bound on what they and its own fields then take.
const SCRATCH_ITEMS: usize = 128;
const SCRATCH_BYTES: usize = 80 * SCRATCH_ITEMS;
/// Work is counted in steps of a search. Finding a bend's edges takes about this many.
pub(crate) const LOOK_WORK: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) bend: Bend,
    edges: Option<Box<[Edge]>>,
    /// The length that landmarks count for a step of angle here.
    lean: f32,
    /// Bends on different islands have no way between them.
    island: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Watch {
    view: Aabb,
    /// The graph's version when the node last lost its edges, or its bend.
    changed: u64,
    is_alive: bool,
    /// It is in the graph's `unsurveyed`.
    is_listed: bool,
    /// The landmarks have yet to learn that the id has another bend.
    is_new: bool,
}

/// A tangent between a point and a bend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) bend: u32,
    pub(crate) side: Side,
    pub(crate) heading: Angle,
    pub(crate) leg: Leg,
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) space: Space,
    nodes: Vec<Node>,
    watches: Vec<Watch>,
    group_views: Vec<Aabb>,
    vacant: Vec<u32>,
    undos: Vec<edit::Undo>,
    /// Bends that have changed since the landmarks last saw them.
    unsurveyed: Vec<u32>,
    /// Counts edits.
    pub(crate) version: u64,
    /// Islands up to the first are from before the last edit. The second is the newest.
    islands: [u32; 2],
    /// What edges may take, and what they do.
    edge_allowance: usize,
    edge_bytes: usize,
    other_bytes: usize,
    view: View,
    candidates: Vec<(Edge, Leg)>,
    /// The edges that were found last, whether or not there was room to keep them.
    latest: Vec<Edge>,
}

impl Graph {
    pub(crate) fn new(radius: f32, layers: u32) -> Self {
        Self {
            space: Space::new(radius, layers),
            nodes: Vec::new(),
            watches: Vec::new(),
            group_views: Vec::new(),
            vacant: Vec::new(),
            undos: Vec::new(),
            unsurveyed: Vec::new(),
            version: 0,
            islands: [0; 2],
            edge_allowance: 0,
            edge_bytes: 0,
            other_bytes: 0,
            view: View::default(),
            candidates: Vec::new(),
            latest: Vec::new(),
        }
    }

    /// A bound on the ids of bends.
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(crate) fn bend(&self, id: u32) -> &Bend {
        &self.nodes[id as usize].bend
    }

    /// The length of a turn on any bend.
    #[inline]
    pub(crate) fn arc(&self, turn: i64) -> f64 {
        turn as f64 * (RADIANS_A_STEP * self.space.disc.radius)
    }

    /// Whether a bend and its edges are as they were at that version.
    pub(crate) fn is_unchanged(&self, id: u32, since: u64) -> bool {
        self.watches.get(id as usize).is_some_and(|watch| watch.changed <= since)
    }

    pub(crate) fn bytes(&self) -> usize {
        SCRATCH_BYTES + self.other_bytes + self.edge_bytes
    }

    /// Frees the lists that an unusually wide view has made long.
    pub(crate) fn trim(&mut self) {
        if self.candidates.capacity().max(self.view.capacity()) > SCRATCH_ITEMS {
            (self.view, self.candidates, self.latest) = Default::default();
        }
    }

    /// Stops keeping new edges when the graph would take more than this.
    pub(crate) fn allow(&mut self, bytes: usize) {
        self.edge_allowance = bytes.saturating_sub(SCRATCH_BYTES + self.other_bytes);
        self.make_room(0);
    }

    /// The edges of a bend, which must be the last that was [loaded](Self::load) unless it is kept.
    #[inline]
    pub(crate) fn edges(&self, id: u32) -> &[Edge] {
        self.nodes[id as usize].edges.as_deref().unwrap_or(&self.latest)
    }

    /// Makes a bend's edges ready, and returns the work that it took.
    #[inline]
    pub(crate) fn load(&mut self, id: u32) -> usize {
        if self.nodes[id as usize].edges.is_some() {
            return 1;
        }
        self.find_edges(id);
        let bytes = size_of_val(&self.latest[..]);
        if self.make_room(bytes) {
            self.edge_bytes += bytes;
            self.nodes[id as usize].lean = landmarks::lean(self, id);
            self.nodes[id as usize].edges = Some(self.latest[..].into());
        }
        LOOK_WORK
    }

    fn set_view(&mut self, id: u32, view: Aabb) {
        self.watches[id as usize].view = view;
        let group = &mut self.group_views[id as usize / GROUP];
        *group = group.union(view);
    }

    fn find_edges(&mut self, id: u32) {
        let (from, disc) = (*self.bend(id), self.space.disc);
        let blur = 256.0 * disc.slack(from.centre());
        let view = self.view.look(&self.space.tree, from.centre(), blur, from.blind_wedge());
        self.set_view(id, view);

        self.candidates.clear();
        for &to in &self.view.seen {
            for sides in
                Side::BOTH.map(|first| Side::BOTH.map(|second| [first, second])).as_flattened()
            {
                let tangent = tangent::between(&from, &self.nodes[to as usize].bend, *sides, &disc);
                let edge = |(leg, heading)| (Edge::new(*sides, to, heading, false), leg);
                self.candidates.extend(tangent.map(edge));
            }
        }
        self.candidates.sort_unstable_by_key(|(edge, leg)| {
            (edge.sides(), edge.heading.to_bits(), leg.length.to_bits())
        });

        self.latest.clear();
        let (mut passed, mut culprit) = (None::<(Edge, DVec2)>, None);
        for &(edge, leg) in &self.candidates {
            // Along a row of corners only the next needs an edge, or a row would have n² of them.
            let span = self.nodes[edge.to() as usize].bend.centre() - from.centre();
            let repeats = |(nearer, to_nearer): (Edge, DVec2)| {
                let is_along = to_nearer.cross(span) == 0.0 && nearer.heading == edge.heading;
                is_along && nearer.sides() == edge.sides() && edge.sides()[0] == edge.sides()[1]
            };
            if passed.is_some_and(repeats) {
                continue;
            }
            let (others, has_one_ways) =
                (&self.nodes[edge.to() as usize].edges, self.space.has_one_ways());
            let forward = match others.as_deref().filter(|_| !has_one_ways) {
                Some(others) => others.iter().any(|other| other.is_reverse(id, edge)),
                None => self.space.is_clear_after(&leg, &mut culprit),
            };
            if forward || (has_one_ways && self.space.is_clear(&leg.reversed())) {
                self.latest.push(Edge::new(edge.sides(), edge.to(), edge.heading, !forward));
                passed = Some((edge, span));
            }
        }
    }

    /// Gives `found` the tangents from a point that may be clear, and all that are. Returns a box
    /// round all that the point sees.
    pub(crate) fn links(&mut self, point: DVec2, mut found: impl FnMut(Link)) -> Aabb {
        let disc = self.space.disc;
        let view = self.view.look(&self.space.tree, point, disc.slack(point), None);
        for &bend in &self.view.seen {
            for side in Side::BOTH {
                if let Some((leg, heading)) =
                    tangent::from_point(point, self.bend(bend), side, &disc)
                {
                    found(Link { bend, side, heading, leg });
                }
            }
        }
        view
    }
}

impl Link {
    /// The same line, from the bend to the point.
    pub(crate) fn reversed(self) -> Self {
        let side = if self.side == Side::Increasing { Side::Decreasing } else { Side::Increasing };
        Self { side, heading: self.heading + rumbo::Turn::HALF, leg: self.leg.reversed(), ..self }
    }
}
