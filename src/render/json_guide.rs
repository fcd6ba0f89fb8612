//! A game's rules, pieces and cards as JSON, for the page.

use indexmap::IndexMap;
use serde::Serialize;

use crate::base::text;
use crate::picture::diagram::Diagram;
use crate::table::guide::{Button, Guide, Token};
use crate::table::reply::{RulesPart, Topic};

#[derive(Serialize)]
pub struct GuideJson<'a> {
    parts: Vec<PartJson<'a>>,
    pieces: IndexMap<&'a str, PieceJson<'a>>,
    cards: IndexMap<&'a str, &'a str>,
    tokens: &'a IndexMap<String, IndexMap<String, Token>>,
    buttons: &'a IndexMap<String, Vec<Button>>,
    titles: &'a IndexMap<String, String>,
    commands: &'a [&'static str],
    has_layouts: bool,
}

#[derive(Serialize)]
#[serde(tag = "sort", rename_all = "snake_case")]
enum PartJson<'a> {
    Paragraph {
        text: String,
    },
    List {
        title: &'a str,
        entries: Vec<(&'a str, &'a str)>,
    },
    /// Where the pieces go.
    Pieces,
}

#[derive(Serialize)]
struct PieceJson<'a> {
    title: &'a str,
    symbols: Vec<&'a str>,
    about: &'a str,
    lines: &'a [String],
    diagrams: &'a [Diagram],
}

fn parts(part: &RulesPart) -> Vec<PartJson<'_>> {
    match part {
        RulesPart::Prose(words) => {
            let paragraphs = words.split("\n\n").map(text::single_spaced).filter(|text| !text.is_empty());
            paragraphs.map(|text| PartJson::Paragraph { text }).collect()
        }
        RulesPart::List(_, entries) if entries.is_empty() => Vec::new(),
        RulesPart::List(title, entries) => {
            vec![PartJson::List { title, entries: entries.iter().map(|entry| (&*entry.name, &*entry.about)).collect() }]
        }
        RulesPart::Pieces(_) => vec![PartJson::Pieces],
    }
}

impl<'a> GuideJson<'a> {
    pub fn of(guide: &'a Guide) -> Self {
        let piece = |(name, topic): &'a (String, Topic)| {
            let Topic::Piece { piece, lines, diagrams } = topic else { return None };
            let symbols = piece.looks.iter().map(|look| &*look.symbol).collect();
            Some((&**name, PieceJson { title: &piece.title, symbols, about: &piece.about, lines, diagrams }))
        };
        Self {
            parts: guide.parts.iter().flat_map(parts).collect(),
            pieces: guide.pieces.iter().filter_map(piece).collect(),
            cards: guide.cards.iter().map(|(name, help)| (&**name, &**help)).collect(),
            tokens: &guide.tokens,
            buttons: &guide.buttons,
            titles: &guide.titles,
            commands: &guide.commands,
            has_layouts: guide.has_layouts,
        }
    }
}
