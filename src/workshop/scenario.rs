//! Runs `*.play` files.

use std::path::{Path, PathBuf};

use crate::base::{Error, Place, Result, files};
use crate::front::{Mode, Repl};
use crate::render::Screen;

/// The scenarios that some paths stand for; folders are searched.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let below = |path: &PathBuf| if path.is_dir() { files::find(path, "play") } else { Ok(vec![path.clone()]) };
    let found = paths.iter().map(below).collect::<Result<Vec<_>>>()?.concat();
    if found.is_empty() { Err(Error::file("there is no *.play file to run")) } else { Ok(found) }
}

/// Stops at the first line that fails, and blames it.
pub fn run(path: &Path) -> Result<()> {
    let file = Place::file(&path.display().to_string(), &files::read(path, files::LARGEST_RECORD)?);
    let mut repl = Repl::new(Mode::Scenario, Screen::UNBOUNDED, path.parent().unwrap_or(Path::new("")));
    let blame = |error: Error, line| {
        Error::new(error.kind(), if error.place().is_some() { error.to_string() } else { error.message().into() })
            .at(&file.at_line(line))
    };
    let mut last = 0;
    for (number, line) in (1..).zip(file.text.lines()) {
        if repl.input.answers(line) && !repl.client.has_left {
            repl.run(line).map_err(|error| blame(error, number))?;
            last = number;
        }
    }
    repl.finish().map_err(|error| blame(error, last))?;
    if last == 0 { Err(Error::file("the scenario is empty; it should start with `play`").at(&file)) } else { Ok(()) }
}
