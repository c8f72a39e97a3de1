//! What `Walls` keeps beside its BVH. Nothing here knows `Walls` itself.

mod changes;
pub(super) mod duplicates;
mod settings;
mod solids;
mod table;

pub(super) use changes::ChangeLog;
pub use changes::Revision;
pub(super) use duplicates::Duplicates;
pub(super) use settings::Settings;
pub(super) use solids::{Shape, Solid, Solids};
pub(super) use table::Table;
