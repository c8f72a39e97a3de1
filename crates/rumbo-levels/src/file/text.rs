//! The one place where bytes become text.

use std::borrow::Cow;

/// UTF-8, or UTF-16 if the bytes start with its mark.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
