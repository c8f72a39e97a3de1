use std::ops::ControlFlow;

use rumbo::{CircleQuery, Neighbour};
use wasm_bindgen::prelude::*;

use crate::error::{Outcome, RumboError};
use crate::reply::{List, Reply, Row, points, replies, reply};

/// A heap of n circles has n²/2 pairs, and to run out of memory is a trap.
const MAX_PAIRS: usize = 1 << 24;

replies! {
    near: Neighbour => (near.index(), near.distance(), near.centre(), near.radius());
}

#[wasm_bindgen]
pub struct Circles {
    circles: rumbo::Circles,
    layers: u32,
    range: Option<f32>,
    except: usize,
}

impl Circles {
    /// The circles that were last [selected](Self::select).
    pub fn query(&self) -> CircleQuery<'_> {
        self.query_of(self.layers, self.range, self.except)
    }

    fn query_of(&self, layers: u32, range: Option<f32>, except: usize) -> CircleQuery<'_> {
        let query = self.circles.query().layers(layers).except(except);
        range.map_or(query, |range| query.range(range))
    }

    // The search is 4 KB, so there is one copy.
    #[inline(never)]
    fn nearest_to(&self, point: [f32; 2]) -> Option<Neighbour> {
        self.query().nearest(point)
    }
}

pub fn columns(found: &[Option<Neighbour>]) -> impl Reply {
    (
        List(found.iter().map(|near| near.map_or(-1.0, |near| near.index() as f64))),
        List(found.iter().map(|near| near.map_or(f32::INFINITY, |near| near.distance()))),
    )
}

pub fn neighbours(find: impl FnOnce(&mut Vec<Neighbour>)) -> Row {
    let mut found = Vec::new();
    find(&mut found);
    reply(List(found))
}

/// A stable counting sort by one side of each pair, whose ids are below `bound`.
fn sorted_by(side: usize, pairs: &[[u32; 2]], bound: usize) -> Vec<[u32; 2]> {
    let (mut starts, mut sorted) = (vec![0; bound + 1], vec![[0; 2]; pairs.len()]);
    pairs.iter().for_each(|pair| starts[pair[side] as usize + 1] += 1);
    (0..bound).for_each(|id| starts[id + 1] += starts[id]);
    for &pair in pairs {
        let start = &mut starts[pair[side] as usize];
        sorted[*start] = pair;
        *start += 1;
    }
    sorted
}

/// As `overlaps` and `overlaps_with`, which cannot stop at a limit.
fn pairs(
    ours: CircleQuery<'_>,
    theirs: Option<CircleQuery<'_>>,
    bound: usize,
) -> Outcome<Vec<u32>> {
    let mut found = Vec::new();
    let mut keep = |pair| {
        found.push(pair);
        if found.len() > MAX_PAIRS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let flow = match theirs {
        Some(theirs) => ours.visit_overlaps_with(theirs, &mut keep),
        None => ours.visit_overlaps(&mut keep),
    };
    if flow.is_break() {
        return Err(RumboError::new("tooMany", "over 16,777,216 pairs overlap"));
    }
    Ok(sorted_by(0, &sorted_by(1, &found, bound), bound).into_flattened())
}

#[wasm_bindgen]
impl Circles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let circles = rumbo::Circles::default();
        Self { circles, layers: u32::MAX, range: None, except: usize::MAX }
    }

    pub fn select(&mut self, layers: u32, range: Option<f32>, except: usize) {
        (self.layers, self.range, self.except) = (layers, range, except);
    }

    /// `layers` is empty, or has an entry for each circle.
    pub fn rebuild(&mut self, circles: &[f32], layers: &[u32]) -> Outcome {
        let circles = circles.as_chunks().0.iter().enumerate();
        let layers = |index| layers.get(index).copied().unwrap_or(1);
        let circles = circles.map(|(index, &[x, y, radius])| ([x, y], radius, layers(index)));
        Ok(self.circles.rebuild(circles)?)
    }

    pub fn len(&self) -> usize {
        self.circles.len()
    }

    pub fn nearest(&self, x: f32, y: f32) -> Row {
        reply(self.nearest_to([x, y]))
    }

    pub fn within(&self, x: f32, y: f32, range: f32) -> Row {
        neighbours(|found| self.query().within([x, y], range, found))
    }

    pub fn nearest_each(&self, places: &[f32]) -> Row {
        let found: Vec<_> = points(places).map(|point| self.nearest_to(point)).collect();
        reply(columns(&found))
    }

    pub fn overlaps(&self) -> Outcome<Vec<u32>> {
        pairs(self.query(), None, self.len())
    }

    /// The others' selection is passed, since they may be these same circles.
    pub fn overlaps_with(
        &self,
        others: &Self,
        layers: u32,
        range: Option<f32>,
        except: usize,
    ) -> Outcome<Vec<u32>> {
        let theirs = others.query_of(layers, range, except);
        pairs(self.query(), Some(theirs), self.len().max(others.len()))
    }
}
