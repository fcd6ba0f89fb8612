//! A move as plain data.

use super::{Seat, Word};
use crate::board::Cell;

pub const MOST_ARGS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arg {
    Absent,
    Cell(Cell),
    Seat(Seat),
    Number(i32),
    Word(Word),
}

impl Arg {
    pub fn cell(self) -> Option<Cell> {
        if let Self::Cell(cell) = self { Some(cell) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Which of the declared moves this is.
    pub rule: u16,
    len: u8,
    args: [Arg; MOST_ARGS],
}

impl Move {
    pub fn new(rule: usize) -> Self {
        Self { rule: rule as u16, len: 0, args: [Arg::Absent; MOST_ARGS] }
    }

    pub fn args(&self) -> &[Arg] {
        &self.args[..self.len as usize]
    }

    pub fn push(&mut self, arg: Arg) {
        self.args[self.len as usize] = arg;
        self.len += 1;
    }

    pub fn pop(&mut self) {
        self.len -= 1;
        self.args[self.len as usize] = Arg::Absent;
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        self.args.swap(a, b);
    }

    /// Its first two arguments, if they are cells.
    #[inline]
    pub fn path(&self) -> Option<(Cell, Cell)> {
        self.args[0].cell().zip(self.args[1].cell())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.args().iter().filter_map(|arg| arg.cell())
    }
}
