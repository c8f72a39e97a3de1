//! The high scores on disk, which several games may share at once.

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use rumbo_arcade::Scores;

use crate::files;

pub(super) struct ScoreFile {
    folder: PathBuf,
}

impl ScoreFile {
    pub(super) fn in_data_folder() -> Result<Self> {
        Ok(Self { folder: dirs::data_dir().context("there is no data folder")?.join("rumbo") })
    }

    /// `notes` gets what the user should be told.
    pub(super) fn load(&self, notes: &mut Vec<String>) -> Result<Scores> {
        let _lock = self.lock()?;
        self.read(notes)
    }

    /// Merges `scores` with whatever has been saved since they were loaded.
    pub(super) fn add(&self, scores: &Scores, notes: &mut Vec<String>) -> Result<()> {
        let _lock = self.lock()?;
        let mut all = self.read(notes)?;
        all.merge(scores);
        files::save(&self.path(), all.to_text())
    }

    fn path(&self) -> PathBuf {
        self.folder.join("scores.toml")
    }

    /// It is a file of its own, because saving replaces the scores' file.
    fn lock(&self) -> Result<File> {
        let lock = || -> Result<File> {
            fs::create_dir_all(&self.folder)?;
            let file = File::create(self.folder.join("scores.lock"))?;
            file.lock()?;
            Ok(file)
        };
        lock().with_context(|| format!("cannot write in {}", self.folder.display()))
    }

    fn read(&self, notes: &mut Vec<String>) -> Result<Scores> {
        let (path, mut bytes) = (self.path(), Vec::new());
        let context = || format!("cannot read {}", path.display());
        if !path.try_exists().with_context(context)? {
            return Ok(Scores::default());
        }
        let limit = Scores::MAX_BYTES as u64 + 1;
        let read = File::open(&path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
        read.with_context(context)?;
        let cause = match Scores::parse(&files::decode(&bytes)) {
            Ok(scores) => return Ok(scores),
            Err(cause) if cause.is_newer() => bail!("{}: {cause}", path.display()),
            Err(cause) => cause,
        };
        let mut names =
            (1..).map(|number| self.folder.join(format!("scores.damaged-{number}.toml")));
        let aside = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        fs::rename(&path, &aside).with_context(|| format!("{} is damaged", path.display()))?;
        notes.push(format!("damaged high scores were set aside as {} ({cause})", aside.display()));
        Ok(Scores::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one(points: u32) -> Scores {
        let entry = format!("{{ points = {points}, stage = 1, won = false, seed = '1' }}");
        Scores::parse(&format!("rumbo_scores = 1\nscore = [{entry}]")).unwrap()
    }

    fn scratch() -> (tempfile::TempDir, ScoreFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = ScoreFile { folder: folder.path().into() };
        (folder, file)
    }

    #[test]
    fn games_that_save_at_once_lose_no_score() {
        let (_folder, file) = scratch();
        let mut all = Scores::default();
        std::thread::scope(|scope| {
            for points in 1..=10 {
                let file = &file;
                all.merge(&one(points));
                scope.spawn(move || file.add(&one(points), &mut Vec::new()).unwrap());
            }
        });
        assert_eq!(file.load(&mut Vec::new()).unwrap(), all);
    }

    #[test]
    fn each_damaged_file_is_set_aside_whole() {
        let ((_folder, file), mut notes) = (scratch(), Vec::new());
        let damages: [&[u8]; 3] = [b"", b"\xff\x00", b"rumbo_scores = 1\n[[score]]\npoints = 7"];
        for damage in damages {
            fs::write(file.path(), damage).unwrap();
            file.add(&one(5), &mut notes).unwrap();
            assert_eq!(file.load(&mut notes).unwrap(), one(5));
        }
        for (number, damage) in (1..).zip(damages) {
            let name = format!("scores.damaged-{number}.toml");
            assert_eq!(fs::read(file.folder.join(&name)).unwrap(), damage);
            assert!(notes[number - 1].contains(&name));
        }
    }

    #[test]
    fn a_newer_file_is_left_alone() {
        let (_folder, file) = scratch();
        fs::write(file.path(), "rumbo_scores = 2\nplayers = 2").unwrap();
        assert!(
            file.add(&one(5), &mut Vec::new()).unwrap_err().to_string().contains("version is 2")
        );
        assert_eq!(fs::read_to_string(file.path()).unwrap(), "rumbo_scores = 2\nplayers = 2");
    }
}
