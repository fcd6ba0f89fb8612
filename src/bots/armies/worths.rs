//! What each kind is worth, in logits, against what the other side has left.
//!
//! A piece is worth about as many fights as it can expect to win before it falls. So the best of an army is worth many
//! of the others, and the second best takes its place when the other side's best has fallen.

use super::lore::Lore;
use crate::bots::value::weight::LOGITS_PER_LEAD;
use crate::state::{KindId, Schema};

/// What the two sides' pieces are worth, on average.
pub const ARMY: f32 = 5.0;
/// In fights won: what any piece is worth that can move.
const PRESENCE: f32 = 0.7;
/// In fights lost: what any piece risks, though nothing beats it.
const LUCK: f32 = 1.0;
/// A piece that cannot move wins only the fights that it is offered.
const IMMOBILE: f32 = 0.4;
/// The share of a piece's worth that goes to the lesser pieces that can beat it.
const UPSETS: f32 = 0.35;
/// The share of a side's worth that goes to the pieces that can take an objective.
const RUNNERS: f32 = 0.2;

/// For each side, and then for each kind.
pub type BySide = [Vec<f32>; 2];

struct Appraiser<'a> {
    lore: &'a Lore,

    /// How many of each kind each side is expected to have.
    counts: &'a BySide,
}

/// A kind with a declared `worth` has that.
pub fn appraise(schema: &Schema, lore: &Lore, counts: &BySide) -> BySide {
    let appraiser = Appraiser { lore, counts };
    let kinds = || 0..schema.kinds.len();
    let by_fights: BySide = [0, 1].map(|side| kinds().map(|kind| appraiser.by_fights(side, kind)).collect());
    let mut worths = by_fights.clone();
    for (side, own) in worths.iter_mut().enumerate() {
        appraiser.add_upsets(side, &by_fights, own);
        appraiser.add_running(side, own);
    }
    let scale = 2.0 * ARMY / (total(&worths[0], &counts[0]) + total(&worths[1], &counts[1])).max(PRESENCE);
    for own in &mut worths {
        for (worth, kind) in own.iter_mut().zip(&schema.kinds) {
            *worth = kind.worth.map_or(*worth * scale, |declared| LOGITS_PER_LEAD * declared.clamp(-10.0, 10.0) as f32);
        }
    }
    worths
}

pub fn total(worths: &[f32], counts: &[f32]) -> f32 {
    worths.iter().zip(counts).map(|(worth, count)| worth * count).sum()
}

/// The worth of a side's best piece. A kind that it may not have counts by that chance.
pub fn dearest(worths: &[f32], counts: &[f32]) -> f32 {
    worths.iter().zip(counts).map(|(worth, count)| worth * count.min(1.0)).fold(0.0, f32::max)
}

impl Appraiser<'_> {
    /// Less for a fight in which it falls too.
    fn chance_of_beating(&self, attacker: usize, defender: usize) -> [f32; 2] {
        let at_home = |kind: usize| self.lore.fights.at_home(kind as KindId);
        let Some(fate) = self.lore.fights.fate(at_home(attacker), at_home(defender)) else { return [0.0; 2] };
        let both = fate.attacker_falls * fate.defender_falls;
        [fate.defender_falls - both / 2.0, fate.attacker_falls - both / 2.0]
    }

    fn is_mobile(&self, kind: usize) -> bool {
        self.lore.gaits.mobile >> kind & 1 != 0
    }

    fn by_fights(&self, side: usize, kind: usize) -> f32 {
        let mut won = 0.0;
        let mut lost = 0.0;
        for (other, count) in self.counts[1 - side].iter().enumerate().filter(|(other, _)| self.is_mobile(*other)) {
            let [fells, fails] = self.chance_of_beating(kind, other);
            let [is_felled, repels] = self.chance_of_beating(other, kind);
            let share = if self.is_mobile(kind) { 0.5 } else { 1.0 };
            won += count * share * (fells + repels);
            lost += count * share * (fails + is_felled);
        }
        let fights_won = won / (LUCK + lost);
        if self.is_mobile(kind) { PRESENCE + fights_won } else { IMMOBILE * fights_won }
    }

    fn add_upsets(&self, side: usize, by_fights: &BySide, worths: &mut [f32]) {
        for (prey, count) in self.counts[1 - side].iter().enumerate() {
            let prize = by_fights[1 - side][prey];
            let can_upset =
                |&kind: &usize| by_fights[side][kind] < prize && self.chance_of_beating(kind, prey)[0] > 0.75;
            let heroes: Vec<usize> = (0..worths.len()).filter(can_upset).collect();
            let number: f32 = heroes.iter().map(|&kind| self.counts[side][kind]).sum();
            for kind in heroes {
                worths[kind] += UPSETS * count * prize / number.max(1.0);
            }
        }
    }

    fn add_running(&self, side: usize, worths: &mut [f32]) {
        let can_win = |&kind: &usize| self.lore.objectives.iter().any(|objective| objective.kinds >> kind & 1 != 0);
        let runners: Vec<usize> = (0..worths.len()).filter(can_win).collect();
        let number: f32 = runners.iter().map(|&kind| self.counts[side][kind]).sum();
        let share = RUNNERS * total(worths, &self.counts[side]) / number.max(1.0);
        for kind in runners {
            worths[kind] += share;
        }
    }
}
