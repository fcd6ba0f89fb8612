//! A move's typed arguments: which values each admits, listed or picked by slot.

use super::{CellArg, MoveContext, Options};
use crate::base::text;
use crate::board::Cell;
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
    /// Whether it may be left out. One with conditions may, though only where they do not hold.
    pub optional: bool,
    /// Filters on earlier arguments, each by its index. The move has this argument just when they all admit theirs.
    pub conditions: Vec<(usize, CellArg)>,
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
    /// Whether the move must have this argument, or else must not; `None` if it has no conditions.
    #[inline]
    pub fn is_called_for(&self, context: &MoveContext, earlier: &[Arg]) -> Option<bool> {
        let holds = |(index, filters): &(usize, CellArg)| {
            earlier[*index].cell().is_some_and(|cell| filters.admits(context, earlier, cell))
        };
        (!self.conditions.is_empty()).then(|| self.conditions.iter().all(holds))
    }

    /// Whether its conditions may hold for a move whose first argument is this cell.
    #[inline]
    pub fn may_follow(&self, context: &MoveContext, first: Cell) -> bool {
        let mut on_first = self.conditions.iter().filter(|(index, _)| *index == 0);
        on_first.all(|(_, filters)| filters.is_relative() || filters.admits(context, &[], first))
    }

    /// A bound on the number of values, whatever the earlier arguments are.
    #[inline]
    pub fn slots(&self, context: &MoveContext) -> Option<u64> {
        let given = self.given_slots(context)?;
        Some(if self.conditions.is_empty() { given + u64::from(self.optional) } else { given.max(1) })
    }

    #[inline]
    fn given_slots(&self, context: &MoveContext) -> Option<u64> {
        Some(match &self.sort {
            ArgSort::Cell(cell) => cell.slots(context)?,
            ArgSort::Column => context.seen.grid().extent().columns as u64,
            ArgSort::Seat { .. } => context.seen.schema().seats.len() as u64,
            ArgSort::Number(low, high) => u64::from(high.abs_diff(*low)) + 1,
            ArgSort::Direction => context.seen.grid().tiling().directions().len() as u64,
            ArgSort::Choice(words) => words.len() as u64,
            ArgSort::Computed => return None,
            ArgSort::Item(piles) => own_items(context, piles).len() as u64,
        })
    }

    /// The admitted value that a slot stands for, if any. Each admitted value has exactly one slot.
    #[inline]
    pub fn pick(&self, context: &MoveContext, earlier: &[Arg], slot: u64) -> Option<Arg> {
        if self.optional { self.pick_optional(context, earlier, slot) } else { self.pick_given(context, earlier, slot) }
    }

    #[inline(never)]
    fn pick_optional(&self, context: &MoveContext, earlier: &[Arg], slot: u64) -> Option<Arg> {
        match self.is_called_for(context, earlier) {
            Some(true) if slot < self.given_slots(context)? => self.pick_given(context, earlier, slot),
            None if slot > 0 => self.pick_given(context, earlier, slot - 1),
            Some(false) | None if slot == 0 => Some(Arg::Absent),
            _ => None,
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
            ArgSort::Direction => Some(Arg::Word(context.seen.grid().tiling().directions()[slot as usize].into())),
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
        let is_called_for = self.is_called_for(context, earlier);
        if self.optional && start == 0 && is_called_for != Some(true) {
            out.push(Arg::Absent);
        }
        if is_called_for == Some(false) {
            return None;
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
        if self.is_called_for(context, earlier) == Some(arg == Arg::Absent) {
            return false;
        }
        match (&self.sort, arg) {
            (_, Arg::Absent) => self.optional,
            (ArgSort::Cell(filters), Arg::Cell(cell)) => filters.admits(context, earlier, cell),
            (ArgSort::Column, Arg::Cell(cell)) => {
                gravity::landing(context.seen, context.seen.grid().spot(cell).column) == Some(cell)
            }
            (ArgSort::Seat { rival }, Arg::Seat(seat)) => is_choosable(context, seat, *rival),
            (ArgSort::Number(low, high), Arg::Number(number)) => (*low..=*high).contains(&number),
            (ArgSort::Direction, Arg::Word(word)) => {
                word.direction().is_some_and(|way| context.seen.grid().tiling().directions().contains(&way))
            }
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
            _ if self.is_called_for(context, earlier) == Some(arg == Arg::Absent) => {
                let wanted = if arg == Arg::Absent { "needs" } else { "takes no" };
                Some(format!("the move {wanted} {} here", self.name.to_uppercase()))
            }
            (ArgSort::Direction, Arg::Word(word)) => {
                word.direction().map(|way| schema.grid.tiling().no_such_way(way.name()))
            }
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
