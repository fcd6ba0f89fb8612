//! Variants that the program writes, each of which extends the game as it is being played.

use std::path::Path;

use super::recording::relocated;
use crate::base::{Error, FileKind, Place, Result, Syntax, files};
use crate::engine::Engine;
use crate::variant::{Library, Recipe, Shelf, Variant, is_path, toml_file};

pub const POSITION: FileKind = FileKind { noun: "an exported position", syntax: Syntax::Lines };

/// The keys that make a variant at this path the same game, but for its options. The recipe's paths are from `base`.
pub fn extending(recipe: &Recipe, base: &Path, path: &Path) -> Result<String> {
    let blame = |message| Error::file(message).at(&Place::file(&path.display().to_string(), ""));
    if !files::has_extension(path, "toml") {
        return Err(blame("a variant's name must end in .toml"));
    }
    let library = Library::new(base).searching(&recipe.path)?;
    Variant::resolve(recipe, &library)?;
    let is_target = |own: &Path| own.canonicalize().is_ok_and(|own| path.canonicalize().ok() == Some(own));
    if library.used().iter().any(|source| source.path().is_some_and(is_target)) {
        return Err(blame("the new variant extends this one, and so cannot replace it; choose another name"));
    }
    files::make_folder_for(path)?;

    // A variant cannot say `--path`, so what was found by that is named by its own path.
    let reference = |shelves: &[Shelf], name: &str| {
        let source = library.find(shelves, name, None)?;
        let needs_path = !is_path(name) && !recipe.path.is_empty() && !source.is_in_working_folder();
        Ok(match source.path().filter(|_| needs_path) {
            Some(own_path) => relocated(&own_path.to_string_lossy(), Path::new(""), path),
            None => relocated(name, base, path),
        })
    };
    let parent = reference(&[Shelf::Variants, Shelf::Games], &recipe.variant)?;
    let addon = |name: &String| match is_path(name) {
        true => Ok(relocated(name, base, path)),
        false => reference(&[Shelf::Specials, Shelf::Rules], name),
    };
    let addons = recipe.with.iter().map(addon).collect::<Result<Vec<_>>>()?;
    let dropped = dropped_from_parent(recipe, &library)?;

    let mut keys = format!("extends = {}\n", toml_file::quoted(&parent));
    for (key, names) in [("without", dropped), ("with", addons)] {
        if !names.is_empty() {
            keys += &format!("{key} = {}\n", toml_file::list(names));
        }
    }
    Ok(keys)
}

/// What a recipe does without, of all that its variant has.
pub fn dropped_from_parent(recipe: &Recipe, library: &Library) -> Result<Vec<String>> {
    let inherited = Variant::resolve(&Recipe::named(&recipe.variant), library)?.addons;
    Ok(inherited.iter().map(|addon| addon.name()).filter(|name| recipe.without.contains(name)).collect())
}

/// A variant that starts from the present position.
pub fn of_position(engine: &Engine, base: &Path, path: &Path) -> Result<String> {
    let recipe = &engine.edition.recipe;
    let start = engine.write_start()?;
    let keys = extending(recipe, base, path)?;
    Ok(format!("# A position, written by `export`.\n{keys}{}\n{start}", toml_file::settings(&recipe.set)))
}
