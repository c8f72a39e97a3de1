use rumbo::{Angle, Mover, Step, TileGrid, WallId, Walls};

use crate::support::*;

const DT: f32 = 1.0 / 60.0;

/// A mover of radius 8 under gravity, with y down, as a game would drive it.
pub(crate) struct Hero {
    pub(crate) mover: Mover,
    pub(crate) fall: f32,
}

impl Hero {
    pub(crate) fn at(position: Point) -> Self {
        Self { mover: Mover::new(position, 8.0).floors([0.0, -1.0], turn(45.0)), fall: 0.0 }
    }

    pub(crate) fn run(&mut self, walls: &Walls, speed: f32) -> Step {
        let step = self.mover.step(walls, [speed, self.fall + 900.0 * DT], DT);
        self.fall = step.velocity()[1];
        step
    }

    fn run_for(&mut self, frames: usize, walls: &Walls, speed: f32) -> Step {
        (0..frames).map(|_| self.run(walls, speed)).last().unwrap()
    }

    fn position(&self) -> Point {
        self.mover.position()
    }
}

fn ledges(walls: &mut Walls, points: impl IntoIterator<Item = Point>) -> Vec<WallId> {
    let ids = walls.add_polyline(points).unwrap();
    ids.iter().for_each(|&wall| walls.set_one_way(wall, true).unwrap());
    ids
}

#[test]
fn it_reports_its_contacts_and_the_velocity_that_is_left() {
    let walls = Walls::polygon(rectangle([0.0; 2], [100.0; 2])).unwrap();
    let step = Mover::new([80.0, 20.0], 8.0).step(&walls, [30.0, 40.0], 1.0);
    let [wall] = step.contacts() else { panic!("{step:?}") };
    assert_eq!((wall.wall().index(), wall.normal(), wall.is_floor()), (1, [-1.0, 0.0], false));
    assert_eq!((wall.point(), step.velocity(), step.floor()), ([100.0, 36.0], [0.0, 40.0], None));

    let mut hero = Hero::at([50.0, 20.0]);
    let step = hero.run_for(60, &walls, 100.0);
    let contacts: Vec<_> =
        step.contacts().iter().map(|it| (it.wall().index(), it.is_floor())).collect();
    assert!(contacts.len() == 2 && contacts.contains(&(1, false)) && contacts.contains(&(2, true)));
    assert_eq!((hero.position(), step.velocity()), ([92.0, 92.0], [0.0; 2]));
    assert_eq!(hero.run(&walls, -60.0).velocity(), [-60.0, 0.0]);

    hero.fall = -6000.0;
    let step = hero.run(&walls, -60.0);
    assert_eq!((step.contacts()[0].normal(), step.velocity()), ([0.0, 1.0], [-60.0, 0.0]));
}

#[test]
fn it_stands_on_floors_and_neither_stands_on_nor_climbs_what_is_steeper() {
    for degrees in [0.0, 10.0, 44.0, 45.0, 46.0, 60.0, 85.0] {
        let walls =
            Walls::polyline([[-900.0, 0.0], [0.0, 0.0], deg(-degrees).advance([0.0; 2], 900.0)]);
        let (walls, is_floor) = (walls.unwrap(), degrees <= 45.0);
        let start = deg(-degrees - 90.0).advance(deg(-degrees).advance([0.0; 2], 99.0), 8.1);
        let mut hero = Hero::at(start);
        hero.run_for(5, &walls, 0.0);
        let landed = hero.position();
        assert!(hero.run_for(90, &walls, 0.0).floor().is_some());
        assert_eq!(hero.position() == landed, is_floor, "{degrees}");

        let mut hero = Hero::at([-30.0, -8.0]);
        assert!((0..120).all(|_| hero.run(&walls, 120.0).floor().is_some()), "{degrees}");
        assert_eq!(hero.position()[0] > 100.0, is_floor, "{degrees}");
        assert!(is_floor || hero.position()[1] == -8.0, "{degrees}");
    }
}

#[test]
fn it_keeps_to_the_ground_at_any_speed_until_it_jumps_or_the_ground_ends() {
    let hills =
        (0..=40).map(|index| [index as f32 * 30.0, [0.0, -30.0, -30.0, 0.0, 12.0][index % 5]]);
    let walls = Walls::polyline(hills).unwrap();
    for speed in [30.0, 200.0, 3000.0] {
        let mut hero = Hero::at([45.0, -38.0]);
        while hero.position()[0] < 1100.0 {
            let step = hero.run(&walls, speed);
            assert!(step.floor().is_some() && step.velocity() == [speed, 0.0], "{step:?}");
            assert!((clearance(&walls, hero.position()) - 8.0).abs() < 1e-3);
        }
        hero.fall = -300.0;
        assert_eq!(hero.run(&walls, 0.0).floor(), None);
        hero.run_for(400, &walls, speed);
        assert!(hero.position()[1] > 100.0);
    }
}

#[test]
fn up_may_be_any_way() {
    for up in [deg(90.0), deg(0.0), deg(33.0)] {
        let (along, walls) = (up + turn(120.0), &mut Walls::default());
        walls.add([-99.0, 99.0].map(|it| along.advance([0.0; 2], it))).unwrap();
        let mut mover = Mover::new(up.advance([0.0; 2], 20.0), 8.0)
            .floors(up.advance([0.0; 2], 7.0), turn(31.0));
        for _ in 0..100 {
            mover.step(&*walls, up.advance([0.0; 2], -1.0), 1.0);
        }
        assert_near(mover.position(), up.advance([0.0; 2], 8.0 / deg(30.0).sin_cos().1), 1e-3);
    }
}

#[test]
fn a_steep_notch_is_a_floor_to_jump_from() {
    let walls = Walls::polyline([[-20.0, -99.0], [0.0, 0.0], [20.0, -99.0]]).unwrap();
    assert!(Hero::at([3.0, -90.0]).run_for(90, &walls, 0.0).floor().is_some());
}

#[test]
fn it_jumps_up_through_ledges_and_drops_through_one_at_a_time() {
    let mut walls = Walls::new([[[-99.0, 0.0], [999.0, 0.0]]]).unwrap();
    for y in [-30.0, -60.0] {
        ledges(&mut walls, (-2..40).map(|tile| [tile as f32 * 8.0, y]));
    }
    let (mut hero, mut free) = (Hero::at([0.0, -8.0]), Hero::at([0.0, -8.0]));
    (hero.fall, free.fall) = (-370.0, -370.0);
    while hero.fall < 0.0 {
        hero.run(&walls, 20.0);
        free.run(&Walls::default(), 20.0);
        assert_eq!(hero.position(), free.position());
    }
    for height in [-68.0, -38.0, -8.0, -8.0] {
        assert!(hero.run_for(40, &walls, 90.0).floor().is_some());
        assert_eq!(hero.position()[1], height);
        hero.mover.drop_through();
    }
    // At the height of its knees, a ledge is not in the way.
    ledges(&mut walls, [[400.0, -4.0], [450.0, -4.0]]);
    hero.run_for(200, &walls, 90.0);
    assert_near(hero.position(), [548.0, -8.0], 1.0);
}

#[test]
fn a_ledge_does_not_lift_it_into_a_ceiling() {
    let mut walls = Walls::polygon(rectangle([-99.0, -16.5], [99.0, 0.0])).unwrap();
    ledges(&mut walls, [[-20.0, -5.0], [20.0, 0.5]]);
    let mut hero = Hero::at([-50.0, -8.0]);
    for _ in 0..120 {
        assert!(!hero.run(&walls, 60.0).is_crushed() && hero.position()[1] >= -8.5);
    }
    assert_near(hero.position(), [70.0, -8.0], 4.0);
}

#[test]
fn a_lift_carries_it_at_any_speed() {
    for (kind, speed) in (0..3).flat_map(|kind| [0.01, 2.0, 30.0].map(|speed| (kind, speed))) {
        let mut walls = Walls::default();
        let solid =
            (kind == 0).then(|| walls.add_solid(rectangle([-20.0, 0.0], [20.0, 6.0])).unwrap());
        if kind > 0 {
            let wall = walls.add([[-20.0, 0.0], [20.0, 0.0]]).unwrap();
            walls.set_one_way(wall, kind == 2).unwrap();
        }
        let (mut hero, mut place) = (Hero::at([5.0, -8.0]), [0.0; 2]);
        hero.run(&walls, 0.0);
        for frame in 0..300 {
            let before = place;
            place = deg((frame / 20 * 45) as f32).advance(place, speed);
            match solid {
                Some(solid) => walls.place_solid(solid, place, Angle::ZERO),
                None => {
                    walls.set_ends(WallId::new(0), [-20.0, 20.0].map(|x| plus(place, [x, 0.0])))
                }
            }
            .unwrap();
            let step = hero.run(&walls, 0.0);
            assert!(step.floor().is_some() && !step.is_crushed(), "{kind}, {speed}, {frame}");
            assert_near(hero.position(), plus(place, [5.0, -8.0]), 2e-3);
            assert_near(plus(before, step.carried()), place, 1e-3);
        }
    }
}

#[test]
fn a_one_way_lift_catches_it_and_can_be_dropped_through() {
    for speed in [-6.0, -1.0, 5.0] {
        let (mut walls, mut hero) = (Walls::default(), Hero::at([0.0, -40.0]));
        let lift = ledges(&mut walls, [[-20.0, 0.0], [20.0, 0.0]])[0];
        for frame in 0..150 {
            let y = speed * frame as f32;
            walls.set_ends(lift, [[-20.0, y], [20.0, y]]).unwrap();
            hero.run(&walls, 0.0);
            if frame == 100 {
                assert_near(hero.position(), [0.0, y - 8.0], 1e-3);
                hero.fall = speed.max(0.0) / DT;
                hero.mover.drop_through();
            }
        }
        assert!(hero.position()[1] > speed * 150.0, "{speed}");
    }
}

#[test]
fn a_floor_that_is_replaced_does_not_carry_it() {
    let mut walls = Walls::default();
    let grid = TileGrid::new([0.0; 2], [16.0; 2], [9, 4], |_, row| row > 0).unwrap();
    let (tiles, mut hero) = (walls.add_tiles(grid).unwrap(), Hero::at([72.0, 8.0]));
    for (tile, height) in [([0, 1], 8.0), ([7, 1], 8.0), ([4, 1], 24.0), ([4, 2], 40.0)] {
        hero.run(&walls, 0.0);
        walls.set_tile(tiles, tile, false).unwrap();
        assert_eq!(hero.run(&walls, 0.0).carried(), [0.0; 2]);
        hero.run_for(30, &walls, 0.0);
        assert_eq!(hero.position(), [72.0, height]);
    }
    walls.set_tile(tiles, [4, 2], true).unwrap();
    assert!(!hero.run(&walls, 0.0).is_crushed());
    assert_near(hero.position(), [72.0, 24.0], 1e-3);
}

#[test]
fn a_piston_pushes_it_and_then_crushes_it() {
    for (speed, floor_thickness) in [(0.5, 2.0), (3.0, 4.0), (7.0, 40.0), (11.0, 40.0)] {
        let mut walls = Walls::default();
        walls.add_solid(rectangle([-99.0, 0.0], [199.0, floor_thickness])).unwrap();
        walls.add_solid(rectangle([100.0, -99.0], [100.0 + floor_thickness, 0.0])).unwrap();
        let piston = walls.add_solid(rectangle([-80.0, -99.0], [0.0, 0.0])).unwrap();
        let mut hero = Hero::at([30.0, -8.0]);
        let stroke = (0..).map(|frame| frame as f32 * speed).take_while(|&x| x < 100.0);
        let stroke: Vec<_> = stroke.chain([100.0; 3]).collect();
        for &face in stroke.iter().chain(stroke.iter().rev()) {
            walls.place_solid(piston, [face, 0.0], Angle::ZERO).unwrap();
            let (before, step) = (hero.position()[0], hero.run(&walls, 0.0));
            assert_eq!(step.is_crushed(), face > 84.0, "{speed}: {face}");
            assert!(hero.position()[0] <= 100.0 && hero.position()[1] < 0.0, "{speed}: {face}");
            if before < face + 7.9 && face <= 84.0 && speed < 8.0 {
                assert_near(hero.position(), [face + 8.0, -8.0], 1e-3);
                assert!(step.contacts().iter().any(|it| it.normal() == [1.0, 0.0]));
            }
        }
        assert_eq!(hero.run(&walls, 900.0).velocity(), [0.0; 2]);
        assert_near(hero.position(), [92.0, -8.0], 1e-3);
    }
}

#[test]
fn bad_numbers_move_nothing_and_no_step_allocates() {
    let walls = Walls::polygon(rectangle([-50.0; 2], [50.0; 2])).unwrap();
    let allocations = allocation_counter::measure(|| {
        for [a, b] in AWKWARD.into_iter().flat_map(|a| AWKWARD.map(|b| [a, b])) {
            for (radius, up, speed, dt) in [(a, 0.0, b, 1.0), (8.0, a, b, 1.0), (8.0, 1.0, a, b)] {
                let mut mover = Mover::new([1.0, 2.0], radius).floors([up, 0.0], turn(b));
                mover.step(&walls, [speed, 3.0], dt);
                assert!(mover.position().iter().all(|it| it.abs() < 50.0), "{a}, {b}: {mover:?}");
                let is_sound = [radius, speed, dt].iter().all(|it| it.is_finite());
                assert!(is_sound && radius >= 0.0 && dt >= 0.0 || mover.position() == [1.0, 2.0]);
            }
            let mut mover = Mover::new([a, b], 1.0);
            mover.step(&walls, [b, a], f32::MAX);
            assert_eq!(mover.position().map(f32::is_finite), [a, b].map(f32::is_finite));
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_mover_carries_on_alike() {
    let walls = Walls::polyline([[0.0, 0.0], [300.0, -77.0]]).unwrap();
    let mut hero = Hero::at([9.0, -30.0]);
    for _ in 0..99 {
        hero.run(&walls, 71.3);
        let saved = serde_json::to_string(&hero.mover).unwrap();
        assert_eq!(serde_json::from_str::<Mover>(&saved).unwrap(), hero.mover);
    }
}
