use alloc::vec::Vec;

use crate::error::{NavError, check_goals, check_radius, is_place, require};
use crate::vector::Point;

/// What to find a route for, where [`Router::route`](crate::Router::route) is not enough.
///
/// ```
/// # use rumbo::Walls;
/// # use rumbo_nav::{Router, Trip};
/// let walls = Walls::new([[[5.0, -50.0], [5.0, 50.0]]])?;
/// let exits = [[10.0, 0.0], [-30.0, 0.0]];
/// let route = Router::default().plan(&walls, &Trip::to_any([0.0, 0.0], exits, 1.0))?;
/// assert_eq!((route.goal(), route.length()), (1, 30.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    pub(super) from: Point,
    pub(super) goals: Vec<Point>,
    pub(super) radius: f32,
    pub(super) settles: bool,
}

impl Trip {
    /// A disc's trip from one point to another.
    #[must_use]
    pub fn new(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::to_any(from, [to], radius)
    }

    /// A trip to whichever goal has the shortest route.
    #[must_use]
    pub fn to_any(
        from: impl Into<[f32; 2]>,
        goals: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        radius: f32,
    ) -> Self {
        let goals = goals.into_iter().map(Into::into).collect();
        Self { from: from.into(), goals, radius, settles: false }
    }

    /// If no goal can be reached, goes to the reachable place that is nearest to one in a straight
    /// line. [`Route::shortfall`](crate::Route::shortfall) then says why.
    #[doc(alias = "partial", alias = "allow_partial_path")]
    #[must_use]
    pub fn or_nearest(self) -> Self {
        Self { settles: true, ..self }
    }

    pub(super) fn check(&self) -> Result<(), NavError> {
        check_radius(self.radius)?;
        require(is_place(self.from), "the start must be within ±1e9")?;
        require(!self.goals.is_empty(), "a trip needs a goal")?;
        check_goals(&self.goals)
    }
}
