pub(crate) mod bake;
pub(crate) mod frame;
pub(crate) mod grid;
pub(crate) mod prune;
