//! A journey is a move `FROM TO` that takes a piece of the mover's where its own patterns lead.

use crate::board::Cell;
use crate::mechanics::Traveller;
use crate::rules::{ArgRule, ArgSort, MoveContext};
use crate::script::{Runtime, cost};
use crate::state::{Arg, Move};

/// The move of a piece to a cell that its patterns reach, if the arguments' other filters admit it.
#[inline(always)]
pub fn between(context: &MoveContext, rule: usize, args: &[ArgRule], from: Cell, to: Cell) -> Option<Move> {
    let mut action = Move::new(rule);
    action.push(Arg::Cell(from));
    action.push(Arg::Cell(to));
    let passes_other_filters = |arg: &ArgRule, cell| match &arg.spec.sort {
        ArgSort::Cell(arg) => arg.filters.len() == 1 || arg.sifts(context, action.args(), cell, true),
        _ => false,
    };
    (passes_other_filters(&args[0], from) && passes_other_filters(&args[1], to)).then_some(action)
}

/// Visits each journey that ends on a rival's piece, without any third argument. It is called within `judging`.
pub fn each_onto_a_rival(runtime: &Runtime, rule: usize, mut visit: impl FnMut(Move)) {
    let state = runtime.state();
    let context = runtime.context(&state);
    let MoveContext { seen, reaches, mover } = context;
    let own = state.pieces.cells_of(mover);
    runtime.meter.add(own.len() * cost::CANDIDATE);
    for from in own.iter() {
        let Some((piece, patterns)) = seen.piece_at(from).and_then(|piece| Some((piece, reaches.moves.of(seen, piece)?))) else { continue };
        patterns.each(seen, Traveller::Piece(piece), from, |to| {
            if state.teams().are_rivals(mover, seen.owner_at(to)) {
                between(&context, rule, &runtime.rules().moves[rule].args, from, to).map(&mut visit);
            }
        });
    }
}
