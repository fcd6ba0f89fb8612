//! Information-set Monte Carlo tree search: one tree of moves, and a fresh deal for each simulation.

use super::lookahead::{self, is_special};
use super::playout::{self, Playouts};
use super::{Dealer, candidates};
use crate::base::Result;
use crate::engine::Simulator;
use crate::state::{Generator, MOST_SEATS, Move, Seat};

/// The weight of exploration where a simulation ends in a win or a loss, and where it ends in an evaluation.
const EXPLORATION: f32 = 0.5;
const GUIDED_EXPLORATION: f32 = 0.12;
/// The weight, while a node is young, of how its move has fared in other positions.
const REPUTATION: f32 = 2.0;
/// What the game's most promising move gets over one that it does not list, before any evidence.
const PRIOR: f32 = 0.03;
/// A special move must do better than an ordinary one by this much, since it is used up.
const SPECIAL_COST: f32 = 0.02;
/// A win is worth a little less for each move that it is away.
const HASTE: f32 = 0.002;
/// Keeps the tree within about 60 MB.
const MOST_NODES: usize = 150_000;
const MOST_WAITING: usize = 400_000;

/// From 0 for a loss to 1 for a win, for each seat.
type Rewards = [f32; MOST_SEATS];

struct Node {
    action: Move,
    mover: Seat,
    prior: f32,
    visits: u32,
    total: f32,
    /// How many of its visits won the game at once.
    kills: u32,
    children: Vec<u32>,
    /// `None` until the search goes on from here.
    waiting: Option<candidates::Candidates>,
    /// The result under best play, where nothing is hidden or left to chance.
    proven: Option<Box<Rewards>>,
}

impl Node {
    fn new(action: Move, mover: Seat, prior: f32) -> Self {
        Self {
            action,
            mover,
            prior,
            visits: 0,
            total: 0.0,
            kills: 0,
            children: Vec::new(),
            waiting: None,
            proven: None,
        }
    }

    fn mean(&self) -> f32 {
        self.proven.as_ref().map_or(self.total / self.visits.max(1) as f32, |rewards| rewards[self.mover.index()])
    }

    fn is_sure_win(&self) -> bool {
        (self.visits > 0 && self.kills == self.visits) || (self.proven.is_some() && self.mean() > 0.75)
    }
}

struct Search<'a> {
    simulator: &'a Simulator<'a>,
    nodes: Vec<Node>,
    waiting: usize,
    dice: Generator,
    playouts: Playouts,
    is_guided: bool,
    /// Whether every simulation has met the same positions: no secrets, and no dice so far.
    is_exact: bool,
}

/// The simulator's position must be the dealer's view.
pub fn choose(simulator: &Simulator, dealer: &Dealer, simulations: u32, mut dice: Generator) -> Result<Option<Move>> {
    let Some(mover) = simulator.to_move() else { return Ok(None) };
    simulator.seed_advice(dice.number());
    if let Some(hook) = { &simulator.rules().phases[simulator.state().turn().phase as usize].bot } {
        for action in simulator.advice(hook)? {
            if simulator.is_legal(&action)? {
                return Ok(Some(action));
            }
        }
    }
    let mut found = candidates::find(simulator, true, &mut dice)?;
    if found.moves.len() < 2 {
        return found.moves.first().map_or_else(|| simulator.random_move(&mut dice), |only| Ok(Some(*only)));
    }
    simulator.trying(|| {
        dealer.deal(simulator, &mut dice)?;
        lookahead::hasten_winning_special(simulator, &mut found.moves)?;
        if found.is_complete {
            lookahead::drop_blunders(simulator, &mut found.moves, simulations)?;
        }
        Ok(())
    })?;
    let root = Node { waiting: Some(found), ..Node::new(Move::new(0), mover, 0.0) };
    let (is_guided, is_exact) = (!simulator.rules().hooks.evaluate.is_empty(), !simulator.rules().has_secrets);
    let mut search =
        Search { simulator, nodes: vec![root], waiting: 0, dice, playouts: Playouts::new(), is_guided, is_exact };
    let mut path = Vec::new();
    for _ in 0..simulations {
        simulator.check_cancelled()?;
        simulator.trying(|| dealer.deal(simulator, &mut search.dice).and_then(|()| search.simulate(&mut path)))?;
        if search.nodes[0].proven.is_some() {
            break;
        }
    }
    search.best().map_or_else(|| simulator.random_move(&mut search.dice), |action| Ok(Some(action)))
}

impl Search<'_> {
    fn simulate(&mut self, path: &mut Vec<u32>) -> Result<()> {
        let simulator = self.simulator;
        path.clear();
        path.push(0);
        let mut node = 0;
        while !simulator.is_over() && self.nodes[node].proven.is_none() && (node == 0 || self.nodes[node].visits > 0) {
            let Some(child) = self.select(node)? else { break };
            node = child;
            path.push(node as u32);
            simulator.play(&self.nodes[node].action)?;
            if self.is_exact && lookahead::has_rolled(simulator) {
                self.is_exact = false;
                self.nodes.iter_mut().for_each(|node| node.proven = None);
            }
        }
        if self.is_exact
            && self.nodes[node].visits == 0
            && let Some(action) = lookahead::win_in_one(simulator)?
        {
            let (mover, index) = (simulator.state().turn().mover, self.nodes.len());
            self.nodes[node].children.push(index as u32);
            self.nodes.push(Node::new(action, mover, 0.0));
            node = index;
            path.push(node as u32);
            simulator.play(&action)?;
        }
        let has_ended = simulator.is_over();
        let rewards = match &self.nodes[node].proven {
            Some(rewards) => **rewards,
            None => self.play_out(path.len())?,
        };
        if has_ended {
            let leaf = &mut self.nodes[node];
            leaf.kills += u32::from(rewards[leaf.mover.index()] > 0.75);
            leaf.proven = self.is_exact.then(|| Box::new(rewards));
        }
        for &index in path.iter().rev() {
            let node = &mut self.nodes[index as usize];
            node.visits += 1;
            node.total += rewards[node.mover.index()];
        }
        if !self.is_guided {
            let nodes = path[1..].iter().map(|&index| &self.nodes[index as usize]);
            self.playouts.learn(nodes.map(|node| (node.mover, node.action)), &rewards);
        }
        if self.nodes[node].proven.is_some() {
            path.iter().rev().skip(1).map_while(|&index| self.prove(index as usize)).for_each(drop);
        }
        Ok(())
    }

    /// A node is proven by a winning child, or by all of them.
    fn prove(&mut self, index: usize) -> Option<()> {
        let node = &self.nodes[index];
        let children = node.children.iter().map(|&child| &self.nodes[child as usize]);
        let best =
            children.clone().filter(|child| child.proven.is_some()).max_by(|a, b| a.mean().total_cmp(&b.mean()))?;
        let is_exhausted = node.waiting.as_ref().is_some_and(|waiting| waiting.is_complete && waiting.moves.is_empty());
        let is_settled = best.is_sure_win() || (is_exhausted && children.clone().all(|child| child.proven.is_some()));
        self.nodes[index].proven = Some(best.proven.clone().filter(|_| is_settled)?);
        Some(())
    }

    /// Another deal may have another seat to move here, or other legal moves.
    fn is_available(&self, parent: usize, action: &Move, mover: Seat) -> Result<bool> {
        Ok(self.is_exact
            || parent == 0
            || (self.simulator.to_move() == Some(mover) && self.simulator.is_legal(action)?))
    }

    fn select(&mut self, parent: usize) -> Result<Option<usize>> {
        let is_full = self.nodes.len() >= MOST_NODES || self.waiting >= MOST_WAITING;
        if self.nodes[parent].waiting.is_none() && !is_full {
            let found = candidates::find(self.simulator, false, &mut self.dice)?;
            self.waiting += found.moves.len();
            self.nodes[parent].waiting = Some(found);
        }
        let node = &self.nodes[parent];
        let spread =
            (node.visits.max(1) as f32).ln().sqrt() * if self.is_guided { GUIDED_EXPLORATION } else { EXPLORATION };
        let mut best: Option<(f32, usize)> = None;
        for &index in &node.children {
            let child = &self.nodes[index as usize];
            let hope = spread + REPUTATION * self.playouts.edge(child.mover, child.action);
            let bonus =
                if child.proven.is_some() { 0.0 } else { child.prior + hope / (child.visits.max(1) as f32).sqrt() };
            let score = if child.is_sure_win() { f32::INFINITY } else { child.mean() + bonus };
            if best.is_none_or(|(top, _)| score > top) && self.is_available(parent, &child.action, child.mover)? {
                best = Some((score, index as usize));
            }
        }
        // Below the root, a game that ranks its moves has them tried a few at a time.
        let is_ranked = node.waiting.as_ref().is_some_and(|waiting| waiting.promising > 0);
        let is_wide_enough = is_ranked && parent != 0 && node.children.len().pow(2) > node.visits as usize;
        let is_content =
            |score: f32| score.is_infinite() || (score > 0.25 && (is_wide_enough || self.has_enough_specials(parent)));
        if is_full || best.is_some_and(|(score, _)| is_content(score)) {
            return Ok(best.map(|(_, index)| index));
        }
        Ok(self.expand(parent, best.is_none())?.or(best.map(|(_, index)| index)))
    }

    /// A special move can have hundreds of forms. Tried once each, they would take the whole budget, and the luckiest
    /// would be played.
    fn has_enough_specials(&self, parent: usize) -> bool {
        let node = &self.nodes[parent];
        let next = node.waiting.as_ref().filter(|waiting| waiting.is_complete).and_then(|waiting| waiting.moves.last());
        let tried = || {
            node.children
                .iter()
                .filter(|&&child| is_special(self.simulator, &self.nodes[child as usize].action))
                .count()
        };
        let allowed = if parent == 0 { node.visits / 8 } else { node.visits.isqrt() / 2 };
        next.is_some_and(|action| is_special(self.simulator, action)) && tried() >= allowed as usize
    }

    fn expand(&mut self, parent: usize, is_needed: bool) -> Result<Option<usize>> {
        let (simulator, mover, rank) =
            (self.simulator, self.simulator.state().turn().mover, self.nodes[parent].children.len());
        let promising = self.nodes[parent].waiting.as_ref().map_or(0, |waiting| waiting.promising);
        let action = loop {
            match self.nodes[parent].waiting.as_mut().and_then(|waiting| waiting.moves.pop()) {
                Some(action) if self.is_available(parent, &action, mover)? => break Some(action),
                Some(_) => {}
                None if is_needed => break simulator.random_move(&mut self.dice)?,
                None => break None,
            }
        };
        let Some(action) = action else { return Ok(None) };
        let favour = if rank < promising { PRIOR * (0.5 + 0.5 / (1.0 + rank as f32 / 2.0)) } else { 0.0 };
        let cost = if is_special(simulator, &action) { SPECIAL_COST } else { 0.0 };
        let index = self.nodes.len();
        self.nodes[parent].children.push(index as u32);
        self.nodes.push(Node::new(action, mover, favour - cost));
        Ok(Some(index))
    }

    /// Plays to the end or, if the game can judge a position, asks it to.
    fn play_out(&mut self, depth: usize) -> Result<Rewards> {
        let simulator = self.simulator;
        if self.is_guided {
            playout::answer_questions(simulator, &mut self.dice)?;
        } else {
            self.playouts.play_to_end(simulator, &mut self.dice)?;
        }
        let (schema, mut rewards) = (simulator.schema(), [0.5; MOST_SEATS]);
        let winners = simulator.state().order.verdict().map(|verdict| verdict.winners);
        if let Some(winners) = winners.filter(|winners| !winners.is_empty()) {
            let delay = HASTE * depth.min(20) as f32;
            schema
                .all_seats()
                .iter()
                .for_each(|seat| rewards[seat.index()] = if winners.contains(seat) { 1.0 - delay } else { delay });
        } else if winners.is_none() && self.is_guided {
            let (playing, mut worth) = (simulator.state().order.in_play(), [0.0; MOST_SEATS]);
            playing
                .iter()
                .try_for_each(|seat| simulator.evaluate(seat).map(|value| worth[seat.index()] = value as f32))?;
            let team = |seat: Seat| schema.seat(seat).team.iter().map(|ally| worth[ally.index()]).sum::<f32>();
            for seat in schema.all_seats().iter() {
                let best_rival =
                    playing.iter().filter(|&other| schema.are_rivals(seat, Some(other))).map(team).reduce(f32::max);
                let lead = (team(seat) - best_rival.unwrap_or(0.0)).clamp(-1e6, 1e6);
                // Never as good as a win, and never flat, so that a bot that is far ahead still makes progress.
                rewards[seat.index()] =
                    if playing.contains(seat) { 0.5 + 0.45 * lead / (1.0 + lead.abs()) } else { 0.0 };
            }
        }
        Ok(rewards)
    }

    fn best(&self) -> Option<Move> {
        let merit = |node: &Node| {
            let standing = if node.is_sure_win() { 2 } else { i32::from(node.proven.is_none() || node.mean() > 0.25) };
            let is_by_value = standing != 1 || self.nodes[0].proven.is_some();
            (standing, if is_by_value { 0 } else { node.visits }, node.mean() + node.prior)
        };
        let children = self.nodes[0].children.iter().rev().map(|&child| &self.nodes[child as usize]);
        children
            .max_by(|a, b| merit(a).partial_cmp(&merit(b)).unwrap_or(std::cmp::Ordering::Equal))
            .map(|node| node.action)
    }
}
