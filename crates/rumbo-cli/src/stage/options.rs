//! What `trace` and `preview` both ask for.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use rumbo_stage::Stage;

#[derive(clap::Args)]
pub(crate) struct Playing {
    #[arg(help = help_for_stage())]
    pub(crate) stage: PathBuf,
    /// Decides every random draw
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Where the player stands [default: near the bottom, in the middle]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    player: Option<[f32; 2]>,
}

impl Playing {
    pub(crate) fn player(&self, stage: &Stage) -> [f32; 2] {
        self.player.unwrap_or_else(|| rumbo_arcade::stand_in_player(stage))
    }
}

pub(crate) fn help_for_stage() -> String {
    let names: Vec<&str> = Stage::built_in_names().collect();
    format!("A stage file, `-` for standard input, or one of: {}", names.join(", "))
}

/// Has clap accept only a time within `bounds`.
pub(crate) fn seconds(bounds: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let seconds = text.parse().ok().filter(|seconds| bounds.contains(seconds));
        seconds
            .ok_or_else(|| format!("expected seconds from {} to {}", bounds.start(), bounds.end()))
    }
}

pub(crate) fn ticks(stage: &Stage, seconds: f64) -> u64 {
    (seconds * f64::from(stage.tick_rate())).round() as u64
}

fn point(text: &str) -> Result<[f32; 2], &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    let numbers = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    numbers.ok_or("expected two numbers, such as 112,260")
}
