//! What each of the rivals' hidden pieces is likely to be.
//!
//! Each piece has a weight for each kind: that of the game's `likely` hooks, and less for a kind that would not have
//! behaved as it has. Sinkhorn's scaling then makes those into chances, whose sums agree with what is unseen.

use super::fights::{Fighter, Fights};
use crate::bots::secrets::beliefs::{Beliefs, Hidden};
use crate::state::{KindId, PieceId, Seat, State};

const ROUNDS: usize = 16;
/// How often a piece goes up to one that would beat it, against one that it need not fear. That is a bluff.
const BLUFFING: f32 = 0.15;
/// How often it leaves one that it would beat, against one that it would not.
const FEIGNING: f32 = 0.35;
/// In logits: how much likelier a piece that nothing beats is to have moved than one that everything beats.
const EAGERNESS: f32 = 2.0;
/// A smaller chance is left out, to save time.
const NEGLIGIBLE: f32 = 0.002;

/// Kinds with their chances.
pub type Identity = Vec<(KindId, f32)>;

pub struct Identities {
    /// First that of each kind, as it is when it is known.
    all: Vec<Identity>,
    /// The place among those of each hidden piece.
    of_pieces: Vec<Option<usize>>,
    /// For each seat, that of a piece which is somewhere in the fog.
    of_strangers: Vec<usize>,
}

impl Identities {
    /// The state must be the view that the beliefs are about.
    pub fn new(state: &State, beliefs: &Beliefs, fights: &Fights) -> Self {
        let kinds = state.schema.kinds.len();
        let mut identities = Self {
            all: (0..kinds).map(|kind| vec![(kind as KindId, 1.0)]).collect(),
            of_pieces: vec![None; state.pieces.count()],
            of_strangers: Vec::new(),
        };
        for seat in state.schema.all_seats().iter() {
            let counts: Vec<f32> = (0..kinds).map(|kind| beliefs.unseen(seat, kind as KindId) as f32).collect();
            let hidden = beliefs.hidden_pieces(seat);
            let weights = hidden.iter().map(|piece| weights(state, piece, fights)).collect();
            for (piece, chances) in hidden.iter().zip(balanced(weights, &counts)) {
                identities.of_pieces[piece.id.0 as usize] = Some(identities.add(&chances));
            }
            let stranger = identities.add(&counts);
            identities.of_strangers.push(stranger);
        }
        identities
    }

    fn add(&mut self, weights: &[f32]) -> usize {
        let total: f32 = weights.iter().sum();
        let chances = (0..).zip(weights).map(|(kind, weight)| (kind, weight / total));
        let mut identity: Identity = chances.filter(|(_, chance)| *chance > NEGLIGIBLE).collect();
        identity.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.all.push(identity);
        self.all.len() - 1
    }

    /// The number of a hidden piece's identity. That of a known piece is its kind.
    pub fn number_of(&self, piece: PieceId, owner: Seat) -> usize {
        self.of_pieces.get(piece.0 as usize).copied().flatten().unwrap_or(self.of_strangers[owner.index()])
    }

    /// The likeliest kind is the first.
    #[inline]
    pub fn get(&self, number: usize) -> &Identity {
        &self.all[number]
    }
}

fn weights(state: &State, hidden: &Hidden, fights: &Fights) -> Vec<f32> {
    let piece = &state.pieces[hidden.id];
    let ground = piece.cell.map_or(0, |cell| fights.ground_of(state.terrain(cell)));
    let fate = |attacker, defender| fights.fate(Fighter { kind: attacker, ground }, Fighter { kind: defender, ground });
    let beats = |one, other| fate(one, other).is_some_and(|fate| fate.defender_falls - fate.attacker_falls > 0.5);
    let fails_against = |one, other| fate(one, other).is_none_or(|fate| fate.defender_falls < 0.5);
    let weight = |kind: KindId| {
        let mut weight = hidden.weight(kind);
        if piece.moved {
            weight *= libm::expf(EAGERNESS * (0.5 - fights.frailty_at_home(kind)));
        }
        if piece.conduct.approached.is_some_and(|other| fails_against(kind, other)) {
            weight *= BLUFFING;
        }
        if piece.conduct.left.is_some_and(|other| beats(kind, other)) {
            weight *= FEIGNING;
        }
        weight
    };
    (0..state.schema.kinds.len() as KindId).map(weight).collect()
}

/// Scales each kind's weights until its chances, over all the pieces, come to its count.
fn balanced(mut rows: Vec<Vec<f32>>, counts: &[f32]) -> Vec<Vec<f32>> {
    // Some of what is unseen may be off the board, or in the fog.
    let elsewhere = (counts.iter().sum::<f32>() - rows.len() as f32).max(0.0);
    let mut sizes = vec![1.0; rows.len()];
    sizes.push(elsewhere);
    rows.push(vec![1.0; counts.len()]);

    let mut scales: Vec<f32> = counts.iter().map(|&count| count.max(f32::EPSILON)).collect();
    for _ in 0..ROUNDS {
        let mut claims = vec![0.0; counts.len()];
        for (row, size) in rows.iter().zip(&sizes) {
            let total: f32 = row.iter().zip(&scales).map(|(weight, scale)| weight * scale).sum();
            for kind in 0..counts.len() {
                claims[kind] += size * row[kind] * scales[kind] / total;
            }
        }
        for kind in (0..counts.len()).filter(|&kind| claims[kind] > 0.0 && counts[kind] > 0.0) {
            scales[kind] = (scales[kind] * counts[kind] / claims[kind]).clamp(1e-9, 1e9);
        }
    }
    for row in &mut rows {
        row.iter_mut().zip(&scales).for_each(|(weight, scale)| *weight *= scale);
    }
    rows
}
