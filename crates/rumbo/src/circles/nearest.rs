//! The nearest circle to a point, and the nearest few.
//!
//! Each first asks the grid, within a range that the local density says should be enough. If that
//! holds enough circles they are the answer, and otherwise it tries a wider range, and then the tree.

use alloc::vec::Vec;

use fearless_simd::{dispatch, f32x16, prelude::*, u32x16};

use super::best_first::{Keeper, Search};
use super::gather::{FEW, Gather};
use super::index::{Bounds, LANES, lane_numbers};
use super::neighbour::{Neighbour, Order};
use super::query::{CircleQuery, Scope};
use super::set::Circles;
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
        let range = self.range_up_to(f32::MAX).filter(|_| is_finite(point))?;
        let Some(place) = self.outright_winner(point) else {
            return self.nearest_in_full(point, range);
        };
        let (id, circle) = (self.index.columns.id(place), self.index.columns.circle(place));
        let distance = Bounds::rim_distance(point, circle.centre, circle.radius);
        if !self.accepts(id) {
            return self.nearest_in_full(point, range);
        }
        (distance <= range).then_some(Neighbour::new(id, circle, distance))
    }

    /// The place of the nearest circle on the layers, if it is close by and `f32` leaves no doubt.
    fn outright_winner(&self, point: [f32; 2]) -> Option<usize> {
        dispatch!(self.index.isa, simd => self.outright_winner_on(simd, point))
    }

    #[inline(always)]
    fn outright_winner_on<S: Simd>(&self, simd: S, point: [f32; 2]) -> Option<usize> {
        let (index, none) = (self.index, f32x16::splat(simd, f32::INFINITY));
        let range = index.likely_range(point, 1.0);
        // Each lane keeps its best circle, and the distance of its runner-up.
        let (mut best, mut second, mut places) = (none, none, u32x16::splat(simd, 0));
        let is_covered = index.visit_near::<1>(
            point,
            index.reach(range),
            #[inline(always)]
            |run| {
                let (circles, mut is_wanted) = index.columns.load(simd, run, self.layers);
                is_wanted &= index.columns.load_ids(simd, run).simd_ne(self.except);
                let bounds = is_wanted.select(circles.circle_lower_bounds(point), none);
                places =
                    bounds.simd_lt(best).select(lane_numbers(simd) + run.start() as u32, places);
                (best, second) = (best.min(bounds), second.min(best.max(bounds)));
            },
        );
        let most = index.upper_bound(best.reduce_min());
        let contenders = best.simd_le(most).to_bitmask();
        (is_covered
            & (most <= range)
            & contenders.is_power_of_two()
            & second.simd_gt(most).all_true())
        .then(|| places[contenders.trailing_zeros() as usize % LANES] as usize)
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

    #[inline(always)]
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
    #[inline(always)]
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
