//! Playing a simulation out: random moves, bettered by what this search has learned and by a glance ahead.

use rustc_hash::FxHashMap;

use super::lookahead::{few_moves, has_rolled, is_special, win_in_one};
use crate::base::Result;
use crate::engine::Simulator;
use crate::state::{Generator, Move, Seat};

const LONGEST: usize = 400;
/// The best of this many random moves is played. With many more, playouts are too alike to say much.
const SAMPLES: usize = 4;
/// A move's record starts with this many drawn games, so that one lucky game does not make it a favourite.
const IMAGINED_GAMES: f32 = 2.0;
/// Keeps the records within about 10 MB.
const MOST_RECORDS: usize = 100_000;
/// Glancing ahead costs a play for each reply, so it goes on only in games where it keeps catching blunders.
const FIRST_GLANCES: u32 = 100;
const GLANCES_PER_BLUNDER: u32 = 10;

pub struct Playouts {
    /// For each move, wherever in a simulation it was played: the rewards above a half, and the number of games.
    records: FxHashMap<(Seat, Move), (f32, f32)>,
    played: Vec<(Seat, Move)>,
    glances_left: u32,
}

impl Playouts {
    pub fn new() -> Self {
        Self { records: FxHashMap::default(), played: Vec::new(), glances_left: FIRST_GLANCES }
    }

    /// How much better than even a move has done; 0 for one that has not been seen.
    pub fn edge(&self, mover: Seat, action: Move) -> f32 {
        self.records.get(&(mover, action)).map_or(0.0, |(gain, games)| gain / (games + IMAGINED_GAMES))
    }

    /// Credits the last playout's moves, and those that led to it, with their seats' rewards.
    pub fn learn(&mut self, before: impl Iterator<Item = (Seat, Move)>, rewards: &[f32]) {
        for key in before.chain(self.played.drain(..)) {
            if self.records.len() < MOST_RECORDS || self.records.contains_key(&key) {
                let (gain, games) = self.records.entry(key).or_default();
                *gain += rewards[key.0.index()] - 0.5;
                *games += 1.0;
            }
        }
    }

    pub fn play_to_end(&mut self, simulator: &Simulator, dice: &mut Generator) -> Result<()> {
        let mut winning = None;
        for _ in 0..LONGEST {
            let Some(mover) = simulator.to_move() else { break };
            let action = if let Some(action) = winning.take() {
                action
            } else if let Some(favourite) = self.favourite(simulator, mover, dice)? {
                let (action, reply) = self.without_blunder(simulator, favourite, dice)?;
                winning = reply;
                action
            } else {
                simulator.end_stalemate()?;
                continue;
            };
            self.played.push((mover, action));
            simulator.play(&action)?;
        }
        Ok(())
    }

    fn favourite(&self, simulator: &Simulator, mover: Seat, dice: &mut Generator) -> Result<Option<Move>> {
        let mut best: Option<(f32, Move)> = None;
        for _ in 0..SAMPLES {
            let Some(action) = random_move(simulator, dice)? else { break };
            let edge = self.edge(mover, action);
            best = best.filter(|(top, _)| *top >= edge).or(Some((edge, action)));
        }
        Ok(best.map(|(_, action)| action))
    }

    /// This move, or another if this lets a rival win at once; and the move that wins after it, if one does.
    fn without_blunder(
        &mut self,
        simulator: &Simulator,
        action: Move,
        dice: &mut Generator,
    ) -> Result<(Move, Option<Move>)> {
        if self.glances_left == 0 {
            return Ok((action, None));
        }
        self.glances_left -= 1;
        let (is_blunder, winning) = glance(simulator, &action)?;
        if is_blunder {
            self.glances_left = self.glances_left.saturating_add(GLANCES_PER_BLUNDER);
            let mut others = few_moves(simulator)?;
            dice.shuffle(&mut others);
            for other in others.into_iter().filter(|other| *other != action) {
                if let (false, winning) = glance(simulator, &other)? {
                    return Ok((other, winning));
                }
            }
        }
        Ok((action, winning))
    }
}

/// Whether a rival can win at once after this move, and the next seat's winning move if it has one.
fn glance(simulator: &Simulator, action: &Move) -> Result<(bool, Option<Move>)> {
    let mover = simulator.state().turn().mover;
    simulator.trying(|| {
        simulator.play(action)?;
        let winning = if has_rolled(simulator) { None } else { win_in_one(simulator)? };
        Ok((winning.is_some() && simulator.schema().are_rivals(mover, simulator.to_move()), winning))
    })
}

/// Answers at random until no question is open, since a position cannot be judged in mid-move.
pub fn answer_questions(simulator: &Simulator, dice: &mut Generator) -> Result<()> {
    for _ in (0..LONGEST).take_while(|_| !simulator.is_over() && simulator.state().turn().is_asking()) {
        match random_move(simulator, dice)? {
            Some(action) => simulator.play(&action)?,
            None => simulator.end_stalemate()?,
        }
    }
    Ok(())
}

/// A random move, but an ordinary one if that is easily found: a special move played blindly says little.
fn random_move(simulator: &Simulator, dice: &mut Generator) -> Result<Option<Move>> {
    let sampled = simulator.random_move(dice)?;
    if sampled.is_some_and(|action| is_special(simulator, &action)) {
        let mut ordinary = simulator.playable_rules()?;
        ordinary.retain(|rule| simulator.rules().moves[*rule].special.is_none());
        if !ordinary.is_empty() {
            let rule = ordinary[dice.index(ordinary.len())];
            return Ok(simulator.sample(Move::new(rule), 16, dice)?.or(sampled));
        }
    }
    Ok(sampled)
}
