use rumbo::{Sector, Turn, ViewCone, Walls};
use rumbo_nav::{Follower, Router};

const GLASS: u32 = 1 << 1;
let mut walls = Walls::default();
let pane = walls.add([[50.0, -40.0], [50.0, 40.0]])?;
walls.set_layers(pane, GLASS)?;
let (mut router, mut guard) = (Router::default(), Follower::new(13.0, 120.0));
let (mut eye, thief) = ([0.0, 0.0], [100.0, 0.0]);

// Each frame:
let gaze = Sector::around(guard.heading(), Turn::from_degrees(38.0));
let opaque = walls.query().layers(!GLASS);
if ViewCone::new(eye, gaze, 270.0).sees_circle(opaque, thief, 13.0) {
    eye = guard.step(&mut router, &walls, eye, thief, 1.0 / 60.0)?;
}
