//! Looks a point up in the baked grid.
//!
//! The grid has three tiers: equal patches, each cut into as many regions as it needs, and each
//! region's page of 8 by 8 cells. Finding a cell takes no branch that could be mispredicted.

use alloc::vec::Vec;

use super::frame::{Frame, PATCH_BITS};
use super::page::{CELL_BITS, CELLS, Items, PAGE_ITEMS, Page};
use crate::bvh::{Block, Entry, WIDTH};
use crate::math::cache::Prefetch;
use crate::math::isa::Isa;
use crate::math::simd::{dispatch, prelude::*};
use crate::walls::measure::{Found, Winner};
use crate::walls::noise::cutoff_for;
use crate::walls::wall::Wall;

/// Each query looks at the box of every edited wall.
const MOST_EDITED: usize = 32;
/// A frame's first queries bring this many pages into the cache, with no need to prefetch.
const CACHED_PAGES: usize = 64;

/// A square table, in which each region of the patch fills the places that it covers.
#[derive(Clone, Copy, Default)]
pub(super) struct Patch {
    pub(super) first_place: u32,
    /// A place is `1 << place_bits` steps across.
    pub(super) place_bits: u32,
}

/// The number of a region's page, and the size of its cells.
#[derive(Clone, Copy)]
pub(super) struct Place(u32);

impl Place {
    /// Of a region that is left to the BVH. No page has this number.
    pub(super) const NONE: Self = Self(u32::MAX);

    /// A cell is `1 << cell_bits` steps each way.
    pub(super) fn new(page: usize, cell_bits: [u32; 2]) -> Self {
        Self((page as u32) << 8 | cell_bits[1] << 4 | cell_bits[0])
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn cell_at(self, [x, y]: [u32; 2]) -> Cell {
        let (x, y) = (x >> (self.0 % 16), y >> ((self.0 >> 4) % 16));
        let [x, y] = [x % (1 << CELL_BITS), y % (1 << CELL_BITS)];
        Cell { page: self.0 as usize >> 8, index: (y << CELL_BITS | x) as usize }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) page: usize,
    pub(super) index: usize,
}

impl Cell {
    pub(super) const NONE: Self = Self { page: usize::MAX, index: 0 };
}

#[derive(Clone)]
pub(in crate::walls) struct BakedGrid {
    pub(super) frame: Frame,
    /// For points outside the first.
    pub(super) outer_frame: Option<Frame>,
    pub(super) patches: Vec<Patch>,
    pub(super) places: Vec<Place>,
    pub(super) pages: Vec<Page>,
    pub(super) items: Items,
    /// Every wall's layers by id, or none once it has been edited.
    pub(super) layers: Vec<u32>,
    /// The boxes of the walls that have been edited, as they are now.
    pub(super) edited: Vec<Block>,
    pub(super) edited_len: usize,
}

impl BakedGrid {
    /// The nearest wall on `layers`, or none if only the BVH can tell.
    pub(in crate::walls) fn look_up(&self, isa: Isa, x: f32, y: f32, layers: u32) -> Winner {
        dispatch!(isa, simd => {
            let cell = self.fetch([x, y]);
            self.if_sure(simd, self.winner(simd, [x, y], cell), [x, y], layers)
        })
    }

    /// The winner among the candidates, unless a layer mask or an edit could change the answer.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn if_sure<S: Simd>(
        &self,
        simd: S,
        winner: Winner,
        point: [f32; 2],
        layers: u32,
    ) -> Winner {
        if winner.is_none() || (self.edited_len == 0 && layers == u32::MAX) {
            return winner;
        }
        // If the winner does not count, the runner-up may not be among this cell's candidates.
        let mut is_sure = self.layers[self.wall(winner).id().index()] & layers != 0;
        for boxes in &self.edited {
            let ranks = boxes.rank_aabbs(simd, point, layers);
            is_sure &= ranks.simd_gt(cutoff_for(winner.rank())).all_true();
        }
        if is_sure { winner } else { Winner::NONE }
    }

    /// Finds a point's cell, and starts its page on the way from memory.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn fetch(&self, point: [f32; 2]) -> Cell {
        let located = self.frame.locate(point).or_else(|| self.outer_frame?.locate(point));
        let Some((patch, step)) = located else { return Cell::NONE };
        let Patch { first_place, place_bits } = self.patches[patch as usize];
        let [x, y] = step.map(|step| (step % (1 << PATCH_BITS)) >> place_bits);
        let place = self.places[(first_place + (y << PATCH_BITS >> place_bits) + x) as usize];
        let cell = place.cell_at(step);
        if self.pages.len() > CACHED_PAGES
            && let Some(page) = self.pages.get(cell.page)
        {
            page.prefetch();
            if let Items::Walls(ends) = &self.items {
                ends[cell.page].0.prefetch();
            }
        }
        cell
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn winner<S: Simd>(&self, simd: S, point: [f32; 2], cell: Cell) -> Winner {
        let (number, index) = (cell.page, cell.index % CELLS);
        let Some(page) = self.pages.get(number) else { return Winner::NONE };
        match &self.items {
            Items::Walls(ends) => {
                page.best_of_walls(simd, point, index, &ends[number], (number * PAGE_ITEMS) as u32)
            }
            Items::Leaves(leaves) => page.best_of_leaves(simd, point, index, leaves),
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn wall(&self, winner: Winner) -> Wall {
        let tag = winner.tag() as usize;
        match &self.items {
            Items::Walls(ends) => {
                self.pages[tag / PAGE_ITEMS].wall(&ends[tag / PAGE_ITEMS], tag % PAGE_ITEMS)
            }
            Items::Leaves(leaves) => Wall::in_leaf(leaves[tag / WIDTH].get(tag % WIDTH)),
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::walls) fn found(&self, winner: Winner) -> Found {
        Found::at(winner.point(), self.wall(winner), winner.rank())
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
