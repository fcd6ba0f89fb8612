//! The patterns of every kind of piece, arranged to tell quickly which pieces reach a cell.

use std::cell::OnceCell;

use super::chart::{Chart, Ground, Routes};
use super::{Heading, Patterns, Ray, Traveller};
use crate::board::{Bits, Cell, Grid, Offset, Tiling};
use crate::state::{KindId, KindSet, Perspective, PieceId, Seat};

/// A way to look from a cell for pieces that reach it.
#[derive(Clone)]
struct Sightline {
    offset: Offset,
    steps: usize,
    passes_pieces: bool,
    /// For each kind, its rays that may lead back along this line.
    rays: Vec<Vec<Ray>>,
}

/// One sort of pattern for every kind of piece.
#[derive(Clone)]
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
    sightlines: Vec<Sightline>,
    /// Whether every hop is over a rival's piece on a neighbouring square.
    hops_only_rivals_beside: bool,
    /// For each kind, once it is needed.
    charts: Vec<OnceCell<Option<Chart>>>,
}

fn sightlines(by_kind: &[Patterns]) -> Vec<Sightline> {
    let mut lines: Vec<Sightline> = Vec::new();
    let rays =
        by_kind.iter().enumerate().flat_map(|(kind, patterns)| patterns.rays().iter().map(move |ray| (kind, ray)));
    for (kind, ray) in rays {
        let offsets = match ray.heading {
            Heading::Compass => vec![ray.offset],
            Heading::Forward => Offset::ORTHOGONAL.map(|ahead| ahead.turn(ray.offset)).to_vec(),
            Heading::Facing(_) => Tiling::Square.neighbours().to_vec(),
        };
        for offset in offsets.into_iter().map(Offset::reversed) {
            let index = lines.iter().position(|line| line.offset == offset).unwrap_or_else(|| {
                lines.push(Sightline { offset, steps: 0, passes_pieces: false, rays: vec![Vec::new(); by_kind.len()] });
                lines.len() - 1
            });
            let line = &mut lines[index];
            line.steps = line.steps.max(ray.most as usize);
            line.passes_pieces |= ray.over_pieces || ray.hurdle.is_some();
            line.rays[kind].push(ray.clone());
        }
    }
    lines.sort_by_key(|line| line.offset);
    lines
}

impl Reach {
    pub fn new(by_kind: Vec<Patterns>) -> Self {
        let mut alike: Vec<(KindId, KindSet)> = Vec::new();
        for (kind, patterns) in by_kind.iter().enumerate().filter(|(_, patterns)| !patterns.is_empty()) {
            match alike.iter_mut().find(|(first, _)| by_kind[*first as usize] == *patterns) {
                Some((_, kinds)) => *kinds |= 1 << kind,
                None => alike.push((kind as KindId, 1 << kind)),
            }
        }
        let sightlines = sightlines(&by_kind);
        let kinds = alike.iter().fold(0, |all, (_, kinds)| all | kinds);
        let most_slots = by_kind.iter().map(Patterns::slots).max().unwrap_or(0);
        let mut near_kinds = 0;
        let mut near_slots = 0;
        for &(kind, kinds) in &alike {
            let slots = by_kind[kind as usize].slots();
            if slots * 2 < most_slots {
                near_kinds |= kinds;
                near_slots = slots.max(near_slots);
            }
        }
        let mut hops = by_kind.iter().flat_map(Patterns::rays).filter(|ray| ray.hurdle.is_some());
        let hops_only_rivals_beside = hops.all(Ray::hops_rival_beside);
        Self {
            hops_only_rivals_beside,
            charts: vec![OnceCell::new(); by_kind.len()],
            by_kind,
            alike,
            kinds,
            most_slots,
            near_kinds,
            near_slots,
            sightlines,
        }
    }

    pub fn of_kind(&self, kind: KindId) -> &Patterns {
        &self.by_kind[kind as usize]
    }

    /// The patterns of a piece whose kind the viewer knows.
    #[inline(always)]
    pub fn of(&self, seen: Perspective, piece: PieceId) -> Option<&Patterns> {
        seen.known_kind(piece).map(|kind| self.of_kind(kind))
    }

    /// `None` where walls, links, fog or the patterns themselves call for a look at each cell.
    #[inline(always)]
    pub fn routes(&self, seen: Perspective, kind: KindId, seat: Seat, from: Cell) -> Option<&Routes> {
        let chart = self.charts[usize::from(kind)].get_or_init(|| Chart::new(seen.schema(), self.of_kind(kind).rays()));
        let is_plain = seen.state.edges.is_empty() && !seen.is_foggy();
        Some(chart.as_ref().filter(|_| is_plain)?.routes(seen.schema(), seat, from))
    }

    /// On a small board: the cells that a piece reaches, if the viewer knows its kind. `ground` must be its owner's.
    #[inline]
    pub fn targets(&self, seen: Perspective, ground: &Ground, id: PieceId) -> Bits {
        let piece = &seen.state.pieces[id];
        let Some((kind, from)) = seen.known_kind(id).zip(piece.cell) else { return 0 };
        match piece.owner.and_then(|owner| self.routes(seen, kind, owner, from)) {
            Some(routes) => routes.targets(ground, piece.moved),
            None => self.targets_cell_by_cell(seen, kind, Traveller::Piece(id), from),
        }
    }

    /// The same for a piece that a seat would have on a cell.
    #[inline]
    pub fn targets_from(&self, seen: Perspective, ground: &Ground, kind: KindId, seat: Seat, from: Cell) -> Bits {
        match self.routes(seen, kind, seat, from) {
            Some(routes) => routes.targets(ground, true),
            None => self.targets_cell_by_cell(seen, kind, Traveller::Seat(seat), from),
        }
    }

    #[inline(never)]
    fn targets_cell_by_cell(&self, seen: Perspective, kind: KindId, who: Traveller, from: Cell) -> Bits {
        let mut targets = 0;
        self.of_kind(kind).each(seen, who, from, |to| targets |= 1 << to.0);
        targets
    }

    /// The cells of a seat's pieces that can hop now, if the charts tell that of them all.
    #[inline]
    pub fn hoppers(&self, seen: Perspective, seat: Seat) -> Option<Bits> {
        let pieces = &seen.state.pieces;
        let board = seen.grid().as_small().filter(|_| !seen.is_foggy() && !seen.schema().has_large_pieces)?;
        let ground = Ground::for_seat(seen.state, seat);
        let needs_rival_beside = self.hops_only_rivals_beside && seen.grid().tiling() == Tiling::Square;
        let mut hoppers = 0;
        for from in pieces.cells_of(seat).iter() {
            if needs_rival_beside && board.round(from) & ground.rivals == 0 {
                continue;
            }
            let kind = seen.known_kind(pieces.at(from)?)?;
            if self.routes(seen, kind, seat, from)?.hop_targets(&ground) != 0 {
                hoppers |= 1 << from.0;
            }
        }
        Some(hoppers)
    }

    /// The kinds that would reach `to`, were this piece one of them.
    pub fn kinds_reaching(&self, seen: Perspective, piece: PieceId, from: Cell, to: Cell) -> KindSet {
        let reaching =
            self.alike.iter().filter(|(kind, _)| self.of_kind(*kind).reaches(seen, Traveller::Piece(piece), from, to));
        reaching.fold(0, |all, (_, kinds)| all | kinds)
    }

    /// Whether a piece of one of a seat's rivals reaches a cell.
    #[inline]
    pub fn is_covered_by_rival(&self, seen: Perspective, cell: Cell, seat: Seat) -> bool {
        let state = seen.state;
        let grid = state.grid();
        let is_plain = state.pieces.is_plain() && state.edges.is_empty() && !seen.is_foggy();
        if !is_plain || grid.as_small().is_none() || grid.wraps() || grid.points().is_some() {
            let is_rivals = |piece: PieceId| state.teams().are_rivals(seat, state.pieces[piece].owner);
            return self.first_covering(seen, cell, is_rivals).is_some();
        }
        state.schema.all_seats().minus(state.teams().of(seat)).iter().any(|rival| {
            let ground = Ground::for_seat(state, rival);
            state.pieces.cells_of(rival).iter().any(|from| self.covers(seen, &ground, rival, from, cell))
        })
    }

    #[inline(always)]
    fn covers(&self, seen: Perspective, ground: &Ground, owner: Seat, from: Cell, cell: Cell) -> bool {
        let Some((piece, kind)) = seen.state.pieces.at(from).and_then(|id| Some((id, seen.known_kind(id)?))) else {
            return false;
        };
        let is_out_of_range =
            self.routes(seen, kind, owner, from).is_some_and(|routes| routes.range >> cell.0 & 1 == 0);
        !is_out_of_range && self.targets(seen, ground, piece) >> cell.0 & 1 != 0
    }

    /// The first piece that reaches a cell, of those that `wanted` accepts.
    #[inline]
    pub fn first_covering(&self, seen: Perspective, cell: Cell, wanted: impl Fn(PieceId) -> bool) -> Option<PieceId> {
        for line in &self.sightlines {
            for (repeats, from) in (1..).zip(seen.grid().ray(cell, line.offset).take(line.steps)) {
                let Some(piece) = seen.piece_at(from) else { continue };
                let leads_back =
                    |ray: &Ray| ray.goes(seen, Traveller::Piece(piece), from, line.offset.reversed(), repeats);
                let rays = |kind: KindId| &line.rays[usize::from(kind)];
                if wanted(piece)
                    && seen.known_kind(piece).is_some_and(|kind| rays(kind).iter().any(leads_back))
                    && seen.piece_at(cell) != Some(piece)
                {
                    return Some(piece);
                }
                if !line.passes_pieces {
                    break;
                }
            }
        }
        if seen.grid().points().is_some() { self.first_linked(seen, cell, &wanted) } else { None }
    }

    #[inline(never)]
    fn first_linked(&self, seen: Perspective, cell: Cell, wanted: &dyn Fn(PieceId) -> bool) -> Option<PieceId> {
        seen.links_from(cell).find_map(|from| {
            let piece = seen.piece_at(from).filter(|&piece| wanted(piece))?;
            self.of(seen, piece)?.reaches(seen, Traveller::Piece(piece), from, cell).then_some(piece)
        })
    }

    /// Whether no pattern passes over a cell, so that nothing can be in its way.
    pub fn has_only_steps(&self) -> bool {
        self.sightlines.iter().all(|line| line.steps == 1)
    }

    /// The cells that a piece on this one could reach, or could keep another piece from reaching.
    pub fn influenced_by(&self, grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
        self.sightlines.iter().flat_map(move |line| grid.ray(cell, line.offset.reversed()).take(line.steps))
    }

    pub fn covering(&self, seen: Perspective, cell: Cell) -> Vec<PieceId> {
        let mut found = Vec::new();
        while let Some(piece) = self.first_covering(seen, cell, |piece| !found.contains(&piece)) {
            found.push(piece);
        }
        found
    }
}

pub struct Reaches {
    pub moves: Reach,
    pub attacks: Reach,
    pub protects: Reach,
    /// Whether all can tell what a piece protects: no kind is hidden, and nor is any value that a piece might face by.
    pub is_protection_public: bool,
}
