//! How many of a run's games differ, and how much the run shows where they do not.
//!
//! Two games are the same if they have the same moves and the same winners. A game that bots play again by their own
//! choice is no new evidence, since bots with another taste might always have played another. One that comes again by
//! chance is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::hash;
use crate::state::{Arg, MOST_SEATS, Move, Schema, Seat, SeatSet, mix};

/// Past this many games, those with the lowest keys stand for them all. Which those are does not depend on the order.
const MOST_KEPT: usize = 1 << 16;

/// What tells one game from another.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Signature {
    /// A hash of the moves, with a bit for each winner in place of its lowest bits.
    key: u64,
    /// Whether a bot that searches had a choice of moves.
    had_choice: bool,
}

impl Signature {
    /// `start` tells games apart that began differently.
    pub fn of(schema: &Schema, start: u64, moves: &[(Seat, Move)], winners: SeatSet, had_choice: bool) -> Self {
        let played = moves.iter().fold(start, |sum, (seat, action)| mix(&[sum, of_move(schema, *seat, action)]));
        Self { key: played << MOST_SEATS | winners.bits(), had_choice }
    }

    /// For a game whose repeats are no matter of the bots' taste.
    pub fn counted_in_full(self) -> Self {
        Self { had_choice: false, ..self }
    }
}

/// Each thread numbers words in its own way, so they go by their text.
fn of_move(schema: &Schema, seat: Seat, action: &Move) -> u64 {
    let of_arg = |arg: &Arg| match *arg {
        Arg::Absent => u64::MAX,
        Arg::Cell(cell) => cell.0.into(),
        Arg::Seat(seat) => seat.0.into(),
        Arg::Number(number) => u64::from(number.cast_unsigned()),
        Arg::Word(word) => hash::of_text(&schema.words.text(word)),
    };
    let path = action.path().iter().map(|cell| u64::from(cell.0));
    let parts = action.args().iter().map(of_arg).chain(path);
    parts.fold(mix(&[seat.0.into(), action.rule.into()]), |sum, part| mix(&[sum, part]))
}

/// How often one game was played, and how often with a choice.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Repeats(u64, u64);

/// They add up in any order.
#[derive(Default, Serialize, Deserialize)]
pub struct Variety(BTreeMap<u64, Repeats>);

impl Variety {
    pub fn count(&mut self, game: Signature) {
        self.add_repeats(game.key, Repeats(1, game.had_choice.into()));
    }

    pub fn add(&mut self, other: &Self) {
        for (&key, &repeats) in &other.0 {
            self.add_repeats(key, repeats);
        }
    }

    fn add_repeats(&mut self, key: u64, Repeats(games, chosen): Repeats) {
        let known = self.0.entry(key).or_default();
        *known = Repeats(known.0.saturating_add(games), known.1.saturating_add(chosen));
        if self.0.len() > MOST_KEPT {
            self.0.pop_last();
        }
    }

    /// How many games each one that is kept stands for.
    fn scale(&self) -> f64 {
        match self.0.last_key_value() {
            Some((&highest, _)) if self.0.len() == MOST_KEPT => u64::MAX as f64 / highest as f64,
            _ => 1.0,
        }
    }

    /// Of so many games in all.
    pub fn distinct(&self, games: u64) -> u64 {
        ((self.0.len() as f64 * self.scale()) as u64).min(games)
    }

    /// Whether the same moves have led to different results.
    fn does_chance_decide(&self) -> bool {
        let moves = || self.0.keys().map(|key| key >> MOST_SEATS);
        moves().zip(moves().skip(1)).any(|(one, next)| one == next)
    }

    /// How many independent games would show as much as these do. It is Kish's effective sample size, where a game
    /// that bots chose again and again is one observation with that much weight.
    pub fn effective(&self, games: u64) -> u64 {
        if games == 0 || self.does_chance_decide() {
            return games;
        }
        let excess = |Repeats(_, chosen): &Repeats| (*chosen as f64).powi(2) - *chosen as f64;
        let squares = games as f64 + self.scale() * self.0.values().map(excess).sum::<f64>();
        ((games as f64).powi(2) / squares).round().max(1.0) as u64
    }

    /// Whether fewer than `least` games differ, and that because the bots always chose alike.
    pub fn is_poorer_than(&self, least: u64, games: u64) -> bool {
        self.distinct(games) < least && self.effective(games) < least
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Generator;

    fn of(games: impl IntoIterator<Item = (u64, u64)>, had_choice: bool) -> Variety {
        let mut variety = Variety::default();
        for (moves, winners) in games {
            variety.count(Signature { key: mix(&[moves]) << MOST_SEATS | winners, had_choice });
        }
        variety
    }

    #[test]
    fn one_game_that_fills_most_of_a_run_is_not_hidden_by_a_few_others() {
        let variety = of((0..300).map(|number| (number.min(39), 1)), true);
        assert_eq!((variety.distinct(300), variety.effective(300)), (40, 1));
    }

    #[test]
    fn repeats_count_in_full_where_there_is_no_choice_or_where_chance_decides() {
        assert_eq!(of((0..60).map(|number| (number % 2, 1)), false).effective(60), 60);
        assert_eq!(of((0..60).map(|number| (0, 1 + number % 2)), true).effective(60), 60);
        assert_eq!(of((0..60).map(|number| (number % 2, 1)), true).effective(60), 2);
    }

    #[test]
    fn very_many_games_are_estimated_alike_in_any_order() {
        let mut games: Vec<_> = (0..200_000).map(|number| (number / 2, 1)).collect();
        let in_order = of(games.clone(), true);
        Generator::new(1).shuffle(&mut games);
        let mut in_parts = of(games.split_off(70_000), true);
        in_parts.add(&of(games, true));
        for count in [Variety::distinct, Variety::effective] {
            assert_eq!(count(&in_order, 200_000), count(&in_parts, 200_000));
            assert!(count(&in_order, 200_000).abs_diff(100_000) < 2000);
        }
    }
}
