//! The pack of a variant.

use std::path::Path;

use super::files_table;
use crate::base::{Place, Result, files, paths, text};
use crate::engine::{Edition, Engine};
use crate::table::variants;
use crate::variant::{Library, Origin, Precedence, Recipe, Source, addon, is_path, tidy, toml_file};

const HEADING: &str = ", with the scripts that it needs. Play it with `houserules play FILE`.";
/// Under its own name, the variant would be mistaken for the pack, if that is saved under the same.
pub(super) const BEFORE_VARIANTS_NAME: &str = "packed-";

pub(super) fn text(engine: &Engine) -> Result<String> {
    if let Some(folder) = outer_folder(engine) {
        let packed = with_keys(engine, |key| from_folder(key, &folder))?;
        // A variant that has an absolute path in it needs the keys as they are.
        if loads(&packed, engine) {
            return Ok(packed);
        }
    }
    with_keys(engine, str::to_owned)
}

/// The files of a packed special move come with their pack.
fn own_files(engine: &Engine) -> impl Iterator<Item = &Source> {
    engine.edition.sources.iter().filter(|source| source.origin != Origin::Bundled && source.pack().is_none())
}

fn with_keys(engine: &Engine, new_key: impl Fn(&str) -> String) -> Result<String> {
    let recipe = &engine.edition.recipe;
    let variant = &engine.variant;
    let new_name = |name: &String| if is_path(name) { new_key(&key_of_path(name)) } else { name.clone() };
    let mut own: Vec<_> = own_files(engine).map(|source| (new_key(&source.key), &*source.place.text)).collect();
    let mut parent = new_name(&recipe.variant);
    let is_variant = |key: &str| key == new_key(&variant.key) && files::has_extension(key, "toml");
    if let Some((key, _)) = own.iter_mut().find(|(key, _)| is_variant(key)) {
        let (folder, file) = key.rsplit_once('/').unwrap_or((".", key));
        *key = format!("{folder}/{BEFORE_VARIANTS_NAME}{file}");
        parent = if is_path(&parent) { key.clone() } else { format!("{BEFORE_VARIANTS_NAME}{}", variant.name) };
    }
    let mut out = format!("# {}{HEADING}\n", text::one_line(&variant.name, 80));
    out += &format!("extends = {}\n", toml_file::quoted(&parent));
    if !recipe.without.is_empty() {
        let dropped = variants::dropped_from_parent(recipe, &Library::of(&engine.edition.sources))?;
        out += &format!("without = {}\n", toml_file::list(dropped));
    }
    out += &format!("with = {}\n", toml_file::list(recipe.with.iter().map(new_name)));
    out += &toml_file::settings(&recipe.set);
    Ok(out + &files_table(own.iter().map(|(key, text)| (&**key, *text))))
}

fn key_of_path(path: &str) -> String {
    tidy(&if Path::new(path).is_absolute() { path.into() } else { format!("./{path}") })
}

/// Whether a file was found by its path, and not by its name.
fn is_by_path(key: &str) -> bool {
    key.starts_with('.') || Path::new(key).is_absolute()
}

fn absolute(key: &str) -> String {
    let path = paths::resolve(Path::new(""), key.trim_start_matches("./"));
    tidy(&std::path::absolute(&path).unwrap_or(path).to_string_lossy())
}

/// If some file lies outside the working folder, the nearest folder that has all those that were named by paths.
/// Their keys would tell a friend about this machine, and could not be unpacked.
fn outer_folder(engine: &Engine) -> Option<String> {
    let keys: Vec<&str> = own_files(engine).map(|source| &*source.key).filter(|key| is_by_path(key)).collect();
    let outer = absolute(keys.iter().find(|key| addon::inside_path(key).is_err())?);
    let has_all = |folder: &&Path| keys.iter().all(|key| Path::new(&absolute(key)).starts_with(folder));
    Some(Path::new(&outer).ancestors().skip(1).find(has_all)?.to_string_lossy().into())
}

fn from_folder(key: &str, folder: &str) -> String {
    match absolute(key).strip_prefix(folder).filter(|_| is_by_path(key)) {
        Some(rest) => format!("./{}", rest.trim_start_matches('/')),
        None => key.into(),
    }
}

/// Whether a pack works beside nothing but the bundled files.
fn loads(packed: &str, engine: &Engine) -> bool {
    let key = "./the pack.toml";
    let place = Place::file(key, packed);
    let pack = Source { key: key.into(), place, origin: Origin::Carried, precedence: Precedence::Own };
    let bundled = engine.edition.sources.iter().filter(|source| source.origin == Origin::Bundled).cloned();
    let sources = bundled.chain([pack]).collect();
    let edition = Edition { recipe: Recipe::named(key), sources, interface: engine.edition.interface };
    Engine::of_edition(&edition, &engine.cancel()).is_ok()
}
