use alloc::vec::Vec;

/// Empties `items`, with room for `len` and a little more. Doubling would break the limit on bytes
/// a circle.
#[inline]
pub(in crate::circles) fn make_room<T>(items: &mut Vec<T>, len: usize) {
    items.clear();
    if items.capacity() < len {
        *items = Vec::with_capacity(len + len / 32);
    }
}

/// Gives `items` that length. What they hold is left over from earlier use.
#[inline]
pub(super) fn set_len<T: Copy + Default>(items: &mut Vec<T>, len: usize) {
    if items.capacity() < len {
        make_room(items, len);
    }
    items.resize(len, T::default());
}
