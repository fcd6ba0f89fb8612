//! Calling the functions that scripts declared, and reading their answers.

use rustc_hash::FxHashSet;

use super::access::Power;
use super::doubts::Doubt;
use super::raw::{Frame, Kept, Lent, Out};
use super::show::show;
use super::{Reason, Runtime, convert};
use crate::base::{Error, Result};
use crate::board::Cell;
use crate::rules::{Callback, MoveHook};
use crate::state::{Arg, Data, Move, Seat, Value, Viewer};

impl Runtime {
    /// Calls a script's function with `game` and these arguments.
    #[inline]
    pub(super) fn ask<'a, T>(
        &self,
        callback: &Callback,
        args: &[impl Copy + Into<Out<'a>>],
        results: usize,
        read: impl FnOnce(Frame) -> Result<T>,
    ) -> Result<T> {
        let started = self.timings.start();
        let result = self.protected_with(callback.into(), Some(Out::Game), args, results, read);
        if let Some(started) = started {
            self.timings.charge(&callback.label, started);
        }
        // A tail call leaves no trace of the callback on the stack.
        result.map_err(|error| self.files.blame_user(error, callback.place.as_slice()))
    }

    /// Calls a function of `runtime.lua`.
    pub(super) fn call_prelude<T>(&self, name: &str, args: &[Out], read: impl FnOnce(Frame) -> Result<T>) -> Result<T> {
        self.protected(Out::Kept(self.prelude().functions[name]), args, 2, read)
    }

    /// As `call_prelude`, and keeps the table or function that it returns.
    pub(super) fn made_by_prelude(&self, name: &str, args: &[Out]) -> Result<Kept> {
        self.call_prelude(name, args, |results| results.get(0).keep())
    }

    /// Runs a hook, which may change the game.
    #[inline]
    pub fn run(&self, callback: &Callback, args: &[Out]) -> Result<()> {
        if self.deeds.is_tracing() {
            self.deeds.begin_effect(callback);
        }
        self.ask(callback, args, 0, |_| Ok(()))
    }

    #[inline]
    pub fn run_all(&self, hooks: &[Callback], args: &[Out]) -> Result<()> {
        hooks.iter().try_for_each(|hook| self.run(hook, args))
    }

    /// Runs a move's `apply` or `after`.
    #[inline]
    pub fn run_with(&self, callback: &Callback, args: &[Arg]) -> Result<()> {
        if self.deeds.is_tracing() {
            self.deeds.begin_effect(callback);
        }
        self.ask(callback, args, 1, |results| {
            if let Some(text) = results.bytes(0) {
                self.doubt_result(callback, text);
            }
            Ok(())
        })
    }

    /// An item or a coin's face is no reason: `return pile:take()` only ends the function.
    #[cold]
    fn doubt_result(&self, callback: &Callback, text: &[u8]) {
        let text = String::from_utf8_lossy(text);
        if self.schema().words.find(&text).is_none() && !matches!(&*text, "heads" | "tails") {
            self.doubts.note(Doubt::ReasonFromEffect, callback.place.as_ref());
        }
    }

    /// Calls one of the game's verbs, with whatever house rules have wrapped round it.
    #[cold]
    pub fn use_verb(&self, verb: &str, args: &[Out]) -> Result<()> {
        self.call_prelude("use_verb", &[&[Out::Game, verb.into()], args].concat(), |_| Ok(()))
    }

    /// Runs a check, and lets `refused` make something of the reason.
    #[inline]
    pub fn consult<T>(&self, check: &MoveHook, action: &Move, refused: impl FnOnce(Reason) -> T) -> Result<Option<T>> {
        let before = self.current.replace(Some((*action, self.mover())));
        let reason = self.consult_with(&check.callback, check.args_of(action), refused);
        self.current.set(before);
        reason
    }

    #[inline]
    pub fn consult_with<T>(
        &self,
        check: &Callback,
        args: &[Arg],
        refused: impl FnOnce(Reason) -> T,
    ) -> Result<Option<T>> {
        self.ask(check, args, Reason::MOST_RESULTS, |results| Ok(Reason::read(self, results)?.map(refused)))
    }

    /// The lines that `status` or `describe` hooks give for a viewer.
    pub fn lines(&self, hooks: &[Callback], viewer: Viewer, args: &[Out]) -> Result<Vec<String>> {
        let read = |results: Frame| match results.get(0) {
            Lent::Bool(false) => Ok(Vec::new()),
            line @ Lent::Text(_) => Ok(vec![show(self, line)]),
            other => Ok(convert::list(self, other, "the result")?
                .iter()
                .take(100)
                .map(|line| self.state().seen_by(viewer).spell(line))
                .collect()),
        };
        self.begin_work();
        let lines = self.looking(viewer, Power::Look, || {
            hooks.iter().map(|hook| self.ask(hook, args, 1, read)).collect::<Result<Vec<_>>>()
        });
        Ok(lines?.concat())
    }

    /// The cells that a `sight` hook lets a seat see.
    pub fn sight(&self, hook: &Callback, seat: Seat, mut see: impl FnMut(Cell)) -> Result<()> {
        let read = |results: Frame| {
            let Lent::Table(cells) = results.get(0) else {
                return Err(Error::script("`sight` must return a list of cells"));
            };
            cells.each_entry(|_, listed| {
                let Value::Cell(cell) = convert::value(self, listed)? else {
                    return Err(Error::script(format!("`sight` must list cells, not {}", listed.type_name())));
                };
                see(cell);
                Ok(())
            })
        };
        self.looking(None, Power::Look, || self.ask(hook, &[seat], 1, read))
    }

    pub(super) fn arg(&self, data: &Data) -> Result<Arg> {
        match data {
            Data::Plain(Value::Nil) => Ok(Arg::Absent),
            Data::Plain(Value::Cell(cell)) => Ok(Arg::Cell(*cell)),
            Data::Plain(Value::Seat(seat)) => Ok(Arg::Seat(*seat)),
            Data::Plain(Value::Int(whole)) if i32::try_from(*whole).is_ok() => Ok(Arg::Number(*whole as i32)),
            Data::Plain(Value::Text(word)) => self.schema().words.intern(word).map(Arg::Word),
            Data::Plain(Value::Bytes(word)) => self.schema().words.intern(&word.legible).map(Arg::Word),
            _ => Err(Error::script("a move's argument must be a cell, a seat, a whole number or a word")),
        }
    }

    /// The distinct values that an `among` function lists.
    pub fn computed(&self, among: &Callback, earlier: &[Arg]) -> Result<Vec<Arg>> {
        let read = |results: Frame| {
            convert::list(self, results.get(0), "the choices")?
                .iter()
                .map(|value| self.arg(value))
                .collect::<Result<Vec<_>>>()
        };
        let mut values = self.ask(among, earlier, 1, read)?;
        let mut seen = FxHashSet::with_capacity_and_hasher(values.len(), Default::default());
        values.retain(|&value| seen.insert(value));
        Ok(values)
    }

    /// What a `default` function supplies for an argument that was not typed.
    pub fn default_arg(&self, default: &Callback, earlier: &[Arg]) -> Result<Arg> {
        self.judging(|| self.ask(default, earlier, 1, |results| self.arg(&convert::data(self, results.get(0))?)))
    }
}
