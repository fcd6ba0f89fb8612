//! `bench`.

use std::time::Duration;

use super::output::{Done, Output};
use crate::table::Flags;
use crate::workshop::measure;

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

impl Bench {
    pub fn run(self, out: &Output) -> Done {
        let engine = measure::load(&self.flags.recipe(&self.variant))?;
        let found = measure::bench(&engine, self.flags.seed_or_random(), self.seconds)?;
        let text = format!(
            "{} moves a second: {} moves in {} games, in {:.2} s",
            found.moves_per_second, found.moves, found.games, found.seconds
        );
        out.print(&text, &found)
    }
}
