//! A quick hash that is the same on every machine. It catches accidents, not forgery.

/// Takes one more word into a hash. Changing either argument alone always changes the result.
#[inline]
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let hash = (hash ^ word).wrapping_add(GOLDEN_RATIO).wrapping_mul(GOLDEN_RATIO);
    let hash = (hash ^ hash >> 32).wrapping_mul(GOLDEN_RATIO);
    hash ^ hash >> 29
}

/// The bits of a point, as one word.
#[inline]
pub(crate) fn word_of([x, y]: [f32; 2]) -> u64 {
    u64::from(x.to_bits()) << 32 | u64::from(y.to_bits())
}
