mod flow;
mod grid;
mod march;
mod posts;
mod roadmap;

use alloc::vec::Vec;
use core::fmt;

use rumbo::Query;

pub use flow::Flow;

use crate::error::{NavError, check_goals, check_radius, is_place, is_size, require};
use crate::space::Space;
use crate::vector::{Aabb, Point};
use grid::Grid;
use march::{March, Sink};
use roadmap::Roadmap;

/// A field that covers the walls grows by this many cells at a time, so that it seldom has to.
const GROWTH: f64 = 8.0;

/// The way to the nearest goal from everywhere, for any number of discs of one radius.
///
/// The cell size sets its cost and how straight its ways are, but not where they can go: it finds
/// any gap that the disc fits, and never leads through a wall however thin.
///
/// ```
/// # use rumbo::Walls;
/// # use rumbo_nav::FlowField;
/// let walls = Walls::new([[[50.0, -30.0], [50.0, 90.0]]])?;
/// let mut field = FlowField::new(4.0, 16.0);
///
/// // Each frame, or whenever the player or a wall has moved:
/// field.update(&walls, [[100.0, 0.0]])?;
/// let [x, y] = field.flow([0.0, 0.0]).unwrap().direction();
/// assert!(x > 0.0 && y < 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "dijkstra_map", alias = "vector_field")]
#[derive(Clone)]
pub struct FlowField {
    radius: f32,
    cell: f32,
    area: Option<Aabb>,
    /// `None` until an update has gone well.
    map: Option<Roadmap>,
    wall_bounds: Aabb,
    goals: Vec<Point>,
    /// In order of cell.
    sinks: Vec<Sink>,
    march: March,
}

impl FlowField {
    /// The most cells that a field may have.
    pub const MAX_CELLS: usize = grid::MAX_CELLS;

    /// A field that will cover the walls and the goals. A cell of two to four radii suits most levels.
    #[must_use]
    pub fn new(radius: f32, cell: f32) -> Self {
        let (wall_bounds, goals, sinks, march) = Default::default();
        Self { radius, cell, area: None, map: None, wall_bounds, goals, sinks, march }
    }

    /// Covers only the box between two corners, rounded out to whole cells. Ways that leave it, and
    /// goals outside it, do not count.
    #[must_use]
    pub fn area(self, corners: [impl Into<[f32; 2]>; 2]) -> Self {
        let corners = corners.map(Into::into);
        let area =
            if corners.into_iter().all(is_place) { Aabb::around(corners) } else { Aabb::EMPTY };
        Self { area: Some(area), map: None, ..self }
    }

    /// Makes it lead to the nearest of these goals, round the walls as they are.
    ///
    /// It costs nothing if neither has changed. Otherwise it repairs the cells by each edit, and
    /// visits every cell once. A goal too close to a wall stands for the nearest place with room.
    ///
    /// # Errors
    ///
    /// If a number is out of range, or there would be over [`MAX_CELLS`](Self::MAX_CELLS), or a
    /// thousand corners in one cell. It then has no flow anywhere.
    pub fn update<'a>(
        &mut self,
        walls: impl Into<Query<'a>>,
        goals: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> Result<(), NavError> {
        let (walls, known) = (walls.into(), self.goals.len());
        let old = self.map.take().filter(|map| map.space.layers() == walls.mask());
        self.goals.extend(goals.into_iter().map(Into::into));
        let have_moved = self.goals[..known] != self.goals[known..];
        self.goals.drain(..known);
        check_radius(self.radius)?;
        require(is_size(self.cell) && self.cell >= 1e-9, "the cell size must be from 1e-9 to 1e9")?;
        require(self.area != Some(Aabb::EMPTY), "the area must be within ±1e9")?;
        check_goals(&self.goals)?;

        let mut map = old.unwrap_or_else(|| Roadmap::new(Space::new(self.radius, walls.mask())));
        if self.catch_up(&mut map, walls)? || have_moved {
            self.sinks.clear();
            for (goal, &point) in self.goals.iter().enumerate() {
                map.space.free_places(walls, point, |at| {
                    let (cell, is_inside) = map.grid.locate(at);
                    self.sinks.extend(is_inside.then(|| Sink {
                        index: map.grid.index(cell),
                        at,
                        goal,
                    }));
                });
            }
            self.sinks.sort_unstable_by_key(|sink| (sink.index, sink.goal, sink.at.key()));
            self.march.run(&mut map, &self.sinks);
        }
        self.map = Some(map);
        Ok(())
    }

    /// Returns whether anything changed.
    fn catch_up(&mut self, map: &mut Roadmap, walls: Query<'_>) -> Result<bool, NavError> {
        let edit = map.space.catch_up(walls.walls());
        if map.sites.is_empty() || edit.as_ref().is_none_or(|edit| !edit.is_empty()) {
            self.wall_bounds = Aabb::around(map.space.walls().flat_map(|wall| wall.ends));
        }
        let cell = f64::from(self.cell);
        let grid =
            match (self.area, self.wall_bounds.union(Aabb::around(self.goals.iter().copied()))) {
                (Some(area), _) => Grid::covering(area, cell, 1.0)?,
                (None, Aabb::EMPTY) => Grid::covering(Aabb::around([[0.0; 2]]), cell, 1.0)?,
                (None, all) => {
                    Grid::covering(all.grown(2.0 * (map.space.disc.radius + cell)), cell, GROWTH)?
                }
            };
        match edit {
            Some(edit) if grid == map.grid => {
                edit.walls().try_for_each(|wall| map.repair(wall)).map(|()| !edit.is_empty())
            }
            _ => map.rebuild(grid).map(|()| true),
        }
    }

    /// Which way to go from a point, in constant time. `None` if no goal can be reached from there.
    #[inline]
    #[must_use]
    pub fn flow(&self, point: impl Into<[f32; 2]>) -> Option<Flow> {
        let (point, map) = (point.into(), self.map.as_ref()?);
        match map.grid.locate(point.into()) {
            (cell, true) => Flow::at(map, &self.sinks, cell, point),
            // There are no walls out here.
            (cell, false) if self.area.is_none() && is_place(point) => {
                let value = &map.sites[map.grid.index(cell)].value;
                Flow::toward(point.into(), map.grid.centre(cell), value, &self.sinks)
            }
            _ => None,
        }
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField")
            .field("radius", &self.radius)
            .field("cell", &self.cell)
            .field("goals", &self.goals)
            .finish_non_exhaustive()
    }
}
