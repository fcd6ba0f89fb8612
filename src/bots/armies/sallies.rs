//! The moves of the skirmish search. A fight goes on only in its likeliest ending, but gains what is expected of it.

use smallvec::SmallVec;

use super::engagements::{Engagement, LONGEST_HUNT};
use super::field::{Field, Shuttle, Side, Square, Unit};
use super::gaits::Kinds;
use super::intelligence::{Intelligence, SURE_WIN};
use crate::board::Cell;

/// With so many moves left to search, a unit runs before it is within a hunter's reach.
const DEPTH_FOR_WARINESS: i32 = 3;

#[derive(Clone, Copy)]
pub struct Sally {
    /// For the side that makes it.
    pub gain: f32,
    pub ends_the_game: bool,
    /// The last cell that it names.
    pub aim: Cell,
    /// The unit that moves, and the one that it attacks: each with its number, as it is afterwards.
    pub mover: (usize, Unit),
    pub defender: Option<(usize, Unit)>,
}

/// What takes a sally back.
pub struct Undo {
    mover: (usize, Unit),
    defender: Option<(usize, Unit)>,
    shuttle: Option<Shuttle>,
}

impl Sally {
    #[inline]
    pub fn make(&self, field: &mut Field) -> Undo {
        let (index, after) = self.mover;
        let defender = self.defender.map(|(index, after)| (index, field.replace(index, after)));
        let before = field.replace(index, after);
        let shuttle = &mut field.shuttles[after.side as usize];
        let earlier = shuttle.filter(|last| last.unit == index && Some(last.from) == after.cell);
        let crossings = 1 + earlier.map_or(0, |last| last.crossings);
        let now = before.cell.filter(|_| defender.is_none()).map(|from| Shuttle { unit: index, from, crossings });
        Undo { mover: (index, before), defender, shuttle: std::mem::replace(shuttle, now) }
    }
}

impl Undo {
    #[inline]
    pub fn apply(self, field: &mut Field) {
        let (index, before) = self.mover;
        field.shuttles[before.side as usize] = self.shuttle;
        field.replace(index, before);
        if let Some((index, before)) = self.defender {
            field.replace(index, before);
        }
    }
}

/// Lists the sallies of one unit.
pub struct Lister<'a> {
    field: &'a Field,
    intelligence: &'a Intelligence,
    engagement: &'a Engagement,
    unit: Unit,
    from: Cell,
}

/// An attack that some of a unit's kinds could make.
struct Strike {
    stop: Cell,
    defender: usize,
    able: Kinds,
}

impl<'a> Lister<'a> {
    /// `None` for a unit that has fallen.
    #[inline]
    pub fn new(field: &'a Field, intelligence: &'a Intelligence, engagement: &'a Engagement) -> Option<Self> {
        let unit = field.units[engagement.unit];
        Some(Self { field, intelligence, engagement, unit, from: unit.cell? })
    }

    /// With no depth left, only those that gain at once.
    #[inline]
    pub fn list(&self, depth: i32, sallies: &mut Vec<Sally>) {
        if !self.unit.has_tried {
            self.add_attacks(depth > 0, sallies);
            self.add_wins(sallies);
        }
        if depth > 0 {
            self.add_steps(depth, sallies);
        }
    }

    #[inline]
    fn cells_of(&self, units: &'a [u32]) -> impl Iterator<Item = Cell> + use<'a> {
        let field = self.field;
        units.iter().filter_map(move |&unit| field.units[unit as usize].cell)
    }

    fn add_attacks(&self, may_sacrifice: bool, sallies: &mut Vec<Sally>) {
        for Strike { stop, defender, able } in self.strikes() {
            let prey = self.field.units[defender];
            let forecast = self.intelligence.forecast(self.field, &self.unit, able, stop, &prey);
            if forecast.gain <= 0.0 && !(may_sacrifice && forecast.fells >= 0.5) {
                continue;
            }
            let aim = prey.cell.unwrap_or(stop);
            let Some(ending) = forecast.likeliest else {
                sallies.push(self.unlikely(forecast.gain, aim));
                continue;
            };
            let advances = self.intelligence.lore.fights.advances && ending.defender_falls;
            let end = if advances { aim } else { stop };
            let shown = |unit: Unit, cell: Option<Cell>, kinds| Unit { cell, kinds, is_hidden: false, ..unit };
            sallies.push(Sally {
                gain: forecast.gain,
                ends_the_game: ending.ends_the_game,
                aim,
                mover: (
                    self.engagement.unit,
                    shown(self.unit, Some(end).filter(|_| !ending.attacker_falls), ending.attacker_kinds),
                ),
                defender: Some((
                    defender,
                    shown(prey, prey.cell.filter(|_| !ending.defender_falls), ending.defender_kinds),
                )),
            });
        }
    }

    /// A move that the unit is probably not of a kind to make. It changes nothing, but counts only once.
    fn unlikely(&self, gain: f32, aim: Cell) -> Sally {
        let mover = (self.engagement.unit, Unit { has_tried: true, ..self.unit });
        Sally { gain, ends_the_game: false, aim, mover, defender: None }
    }

    fn strikes(&self) -> SmallVec<[Strike; 4]> {
        let mut strikes = SmallVec::<[Strike; 4]>::new();
        let gaits = &self.intelligence.lore.gaits;
        let fights = &self.intelligence.lore.fights;
        let is_within_reach =
            self.cells_of(&self.engagement.prey).any(|cell| gaits.distance(self.from, cell) <= fights.reach());
        let mut note = |stop: Cell, target: Cell, kinds: Kinds| {
            let is_prey = |&unit: &usize| self.engagement.prey.contains(&(unit as u32));
            let Some(defender) = self.field.unit_at(target, self.unit.side.other()).filter(is_prey) else { return };
            match strikes.iter_mut().find(|strike| strike.stop == stop && strike.defender == defender) {
                Some(strike) => strike.able |= kinds,
                None => strikes.push(Strike { stop, defender, able: kinds }),
            }
        };
        for gait in gaits.all.iter().filter(|gait| {
            gait.kinds & self.unit.kinds != 0 && (is_within_reach || (gait.goes_far && self.engagement.strikes_far))
        }) {
            for way in gait.ways(self.unit.seat, self.from) {
                for (place, &cell) in way.cells.iter().enumerate() {
                    let is_free = self.field.square(cell) == Square::Free;
                    if place >= way.skipped && fights.steps_first && is_free && way.onto_empty {
                        gaits.neighbours(cell).iter().for_each(|&target| note(cell, target, gait.kinds));
                    } else if place >= way.skipped && !fights.steps_first && way.onto_enemy {
                        note(self.from, cell, gait.kinds);
                    }
                    if !is_free && !way.over_pieces {
                        break;
                    }
                }
            }
        }
        strikes
    }

    fn add_wins(&self, sallies: &mut Vec<Sally>) {
        if self.engagement.objectives.is_empty() {
            return;
        }
        for objective in &self.intelligence.lore.objectives {
            let is_at_hand = objective.entry == self.from && self.field.square(objective.cell) == Square::Free;
            if is_at_hand && objective.seat == self.unit.seat {
                let chance = self.intelligence.chance_of_being(&self.unit, objective.kinds);
                let hope = self.unlikely(chance * self.intelligence.stake(self.unit.side), objective.cell);
                sallies.push(if chance > 0.99 { Sally { gain: SURE_WIN, ends_the_game: true, ..hope } } else { hope });
            }
        }
    }

    /// Any step of a unit that is in danger, and otherwise those towards what it could still catch.
    fn add_steps(&self, depth: i32, sallies: &mut Vec<Sally>) {
        let gaits = &self.intelligence.lore.gaits;
        let reach = self.intelligence.lore.fights.reach();
        let is_within = |cell: Cell, steps: i32| gaits.distance(self.from, cell) <= steps;
        let wariness = reach + i32::from(depth >= DEPTH_FOR_WARINESS);
        let is_in_danger = self.cells_of(&self.engagement.hunters).any(|cell| is_within(cell, wariness));
        let range = reach + ((depth + 1) / 2).min(LONGEST_HUNT);
        let aims = self.cells_of(&self.engagement.prey).chain(self.engagement.objectives.iter().copied());
        let aims: SmallVec<[Cell; 8]> = aims.filter(|&cell| is_within(cell, range)).collect();
        if !is_in_danger && aims.is_empty() {
            return;
        }
        let is_nearer = |to: Cell| aims.iter().any(|&aim| gaits.distance(to, aim) < gaits.distance(self.from, aim));
        for (to, able) in self.steps() {
            let is_likely =
                || self.unit.side == Side::Own || self.intelligence.chance_of_being(&self.unit, able) >= 0.5;
            if (is_in_danger || is_nearer(to)) && !self.would_shuttle(to) && is_likely() {
                let after = Unit { cell: Some(to), kinds: self.unit.kinds & able, ..self.unit };
                sallies.push(Sally {
                    gain: 0.0,
                    ends_the_game: false,
                    aim: to,
                    mover: (self.engagement.unit, after),
                    defender: None,
                });
            }
        }
    }

    /// The free cells that are one step away, each with the kinds that could go there.
    fn steps(&self) -> SmallVec<[(Cell, Kinds); 8]> {
        let mut steps = SmallVec::<[(Cell, Kinds); 8]>::new();
        for gait in self.intelligence.lore.gaits.all.iter().filter(|gait| gait.kinds & self.unit.kinds != 0) {
            let short = gait.ways(self.unit.seat, self.from).iter().filter(|way| way.skipped == 0 && way.onto_empty);
            for to in short.map(|way| way.cells[0]).filter(|&to| self.field.square(to) == Square::Free) {
                match steps.iter_mut().find(|(cell, _)| *cell == to) {
                    Some((_, able)) => *able |= gait.kinds,
                    None => steps.push((to, gait.kinds)),
                }
            }
        }
        steps
    }

    fn would_shuttle(&self, to: Cell) -> bool {
        self.field.shuttles[self.unit.side as usize].is_some_and(|last| {
            last.unit == self.engagement.unit && last.from == to && last.crossings >= self.intelligence.most_crossings
        })
    }
}
