//! Makes the baked grid: halves the level until each part has few candidates, or a budget runs out.

use alloc::vec::Vec;
use core::array;

use arrayvec::ArrayVec;

use super::frame::{Frame, PATCH_BITS, Region};
use super::grid::{BakedGrid, COUNT_BITS, Candidates, Patch, Quad};
use super::prune::Pruner;
use crate::bvh::{Bvh, Entry};
use crate::math::isa::Isa;
use crate::math::projection::Ends;
use crate::math::simd::dispatch;
use crate::walls::wall::Wall;

const BYTES_A_WALL: usize = 80;
const SPARE_BYTES: usize = 2 << 20;
/// How many times a wall may be tested against a cell, on average.
const TESTS_A_WALL: usize = 500;
/// The part of the budgets that is kept for an outer frame.
const OUTER_SHARE: f64 = 0.125;
/// A cell with more candidates than fill these is left to the BVH.
const MOST_QUADS: usize = (1 << COUNT_BITS) - 1;

/// `None` if a grid would not help.
pub(in crate::walls) fn bake(bvh: &Bvh, isa: Isa) -> Option<BakedGrid> {
    let walls: Vec<Wall> = bvh.items().filter(|wall| wall.layers != 0).map(Wall::in_leaf).collect();
    // One leaf is as quick as it gets.
    let (frame, outer_frame) = Frame::around(&walls).filter(|_| bvh.height() > 0)?;
    let mut baker = Baker::new(frame, outer_frame, &walls, bvh, isa);
    baker.divide(frame.whole(), &walls, outer_frame.map_or(1.0, |_| 1.0 - OUTER_SHARE));
    if let Some(outer) = outer_frame {
        baker.frame = outer;
        baker.divide(outer.whole(), &walls, OUTER_SHARE);
    }
    baker.baked.cells.shrink_to_fit();
    baker.baked.quads.shrink_to_fit();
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

struct Baker {
    baked: BakedGrid,
    /// The one that is being divided.
    frame: Frame,
    isa: Isa,
    pruner: Pruner,
    bytes: Budget,
    work: Budget,
    /// The walls of the last quad, which later cells may add to.
    open: ArrayVec<u32, 4>,
    /// The finished regions of the current patch.
    parts: Vec<(Region, Candidates)>,
    /// The smallest of them is `1 << cell_bits` steps across.
    cell_bits: u32,
    /// A cell with no more candidates than this is not halved.
    enough: usize,
}

impl Baker {
    fn new(frame: Frame, outer_frame: Option<Frame>, walls: &[Wall], bvh: &Bvh, isa: Isa) -> Self {
        let patches = frame.patch_count() + outer_frame.map_or(0, |outer| outer.patch_count());
        // Every patch may need one cell, whatever else happens.
        let fixed = size_of::<BakedGrid>()
            + patches * (size_of::<Patch>() + size_of::<u16>())
            + bvh.len() * size_of::<(Ends, u32)>();
        let bytes = bvh.len().saturating_mul(BYTES_A_WALL).saturating_add(SPARE_BYTES);
        let by_id =
            || (0..bvh.len()).map(|id| bvh.leaf_of(id).map_or(Entry::default(), |_| bvh.get(id)));
        Self {
            baked: BakedGrid {
                frame,
                outer_frame,
                patches: alloc::vec![Patch::default(); patches],
                cells: Vec::new(),
                quads: Vec::new(),
                ends: by_id().map(|wall| wall.diagonal).collect(),
                layers: by_id().map(|wall| wall.layers).collect(),
                edited: Vec::new(),
                edited_len: 0,
            },
            frame,
            isa,
            pruner: Pruner::new(walls),
            bytes: Budget::new((bytes - fixed) as f64),
            work: Budget::new((walls.len() as f64 + 100.0) * TESTS_A_WALL as f64),
            open: ArrayVec::new(),
            parts: Vec::new(),
            // In a large level, more quads in a cell cost less than a finer grid's cache misses.
            enough: match walls.len() {
                0..=16_384 => 4,
                16_385..=65_536 => 8,
                _ => 12,
            },
            cell_bits: PATCH_BITS,
        }
    }

    /// `walls` are the region's candidates, and `share` is its part of the budgets.
    fn divide(&mut self, region: Region, walls: &[Wall], share: f64) {
        let is_whole = !self.pay_to_halve(region, walls.len(), share);
        if is_whole {
            self.bytes.balance += self.bytes.total * share;
            self.work.balance += self.work.total * share;
            let candidates = self.store(walls);
            self.parts.push((region, candidates));
        } else {
            let halves = region.halves().map(|half| {
                let cell = half.aabb(&self.frame);
                (half, dispatch!(self.isa, simd => self.pruner.candidates(simd, cell, walls)))
            });
            let both = (halves[0].1.len() + halves[1].1.len()) as f64;
            for (half, walls) in halves {
                self.divide(half, &walls, share * walls.len() as f64 / both);
            }
        }
        let is_in_patch = region.bits[0].min(region.bits[1]) < PATCH_BITS;
        if !is_in_patch && !self.parts.is_empty() {
            self.finish_patches(region);
        }
    }

    fn pay_to_halve(&mut self, region: Region, walls: usize, share: f64) -> bool {
        if walls <= self.enough || region.bits == [0, 0] {
            return false;
        }
        let [x_bits, y_bits] = region.halves()[0].bits;
        let cell_bits = self.cell_bits.min(x_bits).min(y_bits);
        let table = |cell_bits| size_of::<u16>() << (2 * (PATCH_BITS - cell_bits));
        let growth = table(cell_bits) - table(self.cell_bits);
        let quads = 2 * walls.div_ceil(4).min(MOST_QUADS) * size_of::<Quad>();
        if !self.bytes.affords(growth + quads, share) || !self.work.affords(2 * walls, share) {
            return false;
        }
        self.bytes.balance -= growth as f64;
        self.work.balance -= 2.0 * walls as f64;
        self.cell_bits = cell_bits;
        true
    }

    /// Finds room for a cell's candidates. Extra walls do no harm, so neighbours share a quad.
    fn store(&mut self, walls: &[Wall]) -> Candidates {
        if walls.len() > 4 * MOST_QUADS {
            return Candidates::default();
        }
        let mut keys: ArrayVec<u32, { 4 * MOST_QUADS + 4 }> =
            walls.iter().map(|wall| wall.key).collect();
        let extra: ArrayVec<u32, 4> =
            self.open.iter().copied().filter(|key| !keys.contains(key)).collect();
        let bytes = keys.len().div_ceil(4) * size_of::<Quad>();
        if !self.open.is_empty() && keys.len() + extra.len() <= 4 {
            keys.extend(extra);
            keys.sort_unstable();
            self.baked.quads.pop();
        } else if self.bytes.affords(bytes, 0.0) {
            self.bytes.balance -= bytes as f64;
        } else {
            return Candidates::default();
        }
        let first = self.baked.quads.len() as u32;
        let quad = |four: &[u32]| array::from_fn(|lane| four[lane.min(four.len() - 1)]);
        self.baked.quads.extend(keys.chunks(4).map(quad));
        self.open = ArrayVec::try_from(keys.as_slice()).unwrap_or_default();
        Candidates { first, count: keys.len().div_ceil(4) as u32 }
    }

    /// Writes the cells of one patch, or the one cell that several whole patches share.
    fn finish_patches(&mut self, region: Region) {
        let (frame, BakedGrid { patches, cells, .. }) = (self.frame, &mut self.baked);
        let patches = &mut patches[frame.first_patch as usize..];
        let (first_cell, row_bits) = (cells.len(), PATCH_BITS - self.cell_bits);
        cells.resize(first_cell + (1 << (2 * row_bits)), 0);
        self.parts.retain(|(_, candidates)| candidates.count > 0);
        let first_quad = self.parts.first().map_or(0, |(_, candidates)| candidates.first);
        for (part, Candidates { first, count }) in self.parts.drain(..) {
            let cell = ((first - first_quad) << COUNT_BITS | count) as u16;
            let corner = part.corner.map(|step| step % (1 << PATCH_BITS));
            let inside = Region { corner, bits: part.bits.map(|bits| bits.min(PATCH_BITS)) };
            inside
                .places(self.cell_bits, row_bits)
                .for_each(|place| cells[first_cell + place] = cell);
        }
        let patch = Patch { first_cell: first_cell as u32, first_quad, cell_bits: self.cell_bits };
        region.places(PATCH_BITS, frame.row_bits()).for_each(|place| patches[place] = patch);
        self.cell_bits = PATCH_BITS;
    }
}
