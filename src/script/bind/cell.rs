//! Cells.

use smallvec::SmallVec;

use super::common::{cannot_set, no_member, number};
use super::{groups, marks};
use crate::base::Result;
use crate::board::{Cell, Grid, NO_ROUTE};
use crate::mechanics::{Reach, Reaches, Traveller, flanking, hopping, paths};
use crate::script::calls::convert;
use crate::script::raw::{Call, Class, Given, Lent, Member, Out, Tag};
use crate::state::{Word, lookup};

pub const CELL: Class = Class {
    tag: Tag::Cell,
    name: "cell",
    fields: &[
        ("name", |call| call.give(grid(call).name(call.here()).as_str())),
        ("column", |call| match grid(call).points() {
            None => call.give(grid(call).numbers(call.here()).0),
            Some(points) => call.give(&number(points.site(call.here()).x)),
        }),
        ("row", |call| match grid(call).points() {
            None => call.give(grid(call).numbers(call.here()).1),
            Some(points) => call.give(&number(points.site(call.here()).y)),
        }),
        ("terrain", |call| {
            call.give(call.runtime.world().constants.terrain_names[call.state().terrain(call.here()) as usize])
        }),
        ("piece", |call| call.give(call.seen(&call.state()).piece_at(call.here()))),
        ("stack", |call| call.give_list(call.seen(&call.state()).stack(call.here()))),
        ("height", |call| call.give(call.seen(&call.state()).stack(call.here()).count())),
        ("owner", |call| call.give(call.seen(&call.state()).owner_at(call.here()))),
        ("empty", |call| call.give(call.seen(&call.state()).seems_empty(call.here()))),
        ("blocked", |call| call.give(call.state().pieces.is_blocked(call.here()))),
    ],
    methods: &[METHODS, marks::METHODS, groups::METHODS],
    get: ("field", |call| Err(no_member(call, &CELL, []))),
    own_metamethods: &[("__newindex", set)],
};

const METHODS: &[Member] = &[
    ("step", |call| call.give(grid(call).step(call.here(), call.direction(0)?))),
    ("ray", |call| call.give_list(grid(call).ray(call.here(), call.direction(0)?))),
    ("area", |call| call.give_list(grid(call).around(call.here(), call.steps(0)?))),
    ("distance", |call| {
        call.give(Some(grid(call).distance(call.here(), call.cell(0)?)).filter(|&steps| steps != NO_ROUTE))
    }),
    ("direction", |call| {
        call.insist_on_grid()?;
        call.give(grid(call).direction(call.here(), call.cell(0)?).map(Word::from))
    }),
    ("footprint", footprint),
    ("between", between),
    ("beside", |call| call.give_list(paths::beside(call.seen(&call.state()), call.here()))),
    ("first_piece", first_piece),
    ("hops", hops),
    ("hurdles", hurdles),
    ("inside", inside),
    ("has_path", has_path),
    ("flanked", |call| {
        call.insist_on_grid()?;
        call.give_list(flanking::flanked(call.seen(&call.state()), call.here(), call.seat(0)?))
    }),
    ("convert_flanked", |call| {
        call.insist_on_grid()?;
        call.seat(0).and_then(|seat| call.change(|state| flanking::convert(state, call.here(), seat)))
    }),
    ("protected_by", |call| is_covered(call, |reaches| &reaches.protects)),
    ("attacked_by", |call| is_covered(call, |reaches| &reaches.attacks)),
    ("protectors", |call| covering(call, |reaches| &reaches.protects)),
    ("attackers", |call| covering(call, |reaches| &reaches.attacks)),
];

#[inline]
fn grid<'a>(call: &Call<'a>) -> &'a Grid {
    &call.runtime.schema().grid
}

fn set(call: &Call) -> Result<Given> {
    if call.args.get(0).text() != Some("terrain") {
        return Err(cannot_set(call, "of a cell only `terrain` can be set; see `game:put` and `cell:mark`"));
    }
    let terrain = lookup(&call.runtime.schema().terrains, call.text(1)?)?;
    call.change(|state| state.set_terrain(call.here(), terrain as u8))
}

fn footprint(call: &Call) -> Result<Given> {
    let size = call.runtime.schema().kind(call.kind(0)?).size;
    match grid(call).footprint(call.here(), size) {
        Some(cells) => call.give_list(cells),
        None => call.give(Out::Nil),
    }
}

fn between(call: &Call) -> Result<Given> {
    call.insist_on_grid()?;
    match grid(call).between(call.here(), call.cell(0)?) {
        Some(cells) => call.give_list(cells),
        None => call.give(Out::Nil),
    }
}

fn first_piece(call: &Call) -> Result<Given> {
    let state = call.state();
    let viewer = call.viewer();
    let obstacle =
        grid(call).ray(call.here(), call.direction(0)?).find(|&cell| !state.seen_by(viewer).seems_empty(cell));
    call.give(obstacle.and_then(|cell| state.seen_by(viewer).piece_at(cell)))
}

/// Where a piece's hops would take it from this cell.
fn hops(call: &Call) -> Result<Given> {
    let piece = call.piece(0)?;
    let state = call.state();
    call.stop_trial_unless(|seen| seen.knows_truth_of(piece))?;
    let seen = call.seen(&state);
    let mut cells = SmallVec::<[Cell; 8]>::new();
    if let Some(patterns) = call.runtime.rules().reaches.moves.of(seen, piece) {
        patterns.each_hop(seen, Traveller::Piece(piece), call.here(), |hop| cells.push(hop.to));
    }
    cells.sort_unstable();
    cells.dedup();
    call.give_list(cells)
}

fn hurdles(call: &Call) -> Result<Given> {
    let path = convert::cells(call.runtime, call.args.get(0), "the path")?;
    let state = call.state();
    call.stop_trial_unless(|seen| seen.piece_at(call.here()).is_none_or(|piece| seen.knows_truth_of(piece)))?;
    call.give_list(hopping::hurdles(call.seen(&state), &call.runtime.rules().reaches.moves, call.here(), &path))
}

fn inside(call: &Call) -> Result<Given> {
    let schema = call.runtime.schema();
    let name = call.text(0)?;
    let region = call
        .optional(1, Call::seat)?
        .map_or_else(|| lookup(&schema.regions, name), |seat| schema.region_of(seat, name))?;
    call.give(schema.regions[region].cells.contains(call.here()))
}

fn has_path(call: &Call) -> Result<Given> {
    let to = call.cell(0)?;
    let steps = call.steps(1)?;
    let Lent::Function(test) = call.args.get(2) else {
        return Err(call.wrong(2, "a function"));
    };
    let is_passable =
        |cell: Cell| call.runtime.protected(Out::Lent(test), &[cell.into()], 1, |results| Ok(results.get(0).is_true()));
    call.give(paths::exists(grid(call), (call.here(), to), steps, is_passable)?)
}

fn covering(call: &Call, patterns: fn(&Reaches) -> &Reach) -> Result<Given> {
    let state = call.state();
    call.give_list(patterns(&call.runtime.rules().reaches).covering(call.seen(&state), call.here()))
}

fn is_covered(call: &Call, patterns: fn(&Reaches) -> &Reach) -> Result<Given> {
    let seat = Some(call.seat(0)?);
    let state = call.state();
    let found = patterns(&call.runtime.rules().reaches)
        .first_covering(call.seen(&state), call.here(), |id| state.pieces[id].owner == seat);
    call.give(found.is_some())
}
