use std::thread::{self, JoinHandle};

use anyhow::Result;

/// Writes on a thread, so that a slow disk drops no frame. Writes happen in order.
#[derive(Default)]
pub(super) struct Writer {
    job: Option<JoinHandle<Result<()>>>,
    has_complained: bool,
}

impl Writer {
    pub(super) fn start(&mut self, job: impl FnOnce() -> Result<()> + Send + 'static) {
        let earlier = self.job.take();
        self.job = Some(thread::spawn(move || {
            // Whatever became of it, it is about to be done again.
            let _ = earlier.map(JoinHandle::join);
            job()
        }));
    }

    /// The first failure, once.
    pub(super) fn complaint(&mut self) -> Option<anyhow::Error> {
        let error = self.job.take_if(|job| job.is_finished())?.join().ok()?.err()?;
        (!std::mem::replace(&mut self.has_complained, true)).then_some(error)
    }

    /// Waits for the last write.
    pub(super) fn finish(self) -> Result<()> {
        self.job.and_then(|job| job.join().ok()).unwrap_or(Ok(()))
    }
}
