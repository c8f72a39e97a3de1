//! This package holds only tests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/engines.md")]
struct Manual;
