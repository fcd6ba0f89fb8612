//! `price`: what each special move is worth, and what it should cost.
//!
//! Bots play games in which the special moves are dealt, until the `ledger` finds the margins narrow enough. Stronger
//! bots then `check` them. From the worths come the `suggestions` and the `appraisal`, and from those the `price_list`
//! and a `priced_variant`.

mod appraisal;
mod chart;
mod check;
mod ledger;
mod plan;
pub mod price_list;
pub mod priced_variant;
mod suggestions;

use std::sync::{Mutex, PoisonError};

use check::{Check, Checker};
use ledger::{Goal, Ledger};
pub use plan::Plan;
use plan::{Offering, USUAL_BOT};
use serde::{Deserialize, Serialize};

use super::lab::Lab;
use super::lab::deals::Deals;
use super::lab::referee::Referee;
use super::lab::shards::{Coverage, Shard};
use crate::base::{Cancel, Error, Result};
use crate::engine::{Edition, Engine};

/// More than will ever be played.
const ENDLESS: u64 = 1 << 39;

/// What was played and what came of it. A shard's file has this as JSON.
#[derive(Serialize, Deserialize)]
pub struct Pricing {
    pub plan: Plan,
    shop: Offering,
    deals: Deals,
    /// `None` for bots that have no simulations to multiply.
    check: Option<Check>,
    pub coverage: Coverage,
}

impl Pricing {
    /// Plays one shard. Of several shards, none can tell when to stop early. Once `time_to_check` is cancelled, the
    /// usual bots make way for the stronger ones.
    pub fn run(plan: Plan, shard: Shard, lab: Lab, time_to_check: &Cancel) -> Result<Self> {
        let engine = Engine::load(&plan.recipe, "".as_ref(), &Cancel::default())?;
        let shop = Offering::of(&engine, &plan)?;
        let checker = Checker::new(&engine, &plan, &shop)?;
        let cancel = if checker.is_some() { &time_to_check.within(lab.cancel) } else { lab.cancel };
        let (deals, was_stopped) = measure(&plan, &engine.edition, &shop, shard, Lab { cancel, ..lab })?;
        let check = checker.map(|checker| checker.run(&deals, shard, lab)).transpose()?;
        let coverage = Coverage::of(shard, was_stopped || (check.is_some() && lab.cancel.is_cancelled()));
        Ok(Self { plan, shop, deals, check, coverage })
    }

    /// Whether counts that were read from a file fit their game.
    pub fn is_whole(&self) -> bool {
        let Offering { bots, wares, is_asked, .. } = &self.shop;
        let mut all_deals = [&self.deals].into_iter().chain(self.check.as_ref().map(|check| &check.deals));
        bots.len() <= crate::state::MOST_SEATS
            && is_asked.len() == wares.len()
            && all_deals.all(|deals| deals.fits(bots.len(), wares))
    }

    pub fn merge(&mut self, other: Self) -> Result<()> {
        if (&self.plan, &self.shop) != (&other.plan, &other.shop) {
            return Err(Error::file("it is from another run of `price`: the flags, the seed or the rules differ"));
        }
        self.coverage.add(other.coverage)?;
        self.deals.add(&other.deals);
        if let (Some(check), Some(part)) = (&mut self.check, &other.check) {
            check.deals.add(&part.deals);
        }
        Ok(())
    }
}

/// Plays until the margins are narrow enough. It says too whether it was stopped before that.
fn measure(plan: &Plan, edition: &Edition, shop: &Offering, shard: Shard, lab: Lab) -> Result<(Deals, bool)> {
    let games = plan.games.unwrap_or(ENDLESS);
    let goal = Goal { margin: plan.margin.filter(|_| shard.count == 1), games: shard.share_of(games) };
    let ledger = Mutex::new(Ledger::new(&shop.wares, &shop.is_asked, goal));
    let crew = lab.crew(games, shard);
    let load = || Engine::of_edition(edition, lab.cancel);
    let play = |engine: &Engine, number| Referee::new(engine, &plan.terms, USUAL_BOT)?.play_dealt(number);
    lab.play_each(&crew, load, play, |number, game| {
        let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
        ledger.enter(number / shard.count, game);
        let outlook = ledger.outlook();
        lab.progress.expect(outlook.expected_games - outlook.games);
        if let Some(margin) = outlook.margin {
            lab.progress.remark(&format!("within {margin:.1} points"));
        }
        if ledger.is_precise {
            crew.end_at(outlook.games - 1);
        }
    })?;
    let ledger = ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
    let was_stopped = !ledger.is_precise && ledger.outlook().games < goal.games;
    Ok((ledger.close(), was_stopped))
}
