//! `playtest`.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::output::{Done, Failure, Output};
use crate::base::{Cancel, Outfile};
use crate::front::ctrl_c;
use crate::table::Flags;
use crate::variant::Recipe;
use crate::workshop::playtest::json::ReportJson;
use crate::workshop::playtest::{Plan, REPORT, Shard, Study, sweep};

#[derive(clap::Args)]
pub struct Playtest {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    #[command(flatten)]
    flags: Flags,
    /// How many games to play in each setting; seats without --bot get search:50
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    games: u64,
    /// How many further games measure each special move's worth; at most --games [default: as many]
    #[arg(long, value_name = "N")]
    trials: Option<u64>,
    /// Cut a game off after this many turns of play
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_turns: u32,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Move the bots on one seat with each game
    #[arg(long)]
    rotate: bool,
    /// Compare the values of an option or price on the same seeds: KEY=1..5 or KEY=A,B
    #[arg(long, value_name = "KEY=VALUES", conflicts_with = "against")]
    sweep: Option<String>,
    /// Compare with another variant, as its file has it, on the same seeds
    #[arg(long, value_name = "VARIANT")]
    against: Option<String>,
    /// Fix what a seat, or `all`, buys (repeatable)
    #[arg(long, value_name = "SEAT=NAMES")]
    buy: Vec<String>,
    /// Play only part I of N, counting from 1, and print it as JSON for `merge`
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "seed", conflicts_with = "html")]
    shard: Option<(u64, u64)>,
    /// Also write the report as a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace the --html file, whatever it holds
    #[arg(long)]
    force: bool,
}

/// A part's own report, with all that `merge` needs.
#[derive(Serialize)]
struct PartJson<'a> {
    #[serde(flatten)]
    report: ReportJson<'a>,
    shard: Shard<'a>,
}

fn shard(flag: &str) -> Result<(u64, u64), &'static str> {
    let parts = flag.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    parts
        .filter(|(index, count)| (1..=*count).contains(index) && *count <= 1 << 20)
        .ok_or("it is written I/N, with I from 1 to N")
}

pub fn claim_page(path: Option<&Path>, is_forced: bool) -> Result<Option<Outfile>, Failure> {
    Ok(path.map(|path| Outfile::claim(path, &REPORT, is_forced)).transpose()?)
}

pub fn report(study: &Study, page: Option<Outfile>, out: &Output) -> Done {
    let printed = out.print(&study.text(out.screen.text_width()), &ReportJson::of(study));
    page.map_or(Ok(()), |page| page.write(&study.html()))?;
    printed
}

impl Playtest {
    fn plan(&self) -> Result<Plan, Failure> {
        let own = self.flags.recipe(&self.variant);
        let swept = |setting: String| {
            (Recipe { set: [own.set.clone(), vec![setting.clone()]].concat(), ..own.clone() }, setting)
        };
        let (recipes, labels) = match &self.sweep {
            Some(flag) => {
                sweep(flag).map_err(|error| Failure::Usage(error.context("--sweep")))?.into_iter().map(swept).unzip()
            }
            None => [own.clone()]
                .into_iter()
                .chain(self.against.as_deref().map(|name| Recipe { path: own.path.clone(), ..Recipe::named(name) }))
                .map(|recipe| (recipe.clone(), recipe.to_string()))
                .unzip(),
        };
        let (games, trials) = (self.games, self.trials.unwrap_or(self.games).min(self.games));
        Ok(Plan {
            recipes,
            labels,
            games,
            trials,
            seed: self.flags.seed_or_random(),
            max_turns: self.max_turns,
            bots: self.flags.bot.clone(),
            rotates: self.rotate,
            purchases: self.buy.clone(),
        })
    }

    pub fn run(self, out: &Output) -> Done {
        let (plan, (shard, shards)) = (self.plan()?, self.shard.unwrap_or((1, 1)));
        let page = claim_page(self.html.as_deref(), self.force)?;
        let jobs = self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from);
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new((plan.games + shards - shard) / shards).with_style(style);
        let cancel = Cancel::default();
        ctrl_c::cancels(&cancel);
        let study = Study::run(plan, (shard, shards), jobs, &cancel, &|| bar.inc(1));
        bar.finish_and_clear();
        let study = study?;
        if self.shard.is_none() {
            return report(&study, page, out);
        }
        let part = PartJson { report: ReportJson::of(&study), shard: study.to_shard() };
        Output { is_json: true, ..*out }.print("", &part)
    }
}
