//! When an agent stops: at its goal, or held up by one that has stopped nearer to it.
//!
//! It is decided afresh in each step. So when the goal moves, or those in front are removed, a heap
//! wakes.

use super::agent::Agent;
use crate::vector::{Vec2, least, most};

/// In radii: an agent is at its goal within the first, or if it is held up, the second.
const AT_GOAL: f32 = 0.125;
const BY_GOAL: f32 = 1.5;
/// It is held up when it has lately made less than this share of the way that it wanted to.
const LEAST_PROGRESS: f32 = 0.2;
/// It tries for this many steps to get round those that have stopped, or a queue would stop as it
/// stood. Where a round heap of them would reach, it gives up this many times sooner.
const PATIENCE: u8 = 180;
const HASTE: u8 = 6;
/// The square of that heap's radius, over the sum of the squares of its bodies'.
const HEAP_SPREAD: f32 = 2.5;
/// The weight of the last step in "lately".
const RECENCY: f32 = 0.1;

/// Where an agent means to stop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    goal: Vec2,
    /// Infinite if it has no goal.
    pub(super) distance: f32,
    /// A neighbour has stopped nearer to the same goal.
    is_behind: bool,
}

impl Aim {
    #[inline]
    pub(super) fn new(destination: Option<(Vec2, f32)>) -> Self {
        let (goal, distance) = destination.unwrap_or((Vec2::default(), f32::INFINITY));
        Self { goal, distance, is_behind: false }
    }
}

#[inline]
pub(super) fn share_a_goal(agents: &[Agent], aims: &[Aim], pair: [u32; 2]) -> bool {
    let [a, b] = pair.map(|id| id as usize);
    let radius = agents[a].radius.max(agents[b].radius);
    (aims[a].distance + aims[b].distance < f32::INFINITY)
        & ((aims[a].goal - aims[b].goal).length_squared() <= radius * radius)
}

pub(super) fn settle(agents: &mut [Agent], aims: &mut [Aim], pairs: &[[u32; 2]]) {
    let squares = agents.iter().map(|it| it.radius * it.radius * f32::from(it.has_arrived));
    let heap_squared = HEAP_SPREAD * squares.sum::<f32>();
    if heap_squared > 0.0 {
        for &pair in pairs {
            let [a, b] = pair.map(|id| id as usize);
            let [front, back] = if aims[a].distance < aims[b].distance { [a, b] } else { [b, a] };
            // One by the goal is as good as there. Else two would push each other off it by turns.
            let is_by_goal = aims[front].distance <= BY_GOAL * agents[front].radius;
            aims[back].is_behind |= (agents[front].has_arrived | is_by_goal)
                & (aims[front].distance < aims[back].distance)
                // One that is much nearer is on the other side of a wall.
                & (aims[back].distance - aims[front].distance < 3.0 * (agents[a].radius + agents[b].radius))
                & share_a_goal(agents, aims, pair);
        }
    }
    for (agent, aim) in agents.iter_mut().zip(aims) {
        if (aim.goal - agent.goal.into()).length_squared() > agent.radius * agent.radius {
            (agent.goal, agent.waited, agent.has_arrived) = (aim.goal.point(), 0, false);
            agent.is_weary = false;
        }
        let is_held = agent.has_arrived | (agent.progress < LEAST_PROGRESS);
        let is_by_goal = aim.distance <= BY_GOAL * agent.radius;
        let beyond = aim.distance - 3.0 * agent.radius;
        let is_in_heap = beyond <= 0.0 || beyond * beyond <= heap_squared;
        let haste = if is_in_heap { HASTE } else { 1 };
        if agent.is_weary & is_in_heap & aim.is_behind {
            // It has only closed a gap. To shove again would wake the next.
            agent.waited = PATIENCE;
        } else if is_held & (aim.is_behind | is_by_goal) {
            agent.waited = agent.waited.saturating_add(haste).min(PATIENCE);
        } else if !aim.is_behind {
            agent.waited = agent.waited.saturating_sub(if agent.has_arrived { HASTE } else { 1 });
        }
        // A nudge does not wake it, but it does not wait for ever at a gap.
        let is_settled = agent.waited == PATIENCE || (agent.has_arrived && agent.waited > 0);
        let is_at_goal = aim.distance <= AT_GOAL * agent.radius || (is_held && is_by_goal);
        agent.has_arrived = is_at_goal || (is_settled && aim.distance < f32::INFINITY);
        agent.is_weary |= agent.has_arrived;
    }
}

#[inline]
pub(super) fn note_progress(agent: &mut Agent, wish: Vec2, moved: Vec2) {
    let wanted = wish.length_squared();
    if wanted > 0.0 {
        agent.progress +=
            (least(most(moved.dot(wish) / wanted, -1.0), 1.0) - agent.progress) * RECENCY;
    }
}
