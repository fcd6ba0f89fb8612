//! What `with` names: a script, or a pack that holds one special move or house rule.
//!
//! A pack's files get keys below its own, such as `./zap.toml/scripts/lib/blast.lua`. So they are found by its own
//! scripts alone, and take the place of no other file.

use super::source::tidy;
use super::{Library, Node, Shelf, Source, toml_file};
use crate::base::{Error, Result, files};

/// The key of a pack that names its script.
pub const ADDS: &str = "adds";

pub fn find(library: &Library, name: &str, from: Option<&Source>) -> Result<Source> {
    if !files::has_extension(name.trim(), "toml") {
        return library.find(&[Shelf::Specials, Shelf::Rules], name, from);
    }
    let pack = library.find(&[Shelf::Variants], name, from)?;
    let document = toml_file::parse(&pack.place)?;
    let Some(script) = document.get(ADDS) else {
        let complaint = "`with` takes a script, or the pack of a special move or house rule, and this is a variant";
        return Err(Error::file(complaint).at(&pack.place));
    };
    let mut fields = document.fields()?;
    fields.get(ADDS);
    let packed = fields.get("files");
    fields.finish()?;

    let key_of = |path: &str| format!("{}/{path}", pack.key);
    for (path, text) in packed.map_or(Ok(&[][..]), Node::entries)? {
        let path = inside_path(path).map_err(|error| text.blame(error))?;
        library.unpack(&key_of(&path), &path, text.text()?, &pack);
    }
    let key = key_of(&inside_path(script.text()?).map_err(|error| script.blame(error))?);
    let found = library.carried(&key).filter(|found| files::has_extension(&found.key, "lua"));
    found.ok_or_else(|| script.error(format!("`{ADDS}` must name one of the scripts under `[files]`")))
}

pub fn is_pack(file: &Source) -> bool {
    files::has_extension(&file.key, "toml") && toml_file::parse(&file.place).is_ok_and(|pack| pack.get(ADDS).is_some())
}

/// A packed file's path, unless it leads out of the folder that it is unpacked in, or is hidden there.
pub fn inside_path(path: &str) -> Result<String> {
    let tidied = tidy(path);
    let tidied = tidied.strip_prefix("./").unwrap_or(&tidied);
    let is_plain = |part: &str| {
        let has_odd_letter = part.contains(|letter: char| letter == ':' || letter.is_control());
        !part.is_empty() && !part.starts_with(['.', '~']) && !has_odd_letter
    };
    match tidied.split('/').all(is_plain) {
        true => Ok(tidied.into()),
        false => Err(Error::file(format!("`{path}` is not a plain path inside a folder"))),
    }
}
