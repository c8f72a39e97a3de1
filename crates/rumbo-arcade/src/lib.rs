//! The scenes behind the `rumbo` command: input goes in and pixels come out, with no window and no
//! clock. Nothing here is a stable API.

mod game;
mod paint;
mod preview;
mod scenes;
mod shell;
mod showcase;

#[doc(hidden)]
pub use {
    game::{FileError, Game, Outcome, Playback, Replay, Save, Scores, Sound, Status},
    paint::{Canvas, Ink, palette},
    preview::{Chart, Preview, Scenario, Signal, Waypoint, parse_point, stand_in_player},
    scenes::{EXHIBITS, WallChart, robot, robot_among_solids},
    shell::exhibit::{Button, Exhibit, Grip, OpenExhibit, Reading},
    shell::pointers::Pointers,
    shell::scene::{Input, Key, Scene},
    shell::tour::Tour,
    showcase::Showcase,
};
