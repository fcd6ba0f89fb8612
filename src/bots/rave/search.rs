//! Simulations: down the tree, a playout, and back up. Each lane grows a tree of its own, and their roots are added up.

use super::playouts::Playouts;
use super::tree::{Edge, Mean, NodeId, Tree};
use crate::base::Result;
use crate::board::Cell;
use crate::bots::budget::Allowance;
use crate::bots::candidates::is_special;
use crate::bots::choice::{Brief, Choice, Rated, RootMoves};
use crate::bots::rewards::{self, DRAW, Rewards};
use crate::bots::secrets::beliefs::Beliefs;
use crate::engine::Simulator;
use crate::state::{Generator, MOST_SEATS, Move, MoveParcel, Seat};

const SIMULATIONS_PER_UNIT: u64 = 4;
/// The lanes of alpha-beta spend this share of their time waiting for each other. These never do, and so get more work.
const SHARE_OF_WAITING: u64 = 3;
/// An edge leads to a node once it has had this many visits.
const VISITS_BEFORE_GROWING: f32 = 2.0;
const MOST_OF_A_SORT: usize = 600;
/// The tree looks more widely than a playout does, so the policy's scores count for less in it.
const SHARPNESS: f32 = 0.7;
/// How far a move's first results are from a draw, for each logit that it is likelier than the usual move.
const TRUST_IN_POLICY: f32 = 0.15;
/// The policy knows only placing. Any other move is taken to be this likely, beside the usual one.
const SHARE_OF_OTHER_SORTS: f32 = 0.3;
/// A special move is used up, which no playout shows. So it must be this much better to be chosen.
const COST_OF_A_SPECIAL: f32 = 0.06;

struct Lane {
    tree: Tree,
    playouts: Playouts,
    dice: Generator,
    /// Each node of the present simulation, with its edge and with how many pieces had been placed before.
    path: Vec<(NodeId, usize, usize)>,
    /// For each cell, who was the first to place a piece there, in the part of the simulation that has been backed up.
    first_on: Vec<Option<Seat>>,
}

impl Lane {
    /// For each of the moves, its mean and its value; `None` if it is not legal.
    fn search(
        &mut self,
        simulator: &Simulator,
        moves: &[MoveParcel],
        allowance: Allowance,
    ) -> Result<Vec<Option<(Mean, f32)>>> {
        let beliefs = Beliefs::new(simulator)?;
        let moves = moves.iter().map(|parcel| parcel.open(simulator.schema())).collect::<Result<_>>()?;
        self.add_node(simulator, moves, None);
        allowance.gauging(simulator, |mut gauge| {
            while !gauge.is_spent(simulator) {
                simulator.check_cancelled()?;
                gauge.count_step();
                let mut dice = Generator::new(self.dice.number());
                beliefs.in_deal(simulator, &mut dice, |dice| self.simulate(simulator, dice))?;
            }
            let root = &self.tree.nodes[Tree::ROOT];
            Ok(root.edges.iter().map(|edge| (!edge.is_illegal).then(|| (edge.own, edge.value()))).collect())
        })
    }

    fn add_node(&mut self, simulator: &Simulator, moves: Vec<Move>, last: Option<Cell>) -> NodeId {
        let scores = self.playouts.scores(simulator, &moves, last);
        let odds: Vec<f32> = scores.iter().map(|score| libm::expf(SHARPNESS * score.clamp(-30.0, 30.0))).collect();
        let usual = odds.iter().sum::<f32>() / odds.len() as f32;
        let mut edges = Vec::with_capacity(moves.len());
        for (action, odds) in moves.iter().zip(&odds) {
            let cell = self.playouts.cell_of(action);
            let share = if cell.is_some() { *odds / usual } else { SHARE_OF_OTHER_SORTS };
            let start = DRAW + TRUST_IN_POLICY * libm::logf(share).clamp(-3.0, 3.0);
            edges.push(Edge::new(action.clone(), cell, share / moves.len() as f32, start));
        }
        self.tree.add(simulator.player(), edges)
    }

    fn simulate(&mut self, simulator: &Simulator, dice: &mut Generator) -> Result<()> {
        self.path.clear();
        self.playouts.placed.clear();
        let mut node = Some(Tree::ROOT);
        let mut last = None;
        while let Some(present) = node.filter(|_| !simulator.is_over()) {
            let Some(index) = self.play_from(simulator, present)? else { break };
            last = self.tree.nodes[present].edges[index].cell;
            node = self.child(simulator, present, index)?;
        }
        self.playouts.play_out(simulator, last, dice)?;
        let rewards = rewards::of_result(simulator, 0.0).unwrap_or([DRAW; MOST_SEATS]);
        self.back_up(simulator, &rewards);
        Ok(())
    }

    /// Makes the most hopeful legal move, and gives its edge.
    fn play_from(&mut self, simulator: &Simulator, id: NodeId) -> Result<Option<usize>> {
        let node = &mut self.tree.nodes[id];
        // Dice or a secret may have led to another position than the one that the node was made in.
        if node.player != simulator.player() {
            return Ok(None);
        }
        while let Some(index) = node.select() {
            simulator.charge(node.edges.len() / 4);
            let edge = &mut node.edges[index];
            if simulator.is_admitted(&edge.action)? && simulator.try_play(&edge.action)? {
                self.path.push((id, index, self.playouts.placed.len()));
                self.playouts.placed.extend(edge.cell.map(|cell| (node.player, cell)));
                return Ok(Some(index));
            }
            if edge.own.count > 0.0 {
                break;
            }
            edge.is_illegal = true;
        }
        Ok(None)
    }

    /// The node that an edge has just led to, if it has earned one.
    fn child(&mut self, simulator: &Simulator, parent: NodeId, index: usize) -> Result<Option<NodeId>> {
        let edge = &self.tree.nodes[parent].edges[index];
        let is_due = edge.own.count >= VISITS_BEFORE_GROWING && !self.tree.is_full() && !simulator.is_over();
        if edge.child.is_none() && is_due {
            let mut moves = Vec::new();
            for rule in simulator.playable_rules()?.into_iter().filter(|&rule| !is_special(simulator, rule)) {
                moves.extend(simulator.some_admitted(Move::new(rule), MOST_OF_A_SORT)?.0);
            }
            self.tree.nodes[parent].edges[index].child = Some(self.add_node(simulator, moves, edge.cell));
        }
        Ok(self.tree.nodes[parent].edges[index].child)
    }

    fn back_up(&mut self, simulator: &Simulator, rewards: &Rewards) {
        self.first_on.fill(None);
        let mut later = self.playouts.placed.len();
        for &(id, index, placed_before) in self.path.iter().rev() {
            for &(player, cell) in self.playouts.placed[placed_before..later].iter().rev() {
                self.first_on[cell.index()] = Some(player);
            }
            later = placed_before;
            let node = &mut self.tree.nodes[id];
            let reward = rewards[node.player.index()];
            simulator.charge(node.edges.len() / 8);
            node.visits += 1.0;
            let taken = &mut node.edges[index];
            taken.own.add(if is_special(simulator, taken.action.rule) { reward - COST_OF_A_SPECIAL } else { reward });
            for (other, edge) in node.edges.iter_mut().enumerate() {
                if other == index || edge.cell.is_some_and(|cell| self.first_on[cell.index()] == Some(node.player)) {
                    edge.amaf.add(reward);
                }
            }
        }
    }
}

/// The most visited move is the best.
pub fn choose(brief: Brief, root: &RootMoves, dice: &mut Generator) -> Result<Option<Choice>> {
    let schema = brief.workers.simulator.schema();
    let area = schema.grid.area();
    let mut moves: Vec<&Move> = root.moves().collect();
    dice.shuffle(&mut moves);
    let parcels: Vec<MoveParcel> = moves.iter().map(|action| MoveParcel::of(action, schema)).collect();
    let lane = || Lane {
        tree: Tree::default(),
        playouts: Playouts::new(brief.model.clone(), area),
        dice: Generator::new(dice.number()),
        path: Vec::new(),
        first_on: vec![None; area],
    };
    let mut lanes: Vec<Lane> = std::iter::repeat_with(lane).take(brief.budget.lanes()).collect();
    let mut allowance = brief.budget.allowance(SIMULATIONS_PER_UNIT).shared_by(lanes.len());
    if allowance.is_work {
        allowance.amount += allowance.amount / SHARE_OF_WAITING;
    }
    let reports =
        brief.workers.in_each(&mut lanes, move |lane, simulator| lane.search(simulator, &parcels, allowance))?;

    let mut tallies = Vec::new();
    for (index, &action) in moves.iter().enumerate() {
        let mut mean = Mean::default();
        let mut value = 0.0;
        for (own, in_lane) in reports.iter().filter_map(|report| report[index]) {
            mean.total += own.total;
            mean.count += own.count;
            value += in_lane / reports.len() as f32;
        }
        if mean.count > 0.0 {
            tallies.push((mean.count + value, mean.value(), action));
        }
    }
    tallies.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rate = |(_, mean, action): (f32, f32, &Move)| Rated {
        action: action.clone(),
        rating: Some(rewards::short_of_sure(mean)),
        is_proven: false,
    };
    Ok(Choice::among(tallies.into_iter().map(rate)))
}
