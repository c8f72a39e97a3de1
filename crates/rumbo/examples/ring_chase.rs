//! A fleet on a ring: each ship chases a random angle, and picks another when it arrives.

use rumbo::{Angle, Turn, batch};

const SHIPS: usize = 6;

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut angles: [Angle; SHIPS] = std::array::from_fn(|ship| Angle::from_slot(ship, SHIPS));
    let mut targets = angles.map(|_| Angle::from_bits(rng.u32(..)));
    let (mut xs, mut ys) = ([0.0; SHIPS], [0.0; SHIPS]);
    let limit = Turn::from_degrees(90.0) * (1.0 / 60.0);

    for tick in 0..120 {
        batch::ring_chase(&mut angles, &targets, limit, [120.0, 120.0], 90.0, &mut xs, &mut ys);
        for (ship, target) in targets.iter_mut().enumerate() {
            if angles[ship] == *target {
                println!(
                    "tick {tick}: ship {ship} reached {target:.0} at ({:.0}, {:.0})",
                    xs[ship], ys[ship]
                );
                *target = Angle::from_bits(rng.u32(..));
            }
        }
    }
}
