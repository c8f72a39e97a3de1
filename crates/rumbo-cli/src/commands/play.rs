use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::game::recording::Recording;
use crate::game::{Cabinet, random_seed};
use crate::screen::window;
use crate::stage::watch::Follower;
use crate::stage::{Script, options};

const NO_DISPLAY: &str = "there is no display to play on. These need none:
  rumbo demo                        writes the game and the scenes as GIFs
  rumbo replay FILE [-o game.gif]   checks a recorded game, or renders it
  rumbo preview STAGE -o stage.gif  renders a stage
  rumbo check, trace, new, nearest and walls";

#[derive(clap::Args)]
#[command(after_help = "The arrows or A and D move, and Space starts and fires. Or hold the \
    mouse's button to steer and fire. E starts an endless game. P or Esc pauses, and R then \
    restarts. H shows the high scores, and M mutes. Q quits, and the game waits for next time.")]
pub(crate) struct Arguments {
    #[arg(value_name = "STAGE", help = options::help_for_stage() + ". Files reload on save [default: the campaign]")]
    stages: Vec<PathBuf>,
    /// Save every game of this sitting, for `rumbo replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Decides every random draw [default: a new one each time, and the date for an endless game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let (mut scripts, mut stages) = (Vec::new(), Vec::new());
        for argument in &self.stages {
            let script = Script::find(argument)?;
            let stage = script.load()?;
            script.warn_of_data(&stage);
            scripts.push(script);
            stages.push(stage);
        }
        let recording = self.record.as_deref().map(Recording::to).transpose()?;
        let display = window::Display::open().context(NO_DISPLAY)?;

        let mut cabinet = match stages.is_empty() {
            true => Cabinet::campaign(random_seed()),
            false => Cabinet::with_stages(&stages),
        };
        self.seed.into_iter().for_each(|seed| cabinet.fix_seed(seed));
        for (index, (path, script)) in self.stages.iter().zip(scripts).enumerate() {
            if let Some(follower) = Follower::of(path, script) {
                cabinet.follow(index, follower);
            }
        }
        recording.into_iter().for_each(|recording| cabinet.record(recording));
        let shown = display.show("rumbo: Ring Raiders", &mut cabinet);
        // Even if the window failed, what was played is kept.
        let closed = cabinet.close();
        shown.and(closed)
    }
}
