//! What somebody knows of one item that they do not see.

use crate::state::Word;

#[derive(Clone, Debug)]
pub enum Clue {
    OneOf(Vec<Word>),
    NoneOf(Vec<Word>),
}

fn sifted(words: &[Word], is_kept: impl Fn(Word) -> bool) -> Vec<Word> {
    words.iter().copied().filter(|&word| is_kept(word)).collect()
}

fn joined(words: &[Word], more: &[Word]) -> Vec<Word> {
    [words, &sifted(more, |word| !words.contains(&word))].concat()
}

impl PartialEq for Clue {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::OneOf(ours), Self::OneOf(theirs)) | (Self::NoneOf(ours), Self::NoneOf(theirs)) => {
                ours == theirs || (ours.len() == theirs.len() && ours.iter().all(|word| theirs.contains(word)))
            }
            _ => false,
        }
    }
}

impl Clue {
    pub const NOTHING: Self = Self::NoneOf(Vec::new());

    pub fn exactly(item: Word) -> Self {
        Self::OneOf(vec![item])
    }

    pub fn is_nothing(&self) -> bool {
        *self == Self::NOTHING
    }

    /// The item, if this leaves only one.
    pub fn item(&self) -> Option<Word> {
        match self {
            Self::OneOf(words) if words.len() == 1 => Some(words[0]),
            _ => None,
        }
    }

    pub fn admits(&self, item: Word) -> bool {
        match self {
            Self::OneOf(words) => words.contains(&item),
            Self::NoneOf(words) => !words.contains(&item),
        }
    }

    /// Whether it admits nothing but these.
    pub fn is_within(&self, items: &[Word]) -> bool {
        matches!(self, Self::OneOf(words) if words.iter().all(|word| items.contains(word)))
    }

    /// Whether it narrows down a choice among these.
    pub fn tells_apart(&self, items: &[Word]) -> bool {
        self.item().is_some() || items.is_empty() || items.iter().any(|&item| !self.admits(item))
    }

    /// Less for a clue that admits fewer items.
    pub fn breadth(&self) -> usize {
        match self {
            Self::OneOf(words) => words.len(),
            Self::NoneOf(words) => usize::MAX - words.len(),
        }
    }

    /// For an item of which one of the two clues is true.
    pub fn or(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::OneOf(ours), Self::OneOf(theirs)) => Self::OneOf(joined(ours, theirs)),
            (Self::NoneOf(words), wider) | (wider, Self::NoneOf(words)) => {
                Self::NoneOf(sifted(words, |word| !wider.admits(word)))
            }
        }
    }

    pub fn without(&self, items: &[Word]) -> Self {
        match self {
            Self::NoneOf(words) => Self::NoneOf(joined(words, items)),
            Self::OneOf(words) => match sifted(words, |word| !items.contains(&word)) {
                // What was believed has turned out wrong, as it can in a position that a bot imagines.
                left if left.is_empty() => Self::NOTHING.without(items),
                left => Self::OneOf(left),
            },
        }
    }

    pub fn words_mut(&mut self) -> &mut [Word] {
        let (Self::OneOf(words) | Self::NoneOf(words)) = self;
        words
    }
}
