//! Telling a player whose move is refused that there is just one that would not be.

use crate::base::{Error, Result};
use crate::engine::Engine;
use crate::state::Move;
use crate::table::Table;
use crate::table::client::Client;

/// The error, with the only legal move if it is a refusal and the client may know that.
pub fn advise(table: &Table, client: &Client, error: Error) -> Error {
    let Some(engine) = table.engine().ok().filter(|_| error.is_refusal() && table.shows_moves_to(client)) else {
        return error;
    };
    let hides_specials = table.hides_specials_from(client);
    match engine.silently(|| only_move(engine, hides_specials)) {
        Ok(Some(action)) => error.with_clause(format!(
            "{}the only legal move is `{}`",
            if hides_specials { "apart from any special move, " } else { "" },
            engine.reader().spell(&action)
        )),
        _ => error,
    }
}

fn only_move(engine: &Engine, hides_specials: bool) -> Result<Option<Move>> {
    let rules = &engine.rules().moves;
    let phase = engine.state().turn().phase;
    let mut found = Vec::new();
    if rules.iter().any(|rule| !rule.listed && rule.phases.contains(&phase)) {
        return Ok(None);
    }
    let playable = engine.moves().playable_rules()?;
    for rule in playable.into_iter().filter(|&rule| !hides_specials || rules[rule].special.is_none()) {
        if found.len() > 1 || !engine.moves().is_quick_to_list(rule) {
            return Ok(None);
        }
        found.extend(engine.moves().first_legal(Move::new(rule), 2)?);
    }
    Ok(found.pop().filter(|_| found.is_empty()))
}
