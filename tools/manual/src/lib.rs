//! Runs the manual's examples as doctests. A published crate could not reach those files.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/angles.md")]
#[doc = include_str!("../../../docs/stages.md")]
#[doc = include_str!("../../../docs/walls.md")]
#[doc = include_str!("../../../docs/aiming.md")]
#[doc = include_str!("../../../docs/levels.md")]
#[doc = include_str!("../../../docs/circles.md")]
#[doc = include_str!("../../../docs/characters.md")]
#[doc = include_str!("../../../docs/shots.md")]
#[doc = include_str!("../../../docs/chase.md")]
struct Manual;
