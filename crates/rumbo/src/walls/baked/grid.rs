//! Looks a point up in the baked grid.
//!
//! The grid has two tiers: equal patches, each cut into as many cells as it needs. Finding a cell
//! takes two loads and no branch that could be mispredicted.

use alloc::vec::Vec;

use super::frame::{Frame, PATCH_BITS};
use crate::bvh::{Block, Entry, WIDTH, visits};
use crate::math::isa::Isa;
use crate::math::projection::Ends;
use crate::math::simd::{dispatch, f32x4, f64x2, prelude::*};
use crate::walls::measure::{Distances4, Found, Segments4, Winner};
use crate::walls::noise::cutoff_for;
use crate::walls::wall::Wall;

/// Each query looks at the box of every edited wall.
const MOST_EDITED: usize = 32;
/// A cell's low bits count its quads. The others say how far the first is past the patch's.
pub(super) const COUNT_BITS: u32 = 3;

#[derive(Clone, Copy, Default)]
pub(super) struct Patch {
    pub(super) first_cell: u32,
    pub(super) first_quad: u32,
    /// Its cells are `1 << cell_bits` steps across.
    pub(super) cell_bits: u32,
}

/// The keys of four walls, in order of id. Spare lanes repeat the last.
pub(super) type Quad = [u32; 4];

/// A cell's quads. With none, the cell is left to the BVH.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidates {
    pub(super) first: u32,
    pub(super) count: u32,
}

#[derive(Clone)]
pub(in crate::walls) struct BakedGrid {
    pub(super) frame: Frame,
    /// For points outside the first.
    pub(super) outer_frame: Option<Frame>,
    pub(super) patches: Vec<Patch>,
    pub(super) cells: Vec<u16>,
    pub(super) quads: Vec<Quad>,
    /// Every wall as it was when baked, by id. Copies in the quads would not fit in the cache.
    pub(super) ends: Vec<Ends>,
    /// Every wall's layers, or none once it has been edited.
    pub(super) layers: Vec<u32>,
    /// The boxes of the walls that have been edited, as they are now.
    pub(super) edited: Vec<Block>,
    pub(super) edited_len: usize,
}

impl BakedGrid {
    /// The nearest wall on `layers`, or none if only the BVH can tell.
    pub(in crate::walls) fn look_up(&self, isa: Isa, x: f32, y: f32, layers: u32) -> Winner {
        dispatch!(isa, simd => self.sure_winner(simd, [x, y], self.candidates([x, y]), layers))
    }

    /// The same for up to `N` points. All the cells are found first, so their cache misses overlap.
    pub(in crate::walls) fn look_up_each<const N: usize>(
        &self,
        isa: Isa,
        points: &[[f32; 2]],
        layers: u32,
    ) -> [Winner; N] {
        dispatch!(isa, simd => {
            let (mut cells, mut winners) = ([Candidates::default(); N], [Winner::NONE; N]);
            for (cell, &point) in cells.iter_mut().zip(points) {
                *cell = self.candidates(point);
            }
            for ((winner, &cell), &point) in winners.iter_mut().zip(&cells).zip(points) {
                *winner = self.sure_winner(simd, point, cell, layers);
            }
            winners
        })
    }

    /// The winner among the candidates, unless a layer mask or an edit could change the answer.
    #[inline(always)]
    fn sure_winner<S: Simd>(
        &self,
        simd: S,
        point: [f32; 2],
        cell: Candidates,
        layers: u32,
    ) -> Winner {
        let winner = self.winner(simd, point, cell);
        if winner.is_none() || (self.edited_len == 0 && layers == u32::MAX) {
            return winner;
        }
        // If the winner does not count, the runner-up may not be among this cell's candidates.
        let mut is_sure = self.layers[winner.tag() as usize >> 1] & layers != 0;
        for boxes in &self.edited {
            let ranks = boxes.rank_aabbs(simd, point, layers);
            is_sure &= ranks.simd_gt(cutoff_for(winner.rank())).all_true();
        }
        if is_sure { winner } else { Winner::NONE }
    }

    #[inline(always)]
    fn candidates(&self, point: [f32; 2]) -> Candidates {
        let place = self.frame.locate(point).or_else(|| self.outer_frame?.locate(point));
        let Some((patch, [x, y])) = place else { return Candidates::default() };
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
        visits::count();
        let keys = &self.quads[quad as usize];
        Distances4::measure(simd, point, self.by_column(simd, *keys)).winner(keys)
    }

    #[inline(always)]
    fn by_column<S: Simd>(&self, simd: S, [a, b, c, d]: Quad) -> Segments4<S> {
        let (a, b) = self.row(simd, a).interleave(self.row(simd, b));
        let (c, d) = self.row(simd, c).interleave(self.row(simd, d));
        [pairs(a, c), pairs(b, d)]
    }

    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, key: u32) -> f32x4<S> {
        f32x4::from_slice(simd, self.ends[key as usize >> 1].as_flattened())
    }

    #[inline(always)]
    pub(in crate::walls) fn found(&self, winner: Winner) -> Found {
        let wall = Wall { ends: self.ends[winner.tag() as usize >> 1], key: winner.tag() };
        Found::at(winner.point(), wall, winner.rank())
    }

    /// Keeps track of a wall's new state. False if there are now too many to track.
    pub(in crate::walls) fn note_edit(&mut self, wall: Entry) -> bool {
        let is_known =
            |&place: &usize| self.edited[place / WIDTH].get(place % WIDTH).item() == wall.item();
        let place = (0..self.edited_len).find(is_known).unwrap_or(self.edited_len);
        self.edited_len = self.edited_len.max(place + 1);
        self.edited.resize(self.edited_len.div_ceil(WIDTH), Block::EMPTY);
        let bounds = wall.aabb().padded();
        self.edited[place / WIDTH]
            .set(place % WIDTH, Entry { diagonal: [bounds.min, bounds.max], ..wall });
        if let Some(layers) = self.layers.get_mut(wall.item()) {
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
