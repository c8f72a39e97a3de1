//! An object, once its template has filled the gaps.

use kurbo::{Affine, Point, Size, Vec2};

use super::file::model::{Form, Object};
use super::file::projection::Projection;
use super::file::{Files, TilesetRef};
use crate::builder::notes::Skipped;
use crate::error::{LevelError, Result};
use crate::level::catalogue::Shape;
use crate::limits::{Budget, OVERHEAD};
use crate::outline::path::{self, Path};

pub(super) const EMPTY: Skipped = ["object of no size", "objects of no size"];

pub(super) struct ResolvedObject<'a> {
    pub(super) name: &'a str,
    pub(super) class: &'a str,
    position: Point,
    pub(super) degrees: f64,
    pub(super) size: Size,
    pub(super) form: &'a Form,
    /// Those of the file that gave the form.
    pub(super) tilesets: &'a [TilesetRef],
    /// Why a template, or its tileset, could not be read.
    pub(super) missing: Option<&'a LevelError>,
}

impl<'a> ResolvedObject<'a> {
    pub(super) fn new(
        files: &'a Files,
        tilesets: &'a [TilesetRef],
        mut object: &'a Object,
        steps: &mut Budget,
    ) -> Result<Self> {
        let Object { name, class, position, size, form, .. } = object;
        let (position, size, mut rotation) = (*position, *size, object.rotation);
        let mut it =
            Self { name, class, position, degrees: 0.0, size, form, tilesets, missing: None };
        while let Some(path) = &object.template {
            steps.spend(OVERHEAD)?;
            let template = match &files.templates[path] {
                Ok(template) => template,
                Err(error) => {
                    it.missing = Some(error);
                    break;
                }
            };
            let tileset = template.tileset.map(|tileset| &files.tilesets[tileset.index]);
            it.missing = it.missing.or(tileset.and_then(|tileset| tileset.as_ref().err()));
            object = &template.object;
            it.name = if it.name.is_empty() { &object.name } else { it.name };
            it.class = if it.class.is_empty() { &object.class } else { it.class };
            rotation = rotation.or(object.rotation);
            // The editor overrides a size whole or not at all.
            if !(it.size.width > 0.0 && it.size.height > 0.0) {
                it.size = object.size;
            }
            if matches!(it.form, Form::Rectangle) {
                (it.form, it.tilesets) = (&object.form, template.tileset.as_slice());
            }
        }
        Ok(Self { degrees: rotation.unwrap_or(0.0), ..it })
    }

    /// From the object's own space to its layer's or its tile's.
    pub(super) fn transform(&self, projection: Option<&Projection>) -> Affine {
        let is_upright = matches!(self.form, Form::Tile(_) | Form::Text(_));
        Projection::place(projection, self.position, self.degrees, is_upright)
    }

    pub(super) fn shape(&self) -> Shape {
        match self.form {
            // Before Tiled 1.1 had points, a rectangle of no size stood for one.
            Form::Rectangle if self.size == Size::ZERO => Shape::Point,
            Form::Rectangle => Shape::Rectangle,
            Form::Ellipse => Shape::Ellipse,
            Form::Capsule => Shape::Capsule,
            Form::Point => Shape::Point,
            Form::Text(_) => Shape::Text,
            Form::Polygon(_) => Shape::Polygon,
            Form::Polyline(_) => Shape::Polyline,
            Form::Tile(_) => Shape::Tile,
        }
    }

    pub(super) fn vertices(&self) -> Option<&'a [Point]> {
        match self.form {
            Form::Polygon(points) | Form::Polyline(points) => Some(points),
            _ => None,
        }
    }

    /// In the object's own space. The error says what it is, if it has no outline.
    pub(super) fn outline(&self) -> Result<Path<'a>, Skipped> {
        let rect = self.size.to_rect();
        match self.form {
            Form::Point => Err(["point", "points"]),
            Form::Text(_) => Err(["text", "texts"]),
            Form::Tile(_) => Err(["tile inside a tile", "tiles inside tiles"]),
            Form::Polygon(points) => Ok(path::chain(points.iter().copied(), true)),
            Form::Polyline(points) => Ok(path::chain(points.iter().copied(), false)),
            _ if self.size == Size::ZERO => Err(EMPTY),
            Form::Rectangle => Ok(path::rectangle(rect)),
            Form::Ellipse => Ok(path::rounded(rect, Vec2::splat(f64::INFINITY))),
            Form::Capsule => {
                Ok(path::rounded(rect, Vec2::splat(rect.abs().size().min_side() / 2.0)))
            }
        }
    }
}
