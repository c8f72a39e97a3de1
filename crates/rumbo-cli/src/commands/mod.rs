//! One module for each subcommand.

pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod demo;
pub(crate) mod nearest;
pub(crate) mod new;
pub(crate) mod objects;
pub(crate) mod play;
pub(crate) mod preview;
pub(crate) mod replay;
pub(crate) mod robot;
pub(crate) mod route;
pub(crate) mod trace;
pub(crate) mod upgrade;
pub(crate) mod walls;
