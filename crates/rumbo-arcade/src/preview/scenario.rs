//! What stands in for a game: where the player goes, which signals come, and the rank.

use std::str::FromStr;

use rumbo_stage::{Direction, Run, ShipId, Stage};

use crate::shell::scene::Point;

/// Where the player stands when nobody is playing: in the middle, far downstream.
pub fn stand_in_player(stage: &Stage) -> Point {
    let [width, height] = stage.size();
    match stage.direction() {
        Direction::Up => [width / 2.0, height * 0.1],
        Direction::Left => [width * 0.1, height / 2.0],
        Direction::Right => [width * 0.9, height / 2.0],
        _ => [width / 2.0, height * 0.9],
    }
}

/// A run's input, as a function of its tick, so that any tick can be played again.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Scenario {
    pub seed: u64,
    pub rank: f64,
    /// Where it is at the start.
    pub player: Point,
    pub moves: Vec<Waypoint>,
    pub signals: Vec<Signal>,
}

/// `SECONDS:X,Y`. The player goes straight from each to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    seconds: f64,
    place: Point,
}

/// `SECONDS:NAME`, or `SECONDS:NAME@SHIP` for one ship.
#[derive(Clone, Debug, PartialEq)]
pub struct Signal {
    seconds: f64,
    /// What is signalled.
    pub name: String,
    /// To whom, if not to all.
    pub ship: Option<ShipId>,
}

impl Scenario {
    /// The player stands still, and nothing is signalled.
    pub fn new(seed: u64, player: Point) -> Self {
        Self { seed, rank: 0.5, player, moves: Vec::new(), signals: Vec::new() }
    }

    /// A run before its first tick.
    pub fn start(&self, stage: &Stage) -> Run {
        let mut run = stage.start(self.seed);
        run.set_rank(self.rank);
        run
    }

    /// Gives a run the input of its next tick, and ticks it.
    pub fn tick(&self, run: &mut Run) {
        let tick = run.ticks() + 1;
        run.set_player(self.player_at(tick as f64 / f64::from(run.stage().tick_rate())));
        for signal in self.signals_of(tick, run.stage().tick_rate()) {
            match signal.ship {
                Some(ship) => run.signal_ship(ship, &signal.name),
                None => run.signal(&signal.name),
            }
        }
        run.tick();
    }

    /// Those that are given just before that tick, which is the first that starts at their time.
    pub fn signals_of(&self, tick: u64, tick_rate: u32) -> impl Iterator<Item = &Signal> {
        let ticks_before =
            move |signal: &Signal| (signal.seconds * f64::from(tick_rate)).round() as u64;
        self.signals.iter().filter(move |signal| ticks_before(signal) + 1 == tick)
    }

    /// Where the player is at that time.
    pub fn player_at(&self, seconds: f64) -> Point {
        let by_time = |a: &&Waypoint, b: &&Waypoint| a.seconds.total_cmp(&b.seconds);
        let last = self.moves.iter().filter(|stop| stop.seconds <= seconds).max_by(by_time);
        let last = last.copied().unwrap_or(Waypoint { seconds: 0.0, place: self.player });
        let next = self.moves.iter().filter(|stop| stop.seconds > seconds).min_by(by_time);
        next.map_or(last.place, |next| {
            let share = ((seconds - last.seconds) / (next.seconds - last.seconds)) as f32;
            [0, 1].map(|axis| last.place[axis] + (next.place[axis] - last.place[axis]) * share)
        })
    }
}

/// `X,Y`.
pub fn parse_point(text: &str) -> Option<Point> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]))
}

fn timed(text: &str) -> Option<(f64, &str)> {
    let (seconds, rest) = text.split_once(':')?;
    let seconds =
        seconds.trim().parse().ok().filter(|seconds| (0.0..f64::INFINITY).contains(seconds));
    Some((seconds?, rest.trim()))
}

impl FromStr for Waypoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let waypoint = timed(text)
            .and_then(|(seconds, rest)| Some(Self { seconds, place: parse_point(rest)? }));
        waypoint.ok_or("expected a time and a place, such as 2.5:40,260")
    }
}

impl FromStr for Signal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let timed = timed(text).filter(|(_, name)| !name.is_empty());
        let (seconds, rest) =
            timed.ok_or("expected a time and a name, such as 10:hurt or 10:hurt@0")?;
        let to_one = rest.rsplit_once('@').and_then(|(name, id)| Some((name, id.parse().ok()?)));
        let (name, ship) = to_one.map_or((rest, None), |(name, id)| (name, Some(ShipId::new(id))));
        Ok(Self { seconds, name: name.to_owned(), ship })
    }
}
