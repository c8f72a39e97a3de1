//! A packed BVH, built from the leaves up. A leaf is a run of the columns, and has no node.

use alloc::vec::Vec;

use super::bounds::Bounds;
use super::columns::{Columns, LANES, Run, lane_numbers, lanes_in};
use super::grid::Grids;
use super::memory::make_room;
use super::tiling::{Tiler, most_runs};
use crate::bvh::visits;
use crate::math::Aabb;
use crate::math::isa::Isa;
use crate::math::simd::{dispatch, f32x16, mask32x16, prelude::*, u32x16};

/// A subtree, as its parent knows it.
#[derive(Clone, Copy)]
pub(in crate::circles) struct Child {
    pub(in crate::circles) bounds: Bounds,
    /// With this a search can skip a tie, so a heap on one spot costs no more than one circle.
    pub(in crate::circles) lowest_id: u32,
    layers: u32,
    /// A node's number, or a leaf's run.
    link: u32,
}

impl Child {
    const NONE: Self = Self {
        bounds: Bounds { centres: Aabb { min: [0.0; 2], max: [0.0; 2] }, radius: 0.0 },
        lowest_id: 0,
        layers: 0,
        link: 0,
    };

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn run(self) -> Run {
        Run(self.link)
    }
}

/// Sixteen children by column, in order of their lowest id. Unused lanes are on no layer.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(in crate::circles) struct Node {
    min: [[f32; LANES]; 2],
    max: [[f32; LANES]; 2],
    radii: [f32; LANES],
    layers: [u32; LANES],
    lowest_ids: [u32; LANES],
    links: [u32; LANES],
}

impl Node {
    /// The children's bounds, and the lanes with something on `layers`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn load<S: Simd>(
        &self,
        simd: S,
        layers: u32,
    ) -> (Bounds<f32x16<S>>, mask32x16<S>) {
        visits::count();
        let min = [self.min[0].simd_into(simd), self.min[1].simd_into(simd)];
        let max = [self.max[0].simd_into(simd), self.max[1].simd_into(simd)];
        let bounds = Bounds { centres: Aabb { min, max }, radius: self.radii.simd_into(simd) };
        (bounds, (u32x16::load_array(simd, self.layers) & layers).simd_gt(0))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn child(&self, lane: usize) -> Child {
        let (min, max) = (&self.min, &self.max);
        let centres = Aabb { min: [min[0][lane], min[1][lane]], max: [max[0][lane], max[1][lane]] };
        Child {
            bounds: Bounds { centres, radius: self.radii[lane] },
            lowest_id: self.lowest_ids[lane],
            layers: self.layers[lane],
            link: self.links[lane],
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn set(&mut self, lane: usize, child: Child) {
        [self.min[0][lane], self.min[1][lane]] = child.bounds.centres.min;
        [self.max[0][lane], self.max[1][lane]] = child.bounds.centres.max;
        (self.radii[lane], self.layers[lane]) = (child.bounds.radius, child.layers);
        (self.lowest_ids[lane], self.links[lane]) = (child.lowest_id, child.link);
    }
}

#[derive(Clone)]
pub(in crate::circles) struct Tree {
    /// It is on no layer if there is nothing to find.
    pub(in crate::circles) root: Child,
    /// Zero if the root is a leaf.
    pub(in crate::circles) height: usize,
    /// From the lowest up. The first `twigs` are the parents of leaves.
    nodes: Vec<Node>,
    twigs: usize,
    /// Scratch space: the subtrees that have no parent yet, and their spatial order.
    orphans: Vec<Child>,
    order: Vec<u32>,
    grids: Grids,
}

impl Default for Tree {
    fn default() -> Self {
        let (nodes, orphans, order, grids) = Default::default();
        Self { root: Child::NONE, height: 0, nodes, twigs: 0, orphans, order, grids }
    }
}

impl Tree {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn node(&self, child: Child) -> &Node {
        &self.nodes[child.link as usize]
    }

    /// Whether any circle is on one of these layers.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn has(&self, layers: u32) -> bool {
        self.root.layers & layers != 0
    }

    /// The leaves with a circle on `layers`, near ones mostly together.
    pub(in crate::circles) fn leaves(&self, layers: u32) -> impl Iterator<Item = Child> {
        let below = self.nodes[..self.twigs].iter();
        let below = below.flat_map(|node| (0..LANES).map(|lane| node.child(lane)));
        below
            .chain((self.height == 0).then_some(self.root))
            .filter(move |leaf| leaf.layers & layers != 0)
    }

    /// Shows `visitor` every leaf that it does not rule out, in no useful order.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn visit<S: Simd>(
        &self,
        simd: S,
        layers: u32,
        visitor: &mut impl Visitor<S>,
    ) {
        match self.height {
            _ if !self.has(layers) => {}
            0 => visitor.leaf(simd, self.root),
            height => self.descend(simd, layers, visitor, self.node(self.root), height),
        }
    }

    /// Recursion cannot be inlined, so it has to take up the instruction set again.
    fn descend<S: Simd>(
        &self,
        simd: S,
        layers: u32,
        visitor: &mut impl Visitor<S>,
        node: &Node,
        height: usize,
    ) {
        simd.vectorize(
            #[inline(always)]
            move || {
                let (children, is_on_layers) = node.load(simd, layers);
                for lane in lanes_in((visitor.may_hold(children) & is_on_layers).to_bitmask()) {
                    let child = node.child(lane);
                    if height == 1 {
                        visitor.leaf(simd, child);
                    } else if visitor.enters(child) {
                        self.descend(simd, layers, visitor, self.node(child), height - 1);
                    }
                }
            },
        );
    }

    /// `tiler` has just sorted the columns, and its runs become the leaves.
    pub(super) fn rebuild(&mut self, isa: Isa, columns: &Columns, tiler: &mut Tiler) {
        let leaves = most_runs(columns.len());
        make_room(&mut self.orphans, leaves);
        Tiler::make_room_for(leaves, &mut self.order, &mut self.grids);
        make_room(
            &mut self.nodes,
            if columns.len() > LANES { most_runs(leaves) * 11 / 10 + 2 } else { 0 },
        );
        dispatch!(isa, simd => for &run in &tiler.runs {
            let (circles, _) = columns.load(simd, run, 0);
            let (layers, ids) = (columns.load_layers(simd, run), columns.load_ids(simd, run));
            self.orphans.push(summary(circles, layers, ids, run.len(), run.0));
        });
        (self.height, self.twigs) = (0, 0);
        while self.orphans.len() > 1 {
            tiler.sort(
                &self.orphans,
                |child| middle(child.bounds.centres),
                &mut self.order,
                &mut self.grids,
            );
            dispatch!(isa, simd => self.adopt(simd, &tiler.runs));
            self.height += 1;
            if self.height == 1 {
                self.twigs = self.nodes.len();
            }
        }
        self.root = self.orphans.pop().unwrap_or(Child::NONE);
    }

    /// Gives each run of orphans a parent. Those are the next orphans.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn adopt<S: Simd>(&mut self, simd: S, families: &[Run]) {
        let first = self.nodes.len();
        for family in families {
            let (mut node, mut ids) = (Node::default(), [u32::MAX; LANES]);
            let members = self.order[family.start()..][..family.len()].iter();
            let members = members.map(|&orphan| self.orphans[orphan as usize]);
            ids.iter_mut().zip(members.clone()).for_each(|(id, child)| *id = child.lowest_id);
            let ids = u32x16::load_array(simd, ids);
            for child in members {
                let lower_ids = ids.simd_lt(child.lowest_id).to_bitmask().count_ones();
                node.set(lower_ids as usize % LANES, child);
            }
            self.nodes.push(node);
        }
        self.orphans.clear();
        for (number, (node, family)) in
            (first as u32..).zip(self.nodes[first..].iter().zip(families))
        {
            let (layers, ids) = (node.layers.simd_into(simd), node.lowest_ids.simd_into(simd));
            self.orphans.push(summary(node.load(simd, 0).0, layers, ids, family.len(), number));
        }
    }
}

/// A query whose shape does not shrink as it goes, so that the order of visits does not matter.
pub(in crate::circles) trait Visitor<S: Simd> {
    fn may_hold(&self, children: Bounds<f32x16<S>>) -> mask32x16<S>;
    fn leaf(&mut self, simd: S, leaf: Child);

    /// A second chance to rule out a node.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn enters(&self, _node: Child) -> bool {
        true
    }
}

/// The union of the first `len` lanes.
#[cfg_attr(not(unoptimised), inline(always))]
fn summary<S: Simd>(
    Bounds { centres: Aabb { min, max }, radius }: Bounds<f32x16<S>>,
    layers: u32x16<S>,
    ids: u32x16<S>,
    len: usize,
    link: u32,
) -> Child {
    let (simd, is_used) = (ids.simd, lane_numbers(ids.simd).simd_lt(len as u32));
    let (most, least) = (f32x16::splat(simd, f32::MAX), f32x16::splat(simd, f32::MIN));
    let centres = Aabb {
        min: [is_used.select(min[0], most).reduce_min(), is_used.select(min[1], most).reduce_min()],
        max: [
            is_used.select(max[0], least).reduce_max(),
            is_used.select(max[1], least).reduce_max(),
        ],
    };
    let layers = is_used.select(layers, u32x16::splat(simd, 0)).to_array();
    Child {
        bounds: Bounds { centres, radius: is_used.select(radius, least).reduce_max() },
        lowest_id: is_used.select(ids, u32x16::splat(simd, u32::MAX)).reduce_min(),
        layers: layers.into_iter().fold(0, |all, layers| all | layers),
        link,
    }
}

fn middle(Aabb { min, max }: Aabb) -> [f32; 2] {
    [min[0] * 0.5 + max[0] * 0.5, min[1] * 0.5 + max[1] * 0.5]
}
