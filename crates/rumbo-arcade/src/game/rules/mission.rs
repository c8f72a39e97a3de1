//! A stage, with what its `data` table tells the game.

use std::collections::BTreeMap;

use rumbo::{Angle, Turn};
use rumbo_stage::{Direction, Stage, StageError};
use serde::Deserialize;

use super::{HEIGHT, Rules};
use crate::shell::scene::Point;

const WIDTHS: [f32; 2] = [224.0, 512.0];

/// Other keys may be meant for another game, so they are let be.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Data {
    title: Option<String>,
    bonus: bool,
    shot_speed: Option<f32>,
    boss: Option<String>,
    turrets: Vec<String>,
    health: BTreeMap<String, u16>,
    points: BTreeMap<String, u16>,
    radius: BTreeMap<String, u8>,
    looks: BTreeMap<String, String>,
}

/// Apart from `Data`, because in a stage of format 1 these keys may mean anything.
#[derive(Default, Deserialize)]
#[serde(default)]
struct LaterData {
    armour: Vec<String>,
    phases: BTreeMap<String, BTreeMap<String, u16>>,
}

pub(crate) struct Kind {
    pub(crate) look: String,
    pub(crate) health: u32,
    pub(crate) points: u64,
    pub(crate) radius: f32,
    pub(crate) has_turret: bool,
    pub(crate) is_boss: bool,
    /// As a part, it keeps its carrier from harm.
    pub(crate) is_armour: bool,
    /// Signals, and the health at which a ship gets each.
    pub(crate) phases: BTreeMap<String, u16>,
}

pub(crate) struct Mission {
    pub(crate) stage: Stage,
    pub(crate) rules: Rules,
    pub(crate) title: Option<String>,
    /// Nothing can hurt the player, and hits are counted.
    pub(crate) is_bonus: bool,
    /// Of enemy shots, in arena units a second.
    pub(crate) shot_speed: f32,
    /// In the order of the stage's kinds.
    pub(crate) kinds: Vec<Kind>,
    /// Of the arena, which is always `HEIGHT` high. The stage is scaled to fit it.
    pub(crate) width: f32,
    /// Why the `data` table was passed over, if it was.
    pub(crate) fault: Option<StageError>,
    /// The stage is turned by this much, so that its enemy comes from the top.
    pub(crate) turn: Turn,
    pub(crate) scale: f32,
    left: f32,
}

impl Mission {
    pub(crate) fn new(stage: &Stage) -> Self {
        Self::under(Rules::NEWEST, stage)
    }

    pub(crate) fn under(rules: Rules, stage: &Stage) -> Self {
        let later = || if stage.format() > 1 { stage.data() } else { Ok(LaterData::default()) };
        let ((data, LaterData { armour, phases }), fault) =
            match stage.data::<Data>().and_then(|data| Ok((data, later()?))) {
                Ok(both) => (both, None),
                Err(fault) => (Default::default(), Some(fault)),
            };
        let kind = |name: &str| Kind {
            look: data.looks.get(name).map_or(name, String::as_str).to_owned(),
            health: data.health.get(name).map_or(1, |&health| health.max(1).into()),
            points: data.points.get(name).map_or(50, |&points| points.into()),
            radius: data.radius.get(name).map_or(7.0, |&radius| radius.clamp(2, 48).into()),
            has_turret: data.turrets.iter().any(|kind| kind == name),
            is_boss: data.boss.as_deref() == Some(name),
            is_armour: armour.iter().any(|kind| kind == name),
            phases: phases.get(name).cloned().unwrap_or_default(),
        };
        let [across, down] = match (stage.direction(), stage.size()) {
            (Direction::Left | Direction::Right, [width, height]) => [height, width],
            (_, size) => size,
        };
        let scale = (HEIGHT / down).min(WIDTHS[1] / across);
        let width = (across * scale).round().max(WIDTHS[0]);
        let shot_speed = data.shot_speed.filter(|speed| speed.is_finite());
        Self {
            stage: stage.clone(),
            rules,
            turn: stage.direction().heading().turn_to(Angle::from_degrees(90.0)),
            kinds: stage.kinds().map(kind).collect(),
            is_bonus: data.bonus,
            shot_speed: shot_speed.map_or(110.0, |speed| speed.clamp(20.0, 6000.0)),
            title: data.title,
            width,
            fault,
            scale,
            left: (width - across * scale) / 2.0,
        }
    }

    pub(crate) fn has_boss(&self) -> bool {
        self.kinds.iter().any(|kind| kind.is_boss)
    }

    pub(crate) fn to_arena(&self, [x, y]: Point) -> Point {
        let [width, height] = self.stage.size();
        let [x, y] = match self.stage.direction() {
            Direction::Up => [width - x, height - y],
            Direction::Left => [y, width - x],
            Direction::Right => [height - y, x],
            _ => [x, y],
        };
        [self.left + x * self.scale, y * self.scale]
    }

    pub(super) fn to_stage(&self, [x, y]: Point) -> Point {
        let ([x, y], [width, height]) =
            ([(x - self.left) / self.scale, y / self.scale], self.stage.size());
        match self.stage.direction() {
            Direction::Up => [width - x, height - y],
            Direction::Left => [width - y, x],
            Direction::Right => [y, height - x],
            _ => [x, y],
        }
    }

    /// Whether a place in the arena is on screen, or within `margin` of it.
    pub(crate) fn shows(&self, [x, y]: Point, margin: f32) -> bool {
        (-margin..=self.width + margin).contains(&x) && (-margin..=HEIGHT + margin).contains(&y)
    }
}
