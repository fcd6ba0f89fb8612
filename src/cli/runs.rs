//! The flags and the progress bar that `playtest`, `price`, `review` and `balance` share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::{Cancel, FileKind, Outfile, Result, threads};
use crate::front::ctrl_c;
use crate::table::Flags;
use crate::workshop::lab::budget::{Budget, USUAL_MINUTES};
use crate::workshop::lab::exhibits::GamesFolder;
use crate::workshop::lab::referee::{Terms, USUAL_MAX_TURNS};
use crate::workshop::lab::shards::Shard;
use crate::workshop::lab::{Lab, Progress};

const MINUTES: RangeInclusive<f64> = 0.01..=10_000.0;

#[derive(clap::Args)]
pub struct RunFlags {
    /// Cut a game off after this many turns of play
    #[arg(long, value_name = "N", default_value_t = USUAL_MAX_TURNS, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_turns: u32,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Play only part I of N, counting from 1, and print it as JSON for `merge`
    #[arg(long, value_name = "I/N", requires = "seed", conflicts_with = "html")]
    pub shard: Option<Shard>,
}

impl RunFlags {
    pub fn terms(&self, flags: &Flags) -> Terms {
        let seed = flags.seed_or_random();
        let bots = flags.bot.clone();
        Terms { seed, max_turns: self.max_turns, bots, rotates: false, purchases: Vec::new() }
    }

    pub fn shard_to_play(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// Plays a run under a progress bar. Ctrl-C stops it, and so does the end of the `seconds`.
    pub fn in_lab<T>(&self, seconds: Option<f64>, run: impl FnOnce(Lab) -> T) -> T {
        let cancel = cancelled_after(seconds);
        ctrl_c::cancels(&cancel);
        // It is drawn only on a terminal.
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {msg}{eta} left");
        let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let threads = self.jobs.map_or_else(threads::cores, usize::from);
        let result = run(Lab { threads, relay: None, cancel: &cancel, progress: &bar });
        bar.finish_and_clear();
        result
    }
}

pub fn cancelled_after(seconds: Option<f64>) -> Cancel {
    let cancel = Cancel::default();
    if let Some(seconds) = seconds {
        let cancel = cancel.clone();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_secs_f64(seconds));
            cancel.cancel();
        });
    }
    cancel
}

impl Progress for ProgressBar {
    fn expect(&self, games: u64) {
        self.set_length(self.position() + games);
    }

    fn count_game(&self) {
        self.inc(1);
    }

    fn remark(&self, words: &str) {
        self.set_message(format!("{words}, "));
    }
}

#[derive(clap::Args)]
pub struct BudgetFlags {
    /// About how long to play on two cores. It counts work, so a seed gives the same report anywhere [default: 2]
    #[arg(long, value_name = "M", value_parser = minutes)]
    minutes: Option<f64>,
    /// Play about this many games in all, however long they take
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: Option<u64>,
    /// Stop after this many seconds by the clock, and report what is known
    #[arg(long, value_name = "S", value_parser = positive)]
    pub seconds: Option<f64>,
}

impl BudgetFlags {
    /// A run that is given only `--seconds` plans for those.
    pub fn budget(&self) -> Budget {
        let of_seconds = self.seconds.map(|seconds| (seconds / 60.0).clamp(*MINUTES.start(), *MINUTES.end()));
        Budget::new(self.minutes.or(of_seconds).unwrap_or(USUAL_MINUTES), self.games)
    }
}

pub fn minutes(flag: &str) -> Result<f64, &'static str> {
    flag.parse()
        .ok()
        .filter(|minutes| MINUTES.contains(minutes))
        .ok_or("it must be a number from 0.01 to 10000, such as 0.5")
}

pub fn positive(flag: &str) -> Result<f64, &'static str> {
    flag.trim().parse().ok().filter(|&number| number > 0.0 && number <= 1e9).ok_or("it must be a number above 0")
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

#[derive(clap::Args)]
pub struct GamesFlag {
    /// Write games to look at as saves in this folder: a typical one, the shortest, the longest and a comeback
    #[arg(long, value_name = "FOLDER")]
    pub games_to: Option<PathBuf>,
}

impl GamesFlag {
    pub fn claim(&self, names: &[String], page: &PageFlags) -> Result<Option<GamesFolder>> {
        self.games_to.as_deref().map(|path| GamesFolder::claim(path, names, page.force)).transpose()
    }
}
