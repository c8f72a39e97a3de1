//! An input, read as a list of choices. Past its end every byte is zero.

/// Numbers that tend to break things.
const AWKWARD: [f32; 16] = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    1e-45,
    -1e-38,
    1e-20,
    16_777_216.0,
    1e9,
    -1e9,
    -1e20,
    f32::MAX,
    f32::MIN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

pub(crate) struct Choices<'a>(pub(crate) &'a [u8]);

impl Choices<'_> {
    pub(crate) fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub(crate) fn flag(&mut self) -> bool {
        self.byte() % 2 == 1
    }

    pub(crate) fn word(&mut self) -> u32 {
        u32::from_le_bytes([(); 4].map(|()| self.byte()))
    }

    /// Takes two bytes if `count` is over 256. It is 0 if `count` is.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        let bytes = [self.byte(), if count > 256 { self.byte() } else { 0 }];
        usize::from(u16::from_le_bytes(bytes)) % count.max(1)
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub(crate) fn awkward(&mut self) -> f32 {
        self.pick(&AWKWARD)
    }
}
