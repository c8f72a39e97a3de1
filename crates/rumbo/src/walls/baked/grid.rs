//! A grid that names, for each place, the few walls that can be nearest to it.
//!
//! The level is cut into patches, and each patch into as many cells as it needs. Finding a cell
//! takes two loads and no branch that could be mispredicted.

use alloc::vec::Vec;

use fearless_simd::{dispatch, f32x4, f64x2, prelude::*};

use crate::bvh::Tree;
use crate::bvh::block::{Block, Entry, WIDTH};
use crate::math::projection::Ends;
use crate::walls::baked::frame::{Frame, PATCH_BITS};
use crate::walls::measure::{Four, FourEnds, Winner};
use crate::walls::nearest::closest::Found;
use crate::walls::nearest::search::Filter;

/// Each query looks at the box of every edited wall.
const MOST_EDITED: usize = 32;
/// A cell's low bits count its quads. The others say how far the first is past the patch's.
pub(crate) const COUNT_BITS: u32 = 3;

#[derive(Clone, Copy, Default)]
pub(crate) struct Patch {
    pub(crate) first_cell: u32,
    pub(crate) first_quad: u32,
    /// Its cells are `1 << cell_bits` steps across.
    pub(crate) cell_bits: u32,
}

/// The items of four walls, in order of id. Spare lanes repeat the last.
pub(crate) type Quad = [u32; 4];

/// A cell's quads. With none, the cell is left to the tree.
#[derive(Clone, Copy, Default)]
pub(crate) struct Candidates {
    pub(crate) first: u32,
    pub(crate) count: u32,
}

#[derive(Clone)]
pub(crate) struct Baked {
    pub(crate) frame: Frame,
    pub(crate) patches: Vec<Patch>,
    pub(crate) cells: Vec<u16>,
    pub(crate) quads: Vec<Quad>,
    /// Every wall as it was when baked, by id. Copies in the quads would not fit in the cache.
    pub(crate) ends: Vec<Ends>,
    /// Every wall's layers, or none once it has been edited.
    pub(crate) layers: Vec<u32>,
    /// The boxes of the walls that have been edited, as they are now.
    pub(crate) edited: Vec<Block>,
    pub(crate) edited_len: usize,
}

impl Baked {
    #[inline(always)]
    pub(crate) fn candidates(&self, point: [f32; 2]) -> Candidates {
        let Some([x, y]) = self.frame.step_at(point) else { return Candidates::default() };
        let patch = (y >> PATCH_BITS << self.frame.row_bits()) + (x >> PATCH_BITS);
        let Patch { first_cell, first_quad, cell_bits } = self.patches[patch as usize];
        let [x, y] = [x, y].map(|step| (step % (1 << PATCH_BITS)) >> cell_bits);
        let cell =
            u32::from(self.cells[(first_cell + (y << PATCH_BITS >> cell_bits) + x) as usize]);
        Candidates { first: first_quad + (cell >> COUNT_BITS), count: cell % (1 << COUNT_BITS) }
    }

    /// The nearest of some candidates.
    #[inline(always)]
    fn winner<S: Simd>(
        &self,
        simd: S,
        point: [f32; 2],
        Candidates { first, count }: Candidates,
    ) -> Winner {
        if count == 0 {
            return Winner::NONE;
        }
        let mut best = self.best_of(simd, point, first);
        for quad in first + 1..first + count {
            best = best.or_nearer(self.best_of(simd, point, quad));
        }
        best
    }

    #[inline(always)]
    fn best_of<S: Simd>(&self, simd: S, point: [f32; 2], quad: u32) -> Winner {
        #[cfg(test)]
        crate::walls::cost_tests::count_visit();
        let items = &self.quads[quad as usize];
        Four::measure(simd, point, self.by_column(simd, *items)).winner(items)
    }

    #[inline(always)]
    fn by_column<S: Simd>(&self, simd: S, [a, b, c, d]: Quad) -> FourEnds<S> {
        let (a, b) = self.row(simd, a).interleave(self.row(simd, b));
        let (c, d) = self.row(simd, c).interleave(self.row(simd, d));
        [pairs(a, c), pairs(b, d)]
    }

    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, item: u32) -> f32x4<S> {
        f32x4::from_slice(simd, self.ends[item as usize >> 1].as_flattened())
    }

    #[inline(always)]
    fn found(&self, winner: Winner) -> Found {
        let wall =
            Entry { ends: self.ends[winner.tag() as usize >> 1], item: winner.tag(), layers: 0 };
        Found::at(winner.point(), wall, winner.rank())
    }

    /// Keeps track of a wall's new state. False if there are now too many to track.
    pub(crate) fn note_edit(&mut self, wall: Entry) -> bool {
        let is_known =
            |&place: &usize| self.edited[place / WIDTH].get(place % WIDTH).id() == wall.id();
        let place = (0..self.edited_len).find(is_known).unwrap_or(self.edited_len);
        self.edited_len = self.edited_len.max(place + 1);
        self.edited.resize(self.edited_len.div_ceil(WIDTH), Block::EMPTY);
        let bounds = wall.bounds();
        self.edited[place / WIDTH]
            .set(place % WIDTH, Entry { ends: [bounds.min, bounds.max], ..wall });
        if let Some(layers) = self.layers.get_mut(wall.id().index()) {
            *layers = 0;
        }
        place < MOST_EDITED
    }
}

/// The first halves of two rows, and their second halves.
#[inline(always)]
fn pairs<S: Simd>(top: f32x4<S>, bottom: f32x4<S>) -> [f32x4<S>; 2] {
    let (first, second) = top.bitcast::<f64x2<S>>().interleave(bottom.bitcast::<f64x2<S>>());
    [first.bitcast(), second.bitcast()]
}

impl Tree {
    pub(crate) fn look_up(&self, baked: &Baked, x: f32, y: f32, layers: u32) -> Winner {
        dispatch!(self.level, simd => self.sure_winner(simd, baked, [x, y], baked.candidates([x, y]), layers))
    }

    /// The nearest wall on `layers`, or none if only the tree can tell.
    #[inline(always)]
    pub(crate) fn sure_winner<S: Simd>(
        &self,
        simd: S,
        baked: &Baked,
        point: [f32; 2],
        candidates: Candidates,
        layers: u32,
    ) -> Winner {
        let winner = baked.winner(simd, point, candidates);
        if winner.is_none() || (baked.edited_len == 0 && layers == u32::MAX) {
            return winner;
        }
        // If the winner does not count, the runner-up may not be among this cell's candidates.
        let mut is_sure = baked.layers[winner.tag() as usize >> 1] & layers != 0;
        for boxes in &baked.edited {
            let ranks = boxes.rank_boxes(simd, point, layers);
            is_sure &= ranks.simd_gt(self.cutoff_for(winner.rank())).all_true();
        }
        if is_sure { winner } else { Winner::NONE }
    }

    #[inline(always)]
    pub(crate) fn answer_from(
        &self,
        baked: &Baked,
        winner: Winner,
        [x, y]: [f32; 2],
        filter: Filter,
    ) -> Option<Found> {
        if winner.is_none() {
            return self.search(x, y, filter).found([x, y]);
        }
        (winner.rank() <= filter.reach).then(|| baked.found(winner))
    }
}
