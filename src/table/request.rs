//! What a client asks of a table, and how a typed line is read as that.

use std::path::PathBuf;

use super::{COMMANDS, Command, CommandName, Flags};
use crate::base::{Error, Result, text};
use crate::engine::{Engine, Playable};
use crate::rules::notation::{self, Match, is_gap};
use crate::rules::{ArgSort, MoveRule};

pub enum Request<'a> {
    /// A move or a shortcut, with its arguments as typed.
    Move(Playable, &'a str),
    /// One move or many, in the game's own notation.
    Transcript(&'a str),
    /// A command, with its arguments as typed.
    Command(CommandName, &'a str),
    /// As the command `play`, from flags that have been read already.
    Start { variant: &'a str, flags: &'a Flags },
    /// As the command `load`, for a path that need not be text.
    Open { path: PathBuf, is_partial: bool },
}

/// What the first words of a line name.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Move(Playable),
    Command(CommandName),
}

impl<'a> Request<'a> {
    pub(super) fn opens_a_game(&self) -> bool {
        matches!(self, Self::Start { .. } | Self::Open { .. } | Self::Command(CommandName::Play | CommandName::Load, _))
    }

    /// Reads a line in the light of the game being played, if there is one.
    ///
    /// It begins with a whole name, or has no name at all, or begins with the start of a name, in that order. A game's
    /// own name wins over a command's. After `:` comes a command in any case.
    pub fn read(line: &'a str, game: Option<&Engine>) -> Result<Self> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_named = |command: &&Command| command.name.needs_company() && command.word().eq_ignore_ascii_case(word);
        if let Some(command) = COMMANDS.iter().find(is_named) {
            return Ok(Self::Command(command.name, rest.trim()));
        }
        let (line, engine) = match line.strip_prefix(':') {
            Some(command) => (command, None),
            None => (line, game),
        };
        let words: Vec<String> = notation::typed_words(line).take(8).map(str::to_lowercase).collect();
        let first = words.first().ok_or_else(|| Error::syntax("there is no move or command here; try `help`"))?;
        let mut found = whole_name(line, &words, engine);
        // Such a command could only be refused, and the word may be the game's, as `AS` is the ace of spades.
        let needs_argument = matches!(found, Match::One(Subject::Command(name), _) if name.command().needs_argument());
        let is_bare_command = needs_argument && words.len() == 1;
        if (is_bare_command || matches!(found, Match::Nothing))
            && let Some(engine) = engine
            && let Some(request) = Self::nameless(line, engine)?
        {
            return Ok(request);
        }
        if let Match::Nothing = found {
            found = abbreviation(&words, engine);
        }
        match found {
            Match::One(Subject::Move(playable), used) => Ok(Self::Move(playable, after(line, used))),
            Match::One(Subject::Command(name), used) => Ok(Self::Command(name, after(line, used))),
            Match::Several(names) => Err(notation::ambiguous(first, &names)),
            Match::Nothing => Err(unknown(line, first, engine, game.is_some())),
        }
    }

    /// A line in the game's own notation, or just the arguments of its main move.
    fn nameless(line: &'a str, engine: &Engine) -> Result<Option<Self>> {
        let main = engine.reader().main_move(line);
        if engine.reader().is_transcript(line, main)? {
            return Ok(Some(Self::Transcript(line)));
        }
        Ok(main.map(|rule| Self::Move(Playable::Move(rule), line.trim())))
    }
}

fn command_names() -> Vec<(String, Subject)> {
    let names_of =
        |command: &'static Command| command.words().map(|word| (word.to_owned(), Subject::Command(command.name)));
    COMMANDS.iter().flat_map(names_of).collect()
}

fn whole_name(line: &str, words: &[String], engine: Option<&Engine>) -> Match<Subject> {
    if let Some(reader) = engine.map(Engine::reader)
        && let Match::One(playable, used) = reader.match_name(line, &reader.names(true))
    {
        return Match::One(Subject::Move(playable), used);
    }
    notation::match_whole(words, &command_names())
}

/// A move of another phase comes last, since it can only be refused.
fn abbreviation(words: &[String], engine: Option<&Engine>) -> Match<Subject> {
    let move_names = |of_all_phases| engine.map_or(Vec::new(), |engine| shortenable_moves(engine, of_all_phases));
    for names in [move_names(false), command_names(), move_names(true)] {
        match notation::match_prefix(words, &names) {
            Match::Nothing => {}
            found => return found,
        }
    }
    Match::Nothing
}

fn shortenable_moves(engine: &Engine, of_all_phases: bool) -> Vec<(String, Subject)> {
    let mut names = engine.reader().names(of_all_phases);
    names.retain(|(_, playable)| !matches!(playable, Playable::Move(rule) if engine.rules().moves[*rule].yields));
    names.into_iter().map(|(name, playable)| (name, Subject::Move(playable))).collect()
}

fn unknown(line: &str, word: &str, engine: Option<&Engine>, has_game: bool) -> Error {
    let moves = engine.map_or(Vec::new(), |engine| engine.reader().names(true));
    let moves = moves.into_iter().map(|(name, _)| name);
    let known = moves.chain(command_names().into_iter().map(|(name, _)| name));
    let suggestion =
        engine.and_then(|engine| missing_move(engine, word)).unwrap_or_else(|| text::suggestion(word, known));
    let advice = if has_game { "; try `help`" } else { "; start a game with `play VARIANT`" };
    Error::syntax(format!(
        "there is no move or command `{}`{}{}",
        text::clip(word, 64),
        if suggestion.is_empty() { advice } else { &suggestion },
        text::typography_advice(line)
    ))
}

/// Advice for somebody who has typed a card or a piece, and left out the move that plays it.
fn missing_move(engine: &Engine, word: &str) -> Option<String> {
    let schema = engine.schema();
    let phase = engine.state().turn().phase;
    let takes_it = |rule: &&MoveRule| match rule.args.first().map(|arg| &arg.spec.sort) {
        Some(ArgSort::Item(piles)) => {
            let mut items = piles.iter().flat_map(|&pile| &schema.piles[pile].holds);
            items.any(|&item| text::fold(&schema.words.text(item)) == text::fold(word))
        }
        _ => false,
    };
    let rule = engine.rules().moves.iter().filter(|rule| rule.phases.contains(&phase)).find(takes_it)?;
    Some(format!("; it goes after a move, as in `{}`", rule.usage()))
}

/// A line without its comment. A `#` in quotes, after a backslash, or anywhere after `lua` or `:chat`, starts none.
pub fn strip_comment(line: &str) -> &str {
    let line = line.trim().trim_start_matches('\u{feff}');
    let first = line.trim_start_matches(':').split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or("");
    if first.eq_ignore_ascii_case("lua") || (line.starts_with(':') && first.eq_ignore_ascii_case("chat")) {
        return line;
    }
    let mut quote = None;
    let mut before = ' ';
    for (at, letter) in line.char_indices() {
        // An apostrophe is a quotation mark only at the start of a word.
        let opens = letter == '"' || (letter == '\'' && before.is_whitespace() && line[at + 1..].contains('\''));
        match quote {
            _ if before == '\\' => {}
            Some(open) if letter == open => quote = None,
            None if opens => quote = Some(letter),
            None if letter == '#' => return line[..at].trim_end(),
            _ => {}
        }
        before = letter;
    }
    line
}

/// What follows the first `words` words.
fn after(line: &str, words: usize) -> &str {
    (0..words).fold(line, |rest, _| rest.trim_start_matches(is_gap).trim_start_matches(|letter| !is_gap(letter))).trim()
}
