#[macro_use]
mod operator;
pub(crate) mod direction;
pub mod radians;
pub(crate) mod sector;
pub(crate) mod servo;
pub(crate) mod turn;
pub(crate) mod turning;
