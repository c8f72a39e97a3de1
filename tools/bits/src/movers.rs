use rumbo::aim::{Gun, Turret};
use rumbo::{Angle, Mover, Sector, Servo, Slides, Turn, WallId, Walls, batch};

use crate::chain::Chain;
use crate::walls::scattered;

pub const PARTS: &[crate::Part] = &[
    ("ordinary slides", ordinary_slides),
    ("movers", movers),
    ("ricochets and crowds", ricochets),
    ("pursuit and tracking", pursuit),
];

fn room(chain: &mut Chain, centre: [f32; 2], size: f32) -> Vec<[f32; 2]> {
    let corner =
        |index| Angle::from_slot(index, 24).advance(centre, size * (1.0 + chain.number() / 900.0));
    (0..24).map(corner).collect()
}

/// Circles that start clear of the walls. This uses only the API of 0.1, and has its hash there.
fn ordinary_slides(chain: &mut Chain) {
    let is_rock =
        |x: usize, y: usize| x.is_multiple_of(8) || y.is_multiple_of(8) || (x * y) % 5 == 1;
    let tiles = Walls::grid([9, 9], [20.0, 20.0], is_rock).unwrap();
    let cave = Walls::polygon(room(chain, [5000.0; 2], 90.0)).unwrap();
    for (walls, mut at) in [(tiles, [50.0; 2]), (cave, [5000.0; 2])] {
        for _ in 0..400 {
            let (way, pace) = (chain.angle(), [0.3, 3.0, 60.0][chain.below(3)]);
            for _ in 0..12 {
                at = walls.slide(at, way.advance(at, pace), 5.2);
                chain.points(&[at]);
            }
        }
    }
}

/// A closed room with loose walls, of which the first ten are one-way.
fn cluttered(chain: &mut Chain) -> Walls {
    let mut walls = scattered(chain, 60, 40.0);
    (0..10).for_each(|index| walls.set_one_way(WallId::new(index), true).unwrap());
    walls.add_polygon(room(chain, [0.0; 2], 330.0)).unwrap();
    walls
}

fn movers(chain: &mut Chain) {
    let mut walls = cluttered(chain);
    let lift = walls.add_solid(room(chain, [0.0; 2], 60.0)).unwrap();
    for trial in 0..60 {
        let mut mover = Mover::new(chain.point(), 6.0)
            .floors([0.0, -(trial % 2) as f32], Turn::from_degrees(50.0));
        let (run, mut fall) = (chain.number(), 0.0);
        for frame in 0..60 {
            let phase = Angle::from_slot(frame, 60);
            walls.place_solid(lift, phase.advance([0.0, 100.0], 30.0), Angle::ZERO).unwrap();
            let step = mover.step(&walls, [run, fall + 30.0], 0.03);
            fall = step.velocity()[1];
            chain.points(&[mover.position(), step.velocity(), step.carried()]);
            chain.add(step.is_crushed().into());
            for contact in step.contacts().iter().copied().chain(step.floor()) {
                chain.add(contact.wall().index() as u32);
                chain.points(&[contact.point(), contact.normal()]);
            }
            if chain.below(20) == 0 {
                mover.drop_through();
            }
        }
    }
}

fn ricochets(chain: &mut Chain) {
    let (walls, mut slides) = (cluttered(chain), Slides::default());
    let mut crowd: Vec<_> = walls.iter().take(60).map(|(_, [start, _])| start).collect();
    for frame in 0..300 {
        let (from, heading) = (chain.point(), chain.angle());
        let (end, heading) = walls.ricochet(from, heading, 900.0, (frame % 3) as f32).finish();
        chain.points(&[end, walls.stop_short(end, from)]);
        chain.angles(&[heading]);
        if frame % 10 == 0 {
            walls.slide_each(
                crowd.iter().map(|&at| (at, heading.advance(at, 4.0), 9.0)),
                &mut slides,
            );
            crowd.copy_from_slice(slides.ends());
            chain.points(&crowd);
        }
    }
}

fn pursuit(chain: &mut Chain) {
    let (mut headings, mut xs, mut ys) = ([(); 21].map(|()| chain.angle()), [0.0; 21], [0.0; 21]);
    let (mut servo, mut barrel) = (Servo::new(Turn::FULL).top_speed(Turn::HALF), Angle::ZERO);
    let turret = Turret::new(Gun::new([0.0; 2], 99.0).range(200.0), Turn::HALF);
    for _ in 0..1000 {
        let (target, limit) = (chain.point(), Turn::from_degrees(chain.number().abs() / 9.0));
        batch::pursuit(&mut headings, target, limit, 5.0, &mut xs, &mut ys);
        barrel = servo.track(barrel, headings[0], Turn::from_degrees(chain.number()), 0.3);
        chain.angles(&headings);
        chain.angles(&[barrel, barrel.pursue([xs[1], ys[1]], target, limit, 5.0)]);
        let zones = [Sector::around(barrel, Turn::QUARTER)];
        let shot = turret.holding_fire(&zones).hitscan(target);
        chain.angles(shot.ok().map(|shot| shot.angle()).as_slice());
    }
}
