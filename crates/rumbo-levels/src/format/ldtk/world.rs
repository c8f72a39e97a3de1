//! Chooses a project's levels, and lays them out.

use kurbo::Point;

use super::model::{self, Definitions, Level, Project};
use crate::choice::options::Options;
use crate::error::LevelErrorKind::{BadOption, Malformed};
use crate::error::{Result, listed, no_such, quoted};
use crate::file::links::{Link, Links, Role};
use crate::file::syntax;

pub(crate) struct World {
    pub(super) definitions: Definitions,
    /// Each with the place of its top left corner.
    pub(super) levels: Vec<(Point, Level)>,
    pub(super) notes: Vec<String>,
}

/// A level saved in a file of its own, opened without its project.
pub(crate) fn lone_level(text: &str) -> Result<Project> {
    let level = Level { world_x: None, world_y: None, ..syntax::json(text)? };
    Ok(Project { levels: vec![level], ..Project::default() })
}

impl World {
    pub(crate) fn choose(
        project: Project,
        options: &Options,
        name: &str,
        links: &mut Links,
    ) -> Result<Self> {
        let Project { defs: definitions, world_layout, levels, mut worlds } = project;
        if worlds.is_empty() || !levels.is_empty() {
            // The editor's name for the only world.
            let identifier = "World".into();
            worlds.insert(0, model::World { identifier, iid: String::new(), world_layout, levels });
        }
        if let Some(wanted) = &options.world {
            let place = worlds.iter().position(|it| [&it.identifier, &it.iid].contains(&wanted));
            let names = worlds.iter().map(|world| &*world.identifier);
            let place = place.ok_or_else(|| no_such("world", wanted, names))?;
            worlds = vec![worlds.swap_remove(place)];
        }
        let mut notes = Vec::new();
        let mut levels = match &options.level {
            Some(wanted) => vec![(Point::ZERO, find_level(worlds, wanted)?)],
            None => lay_out(worlds, &mut notes),
        };
        for (_, level) in levels.iter_mut().filter(|(_, level)| level.layer_instances.is_none()) {
            let path = level.external_rel_path.as_mut().ok_or_else(|| {
                Malformed.because(format!("level {} has no layers", quoted(&level.identifier)))
            })?;
            links.follow(Role::Level, path, name)?;
        }
        Ok(Self { definitions, levels, notes })
    }

    pub(crate) fn add(&mut self, link: &Link, text: &str) -> Result<()> {
        let mut layers = syntax::json::<Level>(text)?.layer_instances;
        let levels = self.levels.iter_mut().map(|(_, level)| level);
        for level in levels.filter(|level| level.layer_instances.is_none()) {
            if level.external_rel_path.as_ref() == Some(&link.path) {
                let fault =
                    || Malformed.because("this is not an LDtk level, or two levels share it");
                level.layer_instances = Some(layers.take().ok_or_else(fault)?);
            }
        }
        Ok(())
    }
}

fn find_level(worlds: Vec<model::World>, wanted: &String) -> Result<Level> {
    let is_wanted = |level: &Level| [&level.identifier, &level.iid].contains(&wanted);
    let homes = worlds.iter().filter(|world| world.levels.iter().any(is_wanted));
    let homes: Vec<_> = homes.map(|world| quoted(&world.identifier)).collect();
    if homes.len() > 1 {
        let (wanted, homes) = (quoted(wanted), listed(homes));
        return Err(BadOption.because(format!("level {wanted} is in {homes}; choose a world")));
    }
    let mut levels: Vec<_> = worlds.into_iter().flat_map(|world| world.levels).collect();
    match levels.iter().position(is_wanted) {
        Some(place) => Ok(levels.swap_remove(place)),
        None => Err(no_such("level", wanted, levels.iter().map(|level| &*level.identifier))),
    }
}

/// Worlds share no coordinates, so only the first is taken.
fn lay_out(mut worlds: Vec<model::World>, notes: &mut Vec<String>) -> Vec<(Point, Level)> {
    let world = worlds.remove(0);
    if !worlds.is_empty() {
        let others = listed(worlds.iter().map(|world| quoted(&world.identifier)));
        notes.push(format!("took the world {}, and not {others}", quoted(&world.identifier)));
    }
    if world.levels.len() > 1 {
        let names = listed(world.levels.iter().map(|level| quoted(&level.identifier)));
        notes.push(format!("took all {} levels: {names}", world.levels.len()));
    }
    if world.levels.windows(2).any(|pair| pair[0].world_depth != pair[1].world_depth) {
        notes.push("the levels are at several depths, and are laid over each other".into());
    }
    let mut next = Point::ZERO;
    let place = |level: Level| {
        let corner = next;
        match (world.world_layout.as_deref(), level.world_x.zip(level.world_y)) {
            (Some("LinearVertical"), _) => next.y += level.px_hei,
            // The first versions had no layouts, and no places.
            (Some("LinearHorizontal"), _) | (_, None) => next.x += level.px_wid,
            (_, Some(corner)) => return (corner.into(), level),
        }
        (corner, level)
    };
    world.levels.into_iter().map(place).collect()
}
