//! A variant that has the suggested prices and the measured worths.

use std::path::Path;

use super::appraisal::Appraisal;
use super::price_list::PriceList;
use crate::base::{Error, FileKind, Outfile, Result, Syntax, text};
use crate::bots::HARMFUL_WORTH;
use crate::table::variants;
use crate::variant::{Recipe, toml_file};

const HEADING: &str = "# Written by `houserules price`";
const PRICED_VARIANT: FileKind = FileKind { noun: "a priced variant", syntax: Syntax::Lines };

/// A file that is claimed, with the lines that make it the variant that was priced.
pub struct PricedVariant {
    file: Outfile,
    opening: String,
}

impl PricedVariant {
    pub fn claim(path: &Path, recipe: &Recipe, is_forced: bool) -> Result<Self> {
        let opening = variants::extending(recipe, Path::new(""), path)?;
        let options = toml_file::settings(recipe.set.iter().filter(|flag| !toml_file::is_price(flag)));
        Ok(Self { file: Outfile::claim(path, &PRICED_VARIANT, is_forced)?, opening: opening + &options })
    }

    pub fn write(&self, list: &PriceList) -> Result<()> {
        let mut prices = String::new();
        let mut worths = String::new();
        for appraisal in &list.appraisals {
            let key = toml_file::key(&appraisal.ware.name);
            prices += &format!("{key} = {}\n", appraisal.suggested);
            worths += &worth_line(&key, appraisal);
        }
        if list.appraisals.iter().all(|appraisal| appraisal.worth.gain.is_none()) {
            return Err(Error::refused("no worth was measured, so no variant is written"));
        }
        let source = text::one_line(&list.heading(), 200);
        self.file.write(&format!("{HEADING}, from {source}.\n{}\n[prices]\n{prices}\n[worths]\n{worths}", self.opening))
    }
}

/// Bots shop by a worth as if it were a fact, so one that the games do not show is only a comment.
fn worth_line(key: &str, appraisal: &Appraisal) -> String {
    match appraisal.worth.trusted_gain() {
        _ if appraisal.depends_on_bot => format!("# {key}: its worth depends on who plays\n"),
        None => format!("# {key}: too few games to tell\n"),
        Some(gain) if gain.points < HARMFUL_WORTH && !gain.is_clear() => {
            format!("# {key}: {gain} does not show that it harms its holder\n")
        }
        Some(gain) => format!("{key} = {:.1} # ± {:.1}\n", gain.points_to_show(1).clamp(-100.0, 100.0), gain.margin),
    }
}
