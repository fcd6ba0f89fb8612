//! The bots of a hosted table, which think on another thread while the table goes on answering.

use super::thinking::Task;
use super::{Client, Role, Table};
use crate::base::Result;

/// A bot makes its moves in a draft as a person does, so that nobody sees in what order it sets up.
fn as_mover<T>(table: &mut Table, work: impl FnOnce(&mut Table) -> Result<T>) -> Result<T> {
    let mut client = Client::seated(Role::Player, table.engine()?.to_move());
    table.in_own_draft(&mut client, |table, _| work(table))
}

/// What the bot that is to move must think about, if one is.
pub fn task(table: &mut Table) -> Option<Task> {
    let bot = table.bot_to_move()?;
    let task = |table: &mut Table| {
        let (game, engine) = (table.game()?, table.engine()?);
        Ok(Task::new(engine, bot, game.dice(engine.state().turn().mover)))
    };
    as_mover(table, task).ok()
}

/// Makes the move that has come of the last task. The record must not have changed meanwhile.
pub fn play(table: &mut Table, decision: Result<Option<String>>) -> Result<()> {
    let failed = table.bots_failure()?;
    let made = decision.and_then(|decision| match decision {
        Some(spelt) => as_mover(table, |table| {
            let action = table.engine()?.reader().read_move(&spelt)?;
            table.play_for_bot(Some(action))
        }),
        None => table.play_for_bot(None),
    });
    table.record_drafts();
    made.map_err(|error| error.context(failed))
}
