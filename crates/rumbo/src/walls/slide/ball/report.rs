use arrayvec::ArrayVec;

use crate::math::vector::{narrow, offset};
use crate::walls::id::WallId;
use crate::walls::slide::gap::Gap;

/// What happened to a [`Mover`](crate::Mover) in one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub(super) velocity: [f32; 2],
    pub(super) carried: [f32; 2],
    pub(super) floor: Option<Contact>,
    pub(super) is_crushed: bool,
    contacts: ArrayVec<Contact, 8>,
}

/// A wall that a [`Mover`](crate::Mover) stood on, pressed on or was pushed by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    wall: WallId,
    point: [f32; 2],
    normal: [f32; 2],
    is_floor: bool,
}

impl Step {
    /// The velocity that is left, to start the next step from.
    ///
    /// It has lost whatever pressed on the walls that the mover ended against. On a floor that is
    /// the fall, and what is left is horizontal whatever the slope. A slope that is too steep takes
    /// only the horizontal speed toward it. It leaves out what moving walls did.
    #[must_use]
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity
    }

    /// What the mover stands on at the end. That may be one of two steep slopes that hold it up.
    #[doc(alias = "is_on_floor", alias = "grounded")]
    #[must_use]
    pub fn floor(&self) -> Option<Contact> {
        self.floor
    }

    /// The walls that it met, in order, each once and as last touched. Of more than eight, the last.
    #[must_use]
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// Whether walls have left it too little room, or it is in a solid with no way out nearby.
    #[must_use]
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    /// How far its floor carried it. Divide by `dt`, and add that to a jump off a lift.
    #[must_use]
    pub fn carried(&self) -> [f32; 2] {
        self.carried
    }

    pub(super) fn add(&mut self, contact: Contact) {
        if let Some(known) = self.contacts.iter_mut().find(|known| known.wall == contact.wall) {
            *known = contact;
            return;
        }
        if self.contacts.is_full() {
            self.contacts.remove(0);
        }
        self.contacts.push(contact);
    }
}

impl Contact {
    pub(super) fn new(gap: &Gap, centre: [f64; 2], is_floor: bool) -> Self {
        let point = narrow(offset(centre, gap.normal, -gap.distance));
        Self { wall: gap.wall.id(), point, normal: narrow(gap.normal), is_floor }
    }

    /// Which wall it is.
    #[must_use]
    pub fn wall(&self) -> WallId {
        self.wall
    }

    /// The point of the wall that was touched.
    #[must_use]
    pub fn point(&self) -> [f32; 2] {
        self.point
    }

    /// The unit vector from that point toward the mover's centre.
    #[must_use]
    pub fn normal(&self) -> [f32; 2] {
        self.normal
    }

    /// Whether the mover can stand on it. Never, for a mover with no [floors](crate::Mover::floors).
    #[must_use]
    pub fn is_floor(&self) -> bool {
        self.is_floor
    }
}
