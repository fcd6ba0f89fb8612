//! `help`: what the commands and the scripts say about themselves.

use rustc_hash::FxHashSet;

use super::descriptions::{describe_move, describe_moves, describe_option, describe_shortcut};
use super::rulebook;
use crate::base::{Error, Result, text};
use crate::engine::Engine;
use crate::picture::diagram;
use crate::rules::{CREDITS, ScriptSort};
use crate::state::{KindId, Look, Seat, Viewer};
use crate::table::reply::{Described, Topic};
use crate::table::{COMMANDS, Client, Reply, Table, permits};

/// What a name stands for. A piece's help takes some work, and is made only when it is asked for.
#[derive(Clone)]
enum Subject {
    Words(String),
    Kind(KindId),
}

pub fn help(table: &Table, client: &Client, word: &str) -> Result<Reply> {
    let engine = table.engine().ok();
    let viewer = table.viewer(client);
    if word.is_empty() {
        let present = |engine: &Engine| describe_moves(engine, |own| own.contains(&engine.state().turn().phase), true);
        return Ok(Reply::Help { moves: engine.map_or(Vec::new(), present), commands: permits::commands_for(client) });
    }
    let wanted = text::fold(word.trim_start_matches(':'));
    let called_so = |all: Vec<(String, Subject)>| all.into_iter().filter(|(name, _)| text::fold(name) == wanted);
    let mut found: Vec<_> = called_so(subjects(engine)).collect();
    if found.is_empty() {
        found.extend(called_so(engine.map_or(Vec::new(), symbols)));
    }
    if found.is_empty() {
        return Err(Error::syntax(text::unknown("help on", word, names(engine))));
    }
    let topic = |(_, subject)| match (subject, engine) {
        (Subject::Words(words), _) => Some(Ok(Topic::Words(words))),
        (Subject::Kind(kind), engine) => engine.map(|engine| piece_topic(engine, viewer, kind)),
    };
    found.into_iter().filter_map(topic).collect::<Result<_>>().map(Reply::Topics)
}

/// Of everything that has help.
pub fn names(engine: Option<&Engine>) -> Vec<String> {
    subjects(engine).into_iter().map(|(name, _)| name).collect()
}

pub(super) fn piece_topic(engine: &Engine, viewer: Viewer, id: KindId) -> Result<Topic> {
    let schema = engine.schema();
    let kind = schema.kind(id);
    Ok(Topic::Piece {
        piece: rulebook::piece(engine, kind),
        lines: engine.remarks().explain(viewer, kind)?,
        diagrams: diagram::all_of(
            schema,
            &engine.rules().reaches,
            id,
            viewer.filter(|&seat| seat != Seat::WATCHER).unwrap_or(Seat(0)),
        ),
    })
}

fn subjects(engine: Option<&Engine>) -> Vec<(String, Subject)> {
    let mut subjects = engine.map_or(Vec::new(), game_subjects);
    for command in COMMANDS {
        let name = command.word().trim_start_matches(':');
        subjects.push((name.into(), Subject::Words(format!("{}: {}", command.usage, command.help))));
    }
    subjects
}

fn words(what: &str, name: &str, help: &str) -> Subject {
    Subject::Words(Described { name: format!("{what} {name}"), about: help.into() }.in_a_line())
}

/// Pieces, marks and terrain, by how they are drawn.
fn symbols(engine: &Engine) -> Vec<(String, Subject)> {
    let schema = engine.schema();
    let mut symbols = Vec::new();
    let mut add = |look: &Look, subject: Subject| {
        symbols.extend([&look.symbol, &look.letter].map(|symbol| (symbol.clone(), subject.clone())));
    };
    for (kind, id) in schema.kinds.iter().zip(0..).filter(|(kind, _)| schema.is_in_use(kind)) {
        for look in kind.seat_looks.iter().chain([&kind.look]) {
            add(look, Subject::Kind(id));
        }
    }
    for mark in &schema.marks {
        add(&mark.look, words("the mark", &mark.name, &mark.help));
    }
    for terrain in &schema.terrains {
        add(&terrain.look, words("the terrain", &terrain.name, &terrain.help));
    }
    symbols
}

fn game_subjects(engine: &Engine) -> Vec<(String, Subject)> {
    let rules = engine.rules();
    let schema = engine.schema();
    let mut subjects = Vec::new();
    for rule in &rules.moves {
        let line = describe_move(engine, rule).in_a_line();
        subjects.extend(rule.names().map(|name| (name.clone(), Subject::Words(line.clone()))));
    }
    for shortcut in &rules.shortcuts {
        subjects.push((shortcut.name.clone(), Subject::Words(describe_shortcut(shortcut).in_a_line())));
    }
    for (kind, id) in schema.kinds.iter().zip(0..) {
        subjects.extend([&kind.name, &kind.title].map(|name| (name.clone(), Subject::Kind(id))));
    }
    let mut add = |what: &str, name: &str, help: &str| subjects.push((name.into(), words(what, name, help)));
    for script in rules.scripts.iter().filter(|script| script.sort != ScriptSort::Special) {
        add("the rules of", &script.name, &format!("{} {}", script.help, rulebook::text_of(engine, script)));
    }
    for check in &rules.checks {
        add("the check", &check.name, &check.help);
    }
    for (name, help) in rules.verbs.iter().filter(|(_, help)| !help.is_empty()) {
        add("the verb", name, help);
    }
    for mark in &schema.marks {
        add("the mark", &mark.name, &mark.help);
    }
    for terrain in &schema.terrains {
        add("the terrain", &terrain.name, &terrain.help);
    }
    for (item, help) in schema.piles.iter().flat_map(|pile| &pile.item_help) {
        add("the card", item, help);
    }
    for option in &rules.options {
        let (value, help) = describe_option(engine, option);
        add("the option", &option.name, &format!("{value}. {help}"));
    }
    for (seat, credits) in &rules.handicaps {
        let name = format!("{CREDITS}.{}", schema.seat(*seat).name);
        add("the option", &name, &format!("{}. What this seat may spend on special moves.", credits.spell_plain()));
    }
    subjects.extend(undescribed_items(engine, &subjects));
    subjects
}

/// Of an item that nothing describes, help can still say where it is found.
fn undescribed_items(engine: &Engine, known: &[(String, Subject)]) -> Vec<(String, Subject)> {
    let schema = engine.schema();
    let mut taken: FxHashSet<String> = known.iter().map(|(name, _)| text::fold(name)).collect();
    let mut items = Vec::new();
    for pile in &schema.piles {
        for item in pile.holds.iter().map(|&item| schema.words.text(item)).filter(|item| taken.insert(text::fold(item)))
        {
            items.push((
                item.to_string(),
                words("the card", &item, &format!("It belongs to the pile `{}`.", pile.short_name)),
            ));
        }
    }
    items
}
