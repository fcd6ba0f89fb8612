//! A variant with the text of every file that it uses, so that it can be loaded again whatever becomes of the files.

use std::hash::{DefaultHasher, Hash, Hasher};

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

    /// The same for the same rules and options, while the program runs.
    pub fn fingerprint(&self) -> u64 {
        let (Recipe { variant, with, without, set, .. }, mut hasher) = (&self.recipe, DefaultHasher::new());
        (variant, with, without, set, self.dialect == Dialect::Present).hash(&mut hasher);
        self.sources.iter().for_each(|source| source.place.text.hash(&mut hasher));
        hasher.finish()
    }

    pub(super) fn files(&self) -> impl Iterator<Item = (String, Place)> {
        self.sources.iter().map(|source| (source.key.clone(), source.place.clone()))
    }
}
