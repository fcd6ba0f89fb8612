//! A move's typed arguments: which values each admits, listed or picked by slot.

use super::{CellArg, MoveContext, Options};
use crate::base::text;
use crate::board::Direction;
use crate::mechanics::gravity;
use crate::state::{Arg, PileId, Seat, Word};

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

fn is_choosable(context: &MoveContext, seat: Seat, must_be_rival: bool) -> bool {
    context.seen.state.order.in_play().contains(seat)
        && (!must_be_rival || context.seen.state.teams().are_rivals(context.mover, Some(seat)))
}

fn own_items<'a>(context: &MoveContext<'a>, piles: &[PileId]) -> &'a [Word] {
    let pile = piles[context.mover.index()];
    if context.seen.sees_pile(pile) { context.seen.state.piles.items(pile) } else { &[] }
}

impl ArgSpec {
    /// A bound on the number of values, whatever the earlier arguments are.
    #[inline]
    pub fn slots(&self, context: &MoveContext) -> Option<u64> {
        Some(self.given_slots(context)? + u64::from(self.optional))
    }

    #[inline]
    fn given_slots(&self, context: &MoveContext) -> Option<u64> {
        Some(match &self.sort {
            ArgSort::Cell(cell) => cell.slots(context)?,
            ArgSort::Column => context.seen.grid().extent().columns as u64,
            ArgSort::Seat { .. } => context.seen.schema().seats.len() as u64,
            ArgSort::Number(low, high) => u64::from(high.abs_diff(*low)) + 1,
            ArgSort::Direction => Direction::ALL.len() as u64,
            ArgSort::Choice(words) => words.len() as u64,
            ArgSort::Computed => return None,
            ArgSort::Item(piles) => own_items(context, piles).len() as u64,
        })
    }

    /// The admitted value that a slot stands for, if any. Each admitted value has exactly one slot.
    #[inline]
    pub fn pick(&self, context: &MoveContext, earlier: &[Arg], slot: u64) -> Option<Arg> {
        match slot.checked_sub(u64::from(self.optional)) {
            Some(slot) => self.pick_given(context, earlier, slot),
            None => Some(Arg::Absent),
        }
    }

    #[inline]
    fn pick_given(&self, context: &MoveContext, earlier: &[Arg], slot: u64) -> Option<Arg> {
        match &self.sort {
            ArgSort::Cell(cell) => cell.pick(context, earlier, slot).map(Arg::Cell),
            ArgSort::Column => gravity::landing(context.seen, slot as i32).map(Arg::Cell),
            ArgSort::Seat { rival } => {
                Some(Seat(slot as u8)).filter(|&seat| is_choosable(context, seat, *rival)).map(Arg::Seat)
            }
            ArgSort::Number(low, _) => Some(Arg::Number(low.wrapping_add(slot as i32))),
            ArgSort::Direction => Some(Arg::Word(Direction::ALL[slot as usize].into())),
            ArgSort::Choice(words) => Some(Arg::Word(words[slot as usize])),
            ArgSort::Computed => None,
            ArgSort::Item(piles) => {
                let (before, rest) = own_items(context, piles).split_at(slot as usize);
                (!before.contains(&rest[0])).then_some(Arg::Word(rest[0]))
            }
        }
    }

    /// Adds admitted values to `out`, about `batch` of them from `start` on, and says where to go on.
    #[inline]
    pub fn gather(
        &self,
        context: &MoveContext,
        earlier: &[Arg],
        start: usize,
        batch: usize,
        out: &mut Options,
    ) -> Option<usize> {
        if self.optional && start == 0 {
            out.push(Arg::Absent);
        }
        if let ArgSort::Cell(cell) = &self.sort {
            return cell.gather(context, earlier, start, batch, out);
        }
        let slots = self.given_slots(context)? as usize;
        let end = slots.min(start + batch.max(16));
        out.extend((start..end).filter_map(|slot| self.pick_given(context, earlier, slot as u64)));
        (end < slots).then_some(end)
    }

    pub fn admits(&self, context: &MoveContext, earlier: &[Arg], arg: Arg) -> bool {
        match (&self.sort, arg) {
            (_, Arg::Absent) => self.optional,
            (ArgSort::Cell(filters), Arg::Cell(cell)) => filters.admits(context, earlier, cell),
            (ArgSort::Column, Arg::Cell(cell)) => {
                gravity::landing(context.seen, context.seen.grid().spot(cell).column) == Some(cell)
            }
            (ArgSort::Seat { rival }, Arg::Seat(seat)) => is_choosable(context, seat, *rival),
            (ArgSort::Number(low, high), Arg::Number(number)) => (*low..=*high).contains(&number),
            (ArgSort::Direction, Arg::Word(word)) => word.is_direction(),
            (ArgSort::Choice(words), Arg::Word(word)) => words.contains(&word),
            (ArgSort::Computed, Arg::Word(_)) => true,
            (ArgSort::Item(piles), Arg::Word(word)) => own_items(context, piles).contains(&word),
            _ => false,
        }
    }

    /// Why it does not admit a value.
    pub fn explain(&self, context: &MoveContext, earlier: &[Arg], arg: Arg) -> String {
        let schema = context.seen.schema();
        let specific = match (&self.sort, arg) {
            (ArgSort::Cell(filters), Arg::Cell(cell)) => filters.refusal(context, earlier, cell),
            (ArgSort::Column, Arg::Cell(cell)) => Some(format!("column {} is full", schema.grid.column_name_of(cell))),
            (ArgSort::Seat { .. }, Arg::Seat(seat)) => {
                let why = if context.seen.state.order.in_play().contains(seat) {
                    "is no rival"
                } else {
                    "is out of the game"
                };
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
                schema.piles[piles[context.mover.index()]].name
            )),
            _ => None,
        };
        specific.unwrap_or_else(|| format!("that is no possible {}", self.name))
    }
}
