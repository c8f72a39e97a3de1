use rumbo_stage::{Diagnostic, SaveError, StageError, Vocabulary};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::explained;
use super::run::Play;
use crate::error::{Outcome, RumboError, name_of, refusal};

fn listed(diagnostics: &[Diagnostic]) -> Value {
    let describe = |it: &Diagnostic| {
        json!({
            "line": it.line(),
            "column": it.column(),
            "cause": it.cause(),
            "suggestion": it.suggestion(),
        })
    };
    diagnostics.iter().map(describe).collect()
}

impl From<StageError> for RumboError {
    fn from(error: StageError) -> Self {
        let details = json!({ "diagnostics": listed(error.diagnostics()) });
        explained(Self::new("badStage", &error.to_string()), &details)
    }
}

impl From<SaveError> for RumboError {
    fn from(error: SaveError) -> Self {
        refusal(&error, &error)
    }
}

#[wasm_bindgen]
pub struct Stage(rumbo_stage::Stage);

#[wasm_bindgen]
impl Stage {
    pub fn parse(text: &str) -> Outcome<Self> {
        Ok(Self(rumbo_stage::Stage::parse(text)?))
    }

    pub fn from_bulletml(xml: &str) -> Outcome<Self> {
        Ok(Self(rumbo_stage::Stage::from_bulletml(xml)?))
    }

    pub fn built_in(name: &str) -> Outcome<Self> {
        rumbo_stage::Stage::built_in(name).map(Self).ok_or_else(|| {
            let names = Self::built_in_names().join(", ");
            RumboError::new("missing", &format!("no built-in stage is {name:?}: there are {names}"))
        })
    }

    pub fn built_in_names() -> Vec<String> {
        rumbo_stage::Stage::built_in_names().map(String::from).collect()
    }

    pub fn describe(&self) -> String {
        let (stage, [width, height]) = (&self.0, self.0.size());
        let facts = json!({
            "width": width,
            "height": height,
            "tickRate": stage.tick_rate(),
            "direction": name_of(&stage.direction()),
            "shipCount": stage.ship_count(),
            "kinds": stage.kinds().collect::<Value>(),
        });
        facts.to_string()
    }

    pub fn source(&self) -> String {
        self.0.source().into()
    }

    pub fn data(&self) -> Outcome<String> {
        Ok(self.0.data::<Value>()?.to_string())
    }

    pub fn warnings(&self) -> String {
        listed(self.0.warnings()).to_string()
    }

    pub fn check_names(
        &self,
        emits: Option<Vec<String>>,
        signals: Option<Vec<String>>,
        kinds: Option<Vec<String>>,
        shots: Option<Vec<String>>,
    ) -> String {
        let game = emits.into_iter().fold(Vocabulary::new(), Vocabulary::emits);
        let game = signals.into_iter().fold(game, Vocabulary::signals);
        let game = kinds.into_iter().fold(game, Vocabulary::kinds);
        let game = shots.into_iter().fold(game, Vocabulary::shots);
        listed(&self.0.check_names(&game)).to_string()
    }

    pub fn start(&self, seed: u64) -> Play {
        self.0.start(seed).into()
    }

    pub fn resume(&self, save: &[u8]) -> Outcome<Play> {
        Ok(self.0.resume(save)?.into())
    }
}

#[wasm_bindgen]
pub struct Clock(rumbo_stage::Clock);

#[wasm_bindgen]
impl Clock {
    #[wasm_bindgen(constructor)]
    pub fn new(tick_rate: u32) -> Self {
        Self(rumbo_stage::Clock::new(tick_rate))
    }

    pub fn advance(&mut self, dt: f32) -> u32 {
        self.0.advance(dt)
    }

    pub fn fraction(&self) -> f32 {
        self.0.fraction()
    }
}
