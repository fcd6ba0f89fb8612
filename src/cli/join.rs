//! `join`. Every user of a machine can read a command line, so a link does not stay on one.

use std::env;

use super::output::{Done, Output};
use crate::front::{linked, pipe};

/// Only its owner can read a process's environment.
const LINK_VARIABLE: &str = "HOUSERULES_LINK";

pub fn run(link: Option<String>, out: &Output) -> Done {
    let link = match link {
        #[cfg(unix)]
        Some(link) => return Err(restart_without(&link).into()),
        // Windows shows no user another's command lines.
        #[cfg(not(unix))]
        Some(link) => link,
        None => match env::var(LINK_VARIABLE) {
            Ok(link) => link,
            Err(_) => ask_for_link(out)?,
        },
    };
    Ok(linked::run(linked::connect(&link)?, out.mode(), out.screen)?)
}

fn ask_for_link(out: &Output) -> std::io::Result<String> {
    if out.is_interactive {
        out.say("Paste your link, and press Enter.")?;
    }
    Ok(pipe::next_line()?.unwrap_or_default())
}

/// Replaces this process with one that has the link in its environment instead. It returns only if that fails.
#[cfg(unix)]
fn restart_without(link: &str) -> crate::base::Error {
    use std::os::unix::process::CommandExt;

    let mut arguments: Vec<_> = env::args_os().skip(1).collect();
    if let Some(index) = arguments.iter().rposition(|argument| argument == link) {
        arguments.remove(index);
    }
    let cause = match env::current_exe() {
        Ok(program) => std::process::Command::new(program).args(arguments).env(LINK_VARIABLE, link).exec(),
        Err(cause) => cause,
    };
    let advice = "run plain `houserules join`, and paste it";
    crate::base::Error::file(format!("the link cannot be taken off the command line: {cause}; {advice}"))
}
