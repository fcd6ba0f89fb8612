//! Negamax with alpha-beta pruning, on a field. A position's score is what the side to move will still gain there.
//!
//! A side may always pass, which stands for any move of a unit that is not engaged. Two passes in a row end a line.

use rustc_hash::FxHashMap;

use super::engagements::Engagements;
use super::field::{Field, Side};
use super::intelligence::Intelligence;
use super::sallies::{Lister, Sally};
use crate::board::Cell;

/// What is gained a move later counts for this share, so that the bot does not put it off for ever.
pub const DISCOUNT: f32 = 0.97;
const LONGEST_EXCHANGE: i32 = 5;
/// Keeps the table within about 30 MB.
const MOST_REMEMBERED: usize = 800_000;

/// Only scores between `alpha` and `beta` need be exact. For any other, a bound will do.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub alpha: f32,
    pub beta: f32,
}

impl Bounds {
    pub const WHOLE: Self = Self { alpha: f32::NEG_INFINITY, beta: f32::INFINITY };

    /// For the other side, after a move that has gained so much.
    #[inline]
    pub fn after(self, gain: f32) -> Self {
        Self { alpha: (gain - self.beta) / DISCOUNT, beta: (gain - self.alpha) / DISCOUNT }
    }
}

/// A unit and its aim. `None` is a pass.
type Choice = Option<(u32, Cell)>;

#[derive(Clone, Copy)]
struct Entry {
    depth: i32,
    at_least: f32,
    at_most: f32,
    best: Choice,
}

/// What one lane keeps from one search to the next.
#[derive(Default)]
pub struct Memory {
    table: FxHashMap<u64, Entry>,
    /// Those of each position in the present line, one after another.
    sallies: Vec<Sally>,
    /// How many more positions may be searched. Once none may, no score means anything.
    pub steps_left: i64,
}

pub struct Skirmish<'a> {
    pub field: &'a mut Field,
    pub engagements: &'a Engagements,
    pub intelligence: &'a Intelligence,
    pub memory: &'a mut Memory,
}

impl Skirmish<'_> {
    pub fn search(&mut self, side: Side, depth: i32, bounds: Bounds, follows_a_pass: bool) -> f32 {
        self.memory.steps_left -= 1;
        if self.memory.steps_left < 0 {
            return 0.0;
        }
        if depth <= 0 {
            return self.search_exchanges(side, depth, bounds);
        }
        let key = self.field.key() ^ (2 * side as u64 + u64::from(follows_a_pass));
        let entry = self.memory.table.get(&key).copied();
        match entry.filter(|entry| entry.depth >= depth) {
            Some(entry) if entry.at_least >= bounds.beta => return entry.at_least,
            Some(entry) if entry.at_most <= bounds.alpha || entry.at_most == entry.at_least => return entry.at_most,
            _ => {}
        }
        let hunch = entry.and_then(|entry| entry.best);
        let (score, best) = self.search_moves(side, depth, bounds, follows_a_pass, hunch);
        if self.memory.steps_left >= 0 && (entry.is_some() || self.memory.table.len() < MOST_REMEMBERED) {
            let at_least = if score > bounds.alpha { score } else { f32::NEG_INFINITY };
            let at_most = if score < bounds.beta { score } else { f32::INFINITY };
            self.memory.table.insert(key, Entry { depth, at_least, at_most, best });
        }
        score
    }

    /// The hunch comes first, then the sallies that gain, then the pass, and then the rest.
    fn search_moves(
        &mut self,
        side: Side,
        depth: i32,
        mut bounds: Bounds,
        follows_a_pass: bool,
        hunch: Choice,
    ) -> (f32, Choice) {
        if follows_a_pass && bounds.beta <= 0.0 {
            return (0.0, None);
        }
        let first = self.list(side, depth);
        let choice = |sally: &Sally| Some((sally.mover.0 as u32, sally.aim));
        let urgency = |sally: &Sally| if choice(sally) == hunch { f32::INFINITY } else { sally.gain };
        let listed = &mut self.memory.sallies[first..];
        listed.sort_by(|a, b| urgency(b).total_cmp(&urgency(a)));
        let place_of_pass = first + listed.partition_point(|sally| urgency(sally) > 0.0);
        let end = self.memory.sallies.len();

        let mut best = (f32::NEG_INFINITY, None);
        for place in (first..place_of_pass).map(Some).chain([None]).chain((place_of_pass..end).map(Some)) {
            let sally = place.map(|place| self.memory.sallies[place]);
            let score = match &sally {
                Some(sally) => self.try_sally(sally, depth, bounds),
                None if follows_a_pass => 0.0,
                None => self.try_pass(side, depth, bounds),
            };
            if score > best.0 {
                best = (score, sally.as_ref().and_then(choice));
                bounds.alpha = bounds.alpha.max(score);
            }
            if score >= bounds.beta {
                break;
            }
        }
        self.memory.sallies.truncate(first);
        best
    }

    /// Quiescence search: the mover may leave things as they are, or make an attack that gains.
    fn search_exchanges(&mut self, side: Side, depth: i32, mut bounds: Bounds) -> f32 {
        let mut best: f32 = 0.0;
        if best >= bounds.beta || depth <= -LONGEST_EXCHANGE {
            return best;
        }
        let first = self.list(side, depth);
        self.memory.sallies[first..].sort_by(|a, b| b.gain.total_cmp(&a.gain));
        for place in first..self.memory.sallies.len() {
            let sally = self.memory.sallies[place];
            bounds.alpha = bounds.alpha.max(best);
            if best >= bounds.beta {
                break;
            }
            // The other side may leave things as they are too, so no sally scores more than it gains.
            if sally.gain <= bounds.alpha {
                best = best.max(sally.gain);
                break;
            }
            best = best.max(self.try_sally(&sally, depth, bounds));
        }
        self.memory.sallies.truncate(first);
        best
    }

    /// Gives the place of the first.
    fn list(&mut self, side: Side, depth: i32) -> usize {
        let first = self.memory.sallies.len();
        for engagement in &self.engagements[side as usize] {
            if let Some(lister) = Lister::new(self.field, self.intelligence, engagement) {
                lister.list(depth, &mut self.memory.sallies);
            }
        }
        first
    }

    fn try_sally(&mut self, sally: &Sally, depth: i32, bounds: Bounds) -> f32 {
        if sally.ends_the_game {
            return sally.gain;
        }
        let undo = sally.make(self.field);
        let reply = self.search(sally.mover.1.side.other(), depth - 1, bounds.after(sally.gain), false);
        undo.apply(self.field);
        sally.gain - DISCOUNT * reply
    }

    fn try_pass(&mut self, side: Side, depth: i32, bounds: Bounds) -> f32 {
        let shuttle = self.field.shuttles[side as usize].take();
        let reply = self.search(side.other(), depth - 1, bounds.after(0.0), true);
        self.field.shuttles[side as usize] = shuttle;
        -DISCOUNT * reply
    }
}
