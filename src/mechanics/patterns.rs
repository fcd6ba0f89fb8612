//! Patterns: the cells that a piece moves to, attacks or protects.

use super::{Heading, Hop, Ray, Traveller, large};
use crate::board::{Cell, Grid};
use crate::state::{EdgeSort, Perspective, PieceId, Word};

#[derive(Clone, Default, PartialEq)]
pub struct Patterns {
    rays: Vec<Ray>,
    /// The most cells that it can reach.
    slots: u32,
    /// For each ray, whether it may reach a cell that an earlier one does.
    overlaps: Vec<bool>,
    /// False for those that attack or protect.
    are_moves: bool,
}

fn any_reaches(rays: &[Ray], seen: Perspective, who: Traveller, from: Cell, to: Cell) -> bool {
    rays.iter().any(|ray| ray.reaches(seen, who, from, to))
}

impl Patterns {
    pub fn new(grid: &Grid, rays: Vec<Ray>, are_moves: bool) -> Self {
        let overlaps_earlier =
            |index: usize| rays[..index].iter().any(|earlier| grid.wraps() || earlier.may_meet(&rays[index]));
        let overlaps = (0..rays.len()).map(overlaps_earlier).collect();
        Self { slots: rays.iter().map(Ray::length).sum(), overlaps, rays, are_moves }
    }

    pub fn is_empty(&self) -> bool {
        self.rays.is_empty()
    }

    pub fn rays(&self) -> &[Ray] {
        &self.rays
    }

    pub fn slots(&self) -> u32 {
        self.slots
    }

    /// What a piece attacks, if it has these for its moves and takes by moving.
    pub fn as_attacks(&self, grid: &Grid) -> Self {
        let capturing = self.rays.iter().filter(|ray| ray.onto_enemy);
        Self::new(grid, capturing.map(|ray| Ray { onto_empty: true, onto_other: true, ..ray.clone() }).collect(), false)
    }

    /// The manoeuvre that reaches a cell, if no ordinary move does.
    #[inline]
    pub fn manoeuvre_to(&self, seen: Perspective, who: Traveller, from: Cell, to: Cell) -> Option<Word> {
        let (ordinary, named) = self.rays.split_at(self.rays.partition_point(|ray| ray.manoeuvre.is_none()));
        let ray = named.iter().find(|ray| ray.reaches(seen, who, from, to))?;
        ray.manoeuvre.filter(|_| !any_reaches(ordinary, seen, who, from, to))
    }

    /// The piece value that gives these patterns their direction, if one does.
    pub fn facing(&self) -> Option<usize> {
        self.rays.iter().find_map(|ray| if let Heading::Facing(index) = ray.heading { Some(index) } else { None })
    }

    #[inline(always)]
    fn repeats_earlier(&self, seen: Perspective, who: Traveller, from: Cell, to: Cell, ray: usize) -> bool {
        self.overlaps[ray] && any_reaches(&self.rays[..ray], seen, who, from, to)
    }

    fn along_rays(&self, seen: Perspective, who: Traveller, from: Cell, to: Cell) -> bool {
        any_reaches(&self.rays, seen, who, from, to)
    }

    fn along_link(&self, seen: Perspective, who: Traveller, from: Cell, to: Cell) -> bool {
        seen.sees_edge(EdgeSort::Link, from, to)
            && self.rays.iter().any(|ray| ray.takes_links(seen, who, from) && ray.may_land(seen, who, to))
    }

    pub fn reaches(&self, seen: Perspective, who: Traveller, from: Cell, to: Cell) -> bool {
        match who.large(seen) {
            Some(piece) => self.of_large(seen, piece, from).contains(&to),
            None => self.along_rays(seen, who, from, to) || self.along_link(seen, who, from, to),
        }
    }

    /// A large piece moves only from its bottom left cell, so that each of its moves is listed once.
    #[inline(never)]
    fn of_large(&self, seen: Perspective, piece: PieceId, from: Cell) -> Vec<Cell> {
        match self.are_moves {
            true if seen.state.pieces[piece].cell == Some(from) => large::moves(&self.rays, seen, piece, from),
            true => Vec::new(),
            false => large::covered(&self.rays, seen, piece),
        }
    }

    /// Visits each cell that is reached, once.
    pub fn each(&self, seen: Perspective, who: Traveller, from: Cell, mut visit: impl FnMut(Cell)) {
        if let Some(piece) = who.large(seen) {
            return self.of_large(seen, piece, from).into_iter().for_each(visit);
        }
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
            ray.each(seen, who, from, |to| {
                if !self.repeats_earlier(seen, who, from, to, index) {
                    visit(to);
                }
            });
        }
    }

    /// Visits each hop that can be made. Several may land on one cell.
    #[inline]
    pub fn each_hop(&self, seen: Perspective, who: Traveller, from: Cell, mut visit: impl FnMut(Hop)) {
        for ray in &self.rays {
            ray.each_hop(seen, who, from, &mut visit);
        }
    }

    /// The cell that a slot stands for, if it is reached. Each reached cell has one slot. Links and large pieces have
    /// none.
    #[inline(always)]
    pub fn pick(&self, seen: Perspective, who: Traveller, from: Cell, slot: u32) -> Option<Cell> {
        let (index, further) = self.find_slot(slot)?;
        let ray = self.rays.get(index)?;
        let to = ray.end(seen, who, from, ray.step_from(seen, who, from)?, ray.least + further)?;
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
