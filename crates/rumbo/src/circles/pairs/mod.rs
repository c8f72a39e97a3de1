//! Circles that overlap, in one set or between two.

mod join;
mod sort;

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::query::{CircleQuery, Scope};
use super::set::Circles;

impl Circles {
    /// Replaces the contents of `pairs` with the ids of every two circles that overlap or touch.
    ///
    /// Each pair is `[low, high]`, and they are sorted. Reuse `pairs`, and only its growth
    /// allocates. A heap of n circles has n²/2 pairs: [`visit_overlaps`](Self::visit_overlaps) can
    /// stop early.
    #[doc(alias = "collisions", alias = "colliding_pairs")]
    pub fn overlaps(&self, pairs: &mut Vec<[u32; 2]>) {
        self.query().overlaps(pairs);
    }

    /// As [`overlaps`](Self::overlaps), between two sets. Each pair is `[ours, theirs]`.
    ///
    /// For `others`, pass `&circles` or a query of them.
    ///
    /// ```
    /// # use rumbo::Circles;
    /// let (mut shots, mut ships, mut hits) = (Circles::default(), Circles::default(), Vec::new());
    /// shots.rebuild([([50.0, 0.0], 1.0), ([3.0, 4.0], 1.0)])?;
    /// ships.rebuild([([0.0, 0.0], 4.0)])?;
    /// shots.overlaps_with(&ships, &mut hits);
    /// assert_eq!(hits, [[1, 0]]);
    /// # Ok::<(), rumbo::CircleError>(())
    /// ```
    pub fn overlaps_with<'b, G: Fn(usize) -> bool>(
        &self,
        others: impl Into<CircleQuery<'b, G>>,
        pairs: &mut Vec<[u32; 2]>,
    ) {
        self.query().overlaps_with(others, pairs);
    }

    /// Shows `visit` each pair of [`overlaps`](Self::overlaps), until it breaks. It allocates nothing.
    ///
    /// They are not sorted. Their order is the same on every machine, but a later release may
    /// change it.
    ///
    /// ```
    /// # use {rumbo::Circles, std::ops::ControlFlow};
    /// let mut heap = Circles::default();
    /// heap.rebuild(vec![([0.0, 0.0], 1.0); 100_000])?;
    /// assert!(heap.visit_overlaps(ControlFlow::Break).is_break());
    /// # Ok::<(), rumbo::CircleError>(())
    /// ```
    #[doc(alias = "for_each_overlap")]
    pub fn visit_overlaps<B>(
        &self,
        visit: impl FnMut([u32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.query().visit_overlaps(visit)
    }

    /// As [`visit_overlaps`](Self::visit_overlaps), for the pairs of [`overlaps_with`](Self::overlaps_with).
    pub fn visit_overlaps_with<'b, G: Fn(usize) -> bool, B>(
        &self,
        others: impl Into<CircleQuery<'b, G>>,
        visit: impl FnMut([u32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.query().visit_overlaps_with(others, visit)
    }
}

impl<F: Fn(usize) -> bool> CircleQuery<'_, F> {
    /// [`Circles::overlaps`], where both circles are among those considered.
    pub fn overlaps(&self, pairs: &mut Vec<[u32; 2]>) {
        collect(&self.scope(), None, pairs);
    }

    /// [`Circles::overlaps_with`], among the circles considered. If both have a range, the lesser counts.
    pub fn overlaps_with<'b, G: Fn(usize) -> bool>(
        &self,
        others: impl Into<CircleQuery<'b, G>>,
        pairs: &mut Vec<[u32; 2]>,
    ) {
        collect(&self.scope(), Some(&others.into().scope()), pairs);
    }

    /// [`Circles::visit_overlaps`], where both circles are among those considered.
    pub fn visit_overlaps<B>(
        &self,
        visit: impl FnMut([u32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        visit_each(&self.scope(), None, visit)
    }

    /// [`Circles::visit_overlaps_with`], among the circles considered.
    pub fn visit_overlaps_with<'b, G: Fn(usize) -> bool, B>(
        &self,
        others: impl Into<CircleQuery<'b, G>>,
        visit: impl FnMut([u32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        visit_each(&self.scope(), Some(&others.into().scope()), visit)
    }
}

fn collect(ours: &Scope<'_>, theirs: Option<&Scope<'_>>, pairs: &mut Vec<[u32; 2]>) {
    pairs.clear();
    join::run(ours, theirs, &mut |some| {
        pairs.extend_from_slice(some);
        true
    });
    sort::sort(pairs, [ours, theirs.unwrap_or(ours)].map(|scope| scope.index.len()));
}

fn visit_each<B>(
    ours: &Scope<'_>,
    theirs: Option<&Scope<'_>>,
    mut visit: impl FnMut([u32; 2]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut flow = ControlFlow::Continue(());
    join::run(ours, theirs, &mut |some| {
        flow = some.iter().copied().try_for_each(&mut visit);
        flow.is_continue()
    });
    flow
}
