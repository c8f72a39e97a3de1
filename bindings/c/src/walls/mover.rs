//! The character controller.

use rumbo::{Contact, Mover, Step, Turn};

use super::{RumboWallId, RumboWalls};
use crate::boundary::handle;
use crate::status::*;
use crate::values::*;

/// A circle that walks among walls: a kinematic character controller.
#[derive(Clone)]
pub struct RumboMover {
    mover: Mover,
    last: Step,
}

/// What happened to a mover in one step.
#[repr(C)]
pub struct RumboStep {
    pub position: RumboPoint,
    /// The velocity that is left, to start the next step from.
    pub velocity: RumboPoint,
    /// How far its floor carried it.
    pub carried: RumboPoint,
    /// The wall that it stands on, or RUMBO_NO_ID.
    pub floor: RumboWallId,
    /// Whether walls have left it too little room.
    pub is_crushed: RumboBool,
}

/// A wall that a mover stood on, pressed on or was pushed by.
#[repr(C)]
pub struct RumboContact {
    pub wall: RumboWallId,
    pub point: RumboPoint,
    /// The unit vector from that point toward the mover's centre.
    pub normal: RumboPoint,
    pub is_floor: RumboBool,
}

impl From<&Contact> for RumboContact {
    fn from(contact: &Contact) -> Self {
        let [point, normal] = [contact.point(), contact.normal()].map(Into::into);
        Self {
            wall: contact.wall().index() as u32,
            point,
            normal,
            is_floor: contact.is_floor().into(),
        }
    }
}

/// A mover seen from above, which slides along every wall alike.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_mover_new(
    x: f32,
    y: f32,
    radius: f32,
    mover: Option<&mut *mut RumboMover>,
) -> RumboStatus {
    call!(|mover| *mover =
        handle(RumboMover { mover: Mover::new([x, y], radius), last: Step::default() }))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_mover_clone(
    mover: Option<&RumboMover>,
    copy: Option<&mut *mut RumboMover>,
) -> RumboStatus {
    call!(|mover, copy| *copy = handle(mover.clone()))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_mover_free(mover: Option<Box<RumboMover>>) {
    drop(mover);
}

/// Gives it an up, and makes floors of walls that slope by at most `steepest`.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_mover_set_floors(
    mover: Option<&mut RumboMover>,
    up_x: f32,
    up_y: f32,
    steepest: RumboTurn,
) -> RumboStatus {
    call!(|mover| mover.mover = mover.mover.clone().floors([up_x, up_y], Turn::from_bits(steepest)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_mover_position(
    mover: Option<&RumboMover>,
    position: Option<&mut RumboPoint>,
) -> RumboStatus {
    call!(|mover, position| *position = mover.mover.position().into())
}

/// Puts it somewhere else, through any wall.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_mover_set_position(
    mover: Option<&mut RumboMover>,
    x: f32,
    y: f32,
) -> RumboStatus {
    call!(|mover| mover.mover.set_position([x, y]))
}

/// Lets it fall through the one-way walls that it is on.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_mover_drop_through(mover: Option<&mut RumboMover>) -> RumboStatus {
    call!(|mover| mover.mover.drop_through())
}

/// Lets walls that have moved carry and push it, then moves it for `dt` seconds. Gravity is yours.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_mover_step(
    mover: Option<&mut RumboMover>,
    walls: Option<&RumboWalls>,
    layers: u32,
    velocity_x: f32,
    velocity_y: f32,
    dt: f32,
    step: Option<&mut RumboStep>,
) -> RumboStatus {
    call!(|mover, walls, step| {
        let RumboMover { mover, last } = mover;
        *last = mover.step(walls.on(layers), [velocity_x, velocity_y], dt);
        *step = RumboStep {
            position: mover.position().into(),
            velocity: last.velocity().into(),
            carried: last.carried().into(),
            floor: id_or_none(last.floor().map(|floor| floor.wall().index())),
            is_crushed: last.is_crushed().into(),
        };
    })
}

/// The walls that it met in its last step, in order. There are at most eight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_mover_contacts(
    mover: Option<&RumboMover>,
    contacts: *mut RumboContact,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|mover, count| buffer!(contacts, capacity, count).fill(mover.last.contacts())?)
}
