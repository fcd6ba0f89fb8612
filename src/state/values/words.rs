//! Short strings (kinds, directions, pile items, choices) as numbers, so that moves are plain data.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::{Error, Result, hash, text};
use crate::board::Direction;

const MOST_WORDS: usize = 100_000;
const LONGEST_WORD: usize = 200;

/// Words have no order on purpose: their numbers depend on history, which may be secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(pub u32);

impl Word {
    /// What stands for a pile's item that the viewer cannot see.
    pub const HIDDEN: Self = Self(Direction::ALL.len() as u32);

    pub fn direction(self) -> Option<Direction> {
        Direction::ALL.get(self.0 as usize).copied()
    }
}

impl From<Direction> for Word {
    fn from(direction: Direction) -> Self {
        Self(direction.index() as u32)
    }
}

pub struct Words {
    texts: RefCell<Vec<Arc<str>>>,
    digests: RefCell<Vec<u64>>,
    numbers: RefCell<FxHashMap<Arc<str>, Word>>,
    /// How many words have each plain spelling.
    spellings: RefCell<FxHashMap<String, u32>>,
    confuses_lookalikes: bool,
}

fn plain_spelling(text: &str) -> String {
    text.to_lowercase().replace(char::is_whitespace, "-")
}

impl Words {
    pub fn new(confuses_lookalikes: bool) -> Self {
        let texts: Vec<Arc<str>> = Direction::NAMES.into_iter().chain(["hidden"]).map(Arc::from).collect();
        let numbers = texts.iter().cloned().zip((0..).map(Word)).collect();
        let spellings = texts.iter().map(|text| (text.to_string(), 1)).collect();
        Self {
            digests: RefCell::new(texts.iter().map(|text| hash::of_text(text)).collect()),
            texts: RefCell::new(texts),
            numbers: RefCell::new(numbers),
            spellings: RefCell::new(spellings),
            confuses_lookalikes,
        }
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
        let word = Word(texts.len() as u32);
        let text = Arc::<str>::from(text);
        texts.push(text.clone());
        self.digests.borrow_mut().push(hash::of_text(&text));
        *self.spellings.borrow_mut().entry(plain_spelling(&text)).or_default() += 1;
        self.numbers.borrow_mut().insert(text, word);
        Ok(word)
    }

    /// As a move usually has it: in lower case, with `-` for a space.
    pub fn plain(&self, word: Word) -> String {
        plain_spelling(&self.text(word))
    }

    /// As a move has it where the plain spelling would be another word's too: as it is, with `+` for a space.
    pub fn exact(&self, word: Word) -> String {
        if self.confuses_lookalikes { self.plain(word) } else { self.text(word).replace(char::is_whitespace, "+") }
    }

    /// Whether another word that has been met so far has the same plain spelling.
    pub fn has_lookalike(&self, word: Word) -> bool {
        self.spellings.borrow()[&self.plain(word)] > 1
    }

    /// Unlike the word's own number, it is the same in every engine.
    #[inline]
    pub fn digest(&self, word: Word) -> u64 {
        self.digests.borrow()[word.0 as usize]
    }

    pub fn text(&self, word: Word) -> Arc<str> {
        self.texts.borrow()[word.0 as usize].clone()
    }
}
