//! Writes a position as a variant's `[start]`, secrets and all.

use indexmap::IndexMap;

use super::values::{self, EDGE_SORTS, owner_name, place_of, write_seats};
use super::{progress, reading};
use crate::base::{Error, Place, Result, text};
use crate::board::Cell;
use crate::state::{Slot, State, VarSpec, WholeDigest};
use crate::variant::toml_file::{self, key, quoted};

pub fn write(state: &State, veil: u64) -> Result<String> {
    let turn = state.turn();
    if turn.over {
        return Err(Error::refused("no game can start where this one has ended; `undo` the last move first"));
    }
    if turn.is_asking() {
        return Err(Error::refused("no game can start with a question; answer it first"));
    }
    let schema = &state.schema;
    let mut opening = vec![format!("turn = {}", quoted(&schema.seat(turn.seat).name))];
    if schema.play != 0 {
        opening.push(format!("phase = {}", quoted(&schema.phase(turn.phase).name)));
    }
    opening.extend(if schema.has_stacks { vec![stacks(state)] } else { moved(state) });
    opening.extend(marks(state));
    opening.extend(edges(state));

    let tables = [
        ("start", opening),
        ("start.pieces", if schema.has_stacks { Vec::new() } else { pieces(state) }),
        ("start.terrain", terrain(state)),
        ("start.piles", piles(state)),
        ("start.vars", variables(state, "", &schema.vars, Slot::Game)),
        ("start.seat_vars", seat_variables(state)),
        ("start.values", piece_values(state)),
        ("start.progress", progress::write(state, veil)),
    ];
    let filled = tables.iter().filter(|(_, lines)| !lines.is_empty());
    let written = text::join(filled.map(|(name, lines)| format!("[{name}]\n{}\n", lines.join("\n"))), "\n");
    insist_on_same_position(state, &written)?;
    Ok(written)
}

/// A variable may hold what TOML cannot, such as a table that contains itself.
fn insist_on_same_position(state: &State, written: &str) -> Result<()> {
    let document = toml_file::parse(&Place::file("the position", written))?;
    let mut copy = State::new(state.schema.clone(), 0);
    reading::lay(&mut copy, document.fields()?.require("start")?)?;
    if WholeDigest::default().of(&copy) != WholeDigest::default().of(state) {
        return Err(Error::refused("the game's variables hold something that a variant cannot; `save` keeps it all"));
    }
    Ok(())
}

/// A line such as `white.rook = "a1 h1"` for each key.
fn cells_by_key(state: &State, cells: impl Iterator<Item = (String, Cell)>) -> Vec<String> {
    let mut names = IndexMap::<String, Vec<String>>::new();
    for (key, cell) in cells {
        names.entry(key).or_default().push(state.grid().name(cell));
    }
    names.iter().map(|(key, cells)| format!("{key} = {}", quoted(&cells.join(" ")))).collect()
}

fn moved(state: &State) -> Vec<String> {
    let moved = state.pieces.standing(None).map(|id| state.pieces[id]).filter(|piece| piece.moved);
    cells_by_key(state, moved.filter_map(|piece| Some(("moved".into(), piece.cell?))))
}

/// Every piece, the lowest first.
fn stacks(state: &State) -> String {
    let schema = &state.schema;
    let mut pieces: Vec<_> = state.pieces.standing(None).map(|id| state.pieces[id]).collect();
    // Only large pieces lie in several stacks, and so keep those from being laid one after another.
    if schema.has_large_pieces {
        pieces.sort_by_key(|piece| piece.layer);
    }
    let runs = pieces.chunk_by(|a, b| (a.cell, a.owner, a.kind, a.moved) == (b.cell, b.owner, b.kind, b.moved));
    let tables = runs.filter_map(|run| {
        Some(format!(
            "cell = {}, owner = {}, kind = {}, count = {}, moved = {}",
            quoted(&schema.grid.name(run[0].cell?)),
            quoted(owner_name(schema, run[0].owner)),
            quoted(&schema.kind(run[0].kind).name),
            run.len(),
            run[0].moved
        ))
    });
    array("stacks", tables)
}

fn pieces(state: &State) -> Vec<String> {
    let schema = &state.schema;
    let mut pieces: Vec<_> = state.seen_by(None).pieces(None).map(|id| state.pieces[id]).collect();
    pieces.sort_by_key(|piece| (piece.owner, piece.kind));
    let placed = pieces.iter().filter_map(|piece| {
        let path = format!("{}.{}", key(owner_name(schema, piece.owner)), key(&schema.kind(piece.kind).name));
        Some((path, piece.cell?))
    });
    cells_by_key(state, placed)
}

fn terrain(state: &State) -> Vec<String> {
    let schema = &state.schema;
    let changed = schema.grid.cells().iter().filter(|&cell| state.terrain(cell) != schema.map[cell.index()]);
    cells_by_key(state, changed.map(|cell| (key(&schema.terrain(state.terrain(cell)).name), cell)))
}

fn array(name: &str, tables: impl Iterator<Item = String>) -> String {
    format!("{name} = [\n{}]", tables.map(|table| format!("  {{ {table} }},\n")).collect::<String>())
}

fn marks(state: &State) -> Option<String> {
    let schema = &state.schema;
    let mut marks = state.seen_by(None).marks().peekable();
    marks.peek()?;
    let tables = marks.map(|mark| {
        format!(
            "name = {}, cell = {}, owner = {}, known_to = {}",
            quoted(&schema.marks[usize::from(mark.mark)].name),
            quoted(&schema.grid.name(mark.cell)),
            quoted(owner_name(schema, mark.owner)),
            write_seats(schema, state.marks.audience(mark))
        )
    });
    Some(array("marks", tables))
}

fn edges(state: &State) -> Option<String> {
    let schema = &state.schema;
    let mut tables = Vec::new();
    for (word, sort) in EDGE_SORTS {
        for (a, b) in state.seen_by(None).edges(sort) {
            let seen = write_seats(schema, state.edges.between(a, b)?.seen);
            let ends = format!("{}-{}", schema.grid.name(a), schema.grid.name(b));
            tables.push(format!("sort = {}, between = {}, known_to = {seen}", quoted(word), quoted(&ends)));
        }
    }
    (!tables.is_empty() || !schema.edges.is_empty()).then(|| array("edges", tables.into_iter()))
}

fn piles(state: &State) -> Vec<String> {
    let schema = &state.schema;
    let mut lines = Vec::new();
    for (pile, spec) in schema.piles.iter().enumerate().filter(|(pile, spec)| state.piles.items(*pile) != spec.start) {
        let items = state.piles.items(pile).iter().map(|&item| schema.words.text(item));
        lines.push(format!("{} = {}", key(&spec.name), toml_file::list(items)));
    }
    lines
}

/// Those that are no longer as they were declared.
fn variables(state: &State, prefix: &str, vars: &[VarSpec], slot: impl Fn(usize) -> Slot) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, var) in vars.iter().enumerate() {
        let now = state.vars.export(state.vars.get(slot(index)));
        if now != *state.start_of(slot(index)) {
            lines.push(format!("{prefix}{} = {}", key(&var.name), values::write(state, &now)));
        }
    }
    lines
}

fn seat_variables(state: &State) -> Vec<String> {
    let schema = &state.schema;
    let of_seat = |seat| {
        let prefix = format!("{}.", key(&schema.seat(seat).name));
        variables(state, &prefix, &schema.seat_vars, |index| Slot::Seat(seat, index))
    };
    schema.all_seats().iter().flat_map(of_seat).collect()
}

fn piece_values(state: &State) -> Vec<String> {
    let mut lines = Vec::new();
    for id in state.pieces.standing(None) {
        let prefix = format!("{}.", key(&place_of(state, id).unwrap_or_default()));
        lines.extend(variables(state, &prefix, &state.schema.piece_vars, |index| Slot::Piece(id, index)));
    }
    lines
}
