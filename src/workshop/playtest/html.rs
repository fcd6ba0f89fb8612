//! A playtest's report as one offline page.

use super::Study;
use super::plots::{self, Bar};
use super::report::{Findings, Section, WORTH_NOTE};
use crate::render::markup::{self, escape};

fn section(Section(title, rows): &Section, plot: &str) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>\n",
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect::<String>()
        )
    };
    format!(
        "<h2>{title}</h2>\n<div class=\"columns\"><div><table>\n{}</table></div><div>{plot}</div></div>\n",
        rows.iter().enumerate().map(row).collect::<String>()
    )
}

fn details(findings: &Findings) -> String {
    let mut out =
        format!("<p class=\"verdict\"><b>{}</b>: {}</p>\n", escape(findings.label), escape(&findings.verdict()));
    for part in findings.sections().iter().filter(|section| section.1.len() > 1) {
        out += &match part.0 {
            "Wins" => section(part, &plots::bars(&findings.win_bars(), "percent of games, with 95% intervals")),
            "Special moves" => section(part, &findings.worth_plot()) + &format!("<p>{}</p>\n", escape(WORTH_NOTE)),
            "Length in moves" => section(part, &findings.length_plot()),
            "Moves" => {
                section(part, &format!("<p>Where moves ended; darker is more often.</p>{}", findings.heat_plot()))
            }
            _ => section(part, ""),
        };
    }
    out
}

impl Study {
    pub fn html(&self) -> String {
        let (findings, title) = (self.findings(), format!("Playtest of {}", self.plan.recipes[0].variant));
        let wins = |findings: &Findings| {
            let labelled = |bar: Bar| Bar {
                label: format!("{}: {}", findings.label.rsplit('.').next().unwrap_or(""), bar.label),
                ..bar
            };
            findings.win_bars().into_iter().take(findings.setting.seats.len()).map(labelled).collect::<Vec<_>>()
        };
        let compared = |comparison| {
            section(
                &comparison,
                &plots::bars(&findings.iter().flat_map(wins).collect::<Vec<_>>(), "percent of games won"),
            )
        };
        let body =
            [self.comparison().map(compared).unwrap_or_default(), findings.iter().map(details).collect()].concat();
        markup::page(&title, &format!("<h1>{}</h1>\n<p>{}</p>\n{body}", escape(&title), escape(&self.heading())))
    }
}
