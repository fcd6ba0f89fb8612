//! The `*.play` files. Those under `tests/frozen` show that what was written against a release keeps working.

use std::path::Path;

use libtest_mimic::{Failed, Trial};

use crate::name_of;
use crate::support::*;

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for folder in ["tests/scenarios", "tests/frozen"] {
        let paths = files_below(&project(folder), "play");
        assert!(!paths.is_empty(), "{folder} has no scenarios");
        for path in paths {
            trials.push(Trial::test(name_of(&path), move || run(&path)));
        }
    }
    trials
}

fn run(path: &Path) -> Result<(), Failed> {
    let text = std::fs::read_to_string(path)?;
    if !text.lines().any(is_assertion) {
        return Err("it asserts nothing: add an `expect`, a `refuse` or a `lua assert(…)`".into());
    }
    let said = Folder::new().run(&format!("test '{}'", path.display())).ok();
    assert_has(&said, "1 passed, 0 failed");
    Ok(())
}

fn is_assertion(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches(':');
    match line.split_once(' ') {
        Some(("expect" | "refuse", _)) => true,
        Some(("lua", code)) => code.contains("assert("),
        _ => false,
    }
}
