//! From a trip to a polyline.

mod a_star;
mod follower;
mod labels;
mod nearest;
mod planner;
mod polyline;
mod router;
mod trip;

pub use follower::Follower;
pub use polyline::Route;
pub use router::{Router, Search};
pub use trip::Trip;
