//! Which units are near enough to hunt which. The others stand still in a search, and so it gets deep.

use smallvec::SmallVec;

use super::field::{Field, Side, Unit};
use super::gaits::Kinds;
use super::intelligence::Intelligence;
use crate::board::Cell;

/// A hunt begins at most so many steps beyond the hunter's reach.
pub const LONGEST_HUNT: i32 = 4;
/// As a share of a usual piece's worth. For less, nobody hunts.
const LEAST_PRIZE: f32 = 0.1;

#[derive(Clone, Default)]
pub struct Engagement {
    pub unit: usize,
    /// The units that it would gain by attacking, or would stop from doing worse.
    pub prey: SmallVec<[u32; 8]>,
    pub hunters: SmallVec<[u32; 8]>,
    /// The cells of the objectives that it might take.
    pub objectives: SmallVec<[Cell; 2]>,
    /// Whether it has prey that it would gain by attacking from afar.
    pub strikes_far: bool,
}

/// By side.
pub type Engagements = [Vec<Engagement>; 2];

pub fn find(field: &Field, intelligence: &Intelligence) -> Engagements {
    let range = intelligence.lore.fights.reach() + LONGEST_HUNT;
    let mobile = intelligence.lore.gaits.mobile;
    let mut all: Vec<Engagement> =
        (0..field.units.len()).map(|unit| Engagement { unit, ..Default::default() }).collect();
    for side in [Side::Own, Side::Rivals] {
        for (index, hunter, cell) in field.standing(side).filter(|(_, unit, _)| unit.kinds & mobile != 0) {
            all[index].objectives = objectives_near(intelligence, hunter, cell);
            let far = far_kinds(intelligence) & hunter.kinds;
            for (other, prey, target) in field.standing(side.other()) {
                let is_near = intelligence.lore.gaits.distance(cell, target) <= range;
                let strikes_far = far != 0
                    && (is_near || is_in_line(intelligence, hunter, cell, target))
                    && would_hunt(field, intelligence, hunter, far, prey);
                all[index].strikes_far |= strikes_far;
                if strikes_far || (is_near && would_hunt(field, intelligence, hunter, hunter.kinds, prey)) {
                    all[index].prey.push(other as u32);
                    all[other].hunters.push(index as u32);
                }
            }
        }
    }
    all.retain(|own| !(own.prey.is_empty() && own.hunters.is_empty() && own.objectives.is_empty()));
    all.retain(|own| field.units[own.unit].kinds & mobile != 0);
    let (own, rivals) = all.into_iter().partition(|own| field.units[own.unit].side == Side::Own);
    [own, rivals]
}

fn far_kinds(intelligence: &Intelligence) -> Kinds {
    intelligence.lore.gaits.all.iter().filter(|gait| gait.goes_far).fold(0, |kinds, gait| kinds | gait.kinds)
}

/// Whatever may be in the way.
fn is_in_line(intelligence: &Intelligence, hunter: &Unit, from: Cell, target: Cell) -> bool {
    let mut far = intelligence.lore.gaits.all.iter().filter(|gait| gait.goes_far && gait.kinds & hunter.kinds != 0);
    far.any(|gait| gait.ways(hunter.seat, from).iter().any(|way| way.cells.contains(&target)))
}

/// If the hunter is one of `able`.
fn would_hunt(field: &Field, intelligence: &Intelligence, hunter: &Unit, able: Kinds, prey: &Unit) -> bool {
    let Some((from, target)) = hunter.cell.zip(prey.cell) else { return false };
    let forecast = intelligence.forecast(field, hunter, able, from, prey);
    let least = LEAST_PRIZE * intelligence.usual_worth;
    let is_fair_trade = !prey.is_hidden && forecast.gain > -least;
    let is_runner = || !objectives_near(intelligence, prey, target).is_empty();
    forecast.gain > least || (forecast.fells >= 0.5 && (is_fair_trade || is_runner()))
}

fn objectives_near(intelligence: &Intelligence, unit: &Unit, cell: Cell) -> SmallVec<[Cell; 2]> {
    let mut cells = SmallVec::new();
    for objective in intelligence.lore.objectives.iter().filter(|objective| objective.seat == unit.seat) {
        let is_near = intelligence.lore.gaits.distance(cell, objective.cell) <= 1 + LONGEST_HUNT;
        if is_near && unit.may_win && unit.kinds & objective.kinds != 0 && !cells.contains(&objective.cell) {
            cells.push(objective.cell);
        }
    }
    cells
}
