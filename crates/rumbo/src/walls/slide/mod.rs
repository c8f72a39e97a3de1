//! Circles that slide along walls, or bounce off them.
//!
//! `step` is `slide`, which works in `f32` from leg to leg. The mover and the ricochet are in `ball`,
//! and work in `f64`. Both scan the walls that `nearby` fetches, and get out of them through `room`.

mod ball;
mod circle;
mod each;
mod gap;
mod nearby;
mod push_out;
mod room;
mod step;

pub use ball::{Contact, Mover, Ricochet, Step};
pub use each::Slides;

use super::query::Query;
use super::set::Walls;

impl Walls {
    /// Where a circle ends up that tries to go from `from` to `to`, sliding along walls.
    ///
    /// Its centre never crosses a wall, however long the move, and it does not catch on joints. If
    /// it starts in a wall it is first pushed out. It rests `radius` from walls, give or take a few
    /// ULPs of its coordinates. If a number is not finite, or the radius is negative, it
    /// stays where it is. One-way walls act as they do on a [`sweep`](Self::sweep).
    ///
    /// A long move that clips a corner goes off at a tangent, where many short ones would go round
    /// it. A [`Mover`] does not depend on the frame rate in that way, and reports its contacts.
    ///
    /// ```
    /// # use rumbo::Walls;
    /// let floor = Walls::polyline([[0.0, 10.0], [8.0, 10.0], [16.0, 10.0]])?;
    /// assert_eq!(floor.slide([2.0, 7.0], [12.0, 17.0], 1.0), [12.0, 9.0]);
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    #[doc(alias = "move_and_slide")]
    #[inline]
    #[must_use]
    pub fn slide<P: Into<[f32; 2]> + From<[f32; 2]>>(
        &self,
        from: P,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> P {
        self.query().slide(from, to, radius)
    }

    /// Replaces the contents of `slides` with the [`slide`](Self::slide) of each `(from, to, radius)`.
    ///
    /// Keep `slides` from frame to frame, with the circles in the same order: one that is clear of
    /// the walls then seldom needs a search. What `slides` held never changes the answers, and only its
    /// growth allocates.
    ///
    /// ```
    /// # use rumbo::{Slides, Walls};
    /// let floor = Walls::polyline([[0.0, 10.0], [16.0, 10.0]])?;
    /// let (crowd, mut slides) = ([[2.0, 0.0], [5.0, 8.0]], Slides::default());
    /// floor.slide_each(crowd.map(|[x, y]| ([x, y], [x, y + 4.0], 1.0)), &mut slides);
    /// assert_eq!(slides.ends(), [[2.0, 4.0], [5.0, 9.0]]);
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    #[doc(alias = "batch")]
    pub fn slide_each(
        &self,
        moves: impl IntoIterator<Item = (impl Into<[f32; 2]>, impl Into<[f32; 2]>, f32)>,
        slides: &mut Slides,
    ) {
        self.query().slide_each(moves, slides);
    }
}

impl<'a> Query<'a> {
    /// [`Walls::slide`], among the walls considered.
    #[inline]
    #[must_use]
    pub fn slide<P: Into<[f32; 2]> + From<[f32; 2]>>(
        &self,
        from: P,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> P {
        step::slide(self, from.into(), to.into(), radius).into()
    }

    /// [`Walls::slide_each`], among the walls considered.
    pub fn slide_each(
        &self,
        moves: impl IntoIterator<Item = (impl Into<[f32; 2]>, impl Into<[f32; 2]>, f32)>,
        slides: &mut Slides,
    ) {
        slides.begin(self);
        for (from, to, radius) in moves {
            slides.push(self, from.into(), to.into(), radius);
        }
    }
}
