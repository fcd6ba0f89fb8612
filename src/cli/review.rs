//! `review`.

use super::output::{Done, Output};
use super::runs::{BudgetFlags, GamesFlag, PageFlags, RunFlags};
use super::shard_file::Run;
use crate::base::{Outfile, Result};
use crate::table::Flags;
use crate::workshop::lab::exhibits::GamesFolder;
use crate::workshop::review::report::{REVIEW_PAGE, ReviewReport, names_of_games};
use crate::workshop::review::{Inquiry, Plan};

#[derive(clap::Args)]
#[command(mut_arg("shard", |shard| shard.conflicts_with("games_to")))]
#[command(mut_arg("bot", |bot| bot.value_name("KIND").help("The bot that plays [default: the best that the time allows]")))]
pub struct Review {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    #[command(flatten)]
    flags: Flags,
    /// Say what has changed since another variant, as its file has it, on the same seeds
    #[arg(long, value_name = "VARIANT")]
    against: Option<String>,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    page: PageFlags,
    #[command(flatten)]
    games_to: GamesFlag,
}

/// The files that a review is written to. They are claimed before the work is begun.
pub struct ReviewFiles {
    page: Option<Outfile>,
    games: Option<GamesFolder>,
}

impl ReviewFiles {
    pub fn claim(page: &PageFlags, games: &GamesFlag) -> Result<Self> {
        Ok(Self { page: page.claim(&REVIEW_PAGE)?, games: games.claim(&names_of_games(), page)? })
    }

    pub fn report(self, inquiry: &Inquiry, out: &Output) -> Done {
        let report = ReviewReport::of(inquiry);
        let printed = out.print(&report.text(out.screen.text_width()), &report.json());
        if self.page.is_none() && self.games.is_none() {
            return printed;
        }
        let rules = inquiry.rules()?;
        if let Some(page) = self.page {
            page.write(&report.html(&rules)?)?;
        }
        if let Some(folder) = self.games {
            folder.write(&report.exhibits, &rules)?;
        }
        printed
    }
}

impl Review {
    pub fn run(self, out: &Output) -> Done {
        let recipe = self.flags.recipe(&self.variant);
        let against = self.against.map(|name| recipe.for_comparison(&name));
        let plan = Plan { recipe, against, terms: self.run.terms(&self.flags), budget: self.budget.budget() };
        let files = ReviewFiles::claim(&self.page, &self.games_to)?;
        let inquiry = self.run.in_lab(self.budget.seconds, |lab| Inquiry::run(plan, self.run.shard_to_play(), lab))?;
        match self.run.shard {
            None => files.report(&inquiry, out),
            Some(_) => Run::Review(Box::new(inquiry)).print_as_shard(out),
        }
    }
}
