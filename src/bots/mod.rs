//! Bots, and the dealer that lets them search without seeing secrets.
//!
//! Only this file meets the engine. The search knows a game through a `Simulator`, and through nothing else.

mod candidates;
mod dealer;
mod lookahead;
mod playout;
mod search;

use std::fmt;
use std::str::FromStr;

pub use dealer::Dealer;

use crate::base::{Error, Result, text};
use crate::engine::Engine;
use crate::state::{Generator, Move, Schema};

pub const MOST_SIMULATIONS: u32 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    Random,
    /// With this many simulations a move, or with the number that the game suggests.
    Search(Option<u32>),
}

impl Bot {
    /// A move for the seat to move, from what that seat knows; `None` if it has none.
    pub fn choose(self, engine: &Engine, mut dice: Generator) -> Result<Option<Move>> {
        let Self::Search(simulations) = self else { return engine.sampler().random_move(&mut dice) };
        let (view, simulations) = (engine.view(engine.to_move()), simulations.unwrap_or(engine.rules().simulations));
        let dealer = Dealer::new(&view);
        engine.simulating(view, |simulator| search::choose(simulator, &dealer, simulations, dice))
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

impl FromStr for Bot {
    type Err = Error;

    fn from_str(kind: &str) -> Result<Self> {
        match text::fold(kind).split(':').collect::<Vec<_>>()[..] {
            ["random"] => Ok(Self::Random),
            ["search"] => Ok(Self::Search(None)),
            ["search", number] => match number.parse() {
                Ok(simulations @ 1..=MOST_SIMULATIONS) => Ok(Self::Search(Some(simulations))),
                _ => {
                    Err(Error::syntax(format!("a search has from 1 to {MOST_SIMULATIONS} simulations, not `{number}`")))
                }
            },
            _ => Err(Error::syntax(text::unknown("bot", kind, ["random", "search", "search:N"]))),
        }
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Search(None) => f.write_str("search"),
            Self::Search(Some(simulations)) => write!(f, "search:{simulations}"),
        }
    }
}
