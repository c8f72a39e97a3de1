//! How neighbours get past each other.
//!
//! Hard discs jam in arches, and discs that all push sink into each other. So each has a soft
//! cushion, which lets a crowd flow, and pushes less as the cushion ahead of it is squeezed, which
//! keeps the pressure too low for bodies to meet. Two that come at each other pass on the same hand.

use alloc::vec::Vec;

use rumbo::Angle;

use super::agent::Agent;
use crate::steering::scramble;
use crate::vector::{Vec2, least, most};

/// The depth of each body's cushion, in radii.
pub(super) const CUSHION: f32 = 0.3;
/// In radii a second. Being pushed is no faster than walking, but one that cannot walk makes room too.
const LEAST_SPEED: f32 = 4.0;
/// Flat cushions push by a pace, or this many radii if that is less.
const MOST_PUSH: f32 = 0.2;
/// How much stiffer a body is than its cushion.
const CORE_STIFFNESS: f32 = 8.0;
/// A body stops pressing ahead, and aside, when a cushion that way is squeezed by this share.
const AHEAD_SQUEEZE: f32 = 0.55;
const ASIDE_SQUEEZE: f32 = 1.2;
/// The share of a squeeze that counts, from a body that has stopped.
const CARE: f32 = 0.4;
/// How fast it goes aside in a full swerve, as a share of its wish.
const SIDESTEP: f32 = 0.8;
/// The share of a swerve that is left after a step, and that the body behind takes up.
const SWERVE_KEPT: f32 = 0.8;
const SWERVE_PASSED: f32 = 0.6;
/// A body that wants to stay ignores a push of less than this many paces, so that a heap comes to rest.
const FRICTION: f32 = 0.15;
/// That grows by as much again in every 16 steps, once nobody in its heap has walked for this many.
const STEPS_TO_SET: u8 = 64;
/// For the same reason, an overlap of less than this share is left alone.
const SLOP: f32 = 0.01;

const MOST_PASSES: usize = 6;

/// An agent, during a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub(super) position: Vec2,
    pub(super) radius: f32,
    /// The length of a step at top speed, or enough to make room for others.
    pub(super) pace: f32,
    /// The step that it would take alone, its direction, and the step that it will take.
    pub(super) wish: Vec2,
    way: Vec2,
    pub(super) step: Vec2,
    /// The worst squeeze ahead of it, and on the side that it swerves to.
    squeezes: [f32; 2],
    /// From 0 to 1: as of the last step, and for the next.
    swerve: f32,
    pub(super) next_swerve: f32,
    /// [`Agent::rested`], as of the last step and for the next.
    rested: u8,
    pub(super) next_rested: u8,
    /// The normal of the wall that it last slid along, or zero, and whether it is still pressed to it.
    wall: Vec2,
    is_pressed: bool,
    /// That wall is on the hand that it swerves to. Those that come at it give way, or two streams
    /// that fill a corridor would lock.
    has_right_of_way: bool,
    /// Its wish is zero.
    is_still: bool,
    is_weary: bool,
}

impl Body {
    #[inline]
    pub(super) fn new(agent: &Agent, wish: Vec2, dt: f32) -> Self {
        Self {
            position: agent.position.into(),
            radius: agent.radius,
            pace: most(agent.speed, LEAST_SPEED * agent.radius) * dt,
            wish,
            way: wish * (1.0 / (wish.length() + f32::MIN_POSITIVE)),
            step: Vec2::default(),
            squeezes: [0.0; 2],
            swerve: agent.swerve,
            next_swerve: agent.swerve * [0.0, SWERVE_KEPT][usize::from(agent.swerve > 0.01)],
            rested: agent.rested,
            next_rested: agent.rested.saturating_add(1),
            wall: agent.wall.into(),
            is_pressed: false,
            has_right_of_way: wish.perp().dot(agent.wall.into()) < 0.0,
            is_still: wish == Vec2::default(),
            is_weary: agent.is_weary,
        }
    }

    /// Where it tries to go. It leans on its wall a little, to learn whether that is still there.
    #[inline]
    pub(super) fn target(&self) -> Vec2 {
        let lean = self.wall * (f32::from(self.is_pressed) * self.pace / 16.0);
        self.position + (self.step - lean).at_most(self.pace)
    }

    /// Adds to its step, but not into its wall, or its neighbours would count on room that is not there.
    #[inline(always)]
    fn shift(&mut self, by: Vec2) {
        let depth = least((self.step + by).dot(self.wall), 0.0);
        self.step += by - self.wall * depth;
        self.is_pressed |= depth < 0.0;
    }

    #[inline]
    pub(super) fn stop(&mut self) {
        (self.wish, self.way, self.swerve, self.next_swerve) = Default::default();
        self.is_still = true;
    }

    /// `swerve` is what the other gives it cause for, if that is ahead.
    #[inline(always)]
    fn feel(&mut self, toward: Vec2, squeeze: f32, push: f32, swerve: f32) {
        let (ahead, aside) = (self.way.dot(toward), self.way.cross(toward));
        self.step -= toward * push;
        self.squeezes =
            [most(squeeze * ahead, self.squeezes[0]), most(squeeze * aside, self.squeezes[1])];
        self.next_swerve = most(swerve * ahead, self.next_swerve);
    }
}

/// The unit vector from one to the other, and the distance.
#[inline(always)]
fn between([first, second]: [u32; 2], offset: Vec2) -> (Vec2, f32) {
    let distance = offset.length();
    if distance > 0.0 {
        return (offset * (1.0 / distance), distance);
    }
    let angle = Angle::from_bits(scramble(u64::from(first) << 32 | u64::from(second)));
    (angle.to_vector().into(), 0.0)
}

/// Makes each step from the body's wish and its cushion. `pairs` are those whose cushions touch.
///
/// Bodies that `share_a_goal` do not swerve for each other while both move, or they would circle it.
pub(super) fn jostle(
    bodies: &mut [Body],
    pairs: &[[u32; 2]],
    share_a_goal: impl Fn([u32; 2]) -> bool,
) {
    for &pair in pairs {
        let Ok([a, b]) = bodies.get_disjoint_mut(pair.map(|id| id as usize)) else { continue };
        let (normal, distance) = between(pair, b.position - a.position);
        let touching = a.radius + b.radius;
        let squeeze =
            most(1.0 - (distance - touching) / (CUSHION * touching + f32::MIN_POSITIVE), 0.0);
        // Any stiffer, and a cushion would throw a body past where it balances.
        let push = (squeeze + CORE_STIFFNESS * least(most(squeeze - 1.0, 0.0), 0.2))
            * least(most(a.pace, b.pace), MOST_PUSH * least(a.radius, b.radius));
        let is_still = a.is_still | b.is_still;
        let are_opposed = a.wish.dot(b.wish) < 0.0 && !share_a_goal(pair);
        let cause = f32::from(is_still | are_opposed);
        let swerves = [b.swerve, a.swerve].map(|swerve| most(swerve * SWERVE_PASSED, cause));
        // Of two that go the same way, only the one behind holds back. Two streams both press
        // on where they meet, which lets them shear into lanes. A table spares a branch.
        let is_a_behind = (a.way + b.way).dot(normal) > 0.0;
        let felt = |is_behind: bool, other: &Body| {
            let holds_back = (is_behind & !are_opposed) | (other.has_right_of_way & are_opposed);
            let case = 2 * usize::from(is_still) + usize::from(holds_back);
            squeeze * [0.0, 1.0, CARE, CARE][case]
        };
        let squeezes = [felt(is_a_behind, b), felt(!is_a_behind, a)];
        a.next_rested = a.next_rested.min(b.rested.saturating_add(1));
        b.next_rested = b.next_rested.min(a.rested.saturating_add(1));
        a.feel(normal, squeezes[0], push, swerves[0]);
        b.feel(-normal, squeezes[1], push, swerves[1]);
    }
    for body in bodies {
        let set = f32::from(body.next_rested.saturating_sub(STEPS_TO_SET)) / 16.0;
        let grip = FRICTION * body.pace * (1.0 + set);
        if !body.is_still {
            // Closing a gap undoes only a step of rest. If it undid all, the heap would throw a body
            // back out of a hole that is too small for it, and the body would try again for ever.
            body.next_rested = body.next_rested.saturating_sub(2) * u8::from(body.is_weary);
            let ahead = most(1.0 - body.squeezes[0] * (1.0 / AHEAD_SQUEEZE), 0.0);
            let aside = most(1.0 - body.squeezes[1] * (1.0 / ASIDE_SQUEEZE), 0.0);
            body.step += body.wish * ahead + body.wish.perp() * (aside * SIDESTEP * body.swerve);
        } else if body.step.length_squared() < grip * grip {
            body.step = Vec2::default();
        }
        body.step = body.step.at_most(body.pace);
        body.shift(Vec2::default());
    }
}

/// Parts the pairs that would overlap after their steps, and keeps only those that are close.
pub(super) fn part(bodies: &mut [Body], pairs: &mut Vec<[u32; 2]>) {
    for _ in 0..MOST_PASSES {
        let (mut has_parted, mut kept) = (false, 0);
        for place in 0..pairs.len() {
            let pair = pairs[place];
            let Ok([a, b]) = bodies.get_disjoint_mut(pair.map(|id| id as usize)) else { continue };
            let (offset, touching) =
                ((b.position - a.position) + (b.step - a.step), a.radius + b.radius);
            if offset.length_squared() < touching * touching * (1.0 - SLOP) {
                // The heavier moves less.
                let (normal, distance) = between(pair, offset);
                let push =
                    normal * ((touching - distance) / (a.radius * a.radius + b.radius * b.radius));
                a.shift(push * -(b.radius * b.radius));
                b.shift(push * (a.radius * a.radius));
                has_parted = true;
            }
            // Unlike `retain`, this does not branch.
            pairs[kept] = pair;
            kept += usize::from(offset.length_squared() < touching * touching * 1.25);
        }
        pairs.truncate(kept);
        if !has_parted {
            return;
        }
    }
}
