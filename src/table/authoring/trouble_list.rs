//! The errors that a table's owner is to be told of, or has been.

use crate::base::Error;
use crate::state::Viewer;

#[derive(Default)]
pub struct TroubleList {
    /// The fingerprint of the rules that the next two are about.
    pub rules: u64,
    /// The scripts' errors. They stand until the rules change.
    pub standing: Vec<Trouble>,
    pub are_prints_noted: bool,
    /// Errors that are no script's, until they are told.
    pub passing: Vec<Error>,
}

pub struct Trouble {
    pub error: Error,
    /// Whose secrets it may tell.
    pub viewer: Viewer,
    pub is_told: bool,
}

impl TroubleList {
    pub fn follow_rules(&mut self, fingerprint: u64) {
        if std::mem::replace(&mut self.rules, fingerprint) != fingerprint {
            self.standing.clear();
            self.are_prints_noted = false;
        }
    }
}
