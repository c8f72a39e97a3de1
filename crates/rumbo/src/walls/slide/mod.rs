//! Circles that slide along walls.

mod step;

pub(crate) use step::tolerance;

use super::query::Query;
use super::set::Walls;

impl Walls {
    /// Where a circle ends up that tries to go from `from` to `to`, sliding along walls.
    ///
    /// Its centre never crosses a wall, however long the move, and it does not catch on joints. If
    /// it starts in a wall it is first pushed out. It rests `radius` from walls, give or take a few
    /// ULPs of its coordinates. If a number is not finite, or the radius is negative, it
    /// stays where it is.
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
        step::slide(&self.range(f32::INFINITY), from.into(), to.into(), radius).into()
    }
}
