use std::io::{self, BufWriter, Write};

use anyhow::Result;
use fastrand::Rng;
use rumbo::Angle;
use rumbo_stage::{Event, Run, Ship};

use crate::stage::Script;
use crate::stage::options::{self, Playing};
use crate::text::{csv_cell, warn};

/// A year.
const MOST_SECONDS: f64 = 31_536_000.0;

#[derive(clap::Args)]
#[command(
    after_help = "Columns: tick,id,kind,state,x,y,degrees,jumped, with a row for each living \
    ship on each tick from 1. With --events: tick,event,id,kind,name,x,y,degrees. With \
    --shots: tick,id,kind,ship,x,y,degrees,speed."
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    playing: Playing,
    /// How long to run for
    #[arg(long, value_name = "N", default_value_t = 30.0, value_parser = options::seconds(0.0..=MOST_SECONDS))]
    seconds: f64,
    /// Kill a random living ship this often
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds(1e-6..=MOST_SECONDS))]
    kill_every: Option<f64>,
    /// Print the events instead of the ships
    #[arg(long)]
    events: bool,
    /// Print each shot as it is fired, instead of the ships
    #[arg(long, conflicts_with = "events")]
    shots: bool,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let stage = Script::find(&self.playing.stage)?.load()?;
        self.playing.warn_of_unheard(&stage);
        let scenario = self.playing.scenario(&stage);
        let mut run = scenario.start(&stage);
        let shot_kinds = stage.patterns().kinds().map(csv_cell).collect::<Result<_>>()?;
        let kinds = stage.kinds().map(csv_cell).collect::<Result<_>>()?;
        let mut table = Table { out: BufWriter::new(io::stdout().lock()), kinds, shot_kinds };
        match self.events {
            _ if self.shots => writeln!(table.out, "tick,id,kind,ship,x,y,degrees,speed")?,
            true => writeln!(table.out, "tick,event,id,kind,name,x,y,degrees")?,
            false => writeln!(table.out, "tick,id,kind,state,x,y,degrees,jumped")?,
        }

        let mut rng = Rng::with_seed(self.playing.seed);
        let ticks_a_kill = self.kill_every.map(|seconds| seconds * f64::from(stage.tick_rate()));
        // The nudge keeps a kill that is due exactly on a tick from being rounded into the next.
        let kills_by =
            |tick: u64| ticks_a_kill.map_or(0, |gap| ((tick as f64 + 1e-6) / gap) as u64);
        let mut has_warned = false;
        for tick in 1..=options::ticks(&stage, self.seconds) {
            let kills = kills_by(tick) - kills_by(tick - 1);
            let mut living = Vec::new();
            if kills > 0 {
                living.extend(run.ships().map(Ship::id));
            }
            for _ in 0..kills.min(living.len() as u64) {
                let victim = living.swap_remove(rng.u32(..living.len() as u32) as usize);
                if let Some(ship) = run.ship(victim).filter(|_| self.events) {
                    table.event(tick, "killed", ship, "")?;
                }
                run.kill(victim);
            }
            scenario.tick(&mut run);
            match self.events {
                _ if self.shots => table.shots(&run)?,
                true => table.events(&run)?,
                false => table.ships(&run)?,
            }
            if let Some(cap) = run.shots().caps().find(|_| !self.events && !has_warned) {
                warn(&format!("tick {tick} meets the cap on {cap}; --events lists each"));
                has_warned = true;
            }
            if run.is_cleared() && run.shots().is_idle() {
                break;
            }
        }
        Ok(table.out.flush()?)
    }
}

struct Table<W> {
    out: W,
    /// As cells.
    kinds: Vec<String>,
    shot_kinds: Vec<String>,
}

impl<W: Write> Table<W> {
    fn ships(&mut self, run: &Run) -> Result<()> {
        let tick = run.ticks();
        for ship in run.ships() {
            let (id, kind, state) = (ship.id(), &self.kinds[ship.kind_index()], ship.state());
            let ([x, y], degrees) = (ship.position(), ship.heading().to_degrees());
            writeln!(self.out, "{tick},{id},{kind},{state},{x},{y},{degrees},{}", ship.jumped())?;
        }
        Ok(())
    }

    fn shots(&mut self, run: &Run) -> Result<()> {
        let tick = run.ticks();
        for shot in run.shots().fired() {
            let (id, kind) = (shot.id(), &self.shot_kinds[shot.kind_index()]);
            let ship = shot.ship().map(|ship| ship.to_string()).unwrap_or_default();
            let ([x, y], degrees) = (shot.position(), shot.heading().to_degrees());
            writeln!(self.out, "{tick},{id},{kind},{ship},{x},{y},{degrees},{}", shot.speed())?;
        }
        Ok(())
    }

    fn events(&mut self, run: &Run) -> Result<()> {
        let tick = run.ticks();
        for event in run.events() {
            match event {
                Event::Spawned { ship, .. } => self.event(tick, "spawned", ship, "")?,
                Event::Landed { ship, .. } => self.event(tick, "landed", ship, "")?,
                Event::LeftSlot { ship, .. } => self.event(tick, "left_slot", ship, "")?,
                Event::Emitted { ship, name, position, heading, .. } => {
                    self.row(tick, "emitted", ship, &csv_cell(name)?, (position, heading))?
                }
                Event::TimedOut { ship, name, .. } => {
                    self.event(tick, "timed_out", ship, &csv_cell(name)?)?
                }
                Event::LeftStage { ship, .. } => self.event(tick, "left_stage", ship, "")?,
                Event::Cleared { .. } => writeln!(self.out, "{tick},cleared,,,,,,")?,
                Event::Capped { cap, .. } => writeln!(self.out, "{tick},capped,,,{cap},,,")?,
                _ => {}
            }
        }
        Ok(())
    }

    fn event(&mut self, tick: u64, event: &str, ship: Ship<'_>, name: &str) -> Result<()> {
        self.row(tick, event, ship, name, (ship.position(), ship.heading()))
    }

    fn row(
        &mut self,
        tick: u64,
        event: &str,
        ship: Ship<'_>,
        name: &str,
        ([x, y], heading): ([f32; 2], Angle),
    ) -> Result<()> {
        let (id, kind) = (ship.id(), &self.kinds[ship.kind_index()]);
        let degrees = heading.to_degrees();
        Ok(writeln!(self.out, "{tick},{event},{id},{kind},{name},{x},{y},{degrees}")?)
    }
}
