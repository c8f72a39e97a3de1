//! A preview that follows its file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use rumbo_arcade::{Canvas, Input, Preview, Scene};

use super::Script;

/// A save can be several writes and renames. This lets them finish.
const SETTLING: Duration = Duration::from_millis(100);

pub(crate) struct Watched {
    preview: Preview,
    path: PathBuf,
    /// As last read. `None` while the file cannot be.
    script: Option<Script>,
    changes: Receiver<()>,
    read_at: Option<Instant>,
    _watcher: RecommendedWatcher,
}

impl Watched {
    pub(crate) fn new(preview: Preview, path: &Path, script: Script) -> Result<Self> {
        let (sender, changes) = mpsc::sync_channel(1);
        let watch = || -> Result<_> {
            let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
                // Reading the file is an event too. If the channel is full, a read is already due.
                if !event.is_ok_and(|event| event.kind.is_access()) {
                    let _ = sender.try_send(());
                }
            })?;
            // Folders, because saving by rename replaces the file: both a link's and its target's.
            for file in [std::path::absolute(path)?, path.canonicalize()?] {
                watcher.watch(file.parent().unwrap_or(&file), RecursiveMode::NonRecursive)?;
            }
            Ok(watcher)
        };
        let _watcher = watch().with_context(|| format!("cannot watch {}", script.name))?;
        // It may have been saved between loading and watching.
        let read_at = Some(Instant::now());
        Ok(Self {
            preview,
            path: path.to_owned(),
            script: Some(script),
            changes,
            read_at,
            _watcher,
        })
    }

    fn reload(&mut self) {
        match Script::read(&self.path) {
            Ok(script) if self.script.as_ref() == Some(&script) => {}
            Ok(script) => {
                match script.parse() {
                    Ok(stage) => {
                        self.preview.reload(&stage);
                        let _ = writeln!(io::stderr(), "Reloaded {}", script.name);
                    }
                    Err(error) => {
                        let lines = error.diagnostics().iter().map(|line| format!("Line {line}\n"));
                        self.preview.show_error(lines.collect());
                    }
                }
                self.script = Some(script);
            }
            Err(error) => {
                self.script = None;
                self.preview.show_error(format!("{error:#}"));
            }
        }
    }
}

impl Scene for Watched {
    fn input(&mut self, input: Input) {
        self.preview.input(input);
    }

    fn advance(&mut self, dt: f32) {
        if self.read_at.take_if(|due| *due <= Instant::now()).is_some() {
            self.reload();
        }
        if self.read_at.is_none() && self.changes.try_recv().is_ok() {
            self.read_at = Some(Instant::now() + SETTLING);
        }
        self.preview.advance(dt);
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.preview.draw(canvas);
    }
}
