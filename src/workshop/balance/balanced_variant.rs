//! A variant that has the best setting.

use std::path::Path;

use super::report::BalanceReport;
use crate::base::{Error, FileKind, Outfile, Result, Syntax, text};
use crate::table::variants;
use crate::variant::{Recipe, toml_file};

const BALANCED_VARIANT: FileKind = FileKind { noun: "a balanced variant", syntax: Syntax::Lines };
const WIDTH: usize = 120;

/// A file that is claimed, with the lines that make it the variant that was balanced.
pub struct BalancedVariant {
    file: Outfile,
    opening: String,
}

impl BalancedVariant {
    pub fn claim(path: &Path, recipe: &Recipe, is_forced: bool) -> Result<Self> {
        let opening = variants::extending(recipe, Path::new(""), path)?;
        Ok(Self { file: Outfile::claim(path, &BALANCED_VARIANT, is_forced)?, opening })
    }

    /// Its comment says whether the setting is fair, since the best need not be.
    pub fn write(&self, report: &BalanceReport) -> Result<()> {
        let recipe =
            report.best_recipe().ok_or_else(|| Error::refused("no game was finished, so no variant is written"))?;
        let verdict = text::wrap_with_indents("# ", "# ", &text::one_line(&report.verdict(), 1000), WIDTH);
        let settings = toml_file::settings(&recipe.set);
        self.file.write(&format!("# Written by `houserules balance`.\n{verdict}\n{}{settings}", self.opening))
    }
}
