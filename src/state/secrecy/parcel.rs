//! A view or a move on its way to another thread, whose engine has a schema of its own.

use std::rc::Rc;
use std::sync::Arc;

use crate::base::Result;
use crate::state::parts::dice::Dice;
use crate::state::snapshot::Snapshot;
use crate::state::{Move, Schema, State, View};

pub struct Parcel {
    snapshot: Snapshot,
    /// The text of each of the snapshot's words, in its order.
    words: Vec<Arc<str>>,
}

impl Parcel {
    pub fn of(view: &View) -> Self {
        Self::of_position(&view.state)
    }

    /// For the position of a view.
    pub fn of_position(state: &State) -> Self {
        let mut snapshot = state.snapshot();
        let words = snapshot.words_mut().map(|word| state.schema.words.text(*word)).collect();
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

#[derive(Clone)]
pub struct MoveParcel {
    action: Move,
    /// The text of each of its words, in their order.
    words: Vec<Arc<str>>,
}

impl MoveParcel {
    pub fn of(action: &Move, schema: &Schema) -> Self {
        let mut action = action.clone();
        let words = action.words_mut().map(|word| schema.words.text(*word)).collect();
        Self { action, words }
    }

    pub fn rule(&self) -> u16 {
        self.action.rule
    }

    pub fn open(&self, schema: &Schema) -> Result<Move> {
        let mut action = self.action.clone();
        for (word, text) in action.words_mut().zip(&self.words) {
            *word = schema.words.intern(text)?;
        }
        Ok(action)
    }
}
