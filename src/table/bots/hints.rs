//! `hint`: what a bot would play in the mover's place.

use super::thinking::{self, Task};
use crate::base::{Error, Result};
use crate::bots::{Bot, Progress, Rated};
use crate::engine::Engine;
use crate::state::Generator;
use crate::table::reply::{Finding, Hint, RatedMove};
use crate::table::{Client, Reply, Role, Table};

/// The most simulations that a guest may ask of a hint, since other guests wait for theirs meanwhile.
const MOST_FOR_A_GUEST: u32 = 10_000;

/// The bot that a hint is asked of, and its dice. `level` is a number of simulations, a bot's name, or nothing.
fn adviser(table: &Table, client: &Client, level: &str) -> Result<(Bot, Generator)> {
    let bot = match level.parse::<Bot>() {
        _ if level.is_empty() => Bot::Search(None),
        Ok(bot) if bot != Bot::Random => bot,
        Err(error) if level.contains(':') => return Err(error),
        _ => format!("search:{level}").parse()?,
    };
    if client.role != Role::Owner && matches!(bot, Bot::Search(Some(simulations)) if simulations > MOST_FOR_A_GUEST) {
        return Err(Error::limit(format!("a guest's hint has at most {MOST_FOR_A_GUEST} simulations")));
    }
    let mover = table.engine()?.to_move().ok_or_else(|| Error::refused("the game is over"))?;
    if !table.shows_moves_to(client) {
        let advice = if client.role == Role::Owner { "; see `as`" } else { "" };
        return Err(table.discreet(client, Error::refused(format!("a hint is for the seat to move{advice}"))));
    }
    Ok((bot, table.game()?.dice(mover)))
}

fn advise(engine: &Engine, bot: Bot, dice: Generator, progress: Progress) -> Result<Hint> {
    let choice = thinking::consider(engine, bot, dice, progress)?;
    let spell = |rated: Rated| RatedMove {
        spelt: engine.reader().spell(&rated.action),
        rating: rated.out_of_a_hundred(),
        is_sure: rated.is_proven,
    };
    Ok(Hint { best: spell(choice.best), next_best: choice.next_best.map(spell) })
}

pub fn hint(table: &mut Table, client: &Client, arguments: &str) -> Result<Reply> {
    let strict_level = arguments.strip_suffix("--strict");
    let is_strict = strict_level.is_some();
    let (bot, dice) = adviser(table, client, strict_level.unwrap_or(arguments).trim())?;
    if client.answers_to_others() && !table.allows_hints {
        table.note_deed(client, "asked for a hint");
    }

    let work = move |engine: &Engine, progress: Progress| {
        let hint = advise(engine, bot, dice, progress)?;
        // A strict hint fails on a move that the bot has done without, and so shows again what a playtest has found.
        match is_strict.then(|| engine.take_faults().pop()).flatten() {
            Some(fault) => Err(fault.error),
            None => Ok(Finding::Hint(hint)),
        }
    };
    Ok(Reply::Later(Task::new(table.engine()?, !client.is_strict(), work)))
}

/// The move that a hint would name, for `expect`.
pub fn best_move(table: &Table, client: &Client, level: &str) -> Result<String> {
    let (bot, dice) = adviser(table, client, level)?;
    Ok(advise(table.engine()?, bot, dice, &|_| ())?.best.spelt)
}
