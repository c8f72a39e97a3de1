//! TMX, TSX and TX files, into the model.

use std::str::FromStr;
use std::sync::Arc;

use kurbo::{Point, Size, Vec2};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::model::{
    self, Form, Grid, Layer, LayerKind, Map, Object, RawProperties, Template, Tile, Tileset,
};
use crate::error::LevelErrorKind::{Malformed, Unsupported};
use crate::error::{Result, quoted};
use crate::file::tile_data::{Chunk, Encoded};
use crate::file::xml::Node;
use crate::limits;

pub(crate) fn map(node: Node<'_>) -> Result<Map> {
    Ok(Map {
        grid: Grid {
            orientation: node.attribute("orientation").map(|name| name.trim().into()),
            cell: pair(node, ["tilewidth", "tileheight"])?.into(),
            rows: or_zero(node, "height")?,
            hexagon_side: or_zero(node, "hexsidelength")?,
            staggers_columns: node.attribute("staggeraxis") == Some("x"),
            staggers_even: node.attribute("staggerindex") == Some("even"),
        },
        class: text(node, "class"),
        properties: properties(node)?,
        tilesets: each(node.children_called("tileset"), tileset)?,
        layers: layers(node, 0, node.attribute("infinite") == Some("1"))?,
    })
}

pub(super) fn tileset(node: Node<'_>) -> Result<Box<Tileset>> {
    let of_child = |tag, names| node.child(tag).map_or(Ok((0.0, 0.0)), |it| pair(it, names));
    Ok(Box::new(Tileset {
        first_gid: or_zero(node, "firstgid")?,
        source: node.attribute("source").map(|link| link.trim().into()),
        tile_size: pair(node, ["tilewidth", "tileheight"])?.into(),
        tile_offset: of_child("tileoffset", ["x", "y"])?.into(),
        object_alignment: text(node, "objectalignment"),
        renders_at_grid_size: node.attribute("tilerendersize") == Some("grid"),
        keeps_aspect: node.attribute("fillmode") == Some("preserve-aspect-fit"),
        grid: Grid {
            orientation: node.child("grid").map(|grid| text(grid, "orientation")),
            cell: of_child("grid", ["width", "height"])?.into(),
            ..Grid::default()
        },
        tiles: each(node.children_called("tile"), tile)?,
        tile_properties: RawProperties::default(),
    }))
}

pub(super) fn template(node: Node<'_>) -> Result<Template> {
    let missing = || Malformed.because("the template has no object").on_line(node.line());
    Ok(Template {
        tileset: node.child("tileset").map(tileset).transpose()?,
        object: object(node.child("object").ok_or_else(missing)?)?,
    })
}

fn tile(node: Node<'_>) -> Result<Tile> {
    let size = |node: Node<'_>| -> Result<_> { Ok([node.parse("width")?, node.parse("height")?]) };
    let image = node.child("image");
    let tile = Tile {
        id: or_zero(node, "id")?,
        class: model::class(node.attribute("class"), node.attribute("type")),
        properties: properties(node)?,
        size: Size::ZERO,
        unmeasured_image: None,
        shapes: node.child("objectgroup").map(objects).transpose()?.unwrap_or_default(),
    };
    let whole = image.map(size).transpose()?.unwrap_or_default();
    Ok(tile.sized(size(node)?, whole, image.map(|image| text(image, "source"))))
}

fn layers(parent: Node<'_>, depth: usize, is_infinite: bool) -> Result<Box<[Layer]>> {
    limits::check_depth(depth).map_err(|error| error.on_line(parent.line()))?;
    let kind = |node: Node<'_>| match node.tag() {
        "layer" => LayerKind::Tiles,
        "objectgroup" => LayerKind::Objects,
        "imagelayer" => LayerKind::Image,
        "group" => LayerKind::Group,
        _ => LayerKind::Unknown,
    };
    each(parent.children().filter(|&node| kind(node) != LayerKind::Unknown), |node| {
        let (x, y) = pair(node, ["x", "y"])?;
        Ok(Layer {
            kind: kind(node),
            name: text(node, "name"),
            class: text(node, "class"),
            properties: properties(node)?,
            offset: Vec2::from(pair(node, ["offsetx", "offsety"])?),
            shift: [x as i32, y as i32],
            chunks: chunks(node, is_infinite)?,
            objects: objects(node)?,
            layers: layers(node, depth + 1, is_infinite)?,
        })
    })
}

fn chunks(layer: Node<'_>, is_infinite: bool) -> Result<Box<[Chunk]>> {
    let Some(data) = layer.child("data") else { return Ok(Box::default()) };
    let compression = data.attribute("compression").map(|name| Arc::from(name.trim()));
    let chunk = |holder: Node<'_>, sized: Node<'_>, corner: [i32; 2]| {
        let content = || match holder.texts().nth(1) {
            None => Arc::from(holder.texts().next().unwrap_or_default()),
            Some(_) => holder.text().into(),
        };
        let gids = holder.children_called("tile").map(|tile| tile.attribute("gid").unwrap_or("0"));
        let encoded = match data.attribute("encoding") {
            Some("csv") => Encoded::Csv(content()),
            Some("base64") => Encoded::Base64 { text: content(), compression: compression.clone() },
            None | Some("") => {
                Encoded::Csv(gids.flat_map(|gid| [gid, ","]).collect::<String>().into())
            }
            Some(other) => {
                let cause = format!("unknown encoding {}", quoted(other));
                return Err(Unsupported.because(cause).on_line(data.line()));
            }
        };
        let size = [or_zero(sized, "width")?, or_zero(sized, "height")?];
        Ok(Chunk { corner: corner.map(i64::from), size, encoded, line: holder.line() })
    };
    // An empty layer of an infinite map has a size, but no chunks and no tiles.
    let is_blank = data.texts().next().is_none() && data.children().next().is_none();
    if data.child("chunk").is_none() && !(is_infinite && is_blank) {
        return Ok(Box::new([chunk(data, layer, [0, 0])?]));
    }
    each(data.children_called("chunk"), |it| chunk(it, it, [or_zero(it, "x")?, or_zero(it, "y")?]))
}

fn objects(group: Node<'_>) -> Result<Box<[Object]>> {
    each(group.children_called("object"), object)
}

fn object(node: Node<'_>) -> Result<Object> {
    let shape = |child: Node<'_>| {
        Some(Ok(match child.tag() {
            "polygon" => return Some(points(child).map(Form::Polygon)),
            "polyline" => return Some(points(child).map(Form::Polyline)),
            "ellipse" => Form::Ellipse,
            "capsule" => Form::Capsule,
            "point" => Form::Point,
            "text" => Form::Text(child.text().into()),
            _ => return None,
        }))
    };
    Ok(Object {
        id: node.parse("id")?,
        line: node.line() as u32,
        template: node.attribute("template").map(|link| link.trim().into()),
        name: text(node, "name"),
        class: model::class(node.attribute("class"), node.attribute("type")),
        properties: properties(node)?,
        position: pair(node, ["x", "y"])?.into(),
        size: pair(node, ["width", "height"])?.into(),
        rotation: node.parse("rotation")?,
        form: match node.parse("gid")? {
            Some(gid @ 1..) => Form::Tile(gid),
            _ => node.children().find_map(shape).transpose()?.unwrap_or(Form::Rectangle),
        },
    })
}

fn points(node: Node<'_>) -> Result<Box<[Point]>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Point::new(x.parse().ok()?, y.parse().ok()?))
    };
    let pairs = node.attribute("points").unwrap_or_default().split_whitespace();
    each(pairs, |pair| point(pair).ok_or_else(|| node.bad_attribute("points")))
}

fn properties(owner: Node<'_>) -> Result<RawProperties> {
    let json = |list: Node<'_>| {
        let json = serde_json::value::to_raw_value(&PropertyList(list, 0));
        json.map_err(|error| Malformed.because(error).on_line(list.line()))
    };
    Ok(RawProperties::new(owner.child("properties").map(json).transpose()?, None))
}

/// The children of an element, and their depth, written as Tiled's JSON has properties.
pub(super) struct PropertyList<'a>(pub(super) Node<'a>, pub(super) usize);

struct Property<'a>(Node<'a>, usize);

impl Serialize for PropertyList<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        if self.1 > 50 {
            return Err(serde::ser::Error::custom("properties are nested too deep"));
        }
        output.collect_seq(self.0.children().map(|node| Property(node, self.1)))
    }
}

impl Serialize for Property<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let (&Self(node, depth), mut entries) = (self, output.serialize_map(None)?);
        for key in ["name", "type", "propertytype"] {
            node.attribute(key).map_or(Ok(()), |text| entries.serialize_entry(key, text))?;
        }
        // A class holds `<properties>`, and a list holds its items. Object types say `default`.
        let inner = node.child("properties").or(node.child("item").map(|_| node));
        match (node.attribute("value").or(node.attribute("default")), inner) {
            (Some(value), _) => entries.serialize_entry("value", value)?,
            (_, Some(list)) => entries.serialize_entry("value", &PropertyList(list, depth + 1))?,
            _ => entries.serialize_entry("value", &node.text())?,
        }
        entries.end()
    }
}

/// Counts first, so that a list of millions takes no spare room.
fn each<I: Iterator + Clone, T>(
    items: I,
    mut read: impl FnMut(I::Item) -> Result<T>,
) -> Result<Box<[T]>> {
    let mut list = Vec::with_capacity(items.clone().count());
    for item in items {
        list.push(read(item)?);
    }
    Ok(list.into())
}

fn text(node: Node<'_>, name: &str) -> Box<str> {
    node.attribute(name).unwrap_or_default().into()
}

fn pair(node: Node<'_>, [first, second]: [&str; 2]) -> Result<(f64, f64)> {
    Ok((or_zero(node, first)?, or_zero(node, second)?))
}

fn or_zero<T: FromStr + Default>(node: Node<'_>, name: &str) -> Result<T> {
    node.parse(name).map(Option::unwrap_or_default)
}
