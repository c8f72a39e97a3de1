//! Chooses a project's levels, and lays them out.

use std::collections::BTreeSet;
use std::sync::Arc;

use kurbo::Point;

use super::model::{self, Definitions, Level, Project};
use crate::choice::options::Options;
use crate::error::LevelErrorKind::{BadOption, Malformed};
use crate::error::{Result, listed, no_such, quoted};
use crate::file::links::{Link, Links, Role};
use crate::file::{json, text::Lines};

pub(crate) struct World {
    pub(super) definitions: Definitions,
    pub(super) levels: Vec<PlacedLevel>,
    pub(super) notes: Vec<String>,
}

pub(super) struct PlacedLevel {
    /// Its top left.
    pub(super) corner: Point,
    /// The one that holds its layers.
    pub(super) file: Arc<str>,
    pub(super) level: Box<Level>,
}

/// A level saved in a file of its own, opened without its project.
pub(crate) fn lone_level(text: &str) -> Result<Project> {
    let level = Level { world_x: None, world_y: None, ..json::parse(text)? };
    Ok(Project { levels: vec![level.into()], ..Project::default() })
}

impl World {
    pub(crate) fn choose(
        project: Project,
        options: &Options,
        name: &str,
        text: &str,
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
        keep_depth(&mut levels, options.depth, &mut notes)?;
        let (project_file, lines) = (Arc::<str>::from(name), Lines::new(text));
        let link = |(corner, mut level): (Point, Box<Level>)| {
            let file = match (&mut level.layer_instances, &level.external_rel_path) {
                (Some(layers), _) => {
                    find_lines(layers, &lines);
                    project_file.clone()
                }
                (None, Some(path)) => links.follow(Role::Level, path, name)?.into(),
                (None, None) => {
                    let cause = format!("level {} has no layers", quoted(&level.identifier));
                    return Err(Malformed.because(cause));
                }
            };
            Ok(PlacedLevel { corner, file, level })
        };
        let levels = levels.into_iter().map(link).collect::<Result<_>>()?;
        Ok(Self { definitions, levels, notes })
    }

    pub(crate) fn add(&mut self, link: &Link, text: &str) -> Result<()> {
        let Level { mut layer_instances, mut field_instances, .. } = json::parse(text)?;
        layer_instances.iter_mut().for_each(|layers| find_lines(layers, &Lines::new(text)));
        let waiting = self.levels.iter_mut().filter(|it| it.level.layer_instances.is_none());
        for PlacedLevel { level, .. } in waiting.filter(|it| *it.file == link.path) {
            let fault = || Malformed.because("this is not an LDtk level, or two levels share it");
            level.layer_instances = Some(layer_instances.take().ok_or_else(fault)?);
            level.field_instances = field_instances.take().or(level.field_instances.take());
        }
        Ok(())
    }
}

fn find_lines(layers: &mut [model::Layer], lines: &Lines<'_>) {
    for layer in layers {
        layer.line = layer.int_grid_csv.as_ref().map_or(0, |data| lines.at(data.address));
    }
}

/// Keeps the levels at one depth, if one is `wanted`, and says which were taken.
fn keep_depth(
    levels: &mut Vec<(Point, Box<Level>)>,
    wanted: Option<i64>,
    notes: &mut Vec<String>,
) -> Result<()> {
    let depths: BTreeSet<_> = levels.iter().map(|(_, level)| level.world_depth).collect();
    let all = listed(depths.iter().map(i64::to_string));
    match wanted {
        Some(depth) if depths.contains(&depth) => levels.retain(|it| it.1.world_depth == depth),
        Some(depth) => return Err(BadOption.because(format!("there is no depth {depth}; it has {all}"))),
        None if depths.len() > 1 => notes.push(format!(
            "the levels are at several depths, and are laid over each other; --depth takes one of {all}"
        )),
        None => {}
    }
    if levels.len() > 1 {
        let names = listed(levels.iter().map(|(_, level)| quoted(&level.identifier)));
        notes.push(format!("took all {} levels: {names}", levels.len()));
    }
    Ok(())
}

fn find_level(worlds: Vec<model::World>, wanted: &String) -> Result<Box<Level>> {
    let is_wanted = |level: &Level| [&level.identifier, &level.iid].contains(&wanted);
    let homes = worlds.iter().filter(|world| world.levels.iter().any(|it| is_wanted(it)));
    let homes: Vec<_> = homes.map(|world| quoted(&world.identifier)).collect();
    if homes.len() > 1 {
        let (wanted, homes) = (quoted(wanted), listed(homes));
        return Err(BadOption.because(format!("level {wanted} is in {homes}; choose a world")));
    }
    let mut levels: Vec<_> = worlds.into_iter().flat_map(|world| world.levels).collect();
    match levels.iter().position(|it| is_wanted(it)) {
        Some(place) => Ok(levels.swap_remove(place)),
        None => Err(no_such("level", wanted, levels.iter().map(|level| &*level.identifier))),
    }
}

/// Worlds share no coordinates, so only the first is taken.
fn lay_out(mut worlds: Vec<model::World>, notes: &mut Vec<String>) -> Vec<(Point, Box<Level>)> {
    let world = worlds.remove(0);
    if !worlds.is_empty() {
        let others = listed(worlds.iter().map(|world| quoted(&world.identifier)));
        notes.push(format!("took the world {}, and not {others}", quoted(&world.identifier)));
    }
    let mut next = Point::ZERO;
    let place = |level: Box<Level>| {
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
