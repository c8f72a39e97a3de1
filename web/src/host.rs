//! Answers the page's requests.

use rumbo_arcade::{Canvas, Game, Input, Scores, Sound};
use rumbo_stage::Stage;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Outcome;
use crate::check::check;
use crate::event::Event;
use crate::script::Script;
use crate::show::{Show, Subject};

/// After a stall, the scene carries on from where it was rather than leaping.
const LONGEST_STEP: f32 = 0.1;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Stages,
    Sounds,
    Check(String),
    CheckScript(Script),
    Merge { stored: Option<String>, fresh: Option<String> },
    Frame(Frame),
}

#[derive(Deserialize)]
struct Frame {
    /// What to show from now on.
    open: Option<Subject>,
    view: View,
    events: Vec<Event>,
    seconds: f32,
}

/// In real pixels, of which `scale` make a logical one.
#[derive(Clone, Copy, Deserialize, PartialEq)]
struct View {
    width: u32,
    height: u32,
    scale: f32,
}

#[derive(Default)]
pub(crate) struct Host {
    show: Option<Show>,
    canvas: Option<(Canvas, View)>,
    samples: Vec<f32>,
}

impl Host {
    pub(crate) fn respond(&mut self, request: &[u8]) -> Value {
        match self.answer(request) {
            Ok(reply) => json!({ "reply": reply }),
            Err(error) => json!({ "error": error.to_string() }),
        }
    }

    fn answer(&mut self, request: &[u8]) -> Outcome<Value> {
        Ok(match serde_json::from_slice(request)? {
            Request::Stages => Stage::built_in_names()
                .filter_map(|name| Some(json!([name, Stage::built_in(name)?.source()])))
                .collect(),
            Request::Sounds => {
                let sounds: Vec<Vec<f32>> =
                    Sound::ALL.iter().map(|sound| sound.samples()).collect();
                let lengths: Vec<usize> = sounds.iter().map(Vec::len).collect();
                self.samples = sounds.concat();
                json!({ "rate": Sound::RATE, "lengths": lengths, "bytesAt": place_of(&self.samples) })
            }
            Request::Check(text) => json!(check(&text)),
            Request::CheckScript(script) => json!(script.faults()),
            Request::Merge { stored, fresh } => merge(stored.as_deref(), fresh.as_deref())?,
            Request::Frame(frame) => self.frame(frame)?,
        })
    }

    fn frame(&mut self, Frame { open, view, events, seconds }: Frame) -> Outcome<Value> {
        if let Some(subject) = open {
            // With a new canvas, the scene is told its size.
            (self.show, self.canvas) = (Some(Show::open(subject, self.show.take())?), None);
        }
        let show = self.show.as_mut().ok_or("nothing is open")?;
        let scene = show.scene();
        let canvas = match &mut self.canvas {
            Some((canvas, made_for)) if *made_for == view => canvas,
            stale => {
                let canvas = Canvas::new(view.width, view.height, view.scale)
                    .ok_or("the screen has no size")?;
                scene.input(Input::Resize(canvas.size()));
                &mut stale.insert((canvas, view)).0
            }
        };
        events.iter().filter_map(Event::input).for_each(|input| scene.input(input));
        scene.advance(seconds.clamp(0.0, LONGEST_STEP));
        scene.draw(canvas);
        let game = if let Show::Game(_, game) = show { news_of(game) } else { Value::Null };
        Ok(json!({ "bytesAt": place_of(canvas.pixels()), "game": game }))
    }
}

/// The address and size of what is too big for JSON. The worker copies it out at once.
fn place_of<T>(items: &[T]) -> [usize; 2] {
    [items.as_ptr() as usize, size_of_val(items)]
}

fn news_of(game: &mut Game) -> Value {
    let status = game.status();
    json!({
        "screen": status.screen,
        "score": status.score,
        "lives": status.lives,
        "stage": status.stage,
        "playerX": status.player_x,
        "sounds": Vec::from_iter(game.take_sounds().into_iter().map(|sound| sound as usize)),
        "scores": game.take_new_scores().map(|scores| scores.to_text()),
    })
}

/// Both tables as one, and what is wrong with the stored one if it had to be left out.
fn merge(stored: Option<&str>, fresh: Option<&str>) -> Outcome<Value> {
    let mut scores = fresh.map(Scores::parse).transpose()?.unwrap_or_default();
    let merged = stored.map(|text| Scores::parse(text).map(|stored| scores.merge(&stored)));
    let fault = merged
        .and_then(Result::err)
        .map(|error| json!({ "isNewer": error.is_newer(), "cause": error.to_string() }));
    Ok(json!({ "text": scores.to_text(), "fault": fault }))
}
