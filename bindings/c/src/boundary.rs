//! Where C's pointers become Rust's references, and a panic becomes a status.
//!
//! A pointer to one thing is taken as an `Option` of a reference, which needs no `unsafe`. Arrays and
//! strings go through the macros here, which trust the contract at the top of the header. So they
//! are only for the parameters of an exported function, and that must be marked `unsafe`.

use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::status::*;

/// The body of a function that gives a status. It refuses the named pointers if they are null.
macro_rules! call {
    (|$($pointer:ident),+| $body:expr) => {
        $crate::boundary::guard(|| {
            $(let $pointer = $pointer.ok_or_else(|| $crate::boundary::null(stringify!($pointer)))?;)+
            $body;
            Ok(())
        })
    };
}

/// The caller's array, as a slice.
macro_rules! array {
    ($items:ident, $count:ident) => {
        // SAFETY: The caller passes null, or that many items, which the call does not write.
        unsafe { $crate::boundary::array($items, $count, stringify!($items)) }?
    };
}

/// The caller's array, to write.
macro_rules! array_mut {
    ($items:ident, $count:ident) => {
        // SAFETY: The caller passes null, or that many items, which no other argument overlaps.
        unsafe { $crate::boundary::array_mut($items.cast(), $count, stringify!($items)) }?
    };
}

/// The caller's string.
macro_rules! string {
    ($text:ident) => {
        // SAFETY: The caller passes null, or bytes that end in a zero.
        unsafe { $crate::boundary::string($text, stringify!($text)) }?
    };
}

/// The caller's room for a list or a text.
macro_rules! buffer {
    ($items:ident, $capacity:ident, $count:ident) => {
        // SAFETY: As for `array_mut`.
        unsafe { $crate::boundary::Buffer::new($items, $capacity, $count, stringify!($items)) }?
    };
}

#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> RumboStatus {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => RUMBO_OK,
        Ok(Err(failure)) => failure.0,
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str);
            let cause = cause.or(panic.downcast_ref().copied()).unwrap_or("no cause was given");
            fail(RUMBO_ERROR_PANIC, format_args!("rumbo panicked: {cause}")).0
        }
    }
}

#[cold]
pub(crate) fn null(name: &str) -> Failure {
    fail(RUMBO_ERROR_NULL, format_args!("`{name}` is null"))
}

/// Gives a value to the caller, until it comes back to its free function. The header lets threads
/// share it.
pub(crate) fn handle<T: Send + Sync>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

pub(crate) unsafe fn array<'a, T>(items: *const T, count: u32, name: &str) -> Outcome<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if items.is_null() => Err(null(name)),
        // SAFETY: The caller vouches for a pointer that is not null.
        _ => Ok(unsafe { std::slice::from_raw_parts(items, count as usize) }),
    }
}

pub(crate) unsafe fn array_mut<'a, T>(
    items: *mut T,
    count: u32,
    name: &str,
) -> Outcome<&'a mut [T]> {
    match count {
        0 => Ok(&mut []),
        _ if items.is_null() => Err(null(name)),
        // SAFETY: As in `array`.
        _ => Ok(unsafe { std::slice::from_raw_parts_mut(items, count as usize) }),
    }
}

pub(crate) unsafe fn string<'a>(text: *const c_char, name: &str) -> Outcome<&'a str> {
    if text.is_null() {
        return Err(null(name));
    }
    // SAFETY: As in `array`.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|error| refuse(format_args!("`{name}` is not UTF-8: {error}")))
}

/// An array of the caller's, and the place for the length of what belongs in it.
pub(crate) struct Buffer<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    count: &'a mut u32,
}

impl<'a, T> Buffer<'a, T> {
    pub(crate) unsafe fn new(
        items: *mut T,
        capacity: u32,
        count: &'a mut u32,
        name: &str,
    ) -> Outcome<Self> {
        // SAFETY: The caller vouches for the array.
        Ok(Self { room: unsafe { array_mut(items.cast(), capacity, name) }?, count })
    }

    pub(crate) fn fill(mut self, items: impl IntoIterator<Item: Into<T>>) -> Outcome {
        let mut items = items.into_iter().fuse();
        let written = self
            .room
            .iter_mut()
            .zip(&mut items)
            .map(|(place, item)| place.write(item.into()))
            .count();
        let left = match items.size_hint() {
            (least, Some(most)) if least == most => least,
            _ => items.count(),
        };
        self.report(written + left)
    }

    fn report(&mut self, count: usize) -> Outcome {
        let too_large = |_| fail(RUMBO_ERROR_TOO_LARGE, "the result has 2^32 items or more");
        *self.count = u32::try_from(count).map_err(too_large)?;
        let capacity = self.room.len();
        if count > capacity {
            let cause =
                format_args!("the result has {count} items, and there is room for {capacity}");
            return Err(fail(RUMBO_ERROR_TOO_SMALL, cause));
        }
        Ok(())
    }
}

impl Buffer<'_, c_char> {
    /// Writes as many whole characters as fit before a zero.
    pub(crate) fn text(mut self, text: &str) -> Outcome {
        let end = (0..self.room.len().min(text.len() + 1)).rfind(|&end| text.is_char_boundary(end));
        for (place, byte) in
            self.room.iter_mut().zip(text.bytes().take(end.unwrap_or(0)).chain([0]))
        {
            place.write(byte as c_char);
        }
        self.report(text.len() + 1)
    }

    pub(crate) fn lines(self, lines: impl IntoIterator<Item: Display>) -> Outcome {
        self.text(&lines.into_iter().map(|line| format!("{line}\n")).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message() -> &'static str {
        // SAFETY: It is a string, which is read before the next call.
        unsafe { string(rumbo_message(), "message") }.unwrap()
    }

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(message(), "");
        assert_eq!(guard(|| panic!("plain")), RUMBO_ERROR_PANIC);
        assert_eq!(message(), "rumbo panicked: plain");
        assert_eq!(guard(|| panic!("number {}", std::hint::black_box(7))), RUMBO_ERROR_PANIC);
        assert_eq!(message(), "rumbo panicked: number 7");
    }

    #[test]
    fn text_is_cut_between_characters() {
        for (capacity, kept) in [(1, ""), (2, "a"), (3, "a"), (4, "aé"), (9, "aé")] {
            let (mut room, mut count) = ([1; 9], 0);
            let start = room.as_mut_ptr();
            // SAFETY: The array has that much room.
            let buffer = unsafe { Buffer::new(start, capacity, &mut count, "room") }.unwrap();
            assert_eq!((buffer.text("aé").is_ok(), count), (capacity >= 4, 4));
            // SAFETY: A zero was written.
            assert_eq!(unsafe { string(start, "room") }.unwrap(), kept);
        }
    }
}
