//! Looks for leaks: changes what a seat may not know, and compares what that seat is shown.

use super::showing::{Differences, Leak, Shown, Trace};
use crate::base::{Error, Result, text};
use crate::bots::Beliefs;
use crate::engine::Engine;
use crate::state::{Generator, Move, Seat, State};

/// How many of the mover's legal moves are tried again under other secrets.
const PROBES: usize = 4;
const TRIES_FOR_ANOTHER: usize = 6;

/// A position that the seat cannot tell from the present one, with the same dice to come.
pub fn twin(engine: &Engine, seat: Seat, dice: &mut Generator) -> Result<State> {
    let mut twin = engine.simulating(engine.view(Some(seat)), |simulator| -> Result<State> {
        Beliefs::new(simulator)?.deal(simulator, dice)?;
        Ok(simulator.state().clone())
    })?;
    twin.dice.imitate(&engine.state().dice);
    twin.order.agenda_mut().seating = *engine.state().order.seating();
    Ok(twin)
}

/// Another legal move that differs from this one only in its secret arguments.
fn disguised(engine: &Engine, action: &Move, dice: &mut Generator) -> Result<Option<Move>> {
    let rule = engine.rules().rule(action);
    let secret_path = (rule.path.is_some() && rule.has_secret()).then_some(rule.args.len());
    let Some(first) = rule.args.iter().position(|arg| arg.spec.secret || rule.secret).or(secret_path) else {
        return Ok(None);
    };
    let mut start = Move::new(action.rule.into());
    for &arg in &action.args()[..first] {
        start.push(arg);
    }
    for _ in 0..TRIES_FOR_ANOTHER {
        let other = engine.sampler().finish(start.clone(), 8, dice)?;
        if other.as_ref() != Some(action) {
            return Ok(other);
        }
    }
    Ok(None)
}

/// Compares a move with another that the seat cannot tell from it.
fn leak_of_arguments(
    engine: &Engine,
    action: &Move,
    truth: &Shown,
    seat: Seat,
    dice: &mut Generator,
) -> Result<Option<Leak>> {
    let Some(other) = disguised(engine, action, dice)?.filter(|_| engine.to_move() != Some(seat)) else {
        return Ok(None);
    };
    let differences = Shown::of(engine, &other, seat).map(|shown| truth.differences(&shown, false));
    let Some(differences) = differences.ok().filter(|differences| !differences.is_empty()) else { return Ok(None) };
    Ok(differences.leak([&Trace::of(engine, action, seat)?, &Trace::of(engine, &other, seat)?]))
}

/// What is found in a position that the seat cannot tell from the present one.
enum Imagined {
    Nothing,
    Leak(String),
    Differences(Differences, Trace),
}

fn leak_of_position(
    engine: &Engine,
    action: &Move,
    truth: &Shown,
    seat: Seat,
    dice: &mut Generator,
) -> Result<Option<Leak>> {
    let view = engine.view(Some(seat));
    let mut probes = Vec::new();
    if engine.to_move() == Some(seat) {
        for _ in 0..PROBES {
            probes.extend(engine.sampler().random_move(dice)?);
        }
    }
    let imagined = engine.imagining(twin(engine, seat, dice)?, || {
        if engine.view(Some(seat)) != view {
            return Ok(Imagined::Leak("an `imagine` hook changes what the seat can see".into()));
        }
        for probe in &probes {
            if let Some(reason) = engine.moves().refusal(probe)? {
                let spelt = engine.reader().spell_past(probe);
                return Ok(Imagined::Leak(format!("with other secrets `{spelt}` would be refused ({reason})")));
            }
        }
        // A deal can make a position that the rules never would, so its errors prove nothing.
        let is_legal = engine.moves().is_legal(action).unwrap_or(false);
        let shown = is_legal.then(|| Shown::of(engine, action, seat).ok()).flatten();
        match shown.map(|shown| truth.differences(&shown, true)).filter(|differences| !differences.is_empty()) {
            Some(differences) => Trace::of(engine, action, seat).map(|trace| Imagined::Differences(differences, trace)),
            None => Ok(Imagined::Nothing),
        }
    })?;
    Ok(match imagined {
        Imagined::Nothing => None,
        Imagined::Leak(how) => Some(Leak::without_culprit(how)),
        Imagined::Differences(differences, trace) => differences.leak([&Trace::of(engine, action, seat)?, &trace]),
    })
}

/// The leak that a legal move, about to be made, would spring.
pub fn probe(engine: &Engine, action: &Move, dice: &mut Generator) -> Result<Option<Error>> {
    for seat in engine.schema().all_seats().iter() {
        let truth = Shown::of(engine, action, seat)?;
        for find in [leak_of_arguments, leak_of_position] {
            if let Some(leak) = find(engine, action, &truth, seat, dice)? {
                return Ok(Some(complaint(engine, action, seat, leak)));
            }
        }
    }
    Ok(None)
}

fn complaint(engine: &Engine, action: &Move, seat: Seat, Leak { how, effect, place }: Leak) -> Error {
    let rule = engine.rules().rule(action);
    let is_other_effect = |effect: &&String| rule.apply.as_ref().is_none_or(|apply| apply.label != **effect);
    let culprit = effect.as_ref().filter(is_other_effect).unwrap_or(&rule.name);
    let seat = &engine.schema().seat(seat).name;
    let how = text::clip(&how, 400);
    let error = Error::script(format!("a secret leaks in `{culprit}`: {seat} could learn it, since {how}"));
    let cure = "if it is given away on purpose, say so in that effect with `game:announce`";
    if effect.is_some() { error.with_note(cure) } else { error }.at_known(place.as_ref().or(rule.place.as_ref()))
}
