//! What Tab offers: commands, moves, and only those arguments that lead to a legal move.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::{Result, text};
use crate::board::Direction;
use crate::engine::{Engine, Playable};
use crate::rules::MoveRule;
use crate::state::Move;
use crate::table::CommandName::{self, *};
use crate::table::manual::help;
use crate::table::{COMMANDS, Client, Request, Table, permits};
use crate::variant::{Library, Shelf, Source};

/// The editor shows no more than this.
const MOST_WORDS: usize = 2000;

#[derive(Default, Serialize, Deserialize)]
pub struct Completions {
    /// Where the word being completed begins.
    pub start: usize,
    pub words: Vec<String>,
    /// Whether a file's name would do too.
    pub takes_path: bool,
    /// Whether the word is a name in Lua, after which no space is wanted.
    pub is_lua: bool,
}

/// Completes the last word of a move or a command.
pub fn of_line(table: &Table, client: &Client, line: &str) -> Completions {
    table.showing(client, || of_last_word(table, client, line))
}

fn of_last_word(table: &Table, client: &Client, line: &str) -> Completions {
    let start = line.rfind(|letter: char| letter.is_whitespace()).map_or(0, |gap| line.ceil_char_boundary(gap + 1));
    let before = line[..start].trim();
    let begun = text::fold(&line[start..]);
    // Only the seat to move, and the referee, are offered moves.
    let playing = table.engine().ok().filter(|_| table.shows_moves_to(client));
    let (mut words, takes_path) = match (Request::read(before, table.engine().ok()), playing) {
        _ if before.is_empty() => (first_words(table, client, playing, &begun), false),
        (Ok(Request::Command(name, _)), _) if name.command().role > client.role => (Vec::new(), false),
        (Ok(Request::Command(Lua, _)), _) => return of_lua(table, line),
        (Ok(Request::Command(Why | Preview | Refuse | Moves, _)), _) => return of_quoted_move(table, client, line),
        (Ok(Request::Command(name, typed)), _) => command_arguments(table.engine().ok(), name, typed, &begun),
        (Ok(Request::Move(Playable::Move(rule), typed)), Some(engine)) => {
            (move_arguments(engine, rule, typed, &begun).unwrap_or_default(), false)
        }
        (Ok(Request::Move(Playable::Shortcut(index), _)), Some(engine)) => {
            let shortcut = &engine.rules().shortcuts[index];
            (owned(shortcut.words.iter()), shortcut.arg_name.is_some())
        }
        _ => (Vec::new(), false),
    };
    words.retain(|word| text::fold(word).starts_with(&begun));
    words.truncate(MOST_WORDS);
    Completions { start, words, takes_path, is_lua: false }
}

/// Completes the last name in some Lua.
pub fn of_lua(table: &Table, line: &str) -> Completions {
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let before = line.trim_end_matches(is_name);
    let mut depth = 0;
    let is_in_chain = |letter: char| {
        depth += i32::from(letter == ')') - i32::from(letter == '(');
        depth > 0 || (depth == 0 && (is_name(letter) || ".:(".contains(letter)))
    };
    let owner = before.strip_suffix(['.', ':']).map(|owner| &owner[owner.trim_end_matches(is_in_chain).len()..]);
    let mut words = table.engine().map_or(Vec::new(), |engine| engine.lua_names_after(owner));
    words.retain(|word| word.starts_with(&line[before.len()..]));
    Completions { start: before.len(), words, takes_path: false, is_lua: true }
}

/// Completes the move that follows a command such as `why`.
fn of_quoted_move(table: &Table, client: &Client, line: &str) -> Completions {
    let quoted = line.trim_start().trim_start_matches(|letter: char| !letter.is_whitespace());
    let mut found = of_line(table, client, quoted);
    found.start += line.len() - quoted.len();
    found.words.retain(|word| COMMANDS.iter().all(|command| command.word() != word));
    found
}

fn owned<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> Vec<String> {
    words.into_iter().map(|word| word.as_ref().into()).collect()
}

fn shelved(shelves: &[Shelf]) -> Vec<String> {
    shelves.iter().flat_map(|&shelf| Library::new(Path::new("")).names(shelf)).collect()
}

fn first_words(table: &Table, client: &Client, playing: Option<&Engine>, begun: &str) -> Vec<String> {
    let mut words = playing.map_or(Vec::new(), |engine| move_names(engine, table.is_in_public(client), begun));
    let colon = if begun.starts_with(':') { ":" } else { "" };
    words.extend(permits::commands_for(client).iter().map(|command| format!("{colon}{}", command.word())));
    words
}

/// A room is offered every special move, so that it cannot tell which the mover holds.
fn move_names(engine: &Engine, is_for_room: bool, begun: &str) -> Vec<String> {
    let rules = engine.rules();
    let phase = engine.state().turn().phase;
    let is_always_offered = |rule: &MoveRule| !rule.listed || (is_for_room && rule.special.is_some());
    let is_playable = |&rule: &usize| {
        text::fold(&rules.moves[rule].name).starts_with(begun)
            && !is_always_offered(&rules.moves[rule])
            && engine.moves().can_be_finished(Move::new(rule)).unwrap_or(false)
    };
    let playable = engine.moves().playable_rules().unwrap_or_default().into_iter().filter(is_playable);
    let others = rules.moves.iter().filter(|rule| is_always_offered(rule) && rule.phases.contains(&phase));
    let shortcuts = rules.shortcuts.iter().filter(|shortcut| shortcut.phases.contains(&phase));
    let moves = playable.map(|rule| &rules.moves[rule]).chain(others);
    owned(moves.map(|rule| &rule.name).chain(shortcuts.map(|shortcut| &shortcut.name)))
}

fn move_arguments(engine: &Engine, rule: usize, typed: &str, begun: &str) -> Result<Vec<String>> {
    let reader = engine.reader();
    let (action, may_begin_again) = engine.chooser().read_beginning(rule, typed)?;
    let action = if may_begin_again { Move::new(rule) } else { action };
    if !engine.moves().may_begin(&action)? {
        return Ok(Vec::new());
    }
    let spelt = |longer: &Move| reader.spell_last_arg(longer).filter(|word| text::fold(word).starts_with(begun));
    let longer = engine.moves().first_continuations(&action, MOST_WORDS, |longer| spelt(longer).is_some())?;
    Ok(longer.iter().filter_map(spelt).collect())
}

/// The words that may come next, and whether a file's name would do too.
fn command_arguments(engine: Option<&Engine>, command: CommandName, typed: &str, begun: &str) -> (Vec<String>, bool) {
    let position = typed.split_whitespace().count();
    let last = typed.split_whitespace().next_back().unwrap_or("");
    match (command, position, last) {
        (Play, 0, _) => (shelved(&[Shelf::Variants]), true),
        (With, 0, _) | (Play, _, "--with") => (shelved(&[Shelf::Specials, Shelf::Rules]), true),
        (Play, _, "--path") => (Vec::new(), true),
        (Play, _, "--bot") => (owned(["all=random", "all=search"]), false),
        (Play, ..) => (owned(["--with", "--set", "--seed", "--bot", "--path"]), false),
        (Save | Load | Record | Export, ..) => (Vec::new(), true),
        (Help, 0, _) => (help::names(engine).iter().map(|name| text::fold(name)).collect(), false),
        (Rules, 0, _) => (owned(["scripting"]), false),
        (Bot, 1, _) => (owned(["easy", "normal", "hard", "random", "none"]), false),
        (Hints, 0, _) => (owned(["on", "off"]), false),
        (Reload, 0, _) => (owned(["here", "all"]), false),
        (Log, 0, _) => (owned(["all"]), false),
        (Agree | Decline | Withdraw, 0, _) => (owned(["undo", "draw"]), false),
        (Pan, 0, _) => (owned(Direction::NAMES), false),
        (Rig, ..) => (owned(["heads", "tails"]), false),
        (Expect, 0, _) => {
            (owned(["turn", "phase", "round", "moves", "pile", "result", "var", "mark", "terrain", "said"]), false)
        }
        _ => (engine.map_or(Vec::new(), |engine| game_words(engine, command, position, last, begun)), false),
    }
}

fn game_words(engine: &Engine, command: CommandName, position: usize, last: &str, begun: &str) -> Vec<String> {
    let schema = engine.schema();
    let seats = || schema.seats.iter().map(|seat| &*seat.name);
    match (command, position, last) {
        (As, 0, _) => owned(seats().chain(["referee", "mover"])),
        (Bot, 0, _) => owned(seats().chain(["all"])),
        (Give | Turn, 0, _) | (Expect, 1, "turn" | "result") => owned(seats()),
        (Put, 1, _) => owned(seats().chain(["none"])),
        (Put, 2, _) => owned(schema.kinds.iter().map(|kind| &kind.name)),
        (Without, 0, _) => owned(engine.variant.addons.iter().map(Source::name)),
        (Set, 0, _) => {
            let prices = engine.rules().specials().map(|(rule, _)| format!("prices.{}=", rule.name));
            engine.rules().options.iter().map(|option| format!("{}=", option.name)).chain(prices).collect()
        }
        (Give, 1, _) => owned(engine.rules().specials().map(|(rule, _)| &rule.name)),
        (Turn, 1, _) | (Expect, 1, "phase") => owned(schema.phases.iter().map(|phase| &phase.name)),
        (Pile, 0, _) | (Expect, 1, "pile") => owned(schema.piles.iter().map(|pile| &pile.name)),
        (Show | Inspect | Put | Clear, 0, _) => {
            let names = schema.grid.cells().iter().map(|cell| schema.grid.name(cell));
            names.filter(|name| name.starts_with(begun)).take(MOST_WORDS).collect()
        }
        _ => Vec::new(),
    }
}
