//! Gets discs of any radius round [`rumbo::Walls`], alone or in thousands, with the same bits on
//! every machine. There is no mesh to bake, and edits to the walls are followed by themselves.
//!
//! # A guard finds its way
//!
//! ```
//! use rumbo::Walls;
//! use rumbo_nav::{NavErrorKind, Router};
//!
//! let mut walls = Walls::polygon([[0.0, 0.0], [200.0, 0.0], [200.0, 100.0], [0.0, 100.0]])?;
//! walls.add([[100.0, 0.0], [100.0, 80.0]])?;
//! let mut router = Router::default();
//!
//! let route = router.route(&walls, [20.0, 20.0], [180.0, 20.0], 10.0)?;
//! assert_eq!(route.points().last(), Some(&[180.0, 20.0]));
//! let too_wide = router.route(&walls, [20.0, 20.0], [180.0, 20.0], 10.1).unwrap_err();
//! assert_eq!(too_wide.kind(), NavErrorKind::Unreachable);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | Start at |
//! |---|---|
//! | a shortest route | [`Router`], [`Trip`], [`Search`] |
//! | one agent that chases something | [`Follower`] |
//! | many agents with the same goals | [`FlowField`] |
//! | seeking, fleeing, wandering and flocking | [`Steering`] |
//! | agents that keep out of each other | [`Crowd`] |
//!
//! A later release may choose another of two equally short routes, and may move a field's or a
//! crowd's agents differently.
//!
//! # Features
//!
//! - `std` (default) is only quicker. Without it the crate is `no_std` with `alloc`.
//! - `serde` stores a [`Crowd`], an [`Agent`], a [`Follower`] and a [`Wander`].

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod crowd;
mod error;
mod field;
mod graph;
mod route;
mod space;
mod steering;
mod vector;

pub use crowd::{Agent, Crowd};
pub use error::{NavError, NavErrorKind};
pub use field::{Flow, FlowField};
pub use route::{Follower, Route, Router, Search, Trip};
pub use steering::{Steering, Wander};
