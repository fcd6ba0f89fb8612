//! Patterns: the cells that a piece moves to, attacks or protects.

use crate::board::{Cell, Direction, Offset};
use crate::state::{EdgeSort, Perspective, PieceId, Seat, Slot};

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
    #[inline(always)]
    fn owner(self, seen: Perspective) -> Option<Seat> {
        match self {
            Self::Piece(piece) => seen.state.pieces[piece].owner,
            Self::Seat(seat) => Some(seat),
        }
    }
}

/// One offset, repeated between `least` and `most` times.
#[derive(Clone, Copy, PartialEq)]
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
}

impl Ray {
    #[inline(always)]
    fn offset_for(&self, seen: Perspective, who: Traveller) -> Option<Offset> {
        match self.heading {
            Heading::Compass => Some(self.offset),
            Heading::Forward => {
                Some(who.owner(seen).map_or(self.offset, |seat| seen.schema().seat(seat).forward.rotate(self.offset)))
            }
            Heading::Facing(index) => {
                let Traveller::Piece(piece) = who else { return None };
                Direction::parse(seen.var(Slot::Piece(piece, index)).text()?).map(Direction::offset)
            }
        }
    }

    #[inline(always)]
    fn may_land(&self, seen: Perspective, who: Traveller, cell: Cell) -> bool {
        let state = seen.state;
        match seen.piece_at(cell) {
            None => self.onto_empty && !state.pieces.is_blocked(cell),
            Some(found) => {
                let is_enemy =
                    who.owner(seen).is_some_and(|seat| state.teams().are_rivals(seat, state.pieces[found].owner));
                if is_enemy { self.onto_enemy } else { self.onto_other }
            }
        }
    }

    #[inline]
    fn may_pass(&self, seen: Perspective, cell: Cell) -> bool {
        (self.over_pieces || seen.piece_at(cell).is_none())
            && (self.over_terrain || !seen.state.pieces.is_blocked(cell))
    }

    #[inline(always)]
    fn advance(&self, seen: Perspective, cell: Cell, offset: Offset) -> Option<Cell> {
        let next = seen.grid().step(cell, offset)?;
        (self.over_walls || !seen.sees_edge(EdgeSort::Wall, cell, next)).then_some(next)
    }

    /// Where that many repeats end, if the way is clear and the piece may land there.
    #[inline(always)]
    fn end(&self, seen: Perspective, who: Traveller, from: Cell, offset: Offset, repeats: u32) -> Option<Cell> {
        let mut cell = self.advance(seen, from, offset)?;
        for _ in 1..repeats {
            if !self.may_pass(seen, cell) {
                return None;
            }
            cell = self.advance(seen, cell, offset)?;
        }
        self.may_land(seen, who, cell).then_some(cell)
    }

    #[inline]
    fn reaches(&self, seen: Perspective, who: Traveller, from: Cell, whole: Offset) -> bool {
        let Some(offset) = self.offset_for(seen, who) else { return false };
        let Some(repeats) = offset.repeats_in(whole) else { return false };
        (self.least..=self.most).contains(&repeats) && self.end(seen, who, from, offset, repeats).is_some()
    }

    /// Whether it takes exactly these steps.
    #[inline(always)]
    pub(super) fn goes(&self, seen: Perspective, who: Traveller, from: Cell, step: Offset, repeats: u32) -> bool {
        self.offset_for(seen, who) == Some(step)
            && (self.least..=self.most).contains(&repeats)
            && self.end(seen, who, from, step, repeats).is_some()
    }

    /// A link counts as one orthogonal step.
    fn takes_links(&self) -> bool {
        self.least == 1 && self.offset.crosses_one_side() && self.heading == Heading::Compass
    }

    fn length(&self) -> u32 {
        (self.most + 1).saturating_sub(self.least)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Patterns {
    rays: Vec<Ray>,
    /// The most cells that it can reach.
    slots: u32,
    /// Whether two rays may reach the same cell.
    overlaps: bool,
}

impl Patterns {
    pub fn new(rays: Vec<Ray>) -> Self {
        let clash = |a: &Ray, b: &Ray| a.heading != b.heading || a.offset.is_same_way(b.offset);
        let overlaps =
            rays.iter().enumerate().any(|(index, ray)| rays[..index].iter().any(|earlier| clash(ray, earlier)));
        Self { slots: rays.iter().map(Ray::length).sum(), overlaps, rays }
    }

    pub fn is_empty(&self) -> bool {
        self.rays.is_empty()
    }

    pub(super) fn rays(&self) -> &[Ray] {
        &self.rays
    }

    pub fn slots(&self) -> u32 {
        self.slots
    }

    /// The piece value that gives these patterns their direction, if one does.
    pub fn facing(&self) -> Option<usize> {
        self.rays.iter().find_map(|ray| if let Heading::Facing(index) = ray.heading { Some(index) } else { None })
    }

    fn repeats_earlier(&self, seen: Perspective, who: Traveller, from: Cell, to: Cell, ray: usize) -> bool {
        self.overlaps && self.rays[..ray].iter().any(|ray| ray.reaches(seen, who, from, seen.grid().offset(from, to)))
    }

    fn along_rays(&self, seen: Perspective, who: Traveller, from: Cell, to: Cell) -> bool {
        let offset = seen.grid().offset(from, to);
        self.rays.iter().any(|ray| ray.reaches(seen, who, from, offset))
    }

    fn along_link(&self, seen: Perspective, who: Traveller, from: Cell, to: Cell) -> bool {
        seen.sees_edge(EdgeSort::Link, from, to)
            && self.rays.iter().any(|ray| ray.takes_links() && ray.may_land(seen, who, to))
    }

    pub fn reaches(&self, seen: Perspective, who: Traveller, from: Cell, to: Cell) -> bool {
        self.along_rays(seen, who, from, to) || self.along_link(seen, who, from, to)
    }

    /// Visits each cell that is reached, once.
    pub fn each(&self, seen: Perspective, who: Traveller, from: Cell, mut visit: impl FnMut(Cell)) {
        self.each_along_rays(seen, who, from, &mut visit);
        if !seen.state.edges.is_empty() {
            let only_linked =
                |&to: &Cell| self.along_link(seen, who, from, to) && !self.along_rays(seen, who, from, to);
            seen.links_from(from).filter(only_linked).for_each(visit);
        }
    }

    #[inline]
    pub fn each_along_rays(&self, seen: Perspective, who: Traveller, from: Cell, mut visit: impl FnMut(Cell)) {
        for (index, ray) in self.rays.iter().enumerate() {
            let (Some(offset), mut cell) = (ray.offset_for(seen, who), from) else { continue };
            for repeats in 1..=ray.most {
                let Some(next) = ray.advance(seen, cell, offset) else { break };
                if repeats >= ray.least
                    && ray.may_land(seen, who, next)
                    && !self.repeats_earlier(seen, who, from, next, index)
                {
                    visit(next);
                }
                if repeats == ray.most || !ray.may_pass(seen, next) {
                    break;
                }
                cell = next;
            }
        }
    }

    /// The cell that a slot stands for, if it is reached. Each reached cell has one slot; links have none.
    #[inline(always)]
    pub fn pick(&self, seen: Perspective, who: Traveller, from: Cell, slot: u32) -> Option<Cell> {
        let (index, further) = self.find_slot(slot)?;
        let ray = self.rays.get(index)?;
        let to = ray.end(seen, who, from, ray.offset_for(seen, who)?, ray.least + further)?;
        (!self.repeats_earlier(seen, who, from, to, index)).then_some(to)
    }

    /// The ray that a slot belongs to, and how far along that ray it is.
    #[inline(always)]
    fn find_slot(&self, mut slot: u32) -> Option<(usize, u32)> {
        let has_one_each = self.slots as usize == self.rays.len();
        if has_one_each {
            return Some((slot as usize, 0));
        }
        for (index, ray) in self.rays.iter().enumerate() {
            if slot < ray.length() {
                return Some((index, slot));
            }
            slot -= ray.length();
        }
        None
    }
}
