use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use crate::files;

/// A file that is saved again and again. If something else writes it meanwhile, that is kept, and
/// this moves to a numbered name beside it.
pub(super) struct OwnFile {
    wanted: PathBuf,
    pub(super) path: PathBuf,
    /// As it was found, or last saved.
    stamp: Option<Stamp>,
}

type Stamp = (Option<SystemTime>, u64);

fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|file| (file.modified().ok(), file.len()))
}

impl OwnFile {
    /// What is there now will be replaced.
    pub(super) fn at(path: &Path) -> Self {
        Self { wanted: path.into(), path: path.into(), stamp: stamp(path) }
    }

    pub(super) fn save(&mut self, text: &str) -> Result<()> {
        if stamp(&self.path).is_some_and(|now| Some(now) != self.stamp) {
            let mut names = (2..).map(|number| self.numbered(number));
            self.path = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        }
        files::save(&self.path, text)?;
        self.stamp = stamp(&self.path);
        Ok(())
    }

    fn numbered(&self, number: u64) -> PathBuf {
        let mut name = self.wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        let ending = self.wanted.extension().unwrap_or_default();
        name.push(if ending.is_empty() { "" } else { "." });
        name.push(ending);
        self.wanted.with_file_name(name)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn all_that_share_a_name_are_kept_whoever_began_first() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.b.replay");
        fs::write(&path, "from an earlier sitting").unwrap();
        let [mut first, mut second] = [(); 2].map(|()| OwnFile::at(&path));
        first.save("1").unwrap();
        second.save("22").unwrap();
        OwnFile::at(&path).save("333").unwrap();
        first.save("1 and on").unwrap();
        second.save("22 and on").unwrap();
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        let texts = ["a.b.replay", "a.b-2.replay", "a.b-3.replay"].map(read);
        assert_eq!(texts, ["333", "22 and on", "1 and on"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
