//! `Circles`, from outside.

mod keep_their_contract;
mod match_a_plain_scan;
mod scenes;
#[path = "../support/mod.rs"]
mod support;
