use rumbo_nav::{Agent, Flow, Steering};
use wasm_bindgen::prelude::*;

use crate::angle::turn;
use crate::error::{Outcome, RumboError};
use crate::reply::{List, Row, points, replies, reply};
use crate::walls::Walls;

replies! {
    flow: Flow => (flow.direction(), flow.next(), flow.distance(), flow.goal());
    agent: &Agent =>
        (agent.position(), agent.velocity(), agent.radius(), agent.speed(), agent.has_arrived());
}

#[wasm_bindgen]
pub struct FlowField(rumbo_nav::FlowField);

#[wasm_bindgen]
impl FlowField {
    /// `area` is two corners, or is empty.
    #[wasm_bindgen(constructor)]
    pub fn new(radius: f32, cell: f32, area: &[f32]) -> Self {
        let field = rumbo_nav::FlowField::new(radius, cell);
        Self(if let &[x1, y1, x2, y2] = area { field.area([[x1, y1], [x2, y2]]) } else { field })
    }

    pub fn update(&mut self, walls: &Walls, goals: &[f32]) -> Outcome {
        Ok(self.0.update(walls.query(), points(goals))?)
    }

    pub fn flow(&self, x: f32, y: f32) -> Row {
        reply(self.0.flow([x, y]))
    }
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Wander(rumbo_nav::Wander);

#[wasm_bindgen]
impl Wander {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64, turn_rate: f64) -> Self {
        Self(rumbo_nav::Wander::new(seed, turn(turn_rate)))
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }
}

/// A step is [`begin`](Self::begin), then each agent's wishes, then [`step`](Self::step). So a
/// user's function runs between calls, and not within one.
#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Crowd {
    crowd: rumbo_nav::Crowd,
    wishes: Vec<Steering>,
}

impl Crowd {
    fn agent(&mut self, id: usize) -> Outcome<&mut Agent> {
        let missing = || RumboError::new("missing", &format!("agent {id} does not exist"));
        self.crowd.agents_mut().get_mut(id).ok_or_else(missing)
    }

    fn wish(&mut self, id: usize, add: impl FnOnce(Steering) -> Steering) {
        self.wishes[id] = add(self.wishes[id]);
    }
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    pub fn len(&self) -> usize {
        self.crowd.agents().len()
    }

    pub fn add(&mut self, x: f32, y: f32, radius: f32, speed: f32) -> usize {
        self.crowd.agents_mut().push(Agent::new([x, y], radius, speed));
        self.len() - 1
    }

    pub fn remove(&mut self, id: usize) -> Outcome {
        self.agent(id)?;
        self.crowd.agents_mut().remove(id);
        Ok(())
    }

    pub fn get(&mut self, id: usize) -> Outcome<Row> {
        Ok(reply(&*self.agent(id)?))
    }

    pub fn set_position(&mut self, id: usize, x: f32, y: f32) -> Outcome {
        self.agent(id).map(|agent| agent.set_position([x, y]))
    }

    pub fn set_speed(&mut self, id: usize, speed: f32) -> Outcome {
        self.agent(id).map(|agent| agent.set_speed(speed))
    }

    pub fn positions(&self) -> Row {
        reply(List(self.crowd.agents().iter().flat_map(Agent::position)))
    }

    pub fn velocities(&self) -> Row {
        reply(List(self.crowd.agents().iter().flat_map(Agent::velocity)))
    }

    pub fn begin(&mut self) -> usize {
        let agents = self.crowd.agents().iter();
        self.wishes.clear();
        self.wishes.extend(agents.map(|agent| Steering::new(agent.position(), agent.speed())));
        self.wishes.len()
    }

    pub fn step(&mut self, walls: &Walls, dt: f32) -> Outcome {
        Ok(self.crowd.step(walls.query(), dt, |id, _| self.wishes[id])?)
    }

    pub fn weight(&mut self, id: usize, weight: f32) {
        self.wish(id, |it| it.weight(weight));
    }

    pub fn seek(&mut self, id: usize, x: f32, y: f32) {
        self.wish(id, |it| it.seek([x, y]));
    }

    pub fn arrive(&mut self, id: usize, x: f32, y: f32, range: f32) {
        self.wish(id, |it| it.arrive([x, y], range));
    }

    pub fn follow(&mut self, id: usize, field: &FlowField) {
        self.wish(id, |it| it.follow(&field.0));
    }

    pub fn flee(&mut self, id: usize, x: f32, y: f32, range: f32) {
        self.wish(id, |it| it.flee([x, y], range));
    }

    pub fn pursue(&mut self, id: usize, x: f32, y: f32, vx: f32, vy: f32) {
        self.wish(id, |it| it.pursue([x, y], [vx, vy]));
    }

    pub fn wander(&mut self, id: usize, wander: &mut Wander, dt: f32) {
        self.wish(id, |it| it.wander(&mut wander.0, dt));
    }

    pub fn separate(&mut self, id: usize, neighbours: &[f32], range: f32) {
        self.wish(id, |it| it.separate(points(neighbours), range));
    }

    pub fn align(&mut self, id: usize, velocities: &[f32]) {
        self.wish(id, |it| it.align(points(velocities)));
    }

    pub fn cohere(&mut self, id: usize, neighbours: &[f32], range: f32) {
        self.wish(id, |it| it.cohere(points(neighbours), range));
    }
}
