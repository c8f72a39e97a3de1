//! All of a stage's paths in one still picture.

use rumbo::distance_squared;
use rumbo_stage::{Run, Ship, Shots, Stage, State};

use super::field::{self, Field, ink_of, ink_of_shot};
use super::labels::{self, Label};
use super::marks::followed;
use super::scenario::Scenario;
use crate::paint::{BAR_HEIGHT, Canvas, Ink};
use crate::shell::scene::Point;

/// Across all the tracks, which bounds the size of a picture.
const MOST_POINTS: usize = 300_000;
const MOST_LABELS: usize = 40;

/// A line that one ship flew without a break.
#[derive(Debug)]
pub struct Track {
    /// An index into the stage's kinds.
    pub kind: usize,
    /// In the stage's units.
    pub points: Vec<Point>,
}

/// Records where ships fly, a tick at a time.
#[derive(Debug)]
pub struct Chart {
    run: Run,
    scenario: Scenario,
    /// Where the player has been, and the first label at each place.
    player: Vec<Point>,
    labels: Vec<Label>,
    tracks: Vec<Track>,
    /// The track that each followed ship is on.
    open: Vec<Option<usize>>,
    points: usize,
    /// The first tick with the most shots, then ships at rest, then ships on screen, and those counts.
    fullest: Run,
    fullness: (usize, usize, usize),
}

impl Chart {
    /// Before the first tick.
    pub fn new(stage: &Stage, scenario: Scenario) -> Self {
        let run = scenario.start(stage);
        let player = vec![scenario.player_at(0.0)];
        let (open, fullest) = (followed(&run).map(|_| None).collect(), run.clone());
        Self {
            run,
            scenario,
            player,
            labels: Vec::new(),
            tracks: Vec::new(),
            open,
            points: 0,
            fullest,
            fullness: (0, 0, 0),
        }
    }

    /// Records one more tick.
    pub fn tick(&mut self) {
        self.scenario.tick(&mut self.run);
        let size = self.run.stage().size();
        let finest = size[0].max(size[1]) / 200.0;
        let player =
            self.scenario.player_at(self.run.ticks() as f64 / f64::from(self.stage().tick_rate()));
        if distance_squared(self.player[self.player.len() - 1], player) >= finest * finest {
            self.player.push(player);
        }
        for label in labels::of_last_tick(&self.run, &self.scenario) {
            if self.labels.len() < MOST_LABELS
                && !self.labels.iter().any(|old| label.crowds(old, size))
            {
                self.labels.push(label);
            }
        }
        let mut fullness = (self.run.shots().len(), 0, 0);
        for (index, (open, ship)) in self.open.iter_mut().zip(followed(&self.run)).enumerate() {
            let Some(ship) = ship else { continue };
            let (position, is_resting) = (ship.position(), ship.state() == State::Resting);
            fullness.1 += usize::from(is_resting);
            fullness.2 += usize::from((0..2).all(|i| (0.0..=size[i]).contains(&position[i])));
            // One ship is followed on its slot too, to show how the formation moves.
            let is_followed = (!is_resting || index == 0) && self.points < MOST_POINTS;
            if ship.jumped() {
                *open = None;
            }
            if open.is_none() && is_followed {
                *open = Some(self.tracks.len());
                let points = vec![ship.previous_position()];
                self.tracks.push(Track { kind: ship.kind_index(), points });
                self.points += 1;
            }
            if let Some(Track { points, .. }) = open.map(|track| &mut self.tracks[track]) {
                let gap = distance_squared(points[points.len() - 1], position);
                if gap >= finest * finest || !is_followed {
                    points.push(position);
                    self.points += 1;
                }
            }
            *open = open.filter(|_| is_followed);
        }
        if fullness > self.fullness {
            self.fullness = fullness;
            self.fullest.clone_from(&self.run);
        }
    }

    /// The stage that it shows.
    pub fn stage(&self) -> &Stage {
        self.run.stage()
    }

    /// The lines flown so far. Of very many ships, only a sample is followed.
    pub fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.tracks.iter().filter(|track| track.points.len() > 1)
    }

    /// The same sample of ships, at the moment when the screen was fullest.
    pub fn ships(&self) -> impl Iterator<Item = Ship<'_>> {
        followed(&self.fullest).flatten()
    }

    /// The shots, at that same moment.
    pub fn shots(&self) -> &Shots {
        self.fullest.shots()
    }

    /// What ships emitted and missed, the signals, and the caps that were met.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Where the player has been.
    pub fn player_track(&self) -> &[Point] {
        &self.player
    }

    /// From a ship's middle to its nose, in the stage's units.
    pub fn ship_size(&self) -> f32 {
        field::ship_size(self.stage())
    }

    /// The low and high corners of what is worth showing of a stage.
    pub fn view(stage: &Stage) -> [Point; 2] {
        field::view(stage)
    }

    /// The kinds of ship and then of shot, each with its colour.
    pub fn legend(&self) -> impl Iterator<Item = (&str, Ink)> {
        let ships = self.stage().kinds().zip((0..).map(ink_of));
        ships.chain(self.stage().patterns().kinds().zip((0..).map(ink_of_shot)))
    }

    /// Paints the whole canvas, with `title` above and the kinds below.
    pub fn draw(&self, canvas: &mut Canvas, title: &str) {
        let field = Field::new(self.stage(), canvas.size());
        field.draw_screen(canvas, self.player[0]);
        let tracks = self.tracks().map(|track| (&track.points, ink_of(track.kind)));
        for (points, ink) in tracks.chain([(&self.player, Ink::WHITE)]) {
            let lines = points.windows(2).map(|ends| [0, 1].map(|end| field.to_window(ends[end])));
            canvas.lines(lines, canvas.hairline(), ink.faded(0.5));
        }
        field.draw_ships(canvas, &self.fullest, 1.0);
        field.draw_shots(canvas, self.shots(), 1.0);
        labels::draw(canvas, &field, self.labels.iter(), 1.0);
        canvas.bars(title, "");

        let [width, height] = canvas.size();
        let (names, inks): (Vec<String>, Vec<Ink>) =
            self.legend().map(|(kind, ink)| (format!("{kind} "), ink)).unzip();
        let dot = if canvas.text_width(&names.concat(), 2.0) < width - 10.0 { 2.0 } else { 1.0 };
        let mut corner = [10.0, height - BAR_HEIGHT / 2.0 - 3.5 * dot];
        for (name, ink) in names.iter().zip(inks) {
            canvas.text(name, corner, dot, ink);
            corner[0] += canvas.text_width(name, dot);
        }
    }
}
