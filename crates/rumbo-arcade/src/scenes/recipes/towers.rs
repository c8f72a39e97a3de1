use rumbo::Turn;
use rumbo::aim::{Gun, Turret};

let gun = Gun::new([140.0, 190.0], 210.0).range(175.0);
let mut turret = Turret::new(gun, Turn::from_degrees(200.0));
let (creep, speed) = ([220.0, 80.0], 95.0);
let road_ahead = [[250.0, 80.0], [250.0, 250.0]];

// Each frame:
if let Ok(shot) = turret.intercept_path(creep, road_ahead, speed) {
    turret.turn_toward(shot.angle(), 1.0 / 60.0);
    let should_fire = turret.would_hit(&shot, 3.0);
}
