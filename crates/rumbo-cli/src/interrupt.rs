//! Puts off Ctrl-C while a temporary file exists, which it would leave behind.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Flags {
    /// While this is set, a signal ends the program as usual.
    is_idle: Arc<AtomicBool>,
    /// The signal that came, or 0.
    pending: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<Mutex<Flags>> = LazyLock::new(|| {
    let flags = Flags { is_idle: Arc::new(true.into()), pending: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // If this fails, the signal keeps its usual effect.
        let _ = flag::register_conditional_default(signal, flags.is_idle.clone())
            .and_then(|_| flag::register_usize(signal, flags.pending.clone(), signal as usize));
    }
    Mutex::new(flags)
});

/// A signal that comes during `work` takes effect after it.
pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let flags = FLAGS.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    flags.is_idle.store(false, SeqCst);
    let result = work();
    flags.is_idle.store(true, SeqCst);
    if let signal @ 1.. = flags.pending.load(SeqCst) {
        let _ = low_level::emulate_default_handler(signal as i32);
    }
    result
}
