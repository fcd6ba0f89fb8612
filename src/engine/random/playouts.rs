//! Playing on in a playout or a search, where only the result matters. It comes to the same as finding a legal move and
//! making it, but spares two kinds of work.
//!
//! A move that has passed its `ensure`s has been made once already, and is not taken back and made again. And nobody
//! asks whether a seat is stuck until no move can be drawn for it.

use super::sampler::Sampler;
use crate::base::Result;
use crate::engine::legal::moves::Moves;
use crate::engine::legal::trials::{self, TrialOutcome};
use crate::engine::play::turns::StuckTest;
use crate::engine::play::{making, turns};
use crate::rules::{MoveRule, Rules};
use crate::script::{Runtime, cost};
use crate::state::Move;

/// After so many moves that an `ensure` refuses, a legal one is looked for in earnest.
const MOST_REFUSED: usize = 6;

/// Which of the two savings some rules allow.
#[derive(Clone, Copy)]
pub struct Savings {
    keeps_trials: bool,
    stuck_test: StuckTest,
}

impl Savings {
    pub fn under(rules: &Rules) -> Self {
        let has_ensures = rules.moves.iter().any(|rule| !rule.ensures.is_empty());
        // A trial leaves out secrets, answers and what the limit on shuttling notes.
        let is_tried_whole = |rule: &MoveRule| rule.shuttle_limit.is_none() && !rule.is_answered;
        // A seat is stuck even if it has some other move, so finding one would say nothing.
        let are_all_ordinary = rules.moves.iter().all(MoveRule::is_ordinary);
        Self {
            keeps_trials: has_ensures && !rules.has_secrets && rules.moves.iter().all(is_tried_whole),
            stuck_test: if are_all_ordinary && !rules.has_secrets { StuckTest::Later } else { StuckTest::Now },
        }
    }
}

/// Makes a move that `draw` picks with the sampler that it is given. `None` if the mover has none, and then the rules
/// have had their say about that. Nothing must be listening.
#[inline]
pub fn play_one(
    runtime: &Runtime,
    savings: Savings,
    mut draw: impl FnMut(Sampler) -> Result<Option<Move>>,
) -> Result<Option<Move>> {
    if savings.keeps_trials
        && let Some(action) = play_first_ensured(runtime, savings.stuck_test, &mut draw)?
    {
        return Ok(Some(action));
    }
    let action = draw(Sampler::of_legal_moves(runtime))?;
    match &action {
        Some(action) => _ = making::play_with(runtime, action, savings.stuck_test)?,
        None => do_without_a_move(runtime, savings)?,
    }
    Ok(action)
}

#[inline(never)]
fn play_first_ensured(
    runtime: &Runtime,
    test: StuckTest,
    draw: &mut dyn FnMut(Sampler) -> Result<Option<Move>>,
) -> Result<Option<Move>> {
    if runtime.state().turn().is_asking() {
        return Ok(None);
    }
    for _ in 0..MOST_REFUSED {
        let Some(action) = draw(Sampler::before_ensures(runtime))? else { break };
        if play_if_ensured(runtime, test, &action)? {
            return Ok(Some(action));
        }
    }
    Ok(None)
}

#[inline(always)]
fn play_if_ensured(runtime: &Runtime, test: StuckTest, action: &Move) -> Result<bool> {
    turns::begin_step(runtime);
    runtime.meter.add(cost::MOVE);
    match trials::keep_if_ensured(runtime, action)? {
        TrialOutcome::Made => making::finish_kept(runtime, test)?,
        TrialOutcome::OnlyLegal => _ = making::play_with(runtime, action, test)?,
        TrialOutcome::Refused => return Ok(false),
    }
    Ok(true)
}

/// Makes a move whose arguments are admitted, unless a script refuses it. If no move turns out to be legal, the caller
/// must go on with [`do_without_a_move`].
pub fn play_if_legal(runtime: &Runtime, savings: Savings, action: &Move) -> Result<bool> {
    if savings.keeps_trials && !runtime.state().turn().is_asking() {
        let is_allowed = runtime.judging(|| Moves(runtime).run_checks(action))?;
        return Ok(is_allowed && play_if_ensured(runtime, savings.stuck_test, action)?);
    }
    let is_legal = runtime.judging(|| Moves(runtime).passes_checks(action))?;
    if is_legal {
        making::play_with(runtime, action, savings.stuck_test)?;
    }
    Ok(is_legal)
}

/// Lets the rules have their say about a mover that has no legal move.
pub fn do_without_a_move(runtime: &Runtime, savings: Savings) -> Result<()> {
    match savings.stuck_test {
        StuckTest::Later => turns::come_unstuck(runtime),
        StuckTest::Now => turns::end_stalemate(runtime),
    }
}
