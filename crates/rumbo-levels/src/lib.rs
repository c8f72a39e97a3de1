//! Turns a Tiled map, an LDtk project or an SVG drawing into [`rumbo::Walls`], objects and cells.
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
//! # Find the spawn points
//!
//! ```
//! use rumbo_levels::Loader;
//!
//! let file = br#"<map tilewidth="16" tileheight="16"><objectgroup>
//!     <object type="Orc" x="40" y="8"><properties><property name="hp" type="int" value="3"/>
//!     </properties><point/></object></objectgroup></map>"#;
//! let level = Loader::new().load("cave.tmx", file, |path| std::fs::read(path))?;
//!
//! let orc = level.objects().find(|object| object.class() == "Orc").unwrap();
//! assert_eq!(orc.position(), [40.0, 8.0]);
//! assert_eq!(orc.properties().get("hp").and_then(|hp| hp.as_number()), Some(3.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Coordinates are those in which the editor draws the level, with y down. The same files and options
//! give the same walls, in the same order and with the same bits, on every machine.
//!
//! # Defaults
//!
//! A tile is *marked* by an LDtk tag, or a property that is true, whose last word is `colli…`,
//! `solid`, `blocked` or `blocking`. A layer *sounds solid* if its name or its group's holds `colli`,
//! `solid`, `obstacle` or `wall`. The word `no`, `non` or `not` anywhere in a name undoes either.
//!
//! A Tiled tile layer, named or not, gives its tiles' collision shapes, and the cells of marked tiles
//! that have none. If it sounds solid, and has no shapes or marks, all its tiles fill their cells.
//!
//! With nothing named, these are taken, and [`Level::notes`] says so:
//!
//! - **Tiled:** every tile layer, and the object layers that sound solid. If no layer does, and no
//!   tile is marked, all the object layers. If all that makes no walls, every tile is solid.
//! - **LDtk:** marked tiles, and the `IntGrid` layers that sound solid, or else all of them, in every
//!   level of the first world.
//! - **SVG:** every shape.
//!
//! # Limits
//!
//! | What | Limit |
//! |---|---|
//! | a level and its linked files | 256 MiB, 10,000 files, and 5 million XML tags and JSON objects |
//! | cells in the layers taken | 67,108,864; packed data may not inflate past its layer's size |
//! | walls | 10 million, within ±1e9 |
//! | names, objects and properties | 800 MiB in memory; 8 MiB of properties on one thing |
//! | XML | nested 200 deep; entities that hold no others, and expand to 256 MiB |
//! | JSON | nested 128 deep |
//! | layers, and copies made by `use`, templates and tiles | about as much work as reading 300 MB |

mod builder;
mod choice;
mod error;
mod file;
mod format;
mod level;
mod limits;
mod loader;
mod loading;
mod outline;

pub use choice::filter::Filter;
pub use error::{LevelError, LevelErrorKind};
pub use file::kind::Format;
#[doc(hidden)]
pub use file::kind::is_level;
pub use level::Level;
pub use level::catalogue::Shape;
pub use level::cells::{Cell, Cells};
pub use level::layer::Layer;
pub use level::object::Object;
pub use level::part::Part;
pub use level::property::{Properties, Value};
pub use loader::Loader;
pub use loading::Loading;
