//! Reads a transcript: one move or many in a game's own notation, which its `notation` hooks know.

use super::move_reader::{MoveReader, Playable};
use crate::base::{Error, Result, text};
use crate::engine::legal::moves::Moves;
use crate::engine::play::{making, performing};
use crate::rules::Callback;
use crate::rules::notation::{Match, is_gap};
use crate::script::written::Written;
use crate::script::{Advisor, Notated};
use crate::state::Move;

/// How many moves in a row a transcript may leave out, such as forced passes.
const MOST_IMPLIED: usize = 100;
const LONGEST_QUOTE: usize = 24;

/// As much of a transcript as can be played from the present position.
#[derive(Default)]
pub struct Transcript {
    pub moves: Vec<Move>,
    /// Why it goes no further, if it is not at its end.
    pub failure: Option<Error>,
    /// Whether it stops within something that another line may close.
    pub is_unfinished: bool,
}

/// What is left of a line, without a gap before it. A `#` there begins a comment.
fn tidied(rest: &str) -> &str {
    Some(rest.trim_start_matches(is_gap)).filter(|rest| !rest.starts_with('#')).unwrap_or("")
}

fn first_word(text: &str) -> String {
    text::clip(text.split(is_gap).next().unwrap_or(""), LONGEST_QUOTE)
}

impl MoveReader<'_> {
    /// Whether a line is meant as a transcript. `main` is the main move that it might be instead, which comes first if
    /// it fits as well.
    pub fn is_transcript(&self, line: &str, main: Option<usize>) -> Result<bool> {
        if self.runtime.rules().hooks.notation.is_empty() {
            return Ok(false);
        }
        let moves = Moves(self.runtime);
        let as_main = main.and_then(|rule| self.read_moves(rule, line).ok());
        let Some(plain) = as_main.as_ref().and_then(|read| read.first()) else {
            return Ok(self.notated(line)?.is_some());
        };
        let start = plain.args().first().map_or(plain.clone(), |&arg| Move::new(plain.rule.into()).with(arg));
        Ok(!moves.is_admissible(&start)? && !self.read_transcript(line, 1).moves.is_empty())
    }

    /// Reads up to `most` moves, each in the position that the one before it leaves. It plays nothing.
    pub fn read_transcript(&self, line: &str, most: usize) -> Transcript {
        let mut transcript = Transcript::default();
        let read = || self.runtime.trying(|| self.read_into(&mut transcript, line, most));
        let failure = self.runtime.output.silently(read).err();
        Transcript { failure, ..transcript }
    }

    fn read_into(&self, transcript: &mut Transcript, line: &str, most: usize) -> Result<()> {
        let mut text = tidied(line).to_owned();
        let mut implied = 0;
        while !text.is_empty() && transcript.moves.len() < most {
            self.runtime.check_cancelled()?;
            let Some((hook, notated)) = self.notated(&text)? else {
                let (word, rest) = text.split_once(is_gap).unwrap_or((&text, ""));
                self.add_move(transcript, self.named_move(word)?, Some(word))?;
                text = tidied(rest).into();
                continue;
            };
            let rest = match notated {
                Notated::Refused(_) if self.runtime.state().turn().over => {
                    return Err(Error::refused("the game is over"));
                }
                Notated::Refused(reason) => return Err(Error::refused(text::clip(&reason, 1000))),
                Notated::Aside(rest) if rest.len() >= text.len() => {
                    transcript.is_unfinished = true;
                    return Err(Error::syntax(format!("what begins at `{}` is never closed", first_word(&text))));
                }
                Notated::Aside(rest) => rest,
                Notated::Move(written, rest) => {
                    implied = if rest.len() < text.len() { 0 } else { implied + 1 };
                    if implied > MOST_IMPLIED || rest.len() > text.len() {
                        return Err(hook.blame(Error::script("`notation` must return less text than it was given")));
                    }
                    let read = Written::new(&written).and_then(|written| performing::as_typed(self.runtime, &written));
                    let action = read.map_err(|error| hook.blame(error))?;
                    self.add_move(transcript, action, text.strip_suffix(&rest))?;
                    rest
                }
            };
            text = tidied(&rest).into();
        }
        Ok(())
    }

    /// A move that has no arguments, such as a pass, stands by its name in any notation.
    fn named_move(&self, word: &str) -> Result<Move> {
        match self.match_name(word, &self.names(false)) {
            Match::One(Playable::Move(rule), _) if self.runtime.rules().moves[rule].args.is_empty() => {
                Ok(Move::new(rule))
            }
            _ => Err(Error::syntax(format!("`{}` is no move in this game's notation", first_word(word)))),
        }
    }

    /// The refusal of any move but the first begins with the move as it was typed, if that is given.
    fn add_move(&self, transcript: &mut Transcript, action: Move, typed: Option<&str>) -> Result<()> {
        let typed = typed.filter(|typed| !typed.is_empty() && !transcript.moves.is_empty());
        Moves(self.runtime).insist_on(&action).map_err(|error| match typed {
            Some(typed) if error.is_refusal() => error.context(format!("`{}`", first_word(typed))),
            _ => error,
        })?;
        making::play(self.runtime, &action)?;
        transcript.moves.push(action);
        Ok(())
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
