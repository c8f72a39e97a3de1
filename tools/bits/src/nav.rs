use rumbo::{Turn, WallId};
use rumbo_nav::{Agent, Crowd, FlowField, Follower, Router, Trip, Wander};

use crate::chain::Chain;
use crate::walls::scattered;

pub(crate) const PARTS: &[crate::Part] =
    &[("routes", routes), ("followers", followers), ("hordes", hordes)];

const DT: f32 = 1.0 / 60.0;

fn routes(chain: &mut Chain) {
    let (mut walls, mut router) = (scattered(chain, 90, 60.0), Router::default());
    for _ in 0..120 {
        let wall = WallId::new(chain.below(walls.len()));
        match chain.below(8) {
            0 => walls.set_enabled(wall, !walls.is_enabled(wall)).unwrap(),
            1 => walls.set_one_way(wall, true).unwrap(),
            _ => {}
        }
        let (goals, radius) = ([chain.point(), chain.point()], [0.0, 1.5, 10.0][chain.below(3)]);
        if let Ok(route) =
            router.plan(&walls, &Trip::to_any(chain.point(), goals, radius).or_nearest())
        {
            chain.points(route.points());
            chain.floats(&[route.length(), route.goal() as f32]);
        }
    }
}

fn followers(chain: &mut Chain) {
    let (walls, mut router) = (scattered(chain, 40, 60.0), Router::default());
    let (mut follower, mut position) =
        (Follower::new(4.0, 200.0).turn_rate(Turn::FULL), chain.point());
    for _ in 0..10 {
        let goal = chain.point();
        for _ in 0..90 {
            position = follower.step(&mut router, &walls, position, goal, DT).unwrap();
            chain.points(&[position]);
            chain.angles(&[follower.heading()]);
        }
    }
}

fn hordes(chain: &mut Chain) {
    let (walls, mut field) = (scattered(chain, 30, 60.0), FlowField::new(5.0, 20.0));
    let mut crowd: Crowd = (0..100).map(|_| Agent::new(chain.point(), 5.0, 120.0)).collect();
    let mut wander = Wander::new(1, Turn::FULL);
    for _ in 0..3 {
        let (goals, threat) = ([chain.point(), chain.point()], chain.point());
        field.update(&walls, goals).unwrap();
        for _ in 0..80 {
            let stepped = crowd.step(&walls, DT, |id, steering| match id % 10 {
                0 => steering.wander(&mut wander, DT).cohere(goals, 50.0).separate(goals, 90.0),
                1 => steering.pursue(threat, goals[0]).align(goals),
                _ => steering.follow(&field).flee(threat, 30.0),
            });
            stepped.unwrap();
        }
        crowd.agents().iter().for_each(|agent| chain.points(&[agent.position(), agent.velocity()]));
    }
}
