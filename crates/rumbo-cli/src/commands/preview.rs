use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rumbo_arcade::{Canvas, Chart, Input, Preview, Scene};
use rumbo_stage::Stage;

use crate::files;
use crate::screen::progress::Progress;
use crate::screen::{film, window};
use crate::stage::options::{self, Playing};
use crate::stage::watch::Follower;
use crate::stage::{Script, drawing};

const WINDOW_SECONDS: f64 = 60.0;
const PICTURE_SECONDS: f64 = 30.0;

#[derive(clap::Args)]
#[command(
    after_help = "In the window: Space pauses. The arrows step a tick, and scrub when held; \
    so do the wheel and the slider. R restarts, N takes the next seed, T hides the trails, and a \
    click moves the player."
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    playing: Playing,
    /// How much of the stage to show [default: 60 in a window, 30 in a file]
    #[arg(long, value_name = "N", value_parser = options::seconds(0.01..=3600.0))]
    seconds: Option<f64>,
    /// Write an animated .gif, or an .svg or .png of the paths, and open no window
    #[arg(short, long, value_name = "FILE", value_parser = files::output_path(&["gif", "svg", "png"]))]
    output: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let script = Script::find(&self.playing.stage)?;
        let stage = script.load()?;
        self.playing.warn_of_unheard(&stage);
        let Some(path) = &self.output else { return self.show(script, &stage) };
        // A picture may be shared, so it does not tell where the file is kept.
        let title = Path::new(&script.name).file_name().unwrap_or_default().to_string_lossy();
        let seconds = self.seconds.unwrap_or(PICTURE_SECONDS);
        match files::ending(path).as_str() {
            "gif" => self.film(path, &stage, &title, seconds),
            "svg" => {
                files::write(path, || Ok(drawing::svg(&self.chart(&stage, seconds), &title).into()))
            }
            _ => files::write(path, || {
                let mut canvas = film::canvas(picture_size(&stage))?;
                self.chart(&stage, seconds).draw(&mut canvas, &title);
                Ok(canvas.to_png()?)
            }),
        }
    }

    fn preview(&self, stage: &Stage, seconds: f64) -> Preview {
        let scenario = self.playing.scenario(stage);
        let mut preview = Preview::new(stage, scenario.seed, scenario.player, seconds);
        preview.set_scenario(scenario);
        preview
    }

    fn show(&self, script: Script, stage: &Stage) -> Result<()> {
        let display = window::Display::open().context(
            "there is no display; add `-o stage.gif`, `.svg` or `.png`, which needs none",
        )?;
        let (path, title) = (&self.playing.stage, format!("rumbo preview: {}", script.name));
        let preview = self.preview(stage, self.seconds.unwrap_or(WINDOW_SECONDS));
        display.show(&title, &mut Watched { preview, follower: Follower::of(path, script) })
    }

    fn film(&self, path: &Path, stage: &Stage, title: &str, seconds: f64) -> Result<()> {
        let (mut preview, size) = (self.preview(stage, seconds), picture_size(stage));
        preview.set_caption(title);
        preview.input(Input::Resize(size.map(f32::from)));
        let (palette, seconds) = (rumbo_arcade::palette(), seconds as f32);
        film::Film { size, palette, seconds, progress: Progress::anywhere }.write(
            path,
            |canvas, dt| {
                preview.draw(canvas);
                preview.advance(dt);
                while preview.is_catching_up() {
                    preview.advance(0.0);
                }
            },
        )
    }

    fn chart(&self, stage: &Stage, seconds: f64) -> Chart {
        let mut chart = Chart::new(stage, self.playing.scenario(stage));
        let ticks = options::ticks(stage, seconds).max(1);
        let mut progress = Progress::anywhere(ticks);
        for _ in 0..ticks {
            chart.tick();
            progress.step();
        }
        chart
    }
}

/// In the stage's own shape, within reason, with room for the bars.
fn picture_size(stage: &Stage) -> [u16; 2] {
    const FIELD_HEIGHT: f32 = 480.0;
    let [[left, top], [right, bottom]] = Chart::view(stage);
    let width = (FIELD_HEIGHT * (right - left) / (bottom - top)).clamp(360.0, 860.0);
    [width as u16, FIELD_HEIGHT as u16 + 60]
}

/// A preview that follows its file, if it has one.
struct Watched {
    preview: Preview,
    follower: Option<Follower>,
}

impl Scene for Watched {
    fn input(&mut self, input: Input) {
        self.preview.input(input);
    }

    fn advance(&mut self, dt: f32) {
        match self.follower.as_mut().and_then(Follower::poll) {
            Some(Ok(stage)) => self.preview.reload(&stage),
            Some(Err(fault)) => self.preview.show_error(fault),
            None => {}
        }
        self.preview.advance(dt);
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.preview.draw(canvas);
    }
}
