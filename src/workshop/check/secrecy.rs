//! Looks for leaks: changes what a seat may not know, and compares what that seat is shown.

use crate::base::{Error, Result, text};
use crate::bots::Dealer;
use crate::engine::Engine;
use crate::state::{Generator, Move, Seat, State, View};

/// How many of the mover's legal moves are tried again under other secrets.
const PROBES: usize = 4;

/// A position that the seat cannot tell from the present one, with the same dice to come.
pub fn twin(engine: &Engine, seat: Seat, dice: &mut Generator) -> Result<State> {
    let view = engine.view(Some(seat));
    let dealer = Dealer::new(&view);
    let mut twin =
        engine.simulating(view, |simulator| dealer.deal(simulator, dice).map(|()| simulator.state().clone()))?;
    twin.dice.imitate(&engine.state().dice);
    Ok(twin)
}

/// What a move shows to a seat, apart from what a script chooses to `tell` it.
struct Shown {
    text: Option<String>,
    said: Vec<String>,
    view: View,
}

fn shown(engine: &Engine, action: &Move, seat: Seat) -> Result<Shown> {
    engine.trying(|| {
        let entry = engine.play_aloud(action)?;
        let said = entry
            .events
            .iter()
            .filter(|event| !event.is_private)
            .filter_map(|event| event.text(Some(seat)))
            .map(String::from)
            .collect();
        Ok(Shown { text: entry.text.text(Some(seat)).map(String::from), said, view: engine.view(Some(seat)) })
    })
}

/// How two outcomes differ, if they do although the board is the same. A move that changes the board, or reveals
/// something on it, is meant to show what it shows.
fn difference(ours: &Shown, theirs: &Shown, may_mark: bool) -> Option<String> {
    let marks = |shown: &Shown| shown.view.seen().marks().collect::<Vec<_>>();
    if ours.text != theirs.text || !ours.view.has_same_board(&theirs.view) {
        return None;
    }
    if marks(ours) != marks(theirs) {
        return (!may_mark).then(|| "it leaves a mark that others see".into());
    }
    let vars = |view: &View| {
        view.vars().map(|(name, value)| (name, view.seen().spell(&view.state.vars.export(value)))).collect::<Vec<_>>()
    };
    let var = vars(&ours.view).into_iter().zip(vars(&theirs.view)).find(|(ours, theirs)| ours != theirs);
    let said = (ours.said != theirs.said).then(|| {
        format!("it says \"{}\" in one game and \"{}\" in the other", ours.said.join("; "), theirs.said.join("; "))
    });
    said.or(var.map(|((name, _), _)| format!("the variable `{name}` depends on it; make it `private` or `secret`")))
}

/// Another legal move that differs from this one only in its secret arguments.
fn disguised(engine: &Engine, action: &Move, dice: &mut Generator) -> Result<Option<Move>> {
    let rule = engine.rules().rule(action);
    let Some(first) = rule.args.iter().position(|arg| arg.spec.secret || rule.secret) else { return Ok(None) };
    let mut start = Move::new(action.rule.into());
    action.args()[..first].iter().for_each(|&arg| start.push(arg));
    engine.sampler().finish(start, 8, dice)
}

fn leak_to(engine: &Engine, action: &Move, seat: Seat, dice: &mut Generator) -> Result<Option<String>> {
    let view = engine.view(Some(seat));
    let (is_mover, truth) = (engine.to_move() == Some(seat), shown(engine, action, seat)?);
    if let Some(other) = disguised(engine, action, dice)?.filter(|_| !is_mover)
        && let Some(leak) = shown(engine, &other, seat).ok().and_then(|other| difference(&truth, &other, false))
    {
        return Ok(Some(leak));
    }
    let mut probes = Vec::new();
    if is_mover {
        for _ in 0..PROBES {
            probes.extend(engine.sampler().random_move(dice)?);
        }
    }
    engine.imagining(twin(engine, seat, dice)?, || {
        if engine.view(Some(seat)) != view {
            return Ok(Some("an `imagine` hook changes what the seat can see".into()));
        }
        for probe in &probes {
            if let Some(reason) = engine.moves().refusal(probe)? {
                return Ok(Some(format!(
                    "with other secrets `{}` would be refused ({reason})",
                    engine.rules().spell(engine.schema(), probe)
                )));
            }
        }
        // A deal can make a position that the rules never would, so its errors prove nothing.
        let imagined = engine
            .moves()
            .is_legal(action)
            .ok()
            .filter(|&is_legal| is_legal)
            .and_then(|_| shown(engine, action, seat).ok());
        Ok(imagined.and_then(|imagined| difference(&truth, &imagined, true)))
    })
}

/// The leaks that a legal move, about to be made, would spring.
pub fn probe(engine: &Engine, action: &Move, dice: &mut Generator) -> Result<Option<Error>> {
    let rule = engine.rules().rule(action);
    for seat in engine.schema().all_seats().iter() {
        if let Some(how) = leak_to(engine, action, seat, dice)? {
            let error = Error::script(format!(
                "a secret leaks in `{}`: {} could learn it, since {}",
                rule.name,
                engine.schema().seat(seat).name,
                text::clip(&how, 400)
            ));
            return Ok(Some(error.at_known(rule.place.as_ref())));
        }
    }
    Ok(None)
}
