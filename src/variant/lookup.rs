//! The search for a name, and which of the files that have it is taken.

use std::collections::BTreeMap;

use super::{Origin, Precedence, Source};
use crate::base::{Result, files};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lookup {
    pub(super) name: String,
    /// The key of the file that asks, if a file does.
    pub(super) asker: Option<String>,
    /// The keys that are tried, in order.
    pub(super) keys: Vec<String>,
}

/// The key of the file that each lookup has found.
pub type Meanings = BTreeMap<Lookup, String>;

/// A file's key, and those of all that it has asked for, however indirectly.
pub fn files_behind(key: &str, meanings: &Meanings) -> Vec<String> {
    let mut keys = vec![key.to_owned()];
    let mut asked = 0;
    while let Some(asker) = keys.get(asked).cloned() {
        for (lookup, found) in meanings {
            if lookup.asker.as_ref() == Some(&asker) && !keys.contains(found) {
                keys.push(found.clone());
            }
        }
        asked += 1;
    }
    keys
}

impl Lookup {
    pub(super) fn new(name: &str, asker: Option<&Source>, keys: Vec<String>) -> Self {
        Self { name: name.into(), asker: asker.map(|asker| asker.key.clone()), keys }
    }
}

/// Takes the first of the places that has a file, except that a user's own file wins over a bundled one. A bundled
/// file that asks gets what it was made with, or a user's copy of that at the very same path.
pub(super) fn choose(
    candidates: impl Iterator<Item = Result<Option<Source>>>,
    asker: Option<&Source>,
) -> Result<Option<Source>> {
    let mut found = candidates.filter_map(Result::transpose);
    let Some(first) = found.next().transpose()? else { return Ok(None) };
    if gives_way(&first) && !asker.is_some_and(Source::is_bundled) {
        for later in found {
            let later = later?;
            // A user's module may build on the bundled one of its own name.
            let is_asker = asker.is_some_and(|asker| asker.key == later.key);
            if later.precedence == Precedence::Own && !is_asker {
                return Ok(Some(later));
            }
        }
    }
    Ok(Some(first))
}

fn gives_way(file: &Source) -> bool {
    // A variant is carried only if it was played.
    let is_played_variant = file.origin == Origin::Carried && files::has_extension(&file.key, "toml");
    file.precedence == Precedence::Bundled && !is_played_variant
}
