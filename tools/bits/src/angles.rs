use rumbo::{Angle, Sector, Servo, Turn, Way, batch, radians};

use crate::chain::Chain;

pub(crate) fn trigonometry(chain: &mut Chain) {
    for _ in 0..5000 {
        let angle = chain.angle();
        for [x, y] in [chain.point(), [chain.any_number(), chain.any_number()]] {
            chain.angles(Angle::from_vector([x, y]).as_slice());
            chain.angles(&[Angle::from_radians(x), Angle::from_degrees(y)]);
            chain.points(&[angle.to_vector(), angle.advance([x, y], 50.0)]);
            chain.floats(&[radians::normalize(x), radians::shortest_turn(x, y)]);
        }
        chain.floats(&[angle.to_degrees(), angle.to_radians(), angle.to_signed_radians()]);
    }
}

pub(crate) fn turning(chain: &mut Chain) {
    let mut servo = Servo::new(Turn::from_degrees(500.0)).top_speed(Turn::from_degrees(200.0));
    for _ in 0..5000 {
        let (from, to, [x, y]) = (chain.angle(), chain.angle(), chain.point());
        chain.angles(&[
            from.turn_toward(to, Turn::from_degrees(x.abs()) * 0.37),
            from.lerp(to, 0.3),
            from.going(Way::Decreasing).lerp(to, 0.3),
            from.smooth_toward(to, x.abs(), 0.01),
            from.snap(7),
            servo.turn_toward(from, to, y.abs() / 100.0),
        ]);
        Sector::increasing(from, to).spread(3).for_each(|angle| chain.angles(&[angle]));
        chain.floats(&[radians::turn_toward(x, y, 0.5), from.turn_to(to).to_radians()]);
    }
}

pub(crate) fn batches(chain: &mut Chain) {
    // Whole vectors at every width, and a few left over.
    const LENGTH: usize = 37;
    for _ in 0..1000 {
        let [mut angles, targets] = [(); 2].map(|()| [(); LENGTH].map(|()| chain.angle()));
        let (mut xs, mut ys, limit) = ([0.0; LENGTH], [0.0; LENGTH], Turn::from_degrees(40.0));
        batch::ring_chase(&mut angles, &targets, limit, chain.point(), 90.0, &mut xs, &mut ys);
        batch::homing(&mut angles, chain.point(), limit, 3.0, &mut xs, &mut ys);
        chain.floats([xs, ys].as_flattened());
        batch::sin_cos(&angles, &mut xs, &mut ys);
        chain.floats([xs, ys].as_flattened());
        let [xs, ys] = [(); 2].map(|()| [(); LENGTH].map(|()| chain.any_number()));
        for ys in [ys, xs.map(|x| x * 0.3)] {
            batch::angles(&xs, &ys, &mut angles);
            chain.angles(&angles);
        }
    }
}
