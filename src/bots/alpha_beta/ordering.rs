//! The order in which moves are tried: good captures, then killer moves, and then by the policy and by history.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::node::Node;
use crate::bots::policy::shortlist::Scored;
use crate::state::Move;

/// All these are on the scale of the policy's scores.
const CAPTURE: f32 = 100.0;
const KILLER: f32 = 50.0;
const MOST_FROM_HISTORY: f32 = 3.0;

/// A short name for a move.
#[derive(Clone, Copy, PartialEq)]
pub struct MoveId(NonZeroU32);

impl MoveId {
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Default)]
pub struct Ordering {
    ids: FxHashMap<Move, MoveId>,
    moves: Vec<Move>,
    /// For each move and each side, from -1 to 1: how it has done lately at cutting a search short.
    history: Vec<[f32; 2]>,
    /// For each ply, the last two quiet moves that cut a search short there.
    killers: Vec<[Option<MoveId>; 2]>,
}

impl Ordering {
    #[inline]
    fn id_of(&mut self, action: &Move) -> MoveId {
        if let Some(&id) = self.ids.get(action) {
            return id;
        }
        let id = MoveId(NonZeroU32::MIN.saturating_add(self.moves.len() as u32));
        self.ids.insert(action.clone(), id);
        self.moves.push(action.clone());
        self.history.push([0.0; 2]);
        id
    }

    pub fn action(&self, id: MoveId) -> Move {
        self.moves[id.index()].clone()
    }

    pub fn killers(&self, ply: usize) -> [Option<MoveId>; 2] {
        self.killers.get(ply).copied().unwrap_or_default()
    }

    /// The best comes last. `gain` says what a move wins, if it is a capture that looks sound.
    pub fn sort(
        &mut self,
        moves: &[Scored],
        side: bool,
        ply: usize,
        gain: impl Fn(&Move) -> Option<f32>,
    ) -> Vec<MoveId> {
        let killers = self.killers(ply);
        let mut sorted = Vec::with_capacity(moves.len());
        for Scored { action, score } in moves {
            let id = self.id_of(action);
            let bonus = match gain(action) {
                Some(gain) => CAPTURE + 10.0 * gain,
                None if killers.contains(&Some(id)) => KILLER,
                None => MOST_FROM_HISTORY * self.history[id.index()][usize::from(side)],
            };
            sorted.push((score + bonus, id));
        }
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
        sorted.into_iter().map(|(_, id)| id).collect()
    }

    /// Notes the quiet move that has cut a search short, and those that were tried before it in vain.
    pub fn note_cutoff(&mut self, best: MoveId, earlier: &[MoveId], side: bool, node: Node) {
        let Node { ply, depth, .. } = node;
        if self.killers.len() <= ply {
            self.killers.resize(ply + 1, [None; 2]);
        }
        if self.killers[ply][0] != Some(best) {
            self.killers[ply] = [Some(best), self.killers[ply][0]];
        }
        let step = ((depth * depth) as f32 / 64.0).min(0.5);
        for (id, aim) in earlier.iter().map(|&id| (id, -1.0)).chain([(best, 1.0)]) {
            let history = &mut self.history[id.index()][usize::from(side)];
            *history += step * (aim - *history);
        }
    }
}
