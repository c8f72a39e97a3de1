//! A shooter's waves, bosses and shot patterns, from one TOML file.
//!
//! A designer writes angles and radii. The game draws ships and [`Shots`], reacts to events, and
//! says who died.
//!
//! ```
//! use rumbo_stage::{Clock, Event, Stage};
//!
//! let stage = Stage::built_in("swoop").expect("it is built in"); // or `Stage::parse(text)?`
//! let (mut run, mut clock) = (stage.start(7), Clock::new(stage.tick_rate()));
//! let mut shots = Vec::new();
//!
//! for _frame in 0..144 * 30 {
//!     run.set_player([112.0, 260.0]);
//!     for _ in 0..clock.advance(1.0 / 144.0) {
//!         run.tick();
//!         for event in run.events() {
//!             if let Event::Emitted { name: "fire", position, heading, .. } = event {
//!                 shots.push((position, heading));
//!             }
//!         }
//!     }
//!     for ship in run.ships() {
//!         let _sprite = (ship.kind(), ship.position_at(clock.fraction()));
//!     }
//! }
//! assert_eq!(run.ships().count(), 40);
//! assert!(!shots.is_empty());
//! ```
//!
//! # Conventions
//!
//! - Units are the file's own. The origin is top left and y is down, so heading 0 is right and 90°
//!   is down.
//! - One stage, one seed and one list of inputs give the same bits on every machine.
//! - No file, no save and no input causes a panic.

#[macro_use]
mod reuse;

mod bit_set;
mod bulletml;
mod clock;
mod direction;
mod error;
mod file;
mod flight;
mod formula;
mod limits;
mod load;
mod plan;
mod pursuit;
mod random;
mod run;
mod ship_id;
mod shots;
mod stage;

pub use clock::Clock;
pub use direction::Direction;
pub use error::{Diagnostic, StageError};
pub use run::{Event, Kill, Run, SaveError, Ship, State};
pub use ship_id::ShipId;
pub use shots::{Cap, GunId, Patterns, Shot, ShotId, Shots};
pub use stage::{Stage, Vocabulary};
