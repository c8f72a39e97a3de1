//! Circles that live among walls: hard starts for `slide`, one-way walls, crowds, the mover and
//! the ricochet.

mod crowds_match_single_slides;
mod long_moves_match_short_ones;
mod movers_walk_and_ride;
mod moves_ignore_the_index;
mod one_way_walls_block_one_way;
mod rooms_never_trap;
mod shots_stay_on_their_side;
mod slides_never_freeze_or_sink;
#[path = "../support/mod.rs"]
mod support;
