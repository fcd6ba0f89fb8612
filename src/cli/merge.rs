//! `merge`.

use std::path::PathBuf;

use super::output::{Done, Output};
use super::playtest::{claim_page, report};
use crate::base::{Error, Place, files};
use crate::workshop::playtest::Study;

#[derive(clap::Args)]
pub struct Merge {
    /// What `playtest --shard` printed, one file for each shard
    #[arg(required = true, value_name = "FILE")]
    shards: Vec<PathBuf>,
    /// Also write the report as a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace the --html file, whatever it holds
    #[arg(long)]
    force: bool,
}

impl Merge {
    pub fn run(self, out: &Output) -> Done {
        let page = claim_page(self.html.as_deref(), self.force)?;
        let mut whole: Option<Study> = None;
        for path in &self.shards {
            let blame = |error: Error| error.at(&Place::file(&path.display().to_string(), ""));
            let part = Study::from_shard(&files::read(path, files::LARGEST_RECORD)?).map_err(blame)?;
            match &mut whole {
                Some(whole) => whole.merge(part).map_err(blame)?,
                None => whole = Some(part),
            }
        }
        let Some(whole) = whole else { return Ok(false) };
        whole.insist_on_all_shards()?;
        report(&whole, page, out)
    }
}
