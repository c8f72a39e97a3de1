//! Seeded random numbers. Each ship, wave, attack and motion has a stream of its own, so that what
//! one draws changes nothing for another.
//!
//! The format freezes these bits, so they cannot come from a crate that may change its generator.

/// A range of ticks to draw from.
#[derive(Clone, Copy, Default)]
pub(crate) struct Time {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Time {
    pub(crate) const FOREVER: Self = Self { low: f64::INFINITY, high: f64::INFINITY };

    pub(crate) fn holds(self, ticks: f64) -> bool {
        (self.low..=self.high).contains(&ticks)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Ship = 1,
    Wave = 2,
    Attack = 3,
    Motion = 4,
    Guns = 5,
}

#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Rng {
    pub(crate) state: u64,
}

impl Rng {
    pub(crate) fn new(seed: u64, stream: Stream, index: usize) -> Self {
        Self { state: mix(mix(seed) ^ ((stream as u64) << 32 | index as u64)) }
    }

    pub(crate) fn bits(&mut self) -> u32 {
        (self.next() >> 32) as u32
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.bits()) * count as u64) >> 32) as usize
    }

    /// In ticks.
    pub(crate) fn time(&mut self, Time { low, high }: Time) -> f64 {
        if low == high {
            return low;
        }
        low + (high - low) * self.fraction()
    }

    /// From 0 up to, but not including, 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        f64::from(self.bits()) / (1u64 << 32) as f64
    }

    /// Splits off a new generator. This one advances once, however much the new one is used.
    pub(crate) fn branch(&mut self) -> Self {
        Self { state: self.next() }
    }

    /// The `SplitMix64` generator.
    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.state)
    }
}

pub(crate) fn mix(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
