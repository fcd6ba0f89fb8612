//! Pieces.

use super::common::{cannot_set, no_member, rank_value};
use super::placing::{self, cell_of, id};
use super::vars;
use crate::base::{Error, Result, text};
use crate::board::Cell;
use crate::mechanics::{Reach, Reaches, Traveller};

use crate::script::observers::slips::Fact;
use crate::script::raw::{Call, Class, Given, Lent, Out, Tag};
use crate::state::{Kind, KindId, KindSet, Piece, PieceId, Schema, SeatSet, Slot};

pub const PIECE: Class = Class {
    tag: Tag::Piece,
    name: "piece",
    fields: &[
        ("kind", |call| call.give(sayable_kind(call, Fact::names_of)?.map(|kind| kind.word))),
        ("owner", |call| call.give(seen(call)?.and_then(|piece| piece.owner))),
        ("cell", |call| call.give(seen(call)?.and_then(|piece| piece.cell))),
        ("cells", |call| {
            let piece = seen(call)?;
            call.give_list(piece.iter().flat_map(|piece| call.state().pieces.cells(piece)))
        }),
        ("title", title),
        ("rank", rank),
        ("traits", |call| {
            call.give(kind_id(call)?.map(|kind| Out::Kept(call.runtime.world().constants.traits[kind as usize])))
        }),
        ("mobile", |call| {
            call.give(kind_id(call)?.map(|kind| call.runtime.rules().reaches.moves.kinds >> kind & 1 != 0))
        }),
        ("has_moved", has_moved),
    ],
    methods: &[
        placing::METHODS,
        &[
            ("is", is),
            ("disguise", disguise),
            ("reveal", reveal),
            ("known_to", known_to),
            ("rule_out", |call| narrow(call, |named| !named)),
            ("narrow_to", |call| narrow(call, |named| named)),
            ("moves", |call| reached(call, |reaches| &reaches.moves)),
            ("manoeuvre_to", manoeuvre_to),
            ("attacks", |call| reached(call, |reaches| &reaches.attacks)),
            ("protects", |call| reached(call, |reaches| &reaches.protects)),
        ],
    ],
    get: ("value", get),
    own_metamethods: &[("__newindex", set)],
};

/// The members that a script's own piece value may share its name with. The name then means the value.
pub const YIELDING: [&str; 5] = ["cells", "carry", "move_under", "fits", "disguise"];

#[inline]
fn seen(call: &Call) -> Result<Option<Piece>> {
    let id = id(call)?;
    let state = call.state();
    Ok(Some(state.pieces[id]).filter(|piece| call.seen(&state).sees_piece(piece)))
}

#[inline]
fn kind_id(call: &Call) -> Result<Option<KindId>> {
    let id = id(call)?;
    call.stop_trial_unless(|seen| seen.knows_truth_of(id))?;
    Ok(call.seen(&call.state()).known_kind(id))
}

#[inline]
fn kind<'a>(call: &Call<'a>) -> Result<Option<&'a Kind>> {
    Ok(kind_id(call)?.map(|kind| call.runtime.schema().kind(kind)))
}

/// Its kind, for a field that a script might go on to say.
#[inline(always)]
fn sayable_kind<'a>(call: &Call<'a>, facts: impl FnOnce(&Kind) -> Vec<Fact>) -> Result<Option<&'a Kind>> {
    let kind = kind(call)?;
    let slips = &call.runtime.slips;
    if slips.is_watching()
        && call.viewer().is_none()
        && let Some(kind) = kind
    {
        slips.note_reading(PieceId(call.this), facts(kind));
    }
    Ok(kind)
}

fn title(call: &Call) -> Result<Given> {
    let kind = sayable_kind(call, Fact::names_of)?;
    call.give(kind.map(|kind| kind.title.as_str()))
}

fn rank(call: &Call) -> Result<Given> {
    let as_fact = |rank| Fact::Rank(rank, call.runtime.vm.running_lines(1).pop());
    let kind = sayable_kind(call, |kind| kind.rank.map(as_fact).into_iter().collect())?;
    call.give(&rank_value(kind.and_then(|kind| kind.rank)))
}

fn has_moved(call: &Call) -> Result<Given> {
    let piece = seen(call)?;
    let state = call.state();
    let seen = call.seen(&state);
    let is_unsure = seen.is_foggy() && call.runtime.quirks.judges_less_in_fog;
    call.give(!is_unsure && piece.is_some_and(|piece| seen.has_seen_move(&piece)))
}

fn set_has_moved(call: &Call, id: PieceId) -> Result<Given> {
    let Lent::Bool(has_moved) = call.args.get(1) else {
        return Err(Error::script(format!("`has_moved` must be true or false, not {}", call.args.get(1).type_name())));
    };
    call.change(|state| state.pieces.change(id, |piece| piece.moved = has_moved))
}

fn manoeuvre_to(call: &Call) -> Result<Given> {
    let to = call.cell(0)?;
    let Some(kind) = kind_id(call)? else { return call.give(Out::Nil) };
    let id = PieceId(call.this);
    let from = cell_of(call, id)?;
    let patterns = call.runtime.rules().reaches.moves.of_kind(kind);
    call.give(patterns.manoeuvre_to(call.seen(&call.state()), Traveller::Piece(id), from, to))
}

pub fn value_index(schema: &Schema, name: &str) -> Result<usize> {
    let names = schema.piece_vars.iter().map(|var| &var.name);
    let unknown = || {
        Error::script(format!(
            "pieces have no value `{name}`{} (values are declared in `piece_vars`)",
            text::suggestion(name, names.clone())
        ))
    };
    names.clone().position(|known| known == name).ok_or_else(unknown)
}

fn get(call: &Call) -> Result<Given> {
    let vars = &call.runtime.schema().piece_vars;
    let index = vars::index_of(call, vars).ok_or_else(|| no_member(call, &PIECE, vars.iter().map(|var| &*var.name)))?;
    vars::read(call, Slot::Piece(id(call)?, index))
}

fn set(call: &Call) -> Result<Given> {
    let id = id(call)?;
    match call.text(0)? {
        "owner" => call.optional(1, Call::seat).and_then(|owner| call.change(|state| state.set_owner(id, owner))),
        "has_moved" => set_has_moved(call, id),
        name => match value_index(call.runtime.schema(), name) {
            Err(_) if PIECE.member_names().any(|member| member == name) => {
                Err(cannot_set(call, "use `piece:move` to move a piece, and `game:put` to replace it"))
            }
            index => vars::write(call, Slot::Piece(id, index?)),
        },
    }
}

fn is(call: &Call) -> Result<Given> {
    let kind = kind(call)?;
    let mut is_any = false;
    for index in 0..call.args.len().max(1) {
        let name = call.text(index)?;
        is_any |= kind.is_some_and(|kind| kind.is(name));
    }
    call.give(is_any)
}

fn disguise(call: &Call) -> Result<Given> {
    let id = id(call)?;
    let guise = call.optional(0, Call::kind)?;
    call.may_act()?;
    call.stop_trial_unless(|seen| seen.knows_truth_of(id))?;
    let schema = call.runtime.schema();
    let piece = call.state().pieces[id];
    if guise.is_some() && !schema.kind(piece.kind).hidden {
        return Err(Error::script(
            "only a piece of a kind that is `hidden` can be disguised, since all know any other",
        ));
    }
    if guise.is_some_and(|guise| schema.kind(guise).size != piece.size) {
        return Err(Error::script("a piece can pass only for a kind of its own size"));
    }
    let guise = guise.filter(|_| piece.known != SeatSet::ALL);
    call.change(|state| state.pieces.change(id, |piece| piece.guise = guise))
}

fn reveal(call: &Call) -> Result<Given> {
    let id = id(call)?;
    let to = call.audience(0)?;
    call.reveal(to, |state| state.seen_by(None).describe(id), |state| state.pieces.reveal(id, to))
}

fn known_to(call: &Call) -> Result<Given> {
    let is_seen = seen(call)?.is_some();
    let seat = call.optional(0, Call::seat)?;
    let seats = seat.map_or(call.runtime.schema().all_seats(), |seat| SeatSet::of(Some(seat)));
    call.give(is_seen && call.seen(&call.state()).knowers(id(call)?).covers(seats))
}

fn narrow(call: &Call, left: fn(KindSet) -> KindSet) -> Result<Given> {
    let id = id(call)?;
    let named = (0..call.args.len().max(1)).try_fold(0, |all, index| call.kinds(index).map(|kinds| all | kinds))?;
    call.change(|state| state.pieces.narrow(id, left(named)))
}

/// The cells that the piece's patterns reach or, given a cell, whether they reach that one.
fn reached(call: &Call, patterns: fn(&Reaches) -> &Reach) -> Result<Given> {
    let id = id(call)?;
    let target = call.optional(0, Call::cell)?;
    let state = call.state();
    call.stop_trial_unless(|seen| seen.knows_truth_of(id))?;
    let seen = call.seen(&state);
    let known = patterns(&call.runtime.rules().reaches).of(seen, id).zip(state.pieces[id].cell);
    if let Some(target) = target {
        return call
            .give(known.is_some_and(|(patterns, from)| patterns.reaches(seen, Traveller::Piece(id), from, target)));
    }
    let mut cells = smallvec::SmallVec::<[Cell; 32]>::new();
    if let Some((patterns, from)) = known {
        patterns.each(seen, Traveller::Piece(id), from, |cell| cells.push(cell));
    }
    call.give_list(cells)
}
