//! Follows a stage's file as it is saved.
//!
//! It reads the file again and again. Unlike a watcher's events, that survives a folder being
//! replaced or a link being turned, and works on a network's disks.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rumbo_stage::Stage;

use super::Script;
use crate::files;

const BETWEEN_READS: Duration = Duration::from_millis(100);

/// The text, or why it cannot be read.
type Reading = Result<Script, String>;

pub(crate) struct Follower {
    path: PathBuf,
    name: String,
    /// What the caller was last told of.
    told: Reading,
    /// A save can be several writes and renames, so a change counts once it has been read twice.
    unsettled: Option<Reading>,
    read_at: Instant,
}

impl Follower {
    /// `None` if the stage did not come from a file.
    pub(crate) fn of(path: &Path, script: Script) -> Option<Self> {
        (path.is_file() && !files::is_standard_input(path)).then(|| Self {
            // A relative path would stay with a working folder that has been moved away.
            path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            name: script.name.clone(),
            told: Ok(script),
            unsettled: None,
            read_at: Instant::now(),
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn script(&self) -> Option<&Script> {
        self.told.as_ref().ok()
    }

    /// Call it each frame. After a save it gives the stage, or else lines on what is wrong.
    pub(crate) fn poll(&mut self) -> Option<Result<Stage, String>> {
        if self.read_at.elapsed() < BETWEEN_READS {
            return None;
        }
        self.read_at = Instant::now();
        let reading = match Script::read(&self.path) {
            Ok(script) => Ok(Script { name: self.name.clone(), ..script }),
            Err(error) => Err(format!("{error:#}")),
        };
        if self.unsettled.take().as_ref() != Some(&reading) {
            self.unsettled = Some(reading).filter(|reading| *reading != self.told);
            return None;
        }
        self.told = reading;
        let script = match &self.told {
            Ok(script) => script,
            Err(fault) => return Some(Err(fault.clone())),
        };
        let stage =
            script.parse().inspect(|_| _ = writeln!(io::stderr(), "Reloaded {}", script.name));
        Some(stage.map_err(|error| {
            error.diagnostics().iter().map(|line| format!("Line {line}\n")).collect()
        }))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn it_follows_a_file_whose_folder_is_replaced() {
        let home = tempfile::tempdir().unwrap();
        let (folder, path) = (home.path().join("stages"), home.path().join("stages/a.toml"));
        let save = |width: u32| {
            let ship = "formation = [{ at = [5, 5], grid = 'a', spacing = [1, 1] }]";
            let text =
                format!("rumbo = 1\nsize = [{width}, 9]\nwave = [{{ slots = 'a' }}]\n{ship}");
            fs::create_dir(&folder).and_then(|()| fs::write(&path, text)).unwrap();
        };
        save(10);
        let mut follower = Follower::of(&path, Script::read(&path).unwrap()).unwrap();
        let mut poll_twice = || {
            [(); 2].map(|()| {
                follower.read_at -= BETWEEN_READS;
                follower.poll().map(|stage| stage.ok().map(|stage| stage.size()[0]))
            })
        };
        assert_eq!(poll_twice(), [None, None]);
        fs::remove_dir_all(&folder).unwrap();
        assert_eq!(poll_twice(), [None, Some(None)]);
        save(20);
        assert_eq!(poll_twice(), [None, Some(Some(20.0))]);
        assert_eq!(poll_twice(), [None, None]);
    }
}
