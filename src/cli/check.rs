//! `check`.

use serde::Serialize;

use super::output::{Done, Output};
use crate::base::Cancel;
use crate::render::json::ErrorJson;
use crate::table::Flags;
use crate::variant::{Library, Shelf};
use crate::workshop::check::{Problem, Report, Timing, USUAL_GAMES, check};

#[derive(clap::Args)]
pub struct Check {
    /// Variants, games, special moves or house rules, by name or path [default: all bundled variants]
    #[arg(value_name = "VARIANT|PATH")]
    targets: Vec<String>,
    /// The most random games to play of each; long games count for several
    #[arg(long, value_name = "N", default_value_t = USUAL_GAMES, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Serialize)]
struct Summary<'a> {
    ok: bool,
    reports: Vec<ReportJson<'a>>,
}

#[derive(Serialize)]
struct ReportJson<'a> {
    target: &'a str,
    played: &'a str,
    games: usize,
    moves: usize,
    errors: Vec<ProblemJson<'a>>,
    warnings: &'a [String],
    slowest: &'a [Timing],
}

#[derive(Serialize)]
struct ProblemJson<'a> {
    #[serde(flatten)]
    error: ErrorJson<'a>,
    scenario: Option<String>,
}

fn as_json<'a>(report: &'a Report) -> ReportJson<'a> {
    let problem = |Problem { error, scenario }: &'a Problem| ProblemJson {
        error: ErrorJson::of(error),
        scenario: scenario.as_ref().map(|path| path.display().to_string()),
    };
    let Report { target, played, games, moves, problems, warnings, slowest } = report;
    let errors = problems.iter().map(problem).collect();
    ReportJson { target, played, games: *games, moves: *moves, errors, warnings, slowest }
}

impl Check {
    pub fn run(self, out: &Output) -> Done {
        let mut reports = Vec::new();
        let targets = if self.targets.is_empty() { Library::bundled_names(Shelf::Variants) } else { self.targets };
        for target in targets {
            let report = check(
                &self.flags.recipe(&target),
                self.flags.seed.unwrap_or(1),
                self.games as usize,
                &Cancel::default(),
            );
            out.say(&report.text())?;
            reports.push(report);
        }
        let failed = reports.iter().filter(|report| !report.problems.is_empty()).count();
        let summary = format!("{} passed, {failed} failed", reports.len() - failed);
        out.print(&summary, &Summary { ok: failed == 0, reports: reports.iter().map(as_json).collect() })?;
        Ok(failed == 0)
    }
}
