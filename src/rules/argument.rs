//! A move's typed arguments: which values each admits, listed or drawn by slot.

use smallvec::SmallVec;

use super::{CellArg, Scene};
use crate::base::text;
use crate::state::{Arg, Cell, Grid, PileId, Seat, Word};

pub type Options = SmallVec<[Arg; 16]>;

pub enum ArgSort {
    Cell(CellArg),
    /// Typed as a column's letters; stands for its lowest empty cell.
    Column,
    Seat {
        rival: bool,
    },
    Number(i32, i32),
    Direction,
    Choice(Vec<Word>),
    /// A word from a list that a script computes.
    Computed,
    /// An item of the mover's pile; this is the pile for each seat.
    Item(Vec<PileId>),
}

pub struct ArgSpec {
    pub name: String,
    pub sort: ArgSort,
    /// Kept out of other seats' logs.
    pub secret: bool,
    pub optional: bool,
}

impl Scene<'_> {
    pub fn lowest_empty(&self, column: i32) -> Option<Cell> {
        let grid = self.state.grid();
        if !self.state.is_foggy(self.viewer) && (0..grid.width).contains(&column) {
            return (0..grid.height)
                .map(|row| Cell((row * grid.width + column) as u32))
                .find(|&cell| self.state.free_cells().contains(cell));
        }
        (0..grid.height).filter_map(|row| grid.at(column, row)).find(|&cell| self.state.seems_empty(self.viewer, cell))
    }

    fn is_choosable(&self, seat: Seat, rival: bool) -> bool {
        self.state.in_play().contains(seat) && (!rival || self.state.schema.are_rivals(self.mover, Some(seat)))
    }

    fn own_items(&self, piles: &[PileId]) -> &[Word] {
        let pile = piles[self.mover.index()];
        if self.state.sees_pile(self.viewer, pile) { self.state.items(pile) } else { &[] }
    }
}

impl ArgSpec {
    /// A bound on the number of values, whatever the earlier arguments are.
    #[inline]
    pub fn slots(&self, scene: &Scene) -> Option<u64> {
        Some(self.given_slots(scene)? + u64::from(self.optional))
    }

    #[inline]
    fn given_slots(&self, scene: &Scene) -> Option<u64> {
        Some(match &self.sort {
            ArgSort::Cell(cell) => cell.slots(scene)?,
            ArgSort::Column => scene.state.grid().width as u64,
            ArgSort::Seat { .. } => scene.state.schema.seats.len() as u64,
            ArgSort::Number(low, high) => u64::from(high.abs_diff(*low)) + 1,
            ArgSort::Direction => 8,
            ArgSort::Choice(words) => words.len() as u64,
            ArgSort::Computed => return None,
            ArgSort::Item(piles) => scene.own_items(piles).len() as u64,
        })
    }

    /// The admitted value that a slot stands for, if any. Each admitted value has exactly one slot.
    #[inline]
    pub fn pick(&self, scene: &Scene, earlier: &[Arg], slot: u64) -> Option<Arg> {
        match slot.checked_sub(u64::from(self.optional)) {
            Some(slot) => self.pick_given(scene, earlier, slot),
            None => Some(Arg::Absent),
        }
    }

    #[inline]
    fn pick_given(&self, scene: &Scene, earlier: &[Arg], slot: u64) -> Option<Arg> {
        match &self.sort {
            ArgSort::Cell(cell) => cell.pick(scene, earlier, slot).map(Arg::Cell),
            ArgSort::Column => scene.lowest_empty(slot as i32).map(Arg::Cell),
            ArgSort::Seat { rival } => {
                Some(Seat(slot as u8)).filter(|&seat| scene.is_choosable(seat, *rival)).map(Arg::Seat)
            }
            ArgSort::Number(low, _) => Some(Arg::Number(low.wrapping_add(slot as i32))),
            ArgSort::Direction => Some(Arg::Word(Word(slot as u32))),
            ArgSort::Choice(words) => Some(Arg::Word(words[slot as usize])),
            ArgSort::Computed => None,
            ArgSort::Item(piles) => {
                let (before, rest) = scene.own_items(piles).split_at(slot as usize);
                (!before.contains(&rest[0])).then_some(Arg::Word(rest[0]))
            }
        }
    }

    /// Adds admitted values to `out`, about `batch` of them from `start` on, and says where to go on.
    #[inline]
    pub fn gather(
        &self,
        scene: &Scene,
        earlier: &[Arg],
        start: usize,
        batch: usize,
        out: &mut Options,
    ) -> Option<usize> {
        if self.optional && start == 0 {
            out.push(Arg::Absent);
        }
        if let ArgSort::Cell(cell) = &self.sort {
            return cell.gather(scene, earlier, start, batch, out);
        }
        let slots = self.given_slots(scene)? as usize;
        let end = slots.min(start + batch.max(16));
        out.extend((start..end).filter_map(|slot| self.pick_given(scene, earlier, slot as u64)));
        (end < slots).then_some(end)
    }

    pub fn admits(&self, scene: &Scene, earlier: &[Arg], arg: Arg) -> bool {
        match (&self.sort, arg) {
            (_, Arg::Absent) => self.optional,
            (ArgSort::Cell(filters), Arg::Cell(cell)) => filters.admits(scene, earlier, cell),
            (ArgSort::Column, Arg::Cell(cell)) => scene.lowest_empty(scene.state.grid().xy(cell).0) == Some(cell),
            (ArgSort::Seat { rival }, Arg::Seat(seat)) => scene.is_choosable(seat, *rival),
            (ArgSort::Number(low, high), Arg::Number(number)) => (*low..=*high).contains(&number),
            (ArgSort::Direction, Arg::Word(word)) => word.0 < 8,
            (ArgSort::Choice(words), Arg::Word(word)) => words.contains(&word),
            (ArgSort::Computed, Arg::Word(_)) => true,
            (ArgSort::Item(piles), Arg::Word(word)) => scene.own_items(piles).contains(&word),
            _ => false,
        }
    }

    /// Why it does not admit a value.
    pub fn explain(&self, scene: &Scene, earlier: &[Arg], arg: Arg) -> String {
        let schema = &scene.state.schema;
        let specific = match (&self.sort, arg) {
            (ArgSort::Cell(filters), Arg::Cell(cell)) => filters.refusal(scene, earlier, cell),
            (ArgSort::Column, Arg::Cell(cell)) => {
                Some(format!("column {} is full", Grid::column_name(schema.grid.xy(cell).0)))
            }
            (ArgSort::Seat { .. }, Arg::Seat(seat)) => {
                let why = if scene.state.in_play().contains(seat) { "is no rival" } else { "is out of the game" };
                Some(format!("{} {why}", schema.seat(seat).title))
            }
            (ArgSort::Number(low, high), _) => Some(format!("{} must be from {low} to {high}", self.name)),
            (ArgSort::Choice(words), _) => Some(format!(
                "{} must be one of {}",
                self.name,
                text::join(words.iter().map(|&word| schema.words.text(word)), ", ")
            )),
            (ArgSort::Item(piles), Arg::Word(word)) => Some(format!(
                "there is no {} in {}",
                schema.words.text(word),
                schema.piles[piles[scene.mover.index()]].name
            )),
            _ => None,
        };
        specific.unwrap_or_else(|| format!("that is no possible {}", self.name))
    }
}
