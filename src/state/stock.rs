//! Counts of pieces and items, for working out what is still unseen.

use super::Word;

/// How many there are of each kind of piece and each item.
#[derive(Clone, Default)]
pub struct Stock(pub Vec<(Word, u32)>);

impl Stock {
    pub fn add(&mut self, word: Word, number: u32) {
        match self.0.iter_mut().find(|(known, _)| *known == word) {
            Some((_, count)) => *count += number,
            None => self.0.push((word, number)),
        }
    }

    pub fn take(&mut self, word: Word) {
        if let Some((_, count)) = self.0.iter_mut().find(|(known, _)| *known == word) {
            *count = count.saturating_sub(1);
        }
    }

    pub fn count(&self, word: Word) -> u32 {
        self.0.iter().find(|(known, _)| *known == word).map_or(0, |(_, count)| *count)
    }
}
