//! Packs: one file that holds a `whole` variant with its own scripts, or a `lone` special move or house rule.
//!
//! Bundled files are left out, since the friend's copy of the program has them.

mod lone;
pub mod unpack;
mod whole;

use std::path::Path;

use super::check;
use crate::base::{Cancel, Error, FileKind, Result, Syntax, files};
use crate::engine::Engine;
use crate::variant::{Recipe, toml_file};

pub struct Pack {
    /// That of what it holds.
    pub name: String,
    pub kind: FileKind,
    pub text: String,
}

const OF_A_VARIANT: FileKind = FileKind { noun: "a packed variant", syntax: Syntax::Lines };
const OF_A_SCRIPT: FileKind = FileKind { noun: "a packed rule", syntax: Syntax::Lines };

impl Pack {
    /// In place of a variant, the recipe may name a special move or a house rule.
    pub fn of(target: &Recipe) -> Result<Self> {
        let cancel = &Cancel::default();
        let engine = Engine::load(&check::recipe_for(target, cancel)?, Path::new(""), cancel)?;
        let pack = match check::lone_script(target, cancel)? {
            None => Self { name: engine.variant.name.clone(), kind: OF_A_VARIANT, text: whole::text(&engine)? },
            Some(_) if !target.with.is_empty() || !target.set.is_empty() => {
                return Err(Error::syntax("a special move or house rule is packed alone, with no `--with` or `--set`"));
            }
            Some(script) => Self { name: script.name(), kind: OF_A_SCRIPT, text: lone::text(&script, &engine)? },
        };
        if pack.text.len() as u64 > files::LARGEST_SOURCE {
            return Err(Error::limit(format!("a pack may have at most {} MB", files::LARGEST_SOURCE >> 20)));
        }
        Ok(pack)
    }

    pub fn file_name(&self) -> String {
        format!("{}-packed.toml", self.name)
    }
}

/// The table that ends a pack.
fn files_table<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let entries = files.into_iter().map(|(path, text)| toml_file::file_entry(path, text) + "\n");
    format!("\n[files]\n{}", entries.collect::<String>())
}
