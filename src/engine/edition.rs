//! A variant with the text of every file that it uses, so that it can be loaded again whatever becomes of the files.

use std::hash::{Hash, Hasher};

use fnv::FnvHasher;

use crate::base::hash;
use crate::script::Interface;
use crate::variant::{Recipe, Source};

#[derive(Clone)]
pub struct Edition {
    pub recipe: Recipe,
    pub sources: Vec<Source>,
    pub interface: Interface,
}

impl Edition {
    /// Whether a file is found by its name only because the working folder has it.
    pub fn depends_on_working_folder(&self) -> bool {
        self.sources.iter().any(Source::is_in_working_folder)
    }

    /// Pictures change nothing in play.
    fn rule_files(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| !source.is_picture())
    }

    /// Whether both have the same rules and the same pictures, wherever their files have come from.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint() && self.pictures().eq(other.pictures())
    }

    fn pictures(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().filter(|source| source.is_picture()).map(|source| &*source.place.text)
    }

    /// Of the rules' text, so that shards of different rules are not merged.
    pub fn digest(&self) -> String {
        let texts: String = self.rule_files().map(|source| &*source.place.text).collect();
        format!("{:016x}", hash::of_text(&texts))
    }

    /// The same for the same rules and options.
    pub fn fingerprint(&self) -> u64 {
        let Recipe { variant, with, without, set, .. } = &self.recipe;
        let mut hasher = FnvHasher::default();
        (variant, with, without, set, self.interface.version).hash(&mut hasher);
        for source in self.rule_files() {
            source.place.text.hash(&mut hasher);
        }
        hasher.finish()
    }
}
