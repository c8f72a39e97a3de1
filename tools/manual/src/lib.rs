//! Runs the manual's examples as doctests. A published crate could not reach those files.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/angles.md")]
#[doc = include_str!("../../../docs/stages.md")]
#[doc = include_str!("../../../docs/walls.md")]
#[doc = include_str!("../../../docs/aiming.md")]
#[doc = include_str!("../../../docs/levels.md")]
struct Manual;
