//! The moves that somebody can build by clicking: how each may begin, and what may come next.

use indexmap::IndexMap;
use serde::Serialize;

use super::progress::Progress;
use super::reasons::{self, check_mover};
use crate::base::{Error, Result, text};
use crate::engine::{Engine, Playable};
use crate::rules::{ArgRule, ArgSort, MoveRule, Shortcut};
use crate::state::Move;
use crate::table::{Client, Table};

#[derive(Default, Serialize)]
pub struct Offers {
    moves: Vec<Offer>,
    shortcuts: Vec<ShortcutOffer>,
    /// The titles of the moves that a script's error has cost, in whole or in part.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    failed: Vec<String>,
    /// Each card of the mover's that cannot be played, with the reason.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    unplayable: IndexMap<String, String>,
}

#[derive(Serialize)]
struct Offer {
    name: String,
    title: String,
    help: String,
    main: bool,
    special: bool,
    /// Whether it is a special move, or has the name of a card.
    card: bool,
    /// False for a move that `moves` leaves out, such as a second thought in a setup.
    listed: bool,
    free: bool,
    idle: bool,
    /// Whether clicks on the board alone may play it. Any other move is chosen first, or confirmed.
    plain: bool,
    /// Whether its first argument is a word, and its second a cell.
    cell_follows: bool,
    #[serde(flatten)]
    start: Progress,
}

#[derive(Serialize)]
struct ShortcutOffer {
    name: String,
    help: String,
    words: Vec<String>,
    takes_layout: bool,
    example: Option<String>,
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
    // Which special moves are legal would tell a room what is held.
    let is_in_public = table.is_in_public(client);
    let is_offered = |rule: &MoveRule| rule.phases.contains(&phase) && !(is_in_public && rule.special.is_some());
    for (index, rule) in rules.moves.iter().enumerate().filter(|(_, rule)| is_offered(rule)) {
        let start = Move::new(index);
        let MoveRule { main, listed, free, idle, .. } = rule;
        let begin = || {
            let next = engine.chooser().next_after(&start)?;
            let is_dead_end = next.is_dead_end();
            Ok((is_dead_end, !is_dead_end && is_plain(engine, index)?, Progress::of(engine, next)?))
        };
        let beginning = table.showing(client, || engine.about_move(index, begin))?;
        if engine.has_lost_move(index) {
            failed.push(rule.title.clone());
        }
        let Some((is_dead_end, plain, start)) = beginning else { continue };
        // A move such as `ready` is always offered, so that a click can be told why it is too soon.
        let is_closing = rule.is_bare() && phase != engine.schema().play;
        if !is_dead_end || (is_closing && rule.special.is_none()) {
            moves.push(Offer {
                name: rule.name.clone(),
                title: rule.title.clone(),
                help: text::single_spaced(&rule.help),
                special: rule.special.is_some(),
                card: rule.is_card(engine.schema()),
                cell_follows: !rule.begins_on_board() && rule.args.get(1).is_some_and(is_cell),
                start,
                plain,
                idle: *idle,
                main: *main,
                listed: *listed,
                free: *free,
            });
        }
    }
    let offer = |shortcut: &Shortcut| {
        let example = shortcut.arg_name.as_ref().and_then(|_| engine.reader().example(&table.base));
        let words = shortcut.words.iter().cloned().chain(example.iter().map(|_| "example".into()));
        ShortcutOffer {
            name: shortcut.name.clone(),
            help: text::single_spaced(&shortcut.help),
            words: text::distinct(words),
            takes_layout: shortcut.arg_name.is_some(),
            example,
        }
    };
    let shortcuts = rules.shortcuts.iter().filter(|shortcut| shortcut.phases.contains(&phase)).map(offer).collect();
    let is_playable =
        |item: &str| moves.iter().any(|offer| offer.name == item || (!offer.idle && offer.start.takes_item(item)));
    let unplayable = match is_in_public {
        true => IndexMap::new(),
        false => table.showing(client, || reasons::unplayable_cards(engine, is_playable)),
    };
    Ok(Offers { moves, shortcuts, failed, unplayable })
}

fn is_cell(arg: &ArgRule) -> bool {
    matches!(arg.spec.sort, ArgSort::Cell(_))
}

/// Where a main move is made on the board, only that is plain. Elsewhere any is that spends nothing.
fn is_plain(engine: &Engine, index: usize) -> Result<bool> {
    let rules = &engine.rules().moves;
    let rule = &rules[index];
    let phase = engine.state().turn().phase;
    let has_main = rules.iter().any(|other| other.main && other.begins_on_board() && other.phases.contains(&phase));
    if rule.main || has_main || rule.is_card(engine.schema()) {
        return Ok(rule.main);
    }
    Ok(!engine.chooser().spends_an_item(index)?)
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
        table.showing(client, || Progress::of(engine, next))
    }
}
