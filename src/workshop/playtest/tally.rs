//! The counts that a playtest keeps. They add up in any order, and do not grow with the number of games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::statistics::Sum;
use crate::board::LONGEST_SIDE;
use crate::state::{Move, Seat, SeatSet};

/// Scripts word the reasons, and may put anything in them.
const MOST_ENDINGS: usize = 500;
/// Lengths are kept to this many leading bits, which is exact up to 4095 moves.
const LENGTH_BITS: u32 = 12;

/// What a report needs to know about a variant.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// Of the rules' text, so that shards of different rules are not merged.
    pub digest: String,
    pub seats: Vec<String>,
    pub colors: Vec<String>,
    /// For each seat, the first seat of its team.
    pub sides: Vec<usize>,
    pub bots: Vec<String>,
    pub moves: Vec<String>,
    pub specials: Vec<Special>,
    /// Columns, rows, and the bottom row's number.
    pub board: (usize, usize, i32),
    pub holes: Vec<u32>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Special {
    pub name: String,
    pub price: i64,
}

pub struct Outcome {
    /// The winners and the reason; `None` if the game was cut off.
    pub verdict: Option<(SeatSet, String)>,
    pub moves: Vec<Move>,
    /// How many of each special move the seats had when play began.
    pub bought: Vec<u64>,
    pub has_used_gift: bool,
}

impl Outcome {
    fn winners(&self) -> SeatSet {
        self.verdict.as_ref().map_or(SeatSet::NONE, |(winners, _)| *winners)
    }

    fn score(&self, seat: usize) -> i64 {
        self.winners().contains(Seat(seat as u8)).into()
    }
}

/// One numbered game, and one trial for each special move, in which `holder` alone has it.
pub struct Games {
    pub game: Outcome,
    pub rotation: usize,
    pub holder: Seat,
    pub trials: Vec<Outcome>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Trials {
    /// By the holder's seat: its win less the average seat's, times the number of seats.
    pub gains: Vec<Sum>,
    pub used: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    pub wins: Vec<u64>,
    /// By the seat that each bot was given, before any rotation.
    pub bot_wins: Vec<u64>,
    pub draws: u64,
    pub unfinished: u64,
    pub moves: u64,
    pub lengths: BTreeMap<u64, u64>,
    pub endings: BTreeMap<String, u64>,
    pub uses: Vec<u64>,
    /// How often each cell was the last that a move named.
    pub heat: Vec<u64>,
    pub bought: Vec<u64>,
    pub trials: Vec<Trials>,
    /// For each seat, its win less its win in the first setting's game of the same seed.
    pub shifts: Vec<Sum>,
}

fn add_each(sums: &mut [u64], parts: &[u64]) {
    sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum = sum.saturating_add(*part));
}

impl Tally {
    pub fn new(setting: &Setting) -> Self {
        let (seats, specials) = (setting.seats.len(), setting.specials.len());
        Self {
            games: 0,
            wins: vec![0; seats],
            bot_wins: vec![0; seats],
            draws: 0,
            unfinished: 0,
            moves: 0,
            lengths: BTreeMap::new(),
            endings: BTreeMap::new(),
            uses: vec![0; setting.moves.len()],
            heat: vec![0; setting.board.0 * setting.board.1],
            bought: vec![0; specials],
            trials: vec![Trials { gains: vec![Sum::default(); seats], used: 0 }; specials],
            shifts: vec![Sum::default(); seats],
        }
    }

    /// Whether counts that were read from a file have the shape that their setting calls for.
    pub fn fits(&self, setting: &Setting) -> bool {
        let seats = setting.seats.len();
        let by_seat = [
            self.wins.len(),
            self.bot_wins.len(),
            self.shifts.len(),
            setting.colors.len(),
            setting.sides.len(),
            setting.bots.len(),
        ];
        by_seat == [seats; 6]
            && (seats > 0 && self.uses.len() == setting.moves.len() && setting.sides.iter().all(|&side| side < seats))
            && ([setting.board.0, setting.board.1].iter().all(|side| (1..=LONGEST_SIDE as usize).contains(side))
                && Some(self.heat.len()) == setting.board.0.checked_mul(setting.board.1)
                && (0..=1).contains(&setting.board.2))
            && [self.bought.len(), self.trials.len()] == [setting.specials.len(); 2]
            && self.trials.iter().all(|trials| trials.gains.len() == seats)
            && self.games < 1 << 50
            && self
                .wins
                .iter()
                .chain(&self.bot_wins)
                .chain([&self.draws, &self.unfinished])
                .chain(self.lengths.values())
                .all(|&count| count <= self.games)
    }

    pub fn count(&mut self, games: &Games, baseline: &Games) {
        let (game, seats, length) = (&games.game, self.wins.len(), games.game.moves.len() as u64);
        (self.games, self.moves) = (self.games + 1, self.moves + length);
        let dropped = (u64::BITS - length.leading_zeros()).saturating_sub(LENGTH_BITS);
        *self.lengths.entry(length >> dropped << dropped).or_default() += 1;
        match &game.verdict {
            None => self.unfinished += 1,
            Some((winners, reason)) => {
                self.draws += u64::from(winners.is_empty());
                self.add_ending(if winners.is_empty() { format!("draw: {reason}") } else { reason.clone() }, 1);
            }
        }
        for seat in game.winners().iter() {
            self.wins[seat.index()] += 1;
            self.bot_wins[(seat.index() + games.rotation) % seats] += 1;
        }
        self.shifts
            .iter_mut()
            .enumerate()
            .for_each(|(seat, shift)| shift.note(game.score(seat) - baseline.game.score(seat)));
        for action in &game.moves {
            self.uses[usize::from(action.rule)] += 1;
            if let Some(cell) = action.cells().last() {
                self.heat[cell.index()] += 1;
            }
        }
        add_each(&mut self.bought, &game.bought);
        for (trials, trial) in self.trials.iter_mut().zip(&games.trials) {
            trials.gains[games.holder.index()]
                .note(trial.score(games.holder.index()) * seats as i64 - trial.winners().len() as i64);
            trials.used += u64::from(trial.has_used_gift);
        }
    }

    /// Past the limit the alphabetically last reason is dropped, which does not depend on the order of the games.
    fn add_ending(&mut self, reason: String, count: u64) {
        add_each(std::slice::from_mut(self.endings.entry(reason).or_default()), &[count]);
        if self.endings.len() > MOST_ENDINGS {
            self.endings.pop_last();
        }
    }

    pub fn add(&mut self, other: &Self) {
        (self.games, self.moves) = (self.games + other.games, self.moves.saturating_add(other.moves));
        (self.draws, self.unfinished) = (self.draws + other.draws, self.unfinished + other.unfinished);
        let lists = [&mut self.wins, &mut self.bot_wins, &mut self.uses, &mut self.heat, &mut self.bought];
        lists
            .into_iter()
            .zip([&other.wins, &other.bot_wins, &other.uses, &other.heat, &other.bought])
            .for_each(|(sums, parts)| add_each(sums, parts));
        other.lengths.iter().for_each(|(length, count)| *self.lengths.entry(*length).or_default() += count);
        other.endings.iter().for_each(|(reason, count)| self.add_ending(reason.clone(), *count));
        self.shifts.iter_mut().zip(&other.shifts).for_each(|(sum, part)| sum.add(part));
        for (trials, part) in self.trials.iter_mut().zip(&other.trials) {
            trials.gains.iter_mut().zip(&part.gains).for_each(|(sum, part)| sum.add(part));
            trials.used = trials.used.saturating_add(part.used);
        }
    }

    /// The length that so many percent of the games do not exceed.
    pub fn percentile(&self, percent: u64) -> u64 {
        let mut so_far = 0u64;
        let is_reached = |(_, count): &(&u64, &u64)| {
            so_far = so_far.saturating_add(**count);
            so_far.saturating_mul(100) >= self.games * percent
        };
        self.lengths.iter().find(is_reached).map_or(0, |(length, _)| *length)
    }
}
