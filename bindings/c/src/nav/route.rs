//! Routers, routes and searches.

use std::task::Poll;

use rumbo_nav::{Route, Router, Search, Trip};

use crate::boundary::handle;
use crate::status::*;
use crate::values::*;
use crate::walls::RumboWalls;

/// Finds shortest routes for discs of any radius. It is only a cache, and follows edits by itself.
pub struct RumboRouter(pub(super) Router);

/// The way for a disc's centre, as a polyline.
pub struct RumboRoute(Route);

/// A route that is planned a little in each frame.
pub struct RumboSearch(Search);

fn trip(from: [f32; 2], goals: &[RumboPoint], radius: f32, or_nearest: RumboBool) -> Trip {
    let trip = Trip::to_any(from, goals, radius);
    if or_nearest == 0 { trip } else { trip.or_nearest() }
}

/// A router that holds at most 256 MiB. Keep one for each set of walls.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_router_new(router: Option<&mut *mut RumboRouter>) -> RumboStatus {
    call!(|router| *router = handle(RumboRouter(Router::default())))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_router_with_memory_limit(
    bytes: u64,
    router: Option<&mut *mut RumboRouter>,
) -> RumboStatus {
    let bytes = bytes.try_into().unwrap_or(usize::MAX);
    call!(|router| *router = handle(RumboRouter(Router::with_memory_limit(bytes))))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_router_free(router: Option<Box<RumboRouter>>) {
    drop(router);
}

/// Does at once the work that routes of this radius would do a little at a time. No answer changes.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_router_bake(
    router: Option<&mut RumboRouter>,
    walls: Option<&RumboWalls>,
    layers: u32,
    radius: f32,
) -> RumboStatus {
    call!(|router, walls| router.0.bake(walls.on(layers), radius)?)
}

/// The shortest way for a disc from one point to another. A status above zero says why there is none.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_router_route(
    router: Option<&mut RumboRouter>,
    walls: Option<&RumboWalls>,
    layers: u32,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    radius: f32,
    route: Option<&mut *mut RumboRoute>,
) -> RumboStatus {
    let (from, to) = ([from_x, from_y], [to_x, to_y]);
    call!(|router, walls, route| *route =
        handle(RumboRoute(router.0.route(walls.on(layers), from, to, radius)?)))
}

/// The same to the best of several goals. With `or_nearest`, it settles for as near as it can get.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_router_plan(
    router: Option<&mut RumboRouter>,
    walls: Option<&RumboWalls>,
    layers: u32,
    x: f32,
    y: f32,
    goals: *const RumboPoint,
    length: u32,
    radius: f32,
    or_nearest: RumboBool,
    route: Option<&mut *mut RumboRoute>,
) -> RumboStatus {
    call!(|router, walls, route| {
        let trip = trip([x, y], array!(goals, length), radius, or_nearest);
        *route = handle(RumboRoute(router.0.plan(walls.on(layers), &trip)?));
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_route_free(route: Option<Box<RumboRoute>>) {
    drop(route);
}

/// The start, each corner, and the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_route_points(
    route: Option<&RumboRoute>,
    points: *mut RumboPoint,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|route, count| buffer!(points, capacity, count).fill(route.0.points().iter().copied())?)
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_route_length(
    route: Option<&RumboRoute>,
    length: Option<&mut f32>,
) -> RumboStatus {
    call!(|route, length| *length = route.0.length())
}

/// Which of the goals it leads to, from zero.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_route_goal(
    route: Option<&RumboRoute>,
    goal: Option<&mut u32>,
) -> RumboStatus {
    call!(|route, goal| *goal = route.0.goal() as u32)
}

/// Why it ends short of its goal, or RUMBO_OK if it does not.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_route_shortfall(
    route: Option<&RumboRoute>,
    shortfall: Option<&mut RumboStatus>,
) -> RumboStatus {
    call!(|route, shortfall| *shortfall = route.0.shortfall().map_or(RUMBO_OK, nav_status))
}

/// A search for what rumbo_router_plan would give. It does no work yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_search_new(
    x: f32,
    y: f32,
    goals: *const RumboPoint,
    length: u32,
    radius: f32,
    or_nearest: RumboBool,
    search: Option<&mut *mut RumboSearch>,
) -> RumboStatus {
    call!(|search| {
        let trip = trip([x, y], array!(goals, length), radius, or_nearest);
        *search = handle(RumboSearch(Search::new(trip)));
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_search_free(search: Option<Box<RumboSearch>>) {
    drop(search);
}

/// Does about `budget` steps of work, each under a microsecond, and gives RUMBO_PENDING until it ends.
///
/// When that is depends on the router's cache, so a game that replays should plan whole routes.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_search_advance(
    search: Option<&mut RumboSearch>,
    router: Option<&mut RumboRouter>,
    walls: Option<&RumboWalls>,
    layers: u32,
    budget: u32,
    route: Option<&mut *mut RumboRoute>,
) -> RumboStatus {
    call!(|search, router, walls, route| {
        match search.0.advance(&mut router.0, walls.on(layers), budget as usize) {
            Poll::Ready(result) => *route = handle(RumboRoute(result?)),
            Poll::Pending => return Err(Failure(RUMBO_PENDING)),
        }
    })
}
