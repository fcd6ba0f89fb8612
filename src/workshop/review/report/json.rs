//! A review as JSON.

use serde::Serialize;

use super::ReviewReport;
use super::comparison::Comparison;
use super::figures::Figures;
use crate::workshop::lab::exhibits::{Exhibit, ExhibitJson};
use crate::workshop::lab::share::Share;
use crate::workshop::review::judge::findings::Finding;
use crate::workshop::review::judge::kind::Kind;

#[derive(Serialize)]
pub struct ReviewJson<'a> {
    findings: Vec<FindingJson<'a>>,
    unsettled: Vec<&'static str>,
    verdict: String,
    games: usize,
    seed: u64,
    interrupted: bool,
    slips: bool,
    #[serde(flatten)]
    figures: &'a Figures<'a>,
    kept: Vec<ExhibitJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<&'a Comparison>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    kind: &'static str,
    text: String,
    evidence: Share,
    by_weaker_bot: Share,
    holds_for_weaker_bot: Option<bool>,
    game: Option<&'a str>,
    advice: &'static str,
}

impl<'a> FindingJson<'a> {
    fn of((finding, game): &'a (Finding, Option<String>)) -> Self {
        Self {
            kind: finding.kind().name(),
            text: finding.text(),
            evidence: finding.share,
            by_weaker_bot: finding.to_weaker_bot,
            holds_for_weaker_bot: finding.holds_for_weaker_bot,
            game: game.as_deref(),
            advice: finding.kind().advice(),
        }
    }
}

impl ReviewReport<'_> {
    pub fn json(&self) -> ReviewJson<'_> {
        ReviewJson {
            findings: self.findings.iter().map(FindingJson::of).collect(),
            unsettled: self.unsettled().into_iter().map(Kind::name).collect(),
            verdict: self.verdict(),
            games: self.games(),
            seed: self.inquiry.plan.terms.seed,
            interrupted: self.inquiry.coverage.was_interrupted,
            slips: self.inquiry.dossier.subject.has_slips,
            figures: &self.figures,
            kept: self.exhibits.iter().map(Exhibit::json).collect(),
            against: self.comparison.as_ref(),
        }
    }
}
