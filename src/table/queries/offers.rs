//! The moves that somebody can build by clicking: how each may begin, and what may come next.

use serde::Serialize;

use crate::base::{Error, Result, text};
use crate::engine::{Engine, Next, Playable};
use crate::rules::{ArgSort, MoveRule, Shortcut};
use crate::state::{Arg, Move};
use crate::table::{Client, Request, Table, permits};

#[derive(Default, Serialize)]
pub struct Offers {
    moves: Vec<Offer>,
    shortcuts: Vec<ShortcutOffer>,
    /// The titles of the moves that a script's error has cost, in whole or in part.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    failed: Vec<String>,
}

#[derive(Serialize)]
struct Offer {
    name: String,
    title: String,
    help: String,
    main: bool,
    special: bool,
    /// False for a move that `moves` leaves out, such as a second thought in a setup.
    listed: bool,
    free: bool,
    #[serde(flatten)]
    start: Progress,
}

#[derive(Serialize)]
struct ShortcutOffer {
    name: String,
    help: String,
    words: Vec<String>,
    takes_layout: bool,
}

/// Some of a move.
#[derive(Serialize)]
pub struct Progress {
    r#move: String,
    whole: bool,
    /// The next argument's name.
    argument: String,
    /// Whether the move may end with that.
    last: bool,
    cells: Vec<String>,
    /// Whether there are too many cells to list, so that any may be tried.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    any_cell: bool,
    columns: bool,
    words: Vec<Choice>,
    range: Option<(i32, i32)>,
}

#[derive(Serialize)]
struct Choice {
    word: String,
    /// As a pile has it, if it is an item.
    item: Option<String>,
    label: String,
    /// That of the kind of piece that it names.
    symbol: Option<String>,
    /// In eighths of a turn, clockwise from north.
    direction: Option<usize>,
}

impl Progress {
    fn of(engine: &Engine, start: &Move, next: Next) -> Self {
        let schema = engine.schema();
        let args = &engine.rules().rule(start).args;
        let is_direction =
            args.iter().any(|arg| arg.spec.name == next.name && matches!(arg.spec.sort, ArgSort::Direction));
        let choice = |(value, word): (Arg, String)| {
            let item = value.word().map(|item| schema.words.text(item).to_string());
            let kind = value.word().and_then(|item| schema.kind_of_word(item)).map(|kind| schema.kind(kind));
            let label = match value {
                Arg::Absent => "none".into(),
                Arg::Seat(seat) => schema.seat(seat).title.clone(),
                _ => kind.map(|kind| kind.title.clone()).or(item.clone()).unwrap_or_else(|| word.clone()),
            };
            let direction = value.word().and_then(|item| item.direction()).filter(|_| is_direction);
            let symbol = kind.map(|kind| kind.look_for(engine.to_move()).symbol.clone());
            Choice { word, item, label, symbol, direction: direction.map(|way| way.index()) }
        };
        Self {
            r#move: next.spelt,
            whole: next.is_whole,
            argument: next.name,
            last: next.may_be_last,
            cells: next.values.cells.into_iter().map(|cell| schema.grid.name(cell)).collect(),
            any_cell: next.values.is_any_cell,
            columns: next.values.are_columns,
            words: next.values.words.into_iter().map(choice).collect(),
            range: next.values.range,
        }
    }
}

fn check_mover(table: &Table, client: &Client) -> Result<()> {
    permits::check_role(table, client, &Request::Transcript(""))?;
    permits::check_turn(table, client)?;
    table.objection_to_asking(client).map_or(Ok(()), Err)
}

/// There are none unless it is the client's move.
pub fn offers(table: &Table, client: &Client) -> Result<Offers> {
    let engine = table.engine()?;
    if check_mover(table, client).is_err() || engine.is_over() {
        return Ok(Offers::default());
    }
    let rules = engine.rules();
    let phase = engine.state().turn().phase;
    let mut moves = Vec::new();
    let mut failed = Vec::new();
    for (index, rule) in rules.moves.iter().enumerate().filter(|(_, rule)| rule.phases.contains(&phase)) {
        let start = Move::new(index);
        let MoveRule { main, listed, free, .. } = rule;
        let next = table.showing(client, || engine.about_move(index, || engine.chooser().next_after(&start)))?;
        if engine.has_lost_move(index) {
            failed.push(rule.title.clone());
        }
        let Some(next) = next else { continue };
        // A move such as `ready` is always offered, so that a click can be told why it is too soon.
        let is_plain = rule.is_bare() && phase != engine.schema().play;
        if !next.is_dead_end() || (is_plain && rule.special.is_none()) {
            moves.push(Offer {
                name: rule.name.clone(),
                title: rule.title.clone(),
                help: text::single_spaced(&rule.help),
                special: rule.special.is_some(),
                start: Progress::of(engine, &start, next),
                main: *main,
                listed: *listed,
                free: *free,
            });
        }
    }
    let offer = |shortcut: &Shortcut| {
        let has_example = shortcut.arg_name.is_some() && engine.reader().has_example(&table.base);
        let words = shortcut.words.iter().cloned().chain(has_example.then(|| "example".into()));
        ShortcutOffer {
            name: shortcut.name.clone(),
            help: text::single_spaced(&shortcut.help),
            words: text::distinct(words),
            takes_layout: shortcut.arg_name.is_some(),
        }
    };
    let shortcuts = rules.shortcuts.iter().filter(|shortcut| shortcut.phases.contains(&phase)).map(offer).collect();
    Ok(Offers { moves, shortcuts, failed })
}

/// What may follow the beginning of a move, or why nothing can.
pub fn next(table: &Table, client: &Client, beginning: &str) -> Result<Progress> {
    let engine = table.engine()?;
    check_mover(table, client)?;
    let (name, arguments) = beginning.split_once(' ').unwrap_or((beginning, ""));
    let named = engine.reader().names(true).into_iter().find(|(known, _)| *known == text::fold(name));
    let Some((_, Playable::Move(rule))) = named else {
        return Err(Error::syntax(format!("there is no move `{}`", text::clip(name, 64))));
    };
    let (start, _) = engine.chooser().read_beginning(rule, arguments)?;
    let next = table.showing(client, || engine.chooser().next_after(&start))?;
    if next.is_dead_end() {
        Err(engine.chooser().dead_end(&start, &next))
    } else {
        Ok(Progress::of(engine, &start, next))
    }
}
