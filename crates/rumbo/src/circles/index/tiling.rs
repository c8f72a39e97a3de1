//! Sorts points into runs of neighbours: sort-tile-recursive (STR) packing, by counting sort.
//!
//! One pass sorts them into a grid's rows, and along each row. A dense tile gets a pass of its own,
//! on the box round its points, so clumps and outliers cost one more pass and not a worse index.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::columns::{LANES, Run};
use super::frame::{CELLS_A_TILE, Frame};
use super::grid::{DENSE, Grid, Grids};
use super::memory::{make_room, set_len};
use crate::math::Aabb;

/// The most runs that `count` points are cut into.
pub(super) fn most_runs(count: usize) -> usize {
    count / 11 + 2
}

/// A tile that awaits a pass of its own.
#[derive(Clone)]
struct Dense {
    first_cell: usize,
    places: Range<u32>,
}

/// Scratch space, kept from frame to frame.
#[derive(Clone, Default)]
pub(super) struct Tiler {
    /// The result: they cover the sorted points, each once.
    pub(super) runs: Vec<Run>,
    /// `None` once there have been too many.
    runs_left: Option<usize>,
    dense_tiles: Vec<Dense>,
    cells: Vec<u32>,
    unsorted: Vec<u32>,
}

impl Tiler {
    /// Sets aside all that `count` points can need, however they lie, so that no later frame
    /// allocates. Gives the number of cells that may be kept.
    pub(super) fn make_room_for(count: usize, order: &mut Vec<u32>, grids: &mut Grids) -> usize {
        let one_pass = Frame::most_cells(count) + 1;
        let kept_cells = one_pass * 5 / 2;
        make_room(&mut grids.starts, kept_cells + one_pass);
        make_room(&mut grids.grids, kept_cells / (Frame::most_cells(DENSE) / 2) + 1);
        make_room(order, count + LANES);
        kept_cells
    }

    /// Fills `order` with the items' numbers, sorted, and `grids` with where they went.
    pub(super) fn sort<T>(
        &mut self,
        items: &[T],
        point: impl Fn(&T) -> [f32; 2] + Copy,
        order: &mut Vec<u32>,
        grids: &mut Grids,
    ) {
        let count = items.len();
        let kept_cells = Self::make_room_for(count, order, grids);
        make_room(&mut self.runs, most_runs(count));
        make_room(&mut self.dense_tiles, count / DENSE);
        make_room(&mut self.unsorted, count);
        order.resize(count, 0);
        if count == 0 {
            return;
        }
        self.runs_left = Some(most_runs(count));
        let outer =
            self.pass(items.iter().map(point), 0..count as u32, order, 0, &mut grids.starts);
        grids.grids.push(outer);

        let mut unsorted = mem::take(&mut self.unsorted);
        while let Some(Dense { first_cell, places }) = self.dense_tiles.pop() {
            unsorted.clear();
            unsorted.extend_from_slice(&order[places.start as usize..places.end as usize]);
            let points = unsorted.iter().map(|&item| point(&items[item as usize]));
            let grid =
                self.pass(points, unsorted.iter().copied(), order, places.start, &mut grids.starts);
            grids.nest(first_cell, grid, kept_cells);
        }
        self.unsorted = unsorted;
        if self.runs_left.is_none() {
            // Points of every magnitude leave many short runs. Full ones keep the memory bounded.
            self.runs.clear();
            self.runs_left = Some(most_runs(count));
            self.cut(0..count as u32);
        }
    }

    /// Sorts `numbers` by their `points` into `order`, from the place `first` on.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn pass(
        &mut self,
        points: impl ExactSizeIterator<Item = [f32; 2]> + Clone,
        numbers: impl Iterator<Item = u32>,
        order: &mut [u32],
        first: u32,
        starts: &mut Vec<u32>,
    ) -> Grid {
        let (count, first_cell) = (points.len(), starts.len());
        let frame =
            Frame::new(points.clone().map(Aabb::point).fold(Aabb::EMPTY, Aabb::union), count);
        set_len(&mut self.cells, count);
        for (cell, point) in self.cells.iter_mut().zip(points) {
            *cell = frame.cell(point);
        }

        // Each cell is counted one place on. That place becomes its cursor, and then the next's start.
        starts.push(first);
        starts.resize(starts.len() + frame.rows * frame.columns, 0);
        let cursors = &mut starts[first_cell + 1..];
        self.cells.iter().for_each(|&cell| cursors[cell as usize] += 1);
        cursors.iter_mut().fold(first, |start, cursor| start + mem::replace(cursor, start));
        for (&cell, number) in self.cells.iter().zip(numbers) {
            let cursor = &mut cursors[cell as usize];
            order[*cursor as usize] = number;
            *cursor += 1;
        }

        let mut fullest = 0;
        for row in (first_cell..starts.len() - 1).step_by(frame.columns) {
            let mut uncut = starts[row];
            for tile in (row..row + frame.columns).step_by(CELLS_A_TILE) {
                let places = starts[tile]..starts[tile + CELLS_A_TILE];
                fullest = fullest.max(places.len());
                // A tile that holds everything is a heap on one spot, which no grid can part.
                if (DENSE + 1..count).contains(&places.len()) {
                    self.cut(mem::replace(&mut uncut, places.end)..places.start);
                    self.dense_tiles.push(Dense { first_cell: tile, places });
                }
            }
            self.cut(uncut..starts[row + frame.columns]);
        }
        Grid { frame, first_cell, is_even: fullest <= 3 * LANES }
    }

    /// Into as few runs as will do, of about equal length.
    fn cut(&mut self, places: Range<u32>) {
        let (mut start, runs) = (places.start as usize, places.len().div_ceil(LANES));
        self.runs_left = self.runs_left.and_then(|left| left.checked_sub(runs));
        let Some(least) = self.runs_left.and(places.len().checked_div(runs)) else { return };
        for run in 0..runs {
            let len = least + usize::from(run < places.len() % runs);
            self.runs.push(Run::new(start, len));
            start += len;
        }
    }
}
