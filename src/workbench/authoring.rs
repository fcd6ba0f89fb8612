//! The work on files that the program has subcommands for: `new`, `copy`, `check`, `test`, `pack`, `unpack`, `print`.

use std::path::Path;

use serde_json::json;

use super::folder::Files;
use crate::base::{Cancel, Error, Place, Result, files};
use crate::engine::Engine;
use crate::front::protocol::success;
use crate::record::opening;
use crate::render::json::ErrorJson;
use crate::script::{self, api};
use crate::variant::{Library, Recipe, Shelf, Variant, addon, stem};
use crate::workshop::pack::Pack;
use crate::workshop::pack::unpack::{self, Content, Unpacked};
use crate::workshop::{check, print, scaffold, scenario};

const SEED: u64 = 1;

pub fn reference() -> String {
    success(json!({ "entries": api::entries() }))
}

pub fn new(shelf: Shelf, name: &str, like: Option<&str>) -> Result<String> {
    let written = scaffold::new(shelf, name, like)?;
    let path = &written.files[0];
    Ok(success(json!({ "path": path, "name": stem(&path.to_string_lossy()) })))
}

/// A game to play that has a special move, a house rule or a variant.
pub fn try_out(name: &str) -> Result<String> {
    Ok(success(json!({ "recipe": check::recipe_for(&Recipe::named(name), &Cancel::default())? })))
}

pub fn copy(name: &str) -> Result<String> {
    Ok(success(json!({ "path": scaffold::copy(name)?.files[0] })))
}

/// Finds the mistakes that show when a file is read, for one that the game does not use.
pub fn lint(path: &str) -> Result<String> {
    let mut library = Library::new(Path::new(""));
    let name = format!("./{path}");
    if files::has_extension(path, "lua") {
        script::declarations(&library.find(&[Shelf::Specials], &name, None)?, &mut library, &Cancel::default())?;
    } else if files::has_extension(path, "toml") && !addon::is_pack(&library.find(&[Shelf::Variants], &name, None)?) {
        Variant::resolve(&Recipe::named(&name), &library)?;
    }
    Ok(success(json!({})))
}

/// Whether these rules go together.
pub fn load(recipe: &Recipe) -> Result<String> {
    Engine::load(recipe, Path::new(""), &Cancel::default()).map(|_| success(json!({})))
}

pub fn check(recipe: &Recipe) -> String {
    let report = check::check(recipe, SEED, check::USUAL_GAMES as usize, &Cancel::default());
    let errors: Vec<_> = report.problems.iter().map(|problem| ErrorJson::of(&problem.error)).collect();
    success(json!({ "told": report.text(), "errors": errors }))
}

pub fn scenario(path: &str) -> Result<String> {
    scenario::run(Path::new(path)).map(|()| success(json!({})))
}

pub fn pack(recipe: &Recipe) -> Result<String> {
    let pack = Pack::of(recipe)?;
    Ok(success(json!({ "name": pack.file_name(), "text": pack.kind.sealed(&pack.text) })))
}

pub fn print(recipe: &Recipe) -> Result<String> {
    let kit = print::Kit::of(recipe, SEED)?;
    Ok(success(json!({ "name": kit.file_name(), "text": print::KIT.sealed(&kit.html) })))
}

/// The files in a pack or a save, and what to play with them. A save needs nothing more.
pub fn unpack(name: &str, text: &str) -> Result<String> {
    let file = Place::file(name, &files::decode(Path::new(name), text.into())?);
    if opening::has_heading(&file.text) {
        let own = opening::own_files(&file)?.into_iter();
        let files: Files = own.filter_map(|(key, text)| Some((unpack::checked_path(&key).ok()?, text))).collect();
        return Ok(success(json!({ "files": files })));
    }
    if text.len() as u64 > files::LARGEST_SOURCE {
        return Err(Error::limit(format!("a pack may have at most {} MB", files::LARGEST_SOURCE >> 20)).at(&file));
    }
    let Unpacked { files, content } = Unpacked::of(&file)?;
    Ok(match content {
        Content::Variant(recipe) => success(json!({ "files": files, "recipe": recipe })),
        Content::Addon(name) => success(json!({ "files": files, "addon": name })),
    })
}
