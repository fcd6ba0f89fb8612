//! What a playtest is asked to play.

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result};
use crate::variant::Recipe;
use crate::workshop::lab::referee::Terms;

const MOST_SETTINGS: usize = 40;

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

/// The `KEY=VALUE` settings that `KEY=1..5` or `KEY=a,b,c` stands for.
pub fn sweep(flag: &str) -> Result<Vec<String>> {
    let malformed = || Error::syntax("it is written KEY=LOW..HIGH or KEY=A,B,C");
    let (key, values) = flag.split_once('=').ok_or_else(malformed)?;
    let values: Vec<String> = match values.split_once("..") {
        Some((low, high)) => {
            let bound = |text: &str| text.trim_start_matches('=').trim().parse::<i64>().map_err(|_| malformed());
            (bound(low)?..=bound(high)?).take(MOST_SETTINGS + 1).map(|value| value.to_string()).collect()
        }
        None => values.split(',').map(|value| value.trim().to_owned()).filter(|value| !value.is_empty()).collect(),
    };
    if !(1..=MOST_SETTINGS).contains(&values.len()) {
        return Err(Error::syntax(format!("a sweep has from 1 to {MOST_SETTINGS} values")));
    }
    Ok(values.iter().map(|value| format!("{}={value}", key.trim())).collect())
}
