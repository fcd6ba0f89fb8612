//! `perft` and `bench`.

use std::path::Path;
use std::time::Duration;

use serde_json::json;

use super::output::{Done, Output};
use crate::base::Result;
use crate::game::Engine;
use crate::repl::flags::Flags;
use crate::workshop::measure::{self, DEEPEST_PERFT};

#[derive(clap::Args)]
pub struct Perft {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    /// The number of moves in each sequence
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(DEEPEST_PERFT)))]
    depth: u32,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
pub struct Bench {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    /// How long to play
    #[arg(long, value_name = "S", default_value = "1", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    flags: Flags,
}

fn seconds(flag: &str) -> Result<Duration, &'static str> {
    flag.parse()
        .ok()
        .filter(|seconds| (0.0..=1e6).contains(seconds))
        .map(Duration::from_secs_f64)
        .ok_or("it must be from 0 to a million seconds")
}

fn load(variant: &str, flags: &Flags) -> Result<Engine> {
    Engine::load(&flags.recipe(variant), Path::new("")).inspect(|engine| drop(engine.printed.take()))
}

impl Perft {
    pub fn run(self, out: &Output) -> Done {
        let engine = load(&self.variant, &self.flags)?;
        engine.start(self.flags.seed_or_drawn())?;
        let nodes = measure::perft(&engine, self.depth)?;
        out.print(&nodes.to_string(), json!({ "nodes": nodes }))
    }
}

impl Bench {
    pub fn run(self, out: &Output) -> Done {
        let found = measure::bench(&load(&self.variant, &self.flags)?, self.flags.seed_or_drawn(), self.seconds)?;
        let text = format!(
            "{} moves a second: {} moves in {} games, in {:.2} s",
            found.moves_per_second, found.moves, found.games, found.seconds
        );
        out.print(&text, json!(found))
    }
}
