//! With gravity, the last cell of a line may have to wait until somebody is forced to fill the cell below it.
//!
//! Who that is depends on whether the other empty cells are odd or even in number. Such threats also get in each other's
//! way, so they are counted together, and each tally has a weight of its own.

use smallvec::SmallVec;

use super::lines::Lines;
use super::mirror::Mirror;
use super::weight::Visit;
use crate::board::{Cell, Offset};
use crate::bots::model::layout::Layout;
use crate::state::{Schema, Seat, State};

/// A count of threats is 0, 1 or more.
const COUNTS: usize = 3;
const TALLIES: usize = COUNTS * COUNTS * 2;
const SPREAD: f32 = 0.5;

/// A cell that would finish a line.
struct Threat {
    column: i32,
    row: i32,
    cell: Cell,
    /// For each of the two seats, whether it has such a line.
    owners: [bool; 2],
}

/// For one seat, how many columns have a threat of each sort.
#[derive(Clone, Copy, Default)]
struct Columns {
    /// The seat gets the cell if all other columns are filled first.
    timely: usize,
    untimely: usize,
    /// Timely, but the rival has a threat on the same cell.
    shared: usize,
    /// One lies on another, so that to stop the first opens the second.
    stacked: usize,
}

pub struct Zugzwang {
    tallies: usize,
    stacked: usize,
}

impl Zugzwang {
    pub fn new(schema: &Schema, layout: &mut Layout) -> Option<Self> {
        let applies = schema.has_gravity && schema.seats.len() == 2;
        applies.then(|| Self {
            tallies: layout.add("waiting threats", TALLIES * TALLIES, SPREAD),
            stacked: layout.add("stacked threats", 1, SPREAD),
        })
    }

    /// `states` are each seat's states of the stretches.
    pub fn each(&self, state: &State, mirror: &Mirror, lines: &Lines, states: [&[u32]; 2], visit: &mut impl Visit) {
        let threats = threats(state, mirror, lines, states);
        if threats.is_empty() {
            return;
        }
        let mut tallies = [Columns::default(); 2];
        for column in threats.chunk_by(|one, other| one.column == other.column) {
            count_column(state, column, &mut tallies);
        }
        for (seat, rival) in [(0, 1), (1, 0)] {
            let feature = self.tallies + tallies[seat].number() * TALLIES + tallies[rival].number();
            visit(Seat(seat as u8), feature, 1.0);
            visit(Seat(seat as u8), self.stacked, tallies[seat].stacked.min(1) as f32);
        }
    }
}

impl Columns {
    fn number(self) -> usize {
        (self.timely.min(COUNTS - 1) * COUNTS + self.untimely.min(COUNTS - 1)) * 2 + self.shared.min(1)
    }
}

/// By column, and from the bottom up.
fn threats(state: &State, mirror: &Mirror, lines: &Lines, states: [&[u32]; 2]) -> SmallVec<[Threat; 8]> {
    let mut threats = SmallVec::<[Threat; 8]>::new();
    for (seat, states) in states.into_iter().enumerate() {
        for (stretch, _) in (0..).zip(states).filter(|(_, state)| lines.lacks_one(**state)) {
            let is_gap = |&&cell: &&Cell| !lines.counts_for(Seat(seat as u8), mirror.occupant(cell));
            let Some(&cell) = lines.cells_of(stretch).iter().find(is_gap) else { continue };
            match threats.iter_mut().find(|known| known.cell == cell) {
                Some(known) => known.owners[seat] = true,
                None => {
                    let spot = state.grid().spot(cell);
                    threats.push(Threat { column: spot.column, row: spot.row, cell, owners: [seat == 0, seat == 1] });
                }
            }
        }
    }
    threats.sort_unstable_by_key(|threat| (threat.column, threat.row));
    threats
}

/// Play never gets past a threat that is timely, or to the cell above a rival's threat.
fn count_column(state: &State, column: &[Threat], tallies: &mut [Columns; 2]) {
    let mut has_untimely = [false; 2];
    for threat in column {
        let owners_at =
            |row: i32| column.iter().find(|other| other.row == row).map_or([false; 2], |other| other.owners);
        let below = owners_at(threat.row - 1);
        let is_live = |seat: usize| threat.owners[seat] && !below[1 - seat];
        let taker = taker_of(state, threat.cell);
        for seat in (0..2).filter(|&seat| is_live(seat)) {
            let is_stacked = owners_at(threat.row + 1)[seat] && !threat.owners[1 - seat];
            tallies[seat].stacked += usize::from(is_stacked);
        }
        if is_live(taker) {
            match threat.owners[1 - taker] {
                true => tallies[taker].shared += 1,
                false => tallies[taker].timely += 1,
            }
            break;
        }
        has_untimely[1 - taker] |= is_live(1 - taker);
    }
    for (tally, has_one) in tallies.iter_mut().zip(has_untimely) {
        tally.untimely += usize::from(has_one);
    }
}

/// The index of the seat that would fill a cell, if all that is not above it were filled first.
fn taker_of(state: &State, cell: Cell) -> usize {
    let above = state.grid().ray(cell, Offset::FORWARD).count();
    let moves_before = state.pieces.free().len().saturating_sub(above + 1);
    (state.turn().mover.index() + moves_before) % 2
}
