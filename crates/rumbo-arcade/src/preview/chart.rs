//! All of a stage's paths in one still picture.

use rumbo::distance_squared;
use rumbo_stage::{Run, Ship, Stage, State};

use super::field::{self, Field, ink_of};
use super::marks::followed;
use crate::paint::{BAR_HEIGHT, Canvas};
use crate::scene::Point;

/// Across all the tracks, which bounds the size of a picture.
const MOST_POINTS: usize = 300_000;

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
    player: Point,
    tracks: Vec<Track>,
    /// The track that each followed ship is on.
    open: Vec<Option<usize>>,
    points: usize,
    /// The first tick with the most ships at rest, or failing that on screen, and those counts.
    fullest: Run,
    fullness: (usize, usize),
}

impl Chart {
    /// Before the first tick.
    pub fn new(stage: &Stage, seed: u64, player: Point) -> Self {
        let mut run = stage.start(seed);
        run.set_player(player);
        let (open, fullest) = (followed(&run).map(|_| None).collect(), run.clone());
        Self { run, player, tracks: Vec::new(), open, points: 0, fullest, fullness: (0, 0) }
    }

    /// Records one more tick.
    pub fn tick(&mut self) {
        self.run.tick();
        let size = self.run.stage().size();
        let finest = size[0].max(size[1]) / 200.0;
        let mut fullness = (0, 0);
        for (index, (open, ship)) in self.open.iter_mut().zip(followed(&self.run)).enumerate() {
            let Some(ship) = ship else { continue };
            let (position, is_resting) = (ship.position(), ship.state() == State::Resting);
            fullness.0 += usize::from(is_resting);
            fullness.1 += usize::from((0..2).all(|i| (0.0..=size[i]).contains(&position[i])));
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

    /// The same sample of ships, at the moment when the formation was fullest.
    pub fn ships(&self) -> impl Iterator<Item = Ship<'_>> {
        followed(&self.fullest).flatten()
    }

    /// From a ship's middle to its nose, in the stage's units.
    pub fn ship_size(&self) -> f32 {
        field::ship_size(self.stage())
    }

    /// The low and high corners of what is worth showing of a stage.
    pub fn view(stage: &Stage) -> [Point; 2] {
        field::view(stage)
    }

    /// Paints the whole canvas, with `title` above and the kinds below.
    pub fn draw(&self, canvas: &mut Canvas, title: &str) {
        let field = Field::new(self.stage(), canvas.size());
        field.draw_screen(canvas, self.player);
        for Track { kind, points } in self.tracks() {
            let lines = points.windows(2).map(|ends| [0, 1].map(|end| field.to_window(ends[end])));
            canvas.lines(lines, canvas.hairline(), ink_of(*kind).faded(0.5));
        }
        field.draw_ships(canvas, &self.fullest, 1.0);
        canvas.bars(title, "");

        let [width, height] = canvas.size();
        let names: Vec<String> = self.stage().kinds().map(|kind| format!("{kind} ")).collect();
        let dot = if canvas.text_width(&names.concat(), 2.0) < width - 10.0 { 2.0 } else { 1.0 };
        let mut corner = [10.0, height - BAR_HEIGHT / 2.0 - 3.5 * dot];
        for (kind, name) in names.iter().enumerate() {
            canvas.text(name, corner, dot, ink_of(kind));
            corner[0] += canvas.text_width(name, dot);
        }
    }
}
