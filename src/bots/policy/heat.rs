//! In a game that is won by a line: how much the lines through each cell promise, to the mover and to its rivals.

use crate::board::Cell;
use crate::bots::value::lines::Lines;
use crate::bots::value::mirror::Mirror;
use crate::engine::Simulator;
use crate::state::Seat;

/// Heat is told in this many degrees, each twice the one before. The first is none at all.
pub const DEGREES: usize = 12;
const FAINTEST: f32 = 0.004;

#[derive(Default)]
pub struct Heat {
    /// For each cell, the mover's and then its rivals'. It is empty in a game without lines.
    amounts: Vec<[f32; 2]>,
    degrees: Vec<[u8; 2]>,
    /// Those that have any.
    cells: Vec<Cell>,
}

impl Heat {
    /// `states` gives the state of each stretch for a seat.
    pub fn measure<'a>(
        &mut self,
        simulator: &Simulator,
        lines: &Lines,
        mirror: &Mirror,
        states: impl Fn(Seat) -> &'a [u32],
    ) {
        let state = simulator.state();
        self.amounts.resize(state.grid().area(), [0.0; 2]);
        self.degrees.resize(state.grid().area(), [0; 2]);
        for cell in self.cells.drain(..) {
            self.amounts[cell.index()] = [0.0; 2];
            self.degrees[cell.index()] = [0; 2];
        }
        for seat in state.order.in_play().iter() {
            let whose = usize::from(state.teams().are_rivals(state.turn().mover, Some(seat)));
            let states = states(seat);
            for piece in
                state.pieces.cells_of(seat).iter().filter(|&cell| lines.counts_for(seat, mirror.occupant(cell)))
            {
                simulator.charge(lines.through(piece).len() / 2);
                for &stretch in lines.through(piece).iter().filter(|&&stretch| lines.is_open(states[stretch as usize]))
                {
                    let promise = lines.promise_for_each_piece(states[stretch as usize]);
                    lines.cells_of(stretch).iter().for_each(|&cell| self.warm(cell, whose, promise));
                }
            }
        }
        for cell in &self.cells {
            let degree = |amount: f32| (1 + (amount / FAINTEST) as u32).ilog2().min(DEGREES as u32 - 1) as u8;
            self.degrees[cell.index()] = self.amounts[cell.index()].map(degree);
        }
    }

    #[inline(always)]
    fn warm(&mut self, cell: Cell, whose: usize, promise: f32) {
        let amounts = &mut self.amounts[cell.index()];
        if *amounts == [0.0; 2] {
            self.cells.push(cell);
        }
        amounts[whose] += promise;
    }

    pub fn hottest(&self, most: usize) -> Vec<Cell> {
        let mut cells = self.cells.clone();
        if cells.len() > most {
            let total = |cell: &Cell| self.amounts[cell.index()].iter().sum::<f32>();
            cells.select_nth_unstable_by(most, |a, b| total(b).total_cmp(&total(a)));
            cells.truncate(most);
        }
        cells
    }

    /// The mover's degree, and then its rivals'.
    #[inline(always)]
    pub fn degrees(&self, cell: Cell) -> [usize; 2] {
        self.degrees.get(cell.index()).map_or([0; 2], |degrees| degrees.map(usize::from))
    }
}
