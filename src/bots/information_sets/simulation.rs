//! One simulation: down the tree to something new, an estimate of that, and back up.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::judge::Judge;
use super::observation::observe;
use super::playouts::Playouts;
use super::rivals;
use super::tree::{Edge, Finding, Node, NodeId, Tree};
use crate::base::Result;
use crate::bots::candidates::{self, Found, Occasion, Promising, is_special};
use crate::bots::focus::Focus;
use crate::bots::rewards::{self, DESPERATE, Rewards};
use crate::engine::Simulator;
use crate::state::{Generator, Move, Seat};

/// The share of minimax in an edge's value, where estimates do not swing with the deal.
const TRUST_IN_MINIMAX: f32 = 0.8;
/// A node that has no hints begins with this many moves of each sort.
const FIRST_ALLOWANCE: usize = 12;
/// A node that has hints looks beyond them, first at this many moves of each sort, and then at twice as many each time.
const FIRST_WIDENING: usize = 4;
/// A node is widened once it has had this many visits for each of its edges.
const VISITS_PER_EDGE: usize = 4;
/// How many promising moves a node begins with.
const FIRST_HINTED: usize = 12;
/// In the units of `evaluate`: what a special move must gain to be worth using up, where playouts judge it.
const SPECIAL_COST: f32 = 0.1;
/// The same for a move that does not end the turn, which a bot might otherwise repeat for ever.
const FREE_MOVE_COST: f32 = 0.001;
/// How far below the worst promising move an unlisted one begins.
const UNLISTED_COST: f32 = 0.01;
/// A promising move that is worse than so many of those costs does not drag the unlisted ones down with it.
const MOST_UNLISTED_COSTS: f32 = 4.0;
/// How many moves a simulation goes on for, past what is new, to reach the start of a turn.
const MOST_TO_FINISH: usize = 30;

const LONGEST_DESCENT: usize = 500;

/// A move that a simulation made. An imagined rival's has no edge.
struct Step {
    node: NodeId,
    edge: Option<usize>,
    /// If the bot played a special move here, what its rivals would have expected in place of it.
    expected: Option<Rewards>,
}

pub struct Explorer<'a> {
    pub tree: Tree,
    simulator: &'a Simulator<'a>,
    judge: &'a Judge,
    seat: Seat,
    /// Whether the others choose from their own views, and not by the tree.
    keeps_secrets: bool,
    /// Whether a result can be proven: nothing is hidden, and what one side wins the other loses.
    is_solvable: bool,
    exchange_rate: f32,
    playouts: Playouts,
    path: Vec<Step>,
}

impl<'a> Explorer<'a> {
    /// The simulator's position must be the bot's view, and `exchange_rate` is the judge's there.
    pub fn new(simulator: &'a Simulator<'a>, judge: &'a Judge, exchange_rate: f32) -> Self {
        let seat = simulator.state().turn().mover;
        let keeps_secrets = simulator.rules().has_secrets && rivals::keeps_secrets(simulator, seat);

        let swings_with_deal = keeps_secrets || simulator.rules().has_hidden_pieces;
        let trust = if swings_with_deal || !judge.is_direct() { 0.0 } else { TRUST_IN_MINIMAX };
        Self {
            tree: Tree::new(Node::new(seat, true), trust),
            simulator,
            judge,
            seat,
            keeps_secrets,
            is_solvable: rewards::is_solvable(simulator),
            exchange_rate,
            playouts: Playouts::default(),
            path: Vec::new(),
        }
    }

    /// Whether two simulations of one move may come out far apart, by the deal or by a playout's luck.
    pub fn is_noisy(&self) -> bool {
        self.keeps_secrets || self.judge.wants_playouts()
    }

    /// A glance is too hopeful to be averaged with simulations, since no rival has replied to it.
    pub fn forget_glances_at_root(&mut self) {
        for edge in self.tree.nodes[Tree::ROOT].edges.iter_mut().filter(|edge| !edge.is_proven) {
            *edge = Edge::new(edge.action.clone(), edge.is_special, edge.bias);
        }
    }

    /// Begins with one of the root's edges, in the position as it has been dealt.
    pub fn simulate(&mut self, first: usize, dice: &mut Generator) -> Result<()> {
        self.path.clear();
        let finding = self.descend(first, dice)?;
        self.tree.note_reward(finding.rewards[self.seat.index()]);
        self.back_up(finding);
        Ok(())
    }

    fn descend(&mut self, first: usize, dice: &mut Generator) -> Result<Finding> {
        let mut node = Tree::ROOT;
        let mut edge = Some(first);
        let mut action = self.tree.nodes[Tree::ROOT].edges[first].action.clone();
        let mut moves_left = (self.tree.nodes[node].edges[first].visits == 0).then_some(MOST_TO_FINISH);
        let mut awaits_reply = self.judge.wants_replies() && self.judge.is_direct() && !self.keeps_secrets;
        loop {
            let turn = self.present_turn();
            let seen = self.make(node, edge, &action, dice)?;
            if self.simulator.is_over() || moves_left == Some(0) {
                break;
            }
            if moves_left.is_some() && self.can_judge_after(turn) {
                if !awaits_reply {
                    break;
                }
                awaits_reply = false;
            }
            moves_left = moves_left.map(|left| left - 1);
            let Some(child) = self.enter(node, seen) else { break };
            node = child;

            let chosen = if self.keeps_secrets && self.tree.nodes[node].mover != self.seat {
                // The others could go on for ever, if the bot never moves again.
                if self.path.len() >= LONGEST_DESCENT || !self.is_in_play() {
                    moves_left = moves_left.or(Some(MOST_TO_FINISH));
                }
                edge = None;
                rivals::choose(self.simulator, self.judge, Occasion::Imagined, dice)?
            } else {
                let is_new_node = self.tree.nodes[node].visits == 0;
                edge = self.select(node, dice)?;
                let selected = edge.map(|edge| &self.tree.nodes[node].edges[edge]);
                if is_new_node || selected.is_some_and(|edge| edge.visits == 0) {
                    moves_left = moves_left.or(Some(MOST_TO_FINISH));
                }
                selected.map(|edge| edge.action.clone())
            };
            let Some(chosen) = chosen else {
                self.simulator.end_stalemate()?;
                break;
            };
            action = chosen;
        }
        if !self.judge.wants_playouts() {
            return self.assess(dice);
        }
        let judged = self.assess_at_once(dice)?;
        let rewards = self.play_out(dice)?;
        let by_playout = Finding { rewards, estimate: rewards[self.seat.index()], is_proven: false };
        Ok(judged.map_or(by_playout, |judged| Finding { rewards, ..judged }))
    }

    /// Plays to the end from the present position, and learns which moves do well.
    pub fn play_out(&mut self, dice: &mut Generator) -> Result<Rewards> {
        self.playouts.play_out(self.simulator, dice)?;
        let rewards = self.judge.outcome(self.simulator);
        self.playouts.credit(&rewards);
        Ok(rewards)
    }

    /// Tells a node's edges how their moves have done in playouts so far.
    pub fn recall_playouts(&mut self, node: NodeId) {
        if self.judge.wants_playouts() {
            let Node { mover, edges, .. } = &mut self.tree.nodes[node];
            edges.iter_mut().for_each(|edge| edge.advantage = self.playouts.advantage(*mover, &edge.action));
        }
    }

    /// Where the bot sits in the position that is being imagined.
    fn present_seat(&self) -> Seat {
        self.simulator.state().order.seating().seat_of(self.seat)
    }

    fn is_in_play(&self) -> bool {
        self.simulator.state().order.in_play().contains(self.present_seat())
    }

    fn present_turn(&self) -> (u32, Seat) {
        let state = self.simulator.state();
        (state.turn().number, state.order.seating().player_in(state.turn().seat))
    }

    /// Estimates are compared at the starts of turns. Where the others have no edges, that is the bot's own turn.
    fn can_judge_after(&self, turn: (u32, Seat)) -> bool {
        let now = self.present_turn();
        let is_asking = self.simulator.state().turn().is_asking();
        let is_waiting = self.keeps_secrets && now.1 != self.seat && self.is_in_play();
        !self.judge.is_direct() || (now != turn && !is_asking && !is_waiting)
    }

    /// Makes a move, and gives what the bot sees of it.
    fn make(&mut self, node: NodeId, edge: Option<usize>, action: &Move, dice: &mut Generator) -> Result<u64> {
        let simulator = self.simulator;
        let is_surprise =
            is_special(simulator, action.rule) && node != Tree::ROOT && self.tree.nodes[node].mover == self.seat;
        let expected = is_surprise.then(|| self.judge.estimate(simulator, dice)).transpose()?;
        if self.judge.wants_playouts() {
            self.playouts.note(self.tree.nodes[node].mover, action.clone());
        }
        simulator.play(action)?;
        let has_rolled = simulator.state().dice.has_rolled();
        let seen = observe(simulator, action, has_rolled || simulator.rules().has_secrets);
        if let Some(edge) = edge.map(|edge| &mut self.tree.nodes[node].edges[edge]) {
            edge.is_chancy |= has_rolled || edge.last_seen.replace(seen).is_some_and(|last| last != seen);
        }
        self.path.push(Step { node, edge, expected });
        Ok(seen)
    }

    /// The child for what was seen, unless the tree has no room for it.
    fn enter(&mut self, parent: NodeId, seen: u64) -> Option<NodeId> {
        self.tree.child(parent, seen).or_else(|| {
            let mover = self.simulator.state().turn().mover;
            let is_rival = self.simulator.state().teams().are_rivals(self.present_seat(), Some(mover));
            let child = Node::new(self.simulator.player(), !is_rival);
            (!self.tree.is_full()).then(|| self.tree.add_child(parent, seen, child))
        })
    }

    fn assess(&self, dice: &mut Generator) -> Result<Finding> {
        let rewards = self.judge.estimate(self.simulator, dice)?;
        Ok(Finding {
            rewards,
            estimate: rewards[self.seat.index()],
            is_proven: self.is_solvable && self.simulator.is_over(),
        })
    }

    /// `None` where only a playout could tell.
    fn assess_at_once(&self, dice: &mut Generator) -> Result<Option<Finding>> {
        (self.judge.is_direct() || self.simulator.is_over()).then(|| self.assess(dice)).transpose()
    }

    fn back_up(&mut self, mut finding: Finding) {
        let mut expected = None;
        for step in self.path.iter().rev() {
            let node = &mut self.tree.nodes[step.node];
            node.visits += 1;
            expected = step.expected.or(expected);
            let Some(edge) = step.edge else {
                finding.is_proven = false;
                continue;
            };
            // A rival must learn nothing from a special move that it could not know the bot to hold.
            let rewards = expected.filter(|_| node.mover != self.seat).unwrap_or(finding.rewards);
            node.edges[edge].record(node.mover, &Finding { rewards, ..finding });
            (finding.estimate, finding.is_proven) = node.solve().unwrap_or((finding.estimate, false));
        }
    }

    /// The edge to follow from a node; `None` if the mover has no move in this deal.
    fn select(&mut self, id: NodeId, dice: &mut Generator) -> Result<Option<usize>> {
        if self.tree.nodes[id].visits == 0 {
            self.expand(id, dice)?;
        }
        self.recall_playouts(id);
        let mut available = self.available(id)?;
        let node = &self.tree.nodes[id];
        let mut best = self.tree.most_hopeful(id, |index| available[index]);
        let is_desperate = best.is_none_or(|(_, value)| value < DESPERATE);
        let untried = (0..node.edges.len()).find(|&index| available[index] && node.edges[index].visits == 0);
        if let Some(untried) = untried {
            // Promising moves are tried a few at a time, so that the best of them are searched deeply.
            let tried = node.edges.iter().filter(|edge| edge.visits > 0).count();
            let is_due = node.allowance > 0 || tried * tried <= node.visits as usize;
            best = if is_due || is_desperate { Some((untried, 0.0)) } else { best };
        } else if !node.is_complete && (best.is_none() || self.is_due_to_widen(node, is_desperate)) {
            self.widen(id, dice)?;
            available.resize(self.tree.nodes[id].edges.len(), true);
            let untried = self.tree.nodes[id].edges.iter().position(|edge| edge.visits == 0 && edge.availability == 0);
            best = untried.map(|index| (index, 0.0)).or_else(|| self.tree.most_hopeful(id, |index| available[index]));
        }
        for (edge, _) in self.tree.nodes[id].edges.iter_mut().zip(available).filter(|(_, is_available)| *is_available) {
            edge.availability += 1;
        }
        match best {
            Some((index, _)) if self.is_playable(&self.tree.nodes[id].edges[index])? => Ok(Some(index)),
            _ => self.any_edge(id, dice),
        }
    }

    fn is_due_to_widen(&self, node: &Node, is_desperate: bool) -> bool {
        let visits_per_edge = if is_desperate { 1 } else { VISITS_PER_EDGE };
        let is_well_searched = node.visits as usize >= visits_per_edge * node.edges.len().max(node.allowance);
        let loses = |edge: &Edge| edge.is_proven && rewards::is_loss(edge.best_play(node.is_bots_side));
        let have_hints_failed = node.allowance == 0 && node.edges.iter().all(loses);
        !self.tree.is_full() && (is_well_searched || have_hints_failed)
    }

    /// Which of a node's moves are legal in this deal.
    fn available(&self, node: NodeId) -> Result<SmallVec<[bool; 64]>> {
        let node = &self.tree.nodes[node];
        self.simulator.charge(1 + node.edges.len());
        // The bot's own moves depend only on what it has seen, which is the same in all of a node's visits.
        let is_sure = node.mover == self.seat || node.visits == 0 || !self.simulator.rules().has_secrets;
        node.edges.iter().map(|edge| Ok(is_sure || self.simulator.is_legal(&edge.action)?)).collect()
    }

    /// An observation leaves a little out, such as tables in variables, so dice and secrets can surprise.
    fn is_playable(&self, edge: &Edge) -> Result<bool> {
        let is_chancy = |step: &Step| step.edge.is_none_or(|edge| self.tree.nodes[step.node].edges[edge].is_chancy);
        let may_differ = self.simulator.rules().has_secrets || self.path.iter().any(is_chancy);
        Ok(!may_differ || self.simulator.is_legal(&edge.action)?)
    }

    /// The edge of a random move, for a deal in which the moves that are known will not do.
    fn any_edge(&mut self, node: NodeId, dice: &mut Generator) -> Result<Option<usize>> {
        let Some(action) = candidates::random_move(self.simulator, dice)? else { return Ok(None) };
        self.tree.nodes[node].is_complete = false;
        if self.tree.nodes[node].edges.iter().all(|edge| edge.action != action) {
            self.tree.add_edge(node, self.edge(action.clone(), -UNLISTED_COST));
        }
        Ok(self.tree.nodes[node].edges.iter().position(|edge| edge.action == action))
    }

    fn expand(&mut self, node: NodeId, dice: &mut Generator) -> Result<()> {
        if let Some(action) = candidates::prescribed(self.simulator, dice)? {
            self.tree.add_edge(node, self.edge(action, 0.0));
            return Ok(());
        }
        let promising = candidates::promising(self.simulator, Occasion::Imagined, dice)?;
        self.add_promising(node, &candidates::legal_among(self.simulator, &promising, FIRST_HINTED)?);
        if self.tree.nodes[node].edges.is_empty() {
            let found =
                Found::ordinary(self.simulator, &candidates::focus_on(&promising, dice), FIRST_ALLOWANCE, dice)?;
            self.tree.nodes[node].allowance = FIRST_ALLOWANCE;
            self.add_unlisted(node, found, dice)?;
        }
        Ok(())
    }

    fn widen(&mut self, id: NodeId, dice: &mut Generator) -> Result<()> {
        let node = &mut self.tree.nodes[id];
        node.allowance = (2 * node.allowance).clamp(FIRST_WIDENING, 1 << 16);
        let focus = Focus::new(node.edges.iter().filter_map(|edge| edge.action.cells().last()), dice.number());
        let allowance = node.allowance;
        self.add_unlisted(id, Found::of_each(self.simulator, &focus, |_| allowance, dice)?, dice)
    }

    fn edge(&self, action: Move, score: f32) -> Edge {
        let is_special = is_special(self.simulator, action.rule);
        let is_free = self.simulator.rules().rule(&action).free;
        let cost =
            f32::from(is_special && self.judge.wants_playouts()) * SPECIAL_COST + f32::from(is_free) * FREE_MOVE_COST;
        Edge::new(action, is_special, (score - cost) * self.exchange_rate)
    }

    pub fn add_promising(&mut self, node: NodeId, promising: &[Promising]) {
        for hint in promising {
            self.tree.add_edge(node, self.edge(hint.action.clone(), hint.score));
        }
    }

    /// Adds the moves that the node lacks. Having no score, each gets a first estimate by a glance.
    pub fn add_unlisted(&mut self, id: NodeId, mut found: Found, dice: &mut Generator) -> Result<()> {
        let simulator = self.simulator;
        let node = &mut self.tree.nodes[id];
        // In another deal the mover may have other moves.
        node.is_complete = !found.has_left_some_out && (node.mover == self.seat || !simulator.rules().has_secrets);
        let mover = node.mover;
        let cost = UNLISTED_COST * self.exchange_rate;
        let worst = node.edges.iter().filter(|edge| !edge.is_special).map(|edge| edge.bias).reduce(f32::min);
        let handicap = worst.map_or(0.0, |worst| cost + (-worst).clamp(0.0, MOST_UNLISTED_COSTS * cost));
        if !node.edges.is_empty() {
            let known: FxHashSet<&Move> = node.edges.iter().map(|edge| &edge.action).collect();
            found.moves.retain(|action| !known.contains(action));
        }
        dice.shuffle(&mut found.moves);
        if self.judge.wants_playouts() {
            let advantage = |action: &Move| self.playouts.advantage(mover, action);
            found.moves.sort_by(|a, b| advantage(b).total_cmp(&advantage(a)));
        }
        for action in found.moves {
            let mut edge = self.edge(action, 0.0);
            edge.bias -= handicap;
            simulator.check_cancelled()?;
            let finding = simulator.trying(|| {
                let asks = candidates::play_through(simulator, &edge.action, dice)?;
                edge.is_chancy = asks || simulator.state().dice.has_rolled();
                self.assess_at_once(dice)
            })?;
            finding.iter().for_each(|finding| edge.record(mover, finding));
            self.tree.add_edge(id, edge);
        }
        Ok(())
    }
}
