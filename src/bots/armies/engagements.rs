//! Which units are near enough to hunt which. The others stand still in a search, and so it gets deep.

use smallvec::SmallVec;

use super::field::{Field, Side, Unit};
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
}

/// By side.
pub type Engagements = [Vec<Engagement>; 2];

pub fn find(field: &Field, intelligence: &Intelligence) -> Engagements {
    let mobile = intelligence.lore.gaits.mobile;
    let mut all: Vec<Engagement> =
        (0..field.units.len()).map(|unit| Engagement { unit, ..Default::default() }).collect();
    for side in [Side::Own, Side::Rivals] {
        for (index, hunter, cell) in field.standing(side).filter(|(_, unit, _)| unit.kinds & mobile != 0) {
            all[index].objectives = objectives_near(intelligence, hunter, cell);
            for (other, prey, _) in field.standing(side.other()) {
                if would_hunt(field, intelligence, hunter, prey) {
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

fn would_hunt(field: &Field, intelligence: &Intelligence, hunter: &Unit, prey: &Unit) -> bool {
    let Some((from, target)) = hunter.cell.zip(prey.cell) else { return false };
    let gaits = &intelligence.lore.gaits;
    let mut able = hunter.kinds;
    if gaits.distance(from, target) > intelligence.lore.fights.reach() + LONGEST_HUNT {
        let far = gaits.all.iter().filter(|gait| gait.goes_far && gait.kinds & hunter.kinds != 0);
        let in_line = far.filter(|gait| gait.ways(hunter.seat, from).iter().any(|way| way.cells.contains(&target)));
        able = in_line.fold(0, |kinds, gait| kinds | gait.kinds);
    }
    if able == 0 {
        return false;
    }
    let forecast = intelligence.forecast(field, hunter, able, from, prey);
    let stops_a_runner = || forecast.fells >= 0.5 && !objectives_near(intelligence, prey, target).is_empty();
    forecast.gain > tuned!(LEAST_PRIZE) * intelligence.usual_worth || stops_a_runner()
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
