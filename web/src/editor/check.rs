//! What the editor says about a stage's text.

use rumbo_arcade::Game;
use rumbo_stage::{Diagnostic, Stage, StageError};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Outcome;

/// What is wrong with a text.
#[derive(Serialize, Tsify)]
pub struct Verdict {
    /// Absent if the text does not load. Otherwise the problems are only warnings.
    ships: Option<usize>,
    problems: Vec<Problem>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct Problem {
    line: usize,
    column: usize,
    /// Its start and end in UTF-16 units, as a script counts.
    span: (usize, usize),
    cause: String,
    suggestion: Option<String>,
}

/// Checks a text as a stage, and as one for the game.
#[wasm_bindgen(js_name = checkStage)]
pub fn check_stage(text: &str) -> Outcome<Ts<Verdict>> {
    Ok(check(text).into_ts()?)
}

fn check(text: &str) -> Verdict {
    let units = |end: usize| text[..end].encode_utf16().count();
    let locate = |diagnostic: &Diagnostic| Problem {
        line: diagnostic.line(),
        column: diagnostic.column(),
        span: [diagnostic.span().start, diagnostic.span().end].map(units).into(),
        cause: diagnostic.cause().to_owned(),
        suggestion: diagnostic.suggestion().map(str::to_owned),
    };
    match Stage::parse(text) {
        Ok(stage) => {
            let in_data = Game::fault_in_data(&stage);
            let names = stage.check_names(&Game::vocabulary());
            let warnings = stage
                .warnings()
                .iter()
                .chain(&names)
                .chain(in_data.iter().flat_map(StageError::diagnostics));
            Verdict { ships: Some(stage.ship_count()), problems: warnings.map(locate).collect() }
        }
        Err(error) => {
            Verdict { ships: None, problems: error.diagnostics().iter().map(locate).collect() }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn spans_count_as_a_script_does() {
        let verdict = super::check("rumbo = 1 # é🚀\nsise = [9, 9]");
        assert_eq!((verdict.ships, verdict.problems[0].span), (None, (16, 20)));
    }

    #[test]
    fn data_that_the_game_cannot_use_is_a_warning() {
        let ring = rumbo_stage::Stage::built_in("ring").unwrap();
        let verdict = super::check(&format!("data = {{ bonus = 3 }}\n{}", ring.source()));
        assert_eq!((verdict.ships, verdict.problems[0].span), (Some(12), (17, 18)));
    }
}
