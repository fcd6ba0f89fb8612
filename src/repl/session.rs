//! A session: the game being played, who is looking at it, and what a line means.

use std::path::{Path, PathBuf};

use super::Reply;
use super::commands::{COMMANDS, Command};
use crate::base::{Error, Result, text};
use crate::bots::Bot;
use crate::game::{Engine, Game, Verb};
use crate::moves::notation::{self, Match};
use crate::render::{Camera, Picture, Screen};
use crate::state::{Seat, Viewer};

pub const LONGEST_LINE: usize = 100_000;
const NEARBY: i32 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Terminal,
    Piped,
    Json,
    Scenario,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Eyes {
    Mover,
    Fixed(Viewer),
}

/// What the first words of a line name.
#[derive(Clone, Copy)]
pub(super) enum Intent {
    Command(&'static Command),
    Verb(Verb),
}

pub struct Session {
    pub mode: Mode,
    pub screen: Screen,
    /// What typed paths are relative to.
    pub(super) base: PathBuf,
    pub(super) game: Option<Game>,
    pub(super) bots: Vec<Option<Bot>>,
    pub(super) eyes: Eyes,
    /// The person whom `as mover` last followed.
    pub(super) person: Option<Seat>,
    pub(super) camera: Camera,
    /// The lines so far of Lua that is not yet complete.
    pub(super) unfinished: Option<String>,
    pub has_quit: bool,
}

/// A line without its comment. A `#` in quotes, or anywhere after `lua`, starts none.
pub fn strip_comment(line: &str) -> &str {
    let line = line.trim().trim_start_matches('\u{feff}');
    let first = line.trim_start_matches(':').split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or("");
    let mut is_quoted = false;
    let starts_comment = |letter| {
        is_quoted ^= letter == '"';
        letter == '#' && !is_quoted
    };
    if first.eq_ignore_ascii_case("lua") { line } else { line.split(starts_comment).next().unwrap_or("").trim_end() }
}

/// What follows the first `words` words.
fn after(line: &str, words: usize) -> &str {
    let is_gap = |letter: char| letter.is_whitespace() || letter == ',';
    (0..words).fold(line, |rest, _| rest.trim_start_matches(is_gap).trim_start_matches(|letter| !is_gap(letter))).trim()
}

pub(super) fn unquoted(argument: &str) -> &str {
    ['"', '\''].iter().find_map(|&quote| argument.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(argument)
}

impl Session {
    pub fn new(mode: Mode, screen: Screen, base: &Path) -> Self {
        Self {
            mode,
            screen,
            base: base.into(),
            game: None,
            bots: Vec::new(),
            eyes: Eyes::Mover,
            person: None,
            camera: Camera::default(),
            unfinished: None,
            has_quit: false,
        }
    }

    pub fn game(&self) -> Result<&Game> {
        self.game.as_ref().ok_or_else(no_game)
    }

    pub(super) fn game_mut(&mut self) -> Result<&mut Game> {
        self.game.as_mut().ok_or_else(no_game)
    }

    pub(super) fn engine(&self) -> Result<&Engine> {
        self.game().map(Game::engine)
    }

    pub(super) fn is_person(&self, seat: Seat) -> bool {
        self.bots.get(seat.index()).is_none_or(Option::is_none)
    }

    pub(super) fn viewer(&self) -> Viewer {
        let (Eyes::Mover, Ok(engine)) = (self.eyes, self.engine()) else {
            return if let Eyes::Fixed(viewer) = self.eyes { viewer } else { None };
        };
        let to_move = engine.to_move().filter(|&seat| self.is_person(seat));
        to_move.or(self.person).or_else(|| engine.schema().all_seats().iter().find(|&seat| self.is_person(seat)))
    }

    /// Whether the viewer may know what the seat to move can do.
    pub(super) fn sees_moves(&self) -> bool {
        self.viewer().is_none()
            || self.engine().is_ok_and(|engine| engine.to_move().is_none() || engine.to_move() == self.viewer())
    }

    pub(super) fn picture(&self) -> Result<Picture<'_>> {
        let (game, viewer) = (self.game()?, self.viewer());
        let mut picture = Picture::new(game.engine(), viewer, game.last_cells(viewer))?;
        // A bot's move far away should not take a person from where they are playing.
        if let Some(&own) = game.last_cells_by(viewer, |seat| self.is_person(seat)).last() {
            picture.focus =
                picture.focus.filter(|&last| picture.state().grid().distance(own, last) <= NEARBY).or(Some(own));
        }
        Ok(picture)
    }

    pub(super) fn path(&self, argument: &str, form: &str) -> Result<PathBuf> {
        if argument.is_empty() {
            Err(crate::game::sandbox::usage(form))
        } else {
            Ok(self.base.join(unquoted(argument)))
        }
    }

    /// At a terminal, has the log say that somebody looked behind the scenes.
    pub(super) fn note(&mut self, what: &str) {
        if let Some(game) =
            self.game.as_mut().filter(|game| self.mode == Mode::Terminal && game.engine().rules().has_secrets)
        {
            game.note(what.into());
        }
    }

    /// Whether a line gets an answer: it is neither blank nor a comment, or it goes on with some Lua.
    pub fn answers(&self, line: &str) -> bool {
        self.unfinished.is_some() || !strip_comment(line).is_empty()
    }

    /// Runs a line and, unless a terminal will show them one by one, the bots' replies.
    pub fn run(&mut self, line: &str) -> Result<Reply> {
        let answer = self.run_line(line);
        self.complete_answer(answer)
    }

    /// Adds the bots' replies, and what scripts have printed.
    pub fn complete_answer(&mut self, answer: Result<Reply>) -> Result<Reply> {
        let result = answer.and_then(|reply| self.with_bots(reply));
        let printed =
            self.engine().ok().and_then(|engine| engine.printed.replace(Some(Vec::new()))).unwrap_or_default();
        match result {
            Ok(reply) if self.mode == Mode::Json && !printed.is_empty() => Ok(reply.field("printed", printed)),
            Ok(reply) => Ok(printed.into_iter().fold(reply, Reply::and)),
            Err(error) if printed.is_empty() || self.mode == Mode::Json => Err(error),
            Err(error) => Err(error.with_note(format!("printed before that:\n{}", printed.join("\n")))),
        }
    }

    fn run_line(&mut self, line: &str) -> Result<Reply> {
        if line.len() + self.unfinished.as_ref().map_or(0, String::len) > LONGEST_LINE {
            self.unfinished = None;
            return Err(Error::limit(format!("a line may have at most {LONGEST_LINE} bytes")));
        }
        if let Some(code) = self.unfinished.take() {
            return self.lua(&format!("{code}\n{line}"));
        }
        match strip_comment(line) {
            "" => Ok(Reply::default()),
            line => match self.intent(line)? {
                (Intent::Command(command), arguments) => (command.run)(self, arguments),
                (Intent::Verb(verb), arguments) => self.play_verb(verb, arguments),
            },
        }
    }

    /// An error if the input ends in the middle of some Lua.
    pub fn finish(&mut self) -> Result<()> {
        self.unfinished.take().map_or(Ok(()), |code| self.game_mut()?.command("lua", &code).map(drop))
    }

    /// A game's own move wins over a command of the same name, and a command over a move's prefix.
    pub(super) fn intent<'a>(&self, line: &'a str) -> Result<(Intent, &'a str)> {
        let (line, engine) = line.strip_prefix(':').map_or((line, self.engine().ok()), |command| (command, None));
        let words: Vec<String> = line
            .split(|letter: char| letter.is_whitespace() || letter == ',')
            .filter(|word| !word.is_empty())
            .take(8)
            .map(str::to_lowercase)
            .collect();
        let first = words.first().ok_or_else(|| Error::syntax("there is no move or command here; try `help`"))?;
        let commands: Vec<_> = COMMANDS
            .iter()
            .enumerate()
            .flat_map(|(index, command)| command.names().map(move |name| (name.to_owned(), index)))
            .collect();
        let verbs = |of_all_phases| engine.map_or(Vec::new(), |engine| engine.verbs(of_all_phases));
        let (timely, all) = (verbs(false), verbs(true));
        let as_verb = |found| Match::map(found, Intent::Verb);
        let as_command = |found| Match::map(found, |index: usize| Intent::Command(&COMMANDS[index]));
        let main = engine
            .and_then(|engine| engine.main_move(&notation::words(line)))
            .map_or(Match::Nothing, |rule| Match::One(Verb::Move(rule), 0));
        let readings = [
            as_verb(notation::match_whole(&words, &all)),
            as_command(notation::match_whole(&words, &commands)),
            as_verb(main),
            as_verb(notation::match_prefix(&words, &timely)),
            as_command(notation::match_prefix(&words, &commands)),
            as_verb(notation::match_prefix(&words, &all)),
        ];
        match readings.into_iter().find(|reading| !matches!(reading, Match::Nothing)) {
            Some(Match::One(intent, used)) => Ok((intent, after(line, used))),
            Some(Match::Several(names)) => Err(notation::ambiguous(first, &names)),
            _ => {
                let hint = text::suggestion(
                    first,
                    all.iter().map(|(name, _)| name).chain(commands.iter().map(|(name, _)| name)),
                );
                let advice = if self.game.is_some() { "; try `help`" } else { "; start a game with `play VARIANT`" };
                Err(Error::syntax(format!(
                    "there is no move or command `{}`{}{}",
                    text::clip(first, 64),
                    if hint.is_empty() { advice } else { &hint },
                    text::typography_hint(line)
                )))
            }
        }
    }
}

fn no_game() -> Error {
    Error::refused("no game is being played; start one with `play VARIANT`, or see `list`")
}
