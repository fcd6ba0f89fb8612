//! Carries a position over to changed rules, matching everything by name.

use std::rc::Rc;

use super::copier::Copier;
use super::piles::Pile;
use super::turn::Transfer;
use super::{Agenda, Data, KindId, MarkKey, Named, Piece, Position, Question, Schema, Slot, State, Turn, Value};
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

impl State {
    /// What is new starts as declared. What is gone is dropped, unless the board or the turn depends on it.
    pub fn carry_over(&self, new: Rc<Schema>) -> Result<Self> {
        let old = &*self.schema;
        if old.grid != new.grid || !old.seats.iter().map(Named::name).eq(new.seats.iter().map(Named::name)) {
            return Err(Error::refused(
                "the new rules have another board or other seats, so the position cannot be kept",
            ));
        }
        if self.agenda().held.is_some() {
            return Err(Error::refused("a move is waiting for answers; change the rules after it"));
        }
        let mut copier = Copier::new(self);
        let mut fresh: Vec<(Slot, &Data)> = Vec::new();
        for id in self.seen_pieces(None, None) {
            copier.piece(id);
        }
        let (runs, mut vars) = (self.copied_runs(None, |id| copier.piece(id)), Vec::new());
        for (slot, var) in new.var_slots() {
            let before = match slot {
                Slot::Seat(seat, _) => same_name(var, &old.seat_vars).map(|index| Slot::Seat(seat, index)),
                _ => same_name(var, &old.vars).map(Slot::Game),
            };
            fresh.extend(before.is_none().then_some((slot, &var.start)));
            vars.push(before.map_or(Value::Nil, |slot| copier.value(self.var(slot))));
        }
        let (mut pieces, mut piece_values) = (Vec::new(), Vec::new());
        while let Some(&id) = copier.pieces.get(pieces.len()) {
            let piece = self.carried_piece(*self.piece(id), &new)?;
            for (index, var) in new.piece_vars.iter().enumerate() {
                let before = same_name(var, &old.piece_vars).map(|index| Slot::Piece(id, index));
                fresh.extend(
                    before
                        .is_none()
                        .then(|| (Slot::Piece(copier.piece(id), index), &new.kind(piece.kind).values[index])),
                );
                piece_values.push(before.map_or(Value::Nil, |slot| copier.value(self.var(slot))));
            }
            pieces.push(piece);
        }
        let phase = |phase| still_declared(&old.phases, phase, &new.phases);
        let mark =
            |key: &MarkKey| Some(MarkKey { mark: still_declared(&old.marks, key.mark, &new.marks).ok()?, ..*key });
        let position = Position {
            turn: Turn {
                home: phase(self.turn().home)?,
                phase: phase(self.turn().phase)?,
                unjudged: true,
                ..self.now.turn
            },
            agenda: self.carried_agenda(&new)?,
            verdict: self.now.verdict.clone(),
            pieces,
            piece_values,
            terrain: self.carried_terrain(&new)?,
            marks: self.now.marks.iter().filter_map(|(key, seen)| Some((mark(key)?, *seen))).collect(),
            edges: self.now.edges.clone(),
            piles: self.carried_piles(&new)?,
            vars,
            tables: copier.copied_tables,
            sight: None,
            runs,
            dice: self.now.dice.clone(),
        };
        let mut state = Self::from_position(new.clone(), position);
        for (slot, start) in fresh {
            *state.slot_mut(slot) = state.store(start);
        }
        Ok(state)
    }

    fn carried_piece(&self, piece: Piece, new: &Schema) -> Result<Piece> {
        let old = &self.schema.kinds;
        let was_possible =
            |kind: KindId| same_name(new.kind(kind), old).is_none_or(|kind| piece.could_be >> kind & 1 != 0);
        Ok(Piece {
            kind: still_declared(old, piece.kind, &new.kinds)?,
            could_be: new.kinds_where(was_possible),
            ..piece
        })
    }

    fn carried_agenda(&self, new: &Schema) -> Result<Agenda> {
        let (old, agenda) = (&self.schema, self.agenda());
        let question =
            |asked: &Question| Ok(Question { phase: still_declared(&old.phases, asked.phase, &new.phases)?, ..*asked });
        let transfer =
            |was: &Transfer| Some(Transfer { kind: still_declared(&old.kinds, was.kind, &new.kinds).ok()?, ..*was });
        Ok(Agenda {
            questions: agenda.questions.iter().map(question).collect::<Result<_>>()?,
            transfers: agenda.transfers.iter().filter_map(transfer).collect(),
            ..agenda.clone()
        })
    }

    /// A cell that play has not changed takes the new map's terrain.
    fn carried_terrain(&self, new: &Schema) -> Result<Vec<u8>> {
        let cells = self.now.terrain.iter().zip(&self.schema.map).zip(&new.map);
        let changed = |terrain| still_declared(&self.schema.terrains, terrain, &new.terrains);
        cells.map(|((&now, &drawn), &redrawn)| if now == drawn { Ok(redrawn) } else { changed(now) }).collect()
    }

    fn carried_piles(&self, new: &Schema) -> Result<Vec<Pile>> {
        let word = |&item| new.words.intern(&self.schema.words.text(item));
        let carried = |before: usize| {
            Ok(Pile { items: self.items(before).iter().map(word).collect::<Result<_>>()?, ..self.now.piles[before] })
        };
        new.piles
            .iter()
            .map(|pile| same_name(pile, &self.schema.piles).map_or_else(|| Ok(Pile::new(pile)), carried))
            .collect()
    }
}
