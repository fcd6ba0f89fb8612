//! What a client asks of a table, and how a typed line is read as that.

use std::path::PathBuf;

use super::{COMMANDS, CommandName, Flags};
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
#[derive(Clone, Copy)]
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
    /// A game's own move wins over a command of the same name, and a command over the game's notation and over a
    /// move's prefix. After `:` comes a command in any case.
    pub fn read(line: &'a str, game: Option<&Engine>) -> Result<Self> {
        let (line, engine) = line.strip_prefix(':').map_or((line, game), |command| (command, None));
        let words: Vec<String> = notation::typed_words(line).take(8).map(str::to_lowercase).collect();
        let first = words.first().ok_or_else(|| Error::syntax("there is no move or command here; try `help`"))?;
        let commands: Vec<(String, CommandName)> =
            COMMANDS.iter().flat_map(|command| command.words().map(|word| (word.to_owned(), command.name))).collect();
        let is_setting = first == CommandName::Set.command().word() && line.contains('=');
        let firm: Vec<_> = commands.iter().filter(|(_, name)| !name.yields() || is_setting).cloned().collect();
        let yields = |(_, playable): &(String, Playable)| match (playable, engine) {
            (Playable::Move(rule), Some(engine)) => engine.rules().moves[*rule].yields,
            _ => false,
        };
        let names = |of_all_phases| -> (Vec<_>, Vec<_>) {
            let names = engine.map_or(Vec::new(), |engine| engine.reader().names(of_all_phases));
            names.into_iter().partition(yields)
        };
        let ((_, timely), (yielding, all)) = (names(false), names(true));
        let main = engine.and_then(|engine| engine.reader().main_move(line));
        let readings = [
            engine.map_or(Match::Nothing, |engine| engine.reader().match_name(line, &all)).map(Subject::Move),
            notation::match_whole(&words, &firm).map(Subject::Command),
            main.map_or(Match::Nothing, |rule| Match::One(Subject::Move(Playable::Move(rule)), 0)),
            notation::match_prefix(&words, &timely).map(Subject::Move),
            notation::match_prefix(&words, &firm).map(Subject::Command),
            notation::match_prefix(&words, &all).map(Subject::Move),
            notation::match_prefix(&words, &commands).map(Subject::Command),
            notation::match_whole(&words, &yielding).map(Subject::Move),
        ];
        if let ([Match::Nothing, Match::Nothing, ..], Some(engine)) = (&readings, engine)
            && engine.reader().is_transcript(line, main)?
        {
            return Ok(Self::Transcript(line));
        }
        for reading in readings {
            match reading {
                Match::One(Subject::Move(playable), used) => return Ok(Self::Move(playable, after(line, used))),
                Match::One(Subject::Command(name), used) => return Ok(Self::Command(name, after(line, used))),
                Match::Several(names) => return Err(notation::ambiguous(first, &names)),
                Match::Nothing => {}
            }
        }
        let known = all.iter().chain(&yielding).map(|(name, _)| name).chain(commands.iter().map(|(name, _)| name));
        let hint =
            engine.and_then(|engine| missing_move(engine, first)).unwrap_or_else(|| text::suggestion(first, known));
        let advice = if game.is_some() { "; try `help`" } else { "; start a game with `play VARIANT`" };
        Err(Error::syntax(format!(
            "there is no move or command `{}`{}{}",
            text::clip(first, 64),
            if hint.is_empty() { advice } else { &hint },
            text::typography_hint(line)
        )))
    }
}

/// Advice for somebody who has typed a card or a piece, and left out the move that plays it.
fn missing_move(engine: &Engine, word: &str) -> Option<String> {
    let (schema, phase) = (engine.schema(), engine.state().turn().phase);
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

/// A line without its comment. A `#` in quotes, after a backslash, or anywhere after `lua`, starts none.
pub fn strip_comment(line: &str) -> &str {
    let line = line.trim().trim_start_matches('\u{feff}');
    let first = line.trim_start_matches(':').split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or("");
    if first.eq_ignore_ascii_case("lua") {
        return line;
    }
    let (mut quote, mut before) = (None, ' ');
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
