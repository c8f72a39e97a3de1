//! Tells the user how a long render is going, on standard error.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const BETWEEN_LINES: Duration = Duration::from_secs(5);

pub(crate) struct Progress {
    bar: ProgressBar,
    /// When to write the next line, where a bar cannot be drawn.
    next_line: Option<Instant>,
}

impl Progress {
    /// A bar on a terminal, and nothing elsewhere: for work that is known to be short.
    pub(crate) fn on_terminal(steps: u64) -> Self {
        let style = ProgressStyle::with_template("Rendering {wide_bar} {percent}%, {eta} left");
        let bar = ProgressBar::new(steps).with_finish(ProgressFinish::AndClear);
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar, next_line: None }
    }

    /// A bar on a terminal, and a line every few seconds in a log.
    pub(crate) fn anywhere(steps: u64) -> Self {
        let next_line = (!io::stderr().is_terminal()).then(|| Instant::now() + BETWEEN_LINES);
        Self { next_line, ..Self::on_terminal(steps) }
    }

    pub(crate) fn step(&mut self) {
        self.bar.inc(1);
        if let Some(due) = self.next_line.as_mut().filter(|due| **due <= Instant::now()) {
            *due = Instant::now() + BETWEEN_LINES;
            let percent = self.bar.position() * 100 / self.bar.length().unwrap_or(1).max(1);
            // A render is worth finishing even if nobody is listening.
            let _ = writeln!(io::stderr(), "Rendering: {percent}%");
        }
    }
}
