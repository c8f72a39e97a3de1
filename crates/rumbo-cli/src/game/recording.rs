//! Replay files: reading one, and keeping one up to date during play.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rumbo_arcade::{Game, Replay};

use crate::files;
use crate::text::printable;

const SECONDS_BETWEEN_SAVES: f32 = 5.0;

pub(crate) fn read(path: &Path) -> Result<(Replay, String)> {
    let source = files::read_at_most(path, (Replay::MAX_BYTES >> 20) as u64)?;
    let replay = Replay::parse(&source.text());
    let name = printable(&source.name);
    Ok((replay.map_err(|cause| anyhow!("{name}: {}", printable(&cause.to_string())))?, name))
}

pub(crate) struct Recording {
    path: PathBuf,
    /// When it was last saved: what was on screen, and how many seconds of play ago.
    screen: &'static str,
    seconds: f32,
    /// On a thread, so that a slow disk drops no frame.
    saving: Option<JoinHandle<Result<()>>>,
    has_warned: bool,
}

impl Recording {
    /// Fails now, rather than after a game, if the file cannot be written or must not be.
    pub(crate) fn to(path: &Path) -> Result<Self> {
        ensure!(!files::is_standard_input(path), "a replay is saved to a file, not to `-`");
        files::check_writable(path)?;
        if path.metadata().is_ok_and(|file| file.len() > 0) && read(path).is_err() {
            bail!(
                "{} is not a replay that can be read, so it will not be replaced",
                path.display()
            );
        }
        Ok(Self {
            path: path.into(),
            screen: "title",
            seconds: 0.0,
            saving: None,
            has_warned: false,
        })
    }

    /// Saves now and then, so that little is lost if the program is killed. Gives any bad news.
    pub(super) fn keep_up(&mut self, game: &Game, dt: f32) -> Option<String> {
        let screen = game.status().screen;
        self.seconds += if screen == "playing" { dt } else { 0.0 };
        let has_stopped = screen != self.screen && screen != "playing";
        if self.saving.is_none() {
            self.screen = screen;
            if has_stopped || self.seconds > SECONDS_BETWEEN_SAVES {
                let (path, replay) = (self.path.clone(), game.replay());
                let text = (!replay.is_empty()).then(|| replay.to_text());
                self.saving = text.map(|text| thread::spawn(move || files::save(&path, text)));
                self.seconds = 0.0;
            }
        }
        let saved = self.saving.take_if(|saving| saving.is_finished()).map(JoinHandle::join);
        let note = match saved {
            Some(Ok(Err(error))) => format!("{error:#}"),
            _ if game.is_replay_full() => {
                "the replay is at its limit, so recording has stopped".into()
            }
            _ => return None,
        };
        (!std::mem::replace(&mut self.has_warned, true)).then_some(note)
    }

    pub(super) fn finish(self, game: &Game) -> Result<()> {
        // Whatever became of it, it is about to be done again.
        let _ = self.saving.map(JoinHandle::join);
        let replay = game.replay();
        if replay.is_empty() {
            return Ok(writeln!(io::stdout(), "No game was recorded, so nothing was written.")?);
        }
        let text = replay.to_text();
        if let Err(error) = files::save(&self.path, &text) {
            let spare = rescue(&text).with_context(|| format!("{error:#}"))?;
            bail!("{error:#}; the replay is in {} instead", spare.display());
        }
        files::announce(&self.path)
    }
}

fn rescue(text: &str) -> Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("rumbo-").suffix(".replay").tempfile()?;
    file.write_all(text.as_bytes())?;
    Ok(file.keep()?.1)
}
