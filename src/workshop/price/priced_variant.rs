//! A variant that has the suggested prices and the measured worths.

use std::path::Path;

use super::price_list::PriceList;
use crate::base::{Error, FileKind, Outfile, Place, Result, Syntax, files, text};
use crate::bots::HARMFUL_WORTH;
use crate::table::recording::relocated;
use crate::variant::{Library, Recipe, Shelf, Variant, is_path, toml_file};
use crate::workshop::lab::worth::Worth;

const HEADING: &str = "# Written by `houserules price`";
const PRICED_VARIANT: FileKind = FileKind { noun: "a priced variant", syntax: Syntax::Lines };

/// A file that is claimed, with the lines that make it the variant that was priced.
pub struct PricedVariant {
    file: Outfile,
    opening: String,
}

impl PricedVariant {
    pub fn claim(path: &Path, recipe: &Recipe, is_forced: bool) -> Result<Self> {
        let blame = |message| Error::file(message).at(&Place::file(&path.display().to_string(), ""));
        if !files::has_extension(path, "toml") {
            return Err(blame("a variant's name must end in .toml"));
        }
        let library = Library::new(Path::new("")).searching(&recipe.path)?;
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
            let own_path = source.path().filter(|_| needs_path).map(Path::to_string_lossy);
            Ok(relocated(own_path.as_deref().unwrap_or(name), Path::new(""), path))
        };
        let parent = reference(&[Shelf::Variants, Shelf::Games], &recipe.variant)?;
        let addons = recipe.with.iter().map(|name| reference(&[Shelf::Specials, Shelf::Rules], name));
        let addons = addons.collect::<Result<Vec<_>>>()?;
        let mut opening = format!("extends = {}\n", toml_file::quoted(&parent));
        if !addons.is_empty() {
            opening += &format!("with = {}\n", toml_file::list(addons));
        }
        let options = toml_file::settings(recipe.set.iter().filter(|flag| !toml_file::is_price(flag)));
        Ok(Self { file: Outfile::claim(path, &PRICED_VARIANT, is_forced)?, opening: opening + &options })
    }

    pub fn write(&self, list: &PriceList) -> Result<()> {
        let mut prices = String::new();
        let mut worths = String::new();
        for appraisal in &list.appraisals {
            let key = toml_file::key(&appraisal.ware.name);
            prices += &format!("{key} = {}\n", appraisal.suggested);
            worths += &worth_line(&key, &appraisal.worth);
        }
        if list.appraisals.iter().all(|appraisal| appraisal.worth.gain.is_none()) {
            return Err(Error::refused("no worth was measured, so no variant is written"));
        }
        let source = text::one_line(&list.heading(), 200);
        self.file.write(&format!("{HEADING}, from {source}.\n{}\n[prices]\n{prices}\n[worths]\n{worths}", self.opening))
    }
}

/// Bots shop by a worth as if it were a fact, so one that the games do not show is only a comment.
fn worth_line(key: &str, worth: &Worth) -> String {
    match worth.trusted_gain() {
        None => format!("# {key}: too few games to tell\n"),
        Some(gain) if gain.points < HARMFUL_WORTH && !gain.is_clear() => {
            format!("# {key}: {gain} does not show that it harms its holder\n")
        }
        Some(gain) => format!("{key} = {:.1} # ± {:.1}\n", gain.points_to_show(1).clamp(-100.0, 100.0), gain.margin),
    }
}
