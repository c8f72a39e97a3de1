//! `Walls`, from outside.

mod batches_of_rays_match_single_casts;
mod grids_become_outlines;
mod rays_never_leak;
mod solids_have_an_inside;
#[path = "../support/mod.rs"]
mod support;
mod tiles_break;
mod walls_are_saved;
mod walls_come_and_go;
mod walls_keep_their_contract;
mod walls_match_a_plain_scan;
