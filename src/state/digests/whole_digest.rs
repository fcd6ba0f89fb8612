//! One number for the whole of a position, secrets and all. A save keeps it with each step, to prove its replay.
//!
//! No release may change what goes into it, or how. It goes by names and adds its parts up, so neither the order of
//! declarations nor the numbers of pieces matter. Nil, and whatever else is as it starts, adds nothing: a later release
//! may take in a new part of the position only on the same terms. The wording of a result is left out, and so is what
//! follows from the rest, such as sight, or from the steps so far, such as what seats remember of piles.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::digest_parts::of_owner;
use crate::base::hash::{of_bytes, of_text};
use crate::board::Cell;
use crate::state::{Checkpoint, EdgeSort, PieceId, Seat, SeatSet, Slot, State, TableId, Value, mix};

/// Tables may contain themselves, so those that lie deeper than this count as alike.
const DEEPEST_TABLE: u8 = 8;

/// Follows a position as it goes on, so that a step costs what it has changed and not the whole board.
#[derive(Default)]
pub struct WholeDigest {
    /// When the cells were last brought up to date.
    moment: Option<Checkpoint>,
    /// Those that add anything.
    cells: FxHashMap<Cell, u64>,
    of_cells: u64,
    of_edges: u64,
    /// Cells whose piece has a table or a piece among its values. Those can change without a trace on the cell.
    volatile: BTreeSet<Cell>,
}

impl WholeDigest {
    /// The position must have only gone forward since this was last asked.
    pub fn of(&mut self, state: &State) -> u32 {
        let mut parts = Parts { state, tables: FxHashMap::default() };
        let changes = self.moment.and_then(|moment| state.board_changes_since(moment));
        let cells = match changes {
            Some(changes) => {
                if changes.has_changed_edges {
                    self.of_edges = parts.edges();
                }
                &changes.cells | &self.volatile
            }
            None => {
                *self = Self { of_edges: parts.edges(), ..Self::default() };
                parts.cells_in_use()
            }
        };
        for cell in cells {
            self.update(&mut parts, cell);
        }
        self.moment = Some(state.checkpoint());
        (sum([self.of_cells, self.of_edges, parts.piles(), parts.vars(), parts.order()]) >> u32::BITS) as u32
    }

    fn update(&mut self, parts: &mut Parts, cell: Cell) {
        let now = parts.cell(cell);
        let before = if now == 0 { self.cells.remove(&cell) } else { self.cells.insert(cell, now) };
        self.of_cells = self.of_cells.wrapping_sub(before.unwrap_or(0)).wrapping_add(now);
        if parts.is_volatile(cell) {
            self.volatile.insert(cell);
        } else {
            self.volatile.remove(&cell);
        }
    }
}

fn sum(parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(0, u64::wrapping_add)
}

/// One fact, such as `mark` with a mark's cell, name and owner.
fn fact(sort: &str, details: &[u64]) -> u64 {
    mix(&[of_text(sort), mix(details)])
}

fn fact_unless_zero(sort: &str, details: &[u64], amount: u64) -> u64 {
    if amount == 0 { 0 } else { mix(&[fact(sort, details), amount]) }
}

struct Parts<'a> {
    state: &'a State,
    /// Each table that has been met, at each depth.
    tables: FxHashMap<(TableId, u8), u64>,
}

impl Parts<'_> {
    /// The seats that something is kept from.
    fn kept_from(&self, audience: SeatSet) -> u64 {
        self.state.schema.all_seats().minus(audience).bits()
    }

    fn cells_in_use(&self) -> BTreeSet<Cell> {
        let state = self.state;
        let terrains = (0..).map(Cell).zip(state.terrain.iter().zip(&state.schema.map));
        let changed = terrains.filter(|(_, (now, at_first))| now != at_first).map(|(cell, _)| cell);
        let marked = state.marks.0.keys().map(|key| key.cell);
        state.pieces.occupied().iter().chain(marked).chain(changed).collect()
    }

    fn is_volatile(&self, cell: Cell) -> bool {
        let vars = 0..self.state.schema.piece_vars.len();
        let slots =
            self.state.pieces.stack(cell).iter().flat_map(|&id| vars.clone().map(move |index| Slot::Piece(id, index)));
        let mut values = slots.map(|slot| self.state.vars.get(slot));
        values.any(|value| matches!(value, Value::Table(_) | Value::Piece(_)))
    }

    fn cell(&mut self, cell: Cell) -> u64 {
        let state = self.state;
        let schema = &state.schema;
        let at = u64::from(cell.0);
        let mut facts = Vec::new();
        if state.terrain(cell) != schema.map[cell.index()] {
            facts.push(fact("terrain", &[at, of_text(&schema.terrain(state.terrain(cell)).name)]));
        }
        for (key, audience) in state.marks.at(cell) {
            let name = of_text(&schema.marks[usize::from(key.mark)].name);
            facts.push(fact("mark", &[at, name, of_owner(key.owner), self.kept_from(*audience)]));
        }
        for (level, &id) in (0..).zip(state.pieces.stack(cell)) {
            let own = self.piece_on(cell, id);
            facts.push(if level == 0 { own } else { fact("above", &[at, level, own]) });
        }
        sum(facts)
    }

    fn piece_on(&mut self, cell: Cell, id: PieceId) -> u64 {
        let state = self.state;
        let piece = &state.pieces[id];
        let at = u64::from(cell.0);
        let guise = piece.guise.map_or(0, |kind| of_text(&state.schema.kind(kind).name));
        let mut facts = vec![
            fact("piece", &[self.piece(id), self.kept_from(piece.known)]),
            fact_unless_zero("guise", &[at], guise),
        ];
        // A large piece's values count on one of its cells.
        for (index, var) in state.schema.piece_vars.iter().enumerate().filter(|_| piece.cell == Some(cell)) {
            let value = self.value(state.vars.get(Slot::Piece(id, index)), 0);
            facts.push(fact_unless_zero("value", &[at, of_text(&var.name)], value));
        }
        sum(facts)
    }

    fn piece(&self, id: PieceId) -> u64 {
        let piece = &self.state.pieces[id];
        let at = piece.cell.map_or(0, |cell| 1 + u64::from(cell.0));
        mix(&[at, of_owner(piece.owner), of_text(&self.state.schema.kind(piece.kind).name)])
    }

    fn edges(&self) -> u64 {
        sum(self.state.edges.all().map(|((a, b), edge)| {
            let sort = if edge.sort == EdgeSort::Wall { "wall" } else { "link" };
            fact(sort, &[a.0.into(), b.0.into(), self.kept_from(edge.seen)])
        }))
    }

    fn piles(&self) -> u64 {
        let state = self.state;
        let schema = &state.schema;
        sum(schema.piles.iter().enumerate().map(|(pile, spec)| {
            let items = state.piles.items(pile).iter().map(|&item| of_text(&schema.words.text(item)));
            let in_order = items.fold(0, |earlier, item| mix(&[earlier, item]));
            fact_unless_zero("pile", &[of_text(&spec.name), self.kept_from(state.piles.audience(pile))], in_order)
        }))
    }

    fn vars(&mut self) -> u64 {
        let state = self.state;
        sum(state.schema.var_slots().map(|(slot, var)| {
            let owner = if let Slot::Seat(seat, _) = slot { Some(seat) } else { None };
            fact_unless_zero("var", &[of_owner(owner), of_text(&var.name)], self.value(state.vars.get(slot), 0))
        }))
    }

    fn order(&self) -> u64 {
        let state = self.state;
        let turn = state.turn();
        let moved = |seat: Seat| {
            fact_unless_zero("player", &[seat.0.into()], (seat.0 ^ state.order.seating().player_in(seat).0).into())
        };
        let seats =
            sum(state.schema.all_seats().iter().map(moved).chain([fact_unless_zero("out", &[], turn.out.bits())]));
        if let Some(verdict) = state.order.final_verdict() {
            return sum([seats, fact("result", &[verdict.winners.bits()])]);
        }
        let mut facts = vec![
            seats,
            fact("turn", &[turn.mover.0.into(), of_text(&state.schema.phase(turn.phase).name), turn.round.into()]),
            fact_unless_zero("reversed", &[], turn.reversed.into()),
            fact_unless_zero("again", &[], turn.again.into()),
        ];
        for seat in state.schema.all_seats().iter() {
            let allies = state.teams().of(seat).minus(SeatSet::of(Some(seat)));
            facts.push(fact_unless_zero("allies", &[seat.0.into()], allies.bits()));
            facts.push(fact_unless_zero("skips", &[seat.0.into()], state.order.agenda().skips[seat.index()].into()));
        }
        sum(facts)
    }

    fn value(&mut self, value: &Value, depth: u8) -> u64 {
        match value {
            Value::Nil => 0,
            Value::Int(whole) => mix(&[1, whole.cast_unsigned()]),
            Value::Real(real) if real.0.is_nan() => mix(&[2]),
            // Machines differ in the last digits of `math.exp` and the like.
            Value::Real(real) => mix(&[2, (real.0 as f32 + 0.0).to_bits().into()]),
            Value::Text(text) => mix(&[3, of_text(text)]),
            Value::Bytes(bytes) => mix(&[3, of_bytes(&bytes.exact)]),
            Value::Bool(truth) => mix(&[4, u64::from(*truth)]),
            Value::Cell(cell) => mix(&[5, cell.0.into()]),
            Value::Seat(seat) => mix(&[6, seat.0.into()]),
            Value::Piece(id) => mix(&[7, self.piece(*id)]),
            Value::Table(table) => mix(&[8, self.table(*table, depth)]),
        }
    }

    fn table(&mut self, table: TableId, depth: u8) -> u64 {
        if depth == DEEPEST_TABLE {
            return 0;
        }
        if let Some(&known) = self.tables.get(&(table, depth)) {
            return known;
        }
        let entries = self.state.vars.table(table).iter();
        let whole = sum(entries.map(|(key, item)| mix(&[self.value(key, depth + 1), self.value(item, depth + 1)])));
        self.tables.insert((table, depth), whole);
        whole
    }
}
