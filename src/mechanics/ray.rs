//! One direction of a pattern: where it sets out, what it passes, and where it lands.

use std::rc::Rc;

use crate::board::{Cell, Direction, Offset, Tiling};
use crate::state::{EdgeSort, Perspective, PieceId, Seat, SeatSpec, Slot, Word};

#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Compass,
    /// Written for a seat that faces north, and turned to the owner's forward.
    Forward,
    /// The direction in this value of the piece.
    Facing(usize),
}

/// What follows a pattern, which decides where forward is and who is an enemy.
#[derive(Clone, Copy)]
pub enum Traveller {
    Piece(PieceId),
    /// A seat, setting out from an empty cell. It faces no way but forward.
    Seat(Seat),
}

impl Traveller {
    /// The piece, if it is one that covers several cells.
    #[inline(always)]
    pub(super) fn large(self, seen: Perspective) -> Option<PieceId> {
        match self {
            Self::Piece(piece) if seen.schema().has_large_pieces && seen.state.pieces[piece].is_large() => Some(piece),
            _ => None,
        }
    }

    #[inline(always)]
    fn owner(self, seen: Perspective) -> Option<Seat> {
        match self {
            Self::Piece(piece) => seen.state.pieces[piece].owner,
            Self::Seat(seat) => Some(seat),
        }
    }

    #[inline(always)]
    fn opposes(self, seen: Perspective, piece: PieceId) -> bool {
        self.owner(seen).is_some_and(|seat| seen.state.teams().are_rivals(seat, seen.state.pieces[piece].owner))
    }
}

/// Whose piece a hop goes over.
#[derive(Clone, Copy, PartialEq)]
pub enum Hurdle {
    Any,
    Enemy,
}

impl Hurdle {
    #[inline(always)]
    fn is_on(self, seen: Perspective, who: Traveller, cell: Cell) -> bool {
        seen.piece_at(cell).is_some_and(|piece| self == Self::Any || who.opposes(seen, piece))
    }
}

/// The cell that a hop goes over, and the one that it lands on.
#[derive(Clone, Copy)]
pub struct Hop {
    pub over: Cell,
    pub to: Cell,
}

/// What must be so for a ray to be followed.
#[derive(Default, PartialEq)]
pub struct Start {
    pub must_be_unmoved: bool,
    /// The region to set out from, for each seat; empty if it may be anywhere.
    pub regions: Vec<usize>,
}

impl Start {
    #[inline(never)]
    fn admits(&self, seen: Perspective, who: Traveller, from: Cell) -> bool {
        let has_moved = matches!(who, Traveller::Piece(piece) if seen.has_seen_move(&seen.state.pieces[piece]));
        let holds = |region: &usize| seen.schema().regions[*region].cells.contains(from);
        let is_inside = match who.owner(seen) {
            Some(seat) => self.regions.get(seat.index()).is_none_or(holds),
            None => self.regions.iter().all(holds),
        };
        is_inside && !(self.must_be_unmoved && has_moved)
    }
}

/// One offset, repeated between `least` and `most` times.
#[derive(Clone, PartialEq)]
pub struct Ray {
    pub offset: Offset,
    pub heading: Heading,
    pub least: u32,
    pub most: u32,
    pub onto_empty: bool,
    pub onto_enemy: bool,
    pub onto_other: bool,
    pub over_pieces: bool,
    pub over_terrain: bool,
    pub over_walls: bool,
    /// A hop passes over exactly one piece.
    pub hurdle: Option<Hurdle>,
    pub start: Option<Rc<Start>>,
    /// Its name, if it is one of a kind's `manoeuvres`.
    pub manoeuvre: Option<Word>,
}

impl Ray {
    /// One step of it, for a seat's piece. A ray that turns with its piece is taken as facing north.
    pub fn step_for(&self, seat: &SeatSpec) -> Offset {
        if self.heading == Heading::Forward { seat.ahead.turn(self.offset) } else { self.offset }
    }

    /// Its step for this traveller, if it holds for that from this cell.
    #[inline(always)]
    pub(super) fn step_from(&self, seen: Perspective, who: Traveller, from: Cell) -> Option<Offset> {
        if self.start.as_ref().is_some_and(|start| !start.admits(seen, who, from)) {
            return None;
        }
        match self.heading {
            Heading::Compass => Some(self.offset),
            Heading::Forward => {
                Some(who.owner(seen).map_or(self.offset, |seat| seen.schema().seat(seat).ahead.turn(self.offset)))
            }
            Heading::Facing(index) => {
                let Traveller::Piece(piece) = who else { return None };
                seen.grid().tiling().offset(Direction::parse(seen.var(Slot::Piece(piece, index)).text()?)?)
            }
        }
    }

    #[inline(always)]
    pub(super) fn may_land(&self, seen: Perspective, who: Traveller, cell: Cell) -> bool {
        match seen.piece_at(cell) {
            None => self.onto_empty && !seen.state.pieces.is_blocked(cell),
            Some(found) if who.opposes(seen, found) => self.onto_enemy,
            Some(_) => self.onto_other,
        }
    }

    #[inline]
    pub(super) fn may_pass(&self, seen: Perspective, cell: Cell) -> bool {
        (self.over_pieces || seen.piece_at(cell).is_none())
            && (self.over_terrain || !seen.state.pieces.is_blocked(cell))
    }

    /// On a board that wraps, it stops before it is back at `from`.
    #[inline(always)]
    fn advance(&self, seen: Perspective, from: Cell, cell: Cell, step: Offset) -> Option<Cell> {
        let next = seen.grid().step(cell, step).filter(|&next| next != from)?;
        (self.over_walls || !seen.sees_edge(EdgeSort::Wall, cell, next)).then_some(next)
    }

    /// Where that many steps end, if the way is clear and the piece may land there.
    #[inline(always)]
    pub(super) fn end(
        &self,
        seen: Perspective,
        who: Traveller,
        from: Cell,
        step: Offset,
        repeats: u32,
    ) -> Option<Cell> {
        if let Some(hurdle) = self.hurdle {
            let mut end = None;
            self.walk_hops(seen, who, (from, step), hurdle, &mut |hop, steps| {
                end = end.or((steps == repeats).then_some(hop.to))
            });
            return end;
        }
        let mut cell = self.advance(seen, from, from, step)?;
        for _ in 1..repeats {
            if !self.may_pass(seen, cell) {
                return None;
            }
            cell = self.advance(seen, from, cell, step)?;
        }
        self.may_land(seen, who, cell).then_some(cell)
    }

    /// Visits each cell on which it may land.
    #[inline(always)]
    pub(super) fn each(&self, seen: Perspective, who: Traveller, from: Cell, mut visit: impl FnMut(Cell)) {
        if self.hurdle.is_some() {
            return self.each_hop(seen, who, from, |hop| visit(hop.to));
        }
        let Some(step) = self.step_from(seen, who, from) else { return };
        let mut cell = from;
        for repeats in 1..=self.most {
            let Some(next) = self.advance(seen, from, cell, step) else { break };
            if repeats >= self.least && self.may_land(seen, who, next) {
                visit(next);
            }
            if repeats == self.most || !self.may_pass(seen, next) {
                break;
            }
            cell = next;
        }
    }

    /// Visits each hop that it may make, if it is a hop's ray.
    #[inline(always)]
    pub(super) fn each_hop(&self, seen: Perspective, who: Traveller, from: Cell, mut visit: impl FnMut(Hop)) {
        let Some(hurdle) = self.hurdle else { return };
        let Some(step) = self.step_from(seen, who, from) else { return };
        // Most hops are over a neighbour, and most have none to go over.
        let is_hopeless =
            self.most == 2 && seen.grid().step(from, step).is_none_or(|next| !hurdle.is_on(seen, who, next));
        if !is_hopeless {
            self.walk_hops(seen, who, (from, step), hurdle, &mut |hop, _| visit(hop));
        }
    }

    /// Visits each hop with the steps that it takes. A piece may hop on from a cell that it has yet to come to, so its
    /// own cell counts as empty.
    #[inline(never)]
    fn walk_hops(
        &self,
        seen: Perspective,
        who: Traveller,
        (from, step): (Cell, Offset),
        hurdle: Hurdle,
        visit: &mut dyn FnMut(Hop, u32),
    ) {
        let mut cell = from;
        let mut hopped = None;
        for repeats in 1..=self.most {
            let Some(next) = self.advance(seen, from, cell, step) else { break };
            let found = seen.piece_at(next).filter(|&found| !matches!(who, Traveller::Piece(own) if own == found));
            let is_blocked = seen.state.pieces.is_blocked(next);
            let may_land =
                || if found.is_some() { self.may_land(seen, who, next) } else { self.onto_empty && !is_blocked };
            if let Some(over) = hopped
                && repeats >= self.least
                && may_land()
            {
                visit(Hop { over, to: next }, repeats);
            }
            match found {
                Some(_) if hopped.is_none() && hurdle.is_on(seen, who, next) => hopped = Some(next),
                None if (self.over_terrain || !is_blocked) && (hopped.is_some() || repeats + 1 < self.most) => {}
                _ => break,
            }
            cell = next;
        }
    }

    #[inline]
    pub(super) fn reaches(&self, seen: Perspective, who: Traveller, from: Cell, to: Cell) -> bool {
        let Some(step) = self.step_from(seen, who, from) else { return false };
        let Some(repeats) = seen.grid().steps_between(from, to, step) else { return false };
        (self.least..=self.most).contains(&repeats) && self.end(seen, who, from, step, repeats).is_some()
    }

    /// Whether it takes exactly these steps.
    #[inline(always)]
    pub(super) fn goes(&self, seen: Perspective, who: Traveller, from: Cell, step: Offset, repeats: u32) -> bool {
        (self.least..=self.most).contains(&repeats)
            && self.step_from(seen, who, from) == Some(step)
            && self.end(seen, who, from, step, repeats).is_some()
    }

    /// A link counts as one step over a side.
    pub(super) fn takes_links(&self, seen: Perspective, who: Traveller, from: Cell) -> bool {
        let is_over_a_side = |step: Offset| seen.grid().tiling().sides().contains(&step);
        self.least == 1
            && self.hurdle.is_none()
            && self.heading == Heading::Compass
            && self.step_from(seen, who, from).is_some_and(is_over_a_side)
    }

    /// Whether the two may reach the same cell, on a board that does not wrap.
    pub(super) fn may_meet(&self, other: &Self) -> bool {
        let are_single_steps = [self, other].iter().all(|ray| Tiling::Square.neighbours().contains(&ray.offset));
        let are_apart = are_single_steps && (self.most < other.least || other.most < self.least);
        !are_apart && (self.heading != other.heading || self.offset.is_same_way(other.offset))
    }

    pub(super) fn hops_rival_beside(&self) -> bool {
        self.hurdle == Some(Hurdle::Enemy) && self.most == 2 && Tiling::Square.neighbours().contains(&self.offset)
    }

    pub fn goes_forward(&self) -> bool {
        self.heading == Heading::Forward && self.offset.is_ahead()
    }

    pub fn length(&self) -> u32 {
        (self.most + 1).saturating_sub(self.least)
    }
}
