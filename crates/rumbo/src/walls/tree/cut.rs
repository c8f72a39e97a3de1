//! Divides entries into groups with small boxes.

use super::block::Entry;
use super::pool::BRANCH_WIDTH;
use super::rect::Rect;

const BINS: usize = 8;

/// Hands out a branch's worth of groups, of at most `capacity` entries each.
pub(super) fn into_groups(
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
pub(super) fn at_count(entries: &mut [Entry], low: usize) {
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
    let nodes = |count: usize| (count as u32).div_ceil(capacity as u32);
    let (total, middles) = (entries.len(), middles(entries));
    let scale = middles.size().map(|size| BINS as f32 / size);
    let bin_of = |entry: &Entry, axis: usize| {
        usize::from(((entry.middle()[axis] - middles.min[axis]) * scale[axis]) as u8).min(BINS - 1)
    };
    let mut bins = [[(Rect::EMPTY, 0); BINS]; 2];
    for entry in &*entries {
        let bounds = entry.bounds();
        for (axis, bins) in bins.iter_mut().enumerate() {
            let bin = &mut bins[bin_of(entry, axis)];
            *bin = (bin.0.union(bounds), bin.1 + 1);
        }
    }

    let mut best = (f32::INFINITY, None);
    for (axis, bins) in bins.iter().enumerate() {
        let mut above = [Rect::EMPTY; BINS];
        for bin in (1..BINS).rev() {
            above[bin - 1] = above[bin].union(bins[bin].0);
        }
        let (mut below, mut low) = (Rect::EMPTY, 0);
        for (bin, &(bounds, count)) in bins.iter().enumerate() {
            (below, low) = (below.union(bounds), low + count);
            // An empty side makes the cost NaN, which never wins.
            let cost = below.half_perimeter() * low as f32
                + above[bin].half_perimeter() * (total - low) as f32;
            if cost < best.0 && (may_waste || nodes(low) + nodes(total - low) == nodes(total)) {
                best = (cost, Some((axis, bin)));
            }
        }
    }

    let Some((axis, last_bin)) = best.1 else {
        let low = nodes(total) as usize / 2 * capacity;
        at_count(entries, low);
        return low;
    };
    let mut low = 0;
    for index in 0..total {
        let is_low = bin_of(&entries[index], axis) <= last_bin;
        entries.swap(low, index);
        low += usize::from(is_low);
    }
    low
}

fn middles(entries: &[Entry]) -> Rect {
    entries.iter().fold(Rect::EMPTY, |bounds, entry| {
        bounds.union(Rect { min: entry.middle(), max: entry.middle() })
    })
}
