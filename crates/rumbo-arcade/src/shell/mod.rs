//! What every scene runs in, and what several draw with.

pub(crate) mod camera;
pub(crate) mod exhibit;
pub(crate) mod figures;
pub(crate) mod keys;
pub(crate) mod pointers;
pub(crate) mod scene;
pub(crate) mod tour;
