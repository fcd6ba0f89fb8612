//! A position on which a move is being tried for one seat.
//!
//! It is the true position, so that the pieces and tables which a script holds stay the same ones. What the seat does
//! not know to be there is taken away. The secrets that it does know to be there stay, and nothing may read them.

use crate::state::parts::pieces::Traces;
use crate::state::{Checkpoint, PieceId, Seat, SeatSet, Slot, State, Value, Visibility};

pub struct Trial {
    before: Checkpoint,
    /// Those of the move that was being made.
    traces: Traces,
    blindfolded: SeatSet,
}

impl Trial {
    pub fn begin(state: &mut State, viewer: Seat, has_secrets: bool) -> Self {
        let trial = Self {
            before: state.checkpoint(),
            traces: std::mem::take(&mut state.pieces.traces),
            blindfolded: std::mem::replace(&mut state.blindfolded, SeatSet::of(Some(viewer))),
        };
        if has_secrets {
            remove_unseen(state, viewer);
            erase_private_values(state, viewer);
            state.pieces.traces = Traces::default();
        }
        trial
    }

    /// Leaves the position as it was found.
    pub fn end(self, state: &mut State) {
        state.roll_back(self.before);
        state.pieces.traces = self.traces;
        state.blindfolded = self.blindfolded;
    }
}

fn remove_unseen(state: &mut State, viewer: Seat) {
    let seen = state.seen_by(Some(viewer));
    let in_fog = state.pieces.occupied().iter().take_while(|_| seen.is_foggy());
    let cells: Vec<_> = in_fog.filter(|&cell| seen.piece_at(cell).is_none()).collect();
    let marks: Vec<_> = state.marks.0.iter().filter(|(_, seen)| !seen.contains(viewer)).map(|(key, _)| *key).collect();
    let edges: Vec<_> =
        state.edges.0.iter().filter(|(_, edge)| !edge.seen.contains(viewer)).map(|(ends, _)| *ends).collect();
    for cell in cells {
        state.pieces.clear(cell);
    }
    for key in marks {
        state.marks.remove(key);
    }
    for (a, b) in edges {
        state.edges.remove(a, b);
    }
}

/// The viewer would see these, if the move gave it their piece.
fn erase_private_values(state: &mut State, viewer: Seat) {
    for index in 0..state.schema.piece_vars.len() {
        if state.schema.piece_vars[index].visible != Visibility::Owner {
            continue;
        }
        for id in (0..state.pieces.count() as u32).map(PieceId) {
            if state.pieces[id].owner != Some(viewer) {
                state.vars.set(Slot::Piece(id, index), Value::Nil);
            }
        }
    }
}
