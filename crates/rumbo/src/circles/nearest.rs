//! The nearest circle to a point, and the nearest few.
//!
//! Each first asks the grid, within a range that the local density says should be enough. If that
//! holds enough circles they are the answer, and otherwise it tries a wider range, and then the tree.

use alloc::vec::Vec;

use super::best_first::{Keeper, LANE_BITS, Search, with_lanes};
use super::gather::{FEW, Gather};
use super::index::Bounds;
use super::neighbour::{Neighbour, Order};
use super::query::{CircleQuery, Scope};
use super::set::Circles;
use crate::math::rank::NEVER;
use crate::math::simd::{dispatch, i32x16, prelude::*, u32x16};
use crate::math::vector::is_finite;

impl Circles {
    /// The circle whose rim is nearest to `point`, or that it is deepest in.
    ///
    /// `None` if there is no circle, or `point` is not finite.
    #[doc(alias = "closest", alias = "nearest_one")]
    #[inline]
    #[must_use]
    pub fn nearest(&self, point: impl Into<[f32; 2]>) -> Option<Neighbour> {
        self.query().nearest(point)
    }

    /// Replaces the contents of `found` with the `count` nearest circles, or all if there are fewer.
    ///
    /// They come nearest first, then by id. Reuse `found`, and only its growth allocates.
    #[doc(alias = "knn", alias = "nearest_n")]
    #[inline]
    pub fn k_nearest(&self, point: impl Into<[f32; 2]>, count: usize, found: &mut Vec<Neighbour>) {
        self.query().k_nearest(point, count, found);
    }

    /// Replaces the contents of `found` with the [`nearest`](Self::nearest) circle to each point.
    #[doc(alias = "batch")]
    pub fn nearest_each(
        &self,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        found: &mut Vec<Option<Neighbour>>,
    ) {
        self.query().nearest_each(points, found);
    }

    /// Replaces the contents of `found` with the nearest other circle to each one's centre, by id.
    ///
    /// ```
    /// # use rumbo::Circles;
    /// let (mut birds, mut found) = (Circles::default(), Vec::new());
    /// birds.rebuild([([0.0, 0.0], 0.0), ([9.0, 0.0], 0.0), ([2.0, 0.0], 0.0)])?;
    /// birds.nearest_others(&mut found);
    /// assert!(found.iter().flatten().map(|near| near.index()).eq([2, 2, 0]));
    /// # Ok::<(), rumbo::CircleError>(())
    /// ```
    pub fn nearest_others(&self, found: &mut Vec<Option<Neighbour>>) {
        self.query().nearest_others(found);
    }
}

impl<F: Fn(usize) -> bool> CircleQuery<'_, F> {
    /// [`Circles::nearest`], among the circles considered.
    #[inline]
    #[must_use]
    pub fn nearest(&self, point: impl Into<[f32; 2]>) -> Option<Neighbour> {
        self.scope().nearest(point.into())
    }

    /// [`Circles::k_nearest`], among the circles considered.
    #[inline]
    pub fn k_nearest(&self, point: impl Into<[f32; 2]>, count: usize, found: &mut Vec<Neighbour>) {
        self.scope().k_nearest(point.into(), count, found);
    }

    /// [`Circles::nearest_each`], among the circles considered.
    pub fn nearest_each(
        &self,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        found: &mut Vec<Option<Neighbour>>,
    ) {
        let scope = self.scope();
        found.clear();
        found.extend(points.into_iter().map(|point| scope.nearest(point.into())));
    }

    /// [`Circles::nearest_others`]. Every circle asks, and finds only the circles considered.
    pub fn nearest_others(&self, found: &mut Vec<Option<Neighbour>>) {
        self.scope().nearest_others(found);
    }
}

impl Scope<'_> {
    #[inline]
    fn nearest(&self, point: [f32; 2]) -> Option<Neighbour> {
        let (index, mut range) =
            (self.index, self.range_up_to(f32::MAX).filter(|_| is_finite(point))?);
        if let Some((place, clearance)) = self.nearest_centre(point) {
            let (id, circle) = (index.columns.id(place), index.columns.circle(place));
            let distance = Bounds::rim_distance(point, circle.centre, circle.radius);
            let is_answer = distance <= range && self.accepts(id);
            range = if is_answer { distance } else { range };
            // Unless radii differ, the nearest centre nearly always has the nearest rim.
            let reach = index.reach(range);
            if reach * reach < clearance {
                return is_answer.then_some(Neighbour::new(id, circle, distance));
            }
        }
        self.nearest_in_full(point, range)
    }

    /// The place of the centre that seems nearest, if one is close by, and a squared distance that
    /// every other centre is beyond.
    fn nearest_centre(&self, point: [f32; 2]) -> Option<(usize, f32)> {
        dispatch!(self.index.isa, simd => self.nearest_centre_on(simd, point))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn nearest_centre_on<S: Simd>(&self, simd: S, point: [f32; 2]) -> Option<(usize, f32)> {
        let (index, never) = (self.index, i32x16::splat(simd, NEVER));
        let reach = index.likely_reach(point, 1.0);
        // Each lane keeps its best centre, and the rank of its runner-up.
        let (mut best, mut second, mut starts) = (never, never, u32x16::splat(simd, 0));
        let is_covered = index.visit_near::<1>(
            point,
            reach,
            #[inline(always)]
            |run| {
                let (circles, mut is_wanted) = index.columns.load(simd, run, self.layers);
                is_wanted &= index.columns.load_ids(simd, run).simd_ne(self.except);
                let ranks =
                    is_wanted.select(with_lanes(circles.centres_squared(point).bitcast()), never);
                starts =
                    ranks.simd_lt(best).select(u32x16::splat(simd, run.start() as u32), starts);
                (best, second) = (best.min(ranks), second.min(best.max(ranks)));
            },
        );
        let winner = best.reduce_min();
        let runner_up = best.simd_eq(winner).select(second, best).reduce_min() & !LANE_BITS;
        let clearance = f32::from_bits(runner_up.min((reach * reach).to_bits() as i32) as u32);
        let lane = (winner & LANE_BITS) as usize;
        (is_covered && winner != NEVER).then(|| (starts[lane] as usize + lane, clearance))
    }

    fn nearest_in_full(&self, point: [f32; 2], range: f32) -> Option<Neighbour> {
        let (index, likely) = (self.index, self.index.likely_range(point, 8.0).min(range));
        let mut search = Search::new(self, &point, likely, None);
        let is_covered = dispatch!(index.isa, simd => {
            index.visit_near::<1>(point, index.reach(likely), #[inline(always)] |run| search.visit_run(simd, run))
        });
        let is_sure = is_covered && (search.keeper.is_some() || likely == range);
        if is_sure { search.keeper } else { self.first(&point, range) }
    }

    /// In the index's own order, so that each search finds its nodes in the cache.
    fn nearest_others(&self, found: &mut Vec<Option<Neighbour>>) {
        let columns = &self.index.columns;
        found.resize(self.index.len(), None);
        for place in 0..found.len() {
            let asker = columns.id(place);
            let is_other = |id: usize| id != asker as usize && self.accepts(id as u32);
            let others = Scope { filter: Some(&is_other), ..*self };
            found[asker as usize] = others.nearest(columns.circle(place).centre);
        }
    }

    fn k_nearest(&self, point: [f32; 2], count: usize, found: &mut Vec<Neighbour>) {
        found.clear();
        let Some(range) = self.range_up_to(f32::MAX).filter(|_| count > 0 && is_finite(point))
        else {
            return;
        };
        let is_done = count < FEW
            && dispatch!(self.index.isa, simd => self.k_nearest_by_grid(simd, point, count, range, found));
        if !is_done {
            found.clear();
            Search::new(self, &point, range, Best { count, found }).run();
            found.sort_unstable_by_key(Neighbour::order);
        }
        found.truncate(count);
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn k_nearest_by_grid<S: Simd>(
        &self,
        simd: S,
        point: [f32; 2],
        count: usize,
        range: f32,
        found: &mut Vec<Neighbour>,
    ) -> bool {
        for count_to_hold in [count, 3 * count] {
            let guess = self.index.likely_range(point, count_to_hold as f64);
            let mut gather = Gather::new(self, point, guess.min(range));
            if !gather.try_grid(simd) {
                return false;
            }
            found.clear();
            gather.sort::<true, _>(simd, found);
            if found.len() >= count || guess >= range {
                return true;
            }
        }
        false
    }
}

/// Keeps at least the `count` nearest so far.
struct Best<'a> {
    count: usize,
    found: &'a mut Vec<Neighbour>,
}

impl Keeper for Best<'_> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn keep(&mut self, near: Neighbour) -> Option<Order> {
        let Self { count, found } = self;
        let mut place = found.len();
        found.push(near);
        if *count < FEW {
            while place > 0 && near.order() < found[place - 1].order() {
                found[place] = found[place - 1];
                place -= 1;
            }
            found[place] = near;
        } else if found.len() / 2 >= *count {
            // Insertion would be quadratic, so many pile up and are then halved.
            found.select_nth_unstable_by_key(*count - 1, Neighbour::order);
        } else {
            return None;
        }
        found.truncate(*count);
        found.get(*count - 1).map(Neighbour::order)
    }
}
