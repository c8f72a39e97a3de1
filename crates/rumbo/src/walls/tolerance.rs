/// How far a circle here may sink into a wall: two to four ULPs of its coordinates.
#[inline]
pub(crate) fn tolerance([x, y]: [f32; 2], radius: f32) -> f32 {
    (x.abs().max(y.abs()) + radius) / (1 << 22) as f32
}
