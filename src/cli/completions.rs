//! `completions`.

use std::io::Write;

use super::output::Done;

pub fn run(shell: clap_complete::Shell, mut program: clap::Command) -> Done {
    // The library would panic at a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "houserules", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(true)
}
