//! A level's walls as CSV or SVG. Either can be read back as a level.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;
use rumbo::WallId;
use rumbo_arcade::{Ink, WallChart};
use rumbo_levels::Part;
use svg::node::element::{Group, Path, Title};
use svg::{Document, Node};

use super::Loaded;
use crate::text::{csv_cell, printable};

const LAYER_INKS: [Ink; 6] = [Ink::SKY, Ink::GOLD, Ink::MINT, Ink::CORAL, Ink::VIOLET, Ink::WHITE];

pub(crate) fn to_csv(loaded: &Loaded) -> Result<Vec<u8>> {
    let mut table = String::from("x1,y1,x2,y2,layer,name,class,id\n");
    let mut last = ([""; 4], ",,,".to_owned());
    for (wall, [[x1, y1], [x2, y2]]) in loaded.walls().iter() {
        let part = loaded.level().and_then(|level| level.part_of(wall));
        let names = part.map_or([""; 4], |it| [it.layer(), it.name(), it.class(), it.id()]);
        if names != last.0 {
            last = (names, names.into_iter().map(csv_cell).collect::<Result<Vec<_>>>()?.join(","));
        }
        writeln!(table, "{x1},{y1},{x2},{y2},{}", last.1)?;
    }
    Ok(table.into_bytes())
}

/// In the level's own units, with a group and a colour for each layer.
pub(crate) fn to_svg(loaded: &Loaded, title: &str) -> Result<Vec<u8>> {
    let chart = WallChart::new(loaded.walls());
    let ([[left, top], [right, bottom]], [width, height]) = (chart.extent(), chart.size());
    let mut layers = BTreeMap::new();
    for part in loaded.level().map_or(&[][..], |level| level.parts()) {
        let new = || Group::new().set("data-name", printable(part.layer()));
        let group = layers.entry(part.layer_index()).or_insert_with(new);
        group.append(named(path(loaded, part.walls())?, part));
    }
    if layers.is_empty() {
        let all = loaded.walls().iter().map(|(wall, _)| wall);
        layers.insert(0, Group::new().add(path(loaded, all)?));
    }
    // The background is a style, because a rectangle would be read back as four walls.
    let mut document = Document::new()
        .set("viewBox", (left, top, right - left, bottom - top))
        .set("width", width)
        .set("height", height)
        .set("style", format!("background:{}", Ink::SPACE.hex()))
        .set("fill", "none")
        .set("stroke-width", 1.5 * (right - left) / width)
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Title::new(printable(title)));
    for (group, ink) in layers.into_values().zip(LAYER_INKS.iter().cycle()) {
        document.append(group.set("stroke", ink.hex()));
    }
    Ok(format!("{document}\n").into_bytes())
}

fn path(loaded: &Loaded, walls: impl Iterator<Item = WallId>) -> Result<Path> {
    let (mut data, mut last) = (String::new(), None);
    for [from, to] in walls.filter_map(|wall| loaded.walls().ends(wall)) {
        if last.replace(to) != Some(from) {
            write!(data, "M{} {}", from[0], from[1])?;
        }
        write!(data, "L{} {}", to[0], to[1])?;
    }
    Ok(Path::new().set("d", data))
}

fn named(mut path: Path, part: &Part) -> Path {
    for (attribute, text) in [("data-name", part.name()), ("class", part.class())] {
        if !text.is_empty() {
            path.assign(attribute, printable(text));
        }
    }
    path
}
