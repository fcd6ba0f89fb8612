//! A line of the log that is no step, such as that somebody looked behind the scenes.

use super::Listener;
use crate::state::Schema;

#[derive(Clone)]
pub struct Note {
    /// How many steps come before it.
    pub after: usize,
    pub text: String,
    /// The name of the only seat that may read it.
    pub only_for: Option<String>,
}

impl Note {
    pub fn is_for(&self, listener: Listener, schema: &Schema) -> bool {
        match (&self.only_for, listener) {
            (None, _) => true,
            (Some(name), Listener::One(Some(seat))) => schema.find_seat(name).is_ok_and(|reader| reader == seat),
            (Some(_), _) => false,
        }
    }
}
