//! `check`.

use serde_json::{Value as Json, json};

use super::output::{Done, Output};
use crate::render::json;
use crate::repl::flags::Flags;
use crate::variant::{Library, Shelf};
use crate::workshop::check::{Problem, Report, check};

#[derive(clap::Args)]
pub struct Check {
    /// Variants, games, special moves or house rules, by name or path [default: all bundled variants]
    #[arg(value_name = "VARIANT|PATH")]
    targets: Vec<String>,
    /// The most random games to play of each; long games count for several
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    flags: Flags,
}

fn as_json(report: &Report) -> Json {
    let problem = |problem: &Problem| {
        let mut details = json::error(&problem.error)["error"].take();
        details["scenario"] = json!(problem.scenario.as_ref().map(|path| path.display().to_string()));
        details
    };
    let errors: Json = report.problems.iter().map(problem).collect();
    json!({ "target": report.target, "played": report.played, "games": report.games, "moves": report.moves, "errors": errors, "warnings": report.warnings, "slowest": report.slowest })
}

impl Check {
    pub fn run(self, out: &Output) -> Done {
        let mut reports = Vec::new();
        for target in if self.targets.is_empty() { Library::bundled_names(Shelf::Variants) } else { self.targets } {
            let report = check(&self.flags.recipe(&target), self.flags.seed.unwrap_or(1), self.games as usize);
            out.say(&report.text())?;
            reports.push(report);
        }
        let failed = reports.iter().filter(|report| !report.problems.is_empty()).count();
        let summary = format!("{} passed, {failed} failed", reports.len() - failed);
        out.print(&summary, json!({ "ok": failed == 0, "reports": reports.iter().map(as_json).collect::<Json>() }))
            .and(Ok(failed == 0))
    }
}
