//! Captures: which moves they are, and what each stands to win.

use super::score::{self, INFINITY, Score};
use crate::base::Result;
use crate::bots::candidates::is_special;
use crate::bots::value::evaluator::Evaluator;
use crate::engine::Simulator;
use crate::state::{Move, PieceId};

/// No more captures of one sort than this are looked at in a position.
const MOST_OF_A_SORT: usize = 64;
/// In logits. A trade of pieces whose worths differ by less than this is an even one.
const EVEN_TRADE: f32 = 0.3;
/// What a capture may gain besides its prize.
const SURPRISE: f32 = 0.8;
/// A piece that may reach more cells than this goes far.
const MANY_CELLS: u32 = 12;

pub struct Capture {
    pub action: Move,
    /// The worth of the piece that it is aimed at, if it is aimed at one.
    prize: Option<f32>,
    gain: f32,
}

impl Capture {
    /// For delta pruning: more than it is likely to add to a score, with all that may go with its prize.
    pub fn most_gained(&self) -> Score {
        self.prize.map_or(INFINITY, |prize| score::of_logits(1.5 * prize + SURPRISE))
    }
}

/// What a move wins, if it is a capture. It is `None` too for one that would lose a better piece in return.
#[inline]
pub fn gain(simulator: &Simulator, evaluator: &Evaluator, action: &Move) -> Option<f32> {
    appraise(simulator, evaluator, action).map(|(_, gain)| gain)
}

/// The prize and the gain. The greatest prize comes first, and then the least piece that takes it.
#[inline]
fn appraise(simulator: &Simulator, evaluator: &Evaluator, action: &Move) -> Option<(Option<f32>, f32)> {
    let state = simulator.state();
    if !evaluator.model.shape.survey.is_capture(&state, action) {
        return None;
    }
    let worth = |piece: PieceId| evaluator.worth(state.pieces[piece].kind);
    let is_rivals = |piece: PieceId| state.teams().are_rivals(state.turn().mover, state.pieces[piece].owner);
    let target = action.cells().last();
    let Some((target, prey)) =
        target.and_then(|cell| Some((cell, state.pieces.at(cell).filter(|&piece| is_rivals(piece))?)))
    else {
        return Some((None, action.path().len() as f32));
    };
    let taker = action.ends().and_then(|(from, _)| state.pieces.at(from)).map_or(0.0, worth);
    let is_defended =
        || simulator.rules().reaches.attacks.is_covered_by_rival(state.seen_by(None), target, state.turn().mover);
    if taker > worth(prey) + EVEN_TRADE && is_defended() {
        return None;
    }
    Some((Some(worth(prey)), worth(prey) - taker / 16.0))
}

/// The mover's captures that look sound, with the best first. A check may still refuse them.
pub fn list(simulator: &Simulator, evaluator: &Evaluator) -> Result<Vec<Capture>> {
    let survey = &evaluator.model.shape.survey;
    let mut captures = Vec::new();
    if !survey.has_captures() {
        return Ok(captures);
    }
    for rule in simulator.playable_rules()?.into_iter().filter(|&rule| survey.may_capture(rule)) {
        let moves = match survey.captures_only_by_aiming(rule) {
            true => simulator.aimed_at_rivals(rule, MOST_OF_A_SORT)?,
            false => simulator.some_admitted(Move::new(rule), MOST_OF_A_SORT)?.0,
        };
        for action in moves {
            if let Some((prize, gain)) = appraise(simulator, evaluator, &action) {
                captures.push(Capture { action, prize, gain });
            }
        }
    }
    captures.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    Ok(captures)
}

/// Whether the position cannot be judged as it stands: a line must be stopped, the game says so, or the mover may do
/// nothing but capture.
pub fn is_forced(simulator: &Simulator, evaluator: &mut Evaluator) -> Result<bool> {
    if evaluator.is_line_threatened(simulator) {
        return Ok(true);
    }
    let rules = simulator.rules();
    if !rules.hooks.forced.is_empty() {
        return simulator.is_forced();
    }
    let survey = &evaluator.model.shape.survey;
    let has_conditions = rules.moves.iter().any(|rule| rule.precheck.is_some());
    if !has_conditions || !(0..rules.moves.len()).any(|rule| survey.always_captures(rule)) {
        return Ok(false);
    }
    let playable = simulator.playable_rules()?;
    Ok(playable.into_iter().all(|rule| survey.always_captures(rule) || is_special(simulator, rule)))
}

/// Whether the mover has a piece that goes far, and so is unlikely to be harmed by having to move.
pub fn has_moves_to_spare(simulator: &Simulator, evaluator: &Evaluator) -> bool {
    let state = simulator.state();
    let goes_far =
        |kind| simulator.rules().reaches.moves.of_kind(kind).slots() > MANY_CELLS && evaluator.worth(kind) > 0.0;
    let mut own = state.pieces.standing(Some(state.turn().mover));
    !state.turn().is_asking()
        && evaluator.model.shape.survey.has_captures()
        && own.any(|id| goes_far(state.pieces[id].kind))
}
