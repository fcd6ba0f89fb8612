//! Where the action is. On a large board, moves there are tried before the others.

use std::cell::OnceCell;

use crate::board::{Cell, Grid};
use crate::engine::Simulator;
use crate::rules::Goal;
use crate::state::{KindId, Seat, State, mix};

/// How many of the cells that are pointed out count, the first most.
const MOST_POINTED_OUT: usize = 8;
const POINTED_OUT: f32 = 24.0;
/// For a stretch that lacks one piece of a winning line. Each further piece that it lacks divides this by four.
const ALMOST_A_LINE: f32 = 64.0;
const GOAL_REGION: f32 = 3.0;
const RIVALS_PIECE: f32 = 1.0;
const OWN_PIECE: f32 = 0.6;
/// Gives an empty board a place to begin.
const CENTRE: f32 = 0.3;
/// How much of a cell's heat reaches those that are 0, 1 and 2 steps away.
const SPREAD: [f32; 3] = [1.0, 0.4, 0.1];

/// Good for one position. It is worked out only if a move has too many forms to try them all.
pub struct Focus {
    pointed_out: Vec<Cell>,
    seed: u64,
    heat: OnceCell<Vec<f32>>,
}

impl Focus {
    pub fn new(pointed_out: impl Iterator<Item = Cell>, seed: u64) -> Self {
        Self { pointed_out: pointed_out.take(MOST_POINTED_OUT).collect(), seed, heat: OnceCell::new() }
    }

    /// Cells that are equally near the action get a random order.
    pub fn heat(&self, simulator: &Simulator, cell: Cell) -> f32 {
        let jitter = (mix(&[self.seed ^ u64::from(cell.0)]) >> 48) as f32 * 1e-7;
        self.heat.get_or_init(|| self.heat_map(simulator))[cell.index()] + jitter
    }

    fn heat_map(&self, simulator: &Simulator) -> Vec<f32> {
        let state = simulator.state();
        let grid = state.grid();
        let mover = state.turn().mover;
        let mut heat = vec![0.0; grid.area()];
        simulator.charge(grid.area() / 16 + 12 * state.pieces.occupied().len());
        for (rank, &cell) in self.pointed_out.iter().enumerate() {
            warm(&mut heat, grid, cell, POINTED_OUT / (1 + rank) as f32);
        }
        for seat in state.order.in_play().iter() {
            let warmth = if state.teams().are_rivals(mover, Some(seat)) { RIVALS_PIECE } else { OWN_PIECE };
            state.pieces.cells_of(seat).iter().for_each(|cell| warm(&mut heat, grid, cell, warmth));
            for goal in &simulator.rules().goals {
                match goal {
                    Goal::Line { length, kind } => warm_lines(&mut heat, &state, seat, *length, *kind),
                    Goal::Region(regions) => {
                        let region = &state.schema.regions[regions[seat.index()]];
                        region.cells.iter().for_each(|cell| heat[cell.index()] += GOAL_REGION);
                    }
                    Goal::Connection(_) | Goal::Survival | Goal::FullBoard => {}
                }
            }
        }
        if let Some(centre) = grid.at(grid.extent().middle()) {
            warm(&mut heat, grid, centre, CENTRE);
        }
        heat
    }
}

fn warm(heat: &mut [f32], grid: &Grid, source: Cell, warmth: f32) {
    for cell in grid.around(source, SPREAD.len() as i32 - 1) {
        heat[cell.index()] += warmth * SPREAD[grid.distance(source, cell) as usize];
    }
}

/// Warms what each of a seat's lines lacks. A cell may be taken or closed, since a special move may not mind that.
fn warm_lines(heat: &mut [f32], state: &State, seat: Seat, length: usize, kind: Option<KindId>) {
    let grid = state.grid();
    let pieces = &state.pieces;
    let counts = |cell: Cell| {
        pieces.cells_of(seat).contains(cell)
            && pieces.at(cell).is_some_and(|id| kind.is_none_or(|kind| pieces[id].kind == kind))
    };
    let mut line = Vec::new();
    for first in pieces.cells_of(seat).iter().filter(|&cell| counts(cell)) {
        for &axis in grid.tiling().axes() {
            // Each stretch is found once, from the first of the seat's pieces in it.
            line.clear();
            line.extend(grid.ray(first, axis.reversed()).take(length - 1).take_while(|&cell| !counts(cell)));
            line.reverse();
            line.extend([first].into_iter().chain(grid.ray(first, axis)).take(length));
            for stretch in line.windows(length) {
                let gaps = || stretch.iter().filter(|&&cell| !counts(cell));
                let lacking = gaps().count().clamp(1, 12) as u32;
                gaps().for_each(|gap| heat[gap.index()] += ALMOST_A_LINE / 4u32.pow(lacking - 1) as f32);
            }
        }
    }
}
