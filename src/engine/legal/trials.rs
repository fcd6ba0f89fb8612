//! Trying a move, to judge the position that it would leave. It all goes by what one seat knows, and leaves no trace.

use crate::base::{ErrorKind, Result};
use crate::engine::play::{effects, settling, specials};
use crate::rules::{Ensure, MoveHook};
use crate::script::{Reason, Runtime, cost};
use crate::state::{Move, Seat, State, Trial};

/// Makes a move as far as a trial goes, lets `look` see the result, and takes it back. It is called within `judging`.
pub fn after<T>(runtime: &Runtime, action: &Move, look: impl FnOnce() -> Result<T>) -> Result<T> {
    after_each(runtime, std::slice::from_ref(action), |_| look())
}

/// As `after`, for several moves of one turn. `look` is told whether the trial came to their end.
pub fn after_each<T>(runtime: &Runtime, moves: &[Move], look: impl FnOnce(bool) -> Result<T>) -> Result<T> {
    let mover = runtime.mover();
    let viewer = runtime.judge();
    runtime.meter.add(cost::MOVE);
    let trial = Trial::begin(&mut runtime.state_mut(), viewer, runtime.rules().has_secrets);
    if runtime.is_supposing() {
        begin_turn_of(&mut runtime.state_mut(), mover);
    }
    let outer = runtime.current.take();
    let is_foggy = runtime.state().seen_by(Some(viewer)).is_foggy();
    let is_lent = moves.iter().any(|action| runtime.is_lent(action.rule.into()));
    let result = match runtime.in_trial(|| moves.iter().try_for_each(|action| make(runtime, action, mover, is_lent))) {
        // A script may count on a piece that the fog has taken out of the trial. That is as far as the trial gets.
        Err(error) if is_foggy && error.kind() == ErrorKind::Script => look(false),
        made => made.and_then(look),
    };
    runtime.current.replace(outer);
    trial.end(&mut runtime.state_mut());
    result
}

fn begin_turn_of(state: &mut State, seat: Seat) {
    if state.order.verdict().is_some() {
        state.order.set_verdict(None);
    }
    let home = state.turn().home;
    state.order.turn.hand_to(seat, home);
    state.order.turn.begin(false);
}

#[inline]
fn make(runtime: &Runtime, action: &Move, mover: Seat, is_lent: bool) -> Result<()> {
    let rule = runtime.rules().rule(action);
    if !is_lent {
        specials::spend(runtime, rule, mover, rule.secret);
    }
    effects::spend_turn(&mut runtime.state_mut(), rule);
    effects::apply(runtime, action, mover)?;
    settling::test_goals(runtime)
}

/// What `refused` makes of the first `ensure` that refuses a move, if one does. They share one trial.
pub fn failed_ensure<T>(
    runtime: &Runtime,
    action: &Move,
    refused: impl Fn(&MoveHook, Reason) -> T,
) -> Result<Option<T>> {
    if binding_ensures(runtime, action).next().is_none() || runtime.trials.are_too_deep_to_ensure() {
        return Ok(None);
    }
    after(runtime, action, || first_refusal(runtime, action, refused))
}

#[inline]
fn binding_ensures<'a>(runtime: &'a Runtime, action: &Move) -> impl Iterator<Item = &'a MoveHook> + use<'a> {
    let is_play = runtime.phase(&runtime.state()) == runtime.schema().play;
    let binds = move |ensure: &&Ensure| {
        (is_play || !ensure.is_for_play) && !runtime.trials.is_excused(ensure.hook.callback.function)
    };
    runtime.rules().rule(action).ensures.iter().filter(binds).map(|ensure| &ensure.hook)
}

#[inline]
fn first_refusal<T>(runtime: &Runtime, action: &Move, refused: impl Fn(&MoveHook, Reason) -> T) -> Result<Option<T>> {
    for hook in binding_ensures(runtime, action) {
        if let Some(reason) = runtime.ensure(hook, action, |reason| refused(hook, reason))? {
            return Ok(Some(reason));
        }
    }
    Ok(None)
}

/// What has become of a trial that was to be kept.
pub enum TrialOutcome {
    /// The move is made, as far as a trial goes.
    Made,
    /// The move is legal, but its trial stopped at a die and is taken back.
    OnlyLegal,
    Refused,
}

/// Tries the mover's move and, if every `ensure` allows it, does not take it back. It is for the start of a step, in a
/// game that has no secrets.
#[inline]
pub fn keep_if_ensured(runtime: &Runtime, action: &Move) -> Result<TrialOutcome> {
    let before = runtime.state().checkpoint();
    let mover = runtime.mover();
    let kept = runtime.judging(|| {
        let has_ended = runtime.in_trial(|| make(runtime, action, mover, false))?;
        Ok(match first_refusal(runtime, action, |_, _| ())? {
            None if has_ended => TrialOutcome::Made,
            None => TrialOutcome::OnlyLegal,
            Some(()) => TrialOutcome::Refused,
        })
    })?;
    if !matches!(kept, TrialOutcome::Made) {
        runtime.state_mut().roll_back(before);
    }
    Ok(kept)
}
