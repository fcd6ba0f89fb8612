//! A playtest's report as one offline page.

use maud::{Markup, PreEscaped, html};

use super::Study;
use super::heat_map;
use super::report::{Findings, WORTH_NOTE};
use crate::base::{FileKind, Syntax};
use crate::picture::markup::{self, legible};
use crate::workshop::lab::page::Section;
use crate::workshop::lab::plots::{self, Bar};

pub const REPORT: FileKind = FileKind { noun: "a playtest's report", syntax: Syntax::Markup };

impl Study {
    pub fn html(&self) -> String {
        let findings = self.findings();
        let body = html! {
            p.small-print { (legible(&self.heading())) }
            @if let Some(comparison) = self.comparison() {
                @let bars: Vec<Bar> = findings.iter().flat_map(labelled_wins).collect();
                (comparison.html_with_plot(plots::bars(&bars, "percent of games won", None)))
            }
            @for findings in &findings {
                p.verdict { b { (legible(findings.label)) } ": " (legible(&findings.verdict())) }
                @for part in findings.sections().iter().filter(|section| section.has_rows()) {
                    (part.html(plot_for(part, findings)))
                    @if part.title == "Special moves" { p { (WORTH_NOTE) } }
                }
            }
        };
        markup::page(&format!("Playtest of {}", self.plan.recipes[0].variant), body)
    }
}

/// A bar for each seat, named for its setting too.
fn labelled_wins(findings: &Findings) -> Vec<Bar> {
    let setting = findings.label.replace("prices.", "");
    let labelled = |bar: Bar| Bar { label: format!("{setting}: {}", bar.label), ..bar };
    findings.win_bars().into_iter().take(findings.setting.seats.len()).map(labelled).collect()
}

fn plot_for(section: &Section, findings: &Findings) -> Markup {
    match section.title {
        "Wins" => PreEscaped(plots::bars(&findings.win_bars(), "percent of games, with 95% intervals", None)),
        "Special moves" => PreEscaped(findings.worth_plot()),
        "Length in moves" => PreEscaped(plots::lengths(&findings.tally.lengths)),
        "Moves" if !findings.setting.points.is_empty() => {
            html! { p { (heat_map::of_points(findings.setting, findings.tally)) } }
        }
        "Moves" if !findings.tally.heat.is_empty() => {
            html! { p { "Where moves ended; darker is more often." } (PreEscaped(findings.heat_plot())) }
        }
        _ => html! {},
    }
}
