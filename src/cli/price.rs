//! `price`.

use std::path::{Path, PathBuf};

use super::output::{Done, Output};
use super::runs::{PageFlags, RunFlags, cancelled_after, positive};
use super::shard_file::Run;
use crate::base::{Outfile, Result};
use crate::table::Flags;
use crate::variant::Recipe;
use crate::workshop::price::price_list::{PRICE_PAGE, PriceList};
use crate::workshop::price::priced_variant::PricedVariant;
use crate::workshop::price::{Plan, Pricing};

const USUAL_MARGIN: f64 = 3.0;
/// Of `--seconds`, the usual bots get no more than this share, so that the stronger ones have time to check them.
const SHARE_BEFORE_CHECK: f64 = 0.5;

#[derive(clap::Args)]
#[command(mut_arg("shard", |shard| shard.requires("games").conflicts_with("write")))]
pub struct Price {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    #[command(flatten)]
    flags: Flags,
    /// Price only this special move, by the prices of the others (repeatable)
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Play until each worth is known to within this many points [default: 3, unless --games is given]
    #[arg(long, value_name = "POINTS", value_parser = positive)]
    margin: Option<f64>,
    /// Play this many games, or fewer if a --margin is given and reached
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    games: Option<u64>,
    /// How many games bots with ten times the budget play, to check the worths [default: a quarter as many, or more]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(0..=10_000_000))]
    check_games: Option<u64>,
    /// Stop after this many seconds, and report what is known
    #[arg(long, value_name = "S", value_parser = positive)]
    seconds: Option<f64>,
    /// Write a variant with the suggested prices and the measured worths
    #[arg(long, value_name = "FILE.toml")]
    write: Option<PathBuf>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    page: PageFlags,
}

/// The files that a price list is written to. They are claimed before the work is begun.
pub struct PriceFiles {
    page: Option<Outfile>,
    variant: Option<PricedVariant>,
}

impl PriceFiles {
    pub fn claim(page: &PageFlags, variant: Option<&Path>, recipe: &Recipe) -> Result<Self> {
        let variant = variant.map(|path| PricedVariant::claim(path, recipe, page.force)).transpose()?;
        Ok(Self { page: page.claim(&PRICE_PAGE)?, variant })
    }

    pub fn report(self, pricing: &Pricing, out: &Output) -> Done {
        let list = PriceList::of(pricing);
        let printed = out.print(&list.text(out.screen.text_width()), &list.json());
        if let Some(page) = self.page {
            page.write(&list.html())?;
        }
        if let Some(variant) = self.variant {
            variant.write(&list)?;
        }
        printed
    }
}

impl Price {
    pub fn run(self, out: &Output) -> Done {
        let plan = Plan {
            recipe: self.flags.recipe(&self.variant),
            terms: self.run.terms(&self.flags),
            only: self.only,
            margin: self.margin.or(self.games.is_none().then_some(USUAL_MARGIN)),
            games: self.games,
            check_games: self.check_games,
        };
        let files = PriceFiles::claim(&self.page, self.write.as_deref(), &plan.recipe)?;
        let time_to_check = cancelled_after(self.seconds.map(|seconds| SHARE_BEFORE_CHECK * seconds));
        let shard = self.run.shard_to_play();
        let pricing = self.run.in_lab(self.seconds, |lab| Pricing::run(plan, shard, lab, &time_to_check))?;
        match self.run.shard {
            None => files.report(&pricing, out),
            Some(_) => Run::Price(Box::new(pricing)).print_as_shard(out),
        }
    }
}
