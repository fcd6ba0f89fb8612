//! `price`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::output::{Done, Output};
use super::runs::{PageFlags, RunFlags, progress_bar};
use super::shard_file::Run;
use crate::base::{Cancel, Outfile, Result};
use crate::front::ctrl_c;
use crate::table::Flags;
use crate::variant::Recipe;
use crate::workshop::lab::shards::Shard;
use crate::workshop::price::price_list::{PRICE_PAGE, PriceList};
use crate::workshop::price::priced_variant::PricedVariant;
use crate::workshop::price::{Plan, Pricing, Progress};

const USUAL_MARGIN: f64 = 3.0;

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

fn positive(flag: &str) -> Result<f64, &'static str> {
    flag.trim().parse().ok().filter(|&number| number > 0.0 && number <= 1e9).ok_or("it must be a number above 0")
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
        };
        let files = PriceFiles::claim(&self.page, self.write.as_deref(), &plan.recipe)?;
        let bar = progress_bar(0);
        let cancel = Cancel::default();
        ctrl_c::cancels(&cancel);
        if let Some(seconds) = self.seconds {
            let cancel = cancel.clone();
            std::thread::spawn(move || {
                std::thread::sleep(Duration::from_secs_f64(seconds));
                cancel.cancel();
            });
        }
        let show = |Progress { games, expected_games, margin }| {
            bar.set_length(expected_games);
            bar.set_message(margin.map_or(String::new(), |margin| format!("within {margin:.1} points, ")));
            bar.set_position(games);
        };
        let pricing = Pricing::run(plan, self.run.shard.unwrap_or(Shard::WHOLE), self.run.jobs(), &cancel, &show);
        bar.finish_and_clear();
        match self.run.shard {
            None => files.report(&pricing?, out),
            Some(_) => Run::Price(Box::new(pricing?)).print_as_shard(out),
        }
    }
}
