//! Bots, which play any game from one seat's view.
//!
//! A `decision` is made by one of four searches: `alpha_beta` where all is open, `rave` where placing is what counts,
//! that of `armies` where hidden pieces fight, and `information_sets` where there are other secrets. They judge
//! positions by a `value` and moves by a `policy`, whose weights are a `model` that comes from `learning`. The `solver`
//! looks for a win in one before a search, and for a rival's after it. In the shop there is no search, only `shopping`.
//!
//! Only this file meets the engine. The others know a game through a `Simulator`, and threads through `Workers`.

mod alpha_beta;
mod armies;
mod budget;
mod candidates;
mod choice;
mod decision;
mod draws;
mod focus;
mod information_sets;
mod learning;
mod levels;
mod model;
mod policy;
mod rave;
mod rewards;
mod secrets;
mod shopping;
mod solver;
mod value;

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use budget::SECOND;
use budget::{Budget, MOST_UNITS};
use choice::Brief;
pub use choice::{Choice, Rated};

use learning::course::Course;
use learning::lessons::{self, Subject};
pub use levels::Level;
use model::model::Model;
pub use secrets::beliefs::Beliefs;
use serde::{Deserialize, Serialize};
pub use shopping::HARMFUL_WORTH;

use crate::base::{Error, ErrorKind, Result, text, threads};
use crate::engine::{Engine, Simulator, Workers};
use crate::state::{Generator, Move, Schema};
use crate::variant::{Method, ModelFile};

/// A search with fewer units is wanted at once, and learns nothing first.
const LEAST_FOR_LEARNING: u32 = 10;

/// The lanes of `train`.
const TRAINING_LANES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Bot {
    Random,
    /// With this many units of work a move, or with the game's own budget.
    Search(Option<u32>),
    Level(Level),
}

const NAMES: [(&str, Bot); 5] = [
    ("random", Bot::Random),
    ("easy", Bot::Level(Level::EASY)),
    ("normal", Bot::Level(Level::NORMAL)),
    ("hard", Bot::Level(Level::HARD)),
    ("search", Bot::Search(None)),
];

/// Hears how far a bot has got with learning a game, from 0 to 1.
pub type Progress<'a> = &'a dyn Fn(f32);

impl Bot {
    /// A move for the seat to move, from what that seat knows; `None` if it has none. It thinks on one thread.
    pub fn choose(self, engine: &Engine, dice: Generator) -> Result<Option<Move>> {
        Ok(self.weigh(engine, dice)?.map(|choice| choice.best.action))
    }

    /// The same move, with what the bot thinks of it.
    pub fn weigh(self, engine: &Engine, dice: Generator) -> Result<Option<Choice>> {
        self.think(engine, 1, dice, &|_| ())
    }

    /// As `weigh`, with all the cores that it can use.
    pub fn consider(self, engine: &Engine, dice: Generator, progress: Progress) -> Result<Option<Choice>> {
        self.think(engine, threads::cores(), dice, progress)
    }

    fn think(
        self,
        engine: &Engine,
        mut threads: usize,
        mut dice: Generator,
        progress: Progress,
    ) -> Result<Option<Choice>> {
        let Some(budget) = self.budget(engine) else {
            return Ok(engine.sampler().random_move(&mut dice)?.map(|action| Choice::outright(action, None)));
        };
        engine.simulating(engine.view(engine.to_move()), |simulator| {
            if let Some(action) = candidates::without_thought(simulator, &mut dice)? {
                return Ok(Some(Choice::outright(action, None)));
            }
            let model = &model_for(engine, simulator, budget, progress)?;
            let whim = self.level().whim(simulator, model);
            let has_hints = !engine.rules().hooks.promising.is_empty();
            loop {
                let workers = &Workers::new(engine, simulator, threads);
                workers.start_afresh();
                match decision::decide(Brief { workers, model, budget, whim }, &mut dice.clone()) {
                    // Only this thread's engine can tell which move has failed, and do without it.
                    Err(error) if workers.has_had_help() && !error.is_interruption() => threads = 1,
                    // A game may count on its hints to keep bots off a move that is not ready for them.
                    Err(error)
                        if has_hints && error.kind() == ErrorKind::Script && simulator.avoid_failed_move(&error) => {}
                    Err(error) => simulator.do_without_failed_special(error)?,
                    choice => return choice,
                }
            }
        })
    }

    /// What it thinks of each of some legal moves, from 0 for a loss to 1 for a win. Each gets the same guesses.
    pub fn rate(self, engine: &Engine, moves: &[Move], dice: &Generator) -> Result<Vec<Option<f32>>> {
        let Some(budget) = self.budget(engine) else { return Ok(vec![None; moves.len()]) };
        engine.simulating(engine.view(engine.to_move()), |simulator| {
            let model = &model_for(engine, simulator, budget, &|_| ())?;
            let brief = Brief { workers: &Workers::alone(simulator), model, budget, whim: 0.0 };
            moves.iter().map(|action| decision::rate(brief, action, &mut dice.clone())).collect()
        })
    }

    /// Learns the game now, as it would otherwise do before its first move.
    pub fn learn(self, engine: &Engine) -> Result<()> {
        self.budget(engine).map_or(Ok(()), |budget| model_before_play(engine, budget).map(drop))
    }

    /// What it has learned of the game; `None` for a bot that learns nothing.
    pub fn model(self, engine: &Engine) -> Result<Option<ModelFile>> {
        let budget = self.budget(engine).filter(|&budget| learns(budget));
        budget.map(|budget| Ok(model_before_play(engine, budget)?.to_file())).transpose()
    }

    /// How many it has for a move, if that is the same in every game.
    pub fn simulations(self) -> Option<u32> {
        match self {
            Self::Random => Some(0),
            Self::Search(units) => units,
            Self::Level(level) => (level == Level::EASY).then_some(levels::EASY_UNITS),
        }
    }

    /// Whether it thinks long enough to learn a game.
    pub fn may_learn(self) -> bool {
        self.simulations().is_none_or(|units| learns(Budget::Units(units)))
    }

    /// The bot with so many times its simulations, if it counts those.
    pub fn times(self, factor: u32) -> Option<Self> {
        let Self::Search(Some(units)) = self else { return None };
        Some(Self::Search(Some(units.saturating_mul(factor).min(MOST_UNITS))))
    }

    /// Whether it would rather accept a draw than make the move that it has chosen.
    pub fn accepts_draw(self, engine: &Engine, choice: &Choice, mut dice: Generator) -> Result<bool> {
        let Some(budget) = self.budget(engine) else { return Ok(false) };
        engine.simulating(engine.view(engine.to_move()), |simulator| {
            let model = model_for(engine, simulator, budget, &|_| ())?;
            simulator.metering(|| draws::is_welcome(simulator, &model, choice, &mut dice))
        })
    }

    /// `None` for a bot that does not search.
    fn budget(self, engine: &Engine) -> Option<Budget> {
        match self {
            Self::Random => None,
            Self::Search(Some(units)) => Some(Budget::Units(units)),
            Self::Search(None) | Self::Level(_) => Some(self.level().budget(engine.rules().simulations)),
        }
    }

    /// A search with a budget of its own is as careful as `normal`.
    fn level(self) -> Level {
        match self {
            Self::Level(level) => level,
            Self::Random | Self::Search(_) => Level::NORMAL,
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

fn subject(engine: &Engine) -> Subject<'_> {
    let lent = engine.lent_model.as_deref();
    let named = lent.map(|lent| &lent.file).or(engine.variant.model.as_deref());
    Subject { fingerprint: engine.fingerprint(), named, lender: lent.map(|lent| lent.lender) }
}

fn learns(budget: Budget) -> bool {
    !matches!(budget, Budget::Units(..LEAST_FOR_LEARNING))
}

fn model_for(engine: &Engine, simulator: &Simulator, budget: Budget, progress: Progress) -> Result<Arc<Model>> {
    let workers = Workers::new(engine, simulator, threads::cores().min(lessons::LANES));
    if learns(budget) { subject(engine).taught(&workers, progress) } else { subject(engine).untaught(&workers) }
}

fn model_before_play(engine: &Engine, budget: Budget) -> Result<Arc<Model>> {
    engine.simulating(engine.view(None), |simulator| model_for(engine, simulator, budget, &|_| ()))
}

/// What `train` has made.
pub struct Training {
    pub model: ModelFile,
    pub games: u64,
    pub is_interrupted: bool,
}

/// Learns a game for about as long as two cores take for so many seconds. A model of these very rules that the variant
/// names is left aside, so that the same command makes the same model again.
pub fn train(engine: &Engine, seconds: f64, seed: u64, progress: Progress) -> Result<Training> {
    engine.simulating(engine.view(None), |simulator| {
        let workers = &Workers::new(engine, simulator, threads::cores().min(TRAINING_LANES));
        let mut subject = subject(engine);
        let first = subject.first_model(workers)?;
        if first.method == Method::Skirmish {
            return Err(Error::refused(
                "there is nothing to train: a bot finds out the fights of this game in a moment",
            ));
        }
        subject.named = subject.named.filter(|file| file.rules != first.shape.signature);
        let mut model = Arc::new(subject.first_model(workers)?);
        let work = (2.0 * seconds * SECOND as f64) as u64;
        let course = Course {
            workers,
            work,
            lanes: TRAINING_LANES,
            seed,
            trained: subject.named,
            progress,
            done: Cell::new(0),
            games: Cell::new(0),
        };
        let is_interrupted = match course.teach(&mut model) {
            Ok(()) => false,
            Err(error) if error.is_interruption() && course.games.get() > 0 => true,
            Err(error) => return Err(error),
        };
        Ok(Training { model: model.to_file(), games: course.games.get(), is_interrupted })
    })
}

impl FromStr for Bot {
    type Err = Error;

    fn from_str(kind: &str) -> Result<Self> {
        let folded = text::fold(kind);
        if let Some(number) = folded.strip_prefix("search:") {
            let wrong = || Error::syntax(format!("a search has from 1 to {MOST_UNITS} simulations, not `{number}`"));
            let units = number.parse().ok().filter(|units| (1..=MOST_UNITS).contains(units));
            return units.map(Some).map(Self::Search).ok_or_else(wrong);
        }
        if let Some(number) = folded.strip_prefix("level:") {
            let wrong = || Error::syntax(format!("the levels go from 1 to {}, not `{number}`", Level::HARD.number()));
            return number.parse().ok().and_then(Level::numbered).map(Self::Level).ok_or_else(wrong);
        }
        let names = NAMES.iter().map(|(name, _)| *name).chain(["search:N", "level:N"]);
        let named = NAMES.iter().find(|(name, _)| *name == folded);
        named.map(|(_, bot)| *bot).ok_or_else(|| Error::syntax(text::unknown("bot", kind, names)))
    }
}

impl TryFrom<String> for Bot {
    type Error = Error;

    fn try_from(kind: String) -> Result<Self> {
        kind.parse()
    }
}

impl From<Bot> for String {
    fn from(bot: Bot) -> Self {
        bot.to_string()
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(Some(units)) => write!(f, "search:{units}"),
            Self::Level(level) if NAMES.iter().all(|(_, bot)| bot != self) => write!(f, "level:{}", level.number()),
            named => NAMES.iter().filter(|(_, bot)| bot == named).try_for_each(|(name, _)| f.write_str(name)),
        }
    }
}
