//! One file that holds a variant and its own scripts.

use crate::base::{FileKind, Syntax, files, text};
use crate::engine::Engine;
use crate::variant::{Origin, is_path, toml_file};

pub const PACK: FileKind = FileKind { noun: "a packed variant", syntax: Syntax::Lines };
const HEADING: &str = ", with the scripts that it needs. Play it with `houserules play FILE`.";

/// Bundled files are left out, since the friend's copy of the program has them.
pub fn pack(engine: &Engine) -> String {
    let recipe = &engine.edition.recipe;
    let variant = &engine.variant;
    let mut own: Vec<_> = engine
        .edition
        .sources
        .iter()
        .filter(|source| source.origin != Origin::Bundled)
        .map(|source| (source.key.clone(), &source.place.text))
        .collect();
    let mut parent = recipe.variant.clone();
    // Under its own name it would be mistaken for the pack, if that is saved under the same.
    if let Some((key, _)) = own.iter_mut().find(|(key, _)| *key == variant.key && files::has_extension(key, "toml")) {
        let (folder, file) = key.rsplit_once('/').unwrap_or((".", key));
        *key = format!("{folder}/packed-{file}");
        parent = if is_path(&parent) { key.clone() } else { format!("packed-{}", variant.name) };
    }
    let mut out = format!("# {}{HEADING}\n", text::one_line(&variant.name, 80));
    out += &format!("extends = {}\nwith = {}\n", toml_file::quoted(&parent), toml_file::list(&recipe.with));
    out += &toml_file::settings(&recipe.set);
    out += "\n[files]\n";
    for (key, text) in own {
        out += &format!("{}\n", toml_file::file_entry(&key, text));
    }
    out
}
