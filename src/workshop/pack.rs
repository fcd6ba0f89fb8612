//! One file that holds a variant and its own scripts.

use crate::base::{FileKind, files, text};
use crate::engine::Engine;
use crate::variant::{Origin, is_path, toml_file};

pub const PACK: FileKind = FileKind { noun: "a packed variant", signs: &["# ", HEADING] };
const HEADING: &str = ", with the scripts that it needs. Play it with `houserules play FILE`.";

/// Bundled files are left out, since the friend's copy of the program has them.
pub fn pack(engine: &Engine) -> String {
    let (recipe, variant) = (&engine.edition.recipe, &engine.variant);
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
    let mut settings: Vec<(String, &str)> = Vec::new();
    for (key, value) in recipe.set.iter().filter_map(|setting| setting.split_once('=')) {
        let table = if text::fold(key).starts_with("prices.") { "" } else { "options." };
        let key = format!("{table}{}", text::join(key.trim().split('.').map(toml_file::quoted), "."));
        settings.retain(|(earlier, _)| *earlier != key);
        settings.push((key, value.trim()));
    }
    for (key, value) in settings {
        let is_bare =
            value.parse::<toml::Value>().is_ok_and(|value| value.is_integer() || value.is_float() || value.is_bool());
        out += &format!("{key} = {}\n", if is_bare { value.into() } else { toml_file::quoted(value) });
    }
    out += "\n[files]\n";
    for (key, text) in own {
        out += &format!("{}\n", toml_file::file_entry(&key, text));
    }
    out
}
