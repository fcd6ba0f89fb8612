//! Why a click plays nothing: on some cells, or on a card.

use indexmap::IndexMap;

use crate::base::{Error, Result, text};
use crate::engine::{Engine, edits};
use crate::rules::MoveRule;
use crate::state::{Arg, Move, PhaseSort, PileId, Word};
use crate::table::{Client, Request, Table, permits};

/// A reason is worked out for each, so a hand of thousands does without.
const MOST_CARDS: usize = 100;
const MOST_CELLS: usize = 64;

pub(super) fn check_mover(table: &Table, client: &Client) -> Result<()> {
    permits::check_role(table, client, &Request::Transcript(""))?;
    permits::check_turn(table, client)?;
    table.objection_to_asking(client).map_or(Ok(()), Err)
}

/// Fails with the reason for refusing the move that some cells come nearest to, if that is refused.
pub fn insist_on_cells(table: &Table, client: &Client, names: &str) -> Result<()> {
    check_mover(table, client)?;
    let engine = table.engine()?;
    let cells = names.split_whitespace().take(MOST_CELLS).map(|name| edits::cell(engine.schema(), name));
    let cells = cells.collect::<Result<Vec<_>>>()?;
    let &[first, ..] = &cells[..] else { return Err(Error::syntax("it is written `:meant CELL…`")) };
    let chooser = engine.chooser();
    let Some(start) = table.showing(client, || chooser.meant_by(&cells))? else { return Ok(()) };
    if !table.showing(client, || chooser.next_after(&start))?.is_dead_end() {
        return Ok(());
    }
    let stuck = || {
        let state = engine.state();
        let seen = state.seen_by(engine.to_move());
        let piece = seen.piece_at(first).filter(|_| cells.len() == 1).and_then(|id| seen.locate(id));
        Error::refused(piece.map_or("no legal move goes there".into(), |piece| format!("{piece} has no legal move")))
    };
    let usual = || chooser.usual_refusal(&start).ok().flatten().map(Error::refused);
    Err(chooser.obstacle(&start).or_else(usual).unwrap_or_else(stuck))
}

/// Each item in the mover's hand that is not playable, with the reason.
pub(super) fn unplayable_cards(engine: &Engine, is_playable: impl Fn(&str) -> bool) -> IndexMap<String, String> {
    let mover = engine.state().turn().mover;
    let schema = engine.schema();
    let mut reasons = IndexMap::new();
    for (pile, spec) in schema.piles.iter().enumerate() {
        if spec.owner.is_some_and(|owner| owner != mover) || !engine.rules().is_hand(schema, pile) {
            continue;
        }
        let items = engine.state().seen_by(Some(mover)).items(pile).map_or(Vec::new(), |items| items.to_vec());
        for item in text::distinct(items.into_iter().filter(|&item| item != Word::HIDDEN).take(MOST_CARDS)) {
            let name = schema.words.text(item).to_string();
            if !is_playable(&name) {
                reasons.insert(name, why_unplayable(engine, pile, item));
            }
        }
    }
    reasons
}

fn takes_from(engine: &Engine, rule: &MoveRule, pile: PileId) -> bool {
    rule.first_piles().is_some_and(|piles| piles[engine.state().turn().mover.index()] == pile)
}

fn why_unplayable(engine: &Engine, pile: PileId, item: Word) -> String {
    let phase = engine.state().turn().phase;
    let name = engine.schema().words.text(item);
    let timely = || engine.rules().moves.iter().enumerate().filter(|(_, rule)| rule.phases.contains(&phase));
    let is_named = |rule: &MoveRule| *rule.name == *name && rule.is_card(engine.schema());
    let named = timely().find(|(_, rule)| is_named(rule));
    let taking = timely().find(|(_, rule)| !rule.idle && takes_from(engine, rule, pile));
    let start = match (named, taking) {
        (Some((index, _)), _) => Move::new(index),
        (_, Some((index, _))) => Move::new(index).with(Arg::Word(item)),
        _ => {
            let rules = engine.rules().moves.iter().filter(|rule| is_named(rule) || takes_from(engine, rule, pile));
            return why_untimely(engine, rules).into();
        }
    };
    // A script's error may name a secret, and the host is told of it when the move is offered.
    let reason = match engine.chooser().obstacle(&start) {
        Some(error) => error.is_refusal().then(|| error.message().into()),
        None => engine.chooser().usual_refusal(&start).ok().flatten(),
    };
    reason.unwrap_or_else(|| "there is nowhere to play it now".into())
}

/// For a card that only these moves play, none of which belongs to the present phase.
fn why_untimely<'a>(engine: &Engine, mut rules: impl Iterator<Item = &'a MoveRule>) -> &'static str {
    let schema = engine.schema();
    let is_answer = |rule: &MoveRule| rule.phases.iter().all(|&own| schema.phase(own).sort == PhaseSort::Question);
    if engine.state().turn().phase == schema.play && rules.any(is_answer) {
        "you will be asked when its time has come"
    } else {
        "it is not played at this point"
    }
}
