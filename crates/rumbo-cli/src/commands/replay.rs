use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rumbo_arcade::{Canvas, Game, Input, Playback, Replay, Scene};

use crate::files;
use crate::game::recording;
use crate::game::speaker::Speaker;
use crate::screen::film::Film;
use crate::screen::progress::Progress;
use crate::screen::window;
use crate::stage::options;

const LONGEST_FILM: f64 = 600.0;
/// After the last tick, for the closing words to show.
const TAIL: f64 = 2.0;

#[derive(clap::Args)]
#[command(after_help = "In the window: Space, P or Esc pauses, and the right arrow hurries.")]
pub(crate) struct Arguments {
    /// A file from `rumbo play --record`, or `-` for standard input
    file: PathBuf,
    /// Only check it, and open no window
    #[arg(long, conflicts_with_all = ["output", "from"])]
    check: bool,
    /// Write an animation here, and open no window
    #[arg(short, long, value_name = "FILE.gif", value_parser = files::output_path(&["gif"]))]
    output: Option<PathBuf>,
    /// Begin this many seconds in
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds(0.0..=14400.0))]
    from: Option<f64>,
    /// How long the animation is [default: to the end, or 600]
    #[arg(long, value_name = "N", requires = "output", value_parser = options::seconds(0.01..=LONGEST_FILM))]
    seconds: Option<f64>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let (replay, name) = recording::read(&self.file)?;
        let (from, length) = (self.from.unwrap_or(0.0), replay.seconds());
        ensure!(from <= length, "{name} is only {length:.1} seconds long");
        let mut progress = Progress::if_long("Checking", replay.ticks());
        let outcomes = replay.check_with(move || progress.step()).context(name.clone())?;
        // The exit status is the answer, so a reader that has gone away must not end the work.
        for (number, outcome) in (1..).zip(outcomes) {
            let _ = writeln!(io::stdout(), "game {number}: {outcome}");
        }
        let _ = writeln!(io::stdout(), "{name}: ok, it plays as recorded");
        if self.check {
            return Ok(());
        }
        if let Some(path) = &self.output {
            let left = length - from + TAIL;
            if self.seconds.is_none() && left > LONGEST_FILM {
                let _ =
                    writeln!(io::stderr(), "note: a GIF holds {LONGEST_FILM} seconds; see --from");
            }
            let seconds = left.min(self.seconds.unwrap_or(LONGEST_FILM));
            return film(path, replay, [from, seconds], Progress::anywhere);
        }
        let Some(display) = window::Display::open() else {
            return Ok(writeln!(io::stdout(), "There is no display; `-o game.gif` needs none.")?);
        };
        let mut aloud = Aloud(playback(replay, from)?, Speaker::open());
        display.show(&format!("rumbo replay: {name}"), &mut aloud)
    }
}

fn playback(replay: Replay, from: f64) -> Result<Playback> {
    Playback::new(replay, from).context("the replay holds no game")
}

pub(super) fn film(
    path: &Path,
    replay: Replay,
    [from, seconds]: [f64; 2],
    progress: fn(u64) -> Progress,
) -> Result<()> {
    let mut playback = playback(replay, from)?;
    let (size, palette) = (playback.size().map(|side| side * 2), Game::palette());
    let film = Film { size, palette, seconds: seconds as f32, progress };
    film.write(path, |canvas, dt| {
        playback.draw(canvas);
        playback.advance(dt);
    })
}

struct Aloud(Playback, Speaker);

impl Scene for Aloud {
    fn input(&mut self, input: Input) {
        self.0.input(input);
    }

    fn advance(&mut self, dt: f32) {
        self.0.advance(dt);
        self.1.play(self.0.take_sounds());
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }

    fn uses_escape(&self) -> bool {
        true
    }
}
