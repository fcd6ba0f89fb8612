//! Calling the functions by which a game advises: its hints for bots, its shortcuts and its notation.

use super::access::Power;
use super::convert;
use super::show::show;
use super::written::Written;
use crate::base::{Error, Result};
use crate::rules::{Callback, Shortcut};
use crate::script::Runtime;
use crate::script::raw::{Frame, Lent, Out};
use crate::state::{Data, Move, PieceId, Seat, Value, Viewer};

/// What a shortcut stands for: moves, or a complaint and perhaps the line of its file that is at fault.
pub type Expansion = Result<Vec<Move>, (String, Option<usize>)>;

/// What a `notation` hook makes of the start of some text.
pub enum Notated {
    /// A move as scripts write it, and the text after it.
    Move(Data, String),
    /// Something that is no move, such as a comment, and the text after it.
    Aside(String),
    /// A position to set up, as the game writes one, and the text after it.
    Position(String, String),
    Refused(String),
}

/// A move that a game lists, legal or not.
pub struct PromisingMove {
    pub action: Move,
    /// What the game expects it to gain, in the units of `evaluate`.
    pub score: Option<f32>,
}

#[derive(Clone, Copy)]
pub struct Advisor<'a>(pub &'a Runtime);

fn finite(value: &Data) -> Option<f32> {
    let number = match value {
        Data::Plain(Value::Int(whole)) => *whole as f64,
        Data::Plain(Value::Real(real)) => real.0,
        _ => return None,
    };
    number.is_finite().then_some(number.clamp(-1e6, 1e6) as f32)
}

fn move_or_position(written: Data, rest: String) -> Notated {
    if let Data::Table(entries) = &written
        && let [(key, Data::Plain(Value::Text(position)))] = &entries[..]
        && key.text() == Some("position")
    {
        return Notated::Position(position.to_string(), rest);
    }
    Notated::Move(written, rest)
}

impl Advisor<'_> {
    /// The sum of the `evaluate` hooks for a seat.
    pub fn evaluate(self, seat: Seat) -> Result<f64> {
        let read = |results: Frame| match results.get(0) {
            Lent::Int(whole) => Ok(whole as f64),
            Lent::Real(real) if real.is_finite() => Ok(real),
            other => Err(Error::script(format!("`evaluate` must return a finite number, not {}", other.type_name()))),
        };
        self.0.begin_work();
        self.0.looking(None, Power::Look, || {
            self.0.rules().hooks.evaluate.iter().map(|hook| self.0.ask(hook, &[seat], 1, read)).sum()
        })
    }

    /// Whether a `forced` hook says that the mover's hand is.
    pub fn is_forced(self) -> Result<bool> {
        let says_so =
            |hook| self.0.judging(|| self.0.ask(hook, &[] as &[Out], 1, |results| Ok(results.get(0).is_true())));
        self.0.rules().hooks.forced.iter().try_fold(false, |any, hook| Ok(any || says_so(hook)?))
    }

    /// For each kind, how much more than usual the `likely` hooks expect a hidden piece to be one.
    pub fn likelihoods(self, viewer: Viewer, piece: PieceId) -> Result<Vec<f32>> {
        let kinds = &self.0.schema().kinds;
        let mut weights = vec![1.0; kinds.len()];
        let malformed = || Error::script("`likely` must return weights of 0 or more by kind, such as { king = 3 }");
        let mut read = |results: Frame| {
            let entries = match convert::exported(self.0, results.get(0))? {
                Data::Table(entries) => entries,
                Data::Plain(Value::Nil | Value::Bool(false)) => Vec::new(),
                Data::Plain(_) => return Err(malformed()),
            };
            for (name, weight) in &entries {
                let (name, weight) =
                    name.text().zip(finite(weight).filter(|&weight| weight >= 0.0)).ok_or_else(malformed)?;
                for (_, own) in kinds.iter().zip(&mut weights).filter(|(kind, _)| kind.is(name)) {
                    *own *= weight;
                }
            }
            Ok(())
        };
        self.0.begin_work();
        self.0.looking(viewer, Power::Look, || {
            self.0.rules().hooks.likely.iter().try_for_each(|hook| self.0.ask(hook, &[piece], 1, &mut read))
        })?;
        Ok(weights)
    }

    /// The moves that a `promising` or `bot` hook lists.
    pub fn promising_moves(self, hook: &Callback) -> Result<Vec<PromisingMove>> {
        self.advising(|| self.0.ask(hook, &[] as &[Out], 1, |results| self.read_moves(results.get(0))))
    }

    pub fn expand(self, shortcut: &Shortcut, arg: &Data) -> Result<Expansion> {
        let read = |results: Frame| match (results.get(0), results.get(1)) {
            (Lent::Nil, reason @ Lent::Text(_)) => {
                Ok(Err((show(self.0, reason), results.get(2).whole().and_then(|line| line.try_into().ok()))))
            }
            (moves, _) => Ok(Ok(self.read_moves(moves)?.into_iter().map(|listed| listed.action).collect())),
        };
        self.advising(|| self.0.ask(&shortcut.expand, &[arg], 3, read))
    }

    /// What a shortcut's `write` returns.
    pub fn written_file(self, write: &Callback) -> Result<String> {
        let read = |results: Frame| match results.bytes(0) {
            Some(text) => Ok(String::from_utf8_lossy(text).into_owned()),
            None => Err(Error::script(format!("`write` must return a string, not {}", results.get(0).type_name()))),
        };
        self.advising(|| self.0.ask(write, &[] as &[Out], 1, read))
    }

    /// `None` if the text is not in the hook's notation.
    pub fn notated(self, hook: &Callback, text: &str) -> Result<Option<Notated>> {
        let read = |results: Frame| match (results.get(0), results.bytes(1).map(String::from_utf8_lossy)) {
            (Lent::Nil | Lent::Bool(false), None) => Ok(None),
            (Lent::Nil, Some(reason)) => Ok(Some(Notated::Refused(reason.into()))),
            (Lent::Bool(false), Some(rest)) => Ok(Some(Notated::Aside(rest.into()))),
            (written @ Lent::Table(_), rest) => {
                Ok(Some(move_or_position(convert::exported(self.0, written)?, rest.unwrap_or_default().into())))
            }
            (other, _) => Err(Error::script(format!(
                "`notation` returns a move and the text that is left; this one returned {}",
                other.type_name()
            ))),
        };
        self.0.judging(|| self.0.ask(hook, &[text], 2, read))
    }

    fn advising<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.begin_work();
        self.0.looking(Some(self.0.mover()), Power::Advise, work)
    }

    fn read_moves(self, lent: Lent) -> Result<Vec<PromisingMove>> {
        let entries = convert::list(self.0, lent, "the moves")?;
        entries.iter().filter_map(|entry| self.read_move(entry).transpose()).collect()
    }

    /// Reads `{ "name", argument, …, score = number }`. A move of another phase is `None`.
    fn read_move(self, entry: &Data) -> Result<Option<PromisingMove>> {
        let rules = self.0.rules();
        let phase = self.0.state().turn().phase;
        let written = Written::new(entry)?;
        let score = |score| finite(score).ok_or_else(|| Error::script("a move's `score` must be a finite number"));
        let score = written.score().map(score).transpose()?;
        let rule = rules.moves.iter().position(|rule| rule.name == written.name && rule.phases.contains(&phase));
        rule.map(|rule| Ok(PromisingMove { action: written.as_move(self.0, rule)?, score })).transpose()
    }
}
