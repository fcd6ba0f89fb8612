//! All the matches of one variant, with a record of each game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::condition::{Condition, Strength};
use super::play::notes::Notes;
use crate::bots::Bot;
use crate::engine::Engine;
use crate::state::MOST_SEATS;
use crate::workshop::lab::album::Album;
use crate::workshop::lab::budget::Expense;
use crate::workshop::lab::lead::Lead;
use crate::workshop::lab::sides::{GameResult, Sides};

/// The bot that is weaker than most: the quickest that learns a game.
pub const QUICK_SIMULATIONS: u32 = 10;
pub const TIMES_FOR_AN_EXPERT: u32 = 10;

/// What the first games settle, and all the later ones go by.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub digest: String,
    pub about: String,
    pub sides: Sides,
    pub bot: Bot,
    /// Whether the bots repeat themselves, and so make one early move of each game at random.
    pub has_slips: bool,
    /// About how many moves a game has, and how many turns the longest has had.
    pub usual_length: usize,
    pub most_turns: u32,
    pub swap: Option<Swap>,
}

/// A move by which one of two sides may take away the other's lead, as under the pie rule.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Swap {
    pub side: usize,
    /// As the report spells it.
    pub name: String,
}

impl Subject {
    pub fn new(engine: &Engine, bot: Bot) -> Self {
        Self {
            digest: engine.edition.digest(),
            about: engine.variant.about.clone(),
            sides: Sides::of(engine.schema()),
            bot,
            has_slips: false,
            usual_length: 0,
            most_turns: 0,
            swap: None,
        }
    }

    pub fn bot_of(&self, strength: Strength) -> Bot {
        match (strength, self.bot.simulations()) {
            (Strength::Stronger, _) => self.bot,
            (Strength::Weaker, Some(simulations @ ..=QUICK_SIMULATIONS)) => Bot::Search(Some(simulations.div_ceil(4))),
            (Strength::Weaker, _) => Bot::Search(Some(QUICK_SIMULATIONS)),
        }
    }

    /// The top of the skill ladder, unless the review's bot is a level, which has no simulations to multiply.
    pub fn expert(&self) -> Option<Bot> {
        self.bot.times(TIMES_FOR_AN_EXPERT)
    }

    /// That of the games between equals by which most is judged.
    pub fn usual_condition(&self) -> Condition {
        if self.has_slips { Condition::Slips } else { Condition::SelfPlay }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub result: GameResult,
    pub moves: usize,
    pub turns: u32,
    pub lead: Lead,
    pub notes: Notes,
}

#[derive(Serialize, Deserialize)]
pub struct Match {
    pub condition: Condition,
    pub strength: Strength,
    /// By their numbers.
    pub records: BTreeMap<u64, Record>,
    pub album: Album,
    #[serde(skip)]
    pub expense: Expense,
}

impl Match {
    /// Those that were played as the condition says.
    pub fn games(&self) -> impl Iterator<Item = &Record> + Clone {
        self.records.values().filter(|record| !record.notes.is_void)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Dossier {
    pub subject: Subject,
    pub matches: Vec<Match>,
}

impl Dossier {
    pub fn new(subject: Subject) -> Self {
        Self { subject, matches: Vec::new() }
    }

    pub fn position(&self, condition: &Condition, strength: Strength) -> Option<usize> {
        self.matches.iter().position(|found| found.strength == strength && found.condition == *condition)
    }

    pub fn find(&self, condition: &Condition, strength: Strength) -> Option<&Match> {
        self.position(condition, strength).map(|index| &self.matches[index])
    }

    /// The index of a match, which is begun if it is new.
    pub fn open(&mut self, condition: Condition, strength: Strength) -> usize {
        self.position(&condition, strength).unwrap_or_else(|| {
            let (records, album, expense) = Default::default();
            self.matches.push(Match { condition, strength, records, album, expense });
            self.matches.len() - 1
        })
    }

    /// None if there is no such match.
    pub fn games(&self, condition: &Condition, strength: Strength) -> impl Iterator<Item = &Record> + Clone + use<'_> {
        self.find(condition, strength).into_iter().flat_map(Match::games)
    }

    /// `None` if no game of self-play has been finished.
    pub fn work_of_a_game(&self) -> Option<u64> {
        self.find(&Condition::SelfPlay, Strength::Stronger)?.expense.of_a_game()
    }

    pub fn count_games(&self) -> usize {
        self.matches.iter().map(|played| played.games().count()).sum()
    }

    /// A game that both have is counted once.
    pub fn add(&mut self, other: Self) {
        for part in other.matches {
            let index = self.open(part.condition, part.strength);
            self.matches[index].records.extend(part.records);
            self.matches[index].album.add(&part.album);
        }
    }

    pub fn is_whole(&self) -> bool {
        let sides = self.subject.sides.count();
        let is_possible = |record: &Record| {
            record.result.winners.iter().chain([&record.notes.side]).all(|&side| side < sides)
                && u32::try_from(record.moves).is_ok()
        };
        self.subject.sides.fit(MOST_SEATS) && self.matches.iter().all(|played| played.records.values().all(is_possible))
    }
}
