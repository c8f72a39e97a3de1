//! The files that a level still needs.

use std::collections::{BTreeSet, VecDeque};

use crate::error::{LevelError, LevelErrorKind::Unreadable, Result};
use crate::limits::{self, MAX_FILES};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Tileset,
    Template,
    Level,
    Map,
    Project,
}

impl Role {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Tileset => "tileset",
            Self::Template => "template",
            Self::Level => "level",
            Self::Map => "map",
            Self::Project => "project",
        }
    }
}

pub(crate) struct Link {
    pub(crate) role: Role,
    pub(crate) path: String,
    pub(crate) asked_by: String,
}

impl Link {
    pub(crate) fn unreadable(&self, reason: impl std::fmt::Display) -> LevelError {
        let cause = format!("cannot read the {} {}: {reason}", self.role.noun(), self.path);
        Unreadable.because(cause).in_file(&self.asked_by)
    }
}

#[derive(Default)]
pub(crate) struct Links {
    pub(crate) waiting: VecDeque<Link>,
    seen: BTreeSet<(Role, String)>,
}

impl Links {
    /// Asks for `link`, which is relative to `asked_by`. Gives its path as the resolver will get it.
    pub(crate) fn follow(&mut self, role: Role, link: &str, asked_by: &str) -> Result<String> {
        let path = beside(asked_by, link);
        if self.seen.insert((role, path.clone())) {
            self.waiting.push_back(Link { role, path: path.clone(), asked_by: asked_by.into() });
        }
        if self.seen.len() > MAX_FILES {
            return Err(limits::too_many(MAX_FILES, "linked files"));
        }
        Ok(path)
    }
}

/// Works on the text alone, since the files may be on a server or in an archive.
pub(crate) fn beside(file: &str, link: &str) -> String {
    let is_absolute = link.starts_with(['/', '\\']) || link.get(1..2) == Some(":");
    let folder = file.rfind(['/', '\\']).filter(|_| !is_absolute).map_or("", |end| &file[..=end]);
    let whole = [folder, link].concat();
    let mut parts = Vec::new();
    for part in whole.split(['/', '\\']) {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|&last| !matches!(last, ".." | "")) => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::beside;

    #[test]
    fn a_link_is_relative_to_the_file_that_holds_it() {
        for (file, link, expected) in [
            ("a.tmx", "b.tsx", "b.tsx"),
            ("maps/a.tmx", "../sets/./b.tsx", "sets/b.tsx"),
            ("./a.tmx", "../../b.tsx", "../../b.tsx"),
            ("/maps/a.tmx", "..\\b.tsx", "/b.tsx"),
            ("maps/a.tmx", "/sets/b.tsx", "/sets/b.tsx"),
            ("maps\\a.tmx", "C:\\b.tsx", "C:/b.tsx"),
            ("pack://maps/a.tmx", "b.tsx", "pack://maps/b.tsx"),
        ] {
            assert_eq!(beside(file, link), expected);
        }
    }
}
