use rumbo::{Hit, Nearest, Query, SolidId, WallId};
use wasm_bindgen::prelude::*;

use crate::error::{Outcome, RumboError};
use crate::reply::{List, Row, points, replies, reply};

replies! {
    wall: WallId => wall.index();
    solid: SolidId => solid.index();
    near: Nearest =>
        (near.wall(), near.distance(), near.point(), near.normal(), near.along(), near.angle());
    hit: Hit => (hit.wall(), hit.distance(), hit.point(), hit.normal(), hit.centre());
}

#[wasm_bindgen]
pub struct Walls {
    pub(crate) walls: rumbo::Walls,
    layers: u32,
    range: f32,
    // Each batch starts from the answers of the last.
    nearest: Vec<Option<Nearest>>,
    #[cfg(feature = "full")]
    pub(crate) slides: rumbo::Slides,
}

impl From<rumbo::Walls> for Walls {
    fn from(walls: rumbo::Walls) -> Self {
        Self {
            walls,
            layers: u32::MAX,
            range: f32::MAX,
            nearest: Vec::new(),
            #[cfg(feature = "full")]
            slides: rumbo::Slides::default(),
        }
    }
}

impl Walls {
    /// The walls that were last [selected](Self::select).
    pub fn query(&self) -> Query<'_> {
        self.walls.query().layers(self.layers).range(self.range)
    }

    #[inline(never)]
    fn nearest_to(&self, point: [f32; 2]) -> Option<Nearest> {
        self.query().nearest(point)
    }
}

#[wasm_bindgen]
impl Walls {
    #[wasm_bindgen(constructor)]
    pub fn new(segments: &[f32]) -> Outcome<Self> {
        let ends = segments.as_chunks().0.iter().map(|&[x1, y1, x2, y2]| [[x1, y1], [x2, y2]]);
        Ok(rumbo::Walls::new(ends)?.into())
    }

    pub fn outline(corners: &[f32], is_closed: bool) -> Outcome<Self> {
        let make = if is_closed { rumbo::Walls::polygon } else { rumbo::Walls::polyline };
        Ok(make(points(corners))?.into())
    }

    pub fn select(&mut self, layers: u32, range: f32) {
        (self.layers, self.range) = (layers, range);
    }

    pub fn nearest(&self, x: f32, y: f32) -> Row {
        reply(self.nearest_to([x, y]))
    }

    pub fn nearest_each(&mut self, places: &[f32]) -> Row {
        let mut found = std::mem::take(&mut self.nearest);
        if cfg!(feature = "full") {
            self.query().nearest_each(points(places), &mut found);
        } else {
            // The same answers, without 6 KB of a second search.
            found.clear();
            found.extend(points(places).map(|point| self.nearest_to(point)));
        }
        self.nearest = found;
        let found = self.nearest.iter();
        reply((
            List(found.clone().map(|near| near.map_or(-1.0, |near| near.wall().index() as f64))),
            List(found.clone().map(|near| near.map_or(f32::INFINITY, |near| near.distance()))),
            List(found.flat_map(|near| near.map_or([f32::NAN; 2], |near| near.point()))),
        ))
    }

    pub fn cast(&self, x1: f32, y1: f32, x2: f32, y2: f32) -> Row {
        reply(self.query().cast([x1, y1], [x2, y2]))
    }

    pub fn is_clear(&self, x1: f32, y1: f32, x2: f32, y2: f32) -> bool {
        self.query().is_clear([x1, y1], [x2, y2])
    }

    pub fn len(&self) -> usize {
        self.walls.len()
    }

    pub fn ids(&self) -> Row {
        reply(List(self.walls.iter().map(|(wall, _)| wall)))
    }

    pub fn has(&self, wall: usize) -> bool {
        self.walls.ends(WallId::new(wall)).is_some()
    }

    pub fn get(&self, wall: usize) -> Outcome<Row> {
        let (walls, id) = (&self.walls, WallId::new(wall));
        let missing = || RumboError::new("missing", &format!("wall {wall} does not exist"));
        let shape = walls.ends(id).zip(walls.layers(id)).ok_or_else(missing)?;
        Ok(reply((id, shape, walls.is_enabled(id), walls.is_one_way(id), walls.solid_of(id))))
    }
}
