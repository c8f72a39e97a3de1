//! Tells the user how long work is going, on standard error.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const BETWEEN_LINES: Duration = Duration::from_secs(5);
const SHORT: Duration = Duration::from_secs(1);

pub(crate) struct Progress {
    bar: ProgressBar,
    /// From when the bar shows, if it does not yet.
    shows_from: Option<Instant>,
    /// When to write the next line, where a bar cannot be drawn.
    next_line: Option<Instant>,
}

impl Progress {
    /// A bar on a terminal, and nothing elsewhere: for work that is known to be short.
    pub(crate) fn on_terminal(steps: u64) -> Self {
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent}%, {eta} left");
        let bar =
            ProgressBar::new(steps).with_prefix("Rendering").with_finish(ProgressFinish::AndClear);
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar, shows_from: None, next_line: None }
    }

    /// A bar on a terminal, and a line every few seconds in a log.
    pub(crate) fn anywhere(steps: u64) -> Self {
        let next_line = (!io::stderr().is_terminal()).then(|| Instant::now() + BETWEEN_LINES);
        Self { next_line, ..Self::on_terminal(steps) }
    }

    /// As `anywhere`, but it shows nothing for work that turns out to be short.
    pub(crate) fn if_long(verb: &'static str, steps: u64) -> Self {
        let progress = Self::anywhere(steps);
        progress.bar.set_draw_target(ProgressDrawTarget::hidden());
        progress.bar.set_prefix(verb);
        Self { shows_from: Some(Instant::now() + SHORT), ..progress }
    }

    pub(crate) fn step(&mut self) {
        if self.shows_from.take_if(|from| *from <= Instant::now()).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(1);
        if let Some(due) = self.next_line.as_mut().filter(|due| **due <= Instant::now()) {
            *due = Instant::now() + BETWEEN_LINES;
            let percent = self.bar.position() * 100 / self.bar.length().unwrap_or(1).max(1);
            // The work is worth finishing even if nobody is listening.
            let _ = writeln!(io::stderr(), "{}: {percent}%", self.bar.prefix());
        }
    }
}
