//! `help`, `rules` and `list`, laid out for a screen.

use super::{Page, Screen, columns, diagram};
use crate::base::text::{self, wrap};
use crate::picture::symbol;
use crate::table::Command;
use crate::table::catalogue::{Catalogue, Listing};
use crate::table::reply::{Described, PieceHelp, RulesPart, RulesReport, Topic};

pub fn overview(page: &mut Page, moves: &[Described], commands: &[&Command], screen: &Screen) {
    page.add("Type a move or a command. Tab completes; `help WORD` says more.");
    section(page, "Moves in this phase", rows(moves), screen);
    for group in commands.chunk_by(|a, b| a.group == b.group) {
        let rows = group.iter().map(|command| vec![command.usage.into(), command.help.into()]).collect();
        section(page, group[0].group, rows, screen);
    }
}

fn symbols(piece: &PieceHelp, screen: &Screen) -> String {
    text::join(piece.looks.iter().map(|look| symbol(look, screen.is_ascii)), " ")
}

/// One thing may be found under several names, and is told of once.
pub fn topics(topics: &[Topic], screen: &Screen) -> String {
    let text_of = |topic: &Topic| match topic {
        Topic::Words(words) => prose(words, screen),
        Topic::Piece { piece, lines, diagrams } => {
            let name = format!("the piece {} ({})", piece.title, symbols(piece, screen));
            let first = prose(&Described { name, about: piece.about.clone() }.in_a_line(), screen);
            let lines = lines.iter().map(|line| wrap("  ", line, screen.text_width()));
            let drawn = diagram::text(diagrams, symbol(&piece.looks[0], screen.is_ascii), screen);
            text::join([first].into_iter().chain(lines).chain([drawn]).filter(|part| !part.is_empty()), "\n")
        }
    };
    text::join(text::distinct(topics.iter().map(text_of)), "\n")
}

pub fn rules(page: &mut Page, report: &RulesReport, screen: &Screen) {
    let piece = |piece: &PieceHelp| vec![symbols(piece, screen), piece.title.clone(), piece.about.clone()];
    for (index, part) in report.parts.iter().enumerate() {
        match part {
            RulesPart::Prose(words) if words.trim().is_empty() => {}
            RulesPart::Prose(words) => {
                page.add(format!("{}{}", if index > 0 { "\n" } else { "" }, prose(words, screen)))
            }
            RulesPart::List(title, entries) => section(page, title, rows(entries), screen),
            RulesPart::Pieces(pieces) => section(page, "Pieces", pieces.iter().map(piece).collect(), screen),
        }
    }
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
    let paragraphs = words.split("\n\n").map(text::single_spaced);
    let flowed =
        paragraphs.filter(|paragraph| !paragraph.is_empty()).map(|words| wrap("", &words, screen.text_width()));
    text::join(flowed, "\n\n")
}
