//! One game of a match: who chooses each move, as the condition says.

use serde::{Deserialize, Serialize};

use super::means::{means_of, sample_of_moves};
use super::mirror::Mirror;
use super::notes::Notes;
use super::observer::Observer;
use super::position;
use crate::base::Result;
use crate::bots::{Bot, Choice};
use crate::engine::Engine;
use crate::rules::Ban;
use crate::state::{Generator, Move, SeatSet, mix};
use crate::workshop::lab::album::{KeptGame, SAMPLE};
use crate::workshop::lab::lineup::{Lineup, has_choice};
use crate::workshop::lab::referee::{Failure, Referee, Terms};
use crate::workshop::review::condition::{Condition, DeclaredMove, Habit, NOVICE, Strength};
use crate::workshop::review::dossier::{Match, Record, Subject};

/// A slip is one of the bots' first choices: so many for each side.
const EARLY_CHOICES: usize = 3;
/// The others buy so many copies of a special move that the challenger does without, if they can.
const COPIES_BOUGHT: usize = 2;
/// A game in which every side does without a move may have no end, so it is cut off at so many times the usual turns.
pub const TIMES_THE_TURNS: u32 = 10;
/// Choices are counted about once a game, in the first so many games. In a long game they are counted more often.
const GAMES_WITH_COUNTS: u64 = 400;
const MOST_MOVES_FOR_A_COUNT: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct Played {
    pub record: Record,
    /// Unless the match's album has no place for it.
    pub kept: Option<KeptGame>,
    pub work: u64,
}

/// Plays one of a match's games.
pub fn play(
    engine: &Engine,
    terms: &Terms,
    subject: &Subject,
    series: &Match,
    number: u64,
    is_metering: bool,
) -> Result<Played, Failure> {
    let condition = &series.condition;
    let max_turns = match condition {
        Condition::Abolition(_) => terms.max_turns.min(TIMES_THE_TURNS * subject.most_turns.max(1)),
        _ => terms.max_turns,
    };
    let terms = Terms { seed: condition.seed(terms.seed), max_turns, bots: Vec::new(), ..terms.clone() };
    let mut experiment = Experiment::new(subject, series, number, Generator::new(mix(&[!terms.seed, number])));
    let referee = Referee::new(engine, &terms, subject.bot)?.metering(is_metering);
    let outcome = referee.play_with(number, &mut experiment)?;

    let mut result = outcome.as_evidence();
    if subject.has_slips {
        result.signature = result.signature.counted_in_full();
    }
    let is_wanted = number < SAMPLE || (experiment.is_among_equals() && series.album.wants(&outcome));
    Ok(Played {
        kept: is_wanted.then(|| KeptGame::of(engine, &outcome)),
        work: outcome.work,
        record: Record {
            result,
            moves: outcome.moves.len(),
            turns: outcome.turns,
            lead: outcome.lead,
            notes: experiment.into_notes(),
        },
    })
}

struct Experiment<'a> {
    subject: &'a Subject,
    condition: &'a Condition,
    bot: Bot,
    challenger: usize,
    /// How many choices the bots still make before one is a slip.
    choices_before_slip: Option<usize>,
    was_nudged: bool,
    mirror: Option<Mirror>,
    observer: Option<Observer>,
    notes: Notes,
}

impl<'a> Experiment<'a> {
    fn new(subject: &'a Subject, series: &'a Match, number: u64, mut dice: Generator) -> Self {
        let condition = &series.condition;
        let sides = subject.sides.count();
        let challenger = condition.challenger(number, sides);
        let has_slip = subject.has_slips && *condition != Condition::SelfPlay;
        let choices_before_slip = has_slip.then(|| dice.index(EARLY_CHOICES * sides));
        let mirror = match condition {
            Condition::Habit { habit: Habit::Mirror(reflection), .. } => Some(Mirror::new(*reflection)),
            _ => None,
        };
        let counts_choices =
            series.strength == Strength::Stronger && subject.usual_length > 0 && number < GAMES_WITH_COUNTS;
        let chance_of_a_count =
            if counts_choices { 1.0 / subject.usual_length.min(MOST_MOVES_FOR_A_COUNT) as f32 } else { 0.0 };
        let observer = (*condition == subject.usual_condition()).then(|| Observer::new(sides, chance_of_a_count, dice));
        let notes = Notes { side: challenger, ..Notes::default() };
        Self {
            subject,
            condition,
            bot: subject.bot_of(series.strength),
            challenger,
            choices_before_slip,
            was_nudged: false,
            mirror,
            observer,
            notes,
        }
    }

    fn into_notes(mut self) -> Notes {
        if let Some(observer) = self.observer {
            observer.write_into(&mut self.notes);
        }
        self.notes.is_void |= match self.condition {
            Condition::Opening(_) => self.notes.opening.is_none(),
            Condition::Nudge(_) => !self.was_nudged,
            _ => false,
        };
        self.notes
    }

    fn is_among_equals(&self) -> bool {
        matches!(self.condition, Condition::SelfPlay | Condition::Slips)
    }

    fn side_to_move(&self, engine: &Engine) -> usize {
        self.subject.sides.of_player(engine.state().order.player())
    }

    fn is_challengers_move(&self, engine: &Engine) -> bool {
        self.side_to_move(engine) == self.challenger
    }

    /// Whether this is the game's first choice, and that is of interest.
    fn is_opening(&self, engine: &Engine) -> bool {
        let has_no_challenger = self.is_among_equals() || matches!(self.condition, Condition::Opening(_));
        has_no_challenger && self.notes.opening.is_none() && has_choice(engine)
    }

    fn is_time_to_slip(&mut self, engine: &Engine) -> bool {
        let Some(choices) = self.choices_before_slip else { return false };
        let is_by_habit = matches!(self.condition, Condition::Habit { .. }) && self.is_challengers_move(engine);
        if is_by_habit || !has_choice(engine) {
            return false;
        }
        self.choices_before_slip = choices.checked_sub(1);
        choices == 0
    }

    fn ban(&self, engine: &Engine) -> Option<Ban> {
        match self.condition {
            Condition::Denial(denied) => {
                // A bot knows each player by the seat that they are in now.
                let players = engine.state().order.seating().seats_of(self.subject.sides.players(self.challenger));
                Some(Ban { rule: denied.rule, players })
            }
            Condition::Abolition(abolished) => Some(Ban { rule: abolished.rule, players: SeatSet::ALL }),
            _ => None,
        }
    }

    /// A side that has no other move makes the one that it is to do without. So does one whose choice, such as a pass,
    /// is legal only for a side that has no other.
    fn ask(&mut self, engine: &Engine, bot: Bot, dice: Generator) -> Result<Option<Choice>> {
        let Some(ban) = self.ban(engine) else { return bot.weigh(engine, dice) };
        match engine.banning(ban, || bot.weigh(engine, dice.clone()))? {
            Some(choice) if engine.moves().is_legal(&choice.best.action)? => Ok(Some(choice)),
            _ => {
                let choice = bot.weigh(engine, dice)?;
                let is_banned = |choice: &Choice| usize::from(choice.best.action.rule) == ban.rule;
                self.notes.has_broken_ban |= self.is_challengers_move(engine) && choice.as_ref().is_some_and(is_banned);
                Ok(choice)
            }
        }
    }

    /// That of the special move which the challenger does without, for another side that has too few.
    fn purchase(&self, engine: &Engine, denied: &DeclaredMove) -> Result<Option<Move>> {
        let rules = engine.rules();
        let Some(special) = &rules.moves[denied.rule].special else { return Ok(None) };
        let held = rules.special_piles[engine.state().turn().mover.index()].held;
        let copies = engine.state().piles.items(held).iter().filter(|&&item| item == special.word).count();
        let is_wanted = engine.shopper().is_shopping() && !self.is_challengers_move(engine) && copies < COPIES_BOUGHT;
        if is_wanted { engine.shopper().purchase(special.word) } else { Ok(None) }
    }

    fn by_habit(&mut self, engine: &Engine, habit: &Habit, dice: &mut Generator) -> Result<Option<Move>> {
        let action = match (habit, &mut self.mirror) {
            (_, Some(mirror)) => mirror.answer(engine)?,
            (Habit::Repeat(step), _) => position::read_if_legal(engine, step)?,
            (Habit::Prefer(sort), _) if engine.moves().playable_rules()?.contains(&sort.rule) => {
                position::some_move(engine, sort.rule, dice)?
            }
            _ => None,
        };
        if has_choice(engine) {
            self.notes.own_moves += 1;
            self.notes.habitual_moves += u32::from(action.is_some());
        }
        Ok(action)
    }

    /// The move that the condition calls for here, if it calls for one.
    fn prescribed(&mut self, engine: &Engine, is_opening: bool, dice: &mut Generator) -> Result<Option<Move>> {
        match self.condition {
            Condition::Opening(step) if is_opening => {
                let action = position::read_if_legal(engine, step)?;
                self.notes.is_void = action.is_none();
                Ok(action)
            }
            Condition::Nudge(name) if self.is_challengers_move(engine) && !self.was_nudged => {
                let uses_it = |action: &Move| means_of(engine, action).iter().any(|means| means.name == *name);
                let action = sample_of_moves(engine, dice)?.into_iter().find(uses_it);
                self.was_nudged = action.is_some();
                Ok(action)
            }
            Condition::Habit { habit, .. } if self.is_challengers_move(engine) => self.by_habit(engine, habit, dice),
            _ => Ok(None),
        }
    }

    /// In a position that calls for thought.
    fn think(&mut self, engine: &Engine, is_opening: bool, dice: Generator) -> Result<Option<Choice>> {
        if let Some(action) = self.prescribed(engine, is_opening, &mut dice.clone())? {
            return Ok(Some(Choice::outright(action, None)));
        }
        if self.is_time_to_slip(engine) {
            return self.ask(engine, Bot::Random, dice);
        }
        let choice = self.ask(engine, self.bot(engine), dice)?;
        let side = self.side_to_move(engine);
        if let (Some(observer), Some(choice)) = (&mut self.observer, &choice) {
            observer.watch(engine, self.bot, side, choice)?;
        }
        Ok(choice)
    }
}

impl Lineup for Experiment<'_> {
    fn bot(&self, engine: &Engine) -> Bot {
        match self.condition {
            _ if !self.is_challengers_move(engine) => self.bot,
            Condition::Rival(rival) => *rival,
            Condition::Abolition(_) => Bot::Random,
            Condition::Habit { .. } => NOVICE,
            _ => self.bot,
        }
    }

    fn choose(&mut self, engine: &Engine, dice: Generator) -> Result<Option<Choice>> {
        if let Condition::Denial(denied) = self.condition
            && let Some(purchase) = self.purchase(engine, denied)?
        {
            return Ok(Some(Choice::outright(purchase, None)));
        }
        if !position::calls_for_thought(engine) {
            return self.ask(engine, self.bot(engine), dice);
        }
        let is_opening = self.is_opening(engine);
        let Some(choice) = self.think(engine, is_opening, dice)? else { return Ok(None) };
        if is_opening {
            self.notes.side = self.side_to_move(engine);
            self.notes.opening = Some(engine.reader().spell(&choice.best.action));
        }
        let is_rivals_move = !self.is_challengers_move(engine);
        if let Some(mirror) = self.mirror.as_mut().filter(|_| is_rivals_move) {
            mirror.watch(engine, &choice.best.action)?;
        }
        Ok(Some(choice))
    }

    fn has_given_up(&self) -> bool {
        self.notes.is_void
    }
}
