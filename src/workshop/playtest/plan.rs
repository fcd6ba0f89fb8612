//! What a playtest is asked to play.

use std::slice;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, text};
use crate::variant::Recipe;
use crate::workshop::lab::referee::Terms;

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

/// Every combination of the values of some sweeps, each as its `KEY=VALUE` settings. Sweeps of one key add up.
pub fn sweep(flags: &[String]) -> Result<Vec<Vec<String>>> {
    let mut by_key: IndexMap<String, Vec<String>> = IndexMap::new();
    for flag in flags {
        let (key, values) = read_sweep(flag)?;
        let settings = values.iter().map(|value| format!("{key}={value}"));
        by_key.entry(text::fold(key)).or_default().extend(settings);
    }
    let mut combinations = vec![Vec::new()];
    for settings in by_key.into_values().map(text::distinct) {
        let extended = |earlier: &Vec<String>, setting: &String| [&earlier[..], slice::from_ref(setting)].concat();
        let each = |earlier| settings.iter().map(move |setting| extended(earlier, setting));
        combinations = combinations.iter().flat_map(each).collect::<Vec<_>>();
        if !(1..=MOST_SETTINGS).contains(&combinations.len()) {
            return Err(Error::syntax(format!(
                "a sweep has from 1 to {MOST_SETTINGS} values, or combinations of them"
            )));
        }
    }
    Ok(combinations)
}

/// The key and the values of `KEY=1..5` or `KEY=a,b,c`.
fn read_sweep(flag: &str) -> Result<(&str, Vec<String>)> {
    let malformed = || Error::syntax("it is written KEY=LOW..HIGH or KEY=A,B,C");
    let (key, values) = flag.split_once('=').ok_or_else(malformed)?;
    let values = match values.split_once("..") {
        Some((low, high)) => {
            let bound = |text: &str| text.trim_start_matches('=').trim().parse::<i64>().map_err(|_| malformed());
            (bound(low)?..=bound(high)?).take(MOST_SETTINGS + 1).map(|value| value.to_string()).collect()
        }
        None => values.split(',').map(|value| value.trim().to_owned()).filter(|value| !value.is_empty()).collect(),
    };
    Ok((key.trim(), values))
}
