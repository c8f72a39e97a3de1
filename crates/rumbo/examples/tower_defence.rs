//! A turret picks a creep on a road, leads it round a corner, and fires once it is on target.

use rumbo::aim::{Gun, Turret};
use rumbo::{Angle, Sector, Turn};

const CORNER: [f32; 2] = [100.0, 60.0];
const EXIT: [f32; 2] = [-200.0, 60.0];
const CREEP_SPEED: f32 = 30.0;
const CREEP_RADIUS: f32 = 2.0;
const DT: f32 = 1.0 / 60.0;

fn main() {
    let traverse = Sector::around(Angle::ZERO, Turn::from_degrees(120.0));
    let gun = Gun::new([0.0, 0.0], 50.0).barrel(5.0).range(150.0).arc(traverse);
    let mut turret = Turret::new(gun, Turn::from_degrees(90.0));
    let mut creeps = [[100.0, -300.0], [100.0, 10.0]];

    for tick in 0..60 {
        let shots = creeps.map(|creep| turret.intercept_path(creep, [CORNER, EXIT], CREEP_SPEED));
        if let (0, Err(reason)) = (tick, shots[0]) {
            println!("No shot at the first creep: {reason}.");
        }
        // Solving changes nothing, so rank by any rule. This one takes the soonest hit.
        if let Some(shot) = shots.into_iter().flatten().min_by(|a, b| a.time().total_cmp(&b.time()))
        {
            turret.turn_toward(shot.angle(), DT);
            if turret.would_hit(&shot, CREEP_RADIUS) {
                let [x, y] = shot.point();
                println!(
                    "Tick {tick}: fire at {:.1}, to hit at ({x:.0}, {y:.0}) in {:.2} s.",
                    turret.heading(),
                    shot.time()
                );
                return;
            }
        }
        creeps.iter_mut().for_each(|[_, y]| *y += CREEP_SPEED * DT);
    }
}
