//! Where a position is in the search, and how much of the search its moves get.

use crate::board::Cell;
use crate::engine::Simulator;
use crate::state::Move;

/// No line is searched further than this many moves.
pub const DEEPEST: usize = 100;
/// A free move costs no depth, so a turn has only this many.
const MOST_FREE_MOVES: u8 = 2;

#[derive(Clone, Copy)]
pub struct Node {
    /// How many more moves are to be searched. Below 1, only exchanges are.
    pub depth: i32,
    /// How many moves have led here.
    pub ply: usize,
    /// The last cell of the last of those.
    pub last: Option<Cell>,
    free_moves: u8,
}

impl Node {
    pub fn root(depth: i32) -> Self {
        Self { depth, ply: 0, last: None, free_moves: 0 }
    }

    pub fn after(self, simulator: &Simulator, action: &Move) -> Self {
        let is_free = simulator.rules().rule(action).free;
        let keeps_depth = is_free && self.may_move_freely() && self.depth > 0;
        Self {
            depth: if keeps_depth { self.depth } else { self.depth - 1 },
            ply: self.ply + 1,
            last: action.cells().last(),
            free_moves: if is_free { self.free_moves.saturating_add(1) } else { 0 },
        }
    }

    /// After a turn in which nothing was done, which is searched so much less deeply.
    pub fn after_no_move(self, reduction: i32) -> Self {
        Self {
            depth: (self.depth - 1 - reduction).max(self.depth.min(1) - 1),
            ply: self.ply + 1,
            last: None,
            free_moves: 0,
        }
    }

    pub fn shallower(self, by: i32) -> Self {
        Self { depth: self.depth - by, ..self }
    }

    pub fn may_move_freely(self) -> bool {
        self.free_moves < MOST_FREE_MOVES
    }

    /// Late move reduction: the later a quiet move comes, the less deeply it is searched at first.
    pub fn reduction(self, moves_before: usize) -> i32 {
        if self.depth < 3 || moves_before < 2 {
            return 0;
        }
        let doublings = |number: usize| (number * number).ilog2() as f32 / 2.0;
        let reduction = 0.5 + doublings(self.depth as usize) * doublings(moves_before) / 5.0;
        (reduction as i32).min(self.depth - 2)
    }

    /// Late move pruning: how many quiet moves are searched at all. A wide position has too many to list.
    pub fn most_quiet_moves(self, is_wide: bool) -> usize {
        let depth = self.depth.max(0) as usize;
        if is_wide { 3 + 2 * depth } else { 4 + 2 * depth * depth }
    }
}
