//! Reads a transcript: one move or many in a game's own notation, which its `notation` hooks know, with asides between.

use super::asides::{self, Aside};
use super::move_reader::{MoveReader, Playable};
use crate::base::{Error, Result, text};
use crate::engine::legal::moves::Moves;
use crate::engine::play::{making, performing, turns};
use crate::engine::recorded::edits;
use crate::rules::Callback;
use crate::rules::notation::{Match, is_gap};
use crate::script::written::Written;
use crate::script::{Advisor, Notated, Records};
use crate::state::{Move, Seat};

/// How many moves in a row a transcript may leave out, such as forced passes.
const MOST_IMPLIED: usize = 100;
const LONGEST_QUOTE: usize = 24;

#[derive(Clone)]
pub enum TranscriptStep {
    Move(Move),
    /// A position to set up, as the game writes one.
    Position(String),
    Resignation,
}

/// As much of a transcript as can be played from the present position.
#[derive(Default)]
pub struct Transcript {
    pub steps: Vec<TranscriptStep>,
    /// Why it goes no further, if it is not at its end.
    pub failure: Option<Error>,
    /// Whether it stops within something that another line may close.
    pub is_unfinished: bool,
    /// Whether it has come to a result, such as `1-0`.
    pub has_result: bool,
    /// Whether it begins with a tag or a move's number, as another game would.
    pub has_heading: bool,
}

impl Transcript {
    pub fn moves(&self) -> impl Iterator<Item = &Move> {
        self.steps.iter().filter_map(|step| if let TranscriptStep::Move(action) = step { Some(action) } else { None })
    }

    pub fn second_game() -> Error {
        Error::refused("another game begins here; start it afresh with `play`, or `load` a file that has it alone")
    }
}

/// What is left of a line, without a gap before it. A `#` there begins a comment.
fn tidied(rest: &str) -> &str {
    let mut rest = rest.trim_start_matches(is_gap);
    while rest.starts_with('#') {
        rest = asides::after_line(rest).trim_start_matches(is_gap);
    }
    rest
}

fn first_word(text: &str) -> String {
    text::clip(text.split(is_gap).next().unwrap_or(""), LONGEST_QUOTE)
}

fn not_a_move(word: &str) -> Error {
    Error::syntax(format!("`{}` is no move in this game's notation", first_word(word)))
}

impl MoveReader<'_> {
    /// Whether a line is meant as a transcript. `main` is the main move that it might be instead, which comes first if
    /// it is legal.
    pub fn is_transcript(&self, line: &str, main: Option<usize>) -> Result<bool> {
        let has_notation = !self.runtime.rules().hooks.notation.is_empty();
        let has_move = || self.read_transcript(line, 1).moves().next().is_some();
        let as_main = main.filter(|_| has_notation).and_then(|rule| self.read_moves(rule, line).ok());
        if let Some(plain) = as_main.as_ref().and_then(|read| read.first()) {
            // Nobody types cells in mixed case, so `B4a6` is a notation's, though `b4a6` may be legal.
            let is_mixed =
                line.contains(char::is_uppercase) && line.contains(char::is_lowercase) && !line.contains(is_gap);
            return Ok((is_mixed || !Moves(self.runtime).is_legal(plain)?) && has_move());
        }
        Ok(self.notated(line)?.is_some()
            || self.resignation(line).is_some()
            || match asides::read(line) {
                None | Some((Aside::Judgement, _)) => false,
                Some((Aside::Number { has_dot: false }, _)) => has_notation && has_move(),
                Some(_) => true,
            })
    }

    /// Reads up to `most` moves, each in the position that the one before it leaves. It plays nothing.
    pub fn read_transcript(&self, line: &str, most: usize) -> Transcript {
        let mut reading = Reading { reader: self, transcript: Transcript::default(), implied: 0, bare_number: None };
        let failure = self.runtime.output.silently(|| self.runtime.trying(|| reading.read_all(line, most))).err();
        Transcript { failure, ..reading.transcript }
    }

    /// `resigns` or `Black resigns`: the seat if one is named, and the text after it.
    fn resignation<'t>(&self, text: &'t str) -> Option<(Option<Seat>, &'t str)> {
        let split =
            |text: &'t str| text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()));
        let (first, after_first) = split(text);
        let seat = self.runtime.schema().find_seat(first).ok();
        let (word, rest) = if seat.is_some() { split(after_first.trim_start()) } else { (first, after_first) };
        ["resign", "resigns"].contains(&&*text::fold(word)).then(|| (seat, rest.trim_start_matches('.')))
    }

    /// What the first hook that knows it makes of the start of some text. A house rule's is asked before the game's.
    fn notated(&self, text: &str) -> Result<Option<(&Callback, Notated)>> {
        for hook in self.runtime.rules().hooks.notation.iter().rev() {
            if let Some(notated) = Advisor(self.runtime).notated(hook, text)? {
                return Ok(Some((hook, notated)));
            }
        }
        Ok(None)
    }
}

/// One pass over a transcript. Each step is made as it is read, and the caller takes them all back.
struct Reading<'a> {
    reader: &'a MoveReader<'a>,
    transcript: Transcript,
    /// How many moves in a row have been left out.
    implied: usize,
    /// A number with no dot, which a move must follow.
    bare_number: Option<String>,
}

impl Reading<'_> {
    fn read_all(&mut self, line: &str, most: usize) -> Result<()> {
        let mut text = tidied(line).to_owned();
        let mut is_within_word = false;
        while !text.is_empty() && self.transcript.steps.len() < most {
            self.reader.runtime.check_cancelled()?;
            let rest = match self.reader.notated(&text)? {
                Some((hook, notated)) => self.take_notated(hook, notated, &text)?,
                None => self.take_common(&text, is_within_word)?.to_owned(),
            };
            let last_read = text.strip_suffix(&rest).and_then(|read| read.chars().next_back());
            is_within_word = last_read.is_some_and(|letter| letter.is_ascii_digit()) && !rest.starts_with(is_gap);
            text = tidied(&rest).into();
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.reader.runtime.state().turn().over
    }

    fn has_begun(&self) -> bool {
        self.is_over() || self.reader.runtime.state().turn().finished.iter().any(|&turns| turns > 0)
    }

    fn unclosed(&mut self, text: &str) -> Error {
        self.transcript.is_unfinished = true;
        Error::syntax(format!("what begins at `{}` is never closed", first_word(text)))
    }

    /// Gives the text that is left.
    fn take_notated(&mut self, hook: &Callback, notated: Notated, text: &str) -> Result<String> {
        let endless = || hook.blame(Error::script("`notation` must return less text than it was given"));
        match notated {
            Notated::Refused(_) if self.transcript.has_result => Err(Transcript::second_game()),
            Notated::Refused(_) if self.is_over() => Err(Error::refused("the game is over")),
            Notated::Refused(reason) => Err(Error::refused(text::clip(&reason, 1000))),
            Notated::Aside(rest) if rest.len() >= text.len() => Err(self.unclosed(text)),
            Notated::Aside(rest) => Ok(rest),
            Notated::Position(_, rest) if rest.len() >= text.len() => Err(endless()),
            Notated::Position(position, rest) => self.add_position(position).map(|()| rest),
            Notated::Move(written, rest) => {
                self.implied = if rest.len() < text.len() { 0 } else { self.implied + 1 };
                if self.implied > MOST_IMPLIED || rest.len() > text.len() {
                    return Err(endless());
                }
                let read =
                    Written::new(&written).and_then(|written| performing::as_typed(self.reader.runtime, &written));
                self.add_move(read.map_err(|error| hook.blame(error))?, text.strip_suffix(&rest))?;
                Ok(rest)
            }
        }
    }

    /// Takes what any game's record may have: an aside, `resign`, a move by its name, or a main move as one word.
    fn take_common<'t>(&mut self, text: &'t str, is_within_word: bool) -> Result<&'t str> {
        let is_end_of_move = is_within_word && text.starts_with(|letter: char| letter.is_ascii_digit());
        if let Some((aside, rest)) = asides::read(text).filter(|_| !is_end_of_move) {
            self.take_aside(aside, text)?;
            return Ok(rest);
        }
        let ends_word = |letter| is_gap(letter) || "{(;!?".contains(letter);
        let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
        if let Some(action) = self.plain_move(word)? {
            self.add_move(action, Some(word))?;
            return Ok(rest);
        }
        let (seat, rest) = self.reader.resignation(text).ok_or_else(|| not_a_move(text))?;
        self.add_resignation(seat)?;
        Ok(rest)
    }

    fn plain_move(&self, word: &str) -> Result<Option<Move>> {
        let reader = self.reader;
        if let Match::One(Playable::Move(rule), _) = reader.match_name(word, &reader.names(false)) {
            return Ok(reader.runtime.rules().moves[rule].args.is_empty().then(|| Move::new(rule)));
        }
        let Some(rule) = reader.main_move(word) else { return Ok(None) };
        match &reader.read_moves(rule, word)?[..] {
            [action] => Ok(Some(action.clone())),
            _ => Ok(None),
        }
    }

    fn take_aside(&mut self, aside: Aside, text: &str) -> Result<()> {
        let is_heading = matches!(aside, Aside::Tag { .. } | Aside::Number { .. });
        self.transcript.has_heading |= is_heading && self.transcript.steps.is_empty();
        match aside {
            _ if is_heading && self.transcript.has_result => return Err(Transcript::second_game()),
            Aside::Tag { .. } if self.has_begun() => return Err(Transcript::second_game()),
            Aside::Tag { name, value } => self.take_tag(&name, &value)?,
            Aside::Number { has_dot: false } => {
                if let Some(earlier) = self.bare_number.replace(first_word(text)) {
                    return Err(not_a_move(&earlier));
                }
            }
            Aside::Result => self.transcript.has_result = true,
            Aside::Unclosed => return Err(self.unclosed(text)),
            Aside::Number { .. } | Aside::Remark | Aside::Judgement => {}
        }
        Ok(())
    }

    fn take_tag(&mut self, name: &str, value: &str) -> Result<()> {
        match Records(self.reader.runtime).position_of_tag(name, value)? {
            Some(position) => self.add_position(position),
            None if name.eq_ignore_ascii_case("FEN") => {
                Err(Error::refused("this game cannot begin from a FEN tag; set the position up with `put`"))
            }
            None => Ok(()),
        }
    }

    fn add_position(&mut self, position: String) -> Result<()> {
        turns::begin_step(self.reader.runtime);
        edits::set_up_position(self.reader.runtime, &position)?;
        self.transcript.steps.push(TranscriptStep::Position(text::single_spaced(&position)));
        Ok(())
    }

    fn add_resignation(&mut self, seat: Option<Seat>) -> Result<()> {
        let runtime = self.reader.runtime;
        let mover = runtime.state().to_move().ok_or_else(|| Error::refused("the game is over"))?;
        if let Some(other) = seat.filter(|&seat| seat != mover) {
            let name = &runtime.schema().seat(other).name;
            return Err(Error::refused(format!("{name} is not the seat to move; type `resign {name}`")));
        }
        turns::begin_step(runtime);
        turns::resign(runtime, mover)?;
        self.transcript.steps.push(TranscriptStep::Resignation);
        Ok(())
    }

    /// The refusal of any move but the first begins with the move as it was typed, if that is given.
    fn add_move(&mut self, action: Move, typed: Option<&str>) -> Result<()> {
        if self.transcript.has_result {
            return Err(Transcript::second_game());
        }
        let typed = typed.filter(|typed| !typed.is_empty() && !self.transcript.steps.is_empty());
        Moves(self.reader.runtime).insist_on(&action).map_err(|error| match typed {
            Some(typed) if error.is_refusal() => error.context(format!("`{}`", first_word(typed))),
            _ => error,
        })?;
        making::play(self.reader.runtime, &action)?;
        self.transcript.steps.push(TranscriptStep::Move(action));
        self.bare_number = None;
        Ok(())
    }
}
