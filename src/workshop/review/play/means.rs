//! What a move uses, and so what good play might have no use for.

use super::position;
use crate::base::Result;
use crate::engine::Engine;
use crate::rules::{ArgRule, ArgSort};
use crate::state::{Arg, Generator, Kind, Move};

/// So many moves of each sort are sampled in a position, to see which pieces and words could be used.
const SAMPLES_OF_A_SORT: usize = 3;

/// Something that a move uses, by the words that name it in a report.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Means {
    pub name: String,
    /// For a piece or a word, the name of the move that uses it. Only a side that makes that move passes it over.
    pub form_of: Option<String>,
}

/// A few legal moves of each sort.
pub fn sample_of_moves(engine: &Engine, dice: &mut Generator) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for rule in engine.moves().playable_rules()? {
        for _ in 0..SAMPLES_OF_A_SORT {
            let Some(action) = position::some_move(engine, rule, dice)? else { break };
            moves.push(action);
        }
    }
    Ok(moves)
}

/// The move itself, any piece that it moves or names, and a first word that says what it is to do.
pub fn means_of(engine: &Engine, action: &Move) -> Vec<Means> {
    let rule = engine.rules().rule(action);
    // A move such as a pass is there for when nothing else will do.
    if rule.idle {
        return Vec::new();
    }
    let whole = format!("`{}`", rule.name);
    let form = |name: String| Means { name, form_of: Some(whole.clone()) };
    let mut means = vec![Means { name: whole.clone(), form_of: None }];
    let arguments = rule.args.iter().zip(action.args()).enumerate();
    // One that is left out of most moves, as the kind to promote to is, is a detail.
    for (index, (arg, &value)) in arguments.filter(|(_, (arg, _))| !arg.spec.optional && arg.default.is_none()) {
        if let Some(kind) = piece_in(engine, arg, value) {
            means.push(form(format!("the piece `{}`", kind.name)));
        } else if let (0, ArgSort::Choice(_), Arg::Word(word)) = (index, &arg.spec.sort, value) {
            means.push(form(format!("`{} {}`", rule.name, engine.schema().words.text(word))));
        }
    }
    means
}

/// The kind that an argument names, or that of the mover's piece on its cell.
fn piece_in<'a>(engine: &'a Engine, arg: &ArgRule, value: Arg) -> Option<&'a Kind> {
    let kinds = &engine.schema().kinds;
    match (&arg.spec.sort, value) {
        (ArgSort::Cell(filters), Arg::Cell(cell)) if filters.is_own_piece() => {
            let pieces = &engine.state().pieces;
            pieces.at(cell).map(|piece| &kinds[usize::from(pieces[piece].kind)])
        }
        (_, Arg::Word(word)) => kinds.iter().find(|kind| kind.word == word),
        _ => None,
    }
}
