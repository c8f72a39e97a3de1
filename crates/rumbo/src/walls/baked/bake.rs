//! Makes the baked grid: halves the level until each part has few candidates, or a budget runs out.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::frame::{Frame, PATCH_BITS, Region};
use super::grid::{BakedGrid, Patch, Place};
use super::page::{CELL_BITS, Items, PAGE_ITEMS, Page, PageEnds};
use super::prune::Pruner;
use crate::bvh::{Block, Bvh};
use crate::math::isa::Isa;
use crate::math::simd::dispatch;
use crate::walls::wall::Wall;

const BYTES_A_WALL: usize = 80;
const SPARE_BYTES: usize = 2 << 20;
/// How many times a wall may be tested against a cell, on average.
const TESTS_A_WALL: usize = 1000;
/// The part of the budgets that is kept for an outer frame.
const OUTER_SHARE: f64 = 0.125;
/// Up to this many walls, pages hold copies of them. More would not fit the cache, or the budget.
const MOST_COPIED: usize = 4096;

/// `None` if a grid would not help.
pub(in crate::walls) fn bake(bvh: &Bvh, isa: Isa) -> Option<BakedGrid> {
    let walls: Vec<Wall> = bvh.items().filter(|wall| wall.layers != 0).map(Wall::in_leaf).collect();
    // One leaf is as quick as it gets.
    let (frame, outer_frame) = Frame::around(&walls).filter(|_| bvh.height() > 0)?;
    let mut baker = Baker::new(frame, outer_frame, &walls, bvh, isa)?;
    baker.divide(frame.whole(), &walls, outer_frame.map_or(1.0, |_| 1.0 - OUTER_SHARE));
    if let Some(outer) = outer_frame {
        baker.frame = outer;
        baker.divide(outer.whole(), &walls, OUTER_SHARE);
    }
    baker.baked.places.shrink_to_fit();
    baker.baked.pages.shrink_to_fit();
    if let Items::Walls(ends) = &mut baker.baked.items {
        ends.shrink_to_fit();
    }
    Some(baker.baked)
}

/// Bytes or work. Each region earns its share, and may also spend what earlier ones left.
struct Budget {
    total: f64,
    balance: f64,
}

impl Budget {
    fn new(all: f64) -> Self {
        // A tenth is held in common, so that the first regions can overspend too.
        Self { total: all * 0.9, balance: all * 0.1 }
    }

    fn affords(&self, cost: usize, share: f64) -> bool {
        cost as f64 <= self.balance + self.total * share
    }
}

struct Baker<'a> {
    bvh: &'a Bvh,
    baked: BakedGrid,
    /// The one that is being divided.
    frame: Frame,
    isa: Isa,
    pruner: Pruner,
    bytes: Budget,
    work: Budget,
    /// The finished regions of the current patch.
    parts: Vec<(Region, Place)>,
    /// The smallest of them is `1 << place_bits` steps across.
    place_bits: u32,
}

impl<'a> Baker<'a> {
    fn new(
        frame: Frame,
        outer_frame: Option<Frame>,
        walls: &[Wall],
        bvh: &'a Bvh,
        isa: Isa,
    ) -> Option<Self> {
        let patches = frame.patch_count() + outer_frame.map_or(0, |outer| outer.patch_count());
        let leaves = if walls.len() > MOST_COPIED { bvh.leaf_count() } else { 0 };
        // Every patch may need one place, whatever else happens.
        let fixed = size_of::<BakedGrid>()
            + patches * (size_of::<Patch>() + size_of::<Place>())
            + bvh.len() * size_of::<u32>()
            + leaves as usize * size_of::<Block>();
        let bytes = bvh.len().saturating_mul(BYTES_A_WALL).saturating_add(SPARE_BYTES);
        let layers = |id| bvh.leaf_of(id).map_or(0, |_| bvh.get(id).layers);
        Some(Self {
            bvh,
            baked: BakedGrid {
                frame,
                outer_frame,
                patches: alloc::vec![Patch::default(); patches],
                places: Vec::new(),
                pages: Vec::new(),
                items: match leaves {
                    0 => Items::Walls(Vec::new()),
                    _ => Items::Leaves((0..leaves).map(|leaf| bvh.leaf(leaf).clone()).collect()),
                },
                layers: (0..bvh.len()).map(layers).collect(),
                edited: Vec::new(),
                edited_len: 0,
            },
            frame,
            isa,
            pruner: Pruner::new(walls),
            bytes: Budget::new(bytes.checked_sub(fixed)? as f64),
            work: Budget::new((walls.len() as f64 + 100.0) * TESTS_A_WALL as f64),
            parts: Vec::new(),
            place_bits: PATCH_BITS,
        })
    }

    /// `walls` are the region's candidates, and `share` is its part of the budgets.
    fn divide(&mut self, region: Region, walls: &[Wall], share: f64) {
        if self.pay_to_halve(region, walls, share) {
            let halves = self.halves(region, region.longer_axis(), walls);
            let both = (halves[0].1.len() + halves[1].1.len()) as f64;
            for (half, walls) in halves {
                self.divide(half, &walls, share * walls.len() as f64 / both);
            }
        } else {
            self.bytes.balance += self.bytes.total * share;
            self.work.balance += self.work.total * share;
            let pages = self.store(region, walls);
            self.parts.push((region, pages));
        }
        let is_in_patch = region.bits[0].min(region.bits[1]) < PATCH_BITS;
        if !is_in_patch && !self.parts.is_empty() {
            self.finish_patches(region);
        }
    }

    fn halves(&mut self, region: Region, axis: usize, walls: &[Wall]) -> [(Region, Vec<Wall>); 2] {
        self.work.balance -= 2.0 * walls.len() as f64;
        region.halves(axis).map(|half| {
            let cell = half.aabb(&self.frame);
            (half, dispatch!(self.isa, simd => self.pruner.candidates(simd, cell, walls)))
        })
    }

    fn item_of(&self, wall: &Wall) -> u32 {
        match self.baked.items {
            Items::Walls(_) => wall.key,
            Items::Leaves(_) => self.bvh.leaf_of(wall.id().index()).unwrap_or(0),
        }
    }

    /// The items that hold these walls, in order, if they fit on a page.
    fn items_of(&self, walls: &[Wall]) -> Option<ArrayVec<u32, PAGE_ITEMS>> {
        let mut items = ArrayVec::new();
        for item in walls.iter().map(|wall| self.item_of(wall)) {
            if let Err(place) = items.binary_search(&item) {
                items.try_insert(place, item).ok()?;
            }
        }
        Some(items)
    }

    /// Whether these walls are all measured at once, so that fewer would be no quicker.
    fn is_one_step(&self, walls: &[Wall]) -> bool {
        match self.baked.items {
            Items::Walls(_) => walls.len() <= 4,
            Items::Leaves(_) => walls.iter().all(|it| self.item_of(it) == self.item_of(&walls[0])),
        }
    }

    fn pay_to_halve(&mut self, region: Region, walls: &[Wall], share: f64) -> bool {
        let is_small_enough = match region.bits[region.longer_axis()] {
            CELL_BITS => true,
            ..=PATCH_BITS => self.items_of(walls).is_some(),
            _ => self.is_one_step(walls),
        };
        if is_small_enough {
            return false;
        }
        let walls = walls.len();
        let [x_bits, y_bits] = region.halves(region.longer_axis())[0].bits;
        let place_bits = self.place_bits.min(x_bits).min(y_bits);
        let table = |place_bits| size_of::<Place>() << (2 * (PATCH_BITS - place_bits));
        let growth = table(place_bits) - table(self.place_bits);
        let pages = 2 * size_of::<Page>();
        if !self.bytes.affords(growth + pages, share) || !self.work.affords(2 * walls, share) {
            return false;
        }
        self.bytes.balance -= growth as f64;
        self.place_bits = place_bits;
        true
    }

    /// Writes a region's page, if its candidates fit and there is room.
    fn store(&mut self, region: Region, walls: &[Wall]) -> Place {
        let has_ends = matches!(self.baked.items, Items::Walls(_));
        let bytes = size_of::<Page>() + if has_ends { size_of::<PageEnds>() } else { 0 };
        let Some(items) = self.items_of(walls).filter(|_| self.bytes.affords(bytes, 0.0)) else {
            return Place::NONE;
        };
        self.bytes.balance -= bytes as f64;
        let (mut page, cell_bits) = (Page::new(&items), region.bits.map(|bits| bits - CELL_BITS));
        let mut parts = alloc::vec![(region, walls.to_vec())];
        while let Some((part, walls)) = parts.pop() {
            let cells = [0, 1].map(|axis| part.bits[axis] - cell_bits[axis]);
            if cells == [0, 0]
                || self.is_one_step(&walls)
                || !self.work.affords(2 * walls.len(), 0.0)
            {
                let place = |wall| items.partition_point(|&item| item < self.item_of(wall));
                let bits = walls.iter().fold(0, |bits, wall| bits | 1 << place(wall));
                let cells = part.inside(region.bits).places(cell_bits, CELL_BITS);
                cells.for_each(|cell| page.cells[cell] = bits);
            } else {
                parts.extend(self.halves(part, usize::from(cells[1] > cells[0]), &walls));
            }
        }
        if let Items::Walls(ends) = &mut self.baked.items {
            ends.push(PageEnds(page.items.map(|key| self.bvh.get(key as usize >> 1).diagonal)));
        }
        self.baked.pages.push(page);
        Place::new(self.baked.pages.len() - 1, cell_bits)
    }

    /// Writes the table of one patch, or the one place that several whole patches share.
    fn finish_patches(&mut self, region: Region) {
        let (frame, BakedGrid { patches, places, .. }) = (self.frame, &mut self.baked);
        let patches = &mut patches[frame.first_patch as usize..];
        let (first, row_bits) = (places.len(), PATCH_BITS - self.place_bits);
        places.resize(first + (1 << (2 * row_bits)), Place::NONE);
        for (part, pages) in self.parts.drain(..) {
            for place in part.inside([PATCH_BITS; 2]).places([self.place_bits; 2], row_bits) {
                places[first + place] = pages;
            }
        }
        let patch = Patch { first_place: first as u32, place_bits: self.place_bits };
        region.places([PATCH_BITS; 2], frame.row_bits()).for_each(|place| patches[place] = patch);
        self.place_bits = PATCH_BITS;
    }
}
