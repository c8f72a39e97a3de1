//! Getting discs round walls.

mod crowd;
mod field;
mod follower;
mod route;
