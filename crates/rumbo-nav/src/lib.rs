//! Routes round walls, flow fields and crowds.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod error;
mod field;
mod graph;
mod route;
mod space;
mod steering;
mod vector;

pub use error::{NavError, NavErrorKind};
pub use field::{Flow, FlowField};
pub use route::{Follower, Route, Router, Search, Trip};
pub use steering::{Steering, Wander};
