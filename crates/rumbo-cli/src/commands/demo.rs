use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use rumbo_arcade::{EXHIBITS, Game, Replay, Showcase};

use super::replay;
use crate::game::{Cabinet, random_seed};
use crate::screen::progress::Progress;
use crate::screen::{film, window};

const FOLDER: &str = "rumbo-demo";
/// The place in the campaign of the stage that the game's GIF shows.
const GAME_STAGE: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Arguments {}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        if let Some(display) = window::Display::open() {
            let mut cabinet = Cabinet::campaign(random_seed());
            let shown = display.show("rumbo demo", &mut Showcase::new(&mut cabinet));
            let closed = cabinet.close();
            return shown.and(closed);
        }
        writeln!(
            io::stdout(),
            "There is no display, so the showcase goes into {FOLDER}/ as GIFs."
        )?;
        fs::create_dir_all(FOLDER).with_context(|| format!("cannot create {FOLDER}/"))?;
        let game = Replay::by_bot(&Game::campaign()[GAME_STAGE..], 0, 1800);
        let path = Path::new(FOLDER).join("game.gif");
        replay::film(&path, game, [0.0, 20.0], Progress::on_terminal)?;
        for exhibit in EXHIBITS {
            film::write_tour(
                &Path::new(FOLDER).join(exhibit.name).with_extension("gif"),
                Box::new(exhibit.start()),
            )?;
        }
        Ok(())
    }
}
