//! Turns a Tiled map, an LDtk project or an SVG drawing into [`rumbo::Walls`].
//!
//! # Load a level
//!
//! ```no_run
//! use rumbo_levels::Loader;
//!
//! let walls = Loader::new().layer("Collisions").open("assets/cave.tmx")?.into_walls();
//! let near = walls.nearest([120.0, 64.0]);
//! # Ok::<(), rumbo_levels::LevelError>(())
//! ```
//!
//! # Open the door
//!
//! ```
//! use rumbo_levels::Loader;
//!
//! let file = br#"<svg><path d="M40 0H0V90H90V0H60"/><path id="door" d="M40 0H60"/></svg>"#;
//! let mut level = Loader::new().load("room.svg", file, |path| std::fs::read(path))?;
//!
//! let near = level.walls().nearest([50.0, 5.0]).unwrap();
//! let part = level.part_of(near.wall()).unwrap();
//! assert_eq!(part.name(), "door");
//! for wall in part.walls() {
//!     level.walls_mut().set_enabled(wall, false)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Coordinates are the file's own, with y down. The same files and options give the same walls, in
//! the same order and with the same bits, on every machine.
//!
//! # Defaults
//!
//! A layer *sounds solid* if its name or its group's holds `colli`, `solid`, `obstacle` or `wall`,
//! in any case. A Tiled tile layer, named or not, gives its tiles' collision shapes. If it sounds
//! solid and its tiles have none, they fill their cells.
//!
//! With no layer or class named, these are taken, and [`Level::notes`] says so:
//!
//! - **Tiled:** every tile layer, and the object layers that sound solid, or all of them if no
//!   layer does. If all that makes no walls, every tile is solid.
//! - **LDtk:** the `IntGrid` layers that sound solid, or else all of them, in every level of the
//!   first world.
//! - **SVG:** every shape.
//!
//! # Limits
//!
//! | What | Limit |
//! |---|---|
//! | a level and its linked files | 256 MiB, 10,000 files, and 5 million XML tags and JSON objects |
//! | cells in the layers taken | 67,108,864; packed data may not inflate past its layer's size |
//! | walls | 10 million, within ±1e9 |
//! | XML | nested 200 deep; entities that hold no others, and expand to 256 MiB |
//! | JSON | nested 128 deep |
//! | copies made by `use`, templates and tiles | about as much work as reading 300 MB |

mod choice;
mod error;
mod file;
mod format;
mod level;
mod limits;
mod loader;
mod loading;
mod outline;

pub use error::{LevelError, LevelErrorKind};
pub use file::kind::{Format, is_level};
pub use level::{Layer, Level, Part};
pub use loader::Loader;
pub use loading::Loading;
