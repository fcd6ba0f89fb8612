//! The tree of an information-set search: its statistics, how a move is selected, and how a result is backed up.
//!
//! A node is what the bot would know after some moves. Its edges are the mover's moves, and its children are keyed by
//! what the bot would see happen, so a fight that is won and one that is lost lead to different nodes.
//!
//! Each edge has two values. One is the mean of the simulations through it. The other is the minimax of the estimates
//! below it, which notices a single refutation long before the mean does.

use rustc_hash::FxHashMap;

use crate::bots::rewards::{self, DRAW, Rewards};
use crate::state::{Move, Seat};

/// Keeps the tree within about 60 MB.
const MOST_EDGES: usize = 500_000;
/// The weight of exploration, as a multiple of how far rewards usually are from their mean.
const EXPLORATION: f32 = 1.6;
const LEAST_SPREAD: f32 = 0.002;
/// After this many visits, a hint's score counts for about two thirds of what it did.
const FADING: f32 = 100.0;
/// A move's advantage in playouts understates what it gains by being made at once.
const TRUST_IN_ADVANTAGE: f32 = 2.0;
/// After this many visits it counts for half.
const ADVANTAGE_HALVES: f32 = 20.0;

pub type NodeId = usize;

pub struct Edge {
    pub action: Move,
    pub is_special: bool,
    /// What the game's hints make of it, as a reward.
    pub bias: f32,
    /// How much better than usual the mover has done in the playouts that had this move.
    pub advantage: f32,
    pub visits: u32,
    /// In how many of its node's visits it could have been played.
    pub availability: u32,
    /// The sum of the mover's rewards.
    total: f32,
    /// The bot's reward, if both sides play the best moves found.
    minimax: f32,
    /// Whether that is the game's result under best play.
    pub is_proven: bool,
    /// Whether the same move may turn out in different ways.
    pub is_chancy: bool,
    pub last_seen: Option<u64>,
}

/// What a simulation, or a glance, found.
#[derive(Clone, Copy)]
pub struct Finding {
    pub rewards: Rewards,
    /// The bot's reward by the evaluation alone.
    pub estimate: f32,
    pub is_proven: bool,
}

impl Edge {
    pub fn new(action: Move, is_special: bool, bias: f32) -> Self {
        let total = 0.0;
        let minimax = DRAW;
        Self {
            action,
            is_special,
            bias,
            advantage: 0.0,
            visits: 0,
            availability: 0,
            total,
            minimax,
            is_proven: false,
            is_chancy: false,
            last_seen: None,
        }
    }

    pub fn record(&mut self, mover: Seat, finding: &Finding) {
        self.visits += 1;
        self.total += finding.rewards[mover.index()];
        self.minimax += (finding.estimate - self.minimax) / if self.is_chancy { self.visits as f32 } else { 1.0 };
        self.is_proven = finding.is_proven && !self.is_chancy;
    }

    /// The mover's reward by minimax.
    pub fn best_play(&self, is_bots_side: bool) -> f32 {
        if is_bots_side { self.minimax } else { 1.0 - self.minimax }
    }

    /// What is believed of the move beforehand counts for less, the more that it has been tried.
    pub fn fading_bias(&self) -> f32 {
        let visits = self.visits as f32;
        self.bias / (1.0 + visits / FADING).sqrt()
            + TRUST_IN_ADVANTAGE * self.advantage / (1.0 + visits / ADVANTAGE_HALVES)
    }
}

pub struct Node {
    pub mover: Seat,
    pub is_bots_side: bool,
    pub edges: Vec<Edge>,
    pub visits: u32,
    /// How many moves of each sort were asked for when it was last widened.
    pub allowance: usize,
    /// Whether every legal move has an edge.
    pub is_complete: bool,
}

impl Node {
    pub fn new(mover: Seat, is_bots_side: bool) -> Self {
        Self { mover, is_bots_side, edges: Vec::new(), visits: 0, allowance: 0, is_complete: false }
    }

    /// The bot's reward under best play, and whether that is proven. A special move is a secret until it is played,
    /// and so is no part of anybody's best play.
    pub fn solve(&self) -> Option<(f32, bool)> {
        let value = |edge: &Edge| edge.best_play(self.is_bots_side);
        let tried = self.edges.iter().filter(|edge| edge.visits > 0 && !edge.is_special);
        let best = tried.max_by(|a, b| value(a).total_cmp(&value(b)))?;
        let is_exhausted = || self.is_complete && self.edges.iter().all(|edge| edge.is_proven);
        Some((best.minimax, best.is_proven && (rewards::is_win(value(best)) || is_exhausted())))
    }
}

pub struct Tree {
    pub nodes: Vec<Node>,
    children: FxHashMap<(NodeId, u64), NodeId>,
    edges: usize,
    /// The share of an edge's value that is its minimax, and not its mean.
    pub trust_in_minimax: f32,
    /// The mean of the bot's rewards so far, and their mean distance from it.
    mean: f32,
    spread: f32,
    simulations: u32,
}

impl Tree {
    pub const ROOT: NodeId = 0;

    pub fn new(root: Node, trust_in_minimax: f32) -> Self {
        let children = FxHashMap::default();
        Self { nodes: vec![root], children, edges: 0, trust_in_minimax, mean: DRAW, spread: 0.0, simulations: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.edges + 2 * self.nodes.len() >= MOST_EDGES
    }

    pub fn add_edge(&mut self, node: NodeId, edge: Edge) {
        self.edges += 1;
        self.nodes[node].edges.push(edge);
    }

    pub fn child(&self, parent: NodeId, seen: u64) -> Option<NodeId> {
        self.children.get(&(parent, seen)).copied()
    }

    pub fn add_child(&mut self, parent: NodeId, seen: u64, child: Node) -> NodeId {
        self.children.insert((parent, seen), self.nodes.len());
        self.nodes.push(child);
        self.nodes.len() - 1
    }

    /// What an edge that has been visited is worth to its mover.
    pub fn value(&self, node: &Node, edge: &Edge) -> f32 {
        let trust = if edge.is_proven { 1.0 } else { self.trust_in_minimax };
        trust * edge.best_play(node.is_bots_side) + (1.0 - trust) * edge.total / edge.visits.max(1) as f32
    }

    pub fn spread(&self) -> f32 {
        self.spread.max(LEAST_SPREAD)
    }

    /// The available edge with the best upper confidence bound, of those that have been visited; and its value.
    pub fn most_hopeful(&self, node: NodeId, is_available: impl Fn(usize) -> bool) -> Option<(usize, f32)> {
        let node = &self.nodes[node];
        let exploration = EXPLORATION * self.spread();
        let mut best: Option<(f32, usize, f32)> = None;
        for (index, edge) in
            node.edges.iter().enumerate().filter(|(index, edge)| edge.visits > 0 && is_available(*index))
        {
            let value = self.value(node, edge);
            let hope = match edge.is_proven {
                true if rewards::is_win(value) => 100.0,
                true => 0.0,
                false => edge.fading_bias() + exploration * (logarithm(edge.availability) / edge.visits as f32).sqrt(),
            };
            best = best.filter(|(top, ..)| *top >= value + hope).or(Some((value + hope, index, value)));
        }
        best.map(|(_, index, value)| (index, value))
    }

    /// Counts a simulation's reward for the bot towards the spread.
    pub fn note_reward(&mut self, reward: f32) {
        self.simulations += 1;
        self.mean += (reward - self.mean) / self.simulations as f32;
        self.spread += ((reward - self.mean).abs() - self.spread) / self.simulations as f32;
    }
}

/// The natural logarithm of one more than a count, roughly. It is quick, and the same on every machine.
fn logarithm(count: u32) -> f32 {
    let doublings = (count + 1).ilog2();
    (doublings as f32 + (count + 1) as f32 / (1u32 << doublings) as f32 - 1.0) * std::f32::consts::LN_2
}
