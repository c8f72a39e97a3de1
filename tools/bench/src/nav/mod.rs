//! Routes against polyanya, and crowds against dodgy_2d.

mod crowds;
mod level;
mod navmesh;
mod routes;

use crate::scenes::Scene;
use crate::timing;
use level::Level;

/// polyanya takes minutes over the large maze, so this much of it is used.
const MAZE_CORNER: f32 = 1024.0;

/// Runs on the levels that were given, a maze, and the sticks.
pub fn run(scenes: &[Scene]) {
    let is_given = |scene: &&Scene| !["maze", "rocks"].iter().any(|it| scene.name.starts_with(it));
    let given = scenes.iter().filter(is_given).map(|it| Level::new(&it.name, it.segments.clone()));
    let end = if timing::is_quick() { MAZE_CORNER / 4.0 } else { MAZE_CORNER };
    let mut maze = scenes
        .iter()
        .rfind(|it| it.name.starts_with("maze"))
        .expect("it is built in")
        .segments
        .clone();
    maze.retain(|[[x, y], _]| x.max(*y) < end);
    let maze = Level::new(&format!("maze, {} walls", maze.len()), maze);
    let levels: Vec<Level> = given.chain([maze, Level::sticks()]).collect();
    routes::run(&levels);
    crowds::run(&levels);
}
