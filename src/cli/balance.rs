//! `balance`.

use std::path::PathBuf;

use super::output::{Done, Failure, Output};
use super::runs::{BudgetFlags, PageFlags, RunFlags};
use crate::base::Error;
use crate::table::Flags;
use crate::workshop::balance::balanced_variant::BalancedVariant;
use crate::workshop::balance::report::{BALANCE_PAGE, BalanceReport};
use crate::workshop::balance::settings::Settings;
use crate::workshop::balance::{Balancing, Plan};

#[derive(clap::Args)]
#[command(mut_arg("shard", |shard| shard.hide(true)))]
pub struct Balance {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    /// The values to try for an option, prices.NAME or credits.SEAT: KEY=0..9, KEY=0..1:0.25 or KEY=A,B (repeatable)
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    flags: Flags,
    /// Write a variant with the best setting
    #[arg(long, value_name = "FILE.toml")]
    write: Option<PathBuf>,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    page: PageFlags,
}

impl Balance {
    pub fn run(self, out: &Output) -> Done {
        if self.run.shard.is_some() {
            return Err(Failure::Usage(Error::syntax(
                "`balance` chooses each game by the results so far, so it has no shards; \
                 `playtest --sweep` plays fixed settings, and has them",
            )));
        }
        let plan = Plan {
            recipe: self.flags.recipe(&self.variant),
            settings: Settings::read(&self.vary).map_err(|error| Failure::Usage(error.context("--vary")))?,
            terms: self.run.terms(&self.flags),
            budget: self.budget.budget(),
        };
        let claim = |path| BalancedVariant::claim(path, &plan.recipe, self.page.force);
        let variant = self.write.as_deref().map(claim).transpose()?;
        let page = self.page.claim(&BALANCE_PAGE)?;

        let balancing = self.run.in_lab(self.budget.seconds, |lab| Balancing::run(&plan, lab))?;
        let report = BalanceReport::of(&balancing);
        let printed = out.print(&report.text(out.screen.text_width()), &report.json());
        if let Some(page) = page {
            page.write(&report.html())?;
        }
        if let Some(variant) = variant {
            variant.write(&report)?;
        }
        printed
    }
}
