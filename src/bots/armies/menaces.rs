//! The rivals' units that are on their way to winning the game, by an objective or by a piece that the bot cannot lose.

use super::field::{Field, Side, Square, Unit};
use super::intelligence::Intelligence;
use crate::board::Cell;
use crate::state::KindId;

/// The share of a menace that is left for each step that it has to go.
const FADING_MENACE: f32 = 0.8;
/// The chance that a rival's unit makes for a vital piece that it does not know.
const GUESSING: f32 = 0.6;
/// A guard stands at most so many steps from what it guards.
const FURTHEST_POST: i32 = 2;

pub struct Menace {
    /// What it is worth to stop it.
    pub worth: f32,
    /// The cells where a guard would be in its way.
    pub posts: Vec<Cell>,
}

/// For each unit, the worst that it might do.
pub fn find(field: &Field, intelligence: &Intelligence) -> Vec<Option<Menace>> {
    let is_vital = |unit: &Unit| intelligence.lore.fights.is_vital(unit.identity as KindId);
    let treasures: Vec<Cell> =
        field.standing(Side::Own).filter(|(_, unit, _)| is_vital(unit)).map(|(.., cell)| cell).collect();
    field.units.iter().map(|unit| of_unit(field, intelligence, unit, &treasures)).collect()
}

fn of_unit(field: &Field, intelligence: &Intelligence, unit: &Unit, treasures: &[Cell]) -> Option<Menace> {
    let gaits = &intelligence.lore.gaits;
    let from = unit.cell.filter(|_| unit.side == Side::Rivals && unit.has_moved)?;
    let objectives = intelligence.lore.objectives.iter().filter(|objective| objective.seat == unit.seat);
    let by_objective = objectives.map(|own| (own.cell, intelligence.chance_of_being(unit, own.kinds)));
    let by_treasure = treasures.iter().map(|&cell| (cell, GUESSING * chance_of_entry(field, intelligence, unit, cell)));
    let faded =
        |(cell, chance): (Cell, f32)| (cell, chance * libm::powf(FADING_MENACE, gaits.distance(from, cell) as f32));
    let (aim, chance) = by_objective.chain(by_treasure).map(faded).max_by(|a, b| a.1.total_cmp(&b.1))?;

    let is_post = |&cell: &Cell| {
        let is_on_the_way = gaits.distance(from, cell) + gaits.distance(cell, aim) <= gaits.distance(from, aim);
        is_on_the_way && (1..=FURTHEST_POST).contains(&gaits.distance(cell, aim))
    };
    let posts = (0..field.area() as u32).map(Cell).filter(is_post).collect();
    Some(Menace { worth: chance * intelligence.stake(Side::Rivals), posts })
}

/// That of getting beside a cell, which may be walled in by pieces that cannot move.
fn chance_of_entry(field: &Field, intelligence: &Intelligence, unit: &Unit, cell: Cell) -> f32 {
    let through = |&gate: &Cell| match field.square(gate) {
        Square::Blocked => 0.0,
        Square::Unit(wall) if field.units[wall as usize].kinds & intelligence.lore.gaits.mobile == 0 => {
            intelligence.forecast(field, unit, !0, gate, &field.units[wall as usize]).fells
        }
        Square::Free | Square::Unit(_) => 1.0,
    };
    intelligence.lore.gaits.neighbours(cell).iter().map(through).fold(0.0, f32::max)
}
