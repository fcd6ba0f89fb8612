//! Scenarios that show a script's error again.

use std::path::{Path, PathBuf};

use crate::base::{Error, files, text};
use crate::engine::Edition;
use crate::table::recording::{play_line, runner_of};

/// Writes the steps that led to an error, the failing one last, as a new file in the working folder.
pub fn write(name: &str, edition: &Edition, seed: u64, steps: &[String], error: Error) -> (Error, Option<PathBuf>) {
    let cause = text::one_line(error.message(), 200);
    let is_ahead = steps.last().is_some_and(|step| step.starts_with(":hint"));
    let ahead = if is_ahead { "# That happens in a move that the bot tries while it looks ahead.\n" } else { "" };
    let text = format!(
        "# The last line fails with: {cause}\n{ahead}{}\n{}\n",
        play_line(&edition.recipe, edition.depends_on_working_folder(), seed, Path::new(""), Path::new("here")),
        steps.join("\n")
    );
    let paths = (1..).map(|number| {
        PathBuf::from(if number == 1 { format!("{name}-error.play") } else { format!("{name}-error-{number}.play") })
    });
    let is_usable = |path: &PathBuf| {
        path.symlink_metadata().is_err() || files::read(path, files::LARGEST_RECORD).is_ok_and(|there| there == text)
    };
    let path = paths.into_iter().find(is_usable).unwrap_or_default();
    match files::replace(&path, &text) {
        Ok(()) => {
            (error.with_note(format!("in the game with seed {seed}; {} shows it again", runner_of(&path))), Some(path))
        }
        Err(failure) => {
            (error.with_note(format!("in the game with seed {seed}; no scenario could be written: {failure}")), None)
        }
    }
}
