//! Paths, and the rules that hold across their steps.

mod blocks;
mod laps;
mod steps;

use rumbo::Angle;

use blocks::Builder;

use super::checker::{Checker, Span};
use super::cues::Cues;
use super::names::Names;
use crate::file::{self, At, Bearing, StageFile};
use crate::limits;
use crate::plan::{Facing, Path, Role, Step, Variable};
use crate::shots::program::Pattern;

/// The names that the formulas of paths and waves have.
pub(super) const SCOPE: [(&str, Variable); 4] = [
    ("round", Variable::Round),
    ("ship", Variable::Ship),
    ("rank", Variable::Rank),
    ("random", Variable::Random),
];

pub(super) struct Paths<'a> {
    pub(super) names: Names<'a>,
    spans: Vec<Span>,
    pub(super) list: Vec<Path>,
}

impl Paths<'_> {
    pub(super) fn named(&self, name: &str) -> Option<&Path> {
        Some(&self.list[self.names.index(name)?])
    }

    /// The path that a wave, an attack or a part names at `span`.
    pub(super) fn find(&self, check: &mut Checker, name: &str, span: Span) -> Option<usize> {
        let index = check.find_at("path", name, span.clone(), &self.names)?;
        check.mention(Role::Path, name, span);
        self.check_speed(check, index);
        Some(index)
    }

    pub(super) fn find_each(&self, check: &mut Checker, names: &At<file::Names>) -> Vec<usize> {
        if names.as_slice().is_empty() {
            check.error(names.span(), "`path` needs at least one name");
        }
        let find = |name: &String| {
            let span = match self.names.index(name) {
                Some(_) => names.span(),
                None => check.narrow(names.span(), &format!("\"{name}\"")),
            };
            self.find(check, name, span)
        };
        names.as_slice().iter().filter_map(find).collect()
    }

    /// A path that only other paths use can take its speed from them.
    fn check_speed(&self, check: &mut Checker, index: usize) {
        if self.list[index].lacks_speed {
            let cause = format!("path `{}` moves, so it needs a `speed`", self.names.list[index]);
            check.error(self.spans[index].clone(), cause);
        }
    }
}

pub(super) fn load<'a>(
    check: &mut Checker,
    file: &'a StageFile,
    cues: &mut Cues<'a>,
    patterns: &[Pattern],
) -> Paths<'a> {
    let mut paths = Paths { names: Names::default(), spans: Vec::new(), list: Vec::new() };
    for name in file.path.keys() {
        check.name(name, name.span());
        paths.names.add(name);
        paths.spans.push(name.span());
    }
    let tables: Vec<&file::Path> = file.path.values().collect();
    let mut room = limits::EXPANDED_STEPS[1];
    for (index, table) in tables.iter().enumerate() {
        let builder = Builder::new(check, cues, patterns, (&paths.names, &tables), &mut room);
        let mut path = builder.build(index);
        place(check, file, table, &mut path);
        paths.list.push(path);
        if check.format == 1 {
            paths.check_speed(check, index);
        }
    }
    paths
}

/// Fills in what the path says beside its steps.
fn place(check: &mut Checker, file: &StageFile, table: &file::Path, path: &mut Path) {
    let angle = |degrees: f64| Angle::from_degrees(degrees as f32);
    path.start = table.start.as_ref().map(|start| check.place("start", start, &SCOPE));
    let heading =
        table.heading.as_ref().map(|value| check.number("heading", value, limits::SIGNED));
    path.heading = heading.map(angle).or(path.start.as_ref().map(|_| file.direction.heading()));
    path.facing = table.facing.as_ref().map(|facing| match &**facing {
        Bearing::Degrees(degrees) => {
            Facing::At(angle(check.within("facing", *degrees, facing.span(), &limits::SIGNED)))
        }
        Bearing::Word(word) => {
            if word != "player" {
                check.unknown("facing", word, facing.span(), &["player"]);
            }
            Facing::Player
        }
    });
    path.solo = table.solo;
    path.leaves_slot =
        path.start.is_some() || path.steps.iter().any(|step| matches!(step, Step::Move { .. }));
}
