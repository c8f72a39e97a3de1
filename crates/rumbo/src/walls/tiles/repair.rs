//! Keeps a grid's runs right as its tiles change.
//!
//! Flipping a tile flips its four edges. An edge that goes cuts its run in two, and one that comes
//! joins the runs at its ends.

use alloc::collections::BTreeMap;

use arrayvec::ArrayVec;

use super::grid::TileGrid;
use super::outline::Run;
use crate::math::Aabb;
use crate::math::pose::Pose;
use crate::math::projection::Ends;
use crate::math::vector::{offset, widen};
use crate::walls::error::{WallError, WallErrorKind, fault_in};
use crate::walls::id::WallId;
use crate::walls::limits::MAX_COORDINATE;
use crate::walls::tolerance::tolerance;

/// A grid in the level, and the wall of each run.
#[derive(Clone)]
pub(in crate::walls) struct Tiles {
    pub(in crate::walls) grid: TileGrid,
    pub(in crate::walls) pose: Pose,
    runs: BTreeMap<Run, u32>,
}

/// What flipping a tile does to the outline.
#[derive(Default)]
pub(in crate::walls) struct Repair {
    /// The wall of each run that is gone, and the run that carries it on, if one does.
    pub(in crate::walls) changed: ArrayVec<(WallId, Option<Run>), 8>,
    /// Runs that need a wall, which must then be [attached](Tiles::attach).
    pub(in crate::walls) added: ArrayVec<Run, 4>,
}

impl Tiles {
    /// Its outline has yet to be [attached](Self::attach).
    pub(in crate::walls) fn new(grid: TileGrid) -> Self {
        Self { grid, pose: Pose::IDENTITY, runs: BTreeMap::new() }
    }

    pub(in crate::walls) fn set_pose(&mut self, pose: Pose) -> Result<(), WallError> {
        if self.diagonals(pose).into_iter().any(|diagonal| fault_in(diagonal).is_some()) {
            return Err(WallError::of_no_wall(WallErrorKind::BadGrid));
        }
        self.pose = pose;
        Ok(())
    }

    /// In the order in which runs sort.
    pub(in crate::walls) fn runs(&self) -> impl Iterator<Item = (Run, WallId)> {
        self.runs.iter().map(|(&run, &wall)| (run, WallId::new(wall as usize)))
    }

    pub(in crate::walls) fn attach(&mut self, runs: impl IntoIterator<Item = (Run, WallId)>) {
        self.runs.extend(runs.into_iter().map(|(run, wall)| (run, wall.index() as u32)));
    }

    pub(in crate::walls) fn ends(&self, run: Run) -> Ends {
        // Only the grid's own corners are checked, and one between them could round an ULP farther.
        let in_limits = |value: f32| value.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        run.corners().map(|lines| self.pose.apply(self.grid.corner(lines)).map(in_limits))
    }

    /// Those of the whole grid, were it at `pose`.
    fn diagonals(&self, pose: Pose) -> [Ends; 2] {
        let [columns, rows] = self.grid.size().map(|count| count as u32);
        [[[0, 0], [columns, rows]], [[columns, 0], [0, rows]]]
            .map(|diagonal| diagonal.map(|lines| pose.apply(self.grid.corner(lines))))
    }

    /// Round every wall that the grid could have.
    pub(in crate::walls) fn aabb(&self) -> Aabb {
        let [falling, rising] = self.diagonals(self.pose).map(Aabb::around);
        let Aabb { min, max } = falling.union(rising);
        Aabb { min: min.map(f32::next_down), max: max.map(f32::next_up) }
    }

    /// The middle of a tile near to `point`, and whether it is solid. `None` if tiles are so small
    /// that rounding could put a wall past it. `aabb` is the grid's.
    pub(in crate::walls) fn landmark(
        &self,
        point: [f32; 2],
        aabb: Aabb,
    ) -> Option<([f32; 2], bool)> {
        let tile = self.grid.in_tiles(self.pose.undo(widen(point))).map(|place| place as usize);
        let lines = [0, 1].map(|axis| tile[axis].min(self.grid.size()[axis]) as u32);
        let [low, high] = [lines, lines.map(|line| line + 1)].map(|it| self.grid.corner(it));
        let middle = self.pose.apply([0, 1].map(|axis| low[axis].midpoint(high[axis])));
        let rounding =
            tolerance(aabb.min, aabb.half_perimeter()) + tolerance(self.grid.origin(), 0.0);
        let is_coarse =
            self.grid.cell().iter().all(|&side| side > 8.0 * rounding + f32::MIN_POSITIVE);
        is_coarse.then(|| (middle, self.grid.is_solid(tile)))
    }

    /// The solid tile behind the part of a wall that is nearest to `point`.
    pub(in crate::walls) fn tile_behind(&self, wall: Ends, point: [f32; 2]) -> Option<[usize; 2]> {
        let in_tiles = |point| self.grid.in_tiles(self.pose.undo(point));
        let [a, b] = wall.map(|end| in_tiles(widen(end)));
        let axis = usize::from((b[1] - a[1]).abs() > (b[0] - a[0]).abs());
        let middle = offset([0.0; 2], offset(a, b, 1.0), 0.5);
        let run = self.run_at(axis, (middle[1 - axis] + 0.5) as u32, middle[axis] as u32)?;
        Some(run.tile_near(in_tiles(widen(point))))
    }

    pub(in crate::walls) fn flip(&mut self, tile: [usize; 2]) -> Repair {
        self.grid.flip(tile);
        let (is_solid, mut repair) = (self.grid.is_solid(tile), Repair::default());
        for (axis, is_far_edge) in Aabb::SIDES {
            let (start, line) = (tile[axis] as u32, tile[1 - axis] as u32 + u32::from(is_far_edge));
            if let Some(run) = self.run_at(axis, line, start) {
                let parts = [Run { end: start, ..run }, Run { start: start + 1, ..run }];
                self.replace([run], parts.into_iter().filter(|it| it.start < it.end), &mut repair);
            } else {
                let is_solid_past = is_solid != is_far_edge;
                let [before, after] = [start.checked_sub(1), Some(start + 1)].map(|along| {
                    self.run_at(axis, line, along?).filter(|run| run.is_solid_past == is_solid_past)
                });
                let joined = Run {
                    axis: axis as u8,
                    line,
                    start: before.map_or(start, |run| run.start),
                    end: after.map_or(start + 1, |run| run.end),
                    is_solid_past,
                };
                self.replace(before.into_iter().chain(after), [joined], &mut repair);
            }
        }
        repair
    }

    /// Hands the walls of the old runs on to the new ones, in order.
    fn replace(
        &mut self,
        old: impl IntoIterator<Item = Run>,
        new: impl IntoIterator<Item = Run>,
        repair: &mut Repair,
    ) {
        let mut new = new.into_iter();
        for run in old {
            let wall = self.runs.remove(&run).expect("the run was just found");
            let heir = new.next().inspect(|&heir| _ = self.runs.insert(heir, wall));
            repair.changed.push((WallId::new(wall as usize), heir));
        }
        repair.added.extend(new);
    }

    /// The run that has the edge from `along` to the next line.
    fn run_at(&self, axis: usize, line: u32, along: u32) -> Option<Run> {
        let last = Run { axis: axis as u8, line, start: along, end: u32::MAX, is_solid_past: true };
        let (&run, _) = self.runs.range(..=last).next_back()?;
        ((run.axis, run.line) == (last.axis, line) && along < run.end).then_some(run)
    }
}
