//! TMX, TSX and TX files, into the model that Tiled's JSON has.

use std::str::FromStr;

use roxmltree::Node;

use super::model::{
    Chunk, Data, Grid, Layer, Map, Object, Offset, Shapes, Template, Tile, Tileset,
};
use crate::error::LevelErrorKind::{Malformed, Unsupported};
use crate::error::{Result, quoted};
use crate::file::syntax::{at, attribute, bad_attribute};
use crate::limits;

pub(crate) fn map(node: Node<'_, '_>) -> Result<Map> {
    Ok(Map {
        orientation: attribute(node, "orientation")?,
        tilewidth: or_zero(node, "tilewidth")?,
        tileheight: or_zero(node, "tileheight")?,
        tilesets: children(node, "tileset").map(tileset).collect::<Result<_>>()?,
        layers: layers(node, 0)?,
    })
}

pub(super) fn tileset(node: Node<'_, '_>) -> Result<Tileset> {
    let offset = |node| Ok(Offset { x: or_zero(node, "x")?, y: or_zero(node, "y")? });
    let tiles = children(node, "tile").map(|node| tile(node).map(|tile| (tile.id, tile)));
    let grid = child(node, "grid").map(|grid| text(grid, "orientation"));
    Ok(Tileset {
        firstgid: or_zero(node, "firstgid")?,
        source: attribute(node, "source")?,
        tilewidth: or_zero(node, "tilewidth")?,
        tileheight: or_zero(node, "tileheight")?,
        tileoffset: child(node, "tileoffset").map_or(Ok(Offset::default()), offset)?,
        objectalignment: text(node, "objectalignment"),
        tilerendersize: text(node, "tilerendersize"),
        fillmode: text(node, "fillmode"),
        grid: Grid { orientation: grid.unwrap_or_default() },
        tiles: tiles.collect::<Result<_>>()?,
    })
}

pub(super) fn template(node: Node<'_, '_>) -> Result<Template> {
    let missing = || at(node, Malformed.because("the template has no object"));
    Ok(Template {
        tileset: child(node, "tileset").map(tileset).transpose()?,
        object: object(child(node, "object").ok_or_else(missing)?)?,
    })
}

fn tile(node: Node<'_, '_>) -> Result<Tile> {
    let of_image = |name| child(node, "image").map_or(Ok(None), |image| attribute(image, name));
    let shapes = child(node, "objectgroup").map(objects).transpose()?;
    Ok(Tile {
        id: or_zero(node, "id")?,
        kind: node.attribute("type").map(Into::into),
        class: node.attribute("class").map(Into::into),
        width: attribute(node, "width")?,
        height: attribute(node, "height")?,
        imagewidth: of_image("width")?,
        imageheight: of_image("height")?,
        objectgroup: shapes.map(|objects| Shapes { objects }),
    })
}

fn layers(parent: Node<'_, '_>, depth: usize) -> Result<Vec<Layer>> {
    limits::check_depth(depth)?;
    let mut found = Vec::new();
    for node in parent.children() {
        let kind = match node.tag_name().name() {
            "layer" => "tilelayer",
            kind @ ("objectgroup" | "imagelayer" | "group") => kind,
            _ => continue,
        };
        let mut layer = Layer {
            kind: kind.into(),
            name: text(node, "name"),
            class: text(node, "class"),
            offsetx: or_zero(node, "offsetx")?,
            offsety: or_zero(node, "offsety")?,
            objects: objects(node)?,
            layers: layers(node, depth + 1)?,
            ..Layer::default()
        };
        if let Some(tiles) = child(node, "data") {
            (layer.width, layer.height) = (or_zero(node, "width")?, or_zero(node, "height")?);
            read_tiles(tiles, &mut layer)?;
        }
        found.push(layer);
    }
    Ok(found)
}

fn read_tiles(node: Node<'_, '_>, layer: &mut Layer) -> Result<()> {
    let data = |holder: Node<'_, '_>| {
        let content = || holder.children().filter(Node::is_text).filter_map(|part| part.text());
        let gids = children(holder, "tile").map(|tile| tile.attribute("gid").unwrap_or("0"));
        match node.attribute("encoding") {
            Some("csv") => Ok(Data::Csv(content().collect())),
            Some("base64") => Ok(Data::Base64(content().collect())),
            None | Some("") => Ok(Data::Csv(gids.flat_map(|gid| [gid, ","]).collect())),
            Some(other) => {
                Err(at(node, Unsupported.because(format!("unknown encoding {}", quoted(other)))))
            }
        }
    };
    layer.compression = attribute(node, "compression")?;
    for chunk in children(node, "chunk") {
        layer.chunks.push(Chunk {
            x: or_zero(chunk, "x")?,
            y: or_zero(chunk, "y")?,
            width: or_zero(chunk, "width")?,
            height: or_zero(chunk, "height")?,
            data: data(chunk)?,
        });
    }
    // An empty layer of an infinite map has a size, but no chunks and no tiles.
    let is_infinite = node.ancestors().any(|map| map.attribute("infinite") == Some("1"));
    let is_blank = |(Data::Csv(text) | Data::Base64(text)): &Data| text.trim().is_empty();
    let may_be_blank = is_infinite || !layer.chunks.is_empty();
    layer.data = Some(data(node)?).filter(|data| !(may_be_blank && is_blank(data)));
    Ok(())
}

fn objects(group: Node<'_, '_>) -> Result<Vec<Object>> {
    children(group, "object").map(object).collect()
}

fn object(node: Node<'_, '_>) -> Result<Object> {
    Ok(Object {
        id: attribute(node, "id")?,
        template: attribute(node, "template")?,
        name: node.attribute("name").map(Into::into),
        kind: node.attribute("type").map(Into::into),
        class: node.attribute("class").map(Into::into),
        x: or_zero(node, "x")?,
        y: or_zero(node, "y")?,
        width: attribute(node, "width")?,
        height: attribute(node, "height")?,
        rotation: attribute(node, "rotation")?,
        gid: attribute(node, "gid")?,
        ellipse: child(node, "ellipse").is_some(),
        capsule: child(node, "capsule").is_some(),
        point: child(node, "point").is_some(),
        text: child(node, "text").map(|_| serde::de::IgnoredAny),
        polygon: child(node, "polygon").map(points).transpose()?,
        polyline: child(node, "polyline").map(points).transpose()?,
    })
}

fn points(node: Node<'_, '_>) -> Result<Vec<Offset>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Offset { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let pairs = node.attribute("points").unwrap_or_default().split_whitespace();
    pairs.map(point).collect::<Option<_>>().ok_or_else(|| bad_attribute(node, "points"))
}

fn children<'a, 'i>(node: Node<'a, 'i>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.tag_name().name() == tag)
}

fn child<'a, 'i>(node: Node<'a, 'i>, tag: &'static str) -> Option<Node<'a, 'i>> {
    children(node, tag).next()
}

fn text(node: Node<'_, '_>, name: &str) -> String {
    node.attribute(name).unwrap_or_default().into()
}

fn or_zero<T: FromStr + Default>(node: Node<'_, '_>, name: &str) -> Result<T> {
    attribute(node, name).map(Option::unwrap_or_default)
}
