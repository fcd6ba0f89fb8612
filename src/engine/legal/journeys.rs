//! A journey is a move `FROM TO` that takes a piece of the mover's where its own patterns lead. It may have a rider: one
//! more argument, which only some journeys take, such as the kind that a piece is promoted to.

use crate::board::{Cell, SmallBoard};
use crate::mechanics::{Ground, Traveller};
use crate::rules::{ArgRule, ArgSort, MoveContext, Options};
use crate::script::{Runtime, cost};
use crate::state::{Arg, Move};

/// Which journeys are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Anywhere,
    ForARival,
}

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

/// Visits each admitted journey, those of one piece together. It is called within `judging`.
#[inline]
pub fn each(runtime: &Runtime, rule: usize, bound: Bound, mut visit: impl FnMut(Move)) {
    let state = runtime.state();
    let context = runtime.context(&state);
    let MoveContext { seen, reaches, mover } = context;
    let args = &runtime.rules().moves[rule].args;
    let own = state.pieces.cells_of(mover);
    let ground = state.grid().as_small().map(|_| Ground::for_seat(&state, mover));
    runtime.meter.add(own.len() * cost::ITEM);
    for from in own.iter() {
        let Some((piece, kind)) = seen.piece_at(from).and_then(|piece| Some((piece, seen.known_kind(piece)?))) else {
            continue;
        };
        let mut go_to = |to| {
            let Some(journey) = between(&context, rule, args, from, to) else { return };
            let Some(rider) = args.get(2) else { return visit(journey) };
            if !rider.spec.may_follow(&context, from) {
                return visit(journey.with(Arg::Absent));
            }
            let mut riders = Options::new();
            rider.spec.gather(&context, journey.args(), 0, usize::MAX / 2, &mut riders);
            riders.into_iter().for_each(|rider| visit(journey.with(rider)));
        };
        if let Some(ground) = &ground {
            let wanted = if bound == Bound::ForARival { ground.rivals } else { !0 };
            SmallBoard::cells(reaches.moves.targets(seen, ground, piece) & wanted).for_each(go_to);
        } else {
            let is_wanted = |to| bound == Bound::Anywhere || state.teams().are_rivals(mover, seen.owner_at(to));
            reaches.moves.of_kind(kind).each(seen, Traveller::Piece(piece), from, |to| {
                if is_wanted(to) {
                    go_to(to)
                }
            });
        }
    }
}
