//! What a script does that is allowed, but is probably not what its author meant.

use std::cell::RefCell;

use crate::base::Place;

const MOST_DOUBTS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    ReasonFromEffect,
    MetatableDropped,
}

impl Doubt {
    fn words(self) -> &'static str {
        match self {
            Self::ReasonFromEffect => {
                "`apply` or `after` returns a reason, which is ignored, and the move is made; refuse it in `check`"
            }
            Self::MetatableDropped => {
                "a table is stored without its metatable, since a variable keeps only a copy of its entries"
            }
        }
    }
}

/// Each once for each place.
#[derive(Default)]
pub struct Doubts(RefCell<Vec<(Doubt, String)>>);

impl Doubts {
    #[cold]
    pub(in crate::script) fn note(&self, doubt: Doubt, place: Option<&Place>) {
        let entry = (doubt, place.map_or(String::new(), |place| format!("{place}: ")));
        let mut all = self.0.borrow_mut();
        if all.len() < MOST_DOUBTS && !all.contains(&entry) {
            all.push(entry);
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.borrow().iter().map(|(doubt, place)| format!("{place}{}", doubt.words())).collect()
    }
}
