//! On a small board whose pieces attack: what the mover's rivals attack, and where they are most worth attacking.

use crate::board::Bits;
use crate::engine::Simulator;
use crate::mechanics::Ground;
use crate::state::KindId;

pub struct Threats {
    /// The mover's.
    pub ground: Ground,
    pub attacked: Bits,
    /// The rivals' pieces of the first kind that is a landmark.
    pub landmarks: Bits,
}

impl Threats {
    pub fn to_the_mover(simulator: &Simulator, landmark: Option<KindId>) -> Option<Self> {
        let state = simulator.state();
        let attacks = &simulator.rules().reaches.attacks;
        state.grid().as_small().filter(|_| attacks.kinds != 0)?;
        let mover = state.turn().mover;
        let mut threats = Self { ground: Ground::for_seat(&state, mover), attacked: 0, landmarks: 0 };
        for rival in state.order.in_play().minus(state.teams().of(mover)).iter() {
            let ground = Ground::for_seat(&state, rival);
            for cell in state.pieces.cells_of(rival).iter() {
                let Some(piece) = state.pieces.at(cell) else { continue };
                threats.attacked |= attacks.targets(state.seen_by(None), &ground, piece);
                threats.landmarks |= Bits::from(Some(state.pieces[piece].kind) == landmark) << cell.0;
            }
            simulator.charge(state.pieces.cells_of(rival).len());
        }
        Some(threats)
    }
}
