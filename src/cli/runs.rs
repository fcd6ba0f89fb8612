//! The flags and the progress bar that `playtest` and `price` share.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::{FileKind, Outfile, Result, threads};
use crate::table::Flags;
use crate::workshop::lab::referee::Terms;
use crate::workshop::lab::shards::Shard;

#[derive(clap::Args)]
pub struct RunFlags {
    /// Cut a game off after this many turns of play
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_turns: u32,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Play only part I of N, counting from 1, and print it as JSON for `merge`
    #[arg(long, value_name = "I/N", requires = "seed", conflicts_with = "html")]
    pub shard: Option<Shard>,
}

impl RunFlags {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(threads::cores, usize::from)
    }

    pub fn terms(&self, flags: &Flags) -> Terms {
        let seed = flags.seed_or_random();
        let bots = flags.bot.clone();
        Terms { seed, max_turns: self.max_turns, bots, rotates: false, purchases: Vec::new() }
    }
}

#[derive(clap::Args)]
pub struct PageFlags {
    /// Also write the report as a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace the files that are written, whatever they hold
    #[arg(long)]
    pub force: bool,
}

impl PageFlags {
    pub fn claim(&self, kind: &FileKind) -> Result<Option<Outfile>> {
        self.html.as_deref().map(|path| Outfile::claim(path, kind, self.force)).transpose()
    }
}

/// It is drawn only on a terminal.
pub fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {msg}{eta} left");
    ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
