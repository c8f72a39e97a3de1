use super::circle::Circle;
use crate::math::rank;

/// A circle that a query found, and how far it is.
///
/// ```
/// # use rumbo::Circles;
/// let mut circles = Circles::default();
/// circles.rebuild([([3.0, 4.0], 2.0)])?;
/// assert_eq!(circles.nearest([0.0, 0.0]).unwrap().distance(), 3.0);
/// assert_eq!(circles.nearest([3.0, 4.5]).unwrap().distance(), -1.5);
/// # Ok::<(), rumbo::CircleError>(())
/// ```
#[doc(alias = "Neighbor")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    pub(super) id: u32,
    distance: f32,
    centre: [f32; 2],
    radius: f32,
}

impl Neighbour {
    /// Fills places that are about to be written.
    pub(super) const BLANK: Self = Self { id: 0, distance: 0.0, centre: [0.0; 2], radius: 0.0 };

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn new(id: u32, Circle { centre, radius, .. }: Circle, distance: f32) -> Self {
        Self { id, distance, centre, radius }
    }

    /// The circle's id: its place in the input, from zero.
    #[inline]
    #[must_use]
    pub fn index(&self) -> usize {
        self.id as usize
    }

    /// From the query point to the circle's rim. It is negative inside.
    #[inline]
    #[must_use]
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// The circle's centre, as it was given.
    #[inline]
    #[must_use]
    pub fn centre(&self) -> [f32; 2] {
        self.centre
    }

    /// The circle's radius, as it was given.
    #[inline]
    #[must_use]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn order(&self) -> Order {
        Order::new(self.distance, self.id)
    }
}

/// Sorts by distance and then by id, in one comparison.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Order(i64);

impl Order {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn new(distance: f32, id: u32) -> Self {
        Self(i64::from(rank::signed(distance)) << 32 | i64::from(id))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn rank(self) -> i32 {
        (self.0 >> 32) as i32
    }
}
