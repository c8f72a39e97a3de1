use rumbo::{Angle, Turn, batch};

let mut angles = [350.0, 90.0].map(Angle::from_degrees);
let targets = [10.0, 200.0].map(Angle::from_degrees);
let (centre, radius) = ([0.0, 0.0], 240.0);
let (mut xs, mut ys) = ([0.0; 2], [0.0; 2]);

// Each frame:
let limit = Turn::from_degrees(36.0) / 60.0;
batch::ring_chase(
    &mut angles, &targets, limit, centre, radius, &mut xs, &mut ys,
);
let has_arrived = angles[0] == targets[0];
