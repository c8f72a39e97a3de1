//! A grid that lists, for each cell, the few walls that can be nearest to a point in it.
//!
//! It is a conservative Voronoi diagram. `bake` makes it, with `prune` to shorten each list, and
//! `grid` answers from its `page`s. Where it is unsure, it leaves the query to the BVH.

mod bake;
mod frame;
mod grid;
#[cfg(not(unoptimised))]
mod packet;
mod page;
mod prune;

pub(super) use bake::bake;
pub(super) use grid::BakedGrid;
