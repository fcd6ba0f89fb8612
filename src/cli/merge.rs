//! `merge`.

use std::path::PathBuf;

use super::output::{Done, Failure, Output};
use super::playtest;
use super::price::PriceFiles;
use super::runs::PageFlags;
use super::shard_file::Run;
use crate::base::{Error, Place, files};
use crate::workshop::playtest::REPORT;

#[derive(clap::Args)]
pub struct Merge {
    /// What `playtest` or `price` printed with --shard, one file for each shard
    #[arg(required = true, value_name = "FILE")]
    shards: Vec<PathBuf>,
    /// For shards of `price`: write a variant with the suggested prices and the measured worths
    #[arg(long, value_name = "FILE.toml")]
    write: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlags,
}

impl Merge {
    pub fn run(self, out: &Output) -> Done {
        let mut whole: Option<Run> = None;
        for path in &self.shards {
            let blame = |error: Error| error.at(&Place::file(&path.display().to_string(), ""));
            let part = Run::from_shard(&files::read(path, files::LARGEST_RECORD)?).map_err(blame)?;
            match &mut whole {
                Some(whole) => whole.merge(part).map_err(blame)?,
                None => whole = Some(part),
            }
        }
        match whole {
            None => Ok(false),
            Some(Run::Playtest(_)) if self.write.is_some() => {
                Err(Failure::Usage(Error::syntax("`--write` is for shards of `price`, and these are of `playtest`")))
            }
            Some(Run::Playtest(study)) => {
                study.coverage.insist_on_all()?;
                playtest::report(&study, self.page.claim(&REPORT)?, out)
            }
            Some(Run::Price(pricing)) => {
                pricing.coverage.insist_on_all()?;
                PriceFiles::claim(&self.page, self.write.as_deref(), &pricing.plan.recipe)?.report(&pricing, out)
            }
        }
    }
}
