//! Two pieces of different seats that one event names together, as each reader knew them then.

use serde::Serialize;

use crate::state::{Perspective, PieceId, Seat, State, Viewer};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fighter {
    owner: String,
    /// `None` if the reader does not know it.
    kind: Option<String>,
    at: String,
    /// Whether the reader knows that it has left the board in the same step.
    fell: bool,
}

#[derive(Clone, PartialEq)]
pub struct Fight {
    pieces: [PieceId; 2],
    /// Only for those who saw both.
    sights: Vec<(Viewer, [Fighter; 2])>,
}

fn fighter(seen: Perspective, id: PieceId) -> Option<Fighter> {
    let piece = Some(&seen.state.pieces[id]).filter(|piece| seen.sees_piece(piece))?;
    let schema = seen.schema();
    Some(Fighter {
        owner: schema.seat(piece.owner?).name.clone(),
        kind: seen.known_kind(id).map(|kind| schema.kind(kind).name.clone()),
        at: schema.grid.name(piece.cell?),
        fell: false,
    })
}

impl Fight {
    pub fn between(state: &State, pieces: [PieceId; 2]) -> Option<Self> {
        let [one, other] = pieces.map(|id| state.pieces[id].owner);
        if one == other {
            return None;
        }
        let viewers = state.schema.all_seats().iter().map(Some).chain([Some(Seat::WATCHER), None]);
        let sight = |viewer| {
            let [one, other] = pieces.map(|id| fighter(state.seen_by(viewer), id));
            Some((viewer, [one?, other?]))
        };
        Some(Self { pieces, sights: viewers.filter_map(sight).collect() })
    }

    /// Notes who has fallen, once the step is over. In fog a rival's piece may have fallen out of sight.
    pub fn conclude(&mut self, state: &State) {
        for (viewer, fighters) in &mut self.sights {
            let is_foggy = state.seen_by(*viewer).is_foggy();
            for (fighter, id) in fighters.iter_mut().zip(self.pieces) {
                let piece = &state.pieces[id];
                fighter.fell = piece.cell.is_none() && (!is_foggy || piece.owner == *viewer);
            }
        }
    }

    pub fn seen_by(&self, viewer: Viewer) -> Option<&[Fighter; 2]> {
        self.sights.iter().find(|(reader, _)| *reader == viewer).map(|(_, fighters)| fighters)
    }
}
