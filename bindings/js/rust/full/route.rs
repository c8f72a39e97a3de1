use std::task::Poll;

use rumbo_nav::{NavError, NavErrorKind, Route, Trip};
use wasm_bindgen::prelude::*;

use crate::angle::{angle, radians, turn};
use crate::error::{Outcome, RumboError, name_of, refusal};
use crate::reply::{List, Row, flat, points, replies, reply};
use crate::walls::Walls;

replies! {
    kind: NavErrorKind => name_of(&kind);
    route: Route => (flat(route.points()), route.length(), route.goal(), route.shortfall());
}

impl From<NavError> for RumboError {
    fn from(error: NavError) -> Self {
        refusal(&error.kind(), &error)
    }
}

/// To find no way is an answer. Only a mistake is thrown.
fn answer(route: Result<Route, NavError>) -> Outcome<Result<Route, NavErrorKind>> {
    match route {
        Err(error) if error.kind() == NavErrorKind::BadNumber => Err(error.into()),
        route => Ok(route.map_err(|error| error.kind())),
    }
}

fn trip(x: f32, y: f32, goals: &[f32], radius: f32, or_nearest: bool) -> Trip {
    let trip = Trip::to_any([x, y], points(goals), radius);
    if or_nearest { trip.or_nearest() } else { trip }
}

#[wasm_bindgen]
pub struct Router(rumbo_nav::Router);

#[wasm_bindgen]
impl Router {
    #[wasm_bindgen(constructor)]
    pub fn new(memory_limit: Option<usize>) -> Self {
        Self(memory_limit.map(rumbo_nav::Router::with_memory_limit).unwrap_or_default())
    }

    pub fn bake(&mut self, walls: &Walls, radius: f32) -> Outcome {
        Ok(self.0.bake(walls.query(), radius)?)
    }

    pub fn plan(
        &mut self,
        walls: &Walls,
        x: f32,
        y: f32,
        goals: &[f32],
        radius: f32,
        or_nearest: bool,
    ) -> Outcome<Row> {
        answer(self.0.plan(walls.query(), &trip(x, y, goals, radius, or_nearest))).map(reply)
    }
}

#[wasm_bindgen]
pub struct Search(rumbo_nav::Search);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(x: f32, y: f32, goals: &[f32], radius: f32, or_nearest: bool) -> Self {
        Self(rumbo_nav::Search::new(trip(x, y, goals, radius, or_nearest)))
    }

    pub fn advance(&mut self, router: &mut Router, walls: &Walls, budget: usize) -> Outcome<Row> {
        Ok(reply(match self.0.advance(&mut router.0, walls.query(), budget) {
            Poll::Ready(route) => Some(answer(route)?),
            Poll::Pending => None,
        }))
    }
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Follower(rumbo_nav::Follower);

#[wasm_bindgen]
impl Follower {
    #[wasm_bindgen(constructor)]
    pub fn new(radius: f32, speed: f32, turn_rate: Option<f64>) -> Self {
        let follower = rumbo_nav::Follower::new(radius, speed);
        Self(match turn_rate {
            Some(rate) => follower.turn_rate(turn(rate)),
            None => follower,
        })
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    pub fn set_speed(&mut self, speed: f32) {
        self.0.set_speed(speed);
    }

    pub fn heading(&self) -> f64 {
        radians(self.0.heading())
    }

    pub fn set_heading(&mut self, heading: f64) {
        self.0.set_heading(angle(heading));
    }

    pub fn has_arrived(&self) -> bool {
        self.0.has_arrived()
    }

    pub fn shortfall(&self) -> Row {
        reply(self.0.shortfall())
    }

    pub fn ahead(&self) -> Row {
        reply(List(self.0.ahead().flatten()))
    }

    pub fn step(
        &mut self,
        router: &mut Router,
        walls: &Walls,
        x1: f32,
        y1: f32,
        x2: f32,
        y2: f32,
        dt: f32,
    ) -> Outcome<Row> {
        Ok(reply(self.0.step(&mut router.0, walls.query(), [x1, y1], [x2, y2], dt)?))
    }
}
