//! What is on the screen.

use rumbo_arcade::{EXHIBITS, Game, Preview, Scene, Scores, stand_in_player};
use rumbo_stage::Stage;
use serde::Deserialize;

use crate::Outcome;
use crate::script::Script;

const PREVIEW_SECONDS: f64 = 60.0;

/// What the page asks to see. A stage's new text under the same name is a reload.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Subject {
    Exhibit(String),
    Preview { name: String, text: String, script: Script },
    Play { name: String, text: String, seed: u64, touch: bool },
    Campaign { scores: String, seed: u64, touch: bool },
}

pub(crate) enum Show {
    Exhibit(Box<dyn Scene>),
    Preview(String, Box<Preview>),
    /// The campaign has no name.
    Game(Option<String>, Box<Game>),
}

impl Show {
    pub(crate) fn open(subject: Subject, before: Option<Self>) -> Outcome<Self> {
        Ok(match (subject, before) {
            (Subject::Exhibit(name), _) => {
                let exhibit = EXHIBITS.iter().find(|exhibit| exhibit.name == name);
                Self::Exhibit((exhibit.ok_or("there is no such scene")?.start)())
            }
            (Subject::Preview { name, text, script }, Some(Self::Preview(old, mut preview)))
                if name == old =>
            {
                preview.reload(&Stage::parse(&text)?);
                preview.set_scenario(script.applied_to(preview.scenario()));
                Self::Preview(name, preview)
            }
            (Subject::Preview { name, text, script }, _) => {
                let stage = Stage::parse(&text)?;
                let mut preview = Preview::new(&stage, 0, stand_in_player(&stage), PREVIEW_SECONDS);
                preview.set_scenario(script.applied_to(preview.scenario()));
                preview.set_caption("Drag the bar or the player");
                Self::Preview(name, Box::new(preview))
            }
            (Subject::Play { name, text, .. }, Some(Self::Game(Some(old), mut game)))
                if name == old =>
            {
                game.reload(0, &Stage::parse(&text)?);
                Self::Game(Some(name), game)
            }
            (Subject::Play { name, text, seed, touch }, _) => {
                Self::of_game(Some(name), Game::with_stages(seed, &[Stage::parse(&text)?]), touch)
            }
            (Subject::Campaign { scores, seed, touch }, _) => {
                Self::of_game(None, Game::new(seed, Scores::parse(&scores)?), touch)
            }
        })
    }

    fn of_game(name: Option<String>, mut game: Game, touch: bool) -> Self {
        if touch {
            game.expect_touch();
        }
        Self::Game(name, Box::new(game))
    }

    pub(crate) fn scene(&mut self) -> &mut dyn Scene {
        match self {
            Self::Exhibit(scene) => scene.as_mut(),
            Self::Preview(_, preview) => preview.as_mut(),
            Self::Game(_, game) => game.as_mut(),
        }
    }
}
