//! In a game that is won by a line: each stretch of that length, and how near a seat is to filling it.
//!
//! A stretch is summed up by counts: of the seat's pieces in it and, where cells can be protected, of those that are
//! safe, of the gaps that are the seat's alone, and of those that are closed to it. The counts are the digits of its
//! state, so each cell adds a number of its own to that.

use super::mirror::{Occupant, Site};
use super::pieces::is_left_to_hooks;
use super::weight::{FACETS, TO_MOVE};
use super::windows::{LARGEST_AREA, stretches};
use crate::board::Cell;
use crate::bots::model::layout::Layout;
use crate::rules::{Goal, Rules};
use crate::state::{KindId, Schema, Seat, SeatSet};

const LONGEST: usize = 12;
/// What a stretch that lacks one piece is worth, and how many times less for each further piece that it lacks.
const ALMOST_A_LINE: f32 = 0.6;
const FALLING_OFF: f32 = 5.0;
/// What is added to that if its seat can finish it at once.
const WIN_AT_HAND: f32 = 4.0;

pub struct Lines {
    length: usize,
    kind: Option<KindId>,
    has_protection: bool,
    /// The cells of one stretch after another.
    cells: Vec<Cell>,
    /// For each cell, its stretches.
    through: Vec<Vec<u32>>,
    /// For each state in which the line can still be made, how much it promises.
    promise: Vec<f32>,
    /// For each of those, whether one move could finish it.
    is_at_hand: Vec<bool>,
    /// And whether it has just one gap.
    lacks_one: Vec<bool>,

    table: usize,
}

/// The digits of a state.
struct Counts {
    own: usize,
    /// Without protection, these are the gaps on which a dropped piece would land.
    safe: usize,
    reserved: usize,
    closed: usize,
}

impl Lines {
    pub fn new(schema: &Schema, rules: &Rules, layout: &mut Layout) -> Option<Self> {
        let grid = &schema.grid;
        let (length, kind) = rules.goals.iter().find_map(|goal| match *goal {
            Goal::Line { length, kind } => Some((length, kind)),
            _ => None,
        })?;
        if !(2..=LONGEST).contains(&length) || grid.area() > LARGEST_AREA {
            return None;
        }
        let cells: Vec<Cell> =
            grid.tiling().axes().iter().flat_map(|&axis| stretches(grid, axis, length)).flatten().collect();
        let mut through = vec![Vec::new(); grid.area()];
        for (index, cell) in cells.iter().enumerate() {
            through[cell.index()].push((index / length) as u32);
        }
        let has_protection = rules.protection().is_some();
        let states = (length + 1).pow(if has_protection { 4 } else { 2 });
        let table = layout.add("lines", states, 0.0);
        let mut lines = Self {
            length,
            kind,
            has_protection,
            cells,
            through,
            promise: vec![0.0; states],
            is_at_hand: vec![false; states],
            lacks_one: vec![false; states],
            table,
        };
        for state in 1..states {
            lines.expect(state, schema.has_gravity, is_left_to_hooks(schema, rules), layout);
        }
        Some(lines)
    }

    fn counts(&self, state: usize) -> Counts {
        let base = self.length + 1;
        let [own, safe, reserved, closed] = [0, 1, 2, 3].map(|place| state / base.pow(place) % base);
        Counts { own, safe, reserved, closed }
    }

    fn expect(&mut self, state: usize, has_gravity: bool, is_left_to_hooks: bool, layout: &mut Layout) {
        let Counts { own, safe, reserved, closed } = self.counts(state);
        let mut progress = own as f32;
        if self.has_protection {
            // A piece that can be destroyed counts for less, and each cell that is protected for something.
            progress = 0.75 * progress + 0.3 * (safe + reserved) as f32 - 0.8 * closed as f32;
        }
        let lacking = (self.length as f32 - progress).max(1.0);
        let promise = ALMOST_A_LINE / libm::powf(FALLING_OFF, lacking - 1.0);
        let is_within_reach = closed == 0 && (!has_gravity || self.has_protection || safe > 0);
        let is_at_hand = own + 1 == self.length && is_within_reach;
        let feature = self.table + state;
        self.promise[state] = if is_at_hand { 4.0 * ALMOST_A_LINE } else { promise };
        self.is_at_hand[state] = is_at_hand;
        self.lacks_one[state] = own + 1 == self.length;
        if !is_left_to_hooks {
            layout.expect(feature, if own > 0 { promise } else { promise / 4.0 });
        }
        layout.spreads[feature] = promise + 0.005;
        if is_at_hand {
            layout.priors[feature * FACETS] += WIN_AT_HAND / 2.0;
            layout.priors[feature * FACETS + TO_MOVE] = WIN_AT_HAND;
        }
    }

    pub fn count(&self) -> usize {
        self.cells.len() / self.length
    }

    #[inline(always)]
    pub fn through(&self, cell: Cell) -> &[u32] {
        &self.through[cell.index()]
    }

    pub fn cells_of(&self, stretch: u32) -> &[Cell] {
        &self.cells[stretch as usize * self.length..][..self.length]
    }

    #[inline(always)]
    pub fn counts_for(&self, seat: Seat, occupant: Occupant) -> bool {
        matches!(occupant, Occupant::Piece { owner, kind, .. } if owner == seat && self.kind.is_none_or(|own| own == kind))
    }

    /// What a cell adds to the state of each of its stretches.
    #[inline(always)]
    pub fn share(&self, seat: Seat, site: Site) -> u32 {
        let base = self.length as u32 + 1;
        let is_guarded = site.protectors.contains(seat);
        let is_closed = !site.protectors.minus(SeatSet::of(Some(seat))).is_empty();
        match site.occupant {
            occupant if self.counts_for(seat, occupant) => 1 + base * u32::from(is_guarded),
            Occupant::Piece { .. } | Occupant::Obstacle => self.promise.len() as u32,
            _ if is_closed => base.pow(3),
            _ if is_guarded => base.pow(2),
            Occupant::Landing if !self.has_protection => base,
            Occupant::Landing | Occupant::Nothing => 0,
        }
    }

    /// A stretch that is spoilt has the feature of an empty one, whose weights stay 0.
    #[inline(always)]
    pub fn feature(&self, state: u32) -> usize {
        self.table + if self.is_open(state) { state as usize } else { 0 }
    }

    #[inline(always)]
    pub fn is_open(&self, state: u32) -> bool {
        (state as usize) < self.promise.len()
    }

    #[inline(always)]
    pub fn is_at_hand(&self, state: u32) -> bool {
        self.is_at_hand.get(state as usize).is_some_and(|is| *is)
    }

    #[inline(always)]
    pub fn lacks_one(&self, state: u32) -> bool {
        self.lacks_one.get(state as usize).is_some_and(|lacks| *lacks)
    }

    /// The promise of an open stretch, shared among the seat's pieces in it.
    #[inline]
    pub fn promise_for_each_piece(&self, state: u32) -> f32 {
        self.promise[state as usize] / (state % (self.length as u32 + 1)).max(1) as f32
    }
}
