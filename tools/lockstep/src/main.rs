//! One script of calls, which its neighbours in JavaScript, C and Java repeat line for line.
//!
//! Each prints the hash so far after each part, and must print `pinned.txt`. The last line is the
//! hash of everything. To pin it: `cargo run -q -p rumbo-lockstep > tools/lockstep/pinned.txt`.

use rumbo::{Angle, Circles, Mover, Sector, TileGrid, Turn, ViewCone, Walls, aim};
use rumbo_levels::Loader;
use rumbo_nav::{Agent, Crowd, FlowField, Router};
use rumbo_stage::{ShipId, Stage};

/// What is hashed in place of a result that is not there.
const NOTHING: u32 = u32::MAX;
/// A step of time that every language's floats hold exactly.
const DT: f32 = 1.0 / 64.0;

struct Script {
    random: u32,
    hash: u32,
    walls: Walls,
}

impl Script {
    /// A whole number below `bound`, from a linear congruential generator.
    fn draw(&mut self, bound: u32) -> u32 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.random >> 8) % bound
    }

    /// A multiple of a quarter, from 0 up to `bound`.
    fn number(&mut self, bound: u32) -> f32 {
        self.draw(4 * bound) as f32 / 4.0
    }

    fn point(&mut self) -> [f32; 2] {
        [self.number(256), self.number(256)]
    }

    fn velocity(&mut self) -> [f32; 2] {
        [self.number(128) - 64.0, self.number(128) - 64.0]
    }

    /// 32-bit FNV-1a, lowest byte first.
    fn word(&mut self, word: u32) {
        for byte in word.to_le_bytes() {
            self.hash = (self.hash ^ u32::from(byte)).wrapping_mul(16_777_619);
        }
    }

    fn count(&mut self, count: usize) {
        self.word(count as u32);
    }

    fn floats(&mut self, floats: &[f32]) {
        floats.iter().for_each(|float| self.word(float.to_bits()));
    }

    fn points(&mut self, points: &[[f32; 2]]) {
        self.count(points.len());
        self.floats(points.as_flattened());
    }

    fn angles(&mut self) {
        for _ in 0..50 {
            let (heading, target) = (self.number(720), self.number(720));
            let (heading, target) = (Angle::from_degrees(heading), Angle::from_degrees(target));
            let turned = heading.turn_toward(target, Turn::from_degrees(self.number(90)));
            self.word(turned.to_bits());
            let (from, to) = (self.point(), self.point());
            self.floats(&turned.advance(from, 10.0));
            self.word(Angle::between(from, to).map_or(NOTHING, Angle::to_bits));
        }
    }

    fn aiming(&mut self) {
        for _ in 0..50 {
            let (gun, target, velocity) = (self.point(), self.point(), self.velocity());
            match aim::intercept(gun, target, velocity, 50.0) {
                Ok(shot) => {
                    self.word(shot.angle().to_bits());
                    self.floats(&[shot.time()]);
                    self.floats(&shot.point());
                }
                Err(_) => self.word(NOTHING),
            }
        }
    }

    /// Builds the walls that later parts use.
    fn walls(&mut self) {
        self.walls =
            Walls::polygon([[-8.0, -8.0], [264.0, -8.0], [264.0, 264.0], [-8.0, 264.0]]).unwrap();
        for _ in 0..16 {
            let ([x, y], [dx, dy]) = (self.point(), self.velocity());
            self.walls.add([[x, y], [x + dx, y + dy]]).unwrap();
        }
        self.walls.add_solid([[40.0, 40.0], [80.0, 50.0], [50.0, 90.0]]).unwrap();
        let tiles = TileGrid::new([160.0, 160.0], [16.0, 16.0], [3, 3], |_, _| true).unwrap();
        let tiles = self.walls.add_tiles(tiles).unwrap();
        self.walls.set_tile(tiles, [1, 0], false).unwrap();

        for _ in 0..50 {
            let (from, to) = (self.point(), self.point());
            let near = self.walls.nearest(from).unwrap();
            self.count(near.wall().index());
            self.floats(&[near.distance()]);
            self.floats(&near.point());
            match self.walls.cast(from, to) {
                Some(hit) => {
                    self.count(hit.wall().index());
                    self.floats(&[hit.distance()]);
                    self.floats(&hit.normal());
                }
                None => self.word(NOTHING),
            }
            self.floats(&self.walls.slide(from, to, 3.0));
            self.floats(&[self.walls.signed_distance(from).unwrap()]);
        }
    }

    fn mover(&mut self) {
        let mut mover = Mover::new([128.0, 0.0], 4.0).floors([0.0, -1.0], Turn::from_degrees(45.0));
        for _ in 0..100 {
            let velocity = [self.number(512) - 256.0, 300.0];
            let step = mover.step(&self.walls, velocity, DT);
            self.floats(&mover.position());
            self.floats(&step.velocity());
            self.count(step.contacts().len());
        }
    }

    fn circles(&mut self) {
        let items: Vec<_> = (0..100).map(|_| (self.point(), self.number(12))).collect();
        let (mut circles, mut found, mut pairs) = (Circles::default(), Vec::new(), Vec::new());
        circles.rebuild(items).unwrap();
        for _ in 0..20 {
            let point = self.point();
            let near = circles.nearest(point).unwrap();
            self.count(near.index());
            self.floats(&[near.distance()]);
            circles.within(point, 20.0, &mut found);
            self.count(found.len());
            found.iter().for_each(|near| self.count(near.index()));
        }
        circles.overlaps(&mut pairs);
        self.count(pairs.len());
        pairs.as_flattened().iter().for_each(|&id| self.word(id));
    }

    fn sight(&mut self) {
        let mut outline = Vec::new();
        for _ in 0..20 {
            let (eye, facing) = (self.point(), Angle::from_degrees(self.number(360)));
            let cone = ViewCone::new(eye, Sector::around(facing, Turn::from_degrees(60.0)), 150.0);
            let target = self.point();
            self.word(cone.sees_circle(&self.walls, target, 30.0).into());
            cone.outline(&self.walls, &mut outline);
            self.points(&outline);
        }
    }

    fn routes(&mut self) {
        let mut router = Router::default();
        for _ in 0..20 {
            let (from, to) = (self.point(), self.point());
            match router.route(&self.walls, from, to, 3.0) {
                Ok(route) => self.points(route.points()),
                Err(_) => self.word(NOTHING),
            }
        }
    }

    fn stage(&mut self) {
        let mut run = Stage::built_in("patterns").unwrap().start(7);
        for tick in 0..600 {
            run.set_player(self.point());
            if tick == 500 {
                self.word(run.kill(ShipId::new(0)).is_some().into());
            }
            run.tick();
            self.count(run.events().len());
            if tick % 50 == 49 {
                for ship in run.ships() {
                    self.count(ship.id().index());
                    self.floats(&ship.position());
                    self.word(ship.heading().to_bits());
                }
                self.count(run.shots().len());
                run.shots().iter().for_each(|shot| self.floats(&shot.position()));
            }
        }
        self.word(run.checksum() as u32);
        self.word((run.checksum() >> 32) as u32);
    }

    fn level(&mut self) {
        let loading = Loader::new().begin("level.tmx", include_bytes!("../level.tmx")).unwrap();
        let level = loading.finish().unwrap();
        self.count(level.walls().len());
        for _ in 0..20 {
            let point = self.point();
            self.floats(&level.walls().nearest(point).unwrap().point());
        }
        level.objects().for_each(|object| self.floats(&object.position()));
    }

    fn crowd(&mut self) {
        let mut field = FlowField::new(2.0, 8.0);
        field.update(&self.walls, [[128.0, 128.0]]).unwrap();
        let mut crowd: Crowd = (0..60).map(|_| Agent::new(self.point(), 2.0, 48.0)).collect();
        for _ in 0..200 {
            crowd.step(&self.walls, DT, |_, agent| agent.follow(&field)).unwrap();
        }
        crowd.agents().iter().for_each(|agent| self.floats(&agent.position()));
    }
}

fn report() -> String {
    let parts = [
        ("angles", Script::angles as fn(&mut Script)),
        ("aiming", Script::aiming),
        ("walls", Script::walls),
        ("mover", Script::mover),
        ("circles", Script::circles),
        ("sight", Script::sight),
        ("routes", Script::routes),
        ("stage", Script::stage),
        ("level", Script::level),
        ("crowd", Script::crowd),
    ];
    let mut script = Script { random: 1, hash: 2_166_136_261, walls: Walls::default() };
    let lines = parts.map(|(name, part)| {
        part(&mut script);
        format!("{name} {:08x}\n", script.hash)
    });
    lines.concat()
}

fn main() {
    print!("{}", report());
}

#[test]
fn rust_gets_the_pinned_hash() {
    assert!(report().lines().eq(include_str!("../pinned.txt").lines()), "{}", report());
}
