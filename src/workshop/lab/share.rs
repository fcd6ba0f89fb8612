//! A share of some games, and what it shows of the share in all that could be played.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::statistics::{NOTABLE_REPEATS, chance_of_at_least, interval, rounded};

#[derive(Clone, Copy)]
pub struct Share {
    /// From 0 to 1. A game may count in part, as a draw does.
    pub mean: f64,
    pub games: u64,
    /// How many independent games would show as much.
    pub effective_games: u64,
}

impl Share {
    pub fn percent(self) -> f64 {
        100.0 * self.mean
    }

    /// The 95% interval, in percent.
    pub fn interval(self) -> (f64, f64) {
        if self.games == 0 { (0.0, 100.0) } else { interval(self.percent(), self.effective_games) }
    }

    /// A sentence, if the games count for much less than their number.
    pub fn remark_on_repeats(self) -> Option<String> {
        let Self { games, effective_games, .. } = self;
        ((effective_games as f64) < NOTABLE_REPEATS * games as f64)
            .then(|| format!("The bots repeated themselves, so the {games} games count for {effective_games}."))
    }

    /// The chance that a true share would lead to one that is this far from it, on this side. The test is the exact
    /// binomial one, which errs on the safe side where games count in part.
    pub fn chance_if(self, truth: f64) -> f64 {
        let truth = truth.clamp(0.001, 0.999);
        let (mean, truth) = if self.mean > truth { (self.mean, truth) } else { (1.0 - self.mean, 1.0 - truth) };
        let successes = (mean * self.effective_games as f64 + 1e-6) as u64;
        chance_of_at_least(successes, self.effective_games, truth)
    }
}

/// `62% (55 to 69)`.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.games == 0 {
            return f.write_str("-");
        }
        let (low, high) = self.interval();
        write!(f, "{:.0}% ({low:.0} to {high:.0})", self.percent())
    }
}

impl Serialize for Share {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Share", 3)?;
        fields.serialize_field("percent", &(self.games > 0).then(|| rounded(self.percent())))?;
        fields.serialize_field("interval", &self.interval())?;
        fields.serialize_field("games", &self.games)?;
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(mean: f64, games: u64) -> Share {
        Share { mean, games, effective_games: games }
    }

    #[test]
    fn either_tail_matches_worked_values() {
        assert!((share(0.9, 10).chance_if(0.5) - 11.0 / 1024.0).abs() < 1e-9);
        assert!((share(0.0, 8).chance_if(0.25) - 0.75_f64.powi(8)).abs() < 1e-9);
        assert!((share(0.0, 0).chance_if(0.5) - 1.0).abs() < 1e-9);
    }
}
