//! `new`.

use serde::Serialize;

use super::output::{Done, Failure, Output};
use crate::base::{ErrorKind, text};
use crate::variant::Shelf;
use crate::workshop::scaffold::{self, NewFiles};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    Special,
    Rule,
    Variant,
    Game,
}

#[derive(clap::Args)]
pub struct New {
    #[arg(ignore_case = true)]
    sort: Sort,
    name: String,
    /// Start from a special move or house rule of the stock, which `list` shows
    #[arg(long, value_name = "NAME")]
    like: Option<String>,
}

#[derive(Serialize)]
struct WrittenJson<'a> {
    files: &'a [String],
    next: &'a [String],
}

/// Says what files were written, and what to do next.
pub fn report(written: &NewFiles, closing: &str, out: &Output) -> Done {
    let files: Vec<String> = written.files.iter().map(|path| path.display().to_string()).collect();
    let wrote = text::join(files.iter().map(|file| format!("wrote {file}")), "\n");
    let next = written.next.iter().map(|command| format!("\n  {command}"));
    out.print(
        &format!("{wrote}\n\n{closing}{}", next.collect::<String>()),
        &WrittenJson { files: &files, next: &written.next },
    )
}

impl New {
    pub fn run(self, out: &Output) -> Done {
        let shelf = [Shelf::Specials, Shelf::Rules, Shelf::Variants, Shelf::Games][self.sort as usize];
        let written = scaffold::new(shelf, &self.name, self.like.as_deref())
            .map_err(|error| if error.kind() == ErrorKind::Syntax { Failure::Usage(error) } else { error.into() })?;
        let warning = scaffold::warning(shelf, &self.name).map_or(String::new(), |warning| warning + "\n");
        let models =
            Some(scaffold::models(shelf).join(", ")).filter(|models| !models.is_empty() && self.like.is_none());
        let offer =
            models.map_or(String::new(), |models| format!("With `--like NAME` it starts from one of: {models}.\n"));
        report(&written, &format!("{warning}{offer}Edit the first file. `reload` in a game reads it again. Next:"), out)
    }
}
