//! `test`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::output::{Done, Output};
use crate::render::json;
use crate::workshop::scenario;

#[derive(clap::Args)]
pub struct Test {
    /// Scenario files, or folders to search for *.play [default: ./tests, or else the working folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Test {
    pub fn run(mut self, out: &Output) -> Done {
        if self.paths.is_empty() {
            self.paths.push(if Path::new("tests").is_dir() { "tests" } else { "." }.into());
        }
        let (scenarios, mut failures) = (scenario::find(&self.paths)?, Vec::new());
        for error in scenarios.iter().filter_map(|path| scenario::run(path).err()) {
            out.say(&format!("FAILED {error}"))?;
            failures.push(json::error(&error)["error"].take());
        }
        let (passed, failed) = (scenarios.len() - failures.len(), failures.len());
        out.print(
            &format!("{passed} passed, {failed} failed"),
            json!({ "ok": failed == 0, "passed": passed, "failed": failed, "failures": failures }),
        )
        .and(Ok(failed == 0))
    }
}
