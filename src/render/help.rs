//! `help`, `rules` and `list`, laid out for a screen.

use super::{Page, Screen, columns};
use crate::base::text::{self, wrap};
use crate::picture::symbol;
use crate::table::COMMANDS;
use crate::table::catalogue::{Catalogue, Listing};
use crate::table::reply::{Described, PieceHelp, RulesReport, Topic};

pub fn overview(page: &mut Page, moves: &[Described], screen: &Screen) {
    page.add("Type a move or a command. Tab completes; `help WORD` says more.");
    for group in COMMANDS.chunk_by(|a, b| a.group == b.group) {
        let rows = group.iter().map(|command| vec![command.usage.into(), command.help.into()]).collect();
        section(page, group[0].group, rows, screen);
    }
    section(page, "Moves in this phase", rows(moves), screen);
}

/// One thing may be found under several names, and is told of once.
pub fn topics(topics: &[Topic], screen: &Screen) -> String {
    let words = |topic: &Topic| match topic {
        Topic::Words(words) => words.clone(),
        Topic::Piece(PieceHelp { look, title, about }) => {
            format!("the piece {title} ({}): {about}", symbol(look, screen.is_ascii))
        }
    };
    let distinct = text::tally(topics.iter().map(|topic| prose(&words(topic), screen)));
    text::join(distinct.iter().map(|(help, _)| help), "\n")
}

pub fn rules(page: &mut Page, report: &RulesReport, screen: &Screen) {
    page.add(wrap("", &format!("{}: {}", report.variant, report.about), screen.text_width()));
    for words in report.prose.iter().map(|words| prose(words, screen)).filter(|words| !words.is_empty()) {
        page.add(format!("\n{words}"));
    }
    let piece =
        |piece: &PieceHelp| vec![symbol(&piece.look, screen.is_ascii).into(), piece.title.clone(), piece.about.clone()];
    section(page, "Pieces", report.pieces.iter().map(piece).collect(), screen);
    section(page, "Moves", rows(&report.moves), screen);
    section(page, "Special moves", rows(&report.specials), screen);
    section(page, "House rules", rows(&report.house_rules), screen);
    section(page, "Options", rows(&report.options), screen);
    section(page, "Checks to waive", rows(&report.checks), screen);
    section(page, "Verbs to wrap", vec![vec![report.verbs.join(", ")]], screen);
}

pub fn catalogue(page: &mut Page, catalogue: &Catalogue, screen: &Screen) {
    let row = |listing: &Listing| match &*listing.source {
        "bundled" => vec![listing.name.clone(), listing.about.clone()],
        path => vec![listing.name.clone(), format!("{} ({path})", listing.about)],
    };
    let mut shelf = |title: &str, listings: &[Listing]| {
        page.add(format!("{title}\n{}\n", columns(&listings.iter().map(row).collect::<Vec<_>>(), screen.text_width())));
    };
    for family in families(&catalogue.variants) {
        shelf(&family[0].family, family);
    }
    shelf("Special moves (add one with --with)", &catalogue.specials);
    shelf("House rules (add one with --with)", &catalogue.rules);
    page.add("All are bundled, except where a path is given.");
}

/// The variants' names by family, to fit on one screen.
pub fn welcome(variants: &[Listing], screen: &Screen) -> String {
    let row = |family: &[Listing]| {
        vec![family[0].family.clone(), text::join(family.iter().map(|listing| &listing.name), ", ")]
    };
    let names = columns(&families(variants).map(row).collect::<Vec<_>>(), screen.text_width());
    format!("{names}\n\nStart with `play VARIANT`. `list` says more, and `help` what else to type.")
}

fn families(variants: &[Listing]) -> impl Iterator<Item = &[Listing]> {
    variants.chunk_by(|a, b| a.family == b.family)
}

fn rows(described: &[Described]) -> Vec<Vec<String>> {
    described.iter().map(|Described { name, about }| vec![name.clone(), about.clone()]).collect()
}

fn section(page: &mut Page, title: &str, rows: Vec<Vec<String>>, screen: &Screen) {
    if !rows.is_empty() {
        page.add(format!("\n{title}\n{}", columns(&rows, screen.text_width())));
    }
}

/// Paragraphs from a script or variant, flowed to the screen's width.
fn prose(words: &str, screen: &Screen) -> String {
    let paragraphs = words.split("\n\n").map(|paragraph| text::join(paragraph.split_whitespace(), " "));
    let flowed =
        paragraphs.filter(|paragraph| !paragraph.is_empty()).map(|words| wrap("", &words, screen.text_width()));
    text::join(flowed, "\n\n")
}
