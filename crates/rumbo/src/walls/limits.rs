pub(super) const MAX_COORDINATE: f32 = 1e9;
pub(super) const MAX_WALLS: usize = 50_000_000;
pub(super) const MAX_TILES: usize = 1 << 30;
pub(super) const DEFAULT_LAYERS: u32 = 1;
