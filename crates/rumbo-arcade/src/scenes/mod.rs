mod border;
mod horde;
mod level;
mod placing;
mod platformer;
#[cfg(doctest)]
mod recipes;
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

use crate::shell::exhibit::Exhibit;
use crate::shell::scene::Scene;

/// The showcase, in order.
pub const EXHIBITS: &[Exhibit] = &[
    border::EXHIBIT,
    ring::EXHIBIT,
    towers::EXHIBIT,
    stealth::EXHIBIT,
    horde::EXHIBIT,
    platformer::EXHIBIT,
];

/// The robot among the walls of a level, or else inside four stars.
pub fn robot(level: Option<Walls>) -> Box<dyn Scene> {
    match level {
        Some(walls) => Box::new(level::Level::new(walls, Outlines::Unknown)),
        None => Box::new(border::EXHIBIT.start()),
    }
}

/// The robot in a level whose closed outlines are solid, as a map editor's are.
pub fn robot_among_solids(walls: Walls) -> Box<dyn Scene> {
    Box::new(level::Level::new(walls, Outlines::Solids))
}
