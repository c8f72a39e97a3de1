mod agent;
mod arrival;
mod contacts;

use alloc::vec::Vec;
use core::fmt;

use rumbo::{Circles, Query, Slides};

pub use agent::Agent;

use crate::error::{NavError, check_time_step, require};
use crate::steering::Steering;
use crate::vector::{Vec2, least};
use arrival::Aim;
use contacts::{Body, CUSHION};

/// Discs that steer among walls and give way to each other.
///
/// Its whole state is its [agents](Self::agents), so a clone or a save replays to the bit.
///
/// ```
/// # use rumbo::Walls;
/// # use rumbo_nav::{Agent, Crowd, FlowField};
/// let walls = Walls::new([[[50.0, -30.0], [50.0, 90.0]]])?;
/// let mut field = FlowField::new(2.0, 8.0);
/// field.update(&walls, [[100.0, 0.0]])?;
///
/// let mut horde: Crowd = (0..20).map(|row| Agent::new([0.0, row as f32 * 5.0], 2.0, 40.0)).collect();
/// while !horde.agents().iter().all(Agent::has_arrived) {
///     horde.step(&walls, 1.0 / 60.0, |_, steering| steering.follow(&field))?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "avoidance", alias = "RVO", alias = "horde")]
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Crowd {
    agents: Vec<Agent>,
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    bodies: Vec<Body>,
    aims: Vec<Aim>,
    circles: Circles,
    pairs: Vec<[u32; 2]>,
    /// Each body's wished step, and later the place that it tries to reach.
    vectors: Vec<Vec2>,
    slides: Slides,
}

impl Crowd {
    /// Every agent. An id is a place in this.
    #[must_use]
    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    /// For adding, removing and changing agents between steps.
    pub fn agents_mut(&mut self) -> &mut Vec<Agent> {
        &mut self.agents
    }

    /// Moves every agent on by `dt` seconds.
    ///
    /// `steer` is given each id in turn, with a [`Steering`] at that agent's place and top speed, and
    /// adds what the agent wants. One that [arrives](Steering::arrive) or [follows](Steering::follow)
    /// a field stops at its goal, or against those that have, until there is room again.
    ///
    /// Agents never enter a wall. They keep out of each other best if a step is under half a radius.
    /// Only growth allocates, and n agents on one spot cost n² until they have spread.
    ///
    /// # Errors
    ///
    /// If `dt`, or an agent's place, radius or speed, is out of range. Nothing moves.
    pub fn step<'a>(
        &mut self,
        walls: impl Into<Query<'a>>,
        dt: f32,
        mut steer: impl FnMut(usize, Steering) -> Steering,
    ) -> Result<(), NavError> {
        check_time_step(dt)?;
        self.agents.iter().try_for_each(Agent::check)?;
        if dt == 0.0 {
            return Ok(());
        }
        let Scratch { bodies, aims, vectors: wishes, .. } = &mut self.scratch;
        bodies.clear();
        aims.clear();
        wishes.clear();
        // Roots and divisions wait on each other, so short loops let more agents overlap.
        for (id, agent) in self.agents.iter().enumerate() {
            let steering = steer(id, Steering::new(agent.position, agent.speed));
            aims.push(Aim::new(steering.destination));
            wishes.push(Vec2::from(steering.velocity()) * dt);
        }
        for ((wish, aim), agent) in wishes.iter_mut().zip(&*aims).zip(&self.agents) {
            *wish = wish.at_most(least(aim.distance, agent.speed * dt));
        }
        bodies.extend(self.agents.iter().zip(&*wishes).map(|(it, &wish)| Body::new(it, wish, dt)));
        self.advance(walls.into(), dt)
    }

    fn advance(&mut self, walls: Query<'_>, dt: f32) -> Result<(), NavError> {
        let (agents, Scratch { bodies, aims, circles, pairs, vectors: targets, slides }) =
            (&mut self.agents, &mut self.scratch);
        let built = circles
            .rebuild(agents.iter().map(|agent| (agent.position, agent.radius * (1.0 + CUSHION))));
        require(built.is_ok(), "there are too many agents, or they are too large")?;
        circles.overlaps(pairs);

        arrival::settle(agents, aims, pairs);
        for (body, _) in bodies.iter_mut().zip(&*agents).filter(|(_, agent)| agent.has_arrived) {
            body.stop();
        }
        contacts::jostle(bodies, pairs, |pair| arrival::share_a_goal(agents, aims, pair));
        contacts::part(bodies, pairs);
        targets.iter_mut().zip(&*bodies).for_each(|(target, body)| *target = body.target());
        let moves = || bodies.iter().zip(&*targets);
        walls.slide_each(
            moves().map(|(it, to)| (it.position.point(), to.point(), it.radius)),
            slides,
        );
        for ((agent, (body, &target)), &end) in agents.iter_mut().zip(moves()).zip(slides.ends()) {
            let moved = Vec2::from(end) - body.position;
            (agent.position, agent.velocity) = (end, (moved * (1.0 / dt)).point());
            let deflection = (end != target.point()).then(|| (Vec2::from(end) - target).unit());
            agent.wall = deflection.flatten().unwrap_or_default().point();
            (agent.swerve, agent.rested) = (body.next_swerve, body.next_rested);
            arrival::note_progress(agent, body.wish, moved);
        }
        Ok(())
    }
}

impl FromIterator<Agent> for Crowd {
    fn from_iter<I: IntoIterator<Item = Agent>>(agents: I) -> Self {
        Self { agents: agents.into_iter().collect(), scratch: Scratch::default() }
    }
}

/// Copies only the agents. `clone_from` allocates nothing.
impl Clone for Crowd {
    fn clone(&self) -> Self {
        self.agents.iter().copied().collect()
    }

    fn clone_from(&mut self, source: &Self) {
        self.agents.clone_from(&source.agents);
    }
}

impl PartialEq for Crowd {
    fn eq(&self, other: &Self) -> bool {
        self.agents == other.agents
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd").field("len", &self.agents.len()).finish_non_exhaustive()
    }
}
