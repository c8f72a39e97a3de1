//! Tower defence: turrets lead creeps round the corners of a road.

use rumbo::aim::{Gun, Shot, Turret};
use rumbo::{Angle, Circles, Sector, Turn};

use super::walker::Walker;
use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::exhibit::{Controls, Demo, Exhibit, Piece, Reading};
use crate::shell::figures::{self, Flashes};
use crate::shell::scene::{Cue, Point};

pub(super) const EXHIBIT: Exhibit = Exhibit {
    name: "towers",
    title: "Towers",
    about: "Turrets lead creeps along a road",
    shows: "Each turret aims where a creep will be, even round a corner or from a moving mount. \
        Gold rings mark where shots will land. Drag a tower somewhere better.",
    recipe: include_str!("recipes/towers.rs"),
    hint: "Drag a tower   Gold rings: where shots land   R: reset",
    buttons: &[],
    world: [[0.0, 0.0], [800.0, 540.0]],
    demo: || Box::new(TowerDefence::new()),
};

const ROAD: &[Point] = &[
    [10.0, 80.0],
    [250.0, 80.0],
    [250.0, 250.0],
    [90.0, 330.0],
    [170.0, 470.0],
    [440.0, 470.0],
    [440.0, 110.0],
    [700.0, 110.0],
    [700.0, 330.0],
    [790.0, 330.0],
];
const RAIL: &[Point] = &[[580.0, 470.0], [580.0, 220.0], [580.0, 470.0]];
const RAIL_SPEED: f32 = 45.0;
const CREEP_RADIUS: f32 = 11.0;
const CREEP_HEALTH: u8 = 3;
const CREEP_SPEEDS: [f32; 3] = [95.0, 130.0, 110.0];
const SPAWN_SECONDS: f32 = 0.9;
const RELOAD_SECONDS: f32 = 0.8;
const SHOT_SPEED: f32 = 210.0;
const BARREL: f32 = 26.0;
const RANGE: f32 = 175.0;
const TOWER_RADIUS: f32 = 17.0;

struct Creep {
    walker: Walker,
    speed: f32,
    health: u8,
}

struct Bullet {
    position: Point,
    velocity: Point,
    seconds_left: f32,
}

struct Tower {
    turret: Turret,
    facing: Angle,
    reload: f32,
    plan: Option<Shot>,
}

impl Tower {
    fn new(position: Point, facing: f32, either_side: f32) -> Self {
        let (facing, either_side) = (Angle::from_degrees(facing), Turn::from_degrees(either_side));
        let gun = Gun::new(position, SHOT_SPEED)
            .barrel(BARREL)
            .range(RANGE)
            .arc(Sector::around(Angle::ZERO, either_side));
        let turret = Turret::new(gun, Turn::from_degrees(200.0));
        let mut tower = Self { turret, facing, reload: 0.0, plan: None };
        tower.place(position, [0.0; 2]);
        tower
    }

    fn place(&mut self, position: Point, velocity: Point) {
        self.turret.set_mount(position, self.facing, velocity);
    }

    /// Goes for the creep that takes the least turning.
    fn fight(&mut self, creeps: &[Creep], dt: f32) -> Option<Bullet> {
        let lead = |Creep { walker, speed, .. }: &Creep| {
            self.turret.intercept_path(walker.position, walker.ahead.iter().copied(), *speed).ok()
        };
        self.plan = creeps
            .iter()
            .filter_map(lead)
            .min_by_key(|shot| self.turret.turn_to(shot.angle()).abs());
        self.reload -= dt;
        self.turret.turn_toward(self.plan.map_or(self.facing, |shot| shot.angle()), dt);
        self.plan
            .filter(|shot| self.reload <= 0.0 && self.turret.would_hit(shot, CREEP_RADIUS / 4.0))?;
        self.reload = RELOAD_SECONDS;
        let velocity = self.turret.shot_velocity();
        Some(Bullet { position: self.turret.muzzle(), velocity, seconds_left: RANGE / SHOT_SPEED })
    }

    fn draw_reach(&self, canvas: &mut Canvas, camera: &Camera) {
        let (at, arc) = (camera.to_window(self.turret.position()), self.turret.arc());
        let rim = arc.spread(48).map(|angle| angle.advance(at, camera.length(RANGE)));
        let shape: Vec<Point> = rim.chain((!arc.is_full()).then_some(at)).collect();
        canvas.polygon(&shape, Ink::SKY.faded(0.0625));
        canvas.outline(&shape, 1.0, Ink::SKY.faded(0.3));
    }

    fn draw(&self, canvas: &mut Canvas, camera: &Camera) {
        let [at, muzzle] =
            [self.turret.position(), self.turret.muzzle()].map(|point| camera.to_window(point));
        if let Some(shot) = self.plan {
            let mark = camera.to_window(shot.point());
            canvas.line([muzzle, mark], 1.0, Ink::GOLD.faded(0.35));
            canvas.circle(mark, 5.0, 1.5, Ink::GOLD);
        }
        canvas.disc(at, camera.length(TOWER_RADIUS), Ink::SKY);
        canvas.disc(at, camera.length(12.0), Ink::SPACE);
        canvas.line([at, muzzle], camera.length(7.0), Ink::WHITE);
        canvas.disc(at, camera.length(8.0), Ink::WHITE);
    }
}

struct TowerDefence {
    /// The first rides the rail, and the others can be dragged.
    towers: [Tower; 3],
    trolley: Walker,
    creeps: Vec<Creep>,
    /// The creeps again, for bullets to hit.
    targets: Circles,
    bullets: Vec<Bullet>,
    flashes: Flashes,
    spawned: usize,
    until_spawn: f32,
    hits: usize,
    misses: usize,
}

impl TowerDefence {
    fn new() -> Self {
        let mut scene = Self {
            towers: [
                Tower::new(RAIL[0], 180.0, 180.0),
                Tower::new([140.0, 190.0], 0.0, 120.0),
                Tower::new([310.0, 360.0], 135.0, 75.0),
            ],
            trolley: Walker::new(RAIL),
            creeps: Vec::new(),
            targets: Circles::default(),
            bullets: Vec::new(),
            flashes: Flashes::default(),
            spawned: 0,
            until_spawn: 0.0,
            hits: 0,
            misses: 0,
        };
        // Open on a busy road.
        (0..600).for_each(|_| scene.advance(1.0 / 60.0, &Controls::default()));
        scene
    }

    fn move_bullets(&mut self, dt: f32) {
        let targets = self.creeps.iter().map(|creep| (creep.walker.position, CREEP_RADIUS));
        self.targets.rebuild(targets).expect("creeps stay on the road");
        self.bullets.retain_mut(|bullet| {
            let from = bullet.position;
            bullet.position =
                [from[0] + bullet.velocity[0] * dt, from[1] + bullet.velocity[1] * dt];
            bullet.seconds_left -= dt;
            let Some(hit) = self.targets.cast(from, bullet.position) else {
                self.misses += usize::from(bullet.seconds_left <= 0.0);
                return bullet.seconds_left > 0.0;
            };
            let creep = &mut self.creeps[hit.index()];
            creep.health = creep.health.saturating_sub(1);
            self.flashes.add(creep.walker.position);
            self.hits += 1;
            false
        });
    }
}

impl Demo for TowerDefence {
    fn pieces(&self) -> Vec<Piece> {
        let piece = |(name, tower): (_, &Tower)| Piece {
            name,
            position: tower.turret.position(),
            radius: TOWER_RADIUS,
        };
        ["tower 1", "tower 2"].into_iter().zip(&self.towers[1..]).map(piece).collect()
    }

    fn put(&mut self, piece: usize, position: Point) {
        self.towers[1 + piece].place(position, [0.0; 2]);
    }

    fn advance(&mut self, dt: f32, _: &Controls) {
        self.until_spawn -= dt;
        if self.until_spawn <= 0.0 {
            let speed = CREEP_SPEEDS[self.spawned % CREEP_SPEEDS.len()];
            self.creeps.push(Creep { walker: Walker::new(ROAD), speed, health: CREEP_HEALTH });
            (self.spawned, self.until_spawn) = (self.spawned + 1, self.until_spawn + SPAWN_SECONDS);
        }
        self.creeps.iter_mut().for_each(|creep| creep.walker.walk(creep.speed * dt));
        self.trolley.patrol(RAIL, RAIL_SPEED * dt);
        self.towers[0]
            .place(self.trolley.position, self.trolley.course.advance([0.0; 2], RAIL_SPEED));
        self.flashes.advance(dt);
        self.move_bullets(dt);
        self.creeps.retain(|creep| creep.health > 0 && !creep.walker.ahead.is_empty());
        self.bullets
            .extend(self.towers.iter_mut().filter_map(|tower| tower.fight(&self.creeps, dt)));
    }

    fn draw(&mut self, canvas: &mut Canvas, camera: &Camera) {
        let legs = |route: &'static [Point]| {
            route.windows(2).map(|leg| [leg[0], leg[1]].map(|point| camera.to_window(point)))
        };
        canvas.clear();
        canvas.lines(legs(ROAD), camera.length(36.0), Ink::STEEL.faded(0.19));
        canvas.lines(legs(&RAIL[..2]), camera.length(5.0), Ink::SKY.faded(0.4));
        self.towers.iter().for_each(|tower| tower.draw_reach(canvas, camera));
        for Creep { walker, health, .. } in &self.creeps {
            let ink = [Ink::CORAL, Ink::VIOLET, Ink::MINT][usize::from(health - 1)];
            figures::ship(
                canvas,
                camera.to_window(walker.position),
                walker.course,
                camera.length(CREEP_RADIUS * 1.3),
                ink,
            );
        }
        self.towers.iter().for_each(|tower| tower.draw(canvas, camera));
        for bullet in &self.bullets {
            canvas.disc(camera.to_window(bullet.position), 3.5, Ink::GOLD);
        }
        self.flashes.draw(canvas, camera);
    }

    fn readings(&self) -> Vec<Reading> {
        vec![Reading::new("Hits", self.hits), Reading::new("Misses", self.misses)]
    }

    fn script(&self, camera: &Camera) -> Vec<Cue> {
        let [from, to] =
            [self.towers[2].turret.position(), [370.0, 180.0]].map(|point| camera.to_window(point));
        vec![
            Cue::Wait(3.0),
            Cue::Glide(from, 0.6),
            Cue::Press,
            Cue::Glide(to, 1.2),
            Cue::Release,
            Cue::Glide([to[0] + 20.0, to[1] - 90.0], 0.5),
            Cue::Wait(3.0),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_shot_misses_a_creep_that_lives() {
        let mut scene = TowerDefence::new();
        (scene.hits, scene.misses, scene.bullets) = (0, 0, Vec::new());
        for _ in 0..6000 {
            scene.creeps.iter_mut().for_each(|creep| creep.health = 9);
            scene.advance(1.0 / 60.0, &Controls::default());
        }
        assert!(scene.hits > 250, "{}", scene.hits);
        assert_eq!(scene.misses, 0);
    }
}
