//! Keeps the bot whose turn it is thinking about the game as it is now, and makes its moves.
//!
//! Whoever runs a table asks for the [`next_task`], has some thinker do it, and hands the thought to [`take`].

use serde::{Deserialize, Serialize};

use super::bot_state::{BotRequest, Halt};
use super::thinking::{self, Task, Thought};
use crate::base::{Error, Result};
use crate::bots::{Bot, Progress};
use crate::engine::Engine;
use crate::record::Preparation;
use crate::state::Generator;
use crate::table::authoring::troubles;
use crate::table::history::changes::{self, Baseline};
use crate::table::{Client, Role, Table};

#[derive(Clone, Serialize, Deserialize)]
pub enum Decision {
    /// In its canonical spelling.
    Move(String),
    AcceptDraw,
}

/// Whether a bot is to move, and may.
pub fn has_work(table: &Table) -> bool {
    !table.bot_state.is_at_rest() && table.bot_to_move().is_some()
}

/// Why the bots have stopped, if they have since this was last asked.
pub fn take_halt(table: &mut Table) -> Option<Halt> {
    table.bot_state.halt.take()
}

fn request(table: &Table) -> Option<BotRequest> {
    let game = table.game().ok()?;
    let prepared = game.preparation_of(game.engine().to_move()?).map_or(0, Preparation::decisions);
    Some(BotRequest { stamp: game.stamp(), prepared, bot: table.bot_to_move()? })
}

/// A bot is at the table as its owner is. So in company it prepares its moves, and nobody sees in what order it sets
/// up.
fn as_mover<T>(table: &mut Table, owner: &Client, work: impl FnOnce(&mut Table, &Client) -> Result<T>) -> Result<T> {
    let mut bot = owner.beside(Role::Player, table.engine()?.to_move());
    table.in_own_preparation(&mut bot, |table, bot| work(table, bot))
}

/// Drops a task that is out of date, and gives the next, unless one is in hand.
pub fn next_task(table: &mut Table, owner: &Client) -> Option<Task<Decision>> {
    let request = request(table).filter(|_| has_work(table));
    if request.is_some() && table.bot_state.in_hand.as_ref().map(|(asked, _)| *asked) == request {
        return None;
    }
    table.bot_state.drop_task();
    let request = request?;
    if table.bot_state.needs_company && table.people() > 0 && table.has_only_bots_left() {
        table.bot_state.stop(Halt::Alone);
        return None;
    }
    let task = as_mover(table, owner, |table, client| {
        let engine = table.engine()?;
        let dice = table.game()?.dice(engine.state().turn().mover);
        let think = move |engine: &Engine, progress: Progress| decide(engine, request.bot, dice, progress);
        Ok(match request.bot {
            // What a script prints while a bot thinks would show the bot's secrets.
            Bot::Random => Task::done(table.showing(client, || engine.silently(|| think(engine, &|_| ())))),
            _ => Task::new(engine, !client.is_strict(), think),
        })
    });
    let task = task.ok()?;
    table.bot_state.in_hand = Some((request, task.cancel.clone()));
    Some(task)
}

fn decide(engine: &Engine, bot: Bot, dice: Generator, progress: Progress) -> Result<Decision> {
    let choice = thinking::consider(engine, bot, dice.clone(), progress)?;
    let turn = *engine.state().turn();
    let is_offered = !turn.offering_draw.is_empty() && !turn.offering_draw.contains(turn.mover) && !turn.is_asking();
    if is_offered && bot.accepts_draw(engine, &choice, dice)? {
        return Ok(Decision::AcceptDraw);
    }
    Ok(Decision::Move(engine.reader().spell(&choice.best.action)))
}

/// Makes a bot's move, unless it is out of date. After an error the bots wait.
pub fn take(table: &mut Table, owner: &Client, thought: Thought<Decision>) {
    let Some((asked, _)) = table.bot_state.in_hand.take_if(|(_, cancel)| cancel.is(&thought.cancel)) else { return };
    let Some(engine) = table.engine().ok().filter(|_| Some(asked) == request(table)) else { return };
    let title = engine.schema().seat(engine.state().turn().mover).title.clone();
    troubles::add_faults(table, owner, thought.faults);
    let before = Baseline::of(table);
    let played = thought.outcome.and_then(|decision| play(table, owner, decision));
    table.bot_state.count_move();
    match played.and_then(|()| changes::conclude(table, owner, before)) {
        Ok(()) if table.bot_state.is_at_rest() && table.bot_to_move().is_some() => table.bot_state.stop(Halt::Paused),
        Ok(()) => {}
        Err(error) => {
            troubles::note_showing(table, owner, &error);
            let error = error.context(format!("{title}'s bot stopped (`go` lets it try again)"));
            table.bot_state.stop(Halt::Failed(error));
            table.keep();
        }
    }
}

fn play(table: &mut Table, owner: &Client, decision: Decision) -> Result<()> {
    let mover = table.engine()?.state().turn().mover;
    match decision {
        Decision::AcceptDraw => _ = table.game_mut()?.command("offer-draw", "")?,
        Decision::Move(spelt) => as_mover(table, owner, |table, _| {
            let action = table.engine()?.reader().read_move(&spelt)?;
            table.game_mut()?.play(&[action])
        })?,
    }
    changes::record_preparations(table, owner);
    // It would only make the same moves again.
    table.game()?.complaint_to(mover).map_or(Ok(()), |_| Err(Error::script("its moves could not be recorded")))
}

/// Has the bots think on this thread until none may move. It calls `after_move` each time, and gives up if that fails.
pub fn run_here<E>(
    table: &mut Table,
    owner: &mut Client,
    mut after_move: impl FnMut(&Table, &mut Client) -> Result<(), E>,
) -> Result<Option<Halt>, E> {
    while let Some(task) = next_task(table, owner) {
        let thought = table.thinker.think(task.within(&table.cancel));
        take(table, owner, thought);
        after_move(table, owner)?;
    }
    table.bot_state.rest();
    table.keep();
    Ok(take_halt(table))
}
