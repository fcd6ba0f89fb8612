//! What a bot makes of a position, here or on another thread. That thread is given a view, and has an engine of its own.

use crate::base::{Cancel, Error, Result};
use crate::bots::{Bot, Choice, Progress, Rated};
use crate::engine::{Edition, Engine};
use crate::state::{Generator, Move, Parcel};

pub struct Hint {
    pub best: RatedMove,
    pub next_best: Option<RatedMove>,
}

pub struct RatedMove {
    pub spelt: String,
    /// From 0 for a loss to 100 for a win; `None` for a move that was not searched.
    pub rating: Option<u8>,
    /// Whether that is the result under best play, and no estimate.
    pub is_sure: bool,
}

fn consider(engine: &Engine, bot: Bot, dice: Generator, progress: Progress) -> Result<Choice> {
    bot.consider(engine, dice, progress)?.ok_or_else(|| Error::refused("there is no legal move"))
}

/// The move of the bot whose turn it is; `None` if it accepts the draw that is on offer.
pub fn decide(engine: &Engine, bot: Bot, dice: Generator, progress: Progress) -> Result<Option<Move>> {
    let choice = consider(engine, bot, dice.clone(), progress)?;
    let turn = *engine.state().turn();
    let is_offered = !turn.offering_draw.is_empty() && !turn.offering_draw.contains(turn.mover) && !turn.is_asking();
    Ok(if is_offered && bot.accepts_draw(engine, &choice, dice)? { None } else { Some(choice.best.action) })
}

pub fn advise(engine: &Engine, bot: Bot, dice: Generator, progress: Progress) -> Result<Hint> {
    let choice = consider(engine, bot, dice, progress)?;
    let spell = |rated: Rated| RatedMove {
        spelt: engine.reader().spell(&rated.action),
        rating: rated.out_of_a_hundred(),
        is_sure: rated.is_proven,
    };
    Ok(Hint { best: spell(choice.best), next_best: choice.next_best.map(spell) })
}

/// All that a bot on another thread is given.
pub struct Task {
    edition: Edition,
    view: Parcel,
    bot: Bot,
    dice: Generator,
}

impl Task {
    /// For the seat to move.
    pub fn new(engine: &Engine, bot: Bot, dice: Generator) -> Self {
        Self { edition: engine.edition.clone(), view: Parcel::of(&engine.view(engine.to_move())), bot, dice }
    }
}

/// Lives on the thread that thinks. It keeps its engine for as long as the rules stay the same.
pub struct Thinker {
    engine: Option<Engine>,
    cancel: Cancel,
}

impl Thinker {
    pub fn new(cancel: Cancel) -> Self {
        Self { engine: None, cancel }
    }

    /// As [`decide`], with the move spelt out.
    pub fn decide(&mut self, task: Task) -> Result<Option<String>> {
        self.think(task, |engine, bot, dice| {
            Ok(decide(engine, bot, dice, &|_| ())?.map(|action| engine.reader().spell(&action)))
        })
    }

    pub fn advise(&mut self, task: Task) -> Result<Hint> {
        self.think(task, |engine, bot, dice| advise(engine, bot, dice, &|_| ()))
    }

    fn think<T>(&mut self, task: Task, work: impl FnOnce(&Engine, Bot, Generator) -> Result<T>) -> Result<T> {
        self.cancel.reset();
        let kept = self.engine.take().filter(|engine| engine.edition.fingerprint() == task.edition.fingerprint());
        let engine = self.engine.insert(kept.map_or_else(|| Engine::of_edition(&task.edition, &self.cancel), Ok)?);
        engine.imagining(task.view.open(engine.schema())?, || work(engine, task.bot, task.dice))
    }
}
