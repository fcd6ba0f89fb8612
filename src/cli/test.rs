//! `test`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::output::{Done, Output};
use crate::render::json::ErrorJson;
use crate::workshop::scenario;

#[derive(clap::Args)]
pub struct Test {
    /// Scenario files, or folders to search for *.play [default: ./tests, or else the working folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Summary<'a> {
    ok: bool,
    passed: usize,
    failed: usize,
    failures: Vec<ErrorJson<'a>>,
}

impl Test {
    pub fn run(mut self, out: &Output) -> Done {
        if self.paths.is_empty() {
            self.paths.push(if Path::new("tests").is_dir() { "tests" } else { "." }.into());
        }
        let scenarios = scenario::find(&self.paths)?;
        let mut failures = Vec::new();
        for error in scenarios.iter().filter_map(|path| scenario::run(path).err()) {
            out.say(&format!("FAILED {error}"))?;
            failures.push(error);
        }
        let passed = scenarios.len() - failures.len();
        let failed = failures.len();
        out.print(
            &format!("{passed} passed, {failed} failed"),
            &Summary { ok: failed == 0, passed, failed, failures: failures.iter().map(ErrorJson::of).collect() },
        )?;
        Ok(failed == 0)
    }
}
