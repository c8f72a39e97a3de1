//! An object, once its template has filled the gaps.

use std::sync::Arc;

use kurbo::{Affine, Point, Size, Vec2};

use super::files::Files;
use super::model::{Object, Offset, Tileset};
use crate::error::Result;
use crate::level::Label;
use crate::limits::Budget;
use crate::outline::builder::{OVERHEAD, Skipped};
use crate::outline::path::{self, PathElement};

pub(super) struct ResolvedObject<'a> {
    pub(super) label: Label,
    /// From the object's own space to its layer's or its tile's.
    pub(super) transform: Affine,
    pub(super) size: Size,
    pub(super) form: Form<'a>,
}

pub(super) enum Form<'a> {
    Rectangle,
    Ellipse,
    Capsule,
    Chain {
        points: &'a [Offset],
        closed: bool,
    },
    /// A gid counts from the tilesets of the file that holds it.
    Tile {
        gid: u32,
        tilesets: &'a [Tileset],
    },
    Nothing(Skipped),
}

impl<'a> ResolvedObject<'a> {
    pub(super) fn new(files: &'a Files, object: &'a Object, steps: &mut Budget) -> Result<Self> {
        let lineage = std::iter::successors(Some((object, &*files.map.tilesets)), |(object, _)| {
            let template = files.templates.get(object.template.as_ref()?)?;
            Some((&template.object, template.tileset.as_slice()))
        });
        let lineage: Vec<_> = lineage.collect();
        steps.spend(OVERHEAD * lineage.len())?;
        let objects = || lineage.iter().map(|&(object, _)| object);
        let number = |field: fn(&Object) -> Option<f64>| objects().find_map(field).unwrap_or(0.0);
        let label = Label {
            id: object.id.map(|id| id.to_string().into()).unwrap_or_default(),
            name: objects().find_map(|object| object.name.clone()).unwrap_or_default(),
            class: first_class(objects().flat_map(|object| [&object.class, &object.kind])),
        };
        steps.spend(label.name.len() + label.class.len())?;
        let form = lineage.iter().find_map(|&(object, tilesets)| form(object, tilesets));
        Ok(Self {
            label,
            transform: Affine::translate((object.x, object.y))
                * path::rotation(number(|object| object.rotation)),
            size: Size::new(number(|object| object.width), number(|object| object.height)),
            form: form.unwrap_or(Form::Rectangle),
        })
    }

    /// In the object's own space. The error says what it is, if it has no outline.
    pub(super) fn outline(&self) -> Result<Vec<PathElement>, Skipped> {
        let rect = self.size.to_rect();
        match self.form {
            Form::Nothing(what) => Err(what),
            Form::Tile { .. } => Err(["tile inside a tile", "tiles inside tiles"]),
            Form::Chain { points, closed } => {
                let points: Vec<_> = points.iter().map(|it| Point::new(it.x, it.y)).collect();
                Ok(path::chain(&points, closed))
            }
            _ if self.size == Size::ZERO => Err(EMPTY),
            Form::Rectangle => Ok(path::rectangle(rect)),
            Form::Ellipse => Ok(path::rounded(rect, Vec2::splat(f64::INFINITY))),
            Form::Capsule => {
                Ok(path::rounded(rect, Vec2::splat(rect.abs().size().min_side() / 2.0)))
            }
        }
    }
}

pub(super) const EMPTY: Skipped = ["object of no size", "objects of no size"];

pub(super) fn first_class<'a>(classes: impl IntoIterator<Item = &'a Option<Arc<str>>>) -> Arc<str> {
    classes.into_iter().flatten().find(|class| !class.is_empty()).cloned().unwrap_or_default()
}

/// `None` if the object leaves it to its template, or is a plain rectangle.
fn form<'a>(object: &'a Object, tilesets: &'a [Tileset]) -> Option<Form<'a>> {
    Some(match object {
        &Object { gid: Some(gid @ 1..), .. } => Form::Tile { gid, tilesets },
        Object { polygon: Some(points), .. } => Form::Chain { points, closed: true },
        Object { polyline: Some(points), .. } => Form::Chain { points, closed: false },
        Object { ellipse: true, .. } => Form::Ellipse,
        Object { capsule: true, .. } => Form::Capsule,
        Object { point: true, .. } => Form::Nothing(["point", "points"]),
        Object { text: Some(_), .. } => Form::Nothing(["text", "texts"]),
        _ => return None,
    })
}
