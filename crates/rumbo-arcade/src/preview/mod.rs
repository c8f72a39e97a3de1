//! A stage with no game round it, for its designer to watch.

mod chart;
mod field;
mod labels;
mod marks;
mod scenario;
mod timeline;

use std::fmt;

pub use chart::Chart;
use rumbo_stage::Stage;
pub use scenario::{Scenario, Signal, Waypoint, parse_point, stand_in_player};

use crate::paint::{BAR_HEIGHT, Canvas, Ink};
use crate::shell::scene::{Input, Key, Point, Scene};
use field::Field;
use timeline::Timeline;

const HINT: &str = "Space: pause  Arrows: step  R: restart  N: seed  T: trails";
/// How long an arrow is held before stepping turns into scrubbing, and how fast that goes.
const HOLD_SECONDS: f32 = 0.3;
const SCRUB_SPEED: f64 = 4.0;
/// The slider can be grabbed this far from the window's bottom.
const SLIDER_REACH: f32 = BAR_HEIGHT + 16.0;

#[derive(Clone, Copy)]
enum Drag {
    Slider,
    Player,
}

/// Plays the first seconds of a stage over and over, with pause, step and scrubbing.
pub struct Preview {
    timeline: Timeline,
    field: Field,
    window: Point,
    seconds: f64,
    /// The moment that is shown, in ticks.
    playhead: f64,
    paused: bool,
    shows_trails: bool,
    /// The way that a held arrow points, and for how long it has been held.
    arrow: Option<(f64, f32)>,
    drag: Option<Drag>,
    caption: String,
    error: Option<String>,
}

impl Preview {
    /// Starts at the beginning.
    pub fn new(stage: &Stage, seed: u64, player: Point, seconds: f64) -> Self {
        Self {
            timeline: Timeline::new(stage, Scenario::new(seed, player), seconds),
            field: Field::new(stage, [1.0; 2]),
            window: [1.0; 2],
            seconds,
            playhead: 0.0,
            paused: false,
            shows_trails: true,
            arrow: None,
            drag: None,
            caption: HINT.to_owned(),
            error: None,
        }
    }

    /// The input that it plays with.
    pub fn scenario(&self) -> &Scenario {
        &self.timeline.scenario
    }

    /// Plays the same moment with other input.
    pub fn set_scenario(&mut self, scenario: Scenario) {
        self.timeline = Timeline::new(self.timeline.run().stage(), scenario, self.seconds);
    }

    /// Shows this in place of the list of keys.
    pub fn set_caption(&mut self, caption: &str) {
        caption.clone_into(&mut self.caption);
    }

    /// Swaps in a new version of the stage at the same moment, and takes down any error.
    pub fn reload(&mut self, stage: &Stage) {
        let old = self.timeline.run().stage();
        self.playhead *= f64::from(stage.tick_rate()) / f64::from(old.tick_rate());
        let is_same_field = (old.size(), old.direction()) == (stage.size(), stage.direction());
        let player = if is_same_field { self.scenario().player } else { stand_in_player(stage) };
        self.timeline =
            Timeline::new(stage, Scenario { player, ..self.scenario().clone() }, self.seconds);
        (self.field, self.error) = (Field::new(stage, self.window), None);
    }

    /// Shows these lines over the last good stage, until the next reload.
    pub fn show_error(&mut self, error: String) {
        self.error = Some(error);
    }

    /// Whether the simulation has yet to reach the moment shown. A frame does only so much of it.
    pub fn is_catching_up(&self) -> bool {
        self.timeline.run().ticks() != self.playhead.ceil() as u64
    }

    fn tick_rate(&self) -> f64 {
        self.timeline.run().stage().tick_rate().into()
    }

    fn last_tick(&self) -> f64 {
        (self.seconds * self.tick_rate()).ceil().max(1.0)
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::Left | Key::Right => {
                let way = if key == Key::Left { -1.0 } else { 1.0 };
                (self.paused, self.arrow) = (true, Some((way, 0.0)));
                self.playhead = self.playhead.ceil() + way;
            }
            Key::Character(' ') => {
                (self.paused, self.playhead) = (!self.paused, self.playhead.ceil())
            }
            Key::Character('r') => self.playhead = 0.0,
            Key::Character('t') => self.shows_trails = !self.shows_trails,
            Key::Character('n') => {
                let seed = self.scenario().seed.wrapping_add(1);
                self.set_scenario(Scenario { seed, ..self.scenario().clone() });
            }
            _ => {}
        }
    }

    fn drag_to(&mut self, place: Point) {
        match self.drag {
            Some(Drag::Slider) => {
                self.playhead =
                    (f64::from(place[0] / self.window[0].max(1.0)) * self.last_tick()).round();
            }
            Some(Drag::Player) => {
                self.set_scenario(Scenario {
                    player: self.field.to_stage(place),
                    ..self.scenario().clone()
                });
            }
            None => {}
        }
    }

    fn draw_slider(&self, canvas: &mut Canvas) {
        let [width, height] = canvas.size();
        let (done, top) =
            ((self.playhead / self.last_tick()) as f32 * width, height - BAR_HEIGHT - 4.0);
        canvas.block([0.0, top], [width, 4.0], Ink::STEEL.faded(0.3));
        canvas.block([0.0, top], [done, 4.0], if self.paused { Ink::WHITE } else { Ink::MINT });
    }
}

impl Scene for Preview {
    fn input(&mut self, input: Input) {
        match input {
            Input::Resize(size) => {
                (self.window, self.field) = (size, Field::new(self.timeline.run().stage(), size));
            }
            Input::Press(place) => {
                let is_on_slider = place[1] > self.window[1] - SLIDER_REACH;
                self.drag = Some(if is_on_slider { Drag::Slider } else { Drag::Player });
                self.drag_to(place);
            }
            Input::Move(place) => self.drag_to(place),
            // This also comes when the window loses focus, and so would miss a key going up.
            Input::Release | Input::Blur => (self.drag, self.arrow) = (None, None),
            Input::Scroll(notches, _) => {
                self.playhead =
                    (self.playhead + f64::from(notches) * self.tick_rate() / 4.0).round();
            }
            Input::KeyDown(key) => self.press(key),
            Input::KeyUp(Key::Left | Key::Right) => {
                (self.arrow, self.playhead) = (None, self.playhead.ceil());
            }
            Input::KeyUp(_) | Input::Finger(..) => {}
        }
        self.playhead = self.playhead.max(0.0).min(self.last_tick());
    }

    fn advance(&mut self, dt: f32) {
        let ticks = f64::from(dt) * self.tick_rate();
        if let Some((way, held)) = &mut self.arrow {
            *held += dt;
            if *held > HOLD_SECONDS {
                self.playhead =
                    (self.playhead + *way * SCRUB_SPEED * ticks).max(0.0).min(self.last_tick());
            }
        } else if !self.paused && !matches!(self.drag, Some(Drag::Slider)) && !self.is_catching_up()
        {
            self.playhead += ticks;
            if self.playhead > self.last_tick() {
                self.playhead = 0.0;
            }
        }
        self.timeline.seek(self.playhead.ceil() as u64);
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (run, marks) = (self.timeline.run(), self.timeline.marks());
        self.field.draw_screen(canvas, self.scenario().player_at(self.playhead / self.tick_rate()));
        if self.shows_trails {
            marks.draw_trails(canvas, &self.field, run.ticks());
        }
        let fraction = (1.0 + self.playhead - self.playhead.ceil()) as f32;
        marks.draw_emissions(canvas, &self.field, run.ticks() as f64 - 1.0 + f64::from(fraction));
        self.field.draw_ships(canvas, run, fraction);
        self.field.draw_shots(canvas, run.shots(), fraction);
        marks.draw_labels(canvas, &self.field);
        self.draw_slider(canvas);

        let count =
            if run.is_cleared() { "cleared".into() } else { counted(run.ships().count(), "ship") };
        let shots = match run.stage().patterns().max_shots() {
            0 => String::new(),
            _ => format!("  {}", counted(run.shots().len(), "shot")),
        };
        let status = format!(
            "{:5.2} s  {count}{shots}  seed {}{}",
            run.ticks() as f64 / self.tick_rate(),
            self.scenario().seed,
            if self.paused { format!("  paused at tick {}", run.ticks()) } else { String::new() },
        );
        canvas.bars(&status, &self.caption);
        if let Some(error) = &self.error {
            draw_error(canvas, error);
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Long lines wrap, and the panel covers at most half the window.
fn draw_error(canvas: &mut Canvas, error: &str) {
    const MARGIN: f32 = 10.0;
    const LINE_HEIGHT: f32 = 20.0;
    const DOT: f32 = 2.0;
    let [width, height] = canvas.size();
    let columns = (((width - 2.0 * MARGIN) / canvas.text_width("M", DOT)) as usize).max(1);
    let lines = error.lines().flat_map(|line| {
        let characters: Vec<char> = line.chars().collect();
        characters.chunks(columns).map(String::from_iter).collect::<Vec<_>>()
    });
    let lines: Vec<String> = lines.take((height / 2.0 / LINE_HEIGHT) as usize).collect();
    let depth = lines.len() as f32 * LINE_HEIGHT + MARGIN;
    canvas.block([0.0, BAR_HEIGHT], [width, depth], Ink::SPACE.faded(0.85));
    canvas.block([0.0, BAR_HEIGHT], [4.0, depth], Ink::CORAL);
    for (row, line) in lines.iter().enumerate() {
        canvas.text(line, [MARGIN, BAR_HEIGHT + 8.0 + row as f32 * LINE_HEIGHT], DOT, Ink::CORAL);
    }
}

impl fmt::Debug for Preview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preview").field("playhead", &self.playhead).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
