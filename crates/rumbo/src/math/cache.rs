//! Prefetching, in safe code: loads that nothing waits for.
//!
//! A game's other work leaves little in the cache from frame to frame. Lines that are asked for
//! together then come from memory about ten times as fast as lines that are asked for in turn.

const LINE_BYTES: usize = 64;

pub(crate) trait Prefetch {
    /// Mixes a word from each of its cache lines.
    fn sample(&self) -> u32;

    #[inline(always)]
    fn prefetch(&self) {
        // Unoptimised, the reading would cost more than the waiting.
        if cfg!(not(unoptimised)) {
            core::hint::black_box(self.sample());
        }
    }
}

impl Prefetch for u32 {
    #[inline(always)]
    fn sample(&self) -> u32 {
        *self
    }
}

impl Prefetch for f32 {
    #[inline(always)]
    fn sample(&self) -> u32 {
        self.to_bits()
    }
}

impl<T: Prefetch, const N: usize> Prefetch for [T; N] {
    #[inline(always)]
    fn sample(&self) -> u32 {
        let (mut all, mut index) = (0, 0);
        while index < N {
            all ^= self[index].sample();
            index += LINE_BYTES.div_ceil(size_of::<T>());
        }
        all
    }
}
