//! A variant with the text of every file that it uses, so that it can be loaded again whatever becomes of the files.

use crate::base::Place;
use crate::state::Dialect;
use crate::variant::{Recipe, Source};

#[derive(Clone)]
pub struct Edition {
    pub recipe: Recipe,
    pub sources: Vec<Source>,
    pub dialect: Dialect,
}

impl Edition {
    /// Whether a file is found by its name only because the working folder has it.
    pub fn depends_on_working_folder(&self) -> bool {
        self.sources.iter().any(Source::is_in_working_folder)
    }

    pub(super) fn files(&self) -> impl Iterator<Item = (String, Place)> {
        self.sources.iter().map(|source| (source.key.clone(), source.place.clone()))
    }
}
