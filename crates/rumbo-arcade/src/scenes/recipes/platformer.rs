use rumbo::{Mover, Turn, Walls};

let mut walls = Walls::polyline([[0.0, 480.0], [250.0, 430.0]])?;
let ledge = walls.add([[45.0, 410.0], [135.0, 410.0]])?;
walls.set_one_way(ledge, true)?;
let (up, steepest) = ([0.0, -1.0], Turn::from_degrees(50.0));
let mut hero = Mover::new([90.0, 440.0], 9.0).floors(up, steepest);
let (run, mut fall, wants_to_jump) = (220.0, 0.0, true);

// Each frame:
let step = hero.step(&walls, [run, fall + 25.0], 1.0 / 60.0);
let jumps = wants_to_jump && step.floor().is_some();
fall = if jumps { -560.0 } else { step.velocity()[1] };
