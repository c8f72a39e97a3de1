use rumbo::{Angle, Servo, Turn, Walls};

let stars = [[0.0, 0.0], [90.0, 0.0], [0.0, 60.0]];
let walls = Walls::polygon(stars)?;
let mut servo = Servo::new(Turn::from_degrees(2200.0));
let (robot, mut heading) = ([30.0, 10.0], Angle::ZERO);

// Each frame:
let near = walls.nearest(robot);
if let Some(wanted) = near.and_then(|it| it.angle()) {
    heading = servo.turn_toward(heading, wanted, 1.0 / 60.0);
}
