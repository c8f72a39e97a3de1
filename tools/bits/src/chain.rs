use std::hash::Hasher;

use rumbo::Angle;

/// Feeds results back in as the next inputs, so that one wrong bit changes everything after it.
#[derive(Default)]
pub(crate) struct Chain(fnv::FnvHasher);

impl Chain {
    pub(crate) fn hash(&self) -> u64 {
        self.0.finish()
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    pub(crate) fn add(&mut self, bits: u32) {
        self.bytes(&bits.to_le_bytes());
    }

    pub(crate) fn floats(&mut self, values: &[f32]) {
        values.iter().for_each(|value| self.add(value.to_bits()));
    }

    pub(crate) fn points(&mut self, points: &[[f32; 2]]) {
        self.floats(points.as_flattened());
    }

    pub(crate) fn angles(&mut self, angles: &[Angle]) {
        angles.iter().for_each(|angle| self.add(angle.to_bits()));
    }

    fn draw(&mut self) -> u32 {
        self.add(1);
        (self.hash().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.draw() as usize % count
    }

    pub(crate) fn angle(&mut self) -> Angle {
        Angle::from_bits(self.draw())
    }

    /// Within ±180.
    pub(crate) fn number(&mut self) -> f32 {
        self.angle().to_signed_degrees()
    }

    /// One in four is on a coarse grid, which makes ties, zeros and points on walls.
    pub(crate) fn point(&mut self) -> [f32; 2] {
        match self.below(4) {
            0 => [(); 2].map(|()| self.below(9) as f32 * 40.0 - 160.0),
            _ => [self.number(), self.number()],
        }
    }

    /// Of any finite size, down to the subnormal.
    pub(crate) fn any_number(&mut self) -> f32 {
        Some(f32::from_bits(self.draw())).filter(|number| number.is_finite()).unwrap_or(-0.0)
    }
}
