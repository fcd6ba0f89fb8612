//! What people say to each other at a table. It is no part of the game, and is not kept on the disk.

use std::collections::{BTreeMap, VecDeque};

use super::limits::{BETWEEN_REMARKS, LONGEST_NAME, LONGEST_REMARK, MOST_REMARKS_KEPT, Pace, REMARKS_AT_ONCE};
use crate::base::{Error, Result, text};
use crate::front::following::asides::Remark;

#[derive(Default)]
pub struct Chat {
    latest: VecDeque<Remark>,
    /// For each link, so that connecting again gains nothing.
    paces: BTreeMap<Option<String>, Pace>,
}

impl Chat {
    /// Counts a remark or a change of name, by whoever has this seat's link.
    pub fn take_turn(&mut self, link: Option<&str>) -> Result<()> {
        let pace = self.paces.entry(link.map(String::from));
        if pace.or_insert_with(|| Pace::new(BETWEEN_REMARKS, REMARKS_AT_ONCE)).admits() {
            return Ok(());
        }
        Err(Error::limit(format!("that is too much at once; wait {} seconds", BETWEEN_REMARKS.as_secs())))
    }

    pub fn add(&mut self, remark: Remark) {
        if self.latest.len() == MOST_REMARKS_KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(remark);
    }

    pub fn heard_by(&self, is_player: bool) -> Vec<Remark> {
        self.latest.iter().filter(|remark| !(is_player && remark.is_for_watchers)).cloned().collect()
    }
}

pub fn read_remark(words: &str) -> Result<String> {
    tidied(words, LONGEST_REMARK, "a remark")
}

/// `None` for a blank one.
pub fn read_name(words: &str) -> Result<Option<String>> {
    Ok(Some(tidied(words, LONGEST_NAME, "a name")?).filter(|name| !name.is_empty()))
}

fn tidied(words: &str, longest: usize, what: &str) -> Result<String> {
    if words.chars().count() > longest {
        return Err(Error::limit(format!("{what} may have at most {longest} characters")));
    }
    Ok(text::printable(&text::single_spaced(words)).into())
}
