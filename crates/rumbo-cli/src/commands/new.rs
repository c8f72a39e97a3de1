use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use rumbo_stage::Stage;

use crate::files;

const SCHEMA_FILE: &str = "stage.schema.json";

const GUIDE: &str = "\
# `rumbo preview FILE` plays this stage and reloads it on save. `rumbo check FILE` finds mistakes.
#
# Times are seconds and angles are degrees. The origin is top left and y is down, so heading 0 is
# right and 90 is down. `left` and `right` are the pilot's. The steps of a path are:
#
#   { fly = 50 }                          straight on
#   { left = 90, radius = 20 }            an arc; also `right`
#   { aim = \"player\", radius = 40 }       an arc until facing the player
#   { orbit = \"random\" }                  round the formation; with a `radius`, a spiral
#   { exit = \"wrap\" }                     off screen and back in at the top; also \"leave\"
#   { join = \"slot\", radius = 30 }        land; this comes last
#   { wait = 0.3 }                        hold still
#   { wait_for = \"caught\", timeout = 3 }  hold still until the game signals
#   { emit = \"fire\" }                     tell the game
#   { to = [112, 60] }                    fly to a point
#   { sine = 30, period = 1 }             weave
#   { hunt = \"player\", radius = 30 }      keep turning toward the player
#   { speed = 200, over = 2 }             change speed
#   { fire = \"NAME\" }                     start the shots of [pattern.NAME]
#   { path = \"NAME\" }                     fly another path's steps
#   { repeat = 3, steps = [...] }         a block; also `until = \"SIGNAL\"` and `for = SECONDS`
";

#[derive(clap::Args)]
#[command(after_help = "It never overwrites a file. It also puts stage.schema.json beside the \
    stage, if that is not there, so that editors complete keys.")]
pub(crate) struct Arguments {
    /// The file to write. `.toml` is added if it is missing
    name: PathBuf,
    /// The built-in stage to start from
    #[arg(
        long,
        value_name = "STAGE",
        default_value = "swoop",
        value_parser = PossibleValuesParser::new(Stage::built_in_names())
    )]
    from: String,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let stage = Stage::built_in(&self.from).context("there is no such built-in stage")?;
        let mut path = self.name;
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(path.file_name().is_some() && !is_folder, "{} names no file", path.display());
        if files::ending(&path) != "toml" {
            path.as_mut_os_string().push(".toml");
        }
        files::create(&path, &format!("#:schema ./{SCHEMA_FILE}\n{GUIDE}\n{}", stage.upgrade()))?;
        let schema = path.with_file_name(SCHEMA_FILE);
        if schema.symlink_metadata().is_err() {
            files::create(&schema, Stage::SCHEMA)?;
        }
        Ok(writeln!(io::stdout(), "Watch it with: rumbo preview {}", path.display())?)
    }
}
