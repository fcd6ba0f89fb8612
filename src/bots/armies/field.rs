//! A position as the skirmish search has it: the bot's pieces against those of all its rivals, and nothing else.

use super::gaits::{Gaits, Kinds};
use super::identities::Identities;
use super::lore::Lore;
use crate::board::Cell;
use crate::state::{PieceId, Seat, SeatSet, State, mix};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Own,
    Rivals,
}

impl Side {
    #[inline]
    pub fn other(self) -> Self {
        if self == Self::Own { Self::Rivals } else { Self::Own }
    }
}

/// A unit's place among the field's is the number of its piece.
#[derive(Clone, Copy)]
pub struct Unit {
    /// `None` once it has fallen, and for a piece that takes no part.
    pub cell: Option<Cell>,
    pub seat: Seat,
    pub side: Side,
    /// Its number among the [`Identities`], and those of its kinds that it may still be.
    pub identity: u32,
    pub kinds: Kinds,
    /// From the other side.
    pub is_hidden: bool,
    pub has_moved: bool,
    /// Whether this line has already counted an attack that it is unlikely to make.
    pub has_tried: bool,
    /// Whether it could take an objective that its kind can.
    pub may_win: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Square {
    Free,
    Blocked,
    Unit(u32),
}

/// A side's last move, if that was a step: who made it from where, and in how many turns running it has crossed there.
#[derive(Clone, Copy)]
pub struct Shuttle {
    pub unit: usize,
    pub from: Cell,
    pub crossings: usize,
}

#[derive(Clone)]
pub struct Field {
    pub units: Vec<Unit>,
    squares: Vec<Square>,
    grounds: Vec<u8>,
    /// By side.
    pub shuttles: [Option<Shuttle>; 2],
    /// Stands for all the units.
    key: u64,
}

impl Field {
    /// Whatever the state has been dealt, the field has only what the seat knows of kinds.
    pub fn new(state: &State, bot: Seat, lore: &Lore, identities: &Identities) -> Self {
        let cells = || (0..state.grid().area() as u32).map(Cell);
        let square = |cell| if state.pieces.free().contains(cell) { Square::Free } else { Square::Blocked };
        let mut field = Self {
            units: (0..state.pieces.count() as u32).map(|id| unit(state, PieceId(id), bot, identities)).collect(),
            squares: cells().map(square).collect(),
            grounds: cells().map(|cell| lore.fights.ground_of(state.terrain(cell)) as u8).collect(),
            shuttles: [None; 2],
            key: 0,
        };
        for (index, unit) in field.units.iter().enumerate() {
            field.key ^= key_of(index, unit);
            if let Some(cell) = unit.cell {
                field.squares[cell.index()] = Square::Unit(index as u32);
            }
        }
        for shuttle in state.order.in_play().iter().filter_map(|seat| shuttle(state, seat)) {
            let unit = field.units[shuttle.unit];
            if unit.cell.is_some() {
                field.shuttles[unit.side as usize] = Some(shuttle);
            }
        }
        field
    }

    #[inline]
    pub fn square(&self, cell: Cell) -> Square {
        self.squares[cell.index()]
    }

    #[inline]
    pub fn ground(&self, cell: Cell) -> usize {
        self.grounds[cell.index()].into()
    }

    pub fn area(&self) -> usize {
        self.squares.len()
    }

    /// The number of a side's unit on a cell.
    #[inline]
    pub fn unit_at(&self, cell: Cell, side: Side) -> Option<usize> {
        match self.square(cell) {
            Square::Unit(index) if self.units[index as usize].side == side => Some(index as usize),
            _ => None,
        }
    }

    /// A side's units, each with its number and its cell.
    pub fn standing(&self, side: Side) -> impl Iterator<Item = (usize, &Unit, Cell)> {
        let of_side = self.units.iter().enumerate().filter(move |(_, unit)| unit.side == side);
        of_side.filter_map(|(index, unit)| Some((index, unit, unit.cell?)))
    }

    /// Gives the unit as it was.
    #[inline]
    pub fn replace(&mut self, index: usize, unit: Unit) -> Unit {
        let before = std::mem::replace(&mut self.units[index], unit);
        if let Some(cell) = before.cell {
            self.squares[cell.index()] = Square::Free;
        }
        if let Some(cell) = unit.cell {
            self.squares[cell.index()] = Square::Unit(index as u32);
        }
        self.key ^= key_of(index, &before) ^ key_of(index, &unit);
        before
    }

    #[inline]
    pub fn key(&self) -> u64 {
        // One crossing bars nothing yet, and to tell those positions apart would hide most transpositions.
        let telling = self.shuttles.iter().flatten().filter(|shuttle| shuttle.crossings > 1);
        telling.fold(self.key, |key, shuttle| key ^ mix(&[shuttle.from.0.into(), shuttle.crossings as u64]))
    }

    /// Whether no unit has done more than take a step on the same ground, so that the same units are engaged.
    pub fn is_a_step_from(&self, earlier: &Self, gaits: &Gaits) -> bool {
        let is_near = |(now, then): (&Unit, &Unit)| match (now.cell, then.cell) {
            (Some(to), Some(from)) => gaits.distance(from, to) <= 1 && self.ground(to) == earlier.ground(from),
            (now, then) => now == then,
        };
        let is_alike = |(now, then): (&Unit, &Unit)| now.side == then.side && now.is_hidden == then.is_hidden;
        let pairs = || self.units.iter().zip(&earlier.units);
        self.units.len() == earlier.units.len() && pairs().all(is_near) && pairs().all(is_alike)
    }

    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.squares == other.squares
    }
}

#[inline]
fn key_of(index: usize, unit: &Unit) -> u64 {
    let Some(cell) = unit.cell else { return 0 };
    let flags = u64::from(unit.is_hidden) << 1 | u64::from(unit.has_tried);
    mix(&[(index as u64) << 48 | u64::from(unit.identity) << 32 | u64::from(cell.0) << 2 | flags, unit.kinds])
}

/// An ally's piece, or nobody's, is only in the way.
fn unit(state: &State, id: PieceId, bot: Seat, identities: &Identities) -> Unit {
    let piece = &state.pieces[id];
    let seat = piece.owner.unwrap_or(bot);
    let is_rivals = state.teams().are_rivals(bot, piece.owner);
    let known_kind = piece.kind_for(SeatSet::of(Some(bot)));
    let rivals = state.order.in_play().minus(state.teams().of(bot));
    Unit {
        cell: piece.cell.filter(|_| is_rivals || piece.owner == Some(bot)),
        seat,
        side: if is_rivals { Side::Rivals } else { Side::Own },
        identity: known_kind.map_or_else(|| identities.number_of(id, seat) as u32, u32::from),
        kinds: known_kind.map_or(piece.could_be as Kinds, |kind| 1 << kind),
        is_hidden: if is_rivals { known_kind.is_none() } else { !piece.known.covers(rivals) },
        has_moved: piece.moved,
        has_tried: false,
        may_win: true,
    }
}

fn shuttle(state: &State, seat: Seat) -> Option<Shuttle> {
    let trail = state.trails[seat.index()].as_ref()?;
    let last = trail.crossings.last().filter(|_| trail.turns == state.turn().finished[seat.index()])?;
    let from = if state.pieces[trail.piece].cell == Some(last.low) { last.high } else { last.low };
    let crossings = trail.crossings.iter().rev().take_while(|crossing| *crossing == last).count();
    Some(Shuttle { unit: trail.piece.0 as usize, from, crossings })
}
