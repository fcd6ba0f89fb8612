//! Patterns: the cells that a piece moves to, attacks or protects.

use super::Scene;
use crate::state::{Cell, Direction, EdgeSort, KindId, KindSet, PieceId, Slot};

#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Compass,
    /// Written for a seat that faces north, and turned to the owner's forward.
    Forward,
    /// The direction in this value of the piece.
    Facing(usize),
}

/// One offset, repeated between `least` and `most` times.
#[derive(Clone, Copy, PartialEq)]
pub struct Ray {
    pub offset: (i32, i32),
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
    fn offset_for(&self, scene: &Scene, piece: PieceId) -> Option<(i32, i32)> {
        let state = scene.state;
        match self.heading {
            Heading::Compass => Some(self.offset),
            Heading::Forward => Some(
                state
                    .piece(piece)
                    .owner
                    .map_or(self.offset, |seat| state.schema.seat(seat).forward.rotate(self.offset)),
            ),
            Heading::Facing(index) => {
                Direction::parse(state.seen_var(scene.viewer, Slot::Piece(piece, index)).text()?).map(Direction::offset)
            }
        }
    }

    #[inline(always)]
    fn may_land(&self, scene: &Scene, piece: PieceId, cell: Cell) -> bool {
        let state = scene.state;
        match state.seen_at(scene.viewer, cell) {
            None => self.onto_empty && !state.is_blocked(cell),
            Some(found) => {
                let is_enemy = state
                    .piece(piece)
                    .owner
                    .is_some_and(|seat| state.schema.are_rivals(seat, state.piece(found).owner));
                if is_enemy { self.onto_enemy } else { self.onto_other }
            }
        }
    }

    #[inline]
    fn may_pass(&self, scene: &Scene, cell: Cell) -> bool {
        (self.over_pieces || scene.state.seen_at(scene.viewer, cell).is_none())
            && (self.over_terrain || !scene.state.is_blocked(cell))
    }

    #[inline(always)]
    fn advance(&self, scene: &Scene, cell: Cell, offset: (i32, i32)) -> Option<Cell> {
        let next = scene.state.grid().step(cell, offset)?;
        (self.over_walls || !scene.state.sees_edge(scene.viewer, EdgeSort::Wall, cell, next)).then_some(next)
    }

    /// Where that many repeats end, if the way is clear and the piece may land there.
    #[inline(always)]
    fn end(&self, scene: &Scene, piece: PieceId, from: Cell, offset: (i32, i32), repeats: u32) -> Option<Cell> {
        let mut cell = self.advance(scene, from, offset)?;
        for _ in 1..repeats {
            cell = self.advance(scene, Some(cell).filter(|&cell| self.may_pass(scene, cell))?, offset)?;
        }
        self.may_land(scene, piece, cell).then_some(cell)
    }

    #[inline]
    fn reaches(&self, scene: &Scene, piece: PieceId, from: Cell, (dx, dy): (i32, i32)) -> bool {
        let Some((x, y)) = self.offset_for(scene, piece) else { return false };
        if dx * y != dy * x || dx * x + dy * y <= 0 {
            return false;
        }
        let repeats = if (dx, dy) == (x, y) { 1 } else { (dx * x + dy * y) / (x * x + y * y) };
        (x * repeats, y * repeats) == (dx, dy)
            && (self.least..=self.most).contains(&(repeats as u32))
            && self.end(scene, piece, from, (x, y), repeats as u32).is_some()
    }

    /// A link counts as one orthogonal step.
    fn takes_links(&self) -> bool {
        self.least == 1 && self.offset.0.abs() + self.offset.1.abs() == 1 && self.heading == Heading::Compass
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
        let same_way = |a: (i32, i32), b: (i32, i32)| a.0 * b.1 == a.1 * b.0 && a.0 * b.0 + a.1 * b.1 > 0;
        let clash = |a: &Ray, b: &Ray| a.heading != b.heading || same_way(a.offset, b.offset);
        let overlaps =
            rays.iter().enumerate().any(|(index, ray)| rays[..index].iter().any(|earlier| clash(ray, earlier)));
        Self { slots: rays.iter().map(Ray::length).sum(), overlaps, rays }
    }

    pub fn is_empty(&self) -> bool {
        self.rays.is_empty()
    }

    pub fn slots(&self) -> u32 {
        self.slots
    }

    /// The piece value that gives these patterns their direction, if one does.
    pub fn facing(&self) -> Option<usize> {
        self.rays.iter().find_map(|ray| if let Heading::Facing(index) = ray.heading { Some(index) } else { None })
    }

    fn repeats_earlier(&self, scene: &Scene, piece: PieceId, from: Cell, to: Cell, ray: usize) -> bool {
        self.overlaps
            && self.rays[..ray].iter().any(|ray| ray.reaches(scene, piece, from, scene.state.grid().offset(from, to)))
    }

    fn along_rays(&self, scene: &Scene, piece: PieceId, from: Cell, to: Cell) -> bool {
        let offset = scene.state.grid().offset(from, to);
        self.rays.iter().any(|ray| ray.reaches(scene, piece, from, offset))
    }

    fn along_link(&self, scene: &Scene, piece: PieceId, from: Cell, to: Cell) -> bool {
        scene.state.sees_edge(scene.viewer, EdgeSort::Link, from, to)
            && self.rays.iter().any(|ray| ray.takes_links() && ray.may_land(scene, piece, to))
    }

    pub fn reaches(&self, scene: &Scene, piece: PieceId, from: Cell, to: Cell) -> bool {
        self.along_rays(scene, piece, from, to) || self.along_link(scene, piece, from, to)
    }

    /// Visits each cell that is reached, once.
    pub fn each(&self, scene: &Scene, piece: PieceId, from: Cell, mut visit: impl FnMut(Cell)) {
        for (index, ray) in self.rays.iter().enumerate() {
            let (Some(offset), mut cell) = (ray.offset_for(scene, piece), from) else { continue };
            for repeats in 1..=ray.most {
                let Some(next) = ray.advance(scene, cell, offset) else { break };
                if repeats >= ray.least
                    && ray.may_land(scene, piece, next)
                    && !self.repeats_earlier(scene, piece, from, next, index)
                {
                    visit(next);
                }
                if repeats == ray.most || !ray.may_pass(scene, next) {
                    break;
                }
                cell = next;
            }
        }
        if scene.state.has_edges() {
            let only_linked =
                |&to: &Cell| self.along_link(scene, piece, from, to) && !self.along_rays(scene, piece, from, to);
            scene.state.links_from(scene.viewer, from).filter(only_linked).for_each(visit);
        }
    }

    /// The cell that a slot stands for, if it is reached. Each reached cell has one slot; links have none.
    #[inline(always)]
    pub fn pick(&self, scene: &Scene, piece: PieceId, from: Cell, mut slot: u32) -> Option<Cell> {
        let mut index = slot as usize;
        if self.slots as usize == self.rays.len() {
            slot = 0;
        } else {
            index =
                self.rays.iter().position(|ray| slot.checked_sub(ray.length()).map(|rest| slot = rest).is_none())?;
        }
        let ray = self.rays.get(index)?;
        let to = ray.end(scene, piece, from, ray.offset_for(scene, piece)?, ray.least + slot)?;
        (!self.repeats_earlier(scene, piece, from, to, index)).then_some(to)
    }
}

struct Sightline {
    offset: (i32, i32),
    steps: usize,
    passes_pieces: bool,
}

/// One sort of pattern for every kind of piece.
pub struct Reach {
    by_kind: Vec<Patterns>,
    /// Kinds with the same patterns: one of them, and all of them.
    alike: Vec<(KindId, KindSet)>,
    /// The kinds that have any pattern.
    pub kinds: KindSet,
    pub most_slots: u32,
    /// The kinds that reach far fewer cells than others, and the most slots that one of them has.
    pub near_kinds: KindSet,
    pub near_slots: u32,
    /// The ways to look from a cell for pieces that reach it.
    sightlines: Vec<Sightline>,
}

impl Reach {
    pub fn new(by_kind: Vec<Patterns>) -> Self {
        let (mut alike, mut sightlines): (Vec<(KindId, KindSet)>, Vec<Sightline>) = Default::default();
        for (kind, patterns) in by_kind.iter().enumerate().filter(|(_, patterns)| !patterns.is_empty()) {
            match alike.iter_mut().find(|(first, _)| by_kind[*first as usize] == *patterns) {
                Some((_, kinds)) => *kinds |= 1 << kind,
                None => alike.push((kind as KindId, 1 << kind)),
            }
        }
        for ray in alike.iter().flat_map(|(kind, _)| &by_kind[*kind as usize].rays) {
            let (x, y) = ray.offset;
            let offsets = match ray.heading {
                Heading::Compass => vec![(x, y)],
                Heading::Forward => vec![(x, y), (y, -x), (-x, -y), (-y, x)],
                Heading::Facing(_) => Direction::OFFSETS.to_vec(),
            };
            for offset in offsets.into_iter().map(|(x, y)| (-x, -y)) {
                let known =
                    sightlines.iter().position(|line| line.offset == offset).map(|index| sightlines.remove(index));
                let (steps, passes_pieces) = known.map_or((0, false), |line| (line.steps, line.passes_pieces));
                sightlines.push(Sightline {
                    offset,
                    steps: steps.max(ray.most as usize),
                    passes_pieces: passes_pieces || ray.over_pieces,
                });
            }
        }
        sightlines.sort_by_key(|line| (line.offset.1, line.offset.0));
        let (kinds, most_slots) = (
            alike.iter().fold(0, |all, (_, kinds)| all | kinds),
            by_kind.iter().map(Patterns::slots).max().unwrap_or(0),
        );
        let near = alike
            .iter()
            .map(|&(kind, kinds)| (kinds, by_kind[kind as usize].slots))
            .filter(|(_, slots)| slots * 2 < most_slots);
        let (near_kinds, near_slots) = near.fold((0, 0), |(all, most), (kinds, slots)| (all | kinds, slots.max(most)));
        Self { by_kind, alike, kinds, most_slots, near_kinds, near_slots, sightlines }
    }

    pub fn of_kind(&self, kind: KindId) -> &Patterns {
        &self.by_kind[kind as usize]
    }

    /// The patterns of a piece whose kind the viewer knows.
    #[inline(always)]
    pub fn of(&self, scene: &Scene, piece: PieceId) -> Option<&Patterns> {
        scene.state.known_kind(scene.viewer, piece).map(|kind| self.of_kind(kind))
    }

    /// The kinds that would reach `to`, were this piece one of them.
    pub fn kinds_reaching(&self, scene: &Scene, piece: PieceId, from: Cell, to: Cell) -> KindSet {
        let reaching = self.alike.iter().filter(|(kind, _)| self.of_kind(*kind).reaches(scene, piece, from, to));
        reaching.fold(0, |all, (_, kinds)| all | kinds)
    }

    /// The first piece that reaches a cell, of those that `wanted` accepts.
    #[inline]
    pub fn first_covering(&self, scene: &Scene, cell: Cell, wanted: impl Fn(PieceId) -> bool) -> Option<PieceId> {
        for line in &self.sightlines {
            for from in scene.state.grid().ray(cell, line.offset).take(line.steps) {
                let Some(piece) = scene.state.seen_at(scene.viewer, from) else { continue };
                if wanted(piece)
                    && self.of(scene, piece).is_some_and(|patterns| patterns.along_rays(scene, piece, from, cell))
                {
                    return Some(piece);
                }
                if !line.passes_pieces {
                    break;
                }
            }
        }
        None
    }

    pub fn covering(&self, scene: &Scene, cell: Cell) -> Vec<PieceId> {
        let mut found = Vec::new();
        while let Some(piece) = self.first_covering(scene, cell, |piece| !found.contains(&piece)) {
            found.push(piece);
        }
        found
    }
}

pub struct Reaches {
    pub moves: Reach,
    pub attacks: Reach,
    pub protects: Reach,
}
