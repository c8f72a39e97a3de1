//! Counts the nodes that queries visit, so that a test can check cost without a clock.

#[cfg(test)]
std::thread_local! {
    static VISITS: core::cell::Cell<usize> = const { core::cell::Cell::new(0) };
}

/// Does nothing outside tests.
#[inline(always)]
pub(crate) fn count() {
    #[cfg(test)]
    VISITS.set(VISITS.get() + 1);
}

#[cfg(test)]
pub(crate) fn during(work: impl FnOnce()) -> usize {
    VISITS.set(0);
    work();
    VISITS.get()
}
