//! Watches bots choose: which moves and pieces they use when they could, and how many good moves they have.

use std::collections::{BTreeMap, BTreeSet};

use super::means::{Means, means_of, sample_of_moves};
use super::notes::{Choices, Notes, Usage};
use super::position::{self, MOST_COUNTED};
use crate::base::Result;
use crate::bots::{Bot, Choice};
use crate::engine::Engine;
use crate::state::{Generator, Move};

/// A side has as good as lost if its best move is rated below this share of an even game's rating.
const LOST: f32 = 0.3;
/// It has as good as won if even its next best move is rated above this.
const WON: f32 = 0.85;
const MOST_RATED: usize = 6;
/// A move is about as good as the bot's own if it is rated no further below it than this.
const CLOSE: f32 = 0.05;

pub struct Observer {
    sides: usize,
    /// The chance that a position's choices are counted.
    chance_of_a_count: f32,
    dice: Generator,
    /// The sides that could have used each, and those that did.
    could: BTreeMap<Means, BTreeSet<usize>>,
    did: BTreeMap<String, BTreeSet<usize>>,
    choices: Vec<Choices>,
}

impl Observer {
    pub fn new(sides: usize, chance_of_a_count: f32, dice: Generator) -> Self {
        Self { sides, chance_of_a_count, dice, could: BTreeMap::new(), did: BTreeMap::new(), choices: Vec::new() }
    }

    /// Of a move that a bot has thought about, and is about to make.
    pub fn watch(&mut self, engine: &Engine, bot: Bot, side: usize, choice: &Choice) -> Result<()> {
        let Some(rating) = choice.best.rating else { return Ok(()) };
        let next_best = choice.next_best.as_ref().and_then(|next| next.rating);
        let is_open = rating >= LOST / self.sides.max(2) as f32 && next_best.is_none_or(|next| next <= WON);
        if !is_open {
            return Ok(());
        }
        self.note_usage(engine, side, &choice.best.action)?;
        if self.dice.fraction() < self.chance_of_a_count {
            let choices = self.count_choices(engine, bot, &choice.best.action)?;
            self.choices.push(choices);
        }
        Ok(())
    }

    fn note_usage(&mut self, engine: &Engine, side: usize, chosen: &Move) -> Result<()> {
        let mut possible = sample_of_moves(engine, &mut self.dice)?;
        possible.push(chosen.clone());
        for means in possible.iter().flat_map(|action| means_of(engine, action)) {
            self.could.entry(means).or_default().insert(side);
        }
        for means in means_of(engine, chosen) {
            self.did.entry(means.name).or_default().insert(side);
        }
        Ok(())
    }

    fn count_choices(&mut self, engine: &Engine, bot: Bot, chosen: &Move) -> Result<Choices> {
        let legal = position::legal_moves(engine)?;
        let count = legal.as_ref().map_or(MOST_COUNTED, Vec::len) as u32;
        if count < 2 {
            return Ok(Choices { legal: count, rated: 0, close: 0 });
        }
        let mut moves = match legal {
            Some(moves) => moves,
            None => (0..MOST_RATED)
                .filter_map(|_| engine.sampler().random_move(&mut self.dice).transpose())
                .collect::<Result<_>>()?,
        };
        moves.retain(|action| action != chosen);
        self.dice.shuffle(&mut moves);
        moves.truncate(MOST_RATED);
        moves.push(chosen.clone());

        let mut ratings = bot.rate(engine, &moves, &Generator::new(self.dice.number()))?;
        let own = ratings.pop().flatten().unwrap_or_default();
        let close = ratings.iter().flatten().filter(|&&rating| rating >= own - CLOSE).count();
        Ok(Choices { legal: count, rated: ratings.len() as u8, close: close as u8 })
    }

    pub fn write_into(self, notes: &mut Notes) {
        let nobody = BTreeSet::new();
        let users = |name: &String| self.did.get(name).unwrap_or(&nobody);
        let mut could: BTreeMap<&String, BTreeSet<usize>> = BTreeMap::new();
        for (means, sides) in &self.could {
            let had_the_choice = |side: &usize| means.form_of.as_ref().is_none_or(|whole| users(whole).contains(side));
            for side in sides.iter().copied().filter(had_the_choice) {
                could.entry(&means.name).or_default().insert(side);
            }
        }
        for (name, sides) in could {
            notes.usage.insert(name.clone(), Usage { could: sides.len() as u8, did: users(name).len() as u8 });
        }
        notes.choices = self.choices;
    }
}
