//! One disc that plans for itself.

use rumbo::{Angle, Turn};
use rumbo_nav::Follower;

use super::route::RumboRouter;
use crate::boundary::handle;
use crate::status::*;
use crate::values::*;
use crate::walls::RumboWalls;

/// Walks a disc to a goal that may move, planning its own routes.
#[derive(Clone)]
pub struct RumboFollower(Follower);

/// Where one step left a follower.
#[repr(C)]
pub struct RumboProgress {
    pub position: RumboPoint,
    pub heading: RumboAngle,
    pub has_arrived: RumboBool,
    /// Why its route ends short of the goal, or RUMBO_OK.
    pub shortfall: RumboStatus,
}

/// A follower that turns at once. `speed` is in units a second.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_follower_new(
    radius: f32,
    speed: f32,
    follower: Option<&mut *mut RumboFollower>,
) -> RumboStatus {
    call!(|follower| *follower = handle(RumboFollower(Follower::new(radius, speed))))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_follower_clone(
    follower: Option<&RumboFollower>,
    copy: Option<&mut *mut RumboFollower>,
) -> RumboStatus {
    call!(|follower, copy| *copy = handle(follower.clone()))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_follower_free(follower: Option<Box<RumboFollower>>) {
    drop(follower);
}

/// Limits how far it turns in a second.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_follower_set_turn_rate(
    follower: Option<&mut RumboFollower>,
    rate: RumboTurn,
) -> RumboStatus {
    call!(|follower| follower.0 = follower.0.clone().turn_rate(Turn::from_bits(rate)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_follower_set_speed(
    follower: Option<&mut RumboFollower>,
    speed: f32,
) -> RumboStatus {
    call!(|follower| follower.0.set_speed(speed))
}

/// Turns it at once. Without this, it begins by facing along its route.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_follower_set_heading(
    follower: Option<&mut RumboFollower>,
    heading: RumboAngle,
) -> RumboStatus {
    call!(|follower| follower.0.set_heading(Angle::from_bits(heading)))
}

/// Moves it on from (x, y) for `dt` seconds. If it cannot reach the goal, it goes as near as it can.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_follower_step(
    follower: Option<&mut RumboFollower>,
    router: Option<&mut RumboRouter>,
    walls: Option<&RumboWalls>,
    layers: u32,
    x: f32,
    y: f32,
    goal_x: f32,
    goal_y: f32,
    dt: f32,
    progress: Option<&mut RumboProgress>,
) -> RumboStatus {
    call!(|follower, router, walls, progress| {
        let follower = &mut follower.0;
        let position =
            follower.step(&mut router.0, walls.on(layers), [x, y], [goal_x, goal_y], dt)?;
        *progress = RumboProgress {
            position: position.into(),
            heading: follower.heading().to_bits(),
            has_arrived: follower.has_arrived().into(),
            shortfall: follower.shortfall().map_or(RUMBO_OK, nav_status),
        };
    })
}

/// The corners that it has still to pass, and the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_follower_ahead(
    follower: Option<&RumboFollower>,
    points: *mut RumboPoint,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|follower, count| buffer!(points, capacity, count).fill(follower.0.ahead())?)
}
