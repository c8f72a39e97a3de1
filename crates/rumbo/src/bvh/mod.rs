//! A bounding volume hierarchy (BVH) that can be edited. It knows boxes and layers, and no queries.
//!
//! A leaf holds up to 8 items and a branch up to 16 children. Every leaf is at the same depth, and a
//! node's height is its distance from the leaves. docs/internals.md has pictures.

mod arena;
mod block;
mod build;
mod choose;
mod edit;
mod overlap;
#[cfg(not(unoptimised))]
mod packet;
mod paged;
mod split;
mod strips;
#[cfg(test)]
mod tests;
mod traverse;
mod tree;
pub(crate) mod visits;

pub(crate) use block::{Block, Entry, LANE_BITS, NEIGHBOURS, WIDTH};
#[cfg(not(unoptimised))]
pub(crate) use packet::{Branch, PACKET, Packet, Visit, Visits, for_each_packet};
pub(crate) use paged::{Paged, push_sparingly};
pub(crate) use traverse::Search;
pub(crate) use tree::Bvh;
