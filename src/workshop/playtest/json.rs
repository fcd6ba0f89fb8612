//! A playtest's report as JSON.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::Study;
use super::report::{Findings, Special};
use crate::workshop::lab::statistics::Estimate;

const MOST_ENDINGS_LISTED: usize = 500;

/// The first setting's fields, and every setting's under `settings` if there are several.
#[derive(Serialize)]
pub struct ReportJson<'a> {
    #[serde(flatten)]
    first: Option<SettingJson<'a>>,
    seed: u64,
    interrupted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    settings: Option<Vec<ComparedJson<'a>>>,
}

type ByName<'a, T> = IndexMap<&'a str, T>;

#[derive(Serialize)]
struct SettingJson<'a> {
    setting: &'a str,
    games: u64,
    distinct: u64,
    wins: ByName<'a, u64>,
    draws: u64,
    unfinished: u64,
    mean_moves: f64,
    verdict: String,
    intervals: ByName<'a, (f64, f64)>,
    bots: ByName<'a, &'a String>,
    wins_by_bot: ByName<'a, u64>,
    specials: ByName<'a, SpecialJson>,
    lengths: LengthsJson,
    endings: BTreeMap<&'a str, u64>,
    uses: ByName<'a, u64>,
    /// By rows, from the bottom up.
    heat: Vec<&'a [u64]>,
    /// On a board of points, the name of each in `heat`'s only row.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    points: &'a [String],
}

#[derive(Serialize)]
struct ComparedJson<'a> {
    #[serde(flatten)]
    findings: SettingJson<'a>,
    /// For each seat, against the first setting.
    change: ByName<'a, Estimate>,
}

#[derive(Serialize)]
struct SpecialJson {
    price: i64,
    bought: u64,
    used: u64,
    trials: u64,
    used_in_trials: u64,
    worth: Option<Estimate>,
    verdict: &'static str,
}

#[derive(Serialize)]
struct LengthsJson {
    shortest: u64,
    median: u64,
    longest: u64,
}

impl<'a> ReportJson<'a> {
    pub fn of(study: &'a Study) -> Self {
        let findings = study.findings();
        let compared = |findings: &Findings<'a>| ComparedJson {
            findings: SettingJson::of(findings),
            change: by_seat(findings, study.shifts(findings)),
        };
        Self {
            first: findings.first().map(SettingJson::of),
            seed: study.plan.terms.seed,
            interrupted: study.coverage.was_interrupted,
            settings: (findings.len() > 1).then(|| findings.iter().map(compared).collect()),
        }
    }
}

fn by_seat<'a, T>(findings: &Findings<'a>, values: impl IntoIterator<Item = T>) -> ByName<'a, T> {
    findings.setting.seats.iter().map(String::as_str).zip(values).collect()
}

impl<'a> SettingJson<'a> {
    fn of(findings: &Findings<'a>) -> Self {
        let setting = findings.setting;
        let tally = findings.tally;
        let special =
            |special: &Special<'a>| (special.ware.name.as_str(), SpecialJson::of(special, tally.trials.games));
        Self {
            setting: findings.label,
            games: tally.games,
            distinct: tally.distinct(),
            wins: by_seat(findings, tally.wins.iter().copied()),
            draws: tally.draws,
            unfinished: tally.unfinished,
            mean_moves: findings.per_game(tally.moves),
            verdict: findings.verdict(),
            intervals: by_seat(findings, tally.wins.iter().map(|&wins| tally.interval(wins))),
            bots: by_seat(findings, &setting.bots),
            wins_by_bot: findings.bot_wins().into_iter().collect(),
            specials: findings.specials().iter().map(special).collect(),
            lengths: LengthsJson {
                shortest: tally.percentile(0),
                median: tally.percentile(50),
                longest: tally.percentile(100),
            },
            endings: tally.commonest_endings(MOST_ENDINGS_LISTED).into_iter().collect(),
            uses: findings.uses().into_iter().collect(),
            points: &setting.points,
            heat: tally.heat.chunks(setting.board.0.max(1)).collect(),
        }
    }
}

impl SpecialJson {
    fn of(special: &Special, trials: u64) -> Self {
        Self {
            price: special.ware.price,
            bought: special.bought,
            used: special.used,
            trials,
            used_in_trials: special.used_in_trials,
            worth: special.worth.gain,
            verdict: special.verdict(),
        }
    }
}
