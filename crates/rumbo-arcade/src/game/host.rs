//! What a window or a web page asks of the game, beyond what it asks of any scene.

use std::mem::take;
use std::rc::Rc;

use rumbo_stage::{Stage, StageError, Vocabulary};

use super::attract::Attract;
use super::controls::Controls;
use super::look::{self, Layout};
use super::replay::Recorder;
use super::rules::World;
use super::rules::beam::SIGNAL;
use super::rules::mission::Mission;
use super::rules::weapons::WEAPONS;
use super::{Game, Replay, Scores, Screen, Sound, State, missions};

macro_rules! campaign {
    ($($name:literal),*) => {
        [$(include_str!(concat!("../../campaign/", $name, ".toml"))),*]
    };
}

const CAMPAIGN: &[&str] = &campaign![
    "1-carousel",
    "2-rank-and-file",
    "3-swarm",
    "4-fireflies",
    "5-snare",
    "6-whirlpool",
    "7-stampede",
    "8-orrery",
    "9-storm",
    "10-matriarch"
];

/// How things stand. Outside a game, the numbers are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    /// `title`, `playing`, `paused` or `over`.
    pub screen: &'static str,
    /// Of this game.
    pub score: u64,
    /// Counting the ship in play.
    pub lives: u32,
    /// From 1.
    pub stage: usize,
    /// In the game's own pixels.
    pub player_x: f32,
}

impl Game {
    /// The campaign's shape, in the game's own pixels. It is sharpest at a whole multiple of this.
    pub const SIZE: [u16; 2] = [224, look::SCREEN_HEIGHT as u16];

    /// The campaign, at its title screen.
    pub fn new(seed: u64, scores: Scores) -> Self {
        Self { scores: Some(scores), ..Self::with_stages(seed, &[]) }
    }

    /// A game of these stages, which keeps no high scores. With none, it is the campaign's.
    pub fn with_stages(seed: u64, stages: &[Stage]) -> Self {
        Self {
            missions: missions(stages),
            seed,
            screen: Screen::Attract(Box::new(Attract::new())),
            controls: Controls::default(),
            scores: None,
            has_new_scores: false,
            recorder: None,
            sounds: Vec::new(),
            is_muted: false,
            is_touched: false,
            notice: None,
            error: None,
            layout: Layout::new(Self::SIZE.map(f32::from), 1.0, Self::SIZE[0].into()),
        }
    }

    /// The stages of the campaign.
    pub fn campaign() -> Vec<Stage> {
        CAMPAIGN.iter().map(|text| Stage::parse(text).expect("a test plays them all")).collect()
    }

    /// Fewer than 256 colours that cover what it draws.
    pub fn palette() -> Vec<[u8; 3]> {
        look::palette()
    }

    /// Why the game cannot use a stage's `data` table, and so would play without it.
    pub fn fault_in_data(stage: &Stage) -> Option<StageError> {
        Mission::new(stage).fault
    }

    /// The names that it knows. A stage may be meant for another game, so of what that emits and
    /// waits for, only near misses count.
    pub fn vocabulary() -> Vocabulary {
        let names = Vocabulary::new()
            .emits(WEAPONS.map(|(name, _)| name))
            .signals([SIGNAL])
            .only_near_misses();
        let by_kind = ["boss", "turrets", "health", "points", "radius", "looks", "phases"];
        by_kind
            .into_iter()
            .fold(names, Vocabulary::kinds_in_data)
            .names_in_data("looks", look::picture_names())
    }

    /// Swaps the stage at `index`, if there is one. A game under way gives way to a new one, which
    /// begins at that stage.
    pub fn reload(&mut self, index: usize, stage: &Stage) {
        let Some(mission) = self.missions.get_mut(index) else { return };
        *mission = Rc::new(Mission::new(stage));
        match self.state() {
            Some(state @ (State::Running | State::Paused)) => self.start(index, state),
            _ => self.give_up(),
        }
    }

    /// Returns to the title. The score of a game under way counts.
    pub fn give_up(&mut self) {
        self.conclude();
        self.screen = Screen::Attract(Box::new(Attract::new()));
    }

    /// Gives hints for a touch screen, until a key is pressed.
    pub fn expect_touch(&mut self) {
        self.is_touched = true;
    }

    /// Shows a message for a few seconds.
    pub fn show_notice(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), 6.0));
    }

    /// Shows a message until it is replaced. `None` takes it away.
    pub fn show_error(&mut self, text: Option<String>) {
        self.error = text;
    }

    /// The sounds that have begun since the last call, each once.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        let sounds = take(&mut self.sounds);
        if self.is_muted { Vec::new() } else { sounds }
    }

    /// The high scores, if a game has joined them since the last call.
    pub fn take_new_scores(&mut self) -> Option<Scores> {
        take(&mut self.has_new_scores).then(|| self.scores.clone())?
    }

    /// Records every game that begins from now on.
    pub fn record(&mut self) {
        self.recorder.get_or_insert_with(Recorder::default);
    }

    /// All that has been recorded, up to this tick.
    pub fn replay(&self) -> Replay {
        self.recorder.as_ref().map(|recorder| recorder.replay(self.world())).unwrap_or_default()
    }

    /// Whether recording has stopped at one of a replay's limits.
    pub fn is_replay_full(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.is_full)
    }

    /// How things stand.
    pub fn status(&self) -> Status {
        let screen = match self.state() {
            None => "title",
            Some(State::Running) => "playing",
            Some(State::Paused) => "paused",
            Some(State::Over(..)) => "over",
        };
        self.world().map_or(Status { screen, ..Status::default() }, |world| Status {
            screen,
            score: world.score,
            lives: world.player.lives,
            stage: world.stage + 1,
            player_x: world.player.track.now[0],
        })
    }

    fn world(&self) -> Option<&World> {
        if let Screen::Play(session, _) = &self.screen { Some(&session.world) } else { None }
    }
}
