//! Sorts pairs of ids by a radix sort, with no memory but their own vector's.

use alloc::vec::Vec;

/// `counts` are above every first id, and every second.
pub(super) fn sort(pairs: &mut Vec<[u32; 2]>, counts: [usize; 2]) {
    let (len, ids) = (pairs.len(), counts[0].max(counts[1]));
    // A counter for each id is wasted on a few pairs, and cannot count very many.
    if len <= ids / 16 || u32::try_from(len).is_err() {
        return pairs
            .sort_unstable_by_key(|&[first, second]| u64::from(first) << 32 | u64::from(second));
    }
    pairs.resize(2 * len + ids, [0; 2]);
    let (all, cursors) = pairs.split_at_mut(2 * len);
    let (home, spare) = all.split_at_mut(len);
    for &[first, second] in &*home {
        cursors[first as usize][0] += 1;
        cursors[second as usize][1] += 1;
    }
    cursors.iter_mut().fold([0, 0], |start, cursor| {
        let count = core::mem::replace(cursor, start);
        [start[0] + count[0], start[1] + count[1]]
    });
    scatter(home, spare, cursors, 1);
    scatter(spare, home, cursors, 0);
    pairs.truncate(len);
}

#[cfg_attr(not(unoptimised), inline(always))]
fn scatter(from: &[[u32; 2]], to: &mut [[u32; 2]], cursors: &mut [[u32; 2]], side: usize) {
    for &pair in from {
        let cursor = &mut cursors[pair[side] as usize][side];
        to[*cursor as usize] = pair;
        *cursor += 1;
    }
}
