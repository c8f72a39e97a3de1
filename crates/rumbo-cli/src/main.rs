//! The `rumbo` command.

mod commands;
mod files;
mod game;
mod interrupt;
mod level;
mod screen;
mod stage;
mod table;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Makes things in 2D games aim, turn, find the nearest wall and fly in formation
#[derive(Parser)]
#[command(
    name = "rumbo",
    version,
    after_help = "Exit status: 0 done, 1 bad input or a failure, 2 wrong usage."
)]
enum Command {
    /// Play the game: its campaign, or your own stages
    Play(commands::play::Arguments),
    /// Check a recorded game, and watch it or write it as a GIF
    Replay(commands::replay::Arguments),
    /// Open a menu of the game and the scenes, or write them as GIFs if there is no display
    Demo(commands::demo::Arguments),
    /// Show a robot that faces the nearest wall
    Robot(commands::robot::Arguments),
    /// Print the nearest wall to each point, as CSV
    Nearest(commands::nearest::Arguments),
    /// List a level's layers, or draw or export its walls
    Walls(commands::walls::Arguments),
    /// Print a level's objects and entities, as CSV
    Objects(commands::objects::Arguments),
    /// Print the shortest route round a level's walls between pairs of points, as CSV
    Route(commands::route::Arguments),
    /// Write a commented stage file to start from
    New(commands::new::Arguments),
    /// Report the mistakes in stage files
    Check(commands::check::Arguments),
    /// Rewrite a stage file in the newest format
    Upgrade(commands::upgrade::Arguments),
    /// Turn a BulletML pattern into a stage
    Convert(commands::convert::Arguments),
    /// Watch a stage in a window that reloads on save, or write a picture of it
    Preview(commands::preview::Arguments),
    /// Print where a stage's ships are on each tick, as CSV
    Trace(commands::trace::Arguments),
    /// Print a script that makes a shell complete this command
    Completions(commands::completions::Arguments),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Play(arguments) => arguments.run(),
        Command::Replay(arguments) => arguments.run(),
        Command::Demo(arguments) => arguments.run(),
        Command::Robot(arguments) => arguments.run(),
        Command::Nearest(arguments) => arguments.run(),
        Command::Walls(arguments) => arguments.run(),
        Command::Objects(arguments) => arguments.run(),
        Command::Route(arguments) => arguments.run(),
        Command::New(arguments) => arguments.run(),
        Command::Check(arguments) => arguments.run(),
        Command::Upgrade(arguments) => arguments.run(),
        Command::Convert(arguments) => arguments.run(),
        Command::Preview(arguments) => arguments.run(),
        Command::Trace(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(Command::command()),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            // If this fails too, there is nobody left to tell.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The reader has all that it wanted, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
