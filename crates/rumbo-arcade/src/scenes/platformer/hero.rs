//! How the hero runs and jumps. The mover does the rest.

use rumbo::{Mover, Step, Turn, Walls};

use crate::shell::scene::Point;

pub(super) const RADIUS: f32 = 9.0;
pub(super) const RUN_SPEED: f32 = 220.0;
const ACCELERATION: f32 = 2200.0;
const GRAVITY: f32 = 1500.0;
const JUMP_SPEED: f32 = 560.0;
/// Letting go of jump cuts the climb to this, for a short hop.
const HOP_SPEED: f32 = 220.0;
const TOP_FALL_SPEED: f32 = 700.0;
/// Seconds for which a jump still counts after the floor has gone, or before it has come.
const LENIENCE: f32 = 0.1;

/// What the player is asking for.
#[derive(Clone, Copy, Default)]
pub(super) struct Wish {
    /// From -1 to 1.
    pub(super) run: f32,
    pub(super) jump: bool,
    pub(super) drop: bool,
}

pub(super) struct Hero {
    mover: Mover,
    pub(super) step: Step,
    /// Seconds left in which it may jump, and in which it wants to.
    may_jump: f32,
    wants_jump: f32,
}

impl Hero {
    pub(super) fn new(position: Point) -> Self {
        let mover = Mover::new(position, RADIUS).floors([0.0, -1.0], Turn::from_degrees(50.0));
        Self { mover, step: Step::default(), may_jump: 0.0, wants_jump: 0.0 }
    }

    pub(super) fn position(&self) -> Point {
        self.mover.position()
    }

    pub(super) fn press_jump(&mut self) {
        self.wants_jump = LENIENCE;
    }

    pub(super) fn press_drop(&mut self) {
        self.mover.drop_through();
    }

    pub(super) fn advance(&mut self, walls: &Walls, wish: Wish, dt: f32) {
        let [mut run, mut fall] = self.step.velocity();
        run += (wish.run * RUN_SPEED - run).clamp(-ACCELERATION * dt, ACCELERATION * dt);
        fall = (fall + GRAVITY * dt).min(TOP_FALL_SPEED);
        if !wish.jump {
            fall = fall.max(-HOP_SPEED);
        }
        self.may_jump = if self.step.floor().is_some() { LENIENCE } else { self.may_jump - dt };
        if self.may_jump > 0.0 && self.wants_jump > 0.0 {
            // Off a rising lift, it jumps that much faster.
            fall = (self.step.carried()[1] / dt).min(0.0) - JUMP_SPEED;
            (self.may_jump, self.wants_jump) = (0.0, 0.0);
        }
        self.wants_jump -= dt;
        if wish.drop {
            self.press_drop();
        }
        self.step = self.mover.step(walls, [run, fall], dt);
    }
}
