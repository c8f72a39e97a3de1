//! The mover against rapier2d's character controller, on the states of a crowd that runs and falls.

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;
use rumbo::{Mover, Turn, Walls};

use super::{RADIUS, starts};
use crate::scenes::{Point, Scene};
use crate::table;
use crate::timing::{in_turn, queries};

const DT: f32 = 1.0 / 60.0;
const FRAMES: usize = 40;

/// A character that is about to take a step.
#[derive(Clone)]
struct State<T> {
    body: T,
    velocity: Point,
}

pub fn run(scenes: &[Scene]) {
    let columns = ["Scene", "`Mover`", "rapier2d, one polyline", "rapier2d, segments", "Ratio"];
    table::heading("A character's step, ns", &columns);
    for scene in scenes {
        let (walls, worlds) = (scene.walls(), worlds(scene));
        let places = starts(scene, &walls, queries() / 10, 0);
        let launch = |&(at, way): &(Point, rumbo::Angle)| State {
            body: at,
            velocity: way.advance([0.0; 2], 120.0),
        };
        let first: Vec<_> = places.iter().map(launch).collect();

        let ours = |mover: &mut Mover, velocity| mover.step(&walls, velocity, DT).floor().is_some();
        let movers = play(&first, mover_at, ours);
        let bodies = worlds
            .each_ref()
            .map(|world| play(&first, |at| at, |at, velocity| step(world, at, velocity)));
        check(&walls, &worlds[1], &first);

        let mut ours = replay(&movers, ours);
        let [mut whole, mut apart] = [0, 1].map(|index| {
            let world = &worlds[index];
            replay(&bodies[index], move |at, velocity| step(world, at, velocity))
        });
        table::row(&scene.name, &in_turn(first.len(), [&mut ours, &mut whole, &mut apart]));
    }
}

fn mover_at(position: Point) -> Mover {
    Mover::new(position, RADIUS).floors([0.0, -1.0], Turn::from_degrees(45.0))
}

/// The walls as one collider, and as one each.
fn worlds(scene: &Scene) -> [PhysicsWorld; 2] {
    let vertices = scene.segments.as_flattened().iter().map(|&it| it.into()).collect();
    let indices = (0..scene.segments.len() as u32).map(|it| [2 * it, 2 * it + 1]).collect();
    let whole = vec![ColliderBuilder::polyline(vertices, Some(indices))];
    let apart = scene.segments.iter().map(|&[a, b]| ColliderBuilder::segment(a.into(), b.into()));
    [whole, apart.collect()].map(|colliders| {
        let mut world = PhysicsWorld::new();
        colliders.into_iter().for_each(|collider| _ = world.insert_collider(collider, None));
        world.step();
        world
    })
}

fn step(world: &PhysicsWorld, at: &mut Point, velocity: Point) -> bool {
    let controller = KinematicCharacterController { up: -Vector::Y, ..Default::default() };
    let (pose, motion) = (Pose::from_translation((*at).into()), Vector::from(velocity) * DT);
    let moved = controller.move_shape(
        DT,
        &world.query_pipeline(),
        &Ball::new(RADIUS),
        &pose,
        motion,
        |_| {},
    );
    *at = (pose.translation + moved.translation).to_array();
    moved.grounded
}

/// Each contender plays under gravity by its own rules, so that it is timed on states of its own.
fn play<T>(
    first: &[State<Point>],
    new: impl Fn(Point) -> T,
    step: impl Fn(&mut T, Point) -> bool,
) -> Vec<State<T>> {
    let play = |&State { body, mut velocity }: &State<Point>| {
        let mut body = new(body);
        for _ in 0..FRAMES {
            velocity[1] = if step(&mut body, velocity) { 0.0 } else { velocity[1] } + 900.0 * DT;
        }
        State { body, velocity }
    };
    first.iter().map(play).collect()
}

fn replay<T: Clone>(states: &[State<T>], step: impl Fn(&mut T, Point) -> bool) -> impl FnMut() {
    move || {
        for State { mut body, velocity } in states.iter().cloned() {
            std::hint::black_box((step(&mut body, velocity), body));
        }
    }
}

/// The two treat slopes and corners differently, so they need agree only on most first steps.
fn check(walls: &Walls, world: &PhysicsWorld, first: &[State<Point>]) {
    let differs = |&&State { mut body, velocity }: &&State<Point>| {
        let mut mover = mover_at(body);
        mover.step(walls, velocity, DT);
        step(world, &mut body, velocity);
        rumbo::distance_squared(mover.position(), body).sqrt() > RADIUS / 10.0
    };
    let different = first.iter().filter(differs).count();
    assert!(different * 20 <= first.len(), "{different} of {} steps differ", first.len());
}
