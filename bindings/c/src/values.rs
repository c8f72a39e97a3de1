//! The plain values that every part uses.

use std::cell::RefCell;
use std::thread::LocalKey;

/// A direction, 2^32 to the circle: zero is +x, and a quarter is +y. It is not in degrees: see
/// rumbo_angle_from_degrees. Adding a RumboTurn to one wraps as it should.
pub type RumboAngle = u32;
/// An amount of turning, or a turn a second, on the scale of a RumboAngle. It does not wrap.
pub type RumboTurn = i64;
/// Zero for false. rumbo gives 1 for true, and takes anything else.
pub type RumboBool = i32;

/// In place of an id, where there is none.
pub const RUMBO_NO_ID: u32 = u32::MAX;
/// Every layer bit. A new wall or circle has only the lowest.
#[allow(dead_code, reason = "it is only for the header")]
pub const RUMBO_ALL_LAYERS: u32 = u32::MAX;

/// A point or a vector. An array of these is an array of floats: x, y, x, y.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RumboPoint {
    pub x: f32,
    pub y: f32,
}

impl From<[f32; 2]> for RumboPoint {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<&RumboPoint> for [f32; 2] {
    fn from(point: &RumboPoint) -> Self {
        [point.x, point.y]
    }
}

pub(crate) fn id_or_none(index: Option<usize>) -> u32 {
    index.map_or(RUMBO_NO_ID, |index| index as u32)
}

/// Lends this thread's room for a result on its way to the caller, so that a query allocates nothing.
pub(crate) fn with_scratch<T: Default, R>(
    key: &'static LocalKey<RefCell<T>>,
    work: impl FnOnce(&mut T) -> R,
) -> R {
    // C++ runs static destructors after a thread's own storage has gone.
    if key.try_with(|_| ()).is_ok() { key.with_borrow_mut(work) } else { work(&mut T::default()) }
}
