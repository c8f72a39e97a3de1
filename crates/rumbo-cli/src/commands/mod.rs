//! One module for each subcommand.

pub(crate) mod demo;
pub(crate) mod nearest;
pub(crate) mod robot;
pub(crate) mod walls;
