//! The tree of a RAVE search, and how a move is selected in it.
//!
//! Each edge has two means. One is of the simulations that made its move there. The other is of those that made it at
//! any later time, all moves as first (AMAF), which is cruder but comes far sooner.

use crate::board::Cell;
use crate::state::{Move, Seat};

/// Keeps the tree within about 60 MB.
const MOST_EDGES: usize = 500_000;
/// After about this many visits, an edge's own mean counts for as much as the other.
const EQUIVALENCE: f32 = 600.0;
/// The weight of the policy, which fades as an edge is visited.
const EXPLORATION: f32 = 0.3;
/// Each AMAF mean begins with this many results.
const FIRST_RESULTS: f32 = 10.0;

pub type NodeId = usize;

#[derive(Clone, Copy, Default)]
pub struct Mean {
    pub total: f32,
    pub count: f32,
}

impl Mean {
    #[inline]
    pub fn add(&mut self, reward: f32) {
        self.total += reward;
        self.count += 1.0;
    }

    #[inline]
    pub fn value(self) -> f32 {
        self.total / self.count.max(1.0)
    }
}

pub struct Edge {
    pub action: Move,
    /// Where it places a piece, if it does.
    pub cell: Option<Cell>,
    /// Its chance by the policy.
    prior: f32,
    pub own: Mean,
    pub amaf: Mean,
    pub child: Option<NodeId>,
    /// Set once a check has refused it.
    pub is_illegal: bool,
}

impl Edge {
    /// `start` is the reward that it is expected to bring.
    pub fn new(action: Move, cell: Option<Cell>, prior: f32, start: f32) -> Self {
        let amaf = Mean { total: start * FIRST_RESULTS, count: FIRST_RESULTS };
        Self { action, cell, prior, own: Mean::default(), amaf, child: None, is_illegal: false }
    }

    #[inline]
    pub fn value(&self) -> f32 {
        let visits = self.own.count;
        let trust_in_amaf = self.amaf.count / (self.amaf.count + visits + self.amaf.count * visits / EQUIVALENCE);
        trust_in_amaf * self.amaf.value() + (1.0 - trust_in_amaf) * self.own.value()
    }
}

pub struct Junction {
    pub player: Seat,
    pub edges: Vec<Edge>,
    pub visits: f32,
}

impl Junction {
    /// The index of the edge to follow; `None` if none is legal.
    pub fn select(&self) -> Option<usize> {
        let exploration = EXPLORATION * (1.0 + self.visits).sqrt();
        let mut best = None;
        for (index, edge) in self.edges.iter().enumerate().filter(|(_, edge)| !edge.is_illegal) {
            let hope = edge.value() + exploration * edge.prior / (1.0 + edge.own.count);
            if best.is_none_or(|(top, _)| hope > top) {
                best = Some((hope, index));
            }
        }
        best.map(|(_, index)| index)
    }
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Junction>,
    edges: usize,
}

impl Tree {
    pub const ROOT: NodeId = 0;

    pub fn is_full(&self) -> bool {
        self.edges >= MOST_EDGES
    }

    pub fn add(&mut self, player: Seat, edges: Vec<Edge>) -> NodeId {
        self.edges += edges.len();
        self.nodes.push(Junction { player, edges, visits: 0.0 });
        self.nodes.len() - 1
    }
}
