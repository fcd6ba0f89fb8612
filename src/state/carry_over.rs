//! Carries a position over to changed rules, matching everything by name.

use std::rc::Rc;

use super::parts::pieces::Transfer;
use super::parts::piles::Pile;
use super::secrecy::copier::Copier;
use super::snapshot::Snapshot;
use super::{
    Conduct, Data, KindId, MarkKey, Named, PhaseSort, Piece, PileId, PileSpec, Schema, Slot, State, Teams, TerrainId,
    Value,
};
use crate::base::{Error, Result};

fn same_name<T: Named>(old: &T, new: &[T]) -> Option<usize> {
    new.iter().position(|spec| spec.name() == old.name())
}

/// The new index of something that the position uses.
fn still_declared<T: Named>(old: &[T], index: u8, new: &[T]) -> Result<u8> {
    let old = &old[index as usize];
    let gone =
        || Error::refused(format!("the position uses the {} `{}`, which the new rules lack", T::WHAT, old.name()));
    same_name(old, new).map(|index| index as u8).ok_or_else(gone)
}

/// What is new starts as declared. What is gone is dropped, unless the board or the turn depends on it.
pub fn carry_over(state: &State, new: Rc<Schema>) -> Result<State> {
    let old = &*state.schema;
    if old.grid != new.grid || !old.seats.iter().map(Named::name).eq(new.seats.iter().map(Named::name)) {
        return Err(Error::refused("the new rules have another board or other seats, so the position cannot be kept"));
    }
    let has_stack = |cell| state.pieces.stack(cell).len() > 1;
    if !new.has_stacks && state.pieces.occupied().iter().any(has_stack) {
        return Err(Error::refused("the position has a stack, and the new rules have no `stacks`"));
    }
    if !state.order.agenda().held.is_empty() {
        return Err(Error::refused("a move is waiting for answers; change the rules after it"));
    }
    // What names nothing that is declared stays as it is.
    let mut snapshot = state.snapshot();
    let fresh_vars = carry_pieces_and_vars(state, &new, &mut snapshot)?;
    carry_phases(old, &new, &mut snapshot)?;
    snapshot.terrain = carried_terrain(state, &new)?;
    snapshot.piles = carried_piles(state, &new)?;
    snapshot.teams = carried_teams(state, &new);
    let transfer =
        |was: &Transfer| Some(Transfer { kind: still_declared(&old.kinds, was.kind, &new.kinds).ok()?, ..*was });
    snapshot.transfers = snapshot.transfers.iter().filter_map(transfer).collect();
    let mark = |key: MarkKey| Some(MarkKey { mark: still_declared(&old.marks, key.mark, &new.marks).ok()?, ..key });
    snapshot.marks = snapshot.marks.into_iter().filter_map(|(key, seen)| Some((mark(key)?, seen))).collect();
    // The new rules work this out for themselves.
    snapshot.sight = None;

    let mut carried = State::from_snapshot(new.clone(), snapshot, state.dice.continued());
    for (slot, start) in fresh_vars {
        carried.vars.assign(slot, start);
    }
    Ok(carried)
}

/// They go together, since a variable may name a piece that has left the board, and a piece has variables.
///
/// It leaves each new variable nil, and gives those with their starting values.
fn carry_pieces_and_vars<'a>(state: &State, new: &'a Schema, snapshot: &mut Snapshot) -> Result<Vec<(Slot, &'a Data)>> {
    let old = &*state.schema;
    let mut copier = Copier::new(state.seen_by(None));
    snapshot.trails = copier.trails();
    let mut pieces = Vec::new();
    let mut values = Vec::new();
    let mut fresh = Vec::new();
    for (slot, var) in new.var_slots() {
        let before = match slot {
            Slot::Seat(seat, _) => same_name(var, &old.seat_vars).map(|index| Slot::Seat(seat, index)),
            _ => same_name(var, &old.vars).map(Slot::Game),
        };
        if before.is_none() {
            fresh.push((slot, &var.start));
        }
        values.push(before.map_or(Value::Nil, |slot| copier.value(state.vars.get(slot))));
    }
    while let Some(&id) = copier.pieces.get(pieces.len()) {
        let piece = carried_piece(state.pieces[id], old, new)?;
        for (index, var) in new.piece_vars.iter().enumerate() {
            let before = same_name(var, &old.piece_vars).map(|index| Slot::Piece(id, index));
            if before.is_none() {
                fresh.push((Slot::Piece(copier.piece(id), index), &new.kind(piece.kind).values[index]));
            }
            values.push(before.map_or(Value::Nil, |slot| copier.value(state.vars.get(slot))));
        }
        pieces.push(piece);
    }
    snapshot.pieces = pieces;
    snapshot.values = values;
    snapshot.tables = copier.copied_tables;
    Ok(fresh)
}

fn carried_piece(piece: Piece, old: &Schema, new: &Schema) -> Result<Piece> {
    let was_possible =
        |kind: KindId| same_name(new.kind(kind), &old.kinds).is_none_or(|kind| piece.could_be >> kind & 1 != 0);
    let unnamed = |_| Error::refused("the position uses a kind of piece that the new rules lack");
    let kind = still_declared(&old.kinds, piece.kind, &new.kinds);
    let kind = if piece.known.covers(old.all_seats()) { kind } else { kind.map_err(unnamed) }?;
    if piece.cell.is_some() && new.kind(kind).size != piece.size {
        return Err(Error::refused("the new rules change the size of a piece that is on the board"));
    }
    let guise = piece.guise.map(|guise| still_declared(&old.kinds, guise, &new.kinds)).transpose()?;
    let carried = |kind: Option<KindId>| still_declared(&old.kinds, kind?, &new.kinds).ok();
    let conduct =
        Conduct { approached: carried(piece.conduct.approached), left: carried(piece.conduct.left), ..piece.conduct };
    Ok(Piece { kind, could_be: new.kinds_where(was_possible), guise, conduct, ..piece })
}

fn carry_phases(old: &Schema, new: &Schema, snapshot: &mut Snapshot) -> Result<()> {
    let phase = |phase| still_declared(&old.phases, phase, &new.phases);
    let turn = &mut snapshot.turn;
    turn.home = phase(turn.home)?;
    turn.phase = phase(turn.phase)?;
    turn.unjudged = true;
    if new.phase(turn.home).sort == PhaseSort::Question {
        let name = &new.phase(turn.home).name;
        return Err(Error::refused(format!(
            "the new rules leave out phase {name}, so change them before it or after it"
        )));
    }
    for question in &mut snapshot.agenda.questions {
        question.phase = phase(question.phase)?;
    }
    Ok(())
}

/// The new rules' teams, and the alliances that have been made in play.
fn carried_teams(state: &State, new: &Schema) -> Teams {
    let mut teams = Teams::declared(new);
    for seat in new.all_seats().iter() {
        let won_over = state.teams().of(seat).minus(state.schema.seat(seat).team);
        teams = won_over.iter().fold(teams, |teams, ally| teams.uniting(seat, ally));
    }
    teams
}

/// A cell that play has not changed takes the new map's terrain.
fn carried_terrain(state: &State, new: &Schema) -> Result<Vec<TerrainId>> {
    let cells = state.terrain.iter().zip(&state.schema.map).zip(&new.map);
    let changed = |terrain| still_declared(&state.schema.terrains, terrain, &new.terrains);
    cells.map(|((&now, &old_map), &new_map)| if now == old_map { Ok(new_map) } else { changed(now) }).collect()
}

fn carried_piles(state: &State, new: &Schema) -> Result<Vec<Pile>> {
    let carried = |before: PileId, spec: &PileSpec| {
        let mut pile = state.piles.all()[before].clone();
        if spec.counted != state.schema.piles[before].counted {
            pile.notions.clear();
        }
        for word in pile.words_mut() {
            *word = new.words.intern(&state.schema.words.text(*word))?;
        }
        if spec.is_sorted {
            pile.items.sort_by_key(|&item| spec.rank_of(item));
            pile.notions.iter_mut().for_each(|(_, notion)| notion.forget_order());
        }
        Ok(pile)
    };
    let pile = |spec| {
        same_name(spec, &state.schema.piles).map_or_else(|| Ok(Pile::new(new, spec)), |before| carried(before, spec))
    };
    new.piles.iter().map(pile).collect()
}
