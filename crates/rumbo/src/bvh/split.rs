//! Divides entries into groups with small boxes, by the binned surface area heuristic (SAH).

use core::hint::select_unpredictable;

use super::block::{BRANCH_WIDTH, Entry};
use crate::math::vector::sub;
use crate::math::{Aabb, PackedAabb};

const BINS: usize = 8;

/// Hands out a branch's worth of groups, of at most `capacity` entries each.
pub(super) fn into_groups(
    entries: &mut [Entry],
    capacity: usize,
    mut take: impl FnMut(&mut [Entry]),
) {
    let needed = entries.len().div_ceil(capacity);
    split_recursively(entries, capacity, (needed / 2).min(BRANCH_WIDTH - needed), &mut take);
}

/// Makes as few groups as hold the entries, and up to `spare` more. Gives back unused spares.
fn split_recursively(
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
    let at = by_sah(entries, capacity, spare > 0);
    let (low, high) = entries.split_at_mut(at);
    let spare =
        spare + total.div_ceil(capacity) - at.div_ceil(capacity) - high.len().div_ceil(capacity);
    let low_spare = spare * at / total;
    let unused = split_recursively(low, capacity, low_spare, take);
    split_recursively(high, capacity, spare - low_spare + unused, take)
}

/// Brings to the front the `low` entries that come first along the longer side.
pub(super) fn at_count(entries: &mut [Entry], low: usize) {
    let [width, height] = bounds_of(entries, centroid).size();
    if width >= height {
        entries.select_nth_unstable_by_key(low, |entry| sort_key(entry, 0));
    } else {
        entries.select_nth_unstable_by_key(low, |entry| sort_key(entry, 1));
    }
}

/// Splits where the sum of half perimeter times count is least. Gives the size of the first group.
///
/// The entries are bound for nodes of `capacity`. Only if `may_waste` can the split add to the number
/// of nodes that they need, and then by one.
fn by_sah(entries: &mut [Entry], capacity: usize, may_waste: bool) -> usize {
    let (total, centroid_bounds) = (entries.len(), bounds_of(entries, centroid));
    let scale = centroid_bounds.size().map(|size| BINS as f32 / size);
    let bin_of = |entry: &Entry, axis: usize| {
        let place = (centroid(entry)[axis] - centroid_bounds.min[axis]) * scale[axis];
        (if place < BINS as f32 - 1.0 { place } else { BINS as f32 - 1.0 }) as usize % BINS
    };
    let (mut aabbs, mut counts) = ([[PackedAabb::EMPTY; BINS]; 2], [[0u32; BINS]; 2]);
    for entry in &*entries {
        let aabb = PackedAabb::around(entry.diagonal);
        for axis in 0..2 {
            let bin = bin_of(entry, axis);
            aabbs[axis][bin] = aabbs[axis][bin].union(aabb);
            counts[axis][bin] += 1;
        }
    }

    let bounds = aabbs[0].into_iter().fold(PackedAabb::EMPTY, PackedAabb::union).unpack();
    let is_piled = bounds.half_perimeter() > centroid_bounds.half_perimeter();
    if may_waste
        && is_piled
        && let Some(low) = by_shape(entries, centroid_bounds)
    {
        return low;
    }

    // A split needs no extra node if the low side's last node holds more entries than this.
    let least_rest = if may_waste { 0 } else { (total as u32 - 1) % capacity as u32 };
    // The cost's bits above the split's number. An empty side makes the cost NaN, which never wins.
    let none = u64::from(f32::INFINITY.to_bits()) << 32;
    let mut best = none;
    for axis in 0..2 {
        let mut above = [PackedAabb::EMPTY; BINS];
        for bin in (1..BINS).rev() {
            above[bin - 1] = above[bin].union(aabbs[axis][bin]);
        }
        let (mut below, mut low) = (PackedAabb::EMPTY, 0);
        for bin in 0..BINS - 1 {
            (below, low) = (below.union(aabbs[axis][bin]), low + counts[axis][bin]);
            let cost = below.unpack().half_perimeter() * low as f32
                + above[bin].unpack().half_perimeter() * (total as u32 - low) as f32;
            let fits = low.wrapping_sub(1) % capacity as u32 >= least_rest;
            let split = u64::from(cost.abs().to_bits()) << 32 | (axis * BINS + bin) as u64;
            best = best.min(select_unpredictable(fits, split, none));
        }
    }

    if best == none {
        let low = total.div_ceil(capacity) / 2 * capacity;
        at_count(entries, low);
        return low;
    }
    let (axis, last_bin) = (best as usize / BINS % 2, best as usize % BINS);
    partition(entries, |entry| bin_of(entry, axis) <= last_bin)
}

/// Parts long from short, or rising from falling, where entries differ more in that than in place.
fn by_shape(entries: &mut [Entry], centroid_bounds: Aabb) -> Option<usize> {
    let span = |entry: &Entry| sub(entry.diagonal[1], entry.diagonal[0]);
    let spans = bounds_of(entries, span);
    let axis = usize::from(spans.size()[1] > spans.size()[0]);
    let middle = (spans.min[axis] + spans.max[axis]) / 2.0;
    let is_worth_it =
        spans.size()[axis] > centroid_bounds.half_perimeter() && middle > spans.min[axis];
    is_worth_it.then(|| partition(entries, |entry| span(entry)[axis] < middle))
}

/// Brings the low entries to the front, with no branch, and gives their number.
#[inline(always)]
fn partition(entries: &mut [Entry], is_low: impl Fn(&Entry) -> bool) -> usize {
    let mut low = 0;
    for index in 0..entries.len() {
        let entry = entries[index];
        let is_low = is_low(&entry);
        entries[index] = entries[low];
        entries[low] = entry;
        low += usize::from(is_low);
    }
    low
}

fn bounds_of(entries: &[Entry], point: impl Fn(&Entry) -> [f32; 2]) -> Aabb {
    let points = entries.iter().map(|entry| PackedAabb::point(point(entry)));
    points.fold(PackedAabb::EMPTY, PackedAabb::union).unpack()
}

/// Twice the centre of the box, which sorts as well.
#[inline]
fn centroid(entry: &Entry) -> [f32; 2] {
    let [a, b] = entry.diagonal;
    [a[0] + b[0], a[1] + b[1]]
}

/// The centroid along `axis`, as an integer that sorts the same way.
#[inline]
fn sort_key(entry: &Entry, axis: usize) -> i32 {
    let bits = centroid(entry)[axis].to_bits() as i32;
    bits ^ ((bits >> 31) & i32::MAX)
}
