//! Divides entries into groups with small boxes.

use core::array;
use core::hint::select_unpredictable;

use crate::bvh::arena::BRANCH_WIDTH;
use crate::bvh::block::Entry;
use crate::math::projection::Ends;

const BINS: usize = 8;

/// Hands out a branch's worth of groups, of at most `capacity` entries each.
pub(crate) fn into_groups(
    entries: &mut [Entry],
    capacity: usize,
    mut take: impl FnMut(&mut [Entry]),
) {
    let needed = entries.len().div_ceil(capacity);
    share_out(entries, capacity, (needed / 2).min(BRANCH_WIDTH - needed), &mut take);
}

/// Makes as few groups as hold the entries, and up to `spare` more. Gives back unused spares.
fn share_out(
    entries: &mut [Entry],
    capacity: usize,
    spare: usize,
    take: &mut dyn FnMut(&mut [Entry]),
) -> usize {
    let total = entries.len();
    if total <= capacity {
        take(entries);
        return spare;
    }
    let at = cheapest(entries, capacity, spare > 0);
    let (low, high) = entries.split_at_mut(at);
    let spare =
        spare + total.div_ceil(capacity) - at.div_ceil(capacity) - high.len().div_ceil(capacity);
    let low_spare = spare * at / total;
    let unused = share_out(low, capacity, low_spare, take);
    share_out(high, capacity, spare - low_spare + unused, take)
}

/// Brings to the front the `low` entries that come first along the longer side.
pub(crate) fn at_count(entries: &mut [Entry], low: usize) {
    let [width, height] = middles(entries).size();
    if width >= height {
        entries.select_nth_unstable_by_key(low, |entry| entry.sort_key(0));
    } else {
        entries.select_nth_unstable_by_key(low, |entry| entry.sort_key(1));
    }
}

/// Cuts where the two boxes are smallest, and gives the size of the first group.
///
/// The entries are bound for nodes of `capacity`. Only if `may_waste` can the cut add to the number
/// of nodes that they need, and then by one.
fn cheapest(entries: &mut [Entry], capacity: usize, may_waste: bool) -> usize {
    let (total, middles) = (entries.len(), middles(entries));
    let scale = middles.size().map(|size| BINS as f32 / size);
    let bin_of = |entry: &Entry, axis: usize| {
        let place = (entry.middle()[axis] - middles.0[axis]) * scale[axis];
        (if place < BINS as f32 - 1.0 { place } else { BINS as f32 - 1.0 }) as usize % BINS
    };
    let (mut extents, mut counts) = ([[Extent::EMPTY; BINS]; 2], [[0u32; BINS]; 2]);
    for entry in &*entries {
        let extent = Extent::around(entry.ends);
        for axis in 0..2 {
            let bin = bin_of(entry, axis);
            extents[axis][bin] = extents[axis][bin].union(extent);
            counts[axis][bin] += 1;
        }
    }

    // A cut wastes no node if it leaves the low side's last node at least this full, or brimming.
    let least_rest = if may_waste { 0 } else { (total as u32 - 1) % capacity as u32 };
    // The cost's bits above the cut's number. An empty side makes the cost NaN, which never wins.
    let none = u64::from(f32::INFINITY.to_bits()) << 32;
    let mut best = none;
    for axis in 0..2 {
        let mut above = [Extent::EMPTY; BINS];
        for bin in (1..BINS).rev() {
            above[bin - 1] = above[bin].union(extents[axis][bin]);
        }
        let (mut below, mut low) = (Extent::EMPTY, 0);
        for bin in 0..BINS - 1 {
            (below, low) = (below.union(extents[axis][bin]), low + counts[axis][bin]);
            let cost = below.half_perimeter() * low as f32
                + above[bin].half_perimeter() * (total as u32 - low) as f32;
            let fits = low.wrapping_sub(1) % capacity as u32 >= least_rest;
            let cut = u64::from(cost.abs().to_bits()) << 32 | (axis * BINS + bin) as u64;
            best = best.min(select_unpredictable(fits, cut, none));
        }
    }

    if best == none {
        let low = total.div_ceil(capacity) / 2 * capacity;
        at_count(entries, low);
        return low;
    }
    let (axis, last_bin) = (best as usize / BINS % 2, best as usize % BINS);
    let mut low = 0;
    for index in 0..total {
        let entry = entries[index];
        let is_low = bin_of(&entry, axis) <= last_bin;
        entries[index] = entries[low];
        entries[low] = entry;
        low += usize::from(is_low);
    }
    low
}

fn middles(entries: &[Entry]) -> Extent {
    let around = |entry: &Entry| Extent::around([entry.middle(); 2]);
    entries.iter().map(around).fold(Extent::EMPTY, Extent::union)
}

/// A box as its low corner and its negated high corner, so that a union is one instruction.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Extent([f32; 4]);

impl Extent {
    const EMPTY: Self = Self([f32::INFINITY; 4]);

    #[inline(always)]
    fn around([[x0, y0], [x1, y1]]: Ends) -> Self {
        Self([x0, y0, -x0, -y0]).union(Self([x1, y1, -x1, -y1]))
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        Self(array::from_fn(|i| if self.0[i] < other.0[i] { self.0[i] } else { other.0[i] }))
    }

    #[inline(always)]
    fn size(self) -> [f32; 2] {
        let [left, top, right, bottom] = self.0;
        [-right - left, -bottom - top]
    }

    #[inline(always)]
    fn half_perimeter(self) -> f32 {
        let [width, height] = self.size();
        width + height
    }
}
