//! The rules, for people who have no keyboard.

use maud::{Markup, html};

use super::census::Census;
use crate::base::{Result, text};
use crate::engine::Engine;
use crate::picture::diagram::{self, Diagram, Sign};
use crate::picture::markup::{legible, prose};
use crate::picture::paper::{self, Thing};
use crate::picture::{Easel, Picture};
use crate::rules::{MoveRule, Setting};
use crate::state::{Data, Kind, KindId, PhaseId, Seat};
use crate::table::reply::Described;
use crate::table::rulebook::{self, Rulebook};
use crate::table::{COMMANDS, passages};

/// A larger board is not drawn among the rules.
const MOST_CELLS_PICTURED: usize = 700;
const MOST_REGIONS: usize = 16;

pub fn sheets(easel: &mut Easel, engine: &Engine, start: &Picture, census: &Census) -> Result<Markup> {
    let book = Rulebook::of(engine);
    let schema = engine.schema();
    let changes = html! { (list("House rules", &book.house_rules)) (list("How the game ends", &book.endings)) };
    let kinds = schema.kinds.iter().zip(0..).filter(|(kind, _)| schema.is_in_use(kind));
    let mut drawn = Vec::new();
    let pieces = kinds.map(|(kind, id)| piece(easel, engine, kind, id, &mut drawn)).collect::<Result<Vec<_>>>()?;
    Ok(html! {
        section.sheet.rules {
            h1 { (legible(&in_words(&engine.variant.name))) }
            p.about { (on_paper(&book.about)) }
            div.columns {
                (paragraphs(&book.aim))
                @if book.has_changed_endings { (changes) }
                (paragraphs(&book.details))
                p { (seats(engine)) @if census.is_for_pens { " The board is too fine for counters, so each draws its pieces with a pen of its own." } }
                (list("Before play", &moves(engine, |phase| phase < schema.play)))
                (list("Moves", &moves(engine, |phase| phase == schema.play)))
                (list("At other times", &moves(engine, |phase| phase > schema.play)))
                @if !book.has_changed_endings { (changes) }
                @if !pieces.is_empty() { h2 { "Pieces" } }
                @for piece in &pieces { (piece) }
                (ground(easel, start, census))
                (opening(easel, start, census))
                (list("Settings", &settings(engine)))
                @for note in &engine.variant.notes { p.note { (on_paper(note)) } }
            }
        }
    })
}

pub(super) fn in_words(name: &str) -> String {
    text::capitalised(&name.replace(['-', '_'], " "))
}

pub(super) fn title_of(rule: &MoveRule) -> String {
    in_words(&rule.title)
}

/// Without the sentences that say what to type.
pub(super) fn on_paper(words: &str) -> Markup {
    let is_for_typists = |sentence: &String| {
        let quotes_command = COMMANDS.iter().any(|command| sentence.contains(&format!("`{} ", command.word())));
        let speaks_of_typing = sentence.to_lowercase().split_whitespace().any(|word| word == "type");
        quotes_command || (speaks_of_typing && sentence.contains('`'))
    };
    prose(&text::join(passages::sentences(words).into_iter().filter(|sentence| !is_for_typists(sentence)), " "))
}

fn paragraphs(words: &str) -> Markup {
    html! { @for paragraph in words.split("\n\n").filter(|words| !words.trim().is_empty()) { p { (on_paper(paragraph)) } } }
}

fn list(title: &str, entries: &[Described]) -> Markup {
    html! {
        @if !entries.is_empty() { h2 { (title) } }
        @for Described { name, about } in entries {
            p.entry { b { (legible(&in_words(name))) "." } " " (on_paper(about)) }
        }
    }
}

fn seats(engine: &Engine) -> Markup {
    let titles = engine.schema().seats.iter().map(|seat| &seat.title);
    html! { "The seats are, in their order: " (legible(&text::join(titles, ", "))) "." }
}

/// Those that are not listed only undo something, which hands do without a rule.
fn moves(engine: &Engine, is_wanted: impl Fn(PhaseId) -> bool) -> Vec<Described> {
    let play = engine.schema().play;
    let main_phase =
        |rule: &MoveRule| if rule.phases.contains(&play) { Some(play) } else { rule.phases.first().copied() };
    let is_listed =
        |rule: &&MoveRule| rule.special.is_none() && rule.listed && main_phase(rule).is_some_and(&is_wanted);
    let described = |rule: &MoveRule| Described { name: rule.title.clone(), about: rule.help.clone() };
    engine.rules().moves.iter().filter(is_listed).map(described).collect()
}

fn settings(engine: &Engine) -> Vec<Described> {
    let described = |option: &Setting| {
        let Data::Plain(value) = &option.value else { return None };
        Some(Described { name: format!("{}: {}", option.name, value.spell_plain()), about: option.help.clone() })
    };
    engine.rules().options.iter().filter_map(described).collect()
}

fn entry(token: Markup, title: &str, words: Markup) -> Markup {
    html! { div.piece { (token) div { b { (legible(&in_words(title))) "." } " " (words) } } }
}

/// `drawn` has the patterns that are in the rules already, each with the title of its kind.
fn piece(
    easel: &mut Easel,
    engine: &Engine,
    kind: &Kind,
    id: KindId,
    drawn: &mut Vec<(Vec<Diagram>, String)>,
) -> Result<Markup> {
    let schema = engine.schema();
    let owner =
        schema.all_seats().iter().zip(&kind.counts).find(|(_, count)| **count > 0).map_or(Seat(0), |(seat, _)| seat);
    let lines = engine.remarks().explain(Some(Seat::WATCHER), kind)?;
    let diagrams = diagram::all_of(schema, &engine.rules().reaches, id, Seat(0));
    let earlier = drawn.iter().find(|(known, _)| !known.is_empty() && *known == diagrams);
    let words = html! {
        (on_paper(&text::capitalised(&rulebook::piece(engine, kind).about)))
        @for line in &lines { br; (on_paper(line)) }
        @if let Some((_, title)) = earlier {
            p.note { "It " (text::join(diagrams.iter().map(|one| one.title), " and ")) " as " (legible(&text::with_article(title))) " does." }
        } @else {
            div.patterns { @for one in &diagrams { (pattern(one)) } }
        }
    };
    drawn.push((diagrams, kind.title.clone()));
    Ok(entry(paper::token(easel, schema, Thing::Piece(id), Some(owner)), &kind.title, words))
}

fn pattern(Diagram { title, rows, notes }: &Diagram) -> Markup {
    let style_of = |sign: Sign| match sign {
        Sign::Outside => ("outside", ""),
        Sign::Nothing => ("", ""),
        Sign::Piece => ("self", ""),
        Sign::Reached => ("reached", ""),
        Sign::OnlyEmpty => ("empty", "○ only if it is empty"),
        Sign::OnlyEnemy => ("enemy", "× only to capture"),
        Sign::Sometimes => ("sometimes", "? only at times"),
    };
    let keys = text::distinct(rows.iter().flat_map(|(_, signs)| signs).map(|&sign| style_of(sign).1));
    html! {
        figure.pattern {
            div {
                @for (lean, signs) in rows {
                    div style={ "--lean: " (lean) } { @for &sign in signs { span class=(style_of(sign).0) {} } }
                }
            }
            figcaption {
                (text::capitalised(title))
                @for key in keys.iter().filter(|key| !key.is_empty()) { br; (key) }
                @for note in notes { br; (on_paper(note)) }
            }
        }
    }
}

/// The terrains that the board has, the marks, and where its named parts are.
fn ground(easel: &mut Easel, start: &Picture, census: &Census) -> Markup {
    let schema = start.schema();
    let grid = start.grid();
    let mut entries = Vec::new();
    for (terrain, id) in
        schema.terrains.iter().zip(0..).filter(|(terrain, id)| !terrain.help.is_empty() && census.terrains.contains(id))
    {
        entries.push(entry(
            paper::token(easel, schema, Thing::Terrain(id), None),
            &terrain.name,
            on_paper(&terrain.help),
        ));
    }
    for (mark, id) in schema.marks.iter().zip(0..) {
        entries.push(entry(paper::token(easel, schema, Thing::Mark(id), None), &mark.name, on_paper(&mark.help)));
    }
    let regions = if grid.cells().len() <= MOST_CELLS_PICTURED { &schema.regions[..] } else { &[] };
    html! {
        @if !entries.is_empty() || !regions.is_empty() { h2 { "On the board" } }
        @for entry in &entries { (entry) }
        div.regions {
            @for region in regions.iter().take(MOST_REGIONS) {
                figure { (paper::region(start, &region.cells)) figcaption { (legible(&in_words(&region.name.replace('.', ": ")))) } }
            }
        }
    }
}

fn opening(easel: &mut Easel, start: &Picture, census: &Census) -> Markup {
    let has_something = start.state().pieces.occupied().len() > 0 || start.seen().marks().next().is_some();
    html! {
        @if has_something && start.shown.cells.len() <= MOST_CELLS_PICTURED {
            figure.start {
                h2 { @if census.is_start_by_chance { "One of the ways to begin" } @else { "At the start" } }
                (paper::position(easel, start))
            }
        }
    }
}
