//! What `price` is asked to play, and what the variant has for sale.

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result};
use crate::bots::Bot;
use crate::engine::Engine;
use crate::variant::Recipe;
use crate::workshop::lab::deals::Ware;
use crate::workshop::lab::referee::{Referee, Terms};

/// It takes hundreds of games to see a worth, so they are played by the quickest bot that has learned the game.
pub const USUAL_BOT: Bot = Bot::Search(Some(10));

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub recipe: Recipe,
    pub terms: Terms,
    /// The special moves that are asked about; none means all.
    pub only: Vec<String>,
    /// Play ends when their margins are this narrow, or after this many games.
    pub margin: Option<f64>,
    pub games: Option<u64>,
    /// How many games the stronger bots play, if that is not left to the run.
    pub check_games: Option<u64>,
}

/// What a report needs to know about a variant.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Offering {
    pub digest: String,
    /// For each seat.
    pub bots: Vec<String>,
    pub credits: Option<i64>,
    pub wares: Vec<Ware>,
    /// For each of those, whether it is to be priced.
    pub is_asked: Vec<bool>,
}

impl Offering {
    pub fn of(engine: &Engine, plan: &Plan) -> Result<Self> {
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
        Ok(Self {
            digest: engine.edition.digest(),
            bots: referee.bot_names(),
            credits: rules.credits(),
            wares,
            is_asked,
        })
    }
}
