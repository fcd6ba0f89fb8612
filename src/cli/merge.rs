//! `merge`.

use std::path::PathBuf;

use super::output::{Done, Failure, Output};
use super::playtest::PlaytestFiles;
use super::price::PriceFiles;
use super::review::ReviewFiles;
use super::runs::{GamesFlag, PageFlags};
use super::shard_file::Run;
use crate::base::{Error, Place, files};

#[derive(clap::Args)]
pub struct Merge {
    /// What `playtest`, `review` or `price` printed with --shard, one file for each shard
    #[arg(required = true, value_name = "FILE")]
    shards: Vec<PathBuf>,
    /// For shards of `price`: write a variant with the suggested prices and the measured worths
    #[arg(long, value_name = "FILE.toml")]
    write: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlags,
    #[command(flatten)]
    games_to: GamesFlag,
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
        whole.map_or(Ok(false), |whole| self.report(whole, out))
    }

    fn report(&self, whole: Run, out: &Output) -> Done {
        let misplaced = |flag: &str, commands: &str| {
            let message = format!("`{flag}` is for shards of {commands}, and these are of `{}`", whole.command());
            Err(Failure::Usage(Error::syntax(message)))
        };
        match &whole {
            Run::Playtest(_) | Run::Review(_) if self.write.is_some() => misplaced("--write", "`price`"),
            Run::Price(_) if self.games_to.games_to.is_some() => misplaced("--games-to", "`playtest` or `review`"),
            Run::Playtest(study) => {
                study.coverage.insist_on_all()?;
                PlaytestFiles::claim(&self.page, &self.games_to, &study.plan)?.report(study, out)
            }
            Run::Price(pricing) => {
                pricing.coverage.insist_on_all()?;
                PriceFiles::claim(&self.page, self.write.as_deref(), &pricing.plan.recipe)?.report(pricing, out)
            }
            Run::Review(inquiry) => {
                inquiry.coverage.insist_on_all()?;
                ReviewFiles::claim(&self.page, &self.games_to)?.report(inquiry, out)
            }
        }
    }
}
