//! Each scenario, and each example in the README and the docs, as a test of its own.
//!
//! A scenario is named by its path, and an example by its page and line, so `cargo test --test examples docs/tutorial`
//! runs one page's examples.

mod block;
mod page;
mod running;
mod scenarios;

#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/hosted.rs"]
mod hosted;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/support.rs"]
mod support;

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::Arguments;

use crate::support::project;

fn main() -> ExitCode {
    let arguments = Arguments::from_args();
    let mut trials = page::trials(&arguments);
    trials.extend(scenarios::trials());

    // A failed assertion is in the report, under its test's name, so it need not be printed as it happens.
    std::panic::set_hook(Box::new(|_| {}));
    libtest_mimic::run(&arguments, trials).exit_code()
}

/// A file's path from the project's root, written the same on every system.
fn name_of(path: &Path) -> String {
    let relative = path.strip_prefix(project("")).unwrap();
    relative.to_str().unwrap().replace('\\', "/")
}
