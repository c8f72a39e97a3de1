//! A spatial join: each of our leaves goes down their tree, and meets the leaves that it reaches.
//!
//! Whether two circles overlap is a coin toss to the processor. So the broad phase writes its
//! candidates to a queue with no branch, and the narrow phase takes many at a time.

use crate::circles::index::{Bounds, Child, LANES, Visitor, lane_numbers, lanes_in};
use crate::circles::query::Scope;
use crate::math::simd::{dispatch, f32x16, mask32x16, prelude::*, u32x16};
use crate::math::vector::{dot, sub, widen};

/// The narrow phase runs once this many wait. Two leaves can add `LANES * LANES` more.
const BATCH: usize = 128;
const QUEUE: usize = BATCH + LANES * LANES;

/// Takes some pairs, and says whether to go on.
type Sink<'a> = &'a mut dyn FnMut(&[[u32; 2]]) -> bool;

/// Without `theirs`, it joins `ours` with itself.
pub(super) fn run(ours: &Scope<'_>, theirs: Option<&Scope<'_>>, sink: Sink<'_>) {
    let (is_self_join, theirs) = (theirs.is_none(), theirs.unwrap_or(ours));
    let gap = match theirs.range.or(ours.range) {
        Some(range) => ours.range_up_to(range),
        None => Some(0.0),
    };
    let Some(gap) = gap else { return };
    let places = [[0; QUEUE]; 2];
    let queue =
        &mut Queue { ours, theirs, is_self_join, gap, places, len: 0, sink, is_over: false };
    dispatch!(ours.index.isa, simd => for leaf in ours.index.tree.leaves(ours.layers) {
        let (circles, is_wanted) = ours.index.columns.load(simd, leaf.run(), ours.layers);
        let mut join = Join { leaf, circles, is_wanted, queue };
        theirs.index.tree.visit(simd, theirs.layers, &mut join);
        if queue.is_over {
            break;
        }
    });
    queue.flush();
}

/// One of our leaves, on its way down their tree.
struct Join<'q, 'a, S: Simd> {
    leaf: Child,
    circles: Bounds<f32x16<S>>,
    is_wanted: mask32x16<S>,
    queue: &'q mut Queue<'a>,
}

impl<S: Simd> Join<'_, '_, S> {
    /// A bit for each of our circles that may reach one in `group`.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn lanes_reaching(&self, Bounds { centres, radius }: Bounds) -> u64 {
        (self.circles.may_reach(centres, radius + self.queue.gap) & self.is_wanted).to_bitmask()
    }
}

impl<S: Simd> Visitor<S> for Join<'_, '_, S> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn may_hold(&self, children: Bounds<f32x16<S>>) -> mask32x16<S> {
        children.may_reach(self.leaf.bounds.centres, self.leaf.bounds.radius + self.queue.gap)
    }

    /// The box round a few scattered shots reaches far more than the shots do.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn enters(&self, node: Child) -> bool {
        !self.queue.is_over && self.lanes_reaching(node.bounds) != 0
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn leaf(&mut self, simd: S, other: Child) {
        let (start, other_start) = (self.leaf.run().start(), other.run().start());
        if self.queue.is_self_join && other_start < start {
            return;
        }
        let lanes = self.lanes_reaching(other.bounds);
        if lanes == 0 {
            return;
        }
        let Queue { theirs, is_self_join, gap, ref mut places, mut len, .. } = *self.queue;
        let (others, is_wanted) = theirs.index.columns.load(simd, other.run(), theirs.layers);
        let other_places = lane_numbers(simd) + other_start as u32;
        let ([xs, ys], radii) = (self.circles.centres.min, self.circles.radius);
        let (xs, ys, radii) = (xs.to_array(), ys.to_array(), radii.to_array());
        for lane in lanes_in(lanes) {
            let place = (start + lane) as u32;
            // Within one set, a pair is found from the earlier of its places.
            let is_new = other_places.simd_ge(if is_self_join { place + 1 } else { 0 });
            let meets = others.circles_may_reach([xs[lane], ys[lane]], radii[lane] + gap)
                & is_wanted
                & is_new;
            u32x16::splat(simd, place).store_slice(&mut places[0][len..len + LANES]);
            other_places.compress(meets).store_slice(&mut places[1][len..len + LANES]);
            len += meets.to_bitmask().count_ones() as usize;
        }
        self.queue.len = len;
        if len >= BATCH {
            self.queue.flush();
        }
    }
}

/// Pairs of places in the columns, which await the narrow phase.
struct Queue<'a> {
    ours: &'a Scope<'a>,
    theirs: &'a Scope<'a>,
    is_self_join: bool,
    gap: f32,
    places: [[u32; QUEUE]; 2],
    len: usize,
    sink: Sink<'a>,
    is_over: bool,
}

impl Queue<'_> {
    fn flush(&mut self) {
        let [ours, theirs] = [self.ours, self.theirs].map(|scope| &scope.index.columns);
        let (mut pairs, mut len) = ([[0; 2]; QUEUE], 0);
        for (&a, &b) in self.places[0][..core::mem::take(&mut self.len)].iter().zip(&self.places[1])
        {
            let (a, b) = (a as usize, b as usize);
            let (a, b, first, second) =
                (ours.circle(a), theirs.circle(b), ours.id(a), theirs.id(b));
            let apart = sub(widen(a.centre), widen(b.centre));
            let reach = f64::from(a.radius) + f64::from(b.radius) + f64::from(self.gap);
            if dot(apart, apart) <= reach * reach.abs()
                && self.ours.accepts(first)
                && self.theirs.accepts(second)
            {
                let ordered = [first.min(second), first.max(second)];
                pairs[len] = if self.is_self_join { ordered } else { [first, second] };
                len += 1;
            }
        }
        self.is_over = self.is_over || !(self.sink)(&pairs[..len]);
    }
}
