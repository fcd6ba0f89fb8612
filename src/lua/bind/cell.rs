//! Cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::{cannot_set, marks, no_member};
use crate::base::Result;
use crate::lua::raw::{Call, Class, Given, Lent, Member, Out, Tag};
use crate::moves::{Reach, Reaches};
use crate::state::{Cell, Direction, Grid, Word, lookup};

pub const CELL: Class = Class {
    tag: Tag::Cell,
    name: "cell",
    fields: &[
        ("name", |call| call.give(grid(call).name(here(call)).as_str())),
        ("column", |call| call.give(grid(call).xy(here(call)).0 + 1)),
        ("row", |call| call.give(grid(call).xy(here(call)).1 + grid(call).first_row)),
        ("terrain", |call| call.give(call.host.rules().terrain_words[call.state().terrain(here(call)) as usize])),
        ("piece", |call| call.give(call.state().seen_at(call.viewer(), here(call)))),
        ("owner", |call| call.give(call.state().seen_owner(call.viewer(), here(call)))),
        ("empty", |call| call.give(call.state().seems_empty(call.viewer(), here(call)))),
        ("blocked", |call| call.give(call.state().is_blocked(here(call)))),
    ],
    methods: &[METHODS, marks::METHODS],
    get: ("field", |call| Err(no_member(call, &CELL, []))),
    own_metamethods: &[("__newindex", set)],
};

const METHODS: &[Member] = &[
    ("step", |call| call.give(grid(call).step(here(call), call.direction(0)?.offset()))),
    ("ray", |call| call.give_list(grid(call).ray(here(call), call.direction(0)?.offset()))),
    ("area", |call| call.give_list(grid(call).square(here(call), call.steps(0)?))),
    ("distance", |call| call.give(grid(call).distance(here(call), call.cell(0)?))),
    ("direction", |call| call.give(Direction::along(grid(call).offset(here(call), call.cell(0)?)).map(Word::from))),
    ("between", between),
    ("beside", |call| call.give_list(call.state().beside(call.viewer(), here(call)))),
    ("first_piece", first_piece),
    ("inside", inside),
    ("has_path", has_path),
    ("flanked", |call| call.give_list(call.state().flanked(call.viewer(), here(call), call.seat(0)?))),
    ("convert_flanked", |call| {
        call.seat(0).and_then(|seat| call.change(|state| state.convert_flanked(here(call), seat)))
    }),
    ("protected_by", |call| is_covered(call, |reaches| &reaches.protects)),
    ("attacked_by", |call| is_covered(call, |reaches| &reaches.attacks)),
    ("protectors", |call| covering(call, |reaches| &reaches.protects)),
    ("attackers", |call| covering(call, |reaches| &reaches.attacks)),
];

#[inline]
pub fn here(call: &Call) -> Cell {
    Cell(call.this)
}

#[inline]
fn grid<'a>(call: &Call<'a>) -> &'a Grid {
    &call.host.schema().grid
}

fn set(call: &Call) -> Result<Given> {
    if call.args.get(0).text() != Some("terrain") {
        return Err(cannot_set(call, "of a cell only `terrain` can be set; see `game:put` and `cell:mark`"));
    }
    let terrain = lookup(&call.host.schema().terrains, call.text(1)?)?;
    call.change(|state| state.set_terrain(here(call), terrain as u8))
}

fn between(call: &Call) -> Result<Given> {
    let (from, to) = (here(call), call.cell(0)?);
    match Direction::along(grid(call).offset(from, to)) {
        Some(way) => call.give_list(grid(call).ray(from, way.offset()).take_while(|&cell| cell != to)),
        None => call.give(Out::Nil),
    }
}

fn first_piece(call: &Call) -> Result<Given> {
    let (state, viewer) = (call.state(), call.viewer());
    let obstacle =
        grid(call).ray(here(call), call.direction(0)?.offset()).find(|&cell| !state.seems_empty(viewer, cell));
    call.give(obstacle.and_then(|cell| state.seen_at(viewer, cell)))
}

fn inside(call: &Call) -> Result<Given> {
    let (schema, name) = (call.host.schema(), call.text(0)?);
    let region = call
        .optional(1, Call::seat)?
        .map_or_else(|| lookup(&schema.regions, name), |seat| schema.region_of(seat, name))?;
    call.give(schema.regions[region].cells.contains(here(call)))
}

/// An A* search, so that the script is asked about few cells, and about each once.
fn has_path(call: &Call) -> Result<Given> {
    let (to, steps, Lent::Function(is_passable)) = (call.cell(0)?, call.steps(1)?, call.args.get(2)) else {
        return Err(call.wrong(2, "a function"));
    };
    let (mut settled, mut frontier) = (FxHashSet::default(), BinaryHeap::from([(Reverse(0), 0, here(call))]));
    while let Some((_, taken, cell)) = frontier.pop() {
        if cell == to {
            return call.give(true);
        }
        if settled.insert(cell)
            && (taken == 0
                || call
                    .host
                    .protected(Out::Lent(is_passable), &[cell.into()], 1, |results| Ok(results.get(0).is_true()))?)
        {
            let onward = grid(call)
                .neighbours(cell)
                .map(|next| (Reverse(taken + 1 + grid(call).distance(next, to)), taken + 1, next));
            frontier.extend(onward.filter(|(Reverse(least), _, next)| *least <= steps && !settled.contains(next)));
        }
    }
    call.give(false)
}

fn covering(call: &Call, patterns: fn(&Reaches) -> &Reach) -> Result<Given> {
    let state = call.state();
    call.give_list(patterns(&call.host.rules().reaches).covering(&call.host.scene(&state), here(call)))
}

fn is_covered(call: &Call, patterns: fn(&Reaches) -> &Reach) -> Result<Given> {
    let (seat, state) = (Some(call.seat(0)?), call.state());
    let found = patterns(&call.host.rules().reaches)
        .first_covering(&call.host.scene(&state), here(call), |id| state.piece(id).owner == seat);
    call.give(found.is_some())
}
