//! The nearest wall to a point, and all the walls near one.

#[cfg(not(unoptimised))]
mod packet;
mod result;
mod search;
mod unoptimised;

use alloc::vec::Vec;

pub use result::Nearest;

use super::measure::Found;
use super::query::Query;
use super::set::Walls;
use crate::math::distance::largest_square;
use search::Filter;

impl Walls {
    /// The wall nearest to `point`.
    ///
    /// `None` if no wall is switched on, or `point` is not finite or is over 1.8e19 from them all.
    #[doc(alias = "project_point", alias = "closest")]
    #[inline]
    #[must_use]
    pub fn nearest(&self, point: impl Into<[f32; 2]>) -> Option<Nearest> {
        self.query().nearest(point)
    }

    /// Replaces the contents of `found` with the [`nearest`](Self::nearest) wall to each point.
    ///
    /// It is up to twice as quick as a loop. Keep `found` from frame to frame, with the points in
    /// the same order, and those that have moved little start from their last answer. What `found`
    /// held never changes the answers, and only its growth allocates.
    ///
    /// ```
    /// # use rumbo::Walls;
    /// let floor = Walls::polyline([[0.0, 0.0], [10.0, 0.0]])?;
    /// let (agents, mut found) = ([[1.0, 2.0], [13.0, 4.0]], Vec::new());
    /// floor.nearest_each(agents, &mut found);
    /// assert_eq!(found[1].unwrap().distance(), 5.0);
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    #[doc(alias = "batch")]
    pub fn nearest_each(
        &self,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        found: &mut Vec<Option<Nearest>>,
    ) {
        self.query().nearest_each(points, found);
    }

    /// Replaces the contents of `found` with every wall at most `radius` from `point`.
    ///
    /// They come nearest first, then by id. Reuse `found`, and only its growth allocates. A
    /// negative or NaN radius, or a point that is not finite, finds nothing.
    #[inline]
    pub fn within(&self, point: impl Into<[f32; 2]>, radius: f32, found: &mut Vec<Nearest>) {
        self.query().within(point, radius, found);
    }
}

impl<'a> Query<'a> {
    /// [`Walls::nearest`], among the walls considered.
    #[inline]
    #[must_use]
    pub fn nearest(&self, point: impl Into<[f32; 2]>) -> Option<Nearest> {
        let point = point.into();
        let found = self.walls.find_nearest(point, self.filter())?;
        Some(Nearest::new(point, found))
    }

    /// [`Walls::nearest_each`], among the walls considered.
    pub fn nearest_each(
        &self,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        found: &mut Vec<Option<Nearest>>,
    ) {
        let points = points.into_iter().map(Into::into);
        #[cfg(not(unoptimised))]
        self.walls.find_in_packets(points, self.filter(), found);
        #[cfg(unoptimised)]
        {
            found.clear();
            found.extend(points.map(|point: [f32; 2]| self.nearest(point)));
        }
    }

    /// [`Walls::within`], among the walls considered.
    #[inline]
    pub fn within(&self, point: impl Into<[f32; 2]>, radius: f32, found: &mut Vec<Nearest>) {
        self.collect(point.into(), largest_square(self.range).min(largest_square(radius)), found);
    }

    #[inline]
    fn filter(&self) -> Filter {
        Filter::new(largest_square(self.range), self.layers)
    }

    fn collect(&self, point: [f32; 2], reach_squared: f32, all: &mut Vec<Nearest>) {
        all.clear();
        self.walls.find_within(point, Filter::new(reach_squared, self.layers), |found| {
            all.push(Nearest::new(point, found));
            let hidden = self.walls.duplicates.hidden_by(found.wall.id());
            all.extend(
                hidden.map(|id| Nearest::new(point, Found { wall: self.walls.wall(id), ..found })),
            );
        });
        // The BVH's order depends on its history, which must not leak into a game.
        all.sort_unstable_by_key(|near| (near.distance_squared().to_bits(), near.wall()));
    }
}
