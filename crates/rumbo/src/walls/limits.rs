pub(super) const MAX_COORDINATE: f32 = 1e9;
pub(super) const MAX_WALLS: usize = 50_000_000;
