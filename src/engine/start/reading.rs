//! Lays a variant's `[start]` on a position.

use super::progress;
use super::values::{self, EDGE_SORTS, piece_on, read_cell, read_kind, read_owner, read_seat, read_seats};
use crate::base::Result;
use crate::board::Cell;
use crate::script::Runtime;
use crate::state::{MarkKey, PhaseId, PhaseSort, Schema, SeatSet, Slot, State, TerrainId, lookup, placing};
use crate::variant::{Board, Fields, Node, pairs_of_cells};

/// Whether it says all that there is to say of a position, as an exported one does.
pub fn is_whole(start: &Node) -> bool {
    start.get("progress").is_some()
}

/// So that a fault in it is found when the variant loads.
pub fn insist_on_sound_start(runtime: &Runtime) -> Result<()> {
    let Some(start) = runtime.start() else { return Ok(()) };
    lay(&mut State::new(runtime.schema().clone(), 0), &start.position).map(drop)
}

/// Says whether the turn has begun already.
pub fn lay(state: &mut State, start: &Node) -> Result<bool> {
    let mut fields = start.fields()?;
    lay_terrain(state, fields.entries("terrain")?)?;
    let pieces = fields.get("pieces");
    let stacks = fields.get("stacks");
    if pieces.or(stacks).is_some() {
        for cell in state.pieces.occupied().clone().iter() {
            state.pieces.clear_stack(cell);
        }
    }
    if let Some(pieces) = pieces {
        lay_pieces(state, pieces)?;
    }
    for layer in stacks.map_or(&[][..], Node::each) {
        lay_on_top(state, layer)?;
    }
    if let Some(moved) = fields.get("moved") {
        for cell in cells(&state.schema, moved)? {
            let Some(piece) = state.pieces.at(cell) else { continue };
            state.pieces.change(piece, |piece| piece.moved = true);
        }
    }
    for mark in fields.each("marks") {
        lay_mark(state, mark)?;
    }
    if let Some(edges) = fields.get("edges") {
        lay_edges(state, edges)?;
    }
    fill_piles(state, fields.entries("piles")?)?;
    assign_variables(state, &mut fields)?;
    let is_under_way = hand_turn(state, &mut fields)?;
    fields.finish()?;
    state.order.turn.unjudged = true;
    Ok(is_under_way)
}

fn cells(schema: &Schema, node: &Node) -> Result<Vec<Cell>> {
    let spans = node.each().iter().map(|span| Board::named_cells(&schema.grid, span));
    Ok(spans.collect::<Result<Vec<_>>>()?.iter().flat_map(|cells| cells.iter()).collect())
}

fn lay_terrain(state: &mut State, terrains: &[(String, Node)]) -> Result<()> {
    let schema = state.schema.clone();
    for (name, node) in terrains {
        let terrain = lookup(&schema.terrains, name).map_err(|error| node.blame(error))?;
        for cell in cells(&schema, node)? {
            state.set_terrain(cell, terrain as TerrainId);
        }
    }
    Ok(())
}

fn lay_pieces(state: &mut State, owners: &Node) -> Result<()> {
    let schema = state.schema.clone();
    for (owner, kinds) in owners.entries()? {
        let owner = read_owner(&schema, &kinds.text_here("start", owner))?;
        for (kind, node) in kinds.entries()? {
            let kind = read_kind(&schema, &node.text_here("start", kind))?;
            for cell in cells(&schema, node)? {
                let covered = schema.grid.footprint(cell, schema.kind(kind).size).unwrap_or_default();
                if let Some(&taken) = covered.iter().find(|&&cell| state.pieces.at(cell).is_some()) {
                    let advice = if schema.has_stacks { "; list a stack's pieces under `stacks`" } else { "" };
                    return Err(node.error(format!("{} is given two pieces{advice}", schema.grid.name(taken))));
                }
                placing::put(state, cell, owner, kind).map_err(|error| node.error(error.message()))?;
            }
        }
    }
    Ok(())
}

/// One of `stacks`, such as `{ cell = "c3", owner = "white", kind = "man", count = 2 }`.
fn lay_on_top(state: &mut State, node: &Node) -> Result<()> {
    let schema = state.schema.clone();
    if !schema.has_stacks {
        return Err(node.error("`stacks` is for a board that has `stacks = true`"));
    }
    let mut fields = node.fields()?;
    let cell = read_cell(&schema, fields.require("cell")?)?;
    let owner = fields.get("owner").map_or(Ok(None), |owner| read_owner(&schema, owner))?;
    let kind = read_kind(&schema, fields.require("kind")?)?;
    let count = fields.number("count", 1..=10_000)?.unwrap_or(1);
    let moved = fields.flag("moved")? == Some(true);
    for _ in 0..count {
        let id = placing::put(state, cell, owner, kind).map_err(|error| node.error(error.message()))?;
        state.pieces.change(id, |piece| piece.moved = moved);
    }
    fields.finish()
}

fn lay_mark(state: &mut State, node: &Node) -> Result<()> {
    let schema = state.schema.clone();
    let mut fields = node.fields()?;
    let name = fields.require("name")?;
    let mark = lookup(&schema.marks, name.text()?).map_err(|error| name.blame(error))? as u8;
    let cell = read_cell(&schema, fields.require("cell")?)?;
    let owner = fields.get("owner").map_or(Ok(None), |owner| read_owner(&schema, owner))?;
    let shown_to = fields.get("known_to").map_or(Ok(SeatSet::NONE), |seats| read_seats(&schema, seats))?;
    state.mark(MarkKey { cell, mark, owner }, shown_to);
    fields.finish()
}

/// They take the place of the board's own.
fn lay_edges(state: &mut State, edges: &Node) -> Result<()> {
    let schema = state.schema.clone();
    let before: Vec<_> = EDGE_SORTS.iter().flat_map(|&(_, sort)| state.seen_by(None).edges(sort)).collect();
    for (a, b) in before {
        state.edges.remove(a, b);
    }
    for edge in edges.each() {
        let mut fields = edge.fields()?;
        let sort = fields.require("sort")?.choice(&EDGE_SORTS)?;
        let pairs = pairs_of_cells(&schema.grid, sort, fields.require("between")?)?;
        let seen = fields.get("known_to").map_or(Ok(SeatSet::ALL), |seats| read_seats(&schema, seats))?;
        fields.finish()?;
        for (a, b) in pairs {
            state.edges.build(a, b, sort, seen);
        }
    }
    Ok(())
}

fn fill_piles(state: &mut State, piles: &[(String, Node)]) -> Result<()> {
    let schema = state.schema.clone();
    for (name, node) in piles {
        // TOML takes `red.hand`, without quotes, for a table of red's piles.
        if let Ok(own @ [_, ..]) = node.entries() {
            let named: Vec<_> = own.iter().map(|(pile, items)| (format!("{name}.{pile}"), items.clone())).collect();
            fill_piles(state, &named)?;
            continue;
        }
        let pile = lookup(&schema.piles, name).map_err(|error| node.blame(error))?;
        let intern = |item: &Node| schema.words.intern(&item.as_text()?).map_err(|error| item.blame(error));
        state.piles.set_items(pile, node.each().iter().map(intern).collect::<Result<_>>()?);
    }
    Ok(())
}

fn assign_variables(state: &mut State, fields: &mut Fields) -> Result<()> {
    let schema = state.schema.clone();
    let mut assignments = Vec::new();
    let index = |vars, name: &str, node: &Node| lookup(vars, name).map_err(|error| node.blame(error));
    for (name, node) in fields.entries("vars")? {
        assignments.push((Slot::Game(index(&schema.vars, name, node)?), node));
    }
    for (seat, vars) in fields.entries("seat_vars")? {
        let seat = read_seat(&schema, &vars.text_here("start", seat))?;
        for (name, node) in vars.entries()? {
            assignments.push((Slot::Seat(seat, index(&schema.seat_vars, name, node)?), node));
        }
    }
    for (cell, vars) in fields.entries("values")? {
        let piece = piece_on(state, &vars.text_here("start", cell))?;
        for (name, node) in vars.entries()? {
            assignments.push((Slot::Piece(piece, index(&schema.piece_vars, name, node)?), node));
        }
    }
    for (slot, node) in assignments {
        let data = values::read(state, node)?;
        state.vars.assign(slot, &data);
    }
    Ok(())
}

fn read_phase(schema: &Schema, node: &Node) -> Result<PhaseId> {
    let phase = lookup(&schema.phases, node.text()?).map_err(|error| node.blame(error))? as PhaseId;
    if schema.phase(phase).sort == PhaseSort::Question {
        Err(node.mismatch("an opening, or `play`"))
    } else {
        Ok(phase)
    }
}

/// Without `phase` the openings come first, and `turn` says who then begins the play.
fn hand_turn(state: &mut State, fields: &mut Fields) -> Result<bool> {
    let schema = state.schema.clone();
    let seat = fields.get("turn").map(|seat| read_seat(&schema, seat)).transpose()?;
    let progress = fields.get("progress");
    let phase = fields.get("phase").map(|phase| read_phase(&schema, phase)).transpose()?;
    let phase = phase.or((progress.is_some() && schema.play == 0).then_some(schema.play));
    if let Some(phase) = phase {
        let seat = seat.or(state.turn().next).unwrap_or(state.turn().seat);
        state.order.force_turn(seat, phase);
    }
    if let Some(progress) = progress {
        progress::read(state, progress)?;
    }
    if phase.is_none() {
        state.order.turn.next = seat.or(state.turn().next);
    }
    Ok(phase.is_some() && progress.is_some())
}
