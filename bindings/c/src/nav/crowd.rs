//! Crowds. Where Rust steers each agent in a closure, C says what they want before each step.

use rumbo::Turn;
use rumbo_nav::{Agent, Crowd, Steering, Wander};

use super::field::RumboField;
use crate::boundary::handle;
use crate::status::*;
use crate::values::*;
use crate::walls::RumboWalls;

/// An agent's place in its crowd, from zero.
pub type RumboAgentId = u32;

/// In place of an agent's id, steers them all.
pub const RUMBO_EVERY_AGENT: RumboAgentId = 2147483647;

/// Discs that steer among walls and give way to each other.
///
/// Before each step, say what agents want: seek, follow and so on. Each wish is for at most the top
/// speed times its `weight`, and their sum is cut to the top speed. A step uses them up.
#[derive(Clone, Default)]
pub struct RumboCrowd {
    crowd: Crowd,
    /// One for each agent.
    wishes: Vec<Steering>,
}

fn no_wish(agent: &Agent) -> Steering {
    Steering::new(agent.position(), agent.speed())
}

impl RumboCrowd {
    fn index(&self, agent: RumboAgentId) -> Outcome<usize> {
        below(self.wishes.len(), "agent", agent)
    }

    fn edit(&mut self, agent: RumboAgentId, change: impl FnOnce(&mut Agent)) -> Outcome {
        let index = self.index(agent)?;
        let agent = &mut self.crowd.agents_mut()[index];
        change(agent);
        self.wishes[index] = no_wish(agent);
        Ok(())
    }

    fn steer(
        &mut self,
        agent: RumboAgentId,
        weight: f32,
        mut add: impl FnMut(Steering) -> Steering,
    ) -> Outcome {
        let agents = match agent {
            RUMBO_EVERY_AGENT => 0..self.wishes.len(),
            _ => self.index(agent).map(|index| index..index + 1)?,
        };
        self.wishes[agents].iter_mut().for_each(|wish| *wish = add(wish.weight(weight)));
        Ok(())
    }
}

/// A heading that drifts at random. Keep one for each agent that wanders.
#[derive(Clone)]
pub struct RumboWander(Wander);

/// One disc of a crowd.
#[repr(C)]
pub struct RumboAgent {
    pub position: RumboPoint,
    /// How it really moved in the last step, in units a second.
    pub velocity: RumboPoint,
    pub radius: f32,
    /// Its top speed.
    pub speed: f32,
    /// Whether it has stopped at its goal, or against others that have.
    pub has_arrived: RumboBool,
}

impl From<&Agent> for RumboAgent {
    fn from(agent: &Agent) -> Self {
        let [position, velocity] = [agent.position(), agent.velocity()].map(Into::into);
        let has_arrived = agent.has_arrived().into();
        Self { position, velocity, radius: agent.radius(), speed: agent.speed(), has_arrived }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_new(crowd: Option<&mut *mut RumboCrowd>) -> RumboStatus {
    call!(|crowd| *crowd = handle(RumboCrowd::default()))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_clone(
    crowd: Option<&RumboCrowd>,
    copy: Option<&mut *mut RumboCrowd>,
) -> RumboStatus {
    call!(|crowd, copy| *copy = handle(crowd.clone()))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_free(crowd: Option<Box<RumboCrowd>>) {
    drop(crowd);
}

/// Adds an agent at rest, after the others. `speed` is its top speed, in units a second.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_add(
    crowd: Option<&mut RumboCrowd>,
    x: f32,
    y: f32,
    radius: f32,
    speed: f32,
    agent: Option<&mut RumboAgentId>,
) -> RumboStatus {
    call!(|crowd, agent| {
        let added = Agent::new([x, y], radius, speed);
        *agent = crowd.wishes.len() as u32;
        crowd.wishes.push(no_wish(&added));
        crowd.crowd.agents_mut().push(added);
    })
}

/// Removes an agent. The last one takes its id.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_swap_remove(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
) -> RumboStatus {
    call!(|crowd| {
        let index = crowd.index(agent)?;
        let _ = crowd.wishes.swap_remove(index);
        crowd.crowd.agents_mut().swap_remove(index);
    })
}

/// Moves an agent at once, through any wall. It forgets what it wanted for the next step.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_set_position(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
    x: f32,
    y: f32,
) -> RumboStatus {
    call!(|crowd| crowd.edit(agent, |agent| agent.set_position([x, y]))?)
}

/// Changes an agent's top speed. It forgets what it wanted for the next step.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_set_speed(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
    speed: f32,
) -> RumboStatus {
    call!(|crowd| crowd.edit(agent, |agent| agent.set_speed(speed))?)
}

/// Every agent, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_crowd_agents(
    crowd: Option<&RumboCrowd>,
    agents: *mut RumboAgent,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|crowd, count| buffer!(agents, capacity, count).fill(crowd.crowd.agents())?)
}

/// Moves every agent on by `dt` seconds. Keep a step under half a radius, and fixed.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_step(
    crowd: Option<&mut RumboCrowd>,
    walls: Option<&RumboWalls>,
    layers: u32,
    dt: f32,
) -> RumboStatus {
    call!(|crowd, walls| {
        let RumboCrowd { crowd, wishes } = crowd;
        let stepped = crowd.step(walls.on(layers), dt, |agent, _| wishes[agent]);
        wishes.clear();
        wishes.extend(crowd.agents().iter().map(no_wish));
        stepped?;
    })
}

/// Goes the way that a field flows, and stops at its goal.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_follow(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
    field: Option<&RumboField>,
    weight: f32,
) -> RumboStatus {
    call!(|crowd, field| crowd.steer(agent, weight, |wish| wish.follow(&field.0))?)
}

/// Goes straight at a point.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_seek(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
    x: f32,
    y: f32,
    weight: f32,
) -> RumboStatus {
    call!(|crowd| crowd.steer(agent, weight, |wish| wish.seek([x, y]))?)
}

/// Seeks a point, slows down within `range` of it, and stops there.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_arrive(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
    x: f32,
    y: f32,
    range: f32,
    weight: f32,
) -> RumboStatus {
    call!(|crowd| crowd.steer(agent, weight, |wish| wish.arrive([x, y], range))?)
}

/// Goes straight away from a point: at top speed beside it, fading to nothing at `range`.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_flee(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
    x: f32,
    y: f32,
    range: f32,
    weight: f32,
) -> RumboStatus {
    call!(|crowd| crowd.steer(agent, weight, |wish| wish.flee([x, y], range))?)
}

/// Seeks the point where it can meet a moving target.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_pursue(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
    x: f32,
    y: f32,
    velocity_x: f32,
    velocity_y: f32,
    weight: f32,
) -> RumboStatus {
    call!(|crowd| crowd.steer(agent, weight, |wish| wish.pursue([x, y], [velocity_x, velocity_y]))?)
}

/// Flees each neighbour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_crowd_separate(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
    neighbours: *const RumboPoint,
    length: u32,
    range: f32,
    weight: f32,
) -> RumboStatus {
    call!(|crowd| {
        let neighbours = array!(neighbours, length);
        crowd.steer(agent, weight, |wish| wish.separate(neighbours, range))?;
    })
}

/// Matches the neighbours' mean velocity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_crowd_align(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
    velocities: *const RumboPoint,
    length: u32,
    weight: f32,
) -> RumboStatus {
    call!(|crowd| {
        let velocities = array!(velocities, length);
        crowd.steer(agent, weight, |wish| wish.align(velocities))?;
    })
}

/// Goes toward the neighbours' mean position, slowing down within `range` of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_crowd_cohere(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
    neighbours: *const RumboPoint,
    length: u32,
    range: f32,
    weight: f32,
) -> RumboStatus {
    call!(|crowd| {
        let neighbours = array!(neighbours, length);
        crowd.steer(agent, weight, |wish| wish.cohere(neighbours, range))?;
    })
}

/// Goes along a heading that drifts, and moves that on by `dt` seconds for each agent steered.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_crowd_wander(
    crowd: Option<&mut RumboCrowd>,
    agent: RumboAgentId,
    wander: Option<&mut RumboWander>,
    dt: f32,
    weight: f32,
) -> RumboStatus {
    call!(|crowd, wander| crowd.steer(agent, weight, |wish| wish.wander(&mut wander.0, dt))?)
}

/// It turns by at most `rate` in a second. The same seed gives the same walk everywhere.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_wander_new(
    seed: u64,
    rate: RumboTurn,
    wander: Option<&mut *mut RumboWander>,
) -> RumboStatus {
    call!(|wander| *wander = handle(RumboWander(Wander::new(seed, Turn::from_bits(rate)))))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_wander_clone(
    wander: Option<&RumboWander>,
    copy: Option<&mut *mut RumboWander>,
) -> RumboStatus {
    call!(|wander, copy| *copy = handle(wander.clone()))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_wander_free(wander: Option<Box<RumboWander>>) {
    drop(wander);
}
