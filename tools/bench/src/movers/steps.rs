//! What `slide` costs, beside `nearest` at the same places.

use std::hint::black_box;

use rumbo::{Angle, Slides, Turn, Walls};

use super::{RADIUS, starts};
use crate::scenes::{Point, Scene};
use crate::table::{self, time};
use crate::timing::{each, queries, race};

const STEP: f32 = 2.0;
const FRAMES: usize = 20;

/// A place, and the step that it takes each frame.
type Agent = (Point, [f32; 2]);

pub fn run(scenes: &[Scene]) {
    let columns = [
        "Scene",
        "`nearest`",
        "Free step",
        "Share",
        "Step along a wall",
        "Crowd, `slide`",
        "Crowd, `slide_each`",
    ];
    table::heading("`slide`, ns a step", &columns);
    for scene in scenes {
        for (walls, suffix) in [(scene.walls(), ""), (scene.baked(), ", baked")] {
            let starts = starts(scene, &walls, queries(), 0);
            let slide = |[from, to]: [Point; 2]| walls.slide(from, to, RADIUS);
            let steps = starts.iter().map(|&(at, way)| [at, way.advance(at, STEP)]);
            let free: Vec<_> = steps.filter(|&ends| slide(ends) == ends[1]).collect();
            let [nearest, step] = race(
                free.len(),
                [
                    &mut each(&free, |[at, _]| walls.nearest(at).map(|it| it.point())),
                    &mut each(&free, slide),
                ],
            );
            let pressing: Vec<_> = starts.iter().filter_map(|&(at, _)| press(&walls, at)).collect();
            let [pressed] = race(pressing.len(), [&mut each(&pressing, slide)]);
            let [alone, together] = crowd(&walls, &starts[..starts.len() / 4]);
            let share = format!("{:.2}", step / nearest);
            let cells =
                [time(nearest), time(step), share, time(pressed), time(alone), time(together)];
            table::cells(&format!("{}{suffix}", scene.name), cells);
        }
    }
}

/// A step at 45° into the nearest wall, from rest against it.
fn press(walls: &Walls, at: Point) -> Option<[Point; 2]> {
    let near = walls.nearest(at)?;
    let rest = walls.slide(at, near.point(), RADIUS);
    Some([rest, (near.angle()? + Turn::from_degrees(45.0)).advance(rest, STEP)])
}

/// Agents go straight on, frame after frame, and turn a little whenever a wall deflects them.
fn crowd(walls: &Walls, starts: &[(Point, Angle)]) -> [f64; 2] {
    let wish = |&(at, way): &Agent| (at, [at[0] + way[0], at[1] + way[1]], RADIUS);
    let follow = |agent: &mut Agent, end: Point| {
        let [x, y] = agent.1;
        *agent = (
            end,
            if end == wish(agent).1 { [x, y] } else { [0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y] },
        );
    };
    let agents: Vec<_> =
        starts.iter().map(|&(at, way)| (at, way.advance([0.0; 2], STEP))).collect();
    // Each round begins afresh, or the crowd would wander out of the level.
    let run = |frame: &mut dyn FnMut(&mut [Agent])| {
        let mut agents = agents.clone();
        (0..FRAMES).for_each(|_| frame(&mut agents));
        black_box(agents)
    };
    let alone = || {
        run(&mut |agents| {
            for agent in agents {
                let (from, to, radius) = wish(agent);
                follow(agent, walls.slide(from, to, radius));
            }
        })
    };
    let together = || {
        let mut slides = Slides::default();
        run(&mut |agents| {
            walls.slide_each(agents.iter().map(wish), &mut slides);
            agents.iter_mut().zip(slides.ends()).for_each(|(agent, &end)| follow(agent, end));
        })
    };
    assert_eq!(alone(), together());
    race(FRAMES * agents.len(), [&mut || drop(alone()), &mut || drop(together())])
}
