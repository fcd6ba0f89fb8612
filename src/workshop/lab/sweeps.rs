//! The values that an option or a price is to take, as `KEY=1..5` or `KEY=a,b,c`.

use indexmap::IndexMap;

use crate::base::{Error, Result, text};

const MOST_VALUES: i64 = 10_000;
const MOST_DECIMALS: usize = 6;

#[derive(Clone)]
pub struct Sweep {
    pub key: String,
    pub values: Vec<String>,
}

impl Sweep {
    /// One for each key. Flags that have the same key add up.
    pub fn read_all(flags: &[String]) -> Result<Vec<Self>> {
        let mut by_key: IndexMap<String, Self> = IndexMap::new();
        for flag in flags {
            let Self { key, values } =
                Self::read(flag).map_err(|error| error.context(format!("`{}`", text::clip(flag, 64))))?;
            let sweep = by_key.entry(text::fold(&key)).or_insert(Self { key, values: Vec::new() });
            sweep.values.extend(values);
        }
        let without_repeats = |sweep: Self| Self { values: text::distinct(sweep.values), ..sweep };
        Ok(by_key.into_values().map(without_repeats).collect())
    }

    fn read(flag: &str) -> Result<Self> {
        let (key, list) = flag.split_once('=').ok_or_else(malformed)?;
        if let Some(advice) = advice_on_slip(list) {
            return Err(Error::syntax(advice));
        }
        let mut values = Vec::new();
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            match item.split_once("..") {
                Some((low, rest)) => values.extend(range(low, rest.trim_start_matches('='))?),
                None => values.push(item.into()),
            }
        }
        if values.is_empty() || key.trim().is_empty() {
            return Err(malformed());
        }
        Ok(Self { key: key.trim().into(), values })
    }

    /// One of its values, as `--set` takes it.
    pub fn setting(&self, index: usize) -> String {
        format!("{}={}", self.key, self.values[index])
    }
}

/// Every choice of one value from each sweep, by their indexes; `None` if there are more than `most`.
pub fn combinations(sweeps: &[Sweep], most: usize) -> Option<Vec<Vec<usize>>> {
    let mut combinations = vec![Vec::new()];
    for sweep in sweeps {
        if combinations.len() * sweep.values.len() > most {
            return None;
        }
        let mut longer = Vec::new();
        for earlier in &combinations {
            longer.extend((0..sweep.values.len()).map(|index| [&earlier[..], &[index]].concat()));
        }
        combinations = longer;
    }
    Some(combinations)
}

/// For what would otherwise be read as something that was hardly meant.
fn advice_on_slip(list: &str) -> Option<&'static str> {
    let is_number = |word: &str| word.trim().parse::<f64>().is_ok();
    let joins_numbers = |joint| list.split_once(joint).is_some_and(|(low, high)| is_number(low) && is_number(high));
    let is_decimal_comma = |three: &[u8]| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit();
    if list.replace("..=", "..").contains('=') {
        Some("give each key a flag of its own")
    } else if list.contains("...") || ["-", "–", "to"].into_iter().any(joins_numbers) {
        Some("a range is written with two dots, as in 10..12")
    } else if list.contains("..") && list.as_bytes().windows(3).any(is_decimal_comma) {
        Some("write decimals with a point, as in 0.5..9.5; to add a value to a range, give the key in a second flag")
    } else {
        None
    }
}

fn malformed() -> Error {
    Error::syntax("it is written KEY=LOW..HIGH, KEY=LOW..HIGH:STEP or KEY=A,B,C")
}

/// The values from `low` to what follows it, which is `HIGH` or `HIGH:STEP`.
fn range(low: &str, rest: &str) -> Result<Vec<String>> {
    let (high, step) = rest.split_once(':').map_or((rest, None), |(high, step)| (high, Some(step)));
    let decimals_of = |number: &str| number.trim().split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let decimals = [low, high].into_iter().chain(step).map(decimals_of).fold(0, usize::max).min(MOST_DECIMALS);

    // The numbers are counted in their last decimal place, so that the steps are exact.
    let one = 10_i64.pow(decimals as u32);
    let read = |number: &str| {
        let number = number.trim().parse::<f64>().ok().filter(|number| number.abs() < 1e12);
        number.map(|number| (number * one as f64).round() as i64).ok_or_else(malformed)
    };
    let low = read(low)?;
    let high = read(high)?;
    let is_whole_steps_apart = (high - low) % one == 0 && high - low > one;
    let step = step.map_or(Ok(if is_whole_steps_apart { one } else { 1 }), read)?;
    if high < low || step <= 0 {
        return Err(Error::syntax("a range goes from the lower number to the higher, by a step above 0"));
    }
    let count = (high - low) / step + 1;
    if count > MOST_VALUES {
        return Err(Error::syntax(format!(
            "a range has at most {MOST_VALUES} values; give a step, as in 0..50000:100"
        )));
    }
    let spell = |index: i64| format!("{:.decimals$}", (low + index * step) as f64 / one as f64);
    Ok((0..count).map(spell).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(flag: &str) -> String {
        Sweep::read(flag).unwrap().values.join(" ")
    }

    #[test]
    fn a_range_steps_by_one_or_by_its_last_decimal_place() {
        assert_eq!(values("k=-1..2"), "-1 0 1 2");
        assert_eq!(values("k=0.5..3.5"), "0.5 1.5 2.5 3.5");
        assert_eq!(values("k = 0.1 .. 0.4"), "0.1 0.2 0.3 0.4");
        assert_eq!(values("k=0..1:0.25"), "0.00 0.25 0.50 0.75 1.00");
        assert_eq!(values("k=1..=3, 9,on"), "1 2 3 9 on");
    }

    #[test]
    fn a_slip_is_named() {
        for (flag, advice) in [
            ("k=0,5..9,5", "with a point"),
            ("k=10...12", "two dots"),
            ("k=10-12", "two dots"),
            ("k=10 to 12", "two dots"),
            ("k=1..2,j=0..1", "of its own"),
        ] {
            let said = Sweep::read_all(&[flag.into()]).err().unwrap().to_string();
            assert!(said.contains(advice) && said.contains(flag), "{said}");
        }
        assert_eq!(values("k=-1") + " " + &values("k=3-1,2-2"), "-1 3-1 2-2");
    }

    #[test]
    fn what_is_no_range_is_refused() {
        for flag in ["k", "k=", "=1", "k=3..1", "k=1..5:0", "k=a..b", "k=0..nan", "k=0..1e9", "k=1.."] {
            assert!(Sweep::read(flag).is_err(), "{flag}");
        }
    }
}
