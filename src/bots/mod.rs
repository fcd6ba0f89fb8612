//! Bots: one search that plays any game, from one seat's view.
//!
//! `search` runs it. It draws positions from `beliefs`, and plays each `simulation` down the `tree`, whose moves come
//! from `candidates` and whose leaves are judged by `evaluation`. The `contest` shares the simulations among the first
//! moves. The `solver` looks for a win in one before all that, and for a rival's after it. A game that has no
//! `evaluate` gets one from `learning`. In the shop there is no search, only `shopping`.
//!
//! Only this file meets the engine. The search knows a game through a `Simulator`, and through nothing else.

mod beliefs;
mod budget;
mod candidates;
mod contest;
mod draws;
mod evaluation;
mod features;
mod focus;
mod forecasts;
mod hidden_piles;
mod learning;
mod lessons;
mod observation;
mod playouts;
mod rewards;
mod rivals;
mod search;
mod shopping;
mod simulation;
mod solver;
mod stock;
mod tree;

use std::fmt;
use std::str::FromStr;

pub use beliefs::Beliefs;
use budget::{Budget, MOST_SIMULATIONS, SECOND};
pub use contest::{Choice, Rated};
use evaluation::{Evaluator, Method};
use search::Search;
pub use shopping::HARMFUL_WORTH;

use crate::base::{Error, ErrorKind, Result, text};
use crate::engine::{Engine, Simulator};
use crate::state::{Generator, Move, Schema, mix};

const EASY_SIMULATIONS: u32 = 6;
/// How many times as long as `normal` the level `hard` thinks.
const HARD_EFFORT: u32 = 4;
/// A search with fewer simulations is wanted at once, and learns nothing first.
const LEAST_FOR_LEARNING: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    Random,
    /// With this many simulations a move, or with the game's own budget.
    Search(Option<u32>),
    Easy,
    Normal,
    Hard,
}

const NAMES: [(&str, Bot); 5] = [
    ("random", Bot::Random),
    ("easy", Bot::Easy),
    ("normal", Bot::Normal),
    ("hard", Bot::Hard),
    ("search", Bot::Search(None)),
];

/// Hears how far a bot has got with learning a game, from 0 to 1.
pub type Progress<'a> = &'a dyn Fn(f32);

impl Bot {
    /// A move for the seat to move, from what that seat knows; `None` if it has none.
    pub fn choose(self, engine: &Engine, dice: Generator) -> Result<Option<Move>> {
        Ok(self.consider(engine, dice, &|_| ())?.map(|choice| choice.best.action))
    }

    /// As `choose`, with what the bot thinks of the move.
    pub fn consider(self, engine: &Engine, mut dice: Generator, progress: Progress) -> Result<Option<Choice>> {
        let Some(budget) = self.budget(engine) else {
            return Ok(engine.sampler().random_move(&mut dice)?.map(|action| Choice::outright(action, None)));
        };
        engine.simulating(engine.view(engine.to_move()), |simulator| {
            if let Some(action) = candidates::prescribed(simulator, &mut dice)? {
                return Ok(Some(Choice::outright(action, None)));
            }
            if let Some(purchase) = shopping::choose_in_play(simulator, &mut dice)? {
                return Ok(Some(Choice::outright(purchase, None)));
            }
            let beliefs = &Beliefs::new(simulator)?;
            let evaluator = &evaluator(engine, simulator, budget, progress)?;
            let has_hints = !engine.rules().hooks.promising.is_empty();
            let is_hasty = budget.is_hasty(engine.rules());
            loop {
                match budget::spend(budget, Search { simulator, beliefs, evaluator, simulations: 0, is_hasty }, &dice) {
                    // A game may count on its hints to keep bots off a move that is not ready for them.
                    Err(error)
                        if has_hints && error.kind() == ErrorKind::Script && simulator.avoid_failed_move(&error) => {}
                    Err(error) => simulator.do_without_failed_special(error)?,
                    choice => return choice,
                }
            }
        })
    }

    /// Whether it would rather accept a draw than make the move that it has chosen.
    pub fn accepts_draw(self, engine: &Engine, choice: &Choice, mut dice: Generator) -> Result<bool> {
        let Some(budget) = self.budget(engine) else { return Ok(false) };
        engine.simulating(engine.view(engine.to_move()), |simulator| {
            let beliefs = Beliefs::new(simulator)?;
            let evaluator = evaluator(engine, simulator, budget, &|_| ())?;
            simulator.metering(|| draws::is_welcome(simulator, &beliefs, &evaluator, choice, &mut dice))
        })
    }

    /// `None` for a bot that does not search.
    fn budget(self, engine: &Engine) -> Option<Budget> {
        let usual = |times: u32| match engine.rules().simulations {
            Some(simulations) => Budget::Simulations((simulations * times).min(MOST_SIMULATIONS)),
            None => Budget::Work(SECOND * u64::from(times)),
        };
        match self {
            Self::Random => None,
            Self::Search(Some(simulations)) => Some(Budget::Simulations(simulations)),
            Self::Easy => Some(Budget::Simulations(EASY_SIMULATIONS)),
            Self::Search(None) | Self::Normal => Some(usual(1)),
            Self::Hard => Some(usual(HARD_EFFORT)),
        }
    }

    /// Reads `SEAT=KIND` flags as one bot, or none, for each seat. A kind alone is for all seats.
    pub fn assign(schema: &Schema, flags: &[String]) -> Result<Vec<Option<Self>>> {
        let mut bots = vec![None; schema.seats.len()];
        let flags: Vec<_> = flags.iter().map(|flag| flag.split_once('=').unwrap_or(("all", flag))).collect();
        for (_, kind) in flags.iter().filter(|(seat, _)| text::fold(seat) == "all") {
            bots.fill(Some(kind.parse()?));
        }
        for (seat, kind) in flags.iter().filter(|(seat, _)| text::fold(seat) != "all") {
            bots[schema.find_seat(seat.trim())?.index()] = Some(kind.parse()?);
        }
        Ok(bots)
    }
}

fn evaluator(engine: &Engine, simulator: &Simulator, budget: Budget, progress: Progress) -> Result<Evaluator> {
    let method = if !engine.rules().hooks.evaluate.is_empty() {
        Method::Hooks
    } else if matches!(budget, Budget::Simulations(..LEAST_FOR_LEARNING)) {
        Method::Playouts
    } else {
        let rules = mix(&[engine.edition.fingerprint(), simulator.baskets as u64]);
        lessons::model(simulator, rules, progress)?.map_or(Method::Playouts, Method::Learned)
    };
    Ok(Evaluator::new(simulator, method))
}

impl FromStr for Bot {
    type Err = Error;

    fn from_str(kind: &str) -> Result<Self> {
        let folded = text::fold(kind);
        if let Some(number) = folded.strip_prefix("search:") {
            let wrong =
                || Error::syntax(format!("a search has from 1 to {MOST_SIMULATIONS} simulations, not `{number}`"));
            let simulations = number.parse().ok().filter(|simulations| (1..=MOST_SIMULATIONS).contains(simulations));
            return simulations.map(Some).map(Self::Search).ok_or_else(wrong);
        }
        let names = NAMES.iter().map(|(name, _)| *name).chain(["search:N"]);
        let named = NAMES.iter().find(|(name, _)| *name == folded);
        named.map(|(_, bot)| *bot).ok_or_else(|| Error::syntax(text::unknown("bot", kind, names)))
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(Some(simulations)) => write!(f, "search:{simulations}"),
            named => NAMES.iter().filter(|(_, bot)| bot == named).try_for_each(|(name, _)| f.write_str(name)),
        }
    }
}
