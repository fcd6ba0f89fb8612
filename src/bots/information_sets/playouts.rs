//! Playouts that learn as they go. A move that did well in earlier simulations, whenever it was made, is likely to be
//! good now too: a cell that is worth taking is usually worth taking early or late.

use rustc_hash::FxHashMap;

use crate::base::Result;
use crate::bots::candidates::random_move;
use crate::bots::rewards::{LONGEST_PLAYOUT, Rewards};
use crate::engine::Simulator;
use crate::state::{Generator, MOST_SEATS, Move, Seat};

/// Each move begins with this many average results, so that a rare one does not stand out by luck.
const DOUBT: f32 = 8.0;
/// Keeps the table small in a game with millions of moves.
const MOST_REMEMBERED: usize = 100_000;

#[derive(Clone, Copy, Default)]
struct Tally {
    total: f32,
    count: f32,
}

impl Tally {
    fn add(&mut self, reward: f32) {
        self.total += reward;
        self.count += 1.0;
    }
}

#[derive(Default)]
pub struct Playouts {
    by_move: FxHashMap<(Seat, Move), Tally>,
    by_seat: [Tally; MOST_SEATS],
    /// The moves of the present simulation.
    made: Vec<(Seat, Move)>,
}

impl Playouts {
    /// How much better than usual a seat has done when it made this move.
    pub fn advantage(&self, seat: Seat, action: &Move) -> f32 {
        let usual = self.by_seat[seat.index()];
        let lead = |own: &Tally| (own.total - own.count * usual.total / usual.count) / (own.count + DOUBT);
        self.by_move.get(&(seat, action.clone())).map_or(0.0, lead)
    }

    /// Notes a move that the simulation made before its playout.
    pub fn note(&mut self, seat: Seat, action: Move) {
        self.made.push((seat, action));
    }

    /// Plays on, each time with the better of two random moves.
    pub fn play_out(&mut self, simulator: &Simulator, dice: &mut Generator) -> Result<()> {
        for _ in (0..LONGEST_PLAYOUT).take_while(|_| !simulator.is_over()) {
            let seat = simulator.player();
            let played = simulator.play_on(|simulator| self.better_of_two(simulator, seat, dice))?;
            simulator.charge(4);
            self.made.extend(played.map(|action| (seat, action)));
        }
        Ok(())
    }

    fn better_of_two(&self, simulator: &Simulator, seat: Seat, dice: &mut Generator) -> Result<Option<Move>> {
        Ok(match (random_move(simulator, dice)?, random_move(simulator, dice)?) {
            (Some(one), Some(other)) if self.advantage(seat, &other) > self.advantage(seat, &one) => Some(other),
            (one, _) => one,
        })
    }

    /// Credits a simulation's result to all its moves.
    pub fn credit(&mut self, rewards: &Rewards) {
        self.by_seat.iter_mut().zip(rewards).for_each(|(tally, &reward)| tally.add(reward));
        for key in self.made.drain(..) {
            if self.by_move.len() < MOST_REMEMBERED || self.by_move.contains_key(&key) {
                let reward = rewards[key.0.index()];
                self.by_move.entry(key).or_default().add(reward);
            }
        }
    }
}
