//! Whether the worths hold for bots that think ten times as long.
//!
//! Their games are dear, so they play a quarter as many, unless the game is quick. While a worth is in doubt they play
//! on, up to as many as the usual bots have played.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::plan::{Offering, Plan, USUAL_BOT};
use crate::base::Result;
use crate::engine::{Edition, Engine};
use crate::workshop::lab::Lab;
use crate::workshop::lab::budget::{Expense, work_of};
use crate::workshop::lab::deals::{Deals, DealtGame};
use crate::workshop::lab::referee::{Referee, Terms};
use crate::workshop::lab::shards::Shard;
use crate::workshop::lab::statistics::{Estimate, FEWEST_GAMES};
use crate::workshop::lab::worth::Worth;

const TIMES_THE_BUDGET: u32 = 10;
const USUAL_GAMES_FOR_ONE: u64 = 4;
/// A quick game is checked for up to so many minutes. The first few games show how quick it is.
const LEAST_MINUTES: f64 = 0.5;
const METERED_GAMES: u64 = 4;
/// A worth is in doubt if the two figures are so many of its margins apart.
const MARGINS_OF_DOUBT: f64 = 1.5;

#[derive(Serialize, Deserialize)]
pub struct Check {
    /// For each seat.
    pub bots: Vec<String>,
    pub deals: Deals,
}

/// What one special move is worth to the usual bots and to the stronger ones. A game that bots repeat counts in full
/// here, since the question is whether these two sorts of bot differ.
pub struct Opinions {
    usual: Estimate,
    stronger: Estimate,
}

impl Opinions {
    /// `None` unless both had games enough.
    pub fn of(usual: &Worth, stronger: &Worth) -> Option<Self> {
        Some(Self { usual: usual.gain_with_repeats()?, stronger: stronger.gain_with_repeats()? })
    }

    fn gap(&self) -> f64 {
        (self.usual.points - self.stronger.points).abs()
    }

    /// Whether their intervals have nothing in common.
    pub fn disagree(&self) -> bool {
        self.gap() > self.usual.margin + self.stronger.margin
    }

    fn are_in_doubt(&self) -> bool {
        !self.disagree() && self.gap() > MARGINS_OF_DOUBT * self.usual.margin
    }
}

pub struct Checker<'a> {
    plan: &'a Plan,
    shop: &'a Offering,
    edition: &'a Edition,
    terms: Terms,
    check: Check,
}

impl<'a> Checker<'a> {
    /// `None` if no seat's bot counts simulations, or no check is wanted.
    pub fn new(engine: &'a Engine, plan: &'a Plan, shop: &'a Offering) -> Result<Option<Self>> {
        let usual = Referee::new(engine, &plan.terms, USUAL_BOT)?.bots;
        let stronger: Vec<_> = usual.iter().map(|&bot| bot.times(TIMES_THE_BUDGET).unwrap_or(bot)).collect();
        if stronger == usual || plan.check_games == Some(0) {
            return Ok(None);
        }
        let flags = engine.schema().seats.iter().zip(&stronger).map(|(seat, bot)| format!("{}={bot}", seat.name));
        let terms = Terms { bots: flags.collect(), ..plan.terms.clone() };
        let check = Check { bots: stronger.iter().map(ToString::to_string).collect(), deals: Deals::new(&shop.wares) };
        Ok(Some(Self { plan, shop, edition: &engine.edition, terms, check }))
    }

    /// `usual` are the games that this shard's usual bots have played.
    pub fn run(mut self, usual: &Deals, shard: Shard, lab: Lab) -> Result<Check> {
        lab.progress.remark("checking with stronger bots");
        let most = self.plan.games.filter(|_| shard.count > 1).unwrap_or(usual.games);
        if let Some(games) = self.plan.check_games {
            self.play(0..games, shard, lab)?;
        } else if most >= FEWEST_GAMES {
            let work_of_a_game = self.gauge(shard, lab)?;
            let affordable = work_of(LEAST_MINUTES) / work_of_a_game.max(1);
            let mut games = affordable.max(most.div_ceil(USUAL_GAMES_FOR_ONE)).clamp(FEWEST_GAMES, most);
            self.play(METERED_GAMES..games, shard, lab)?;

            // With no margin to reach, the games are fixed beforehand, as shards need them to be.
            let may_play_on = self.plan.margin.is_some() && shard.count == 1;
            while may_play_on && games < most && !lab.cancel.is_cancelled() && self.has_doubts(usual) {
                let more = (games + games / 2).min(most);
                self.play(games..more, shard, lab)?;
                games = more;
            }
        }
        self.check.deals.tidy();
        Ok(self.check)
    }

    fn has_doubts(&self, usual: &Deals) -> bool {
        let usual = Worth::of_each(usual, &self.shop.wares);
        let stronger = Worth::of_each(&self.check.deals, &self.shop.wares);
        let mut asked = (0..usual.len()).filter(|&special| self.shop.is_asked[special]);
        asked.any(|special| Opinions::of(&usual[special], &stronger[special]).is_some_and(|both| both.are_in_doubt()))
    }

    /// Every shard plays the first games, to learn their work, and the first shard counts them.
    fn gauge(&mut self, shard: Shard, lab: Lab) -> Result<u64> {
        let mut expense = Expense::default();
        for game in self.games(0..METERED_GAMES, Shard::WHOLE, lab, true)? {
            expense.note(game.work);
            if shard.index == 1 {
                self.check.deals.count(game);
            }
        }
        Ok(expense.of_a_game().unwrap_or(u64::MAX))
    }

    fn play(&mut self, numbers: Range<u64>, shard: Shard, lab: Lab) -> Result<()> {
        for game in self.games(numbers, shard, lab, false)? {
            self.check.deals.count(game);
        }
        Ok(())
    }

    fn games(&self, numbers: Range<u64>, shard: Shard, lab: Lab, is_metering: bool) -> Result<Vec<DealtGame>> {
        let numbers: Vec<u64> = numbers.collect();
        lab.progress.expect(shard.share_of(numbers.len() as u64));
        let load = || Engine::of_edition(self.edition, lab.cancel);
        let play = |engine: &Engine, &number: &u64| {
            Referee::new(engine, &self.terms, USUAL_BOT)?.metering(is_metering).play_dealt(number)
        };
        Ok(lab.play_round(&numbers, shard, load, play)?.into_iter().map(|(_, game)| game).collect())
    }
}
