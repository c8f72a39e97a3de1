mod arrows;
mod border;
pub(crate) mod figures;
mod level;
mod ring;
mod robot;
mod stealth;
mod towers;
mod walker;
pub(crate) mod wall_map;

use rumbo::Walls;

use crate::scene::Scene;

/// A scene of the showcase.
#[derive(Debug)]
pub struct Exhibit {
    /// Fit for a file name.
    pub name: &'static str,
    /// Makes the scene.
    pub start: fn() -> Box<dyn Scene>,
}

/// The showcase, in order.
pub const EXHIBITS: &[Exhibit] = &[
    Exhibit { name: "robot", start: || robot(None) },
    Exhibit { name: "ring", start: || Box::new(ring::RingChase::new()) },
    Exhibit { name: "towers", start: || Box::new(towers::TowerDefence::new()) },
    Exhibit { name: "stealth", start: || Box::new(stealth::Stealth::new()) },
];

/// The robot among the walls of a level, or else inside four stars.
pub fn robot(level: Option<Walls>) -> Box<dyn Scene> {
    match level {
        Some(walls) => Box::new(level::Level::new(walls)),
        None => Box::new(border::Border::new()),
    }
}
