//! `perft`.

use serde::Serialize;

use super::output::{Done, Output};
use crate::table::Flags;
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

#[derive(Serialize)]
struct Count {
    nodes: u64,
}

impl Perft {
    pub fn run(self, out: &Output) -> Done {
        let engine = measure::load(&self.flags.recipe(&self.variant))?;
        engine.start(self.flags.seed_or_random())?;
        let nodes = measure::perft(&engine, self.depth)?;
        out.print(&nodes.to_string(), &Count { nodes })
    }
}
