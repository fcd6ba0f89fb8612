//! A move as plain data.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::board::Cell;
use crate::state::{Seat, Word};

pub const MOST_ARGS: usize = 6;
pub const LONGEST_PATH: usize = 1000;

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

    pub fn word(self) -> Option<Word> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

/// A move, or as much of one as has been chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Which of the declared moves this is.
    pub rule: u16,
    len: u8,
    args: [Arg; MOST_ARGS],
    /// The cells that follow the other arguments, if there are any.
    path: Option<Arc<Vec<Cell>>>,
}

/// A search looks up every move that it lists, so the unused arguments are left out.
impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rule.hash(hasher);
        Arg::hash_slice(self.args(), hasher);
        Cell::hash_slice(self.path(), hasher);
    }
}

impl Move {
    pub fn new(rule: usize) -> Self {
        Self { rule: rule as u16, len: 0, args: [Arg::Absent; MOST_ARGS], path: None }
    }

    /// All its arguments but a path.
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

    /// A copy with only so many arguments, and no path.
    pub fn cut_to(&self, args: usize) -> Self {
        let mut shorter = Self::new(self.rule.into());
        for &arg in self.args().iter().take(args) {
            shorter.push(arg);
        }
        shorter
    }

    /// A copy with one more argument.
    pub fn with(&self, arg: Arg) -> Self {
        let mut longer = self.clone();
        longer.push(arg);
        longer
    }

    #[inline]
    pub fn path(&self) -> &[Cell] {
        self.path.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn set_path(&mut self, cells: Vec<Cell>) {
        self.path = (!cells.is_empty()).then(|| Arc::new(cells));
    }

    /// A copy whose path goes on to this cell.
    pub fn extended_to(&self, cell: Cell) -> Self {
        Self { path: Some(Arc::new([self.path(), &[cell]].concat())), ..*self }
    }

    pub fn set(&mut self, index: usize, arg: Arg) {
        self.args[index] = arg;
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        self.args.swap(a, b);
    }

    /// Its first two arguments, if they are cells.
    #[inline]
    pub fn ends(&self) -> Option<(Cell, Cell)> {
        self.args[0].cell().zip(self.args[1].cell())
    }

    pub fn words_mut(&mut self) -> impl Iterator<Item = &mut Word> {
        self.args.iter_mut().filter_map(|arg| if let Arg::Word(word) = arg { Some(word) } else { None })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.args().iter().filter_map(|arg| arg.cell()).chain(self.path().iter().copied())
    }
}
