//! Replays rely on these results never changing, on any machine.

use std::hash::Hasher;

use rumbo::aim::{Gun, Turret};
use rumbo::{Angle, Sector, Servo, Turn, ViewCone, Walls, batch, radians};

/// Feeds results back in as the next inputs, so that one wrong bit changes everything after it.
#[derive(Default)]
struct Chain(fnv::FnvHasher);

impl Chain {
    fn add(&mut self, bits: u32) {
        self.0.write(&bits.to_le_bytes());
    }

    fn floats(&mut self, values: &[f32]) {
        values.iter().for_each(|value| self.add(value.to_bits()));
    }

    fn angle(&mut self) -> Angle {
        self.add(1);
        Angle::from_bits((self.0.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32)
    }

    fn number(&mut self) -> f32 {
        self.angle().to_signed_degrees()
    }

    fn point(&mut self) -> [f32; 2] {
        [self.number(), self.number()]
    }
}

fn hash(mut round: impl FnMut(&mut Chain)) -> String {
    let mut chain = Chain::default();
    (0..5000).for_each(|_| round(&mut chain));
    format!("{:016x}", chain.0.finish())
}

#[test]
fn angles() {
    let mut servo = Servo::new(Turn::from_degrees(500.0)).top_speed(Turn::from_degrees(200.0));
    let hash = hash(|chain| {
        let (from, to, [x, y]) = (chain.angle(), chain.angle(), chain.point());
        chain.floats(&from.advance([x, y], 50.0));
        chain.floats(&[
            radians::normalize(x),
            radians::shortest_turn(x, y),
            radians::turn_toward(x, y, 0.5),
        ]);
        let results = [
            Angle::from_vector([x, y]).unwrap(),
            Angle::from_radians(x),
            Angle::from_degrees(y),
            from.lerp(to, 0.3),
            from.smooth_toward(to, x.abs(), 0.01),
            servo.turn_toward(from, to, y.abs() / 100.0),
        ];
        results.iter().for_each(|angle| chain.add(angle.to_bits()));
    });
    assert_eq!(hash, "dddac55991ce304f");
}

#[test]
fn batches() {
    let hash = hash(|chain| {
        let [mut angles, targets] = [(); 2].map(|()| [(); 19].map(|()| chain.angle()));
        let (mut xs, mut ys, limit) = ([0.0; 19], [0.0; 19], Turn::from_degrees(40.0));
        batch::ring_chase(&mut angles, &targets, limit, chain.point(), 90.0, &mut xs, &mut ys);
        batch::homing(&mut angles, chain.point(), limit, 3.0, &mut xs, &mut ys);
        batch::angles(&xs, &ys, &mut angles);
        batch::sin_cos(&angles, &mut xs, &mut ys);
        chain.floats([xs, ys].as_flattened());
    });
    assert_eq!(hash, "dcc27e6f1ab692b7");
}

#[test]
fn walls() {
    let mut walls = Walls::default();
    let hash = hash(|chain| {
        let start = chain.point();
        walls.add([start, chain.angle().advance(start, 4.0)]).unwrap();
        let near = walls.nearest(chain.point()).unwrap();
        chain.add(near.wall().index() as u32);
        chain.floats([near.point(), near.normal(), [near.distance(), near.along()]].as_flattened());
    });
    assert_eq!(hash, "31ca3185f8defd1a");
}

#[test]
fn rays_circles_and_sight() {
    let mut chain = Chain::default();
    let wall = |_| {
        let start = chain.point();
        [start, chain.angle().advance(start, 40.0)]
    };
    let (walls, mut polygon) = (Walls::new((0..40).map(wall)).unwrap(), Vec::new());
    let hash = hash(|chain| {
        let (from, to) = (chain.point(), chain.point());
        for hit in [walls.cast(from, to), walls.sweep(from, to, 3.0)].into_iter().flatten() {
            chain.floats([hit.point(), hit.normal(), [hit.distance(), 0.0]].as_flattened());
        }
        chain.floats(&walls.slide(from, to, 3.0));
        let cone = ViewCone::new(from, Sector::around(chain.angle(), Turn::QUARTER), 90.0);
        cone.outline(&walls, &mut polygon);
        chain.floats(polygon.as_flattened());
        chain.add(cone.sees_circle(&walls, to, 20.0).into());
    });
    assert_eq!(hash, "c6b5ebdb413c4743");
}

#[test]
fn aiming() {
    let gun = Gun::new([0.0; 2], 200.0)
        .barrel(9.0)
        .arc(Sector::around(Angle::ZERO, Turn::from_degrees(130.0)));
    let mut turret = Turret::new(gun, Turn::QUARTER);
    let hash = hash(|chain| {
        turret.set_mount(chain.point(), chain.angle(), chain.point());
        turret.turn_toward(chain.angle(), 0.4);
        chain.floats(&turret.muzzle());
        let (target, path) = (chain.point(), [(); 3].map(|()| chain.point()));
        for shot in [turret.intercept(target, path[0]), turret.intercept_path(target, path, 90.0)]
            .into_iter()
            .flatten()
        {
            chain.add(shot.angle().to_bits());
            chain.floats([shot.point(), [shot.time(), shot.distance()]].as_flattened());
        }
    });
    assert_eq!(hash, "2e68ac01e461b566");
}
