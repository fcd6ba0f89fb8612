//! What `--shard` prints, and `merge` reads.

use serde::{Deserialize, Serialize};

use super::output::{Done, Output};
use crate::base::{Error, Result};
use crate::workshop::playtest::Study;
use crate::workshop::playtest::json::ReportJson;
use crate::workshop::price::Pricing;
use crate::workshop::price::price_list::PriceList;
use crate::workshop::review::Inquiry;
use crate::workshop::review::report::ReviewReport;

/// Bots of another release play other games on the same seeds, and its counts may mean something else.
const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SOURCE_DIGEST"));

/// The counts of one shard or more.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Run {
    Playtest(Box<Study>),
    Price(Box<Pricing>),
    Review(Box<Inquiry>),
}

/// A shard's own report, with all that `merge` needs.
#[derive(Serialize)]
struct ShardFile<'a, Report> {
    #[serde(flatten)]
    report: Report,
    shard: ShardJson<'a>,
}

#[derive(Serialize)]
struct ShardJson<'a> {
    release: &'static str,
    run: &'a Run,
}

impl Run {
    pub fn print_as_shard(&self, out: &Output) -> Done {
        let out = Output { is_json: true, ..*out };
        let shard = ShardJson { release: RELEASE, run: self };
        match self {
            Self::Playtest(study) => out.print("", &ShardFile { report: ReportJson::of(study), shard }),
            Self::Price(pricing) => out.print("", &ShardFile { report: PriceList::of(pricing).json(), shard }),
            Self::Review(inquiry) => out.print("", &ShardFile { report: ReviewReport::of(inquiry).json(), shard }),
        }
    }

    pub fn from_shard(text: &str) -> Result<Self> {
        let file: serde_json::Value =
            serde_json::from_str(text).map_err(|cause| Error::file(format!("this is not a shard's JSON: {cause}")))?;
        let shard = Some(&file["shard"]).filter(|shard| shard.is_object());
        let shard = shard
            .ok_or_else(|| Error::file("this is not what `playtest`, `review` or `price` prints with `--shard`"))?;
        if shard["release"] != RELEASE {
            return Err(Error::file(
                "this shard is from another release, whose bots play other games; \
                 play and merge all the shards with one release",
            ));
        }
        let run =
            Self::deserialize(&shard["run"]).map_err(|cause| Error::file(format!("the shard is damaged: {cause}")))?;
        let is_whole = match &run {
            Self::Playtest(study) => study.is_whole(),
            Self::Price(pricing) => pricing.is_whole(),
            Self::Review(inquiry) => inquiry.is_whole(),
        };
        if is_whole { Ok(run) } else { Err(Error::file("the shard is damaged: its counts do not fit its game")) }
    }

    pub fn merge(&mut self, other: Self) -> Result<()> {
        match (self, other) {
            (Self::Playtest(whole), Self::Playtest(part)) => whole.merge(*part),
            (Self::Price(whole), Self::Price(part)) => whole.merge(*part),
            (Self::Review(whole), Self::Review(part)) => whole.merge(*part),
            (whole, part) => Err(Error::file(format!(
                "shards of `{}` and of `{}` cannot be merged with each other",
                whole.command(),
                part.command()
            ))),
        }
    }

    pub fn command(&self) -> &'static str {
        match self {
            Self::Playtest(_) => "playtest",
            Self::Price(_) => "price",
            Self::Review(_) => "review",
        }
    }
}
