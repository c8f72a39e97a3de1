mod arrows;
mod border;
mod horde;
mod level;
mod placing;
mod platformer;
mod ring;
mod robot;
mod stealth;
mod towers;
mod walker;
mod wall_chart;
mod wall_map;

use placing::Outlines;
use rumbo::Walls;
pub use wall_chart::WallChart;

use crate::shell::scene::Scene;

/// A scene of the showcase.
#[derive(Debug)]
pub struct Exhibit {
    /// Fit for a file name.
    pub name: &'static str,
    /// What the menu says of it.
    pub about: &'static str,
    /// Makes the scene.
    pub start: fn() -> Box<dyn Scene>,
}

/// The showcase, in order.
pub const EXHIBITS: &[Exhibit] = &[
    Exhibit {
        name: "robot",
        about: "Faces the nearest wall. Drag the stars",
        start: || robot(None),
    },
    Exhibit {
        name: "ring",
        about: "Ships chase angles the short way round",
        start: || Box::new(ring::RingChase::new()),
    },
    Exhibit {
        name: "towers",
        about: "Turrets lead creeps along a road",
        start: || Box::new(towers::TowerDefence::new()),
    },
    Exhibit {
        name: "stealth",
        about: "Slip past guards and their view cones",
        start: || Box::new(stealth::Stealth::new()),
    },
    Exhibit {
        name: "horde",
        about: "Gather stars as guards and thousands close in",
        start: || Box::new(horde::Horde::new()),
    },
    Exhibit {
        name: "platformer",
        about: "Slopes, ledges, a lift and blocks to break",
        start: || Box::new(platformer::Platformer::new()),
    },
];

/// The robot among the walls of a level, or else inside four stars.
pub fn robot(level: Option<Walls>) -> Box<dyn Scene> {
    match level {
        Some(walls) => Box::new(level::Level::new(walls, Outlines::Unknown)),
        None => Box::new(border::Border::new()),
    }
}

/// The robot in a level whose closed outlines are solid, as a map editor's are.
pub fn robot_among_solids(walls: Walls) -> Box<dyn Scene> {
    Box::new(level::Level::new(walls, Outlines::Solids))
}
