//! A review as one offline page.

use maud::{Markup, html};

use super::ReviewReport;
use crate::base::{FileKind, Result, Syntax};
use crate::engine::Edition;
use crate::picture::markup::{self, legible, prose};
use crate::variant::stem;
use crate::workshop::lab::exhibits;
use crate::workshop::review::judge::kind::Kind;
use crate::workshop::review::judge::limits::Verdict;

pub const REVIEW_PAGE: FileKind = FileKind { noun: "a review", syntax: Syntax::Markup };

impl ReviewReport<'_> {
    pub fn html(&self, edition: &Edition) -> Result<String> {
        let about = &self.inquiry.dossier.subject.about;
        let body = html! {
            @if !about.is_empty() { p { (legible(about)) } }
            p.small-print { (legible(&format!("{}: {}", self.inquiry.plan.recipe, self.heading()))) }
            p.verdict { (prose(&self.verdict())) }
            (self.checklist())
            @for (finding, game) in &self.findings {
                div.finding {
                    h3 { (prose(&finding.headline)) }
                    p {
                        (prose(&finding.details))
                        @if let Some(name) = game { " " a href={ "#" (name) } { "See a game that shows it." } }
                    }
                    p { b { "Try: " } (prose(finding.kind().advice())) }
                }
            }
            p.small-print { (self.caveat()) }
            @for chapter in self.chapters() { (chapter.section.html_with_plot(chapter.plot)) }
            @if !self.exhibits.is_empty() {
                h2 { "Games to look at" }
                p { "They are shown with every secret open." }
                (exhibits::markup(&self.exhibits, edition)?)
            }
        };
        Ok(markup::page(&format!("Review of {}", stem(&self.inquiry.plan.recipe.variant)), body))
    }

    /// What was looked for, and how each came out.
    fn checklist(&self) -> Markup {
        let outcome = |kind: Kind| match self.verdict_on(kind) {
            Some(Verdict::Flawed) => ("found", "found"),
            Some(Verdict::Suspect) => ("unsettled", "perhaps"),
            Some(Verdict::Open | Verdict::Withheld) => ("unsettled", "not settled"),
            Some(Verdict::Sound) => ("clear", "no"),
            None => ("clear", "none to test"),
        };
        html! {
            ul.checklist {
                @for kind in Kind::ALL {
                    @let (class, words) = outcome(kind);
                    li class=(class) { span { (kind.flaw()) "?" } " " b { (words) } }
                }
            }
        }
    }
}
