//! The moves that the search considers in a position.

use crate::base::Result;
use crate::board::Cell;
use crate::engine::Simulator;
use crate::rules::ArgSort;
use crate::state::{Arg, Generator, Move};

/// Up to this many candidates, every legal move is considered.
const MOST_LISTED: u64 = 1500;
const MOST_PROMISING: usize = 40;
const HOT_CELLS: usize = 6;
/// A sort of move with no more candidates than this has them all tried.
const FEW: u64 = 12;
const SAMPLES: usize = 40;
/// How many tries each move that the game did not suggest gets at the cells where the action is.
const AIMED: usize = 4;

pub struct Candidates {
    /// The first to try is last.
    pub moves: Vec<Move>,
    /// How many of them, from the end, the game called promising.
    pub promising: usize,
    pub is_complete: bool,
}

/// The legal moves that the game suggests, and the cells that its first suggestions aim at, legal or not.
fn promising(simulator: &Simulator) -> Result<(Vec<Move>, Vec<Cell>)> {
    let (mut moves, mut hot) = (Vec::new(), Vec::new());
    for hook in simulator.rules().hooks.promising.iter().rev() {
        for action in simulator.advice(hook)? {
            hot.extend(action.cells().last().filter(|cell| hot.len() < HOT_CELLS && !hot.contains(cell)));
            if moves.len() < MOST_PROMISING && !moves.contains(&action) && simulator.is_legal(&action)? {
                moves.push(action);
            }
        }
    }
    Ok((moves, hot))
}

/// Some legal moves of one rule whose first cell is one of these, or is next to one.
fn aimed(simulator: &Simulator, rule: usize, hot: &[Cell], dice: &mut Generator) -> Result<Vec<Move>> {
    let (grid, mut moves) = (&simulator.schema().grid, Vec::new());
    if !matches!(simulator.rules().moves[rule].args.first().map(|arg| &arg.spec.sort), Some(ArgSort::Cell(_))) {
        return Ok(moves);
    }
    for cell in hot.iter().copied().chain(hot.iter().take(2).flat_map(|&cell| grid.neighbours(cell))) {
        let mut start = Move::new(rule);
        start.push(Arg::Cell(cell));
        if moves.len() < AIMED && simulator.is_admissible(&start)? {
            moves.extend(simulator.sample(start, 2, dice)?);
        }
    }
    Ok(moves)
}

/// The game's promising moves come first. At the root there follow some of every other sort, so that a special move
/// that the game has never heard of is tried too.
pub fn find(simulator: &Simulator, is_root: bool, dice: &mut Generator) -> Result<Candidates> {
    simulator.seed_advice(dice.number());
    let ((mut moves, hot), rules) = (promising(simulator)?, simulator.playable_rules()?);
    let (promising, mut others) = (moves.len(), Vec::new());
    let bound = |&rule: &usize| simulator.candidate_bound(rule).unwrap_or(MOST_LISTED / 8);
    let is_complete = promising == 0 && rules.iter().map(bound).fold(0, u64::saturating_add) <= MOST_LISTED;
    if is_complete {
        others = simulator.legal_moves()?;
        dice.shuffle(&mut others);
        others.sort_by_key(|action| simulator.rules().rule(action).special.is_none());
        return Ok(Candidates { moves: others, promising, is_complete });
    }
    if is_root || promising == 0 {
        for &rule in &rules {
            let is_suggested = moves.iter().any(|action| usize::from(action.rule) == rule);
            if !is_suggested && bound(&rule) <= FEW {
                simulator.add_legal(rule, &mut others)?;
            }
            if !is_suggested && simulator.rules().moves[rule].special.is_some() {
                others.extend(aimed(simulator, rule, &hot, dice)?);
            }
            for _ in 0..if is_suggested { 1 } else { 2 } {
                others.extend(simulator.sample(Move::new(rule), 8, dice)?);
            }
        }
    }
    for _ in 0..if promising > 0 {
        0
    } else if is_root {
        SAMPLES
    } else {
        SAMPLES / 8
    } {
        others.extend(simulator.random_move(dice)?);
    }
    for action in others {
        if !moves.contains(&action) {
            moves.push(action);
        }
    }
    moves.reverse();
    Ok(Candidates { moves, promising, is_complete })
}
