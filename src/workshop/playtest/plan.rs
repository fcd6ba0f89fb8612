//! What a playtest is asked to play.

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result};
use crate::variant::Recipe;
use crate::workshop::lab::exhibits::USUAL_NAMES;
use crate::workshop::lab::referee::Terms;
use crate::workshop::lab::sweeps::{Sweep, combinations};

const MOST_SETTINGS: usize = 64;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The settings to compare, on the same seeds. The others are measured against the first.
    pub recipes: Vec<Recipe>,
    pub labels: Vec<String>,
    pub games: u64,
    /// How many further games have the special moves dealt, to measure their worth.
    pub trials: u64,
    pub terms: Terms,
}

impl Plan {
    /// Of one of a setting's games to look at. Where there are several settings, it begins with the setting's number.
    pub(super) fn name_of_game(&self, setting: usize, usual_name: &str) -> String {
        if self.recipes.len() == 1 { usual_name.into() } else { format!("{}-{usual_name}", setting + 1) }
    }

    pub fn names_of_games(&self) -> Vec<String> {
        let of_setting = |setting| USUAL_NAMES.map(|name| self.name_of_game(setting, name));
        (0..self.recipes.len()).flat_map(of_setting).collect()
    }
}

/// Every combination of the values of some sweeps, each as its `KEY=VALUE` settings.
pub fn sweep(flags: &[String]) -> Result<Vec<Vec<String>>> {
    let sweeps = Sweep::read_all(flags)?;
    let too_many = || Error::syntax(format!("a sweep has from 1 to {MOST_SETTINGS} values, or combinations of them"));
    let settings =
        |indexes: Vec<usize>| sweeps.iter().zip(indexes).map(|(sweep, index)| sweep.setting(index)).collect();
    Ok(combinations(&sweeps, MOST_SETTINGS).ok_or_else(too_many)?.into_iter().map(settings).collect())
}
