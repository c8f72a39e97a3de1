use core::num::NonZeroU32;

use crate::walls::id::SolidId;
use crate::walls::limits::DEFAULT_LAYERS;

const OFF: u32 = 1 << 1;
const ONE_WAY: u32 = 1 << 2;
const FLAG_BITS: u32 = 3;

/// All of a wall but its ends.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::walls) struct Settings {
    pub(in crate::walls) layers: u32,
    /// One more than its solid's id, above the flags. The lowest bit is always set, so that an
    /// `Option` of this takes no more room.
    state: NonZeroU32,
}

impl Settings {
    pub(in crate::walls) const NEW: Self = Self { layers: DEFAULT_LAYERS, state: NonZeroU32::MIN };

    #[inline]
    pub(in crate::walls) fn is_enabled(self) -> bool {
        self.state.get() & OFF == 0
    }

    #[inline]
    pub(in crate::walls) fn is_one_way(self) -> bool {
        self.state.get() & ONE_WAY != 0
    }

    #[inline]
    pub(in crate::walls) fn solid(self) -> Option<SolidId> {
        ((self.state.get() >> FLAG_BITS) as usize).checked_sub(1).map(SolidId::new)
    }

    /// Whether it is only a line, with no side and no inside.
    pub(in crate::walls) fn is_bare(self) -> bool {
        !self.is_one_way() && self.solid().is_none()
    }

    /// The layers on which queries find the wall.
    #[inline]
    pub(in crate::walls) fn visible_layers(self) -> u32 {
        if self.is_enabled() { self.layers } else { 0 }
    }

    pub(in crate::walls) fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    pub(in crate::walls) fn with_enabled(self, enabled: bool) -> Self {
        self.with(OFF, if enabled { 0 } else { OFF })
    }

    pub(in crate::walls) fn with_one_way(self, one_way: bool) -> Self {
        self.with(ONE_WAY, if one_way { ONE_WAY } else { 0 })
    }

    pub(in crate::walls) fn with_solid(self, solid: Option<SolidId>) -> Self {
        let number = solid.map_or(0, |solid| solid.index() as u32 + 1);
        self.with(u32::MAX << FLAG_BITS, number << FLAG_BITS)
    }

    pub(super) fn to_bits(self) -> u64 {
        u64::from(self.layers) << 32 | u64::from(self.state.get())
    }

    fn with(self, mask: u32, bits: u32) -> Self {
        Self { state: NonZeroU32::MIN | (self.state.get() & !mask | bits), ..self }
    }
}
