//! Where a unit should be heading. Each prize spreads over the board, fading with every step, as in an influence map.

use std::collections::BinaryHeap;

use super::field::{Field, Side, Square, Unit};
use super::fights::Fighter;
use super::intelligence::Intelligence;
use super::menaces::{self, Menace};
use crate::board::Cell;
use crate::state::KindId;

/// The share of a prize that is left after a step; and after one past a friend, or to where the unit could be lost.
const FADING: f32 = 0.85;
const PAST_A_FRIEND: f32 = 0.75;
const INTO_DANGER: f32 = 0.5;
/// The share of what a step gains on the map that counts, and the share of that for making way for another unit.
const PULL: f32 = 0.4;
const MAKING_WAY: f32 = 0.3;
/// In logits. No prize draws a unit more than this, so that none walks into danger for it.
const RICHEST: f32 = 0.7;
/// Prey that has moved may get away, and so counts for this share.
const ELUSIVE: f32 = 0.6;
/// Once a hunter is this near to such prey, it gains little by coming nearer. It waits for a second hunter.
const AT_BAY: f32 = 0.97;
/// A chase may have no end, so each kind rests in one spell of three, and lets the others hunt.
const SPELL: u32 = 24;
/// The shares of what it is worth to stop a rival's unit that draw a unit into its way, and after it.
const GUARDING: f32 = 1.0;
const PURSUING: f32 = 0.5;
/// In logits: what draws a unit to an objective, and how much more in each turn, so that a game never stands still.
const RACE: f32 = 2.0;
const HASTE: f32 = 0.012;
/// How often a rival walks into a hidden unit that has come beside it.
const AMBUSH: f32 = 0.1;
/// The share of its worth that a unit risks on ground that does not suit it.
const STRANDED: f32 = 0.15;
/// The share of a usual piece's worth that a hidden unit gives away by its first move.
const FIRST_MOVE: f32 = 0.02;

pub struct Pulls<'a> {
    field: &'a Field,
    intelligence: &'a Intelligence,
    turn: u32,
    /// For each unit.
    menaces: Vec<Option<Menace>>,
    /// Units that are alike share a map, which is made when it is first needed.
    maps: Vec<(Unit, Vec<f32>)>,
}

impl<'a> Pulls<'a> {
    pub fn new(field: &'a Field, intelligence: &'a Intelligence, turn: u32) -> Self {
        let menaces = menaces::find(field, intelligence);
        Self { field, intelligence, turn, menaces, maps: Vec::new() }
    }

    /// What it is worth that one of the bot's units goes to another cell.
    pub fn of_step(&mut self, unit: &Unit, from: Cell, to: Cell) -> f32 {
        let mut pull = self.rise(unit, from, to);
        let mut is_awaited: f32 = 0.0;
        for gait in &self.intelligence.lore.gaits.all {
            for &cell in gait.approaches(unit.seat, from) {
                if let Some(friend) = self.friend_at(cell).filter(|friend| friend.kinds & gait.kinds != 0) {
                    is_awaited = is_awaited.max(self.rise(&friend, cell, from));
                }
            }
        }
        pull += MAKING_WAY * is_awaited;
        let stranding = f32::from(self.is_stranded(unit, from)) - f32::from(self.is_stranded(unit, to));
        pull += AMBUSH / PULL * (self.ambush_on(unit, to) - self.ambush_on(unit, from));
        let is_first = unit.is_hidden && !unit.has_moved;
        PULL * pull + STRANDED * self.intelligence.worth_of(unit) * stranding
            - FIRST_MOVE * self.intelligence.usual_worth * f32::from(is_first)
    }

    fn ambush_on(&self, unit: &Unit, cell: Cell) -> f32 {
        let lore = &self.intelligence.lore;
        let bait = Unit { cell: Some(cell), ..*unit };
        let rivals = self.field.standing(Side::Rivals);
        let near = rivals
            .filter(|&(_, rival, post)| rival.has_moved && lore.gaits.distance(post, cell) == lore.fights.reach());
        near.map(|(_, rival, _)| self.intelligence.ambush(self.field, rival, &bait)).fold(0.0, f32::max)
    }

    fn rise(&mut self, unit: &Unit, from: Cell, to: Cell) -> f32 {
        let likeness = |unit: &Unit| (unit.identity, unit.is_hidden, unit.may_win);
        let place = self.maps.iter().position(|(other, _)| likeness(other) == likeness(unit)).unwrap_or_else(|| {
            self.maps.push((*unit, self.map_for(unit)));
            self.maps.len() - 1
        });
        let map = &self.maps[place].1;
        map[to.index()] - map[from.index()]
    }

    /// One of the bot's units that can move.
    fn friend_at(&self, cell: Cell) -> Option<Unit> {
        let unit = self.field.units[self.field.unit_at(cell, Side::Own)?];
        (unit.kinds & self.intelligence.lore.gaits.mobile != 0).then_some(unit)
    }

    fn is_stranded(&self, unit: &Unit, cell: Cell) -> bool {
        self.intelligence
            .lore
            .fights
            .is_stranded(Fighter { kind: unit.identity as KindId, ground: self.field.ground(cell) })
    }

    fn map_for(&self, unit: &Unit) -> Vec<f32> {
        let ease = self.ease_for(unit);
        let mut map = self.spread(unit, self.prizes_for(unit), &ease);
        let objectives = self.objectives_for(unit);
        if !objectives.is_empty() {
            // An objective does not run away, and so is felt from further off.
            let slowly: Vec<f32> = ease.iter().map(|share| share.sqrt()).collect();
            map.iter_mut().zip(self.spread(unit, objectives, &slowly)).for_each(|(sum, race)| *sum += race);
        }
        map
    }

    /// Dijkstra's algorithm, from all the prizes at once.
    fn spread(&self, unit: &Unit, mut prizes: Vec<(f32, Cell)>, ease: &[f32]) -> Vec<f32> {
        let mut map = vec![0.0; self.field.area()];
        prizes.retain(|&(prize, cell)| prize > 0.0 && ease[cell.index()] > 0.0);
        // The bits of positive numbers are in the same order as the numbers.
        let mut waiting: BinaryHeap<_> = prizes.into_iter().map(|(prize, cell)| (prize.to_bits(), cell)).collect();
        while let Some((bits, cell)) = waiting.pop() {
            let value = f32::from_bits(bits);
            if value <= map[cell.index()] {
                continue;
            }
            map[cell.index()] = value;
            let faded = value * ease[cell.index()];
            for &next in self.intelligence.lore.gaits.approaches(unit.kinds, unit.seat, cell) {
                if ease[next.index()] > 0.0 && faded > map[next.index()] {
                    waiting.push((faded.to_bits(), next));
                }
            }
        }
        map
    }

    /// For each cell, the share of a prize that is left after a step onto it.
    fn ease_for(&self, unit: &Unit) -> Vec<f32> {
        let of_cell = |cell: Cell| match self.field.square(cell) {
            Square::Free if self.is_stranded(unit, cell) => INTO_DANGER,
            Square::Free => FADING,
            _ if self.friend_at(cell).is_some() => PAST_A_FRIEND,
            _ => 0.0,
        };
        let mut ease: Vec<f32> = (0..self.field.area() as u32).map(Cell).map(of_cell).collect();
        let worth = self.intelligence.worth_of(unit);
        for (_, guard, post) in self.field.standing(Side::Rivals).filter(|(_, guard, _)| !guard.is_hidden) {
            for &cell in self.intelligence.lore.gaits.neighbours(post) {
                let exposed = Unit { cell: Some(cell), ..*unit };
                if self.intelligence.forecast(self.field, guard, !0, post, &exposed).gain > worth / 4.0 {
                    ease[cell.index()] = ease[cell.index()].min(INTO_DANGER);
                }
            }
        }
        ease
    }

    /// Each with the cell from which the unit could take it.
    fn prizes_for(&self, unit: &Unit) -> Vec<(f32, Cell)> {
        let lore = &self.intelligence.lore;
        let is_resting = (self.turn / SPELL + unit.identity).is_multiple_of(3);
        let mut prizes = Vec::new();
        for (index, prey, target) in self.field.standing(Side::Rivals) {
            let stops = match lore.fights.steps_first {
                true => lore.gaits.neighbours(target),
                false => lore.gaits.approaches(unit.kinds, unit.seat, target),
            };
            for &stop in stops {
                if self.field.square(stop) != Square::Free && self.friend_at(stop).is_none() {
                    continue;
                }
                let forecast = self.intelligence.forecast(self.field, unit, !0, stop, prey);
                let share = match prey.has_moved {
                    true if is_resting => 0.0,
                    true => ELUSIVE,
                    false => 1.0,
                };
                let menace = self.menaces[index].as_ref();
                let for_stopping = forecast.fells * menace.map_or(0.0, |menace| menace.worth);
                prizes.extend(
                    menace.into_iter().flat_map(|menace| &menace.posts).map(|&post| (GUARDING * for_stopping, post)),
                );
                let prize = (share * forecast.gain + PURSUING * for_stopping).min(RICHEST);
                let (beside, further) = match (lore.fights.steps_first, prey.has_moved && !unit.is_hidden) {
                    (true, _) => (0.0, prize),
                    (false, true) => (prize, AT_BAY * prize),
                    (false, false) => (prize, 0.0),
                };
                prizes.push((beside, stop));
                let is_further = |&&cell: &&Cell| lore.gaits.distance(cell, target) == 2;
                prizes.extend(lore.gaits.neighbours(stop).iter().filter(is_further).map(|&cell| (further, cell)));
            }
        }
        prizes
    }

    fn objectives_for(&self, unit: &Unit) -> Vec<(f32, Cell)> {
        let prize = RACE + HASTE * self.turn as f32;
        let own =
            self.intelligence.lore.objectives.iter().filter(|own| own.seat == unit.seat && own.kinds & unit.kinds != 0);
        own.filter(|_| unit.may_win).map(|objective| (prize, objective.entry)).collect()
    }
}
