//! Commands that change the position or the rules in mid-game.

use std::path::Path;

use crate::base::{Result, paths};
use crate::engine::{Engine, edits};
use crate::record::Game;
use crate::table::{Client, CommandName, Reply, Table};

pub fn edit(table: &mut Table, client: &Client, name: CommandName, arguments: &str) -> Result<Reply> {
    let word = name.command().word();
    let before = table.game()?.len();
    // A position is in the game's own way of writing, where a comma may count.
    let tidied = if name == CommandName::Position { arguments.into() } else { edits::split(arguments).join(" ") };
    table.game_mut()?.command(word, &tidied)?;
    table.note(client, &format!("the sandbox command `{word}` was used"));
    let events = table.game()?.events(table.listener(client), Some(before));
    Ok(Reply::Edited { events, has_begun_turn: matches!(name, CommandName::Turn | CommandName::Position) })
}

pub fn lua(table: &mut Table, client: &Client, code: &str) -> Result<Reply> {
    if code.is_empty() {
        return Err(edits::usage("lua CODE"));
    }
    let before = table.game()?.len();
    let values = table.game_mut()?.command("lua", code);
    // An error's message can hold a secret as well as a result can.
    table.note(client, "the sandbox command `lua` was used");
    let values = values?;
    let game = table.game()?;
    Ok(Reply::Evaluated {
        values,
        events: game.events(table.listener(client), Some(before)),
        has_changed_position: game.len() > before && game.engine().state().turn().unjudged,
    })
}

pub fn add_rule(table: &mut Table, client: &Client, name: &str) -> Result<Reply> {
    if name.is_empty() {
        return Err(CommandName::With.misused());
    }
    let specials = |engine: &Engine| engine.rules().specials().map(|(rule, _)| rule.name.clone()).collect::<Vec<_>>();
    change_rules(table, client, CommandName::With, |game, base| {
        let known = specials(game.engine());
        game.add_rule(&paths::typed(name), base)?;
        let new_special = specials(game.engine()).into_iter().find(|special| !known.contains(special));
        let advice = new_special.map(|special| format!("; `give SEAT {special}` hands one out"));
        Ok(format!("{name} is in the game{}", advice.unwrap_or_default()))
    })
}

pub fn drop_rule(table: &mut Table, client: &Client, name: &str) -> Result<Reply> {
    if name.is_empty() {
        return Err(CommandName::Without.misused());
    }
    change_rules(table, client, CommandName::Without, |game, base| {
        let deferring = |game: &Game| game.engine().rules().hooks.defer.len();
        let before = deferring(game);
        let name = game.drop_rule(&paths::typed(name), base)?;
        let warning = "; any move that it has deferred is lost, unless you `undo` and play on until it is made";
        Ok(format!("{name} is out of the game{}", if deferring(game) < before { warning } else { "" }))
    })
}

pub fn set_option(table: &mut Table, client: &Client, setting: &str) -> Result<Reply> {
    let (key, value) = paths::unquoted(setting).split_once('=').ok_or_else(|| CommandName::Set.misused())?;
    let key = key.trim();
    let value = paths::unquoted(value.trim());
    change_rules(table, client, CommandName::Set, |game, base| {
        game.set_option(key, value, base)?;
        Ok(format!("{key} is {value} from now on"))
    })
}

/// A failure is noted too, since whether other rules can take the game over depends on its secrets.
pub(super) fn note_attempt<T>(table: &mut Table, client: &Client, attempt: &str, outcome: &Result<T>) {
    table.note(client, &format!("{attempt}{}", if outcome.is_ok() { "" } else { ", but nothing has changed" }));
}

/// `change` is given the folder that paths are relative to, and says what it has done.
fn change_rules(
    table: &mut Table,
    client: &Client,
    command: CommandName,
    change: impl FnOnce(&mut Game, &Path) -> Result<String>,
) -> Result<Reply> {
    let base = table.base.clone();
    let before = table.game()?.len();
    let changed = change(table.game_mut()?, &base);
    note_attempt(table, client, &format!("the command `{}` was used", command.command().word()), &changed);
    Ok(Reply::RulesChanged { summary: changed?, events: table.game()?.events(table.listener(client), Some(before)) })
}
