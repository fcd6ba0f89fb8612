//! Short strings (kinds, directions, pile items, choices) as numbers, so that moves are plain data.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::base::{Error, Result, text};
use crate::board::Direction;

const MOST_WORDS: usize = 100_000;
const LONGEST_WORD: usize = 200;

/// Words have no order on purpose: their numbers depend on history, which may be secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(pub u32);

impl Word {
    /// What stands for a pile's item that the viewer cannot see.
    pub const HIDDEN: Self = Self(Direction::ALL.len() as u32);

    pub fn is_direction(self) -> bool {
        (self.0 as usize) < Direction::ALL.len()
    }
}

impl From<Direction> for Word {
    fn from(direction: Direction) -> Self {
        Self(direction.index() as u32)
    }
}

pub struct Words {
    texts: RefCell<Vec<Rc<str>>>,
    numbers: RefCell<FxHashMap<Rc<str>, Word>>,
}

impl Words {
    pub fn new() -> Self {
        let texts: Vec<Rc<str>> = Direction::NAMES.into_iter().chain(["hidden"]).map(Rc::from).collect();
        let numbers = texts.iter().cloned().zip((0..).map(Word)).collect();
        Self { texts: RefCell::new(texts), numbers: RefCell::new(numbers) }
    }

    pub fn find(&self, text: &str) -> Option<Word> {
        self.numbers.borrow().get(text).copied()
    }

    pub fn intern(&self, text: &str) -> Result<Word> {
        if let Some(word) = self.find(text) {
            return Ok(word);
        }
        if text.is_empty()
            || text.len() > LONGEST_WORD
            || text.contains(|c| text::is_unprintable(c) || "#,".contains(c))
        {
            let text = text::clip(text, 40);
            return Err(Error::script(format!(
                "{text:?} cannot be an item or a choice: people must be able to type it"
            )));
        }
        let mut texts = self.texts.borrow_mut();
        if texts.len() >= MOST_WORDS {
            return Err(Error::limit(format!("there are more than {MOST_WORDS} different items and choices")));
        }
        let (word, text) = (Word(texts.len() as u32), Rc::<str>::from(text));
        texts.push(text.clone());
        self.numbers.borrow_mut().insert(text, word);
        Ok(word)
    }

    pub fn text(&self, word: Word) -> Rc<str> {
        self.texts.borrow()[word.0 as usize].clone()
    }
}
