//! What the games so far suggest of every setting, and so which to play next.

use std::collections::BTreeMap;

use super::settings::{SettingId, Settings};
use super::standing::{DRAWISH, FAIR_GAP, Standing};
use super::surface::{Observation, Surface, share_at};
use crate::workshop::lab::sides::{GameResult, Sides};

/// The share of draws that is expected of a game before any is played.
const USUAL_DRAWS: f64 = 0.1;
/// A setting is ruled out if it would be unfair even so many standard deviations from the guess.
const DEVIATIONS_TO_RULE_OUT: f64 = 2.0;

pub struct Outlook<'a> {
    settings: &'a Settings,
    /// For each side.
    scores: Vec<Surface<'a>>,
    draws: Surface<'a>,
}

/// How poor a setting is.
struct Faults {
    /// Between the best side's score and the worst's. Near to a fair setting this is a share, as the draws are.
    gap: f64,
    draws: f64,
}

impl<'a> Outlook<'a> {
    /// `None` before any game.
    pub fn of(settings: &'a Settings, sides: &Sides, results: &BTreeMap<SettingId, Vec<GameResult>>) -> Option<Self> {
        let standings: Vec<_> = results.iter().map(|(&setting, games)| (setting, Standing::of(sides, games))).collect();
        if standings.is_empty() {
            return None;
        }
        let fit = |share: &dyn Fn(&Standing) -> f64, usual: f64| {
            let observation = |(setting, standing): &(SettingId, Standing)| Observation {
                setting: *setting,
                share: share(standing),
                games: standing.games() as usize,
            };
            Surface::fit(settings, &standings.iter().map(observation).collect::<Vec<_>>(), usual)
        };
        let score = |side: usize| fit(&|standing| standing.scores[side].mean, sides.fair_share());
        Some(Self {
            settings,
            scores: (0..sides.count()).map(score).collect::<Option<_>>()?,
            draws: fit(&|standing| standing.draws.mean, USUAL_DRAWS)?,
        })
    }

    pub fn score(&self, setting: SettingId, side: usize) -> f64 {
        share_at(self.scores[side].at(setting).angle)
    }

    pub fn draws(&self, setting: SettingId) -> f64 {
        share_at(self.draws.at(setting).angle)
    }

    /// `hope` is by how many standard deviations a setting is taken to be better than the guess.
    fn faults(&self, setting: SettingId, hope: f64) -> Faults {
        let guesses: Vec<_> = self.scores.iter().map(|surface| surface.at(setting)).collect();
        let highest = guesses.iter().map(|guess| guess.angle - hope * guess.deviation).fold(f64::MIN, f64::max);
        let lowest = guesses.iter().map(|guess| guess.angle + hope * guess.deviation).fold(f64::MAX, f64::min);
        let draws = self.draws.at(setting);
        Faults { gap: (highest - lowest) / 2.0, draws: share_at(draws.angle - hope * draws.deviation) }
    }

    /// Of some settings, the one with the least faults. A few draws hardly count, and many count for much.
    pub fn best(&self, settings: impl Iterator<Item = SettingId>, hope: f64) -> Option<SettingId> {
        let loss = |setting: SettingId| {
            let Faults { gap, draws } = self.faults(setting, hope);
            (gap + draws.powi(2), setting)
        };
        settings.map(loss).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, setting)| setting)
    }

    /// The settings that the games have not ruled out.
    pub fn possibly_fair(&self) -> impl Iterator<Item = SettingId> {
        self.settings.all().filter(|&setting| {
            let Faults { gap, draws } = self.faults(setting, DEVIATIONS_TO_RULE_OUT);
            gap <= FAIR_GAP && draws <= DRAWISH
        })
    }
}
