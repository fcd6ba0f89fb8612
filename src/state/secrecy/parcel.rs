//! A view on its way to another thread, whose engine has a schema of its own.

use std::rc::Rc;
use std::sync::Arc;

use crate::base::Result;
use crate::state::parts::dice::Dice;
use crate::state::snapshot::Snapshot;
use crate::state::{Schema, State, View};

pub struct Parcel {
    snapshot: Snapshot,
    /// The text of each of the snapshot's words, in its order.
    words: Vec<Arc<str>>,
}

impl Parcel {
    pub fn of(view: &View) -> Self {
        let mut snapshot = view.state.snapshot();
        let words = snapshot.words_mut().map(|word| view.state.schema.words.text(*word)).collect();
        Self { snapshot, words }
    }

    /// The view's position again, for a schema that has been made from the same files.
    pub fn open(mut self, schema: &Rc<Schema>) -> Result<State> {
        for (word, text) in self.snapshot.words_mut().zip(&self.words) {
            *word = schema.words.intern(text)?;
        }
        Ok(State::from_snapshot(schema.clone(), self.snapshot, Dice::new(0)))
    }
}
