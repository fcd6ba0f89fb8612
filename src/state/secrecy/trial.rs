//! A position on which a move is being tried for one seat.
//!
//! It is the true position, so that the pieces and tables which a script holds stay the same ones. What the seat does
//! not know to be there is taken away. The secrets that it does know to be there stay, and nothing may read them.

use crate::state::parts::pieces::Traces;
use crate::state::{Checkpoint, Piece, PieceId, Seat, SeatSet, Slot, State, Value, Visibility};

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
            make_guises_true(state, viewer);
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
    let in_fog = state.pieces.standing(None).take_while(|_| seen.is_foggy());
    let pieces: Vec<_> = in_fog.filter(|&id| !seen.sees_piece(&state.pieces[id])).collect();
    let marks: Vec<_> = state.marks.0.iter().filter(|(_, seen)| !seen.contains(viewer)).map(|(key, _)| *key).collect();
    let edges: Vec<_> =
        state.edges.all().filter(|(_, edge)| !edge.seen.contains(viewer)).map(|(ends, _)| ends).collect();
    for id in pieces {
        state.pieces.remove(id);
    }
    for key in marks {
        state.marks.remove(key);
    }
    for (a, b) in edges {
        state.edges.remove(a, b);
    }
}

/// Makes each piece that deceives the viewer what it seems to be.
fn make_guises_true(state: &mut State, viewer: Seat) {
    for id in (0..state.pieces.count() as u32).map(PieceId) {
        let Some(kind) = state.seen_by(Some(viewer)).deceiving_guise(id) else { continue };
        state.pieces.change(id, |piece| *piece = Piece { kind, known: SeatSet::ALL, guise: None, ..*piece });
        for index in 0..state.schema.piece_vars.len() {
            if state.schema.piece_vars[index].visible == Visibility::Known {
                state.reset_var(Slot::Piece(id, index));
            }
        }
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
