//! Estimates with 95% intervals, in percentage points.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

const Z: f64 = 1.959_964;
/// With fewer games the normal approximation is not to be trusted.
pub const FEWEST_GAMES: u64 = 30;
/// Repeats are spoken of if the games count for less than this share of their number.
pub const NOTABLE_REPEATS: f64 = 0.75;
/// The most often that chance alone may give a finding, however many seats or settings are compared.
const FALSE_ALARMS: f64 = 0.015;

/// Whole-number samples, kept exactly.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Sum {
    count: u64,
    total: i64,
    squares: u64,
}

impl Sum {
    pub fn note(&mut self, sample: i64) {
        self.add(&Self { count: 1, total: sample, squares: (sample * sample) as u64 });
    }

    pub fn add(&mut self, other: &Self) {
        *self = Self {
            count: self.count.saturating_add(other.count),
            total: self.total.saturating_add(other.total),
            squares: self.squares.saturating_add(other.squares),
        };
    }

    /// One imagined sample of size 1 keeps equal samples from looking certain.
    pub fn mean(&self) -> Estimate {
        let count = self.count.max(1) as f64;
        let mean = self.total as f64 / count;
        Estimate::new(mean, ((self.squares as f64 - count * mean * mean).max(0.0) + 1.0) / count / count)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    pub points: f64,
    pub margin: f64,
}

pub fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

impl Estimate {
    /// Of a share about which nothing can be said yet.
    pub const UNKNOWN: Self = Self { points: 0.0, margin: 100.0 };

    pub fn new(mean: f64, variance: f64) -> Self {
        Self { points: rounded(100.0 * mean), margin: rounded(100.0 * Z * variance.sqrt()) }
    }

    /// The mean of some samples, in their own unit. One imagined sample, `surprise` away from the mean, keeps equal
    /// samples from looking certain.
    pub fn of_samples(samples: &[f64], surprise: f64) -> Self {
        let count = samples.len().max(1) as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
        let variance = (squares + surprise.powi(2)) / count / count;
        Self { points: rounded(mean), margin: rounded(Z * variance.sqrt()) }
    }

    /// By how much one side wins more often than another. If both can win one game, the margin is too wide.
    pub fn lead(wins: u64, other: u64, games: u64) -> Self {
        Sum { count: games, total: wins as i64 - other as i64, squares: wins + other }.mean()
    }

    pub fn is_clear(&self) -> bool {
        self.points.abs() > self.margin
    }

    /// Whether it is clear even as the most striking of so many, by Bonferroni's correction.
    pub fn is_clear_among(&self, comparisons: usize) -> bool {
        let deviations = Z * self.points.abs() / self.margin;
        libm::erfc(deviations / std::f64::consts::SQRT_2) < FALSE_ALARMS / comparisons as f64
    }

    /// For an estimate from so many games, which show only as much as `effective` independent ones would.
    pub fn widened(self, games: u64, effective: u64) -> Self {
        let inflation = games.max(1) as f64 / effective.max(1) as f64;
        Self { margin: rounded(self.margin * inflation.sqrt()), ..self }
    }

    /// A margin of 100 points or more says nothing.
    pub fn or_unknown(self) -> Self {
        if self.margin < Self::UNKNOWN.margin { self } else { Self::UNKNOWN }
    }

    /// For writing with no decimal or with one, so that a small loss is not written as -0.
    pub fn points_to_show(&self, digits: usize) -> f64 {
        if self.points.abs() < [0.5, 0.05][digits] { 0.0 } else { self.points }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = usize::from(self.margin < 1.5);
        let points = self.points_to_show(digits);
        write!(
            f,
            "{}{:.digits$} ± {:.digits$}",
            if f.sign_plus() && points >= 0.0 { "+" } else { "" },
            points,
            self.margin
        )
    }
}

/// Says so if most games had no winner, since the rest may then mislead.
pub fn undecided(draws: u64, unfinished: u64, games: u64) -> Option<String> {
    let (count, how) = [(draws, "drawn"), (unfinished, "cut off"), (draws + unfinished, "drawn or cut off")]
        .into_iter()
        .find(|(count, _)| 2 * count > games)?;
    Some(format!("most games were {how} ({:.0}%)", percent(count, games)))
}

pub fn percent(count: u64, of: u64) -> f64 {
    100.0 * count as f64 / of.max(1) as f64
}

/// Wilson's interval for a share in percent, from so many independent games.
pub fn interval(share: f64, games: u64) -> (f64, f64) {
    let games = games.max(1) as f64;
    let share = share / 100.0;
    let centre = share + Z * Z / (2.0 * games);
    let spread = Z * (share * (1.0 - share) / games + Z * Z / (4.0 * games * games)).sqrt();
    let bound = |edge: f64| rounded((100.0 * edge / (1.0 + Z * Z / games)).clamp(0.0, 100.0));
    (bound(centre - spread), bound(centre + spread))
}

/// Whether one of so many sides has more of all their wins than chance explains, or fewer. The test is the exact
/// binomial one, since a side among many has few wins, and it allows for each side being tested in both directions.
pub fn against_fair_share(wins: u64, all_wins: u64, sides: usize) -> Ordering {
    // Of two sides, one is ahead just when the other is behind.
    let tests = if sides == 2 { 2 } else { 2 * sides };
    let is_unlikely = |chance: f64| chance < FALSE_ALARMS / tests as f64;
    let share = 1.0 / sides as f64;
    match (wins * sides as u64).cmp(&all_wins) {
        Ordering::Greater if is_unlikely(chance_of_at_least(wins, all_wins, share)) => Ordering::Greater,
        Ordering::Less if is_unlikely(chance_of_at_least(all_wins - wins, all_wins, 1.0 - share)) => Ordering::Less,
        _ => Ordering::Equal,
    }
}

/// The binomial distribution's upper tail, from a number of successes that is above the mean.
pub fn chance_of_at_least(successes: u64, trials: u64, chance: f64) -> f64 {
    let log_factorial = |number: u64| libm::lgamma(number as f64 + 1.0);
    let exactly = |count: u64| {
        let ways = log_factorial(trials) - log_factorial(count) - log_factorial(trials - count);
        libm::exp(ways + count as f64 * libm::log(chance) + (trials - count) as f64 * libm::log(1.0 - chance))
    };
    (successes..=trials).map(exactly).take_while(|&term| term > 1e-15).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Generator;

    #[test]
    fn wilson_matches_worked_values() {
        assert_eq!(interval(50.0, 100), (40.38, 59.62));
        assert_eq!(interval(0.0, 10), (0.0, 27.75));
    }

    #[test]
    fn the_binomial_tail_matches_worked_values() {
        assert!((chance_of_at_least(9, 10, 0.5) - 11.0 / 1024.0).abs() < 1e-9);
        assert!((chance_of_at_least(60, 100, 0.5) - 0.028_444).abs() < 1e-6);
    }

    #[test]
    fn the_interval_of_a_lead_misses_about_one_time_in_twenty() {
        let mut dice = Generator::new(1);
        let mut is_missed = || {
            let wins = (0..200).map(|_| dice.below(2)).sum();
            Estimate::lead(wins, 200 - wins, 200).is_clear()
        };
        let misses = (0..2000).filter(|_| is_missed()).count();
        assert!((60..=140).contains(&misses), "{misses} of 2000");
    }
}
