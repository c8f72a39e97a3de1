use rumbo::{SolidId, TileGrid, WallId};
use wasm_bindgen::prelude::*;

use crate::angle::angle;
use crate::error::{Outcome, RumboError};
use crate::reply::{List, Row, flat, points, replies, reply};
use crate::walls::Walls;

replies! {
    grid: &TileGrid => {
        let [columns, rows] = grid.size();
        let tiles = (0..columns * rows).map(move |at| grid.is_solid([at % columns, at / columns]));
        (grid.origin(), grid.cell(), columns, List(tiles))
    };
}

impl Walls {
    fn require_solid(&self, solid: usize) -> Outcome<SolidId> {
        let solid = SolidId::new(solid);
        let exists = self.walls.tiles(solid).is_some() || self.walls.solid_walls(solid).count() > 0;
        exists.then_some(solid).ok_or_else(|| RumboError::new("missingSolid", "no such solid"))
    }
}

#[wasm_bindgen]
impl Walls {
    pub fn copy(&self) -> Self {
        self.walls.clone().into()
    }

    pub fn within(&self, x: f32, y: f32, range: f32) -> Row {
        let mut found = Vec::new();
        self.query().within([x, y], range, &mut found);
        reply(List(found))
    }

    pub fn stop_short(&self, x1: f32, y1: f32, x2: f32, y2: f32) -> Row {
        reply(self.query().stop_short([x1, y1], [x2, y2]))
    }

    pub fn sweep(&self, x1: f32, y1: f32, x2: f32, y2: f32, radius: f32) -> Row {
        reply(self.query().sweep([x1, y1], [x2, y2], radius))
    }

    pub fn slide(&self, x1: f32, y1: f32, x2: f32, y2: f32, radius: f32) -> Row {
        reply(self.query().slide([x1, y1], [x2, y2], radius))
    }

    pub fn slide_each(&mut self, moves: &[f32]) -> Row {
        let moves = moves.as_chunks().0.iter();
        let moves = moves.map(|&[x1, y1, x2, y2, radius]| ([x1, y1], [x2, y2], radius));
        let mut slides = std::mem::take(&mut self.slides);
        self.query().slide_each(moves, &mut slides);
        self.slides = slides;
        reply(flat(self.slides.ends()))
    }

    pub fn ricochet(&self, x: f32, y: f32, heading: f64, distance: f32, radius: f32) -> Row {
        let mut path = self.query().ricochet([x, y], angle(heading), distance, radius);
        let hits: Vec<_> = path.by_ref().collect();
        reply((List(hits), path.finish()))
    }

    pub fn solid_at(&self, x: f32, y: f32) -> Row {
        reply(self.query().solid_at([x, y]))
    }

    pub fn signed_distance(&self, x: f32, y: f32) -> Row {
        reply(self.query().signed_distance([x, y]))
    }

    pub fn nearest_free(&self, x: f32, y: f32, radius: f32) -> Row {
        reply(self.query().nearest_free([x, y], radius))
    }

    pub fn bounds(&self) -> Row {
        reply(self.query().bounds())
    }

    pub fn bake(&mut self) {
        self.walls.bake();
    }

    pub fn add(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) -> Outcome<usize> {
        Ok(self.walls.add([[x1, y1], [x2, y2]])?.index())
    }

    pub fn add_outline(&mut self, corners: &[f32], is_closed: bool) -> Outcome<Row> {
        let add = if is_closed { rumbo::Walls::add_polygon } else { rumbo::Walls::add_polyline };
        Ok(reply(List(add(&mut self.walls, points(corners))?)))
    }

    pub fn remove(&mut self, wall: usize) -> Outcome {
        Ok(self.walls.remove(WallId::new(wall))?)
    }

    pub fn set_ends(&mut self, wall: usize, x1: f32, y1: f32, x2: f32, y2: f32) -> Outcome {
        Ok(self.walls.set_ends(WallId::new(wall), [[x1, y1], [x2, y2]])?)
    }

    pub fn set_enabled(&mut self, wall: usize, enabled: bool) -> Outcome {
        Ok(self.walls.set_enabled(WallId::new(wall), enabled)?)
    }

    pub fn set_layers(&mut self, wall: usize, layers: u32) -> Outcome {
        Ok(self.walls.set_layers(WallId::new(wall), layers)?)
    }

    pub fn set_one_way(&mut self, wall: usize, is_one_way: bool) -> Outcome {
        Ok(self.walls.set_one_way(WallId::new(wall), is_one_way)?)
    }

    pub fn add_solid(&mut self, corners: &[f32]) -> Outcome<usize> {
        Ok(self.walls.add_solid(points(corners))?.index())
    }

    pub fn make_solid(&mut self, walls: &[u32]) -> Outcome<usize> {
        Ok(self.walls.make_solid(walls.iter().map(|&wall| WallId::new(wall as usize)))?.index())
    }

    pub fn solids(&self) -> Row {
        reply(List(self.walls.solids()))
    }

    pub fn solid_walls(&self, solid: usize) -> Outcome<Row> {
        Ok(reply(List(self.walls.solid_walls(self.require_solid(solid)?))))
    }

    pub fn place_solid(&mut self, solid: usize, x: f32, y: f32, facing: f64) -> Outcome {
        Ok(self.walls.place_solid(SolidId::new(solid), [x, y], angle(facing))?)
    }

    pub fn remove_solid(&mut self, solid: usize) -> Outcome {
        Ok(self.walls.remove_solid(SolidId::new(solid))?)
    }

    pub fn set_solid_enabled(&mut self, solid: usize, enabled: bool) -> Outcome {
        Ok(self.walls.set_solid_enabled(SolidId::new(solid), enabled)?)
    }

    pub fn set_solid_layers(&mut self, solid: usize, layers: u32) -> Outcome {
        Ok(self.walls.set_solid_layers(SolidId::new(solid), layers)?)
    }

    pub fn add_tiles(
        &mut self,
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        columns: usize,
        tiles: &[u8],
    ) -> Outcome<usize> {
        let size = [columns, tiles.len() / columns];
        let is_solid = |column, row| tiles[row * columns + column] != 0;
        Ok(self.walls.add_tiles(TileGrid::new([x, y], [width, height], size, is_solid)?)?.index())
    }

    pub fn tiles(&self, solid: usize) -> Outcome<Row> {
        Ok(reply(self.walls.tiles(self.require_solid(solid)?)))
    }

    pub fn set_tile(&mut self, solid: usize, column: usize, row: usize, is_solid: bool) -> Outcome {
        Ok(self.walls.set_tile(SolidId::new(solid), [column, row], is_solid)?)
    }

    pub fn tile_behind(&self, wall: usize, x: f32, y: f32) -> Outcome<Row> {
        self.get(wall)?;
        Ok(reply(self.walls.tile_behind(WallId::new(wall), [x, y])))
    }
}
