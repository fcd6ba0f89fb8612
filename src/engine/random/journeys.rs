//! A random journey. Most games of moving pieces have no other move, so this has a path of its own.

use smallvec::SmallVec;

use crate::base::Result;
use crate::board::Cell;
use crate::engine::legal::journeys;
use crate::mechanics::{Reach, Traveller};
use crate::rules::{ArgRule, ArgSpec, MoveContext};
use crate::script::Runtime;
use crate::state::{Generator, Move, Seat, State};

const TRIES: usize = 60;

/// A piece's cell, where its slots begin among those of all the mover's pieces, and how many its patterns have.
#[derive(Clone, Copy)]
struct Start {
    from: Cell,
    first_slot: u64,
    slots: u32,
}

/// Tries for a move of that rule which `accepts` does, each as likely as any other.
#[inline(never)]
pub fn try_random(
    runtime: &Runtime,
    rule: usize,
    dice: &mut Generator,
    accepts: impl Fn(&Move) -> Result<bool>,
) -> Result<Option<Move>> {
    let reach = &runtime.rules().reaches.moves;
    let mover = runtime.mover();
    if let Some(rider) = runtime.rules().moves[rule].args.get(2) {
        return try_with_rider(runtime, rule, &rider.spec, dice, accepts);
    }
    if reach.near_kinds == 0 {
        return try_starts(runtime, rule, accepts, |state| {
            let own = state.pieces.cells_of(mover);
            let from = own.nth(dice.index(own.len()));
            let slot = dice.below(reach.most_slots.into()) as u32;
            Some((from?, slot))
        });
    }
    // Some kinds go much further than others. The others get fewer slots, so that few tries miss.
    let mut cells = SmallVec::new();
    let (near, far) = by_range(&runtime.state(), reach, mover, &mut cells);
    let near_total = near.len() as u64 * u64::from(reach.near_slots);
    let total = near_total + far.len() as u64 * u64::from(reach.most_slots);
    if total == 0 {
        return Ok(None);
    }
    try_starts(runtime, rule, accepts, |_| {
        let slot = dice.below(total);
        let (cells, slot, each) = match slot.checked_sub(near_total) {
            Some(rest) => (far, rest, u64::from(reach.most_slots)),
            None => (near, slot, u64::from(reach.near_slots)),
        };
        Some((cells[(slot / each) as usize], (slot % each) as u32))
    })
}

/// Each piece gets its own number of slots, times the rider's if that may be called for on a journey from its cell.
fn try_with_rider(
    runtime: &Runtime,
    rule: usize,
    rider: &ArgSpec,
    dice: &mut Generator,
    accepts: impl Fn(&Move) -> Result<bool>,
) -> Result<Option<Move>> {
    let mut starts = SmallVec::<[Start; 32]>::new();
    let mut total = 0;
    {
        let state = runtime.state();
        let context = runtime.context(&state);
        let choices = rider.slots(&context).unwrap_or(1) as u32;
        for from in state.pieces.cells_of(context.mover).iter() {
            let slots =
                state.pieces.at(from).map_or(0, |id| context.reaches.moves.of_kind(state.pieces[id].kind).slots());
            let choices = if rider.may_follow(&context, from) { choices } else { 1 };
            starts.push(Start { from, first_slot: total, slots });
            total += u64::from(slots) * u64::from(choices);
        }
    }
    for _ in (0..TRIES).take_while(|_| total > 0) {
        let slot = dice.below(total);
        let Start { from, first_slot, slots } = starts[starts.partition_point(|start| start.first_slot <= slot) - 1];
        let own_slot = (slot - first_slot) % u64::from(slots);
        let choice = (slot - first_slot) / u64::from(slots);
        let candidate = {
            let state = runtime.state();
            let context = runtime.context(&state);
            let plain = journey(&context, rule, &runtime.rules().moves[rule].args, from, own_slot as u32);
            plain.and_then(|plain| Some(plain.with(rider.pick(&context, plain.args(), choice)?)))
        };
        if let Some(action) = candidate
            && accepts(&action)?
        {
            return Ok(Some(action));
        }
    }
    Ok(None)
}

/// `pick_start` gives a cell of the mover's and a slot of its piece's patterns, unless the mover has no piece.
#[inline(always)]
fn try_starts(
    runtime: &Runtime,
    rule: usize,
    accepts: impl Fn(&Move) -> Result<bool>,
    mut pick_start: impl FnMut(&State) -> Option<(Cell, u32)>,
) -> Result<Option<Move>> {
    for _ in 0..TRIES {
        let candidate = {
            let state = runtime.state();
            let Some((from, slot)) = pick_start(&state) else { break };
            journey(&runtime.context(&state), rule, &runtime.rules().moves[rule].args, from, slot)
        };
        if let Some(action) = candidate
            && accepts(&action)?
        {
            return Ok(Some(action));
        }
    }
    Ok(None)
}

/// The move that a slot of a piece's patterns stands for, if the arguments admit it.
#[inline(always)]
fn journey(context: &MoveContext, rule: usize, args: &[ArgRule], from: Cell, slot: u32) -> Option<Move> {
    let pieces = &context.seen.state.pieces;
    let piece = pieces.at(from)?;
    let to =
        context.reaches.moves.of_kind(pieces[piece].kind).pick(context.seen, Traveller::Piece(piece), from, slot)?;
    journeys::between(context, rule, args, from, to)
}

/// The cells of a seat's pieces that go near, and of those that go far.
#[inline]
fn by_range<'a>(
    state: &State,
    reach: &Reach,
    seat: Seat,
    cells: &'a mut SmallVec<[Cell; 64]>,
) -> (&'a [Cell], &'a [Cell]) {
    let own = state.pieces.cells_of(seat);
    cells.resize(own.len(), Cell(0));
    let cells = &mut cells[..];
    let far_kinds = reach.kinds & !reach.near_kinds;
    let mut near_end = 0;
    let mut far_start = own.len();
    // Each cell is written at both ends and kept at one at most, since a branch here would be mispredicted often.
    for cell in own.iter() {
        let kind = state.pieces.at(cell).map_or(0, |id| 1 << state.pieces[id].kind);
        cells[near_end] = cell;
        cells[far_start - 1] = cell;
        near_end += usize::from(kind & reach.near_kinds != 0);
        far_start -= usize::from(kind & far_kinds != 0);
    }
    (&cells[..near_end], &cells[far_start..])
}
