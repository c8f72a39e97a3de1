//! A level's walls as CSV, SVG or PNG. The first two can be read back as a level.

use std::fmt::{self, Write};

use anyhow::{Context, Result};
use rumbo::{WallId, Walls};
use rumbo_arcade::{Ink, WallChart};
use rumbo_levels::{Level, Object, Part, Shape};
use svg::node::element::{Group, Path, Text, Title};
use svg::{Document, Node};

use super::Loaded;
use crate::text::{csv_cell, printable};

const LAYER_INKS: [Ink; 6] = [Ink::SKY, Ink::GOLD, Ink::MINT, Ink::CORAL, Ink::VIOLET, Ink::WHITE];
const TOO_LARGE: &str = "there is not enough memory for the file";

/// Text that may run to gigabytes. It grows sparingly, and fails where a `String` would abort.
#[derive(Default)]
struct Output(String);

impl Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.capacity() - self.0.len() < text.len() {
            self.0
                .try_reserve_exact(text.len() + 4096 + self.0.len() / 8)
                .map_err(|_| fmt::Error)?;
        }
        self.0.write_str(text)
    }
}

/// With `is_treated`, three more columns give each wall's layer bits, sidedness and solid.
pub(crate) fn to_csv(loaded: &Loaded, is_treated: bool) -> Result<Vec<u8>> {
    let (walls, mut table) = (loaded.walls(), Output::default());
    let more = if is_treated { ",layer_bits,one_way,solid" } else { "" };
    writeln!(table, "x1,y1,x2,y2,layer,name,class,id{more}")?;
    let mut last = ([""; 4], ",,,".to_owned());
    for (wall, [[x1, y1], [x2, y2]]) in walls.iter() {
        let part = loaded.level().and_then(|level| level.part_of(wall));
        let names = part.map_or([""; 4], |it| [it.layer(), it.name(), it.class(), it.id()]);
        if names != last.0 {
            last = (names, names.into_iter().map(csv_cell).collect::<Result<Vec<_>>>()?.join(","));
        }
        let more = if is_treated { treatment(walls, wall) } else { String::new() };
        writeln!(table, "{x1},{y1},{x2},{y2},{}{more}", last.1).context(TOO_LARGE)?;
    }
    Ok(table.0.into_bytes())
}

fn treatment(walls: &Walls, wall: WallId) -> String {
    let solid = walls.solid_of(wall).map(|solid| solid.index().to_string()).unwrap_or_default();
    format!(",{},{},{solid}", walls.layers(wall).unwrap_or(0), walls.is_one_way(wall))
}

pub(crate) fn to_png(loaded: &Loaded, title: &str) -> Result<Vec<u8>> {
    Ok(chart(loaded).to_png(title)?)
}

/// An object that is a wall is drawn already, and needs a mark only if it has a name.
fn chart(loaded: &Loaded) -> WallChart<'_> {
    let mark = |object: Object<'_>| {
        let is_wall = object.walls().len() > 0;
        let mut outline = if is_wall { Vec::new() } else { object.points().to_vec() };
        if !matches!(object.shape(), Shape::Polyline | Shape::Path) {
            outline.extend(outline.first().copied());
        }
        let caption =
            [object.name(), object.class(), object.text()].into_iter().find(|it| !it.is_empty());
        let caption = caption.unwrap_or_default().chars().take(24).collect::<String>();
        let is_marked = !(is_wall && object.name().is_empty());
        is_marked.then(|| (object.position(), outline, printable(&caption.replace('\n', " "))))
    };
    WallChart::new(loaded.walls())
        .marked(loaded.level().into_iter().flat_map(Level::objects).filter_map(mark))
}

/// In the level's own units, with a group and a colour for each layer.
pub(crate) fn to_svg(loaded: &Loaded, title: &str) -> Result<Vec<u8>> {
    let mut file = Output::default();
    write_svg(&mut file, loaded, title).context(TOO_LARGE)?;
    Ok(file.0.into_bytes())
}

/// Elements are written one at a time, since a tree of millions would not fit in memory.
fn write_svg(file: &mut Output, loaded: &Loaded, title: &str) -> fmt::Result {
    let chart = chart(loaded);
    let ([[left, top], [right, bottom]], [width, height]) = (chart.extent(), chart.size());
    let pixel = (right - left) / width;
    // The background is a style, because a rectangle would be read back as four walls.
    let document = Document::new()
        .set("viewBox", (left, top, right - left, bottom - top))
        .set("width", width)
        .set("height", height)
        .set("style", format!("background:{}", Ink::SPACE.hex()))
        .set("fill", "none")
        .set("stroke-width", 1.5 * pixel)
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round");
    writeln!(file, "{}\n{}", opening(&document), Title::new(printable(title)))?;
    let lines = |walls: &mut dyn Iterator<Item = WallId>| {
        path(walls.filter_map(|it| loaded.walls().ends(it)))
    };
    let mut parts: Vec<&Part> = loaded.level().into_iter().flat_map(Level::parts).collect();
    parts.sort_by_key(|part| part.layer_index());
    let layers = parts.chunk_by(|a, b| a.layer_index() == b.layer_index());
    for (parts, ink) in layers.zip(LAYER_INKS.iter().cycle()) {
        let group =
            Group::new().set("data-name", printable(parts[0].layer())).set("stroke", ink.hex());
        writeln!(file, "{}", opening(&group))?;
        for part in parts {
            write!(file, "{}", opening(&named(part)).trim_end_matches('>'))?;
            writeln!(file, r#" d="{}"/>"#, lines(&mut part.walls())?)?;
        }
        writeln!(file, "</g>")?;
    }
    if parts.is_empty() {
        let all = lines(&mut loaded.walls().iter().map(|(wall, _)| wall))?;
        writeln!(file, r#"<path stroke="{}" d="{all}"/>"#, LAYER_INKS[0].hex())?;
    }
    write_marks(file, &chart, pixel)?;
    writeln!(file, "</svg>")
}

/// The marks are inside a marker, which is drawn but is not read back as walls.
fn write_marks(file: &mut Output, chart: &WallChart<'_>, pixel: f32) -> fmt::Result {
    if chart.marks().is_empty() {
        return Ok(());
    }
    let (outline_ink, ink) = (Ink::STEEL.hex(), Ink::WHITE.hex());
    writeln!(
        file,
        r#"<marker id="objects" markerUnits="userSpaceOnUse" overflow="visible" font-family="sans-serif" font-size="{}">"#,
        12.0 * pixel
    )?;
    for ([x, y], outline, caption) in chart.marks() {
        if !outline.is_empty() {
            let outline = path(outline.windows(2).map(|ends| [ends[0], ends[1]]))?;
            writeln!(
                file,
                r#"<path stroke="{outline_ink}" stroke-dasharray="{}" d="{outline}"/>"#,
                4.0 * pixel
            )?;
        }
        writeln!(file, r#"<circle cx="{x}" cy="{y}" r="{}" fill="{ink}"/>"#, 3.0 * pixel)?;
        if !caption.is_empty() {
            let text = Text::new(&**caption).set("x", x + 6.0 * pixel).set("y", y - 6.0 * pixel);
            writeln!(file, "{}", text.set("fill", &*ink))?;
        }
    }
    writeln!(file, "</marker>\n<path d=\"M0 0h0\" marker-start=\"url(#objects)\"/>")
}

/// The tag that opens an element, to which nothing has been added.
fn opening(element: &impl Node) -> String {
    format!("{}>", element.to_string().trim_end_matches("/>"))
}

fn path(lines: impl Iterator<Item = [[f32; 2]; 2]>) -> Result<String, fmt::Error> {
    let (mut data, mut last) = (Output::default(), None);
    for [from, to] in lines {
        if last.replace(to) != Some(from) {
            write!(data, "M{} {}", from[0], from[1])?;
        }
        write!(data, "L{} {}", to[0], to[1])?;
    }
    Ok(data.0)
}

fn named(part: &Part) -> Path {
    let mut path = Path::new();
    for (attribute, text) in [("data-name", part.name()), ("class", part.class())] {
        if !text.is_empty() {
            path.assign(attribute, printable(text));
        }
    }
    path
}
