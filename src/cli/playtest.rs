//! `playtest`.

use super::output::{Done, Failure, Output};
use super::runs::{GamesFlag, PageFlags, RunFlags};
use super::shard_file::Run;
use crate::base::{Outfile, Result};
use crate::table::Flags;
use crate::variant::Recipe;
use crate::workshop::lab::exhibits::GamesFolder;
use crate::workshop::lab::referee::Terms;
use crate::workshop::playtest::json::ReportJson;
use crate::workshop::playtest::{Plan, REPORT, Study, sweep};

#[derive(clap::Args)]
#[command(mut_arg("shard", |shard| shard.conflicts_with("games_to")))]
pub struct Playtest {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    #[command(flatten)]
    flags: Flags,
    /// How many games to play in each setting; seats without --bot get search:50
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    games: u64,
    /// How many further games measure the special moves' worths; at most --games [default: as many]
    #[arg(long, value_name = "N")]
    trials: Option<u64>,
    /// Move the bots on one seat with each game
    #[arg(long)]
    rotate: bool,
    /// Compare the values of an option or price on the same seeds: KEY=1..5 or KEY=A,B (repeatable)
    #[arg(long, value_name = "KEY=VALUES", conflicts_with = "against")]
    sweep: Vec<String>,
    /// Compare with another variant, as its file has it, on the same seeds (repeatable)
    #[arg(long, value_name = "VARIANT")]
    against: Vec<String>,
    /// Fix what a seat, or `all`, buys (repeatable)
    #[arg(long, value_name = "SEAT=NAMES")]
    buy: Vec<String>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    page: PageFlags,
    #[command(flatten)]
    games_to: GamesFlag,
}

/// The files that a playtest is written to. They are claimed before the work is begun.
pub struct PlaytestFiles {
    page: Option<Outfile>,
    games: Option<GamesFolder>,
}

impl PlaytestFiles {
    pub fn claim(page: &PageFlags, games: &GamesFlag, plan: &Plan) -> Result<Self> {
        Ok(Self { page: page.claim(&REPORT)?, games: games.claim(&plan.names_of_games(), page)? })
    }

    pub fn report(self, study: &Study, out: &Output) -> Done {
        let printed = out.print(&study.text(out.screen.text_width()), &ReportJson::of(study));
        if let Some(page) = self.page {
            page.write(&study.html())?;
        }
        if let Some(folder) = self.games {
            study.write_games(&folder)?;
        }
        printed
    }
}

impl Playtest {
    /// Each setting's recipe, with its label.
    fn settings(&self) -> Result<Vec<(Recipe, String)>, Failure> {
        let own = self.flags.recipe(&self.variant);
        if self.sweep.is_empty() {
            let others = self.against.iter().map(|name| own.for_comparison(name));
            let labelled = |recipe: Recipe| (recipe.clone(), recipe.to_string());
            return Ok([own.clone()].into_iter().chain(others).map(labelled).collect());
        }
        let swept = |settings: Vec<String>| {
            let label = settings.join(" ");
            (Recipe { set: [own.set.clone(), settings].concat(), ..own.clone() }, label)
        };
        let combinations = sweep(&self.sweep).map_err(|error| Failure::Usage(error.context("--sweep")))?;
        Ok(combinations.into_iter().map(swept).collect())
    }

    fn plan(&self) -> Result<Plan, Failure> {
        let (recipes, labels) = self.settings()?.into_iter().unzip();
        let games = self.games;
        let trials = self.trials.unwrap_or(games).min(games);
        let terms = Terms { rotates: self.rotate, purchases: self.buy.clone(), ..self.run.terms(&self.flags) };
        Ok(Plan { recipes, labels, games, trials, terms })
    }

    pub fn run(self, out: &Output) -> Done {
        let plan = self.plan()?;
        let files = PlaytestFiles::claim(&self.page, &self.games_to, &plan)?;
        let study = self.run.in_lab(None, |lab| Study::run(plan, self.run.shard_to_play(), lab))?;
        match self.run.shard {
            None => files.report(&study, out),
            Some(_) => Run::Playtest(Box::new(study)).print_as_shard(out),
        }
    }
}
