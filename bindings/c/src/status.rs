//! Status codes, and the message that goes with them.

use std::cell::RefCell;
use std::ffi::c_char;
use std::fmt::{Display, Write};

use rumbo::aim::{AimError, AimErrorKind};
use rumbo::{CircleError, CircleErrorKind, WallError, WallErrorKind};
use rumbo_levels::{LevelError, LevelErrorKind};
use rumbo_nav::{NavError, NavErrorKind};
use rumbo_stage::{SaveError, StageError};

/// Zero for success, more for a question that has no answer, and less for an error. Later releases
/// may add codes.
pub type RumboStatus = i32;

pub const RUMBO_OK: RumboStatus = 0;
/// Nothing was found.
pub const RUMBO_NONE: RumboStatus = 1;
/// A search has more to do.
pub const RUMBO_PENDING: RumboStatus = 2;
/// No shot can catch the target.
pub const RUMBO_TOO_FAST: RumboStatus = 3;
/// The shot would meet the target beyond the gun's range.
pub const RUMBO_OUT_OF_RANGE: RumboStatus = 4;
/// The barrel cannot point that way.
pub const RUMBO_OUT_OF_ARC: RumboStatus = 5;
/// The target is gone before a shot can meet it.
pub const RUMBO_PATH_ENDS: RumboStatus = 6;
/// The shot is in one of the turret's no-fire zones.
pub const RUMBO_NO_FIRE_ZONE: RumboStatus = 7;
/// There is no room for the disc near the start of a route.
pub const RUMBO_START_BLOCKED: RumboStatus = 8;
/// The disc would overlap a wall at every goal.
pub const RUMBO_GOAL_BLOCKED: RumboStatus = 9;
/// No way to a goal is wide enough for the disc.
pub const RUMBO_UNREACHABLE: RumboStatus = 10;
/// A pointer is null.
pub const RUMBO_ERROR_NULL: RumboStatus = -1;
/// Nothing has that id, index or name.
pub const RUMBO_ERROR_BAD_ID: RumboStatus = -2;
/// A number, a shape or a string was refused.
pub const RUMBO_ERROR_BAD_ARGUMENT: RumboStatus = -3;
/// The result does not fit your array. Its count says how much room it needs.
pub const RUMBO_ERROR_TOO_SMALL: RumboStatus = -4;
/// The input is past one of rumbo's limits.
pub const RUMBO_ERROR_TOO_LARGE: RumboStatus = -5;
/// A stage, level or save cannot be read.
pub const RUMBO_ERROR_BAD_FILE: RumboStatus = -6;
/// A fault in rumbo. Free the handles that the call could change.
pub const RUMBO_ERROR_PANIC: RumboStatus = -7;

thread_local! {
    /// Empty, or ending in a zero.
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Why this thread's last call gave a status other than RUMBO_OK, RUMBO_NONE or RUMBO_PENDING.
///
/// It is never null, and lasts until the next such call. Do not free it. The wording may change.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_message() -> *const c_char {
    let text = MESSAGE.try_with(|text| (!text.borrow().is_empty()).then(|| text.borrow().as_ptr()));
    text.ok().flatten().map_or(c"".as_ptr(), |text| text.cast())
}

/// Any status but success. Its message has been stored.
#[derive(Debug)]
pub(crate) struct Failure(pub(crate) RumboStatus);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[cold]
pub(crate) fn fail(status: RumboStatus, message: impl Display) -> Failure {
    // A thread that is ending may have nowhere to keep it.
    let _ = MESSAGE.try_with(|text| {
        let mut text = text.borrow_mut();
        text.clear();
        write!(text, "{message}\0")
    });
    Failure(status)
}

/// The answer to a question that may have none.
pub(crate) fn found<T>(answer: Option<T>) -> Outcome<T> {
    answer.ok_or(Failure(RUMBO_NONE))
}

/// The item that an id was looked up for.
pub(crate) fn known<T>(item: Option<T>, sort: &str, id: impl Display) -> Outcome<T> {
    item.ok_or_else(|| fail(RUMBO_ERROR_BAD_ID, format_args!("there is no {sort} {id}")))
}

/// The item that a name was looked up for. The message lists the names that there are.
pub(crate) fn named<'a, T>(
    item: Option<T>,
    sort: &str,
    name: &str,
    names: impl Iterator<Item = &'a str>,
) -> Outcome<T> {
    item.ok_or_else(|| {
        let names: Vec<_> = names.collect();
        fail(
            RUMBO_ERROR_BAD_ID,
            format_args!("there is no {sort} `{name}` among: {}", names.join(", ")),
        )
    })
}

/// An id as an index, if it is one of `count`.
pub(crate) fn below(count: usize, sort: &str, id: u32) -> Outcome<usize> {
    known(Some(id as usize).filter(|&index| index < count), sort, id)
}

pub(crate) fn refuse(cause: impl Display) -> Failure {
    fail(RUMBO_ERROR_BAD_ARGUMENT, cause)
}

pub(crate) fn nav_status(kind: NavErrorKind) -> RumboStatus {
    match kind {
        NavErrorKind::StartBlocked => RUMBO_START_BLOCKED,
        NavErrorKind::GoalBlocked => RUMBO_GOAL_BLOCKED,
        NavErrorKind::Unreachable => RUMBO_UNREACHABLE,
        NavErrorKind::TooLarge => RUMBO_ERROR_TOO_LARGE,
        _ => RUMBO_ERROR_BAD_ARGUMENT,
    }
}

macro_rules! status_of {
    (|$error:ident: $type:ty| $status:expr) => {
        impl From<$type> for Failure {
            fn from($error: $type) -> Self {
                fail($status, $error)
            }
        }
    };
}

status_of!(|error: AimError| match error.kind() {
    AimErrorKind::TooFast => RUMBO_TOO_FAST,
    AimErrorKind::OutOfRange => RUMBO_OUT_OF_RANGE,
    AimErrorKind::OutOfArc => RUMBO_OUT_OF_ARC,
    AimErrorKind::PathEnds => RUMBO_PATH_ENDS,
    AimErrorKind::NoFireZone => RUMBO_NO_FIRE_ZONE,
    _ => RUMBO_ERROR_BAD_ARGUMENT,
});
status_of!(|error: WallError| match error.kind() {
    WallErrorKind::Missing | WallErrorKind::MissingSolid | WallErrorKind::MissingTile =>
        RUMBO_ERROR_BAD_ID,
    WallErrorKind::TooMany => RUMBO_ERROR_TOO_LARGE,
    _ => RUMBO_ERROR_BAD_ARGUMENT,
});
status_of!(|error: CircleError| match error.kind() {
    CircleErrorKind::TooMany => RUMBO_ERROR_TOO_LARGE,
    _ => RUMBO_ERROR_BAD_ARGUMENT,
});
status_of!(|error: LevelError| match error.kind() {
    LevelErrorKind::BadOption => RUMBO_ERROR_BAD_ARGUMENT,
    LevelErrorKind::TooLarge => RUMBO_ERROR_TOO_LARGE,
    _ => RUMBO_ERROR_BAD_FILE,
});
status_of!(|error: NavError| nav_status(error.kind()));
status_of!(|error: StageError| RUMBO_ERROR_BAD_FILE);
status_of!(|error: SaveError| RUMBO_ERROR_BAD_FILE);
