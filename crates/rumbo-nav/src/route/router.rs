use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::{AtomicUsize, Ordering};
use core::task::Poll;

use rumbo::Query;

use super::planner::Planner;
use super::polyline::Route;
use super::trip::Trip;
use crate::error::{NavError, check_radius};
use crate::graph::{Graph, Landmarks};

const BYTES_A_WALL: usize = 1024;
/// Of those, what a search's lists may keep between calls.
const SCRATCH_A_WALL: usize = 160;
/// A smaller level is allowed as much as one of this many walls.
const LEAST_WALLS: usize = 64;
const STEPS_A_TURN: usize = 512;
const MOST_MAPS: usize = 64;

/// Finds shortest routes for discs of any radius.
///
/// It is only a cache. It follows edits to the walls by itself, and what it was asked before changes
/// how soon it answers, never what. Keep one for each `Walls`, or one for each thread.
///
/// ```
/// # use rumbo::Walls;
/// # use rumbo_nav::Router;
/// let mut walls = Walls::new([[[5.0, -3.0], [5.0, 9.0]]])?;
/// let mut router = Router::default();
/// let route = router.route(&walls, [0.0, 0.0], [10.0, 0.0], 1.0)?;
/// assert_eq!(format!("{:.1}", route.length()), "12.9");
///
/// walls.set_enabled(rumbo::WallId::new(0), false)?;
/// assert_eq!(router.route(&walls, [0.0, 0.0], [10.0, 0.0], 1.0)?.length(), 10.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "navmesh", alias = "pathfinder", alias = "NavigationServer2D")]
#[derive(Clone)]
pub struct Router {
    /// The last is the one that was used last.
    maps: Vec<Map>,
    most_bytes: usize,
}

/// All that is known for one radius and mask.
#[derive(Clone, Debug)]
struct Map {
    serial: Serial,
    graph: Graph,
    landmarks: Landmarks,
    planner: Planner,
}

/// Tells a search whether this is the map that it began on. Not even a clone has the same.
#[derive(Debug)]
struct Serial(usize);

impl Default for Serial {
    fn default() -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        Self(MADE.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Serial {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Default for Router {
    /// With a [memory limit](Self::with_memory_limit) of 256 MiB.
    fn default() -> Self {
        Self::with_memory_limit(256 << 20)
    }
}

impl Router {
    /// A router that holds at most `bytes`, and at most 1 KiB a wall for each radius and layer mask.
    ///
    /// At the limit it drops the radius that was used longest ago, and then stops keeping what it
    /// finds, which is slower. It cannot do without the corners of the radius that is in use, which
    /// take a few hundred bytes a wall.
    #[must_use]
    pub fn with_memory_limit(bytes: usize) -> Self {
        Self { maps: Vec::new(), most_bytes: bytes }
    }

    /// The shortest way for a disc from one point to another.
    ///
    /// It keeps `radius` from every wall, give or take a few ULPs, and is within 1% of the length of
    /// a route with true arcs. A start that overlaps a wall first moves to the nearest free place.
    /// `walls` is a `&Walls`, or a query of some of its layers.
    ///
    /// # Errors
    ///
    /// If there is no route, or a number is out of range. [`NavError::kind`] says which.
    #[doc(alias = "find_path", alias = "CalculatePath", alias = "astar")]
    pub fn route<'a>(
        &mut self,
        walls: impl Into<Query<'a>>,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Result<Route, NavError> {
        self.plan(walls, &Trip::new(from, to, radius))
    }

    /// A [route](Self::route) for a trip that has several goals, or may stop short.
    ///
    /// # Errors
    ///
    /// As [`route`](Self::route), or if the trip has no goal.
    pub fn plan<'a>(
        &mut self,
        walls: impl Into<Query<'a>>,
        trip: &Trip,
    ) -> Result<Route, NavError> {
        trip.check()?;
        let walls = walls.into();
        let Map { graph, landmarks, planner, .. } = self.map(walls, trip.radius);
        planner.begin(graph, walls, trip)?;
        let route = loop {
            if let Poll::Ready(route) = planner.advance(graph, landmarks, trip, STEPS_A_TURN) {
                break route;
            }
            // Repair may cost more than it would save, so the two take turns.
            if landmarks.needs_repair(graph) {
                landmarks.survey(graph, STEPS_A_TURN);
                planner.a_star.aim(graph, landmarks);
            }
        };
        // Each slow search pays a like amount toward the landmarks that would have made it quick.
        landmarks.survey(graph, 2 * core::mem::take(&mut planner.unguided));
        if planner.a_star.bytes() > SCRATCH_A_WALL * graph.space.len().max(LEAST_WALLS) {
            *planner = Planner::default();
        }
        self.trim();
        route
    }

    /// Does at once the work that routes of this radius would otherwise do a little at a time.
    ///
    /// No answer changes, and edits do not undo it. Call it while a level loads.
    ///
    /// # Errors
    ///
    /// If the radius is negative or not finite.
    pub fn bake<'a>(&mut self, walls: impl Into<Query<'a>>, radius: f32) -> Result<(), NavError> {
        check_radius(radius)?;
        let Map { graph, landmarks, .. } = self.map(walls.into(), radius);
        landmarks.survey(graph, usize::MAX);
        self.trim();
        Ok(())
    }

    /// The map for a radius, up to date.
    fn map(&mut self, walls: Query<'_>, radius: f32) -> &mut Map {
        let fits = |map: &Map| {
            (map.graph.space.radius, map.graph.space.layers()) == (radius, walls.mask())
        };
        match self.maps.iter().rposition(fits) {
            Some(place) => self.maps[place..].rotate_left(1),
            None => {
                let graph = Graph::new(radius, walls.mask());
                let (serial, landmarks, planner) = Default::default();
                self.maps.reserve_exact(1);
                self.maps.push(Map { serial, graph, landmarks, planner });
            }
        }
        let last = self.maps.len() - 1;
        let map = &mut self.maps[last];
        if map.graph.catch_up(walls.walls()) {
            map.landmarks = Landmarks::default();
        }
        let count = map.graph.space.len().max(LEAST_WALLS);
        let reserved = SCRATCH_A_WALL * count + Landmarks::BYTES_A_BEND * map.graph.len() * 5 / 4;
        map.graph.allow(
            count.saturating_mul(BYTES_A_WALL).min(self.most_bytes).saturating_sub(reserved),
        );
        map
    }

    fn trim(&mut self) {
        self.maps.last_mut().into_iter().for_each(|map| map.graph.trim());
        let bytes =
            |map: &Map| map.graph.bytes() + map.landmarks.bytes() + map.planner.a_star.bytes();
        while self.maps.len() > MOST_MAPS
            || (self.maps.len() > 1 && self.maps.iter().map(bytes).sum::<usize>() > self.most_bytes)
        {
            self.maps.remove(0);
        }
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let radii: Vec<f32> = self.maps.iter().map(|map| map.graph.space.radius).collect();
        f.debug_struct("Router").field("radii", &radii).finish_non_exhaustive()
    }
}

/// A trip that is planned a little in each frame.
///
/// ```
/// # use std::task::Poll;
/// # use rumbo::Walls;
/// # use rumbo_nav::{Router, Search, Trip};
/// # let (walls, mut router) = (Walls::new([[[5.0, -3.0], [5.0, 9.0]]])?, Router::default());
/// let mut search = Search::new(Trip::new([0.0, 0.0], [10.0, 0.0], 1.0));
/// let route = loop {
///     if let Poll::Ready(route) = search.advance(&mut router, &walls, 1000) {
///         break route?;
///     }
///     // The rest of the frame.
/// };
/// assert_eq!(route, router.route(&walls, [0.0, 0.0], [10.0, 0.0], 1.0)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Search {
    trip: Trip,
    planner: Planner,
    /// The map that it works on, and the version of its graph.
    basis: Option<(usize, u64)>,
    /// How much edits have added to its budget.
    haste: usize,
}

impl Search {
    /// Does no work yet.
    #[must_use]
    pub fn new(trip: Trip) -> Self {
        Self { trip, planner: Planner::default(), basis: None, haste: 0 }
    }

    /// Does about `budget` steps of work, each of a few tenths of a microsecond.
    ///
    /// The result is what [`Router::plan`] gives for the walls as they are in the last call. An edit
    /// near where it has searched makes it begin again, as does another router. So that it ends even
    /// beside a wall that never stops, each new beginning adds an eighth to the budget.
    ///
    /// How many calls it takes depends on what the router knows, so a game that replays should not act
    /// on when it ends. A radius's first use finds every corner at once, unless it was
    /// [baked](Router::bake).
    pub fn advance<'a>(
        &mut self,
        router: &mut Router,
        walls: impl Into<Query<'a>>,
        budget: usize,
    ) -> Poll<Result<Route, NavError>> {
        self.trip.check()?;
        let (walls, planner) = (walls.into(), &mut self.planner);
        let Map { serial, graph, landmarks, .. } = router.map(walls, self.trip.radius);
        let basis = self.basis.take();
        let goes_on = basis.is_some_and(|(map, version)| {
            map == serial.0 && (version == graph.version || planner.survives(graph, version))
        });
        self.haste = match basis {
            Some(_) if goes_on => self.haste,
            Some(_) => self.haste.saturating_add(budget.saturating_add(self.haste) / 8 + 1),
            None => 0,
        };
        let budget = budget.saturating_add(self.haste);
        let mut work = if goes_on { 0 } else { planner.begin(graph, walls, &self.trip)? };
        if landmarks.needs_repair(graph) {
            landmarks.survey(graph, budget / 2);
            work += budget / 2;
        }
        planner.a_star.aim(graph, landmarks);
        let result =
            planner.advance(graph, landmarks, &self.trip, budget.saturating_sub(work).max(1));
        self.basis = result.is_pending().then_some((serial.0, graph.version));
        router.trim();
        result
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("trip", &self.trip).finish_non_exhaustive()
    }
}
