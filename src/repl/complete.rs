//! What Tab offers: commands, moves, and only those arguments that lead to a legal move.

use std::ops::ControlFlow::Break;
use std::path::Path;

use super::Session;
use super::commands::COMMANDS;
use super::session::Intent;
use crate::base::{Result, text};
use crate::game::{Engine, Verb};
use crate::moves::notation;
use crate::state::{Direction, Move};
use crate::variant::{Library, Shelf};

#[derive(Default)]
pub struct Completions {
    /// Where the word being completed begins.
    pub start: usize,
    pub words: Vec<String>,
    /// Whether a file's name would do too.
    pub takes_path: bool,
}

fn owned<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> Vec<String> {
    words.into_iter().map(|word| word.as_ref().into()).collect()
}

fn shelved(shelves: &[Shelf]) -> Vec<String> {
    shelves.iter().flat_map(|&shelf| Library::new(Path::new("")).names(shelf)).collect()
}

fn can_be_finished(engine: &Engine, start: Move) -> Result<bool> {
    Ok(engine.each_legal(start, |_| Break(()))?.is_break())
}

fn move_arguments(engine: &Engine, rule: usize, typed: &str, begun: &str) -> Result<Vec<String>> {
    let (declared, words, mut action, mut used) =
        (&engine.rules().moves[rule], notation::words(typed), Move::new(rule), 0);
    while used < words.len() && action.args().len() < declared.args.len() {
        used += engine.read_arg(&mut action, &words[used..])?;
        if declared.repeats && action.args().len() == declared.args.len() {
            action = Move::new(rule);
        }
    }
    let Some(arg) = declared.args.get(action.args().len()) else { return Ok(Vec::new()) };
    engine.insist_on(&action)?;
    let mut found = Vec::new();
    for value in engine.next_values(&action)? {
        let mut longer = action;
        longer.push(value);
        if let Some(word) = arg.spec.spell(engine.schema(), value).filter(|word| word.starts_with(begun))
            && can_be_finished(engine, longer)?
        {
            found.push(word);
        }
    }
    Ok(found)
}

impl Session {
    pub fn complete(&self, line: &str, is_lua: bool) -> Completions {
        let start = line.rfind(|letter: char| letter.is_whitespace()).map_or(0, |gap| line.ceil_char_boundary(gap + 1));
        let (before, begun) = (line[..start].trim(), text::fold(&line[start..]));
        let found = match self.intent(before) {
            _ if is_lua => return self.complete_lua(line),
            _ if before.is_empty() => Ok((self.first_words(&begun), false)),
            Ok((Intent::Command(command), _)) if command.name() == "lua" => return self.complete_lua(line),
            Ok((Intent::Command(command), _)) if ["why", "refuse", "moves"].contains(&command.name()) => {
                let skipped =
                    line.len() - line.trim_start().trim_start_matches(|letter: char| !letter.is_whitespace()).len();
                let inner = self.complete(&line[skipped..], false);
                let words = inner
                    .words
                    .into_iter()
                    .filter(|word| COMMANDS.iter().all(|command| command.name() != word))
                    .collect();
                return Completions { start: inner.start + skipped, words, ..inner };
            }
            Ok((Intent::Command(command), typed)) => {
                Ok(self.command_arguments(command.name(), &owned(typed.split_whitespace())))
            }
            Ok((Intent::Verb(verb), typed)) if self.sees_moves() => self.engine().and_then(|engine| match verb {
                Verb::Move(rule) => Ok((move_arguments(engine, rule, typed, &begun)?, false)),
                Verb::Shortcut(index) => Ok((
                    engine.rules().shortcuts[index].words.clone(),
                    engine.rules().shortcuts[index].arg_name.is_some(),
                )),
            }),
            _ => Ok(Default::default()),
        };
        let (mut words, takes_path) = found.unwrap_or_default();
        words.retain(|word| text::fold(word).starts_with(&begun));
        Completions { start, words, takes_path }
    }

    fn first_words(&self, begun: &str) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(engine) = self.engine().ok().filter(|_| self.sees_moves()) {
            let (rules, phase) = (engine.rules(), engine.state().turn().phase);
            let is_playable = |&rule: &usize| {
                text::fold(&rules.moves[rule].name).starts_with(begun)
                    && can_be_finished(engine, Move::new(rule)).unwrap_or(false)
            };
            words.extend(
                engine
                    .playable_rules()
                    .unwrap_or_default()
                    .into_iter()
                    .filter(is_playable)
                    .map(|rule| rules.moves[rule].name.clone()),
            );
            words.extend(
                rules
                    .moves
                    .iter()
                    .filter(|rule| !rule.listed && rule.phases.contains(&phase))
                    .map(|rule| rule.name.clone()),
            );
            words.extend(
                rules
                    .shortcuts
                    .iter()
                    .filter(|shortcut| shortcut.phases.contains(&phase))
                    .map(|shortcut| shortcut.name.clone()),
            );
        }
        words.extend(
            COMMANDS
                .iter()
                .map(|command| format!("{}{}", if begun.starts_with(':') { ":" } else { "" }, command.name())),
        );
        words
    }

    fn command_arguments(&self, command: &str, typed: &[String]) -> (Vec<String>, bool) {
        let last = typed.last().map_or("", String::as_str);
        match (command, typed.len(), last) {
            ("play", 0, _) => (shelved(&[Shelf::Variants]), true),
            ("with", 0, _) | ("play", _, "--with") => (shelved(&[Shelf::Specials, Shelf::Rules]), true),
            ("play", _, "--bot") => (owned(["all=random", "all=search"]), false),
            ("play", ..) => (owned(["--with", "--set", "--seed", "--bot"]), false),
            ("save" | "load" | "record" | "export", ..) => (Vec::new(), true),
            ("help", 0, _) => (self.topics().iter().map(|(name, _)| text::fold(name)).collect(), false),
            ("reload", 0, _) => (owned(["here"]), false),
            ("pan", 0, _) => (owned(Direction::NAMES), false),
            ("rig", ..) => (owned(["heads", "tails"]), false),
            ("expect", 0, _) => {
                (owned(["turn", "phase", "round", "moves", "pile", "result", "var", "mark", "terrain", "said"]), false)
            }
            _ => (self.engine().map_or(Vec::new(), |engine| game_words(engine, command, typed.len(), last)), false),
        }
    }

    fn complete_lua(&self, line: &str) -> Completions {
        let is_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let before = line.trim_end_matches(is_name);
        let mut depth = 0;
        let is_in_chain = |letter: char| {
            depth += i32::from(letter == ')') - i32::from(letter == '(');
            depth > 0 || (depth == 0 && (is_name(letter) || ".:(".contains(letter)))
        };
        let owner = before.strip_suffix(['.', ':']).map(|owner| &owner[owner.trim_end_matches(is_in_chain).len()..]);
        let mut words = self.engine().map_or(Vec::new(), |engine| engine.names_after(owner));
        words.retain(|word| word.starts_with(&line[before.len()..]));
        Completions { start: before.len(), words, takes_path: false }
    }
}

fn game_words(engine: &Engine, command: &str, position: usize, last: &str) -> Vec<String> {
    let schema = engine.schema();
    let seats = || schema.seats.iter().map(|seat| &*seat.name);
    match (command, position, last) {
        ("as", 0, _) => owned(seats().chain(["referee", "mover"])),
        ("give" | "turn", 0, _) | ("expect", 1, "turn" | "result") => owned(seats()),
        ("put", 1, _) => owned(seats().chain(["none"])),
        ("put", 2, _) => owned(schema.kinds.iter().map(|kind| &kind.name)),
        ("give", 1, _) => owned(engine.rules().specials().map(|(rule, _)| &rule.name)),
        ("turn", 1, _) | ("expect", 1, "phase") => owned(schema.phases.iter().map(|phase| &phase.name)),
        ("pile", 0, _) | ("expect", 1, "pile") => owned(schema.piles.iter().map(|pile| &pile.name)),
        ("show" | "inspect" | "put" | "clear", 0, _) => {
            schema.grid.cells().iter().map(|cell| schema.grid.name(cell)).collect()
        }
        _ => Vec::new(),
    }
}
