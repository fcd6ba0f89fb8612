//! Keeps the bot whose turn it is thinking about the game as it is now, and makes its moves.
//!
//! Whoever runs a table asks for the [`next_task`], has some thinker do it, and hands the thought to [`take`].

use super::changes::{self, Snapshot};
use super::thinking::{Task, Thought};
use super::{Client, Presence, Reply, Role, Table, troubles};
use crate::base::{Cancel, Error, Result, text};
use crate::bots::{Bot, Progress};
use crate::engine::Engine;
use crate::record::{Draft, Stamp};
use crate::state::Generator;

/// Bots that play each other stop after this many moves, in case the game never ends.
const MOST_MOVES: usize = 20_000;

pub enum Decision {
    /// In its canonical spelling.
    Move(String),
    AcceptDraw,
}

/// Why the bots have stopped, though one of them is to move.
pub enum Halt {
    /// They have played very many moves.
    Paused,
    /// No person is left in the game.
    Alone,
    Failed(Error),
}

impl Halt {
    pub fn into_error(self) -> Error {
        match self {
            Self::Paused => Error::limit(format!(
                "the bots have stopped after {}; `go` lets them play on",
                text::count(MOST_MOVES, "move")
            )),
            Self::Alone => Error::refused("no person is left in the game; `go` lets the bots play on"),
            Self::Failed(error) => error,
        }
    }
}

/// All that a bot's move depends on. A thought about any other is out of date.
#[derive(Clone, Copy, PartialEq)]
struct Question {
    stamp: Stamp,
    drafted: usize,
    bot: Bot,
}

#[derive(Default)]
pub struct Driver {
    /// How many more moves the bots may make before somebody must wake them.
    moves_left: usize,
    /// Whether they stop when the last person is out of the game.
    needs_company: bool,
    has_script_failed: bool,
    in_hand: Option<(Question, Cancel)>,
    /// Until the owner has been told.
    halt: Option<Halt>,
}

impl Driver {
    pub(super) fn is_at_rest(&self) -> bool {
        self.moves_left == 0
    }

    /// Whether a bot has moved since they were woken, and they may go on.
    pub(super) fn has_just_moved(&self) -> bool {
        (1..MOST_MOVES).contains(&self.moves_left)
    }

    fn wake(&mut self, needs_company: bool) {
        self.moves_left = MOST_MOVES;
        self.needs_company = needs_company;
        self.has_script_failed = false;
    }

    fn rest(&mut self) {
        self.moves_left = 0;
        self.drop_task();
    }

    fn stop(&mut self, halt: Halt) {
        self.rest();
        self.has_script_failed = matches!(&halt, Halt::Failed(error) if error.is_scripts_fault());
        self.halt = Some(halt);
    }

    fn drop_task(&mut self) {
        if let Some((_, cancel)) = self.in_hand.take() {
            cancel.cancel();
        }
    }
}

/// Wakes the bots or lets them rest, after a client's request.
pub(super) fn notice(table: &mut Table, client: &Client, reply: &Reply) {
    let has_people = table.people() > 0 && !client.is_strict();
    let is_to_wake = match reply {
        _ if reply.wakes_bots() => true,
        // Whoever goes back among bots alone wants to look. People want to play on.
        Reply::Travelled { .. } => has_people,
        Reply::Loaded { .. } => has_people && table.game().is_ok_and(|game| !game.can_redo_a_move()),
        Reply::Reloaded(_) | Reply::RulesChanged { .. } if table.driver.has_script_failed => !client.is_strict(),
        _ => return,
    };
    if is_to_wake {
        table.driver.wake(client.presence == Presence::Keyboard && !matches!(reply, Reply::BotsMayGo));
    } else {
        table.driver.rest();
    }
}

/// Whether a bot is to move, and may.
pub fn has_work(table: &Table) -> bool {
    !table.driver.is_at_rest() && table.bot_to_move().is_some()
}

/// Why the bots have stopped, if they have since this was last asked.
pub fn take_halt(table: &mut Table) -> Option<Halt> {
    table.driver.halt.take()
}

fn question(table: &Table) -> Option<Question> {
    let game = table.game().ok()?;
    let drafted = game.draft_of(game.engine().to_move()?).map_or(0, Draft::decisions);
    Some(Question { stamp: game.stamp(), drafted, bot: table.bot_to_move()? })
}

/// A bot is at the table as its owner is. So in company it drafts, and nobody sees in what order it sets up.
fn as_mover<T>(table: &mut Table, owner: &Client, work: impl FnOnce(&mut Table, &Client) -> Result<T>) -> Result<T> {
    let mut bot = owner.beside(Role::Player, table.engine()?.to_move());
    table.in_own_draft(&mut bot, |table, bot| work(table, bot))
}

/// Drops a task that is out of date, and gives the next, unless one is in hand.
pub fn next_task(table: &mut Table, owner: &Client) -> Option<Task<Decision>> {
    let question = question(table).filter(|_| has_work(table));
    if question.is_some() && table.driver.in_hand.as_ref().map(|(asked, _)| *asked) == question {
        return None;
    }
    table.driver.drop_task();
    let question = question?;
    if table.driver.needs_company && table.people() > 0 && table.has_only_bots_left() {
        table.driver.stop(Halt::Alone);
        return None;
    }
    let task = as_mover(table, owner, |table, client| {
        let engine = table.engine()?;
        let dice = table.game()?.dice(engine.state().turn().mover);
        let think = move |engine: &Engine, progress: Progress| decide(engine, question.bot, dice, progress);
        Ok(match question.bot {
            // What a script prints while a bot thinks would show the bot's secrets.
            Bot::Random => Task::done(table.showing(client, || engine.silently(|| think(engine, &|_| ())))),
            _ => Task::new(engine, !client.is_strict(), think),
        })
    });
    let task = task.ok()?;
    table.driver.in_hand = Some((question, task.cancel.clone()));
    Some(task)
}

fn decide(engine: &Engine, bot: Bot, dice: Generator, progress: Progress) -> Result<Decision> {
    let choice =
        bot.consider(engine, dice.clone(), progress)?.ok_or_else(|| Error::refused("there is no legal move"))?;
    let turn = *engine.state().turn();
    let is_offered = !turn.offering_draw.is_empty() && !turn.offering_draw.contains(turn.mover) && !turn.is_asking();
    if is_offered && bot.accepts_draw(engine, &choice, dice)? {
        return Ok(Decision::AcceptDraw);
    }
    Ok(Decision::Move(engine.reader().spell(&choice.best.action)))
}

/// Makes a bot's move, unless it is out of date. After an error the bots wait.
pub fn take(table: &mut Table, owner: &Client, thought: Thought<Decision>) {
    let Some((asked, _)) = table.driver.in_hand.take_if(|(_, cancel)| cancel.is(&thought.cancel)) else { return };
    let Some(engine) = table.engine().ok().filter(|_| Some(asked) == question(table)) else { return };
    let title = engine.schema().seat(engine.state().turn().mover).title.clone();
    troubles::add_faults(table, owner, thought.faults);
    let before = Snapshot::of(table);
    let played = thought.outcome.and_then(|decision| play(table, owner, decision));
    table.driver.moves_left = table.driver.moves_left.saturating_sub(1);
    match played.and_then(|()| changes::conclude(table, owner, before)) {
        Ok(()) if table.driver.is_at_rest() && table.bot_to_move().is_some() => table.driver.stop(Halt::Paused),
        Ok(()) => {}
        Err(error) => {
            troubles::note_showing(table, owner, &error);
            table.driver.stop(Halt::Failed(error.context(format!("{title}'s bot stopped (`go` lets it try again)"))));
            changes::keep(table);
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
    changes::record_drafts(table, owner);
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
    table.driver.rest();
    changes::keep(table);
    Ok(take_halt(table))
}
