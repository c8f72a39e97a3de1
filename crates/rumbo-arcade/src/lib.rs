//! The scenes behind the `rumbo` command: input goes in and pixels come out, with no window and no
//! clock. Nothing here is a stable API.

mod camera;
mod game;
mod menu;
mod paint;
mod preview;
mod scene;
mod scenes;
mod showcase;
mod tour;
mod wall_chart;

#[doc(hidden)]
pub use {
    game::{FileError, Game, Outcome, Playback, Replay, Scores, Sound, Status},
    paint::{Canvas, Ink, palette},
    preview::{Chart, Preview, Scenario, Signal, Waypoint, parse_point, stand_in_player},
    scene::{Input, Key, Scene},
    scenes::{EXHIBITS, Exhibit, robot, robot_among_solids},
    showcase::Showcase,
    tour::Tour,
    wall_chart::WallChart,
};
