//! `price`: what each special move is worth, and what it should cost.
//!
//! Bots play games in which the special moves are dealt, until the `ledger` finds the margins narrow enough. From the
//! worths come the `suggestions` and the `appraisal`, and from those the `price_list` and a `priced_variant`.

mod appraisal;
mod chart;
mod ledger;
pub mod price_list;
pub mod priced_variant;
mod suggestions;

use std::sync::{Mutex, PoisonError};

pub use ledger::Progress;
use ledger::{Goal, Ledger};
use serde::{Deserialize, Serialize};

use super::lab::crew::Crew;
use super::lab::deals::{Deals, Ware};
use super::lab::referee::{Referee, Terms};
use super::lab::shards::{Coverage, Shard};
use crate::base::{Cancel, Error, Result};
use crate::bots::Bot;
use crate::engine::Engine;
use crate::variant::Recipe;

/// More than will ever be played.
const ENDLESS: u64 = 1 << 39;

/// It takes hundreds of games to see a worth, so they are played by the quickest bot that has learned the game.
const USUAL_BOT: Bot = Bot::Search(Some(10));

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub recipe: Recipe,
    pub terms: Terms,
    /// The special moves that are asked about; none means all.
    pub only: Vec<String>,
    /// Play ends when their margins are this narrow, or after this many games.
    pub margin: Option<f64>,
    pub games: Option<u64>,
}

/// What a report needs to know about a variant.
#[derive(PartialEq, Serialize, Deserialize)]
struct Offering {
    digest: String,
    /// For each seat.
    bots: Vec<String>,
    credits: Option<i64>,
    wares: Vec<Ware>,
    /// For each of those, whether it is to be priced.
    is_asked: Vec<bool>,
}

impl Offering {
    fn of(engine: &Engine, plan: &Plan) -> Result<Self> {
        let rules = engine.rules();
        let referee = Referee::new(engine, &plan.terms, USUAL_BOT)?;
        let wares = referee.wares();
        if wares.is_empty() {
            let name = &engine.variant.name;
            return Err(Error::syntax(format!("`{name}` has no special moves to price; add one with `--with NAME`")));
        }
        let named = |name: &String| Ok(&rules.moves[rules.find_special(name)?].name);
        let only = plan.only.iter().map(named).collect::<Result<Vec<_>>>()?;
        let is_asked = wares.iter().map(|ware| only.is_empty() || only.contains(&&ware.name)).collect();
        Ok(Self { digest: referee.digest(), bots: referee.bots(), credits: rules.credits(), wares, is_asked })
    }
}

/// What was played and what came of it. A shard's file has this as JSON.
#[derive(Serialize, Deserialize)]
pub struct Pricing {
    pub plan: Plan,
    shop: Offering,
    deals: Deals,
    pub coverage: Coverage,
}

impl Pricing {
    /// Plays one shard, and calls `progress` after each game. Of several shards, none can tell when to stop early.
    pub fn run(
        plan: Plan,
        shard: Shard,
        jobs: usize,
        cancel: &Cancel,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Self> {
        let engine = Engine::load(&plan.recipe, "".as_ref(), &Cancel::default())?;
        let shop = Offering::of(&engine, &plan)?;
        let edition = engine.edition;
        let games = plan.games.unwrap_or(ENDLESS);
        let goal = Goal { margin: plan.margin.filter(|_| shard.count == 1), games: shard.share_of(games) };
        let ledger = Mutex::new(Ledger::new(&shop.wares, &shop.is_asked, goal));
        let crew = Crew::new(games, shard, jobs, cancel);
        crew.run(|| {
            let engine = Engine::of_edition(&edition, cancel)?;
            let referee = Referee::new(&engine, &plan.terms, USUAL_BOT)?;
            while let Some(number) = crew.take() {
                let Some(game) = crew.result(number, referee.play_dealt(number)) else { continue };
                let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
                ledger.enter(number / shard.count, game);
                progress(ledger.progress());
                if ledger.is_precise {
                    crew.end_at(ledger.progress().games - 1);
                }
            }
            Ok(())
        })?;
        let ledger = ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
        let coverage = Coverage::of(shard, !ledger.is_precise && ledger.progress().games < goal.games);
        let deals = ledger.close();
        Ok(Self { plan, shop, deals, coverage })
    }

    /// Whether counts that were read from a file fit their game.
    pub fn is_whole(&self) -> bool {
        let Offering { bots, wares, is_asked, .. } = &self.shop;
        bots.len() <= crate::state::MOST_SEATS && is_asked.len() == wares.len() && self.deals.fits(bots.len(), wares)
    }

    pub fn merge(&mut self, other: Self) -> Result<()> {
        if (&self.plan, &self.shop) != (&other.plan, &other.shop) {
            return Err(Error::file("it is from another run of `price`: the flags, the seed or the rules differ"));
        }
        self.coverage.add(other.coverage)?;
        self.deals.add(&other.deals);
        Ok(())
    }
}
