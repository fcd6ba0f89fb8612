//! Calling the functions that scripts declared, and reading their answers.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::access::Power;
use super::convert;
use super::show::show;
use crate::base::{Error, Result};
use crate::board::Cell;
use crate::rules::{Callback, MoveHook, PathStep};
use crate::script::errors::doubts::Doubt;
use crate::script::raw::{Frame, Kept, Lent, Out};
use crate::script::{Reason, Runtime};
use crate::state::{Arg, Data, Move, Seat, Value, Viewer};

fn listed(cells: &[Cell]) -> SmallVec<[Out<'static>; 8]> {
    cells.iter().map(|&cell| cell.into()).collect()
}

/// What a `defer` hook takes, to perform later.
#[derive(Clone, Copy, PartialEq)]
pub enum Deferral {
    Move,
    /// The move, and the `turn_end` hooks after it.
    Turn,
}

impl Runtime {
    /// Calls a script's function with `game` and these arguments.
    #[inline]
    pub(in crate::script) fn ask<'a, T>(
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

    /// As `ask`, with a move's arguments.
    #[inline(always)]
    pub(super) fn ask_about<T>(
        &self,
        callback: &Callback,
        action: Option<&Move>,
        results: usize,
        read: impl FnOnce(Frame) -> Result<T>,
    ) -> Result<T> {
        let Some(action) = action.filter(|action| !action.path().is_empty()) else {
            return self.ask(callback, action.map_or(&[][..], Move::args), results, read);
        };
        let path = listed(action.path());
        let args: SmallVec<[Out; 8]> = action.args().iter().map(|&arg| arg.into()).chain([Out::List(&path)]).collect();
        self.ask(callback, &args, results, read)
    }

    /// Calls a function of `runtime.lua`.
    pub(in crate::script) fn call_prelude<T>(
        &self,
        name: &str,
        args: &[Out],
        read: impl FnOnce(Frame) -> Result<T>,
    ) -> Result<T> {
        self.protected(Out::Kept(self.prelude().functions[name]), args, 2, read)
    }

    /// As `call_prelude`, and keeps the table or function that it returns.
    pub(in crate::script) fn made_by_prelude(&self, name: &str, args: &[Out]) -> Result<Kept> {
        self.call_prelude(name, args, |results| results.get(0).keep())
    }

    /// Runs a hook, which may change the game.
    #[inline]
    pub fn run(&self, callback: &Callback, args: &[Out]) -> Result<()> {
        self.begin_effect(callback);
        self.ask(callback, args, 0, |_| Ok(()))
    }

    /// An effect answers for the moves that it performs, and so those begin none of their own.
    #[inline(always)]
    fn begin_effect(&self, callback: &Callback) {
        if self.deeds.is_tracing() && !self.guard.is_script_running() {
            self.deeds.begin_effect(callback);
        }
        if self.slips.is_watching() && !self.guard.is_script_running() {
            self.slips.begin_effect(callback);
        }
    }

    /// What a `hopeless` test says. It sees only what everybody does, and may keep notes in public variables.
    pub fn why_hopeless(&self, test: &Callback) -> Result<Option<String>> {
        self.begin_effect(test);
        let read = |results: Frame| Reason::read(self, results)?.map(Reason::spell).transpose();
        self.looking(Some(Seat::WATCHER), Power::Act, || self.ask(test, &[] as &[Out], Reason::MOST_RESULTS, read))
    }

    /// Whether a `defer` hook takes a move, which is given as scripts write it.
    pub fn defers(&self, hook: &Callback, written: &Data) -> Result<Option<Deferral>> {
        self.begin_effect(hook);
        let read = |answer: Lent| if answer.text() == Some("turn") { Deferral::Turn } else { Deferral::Move };
        self.ask(hook, &[written], 1, |results| Ok(results.get(0).is_true().then(|| read(results.get(0)))))
    }

    #[inline(always)]
    pub fn run_all(&self, hooks: &[Callback], args: &[Out]) -> Result<()> {
        for hook in hooks {
            self.run(hook, args)?;
        }
        Ok(())
    }

    /// Runs a move's `apply` or `after`.
    #[inline]
    pub fn run_with(&self, callback: &Callback, action: Option<&Move>) -> Result<()> {
        self.begin_effect(callback);
        self.ask_about(callback, action, 1, |results| {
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
    #[inline(never)]
    pub fn use_verb(&self, verb: &str, args: &[Out]) -> Result<()> {
        let args: SmallVec<[Out; 4]> = [Out::Game, verb.into()].into_iter().chain(args.iter().copied()).collect();
        self.call_prelude("use_verb", &args, |_| Ok(()))
    }

    /// Runs a check, and lets `refused` make something of the reason.
    #[inline]
    pub fn consult<T>(&self, check: &MoveHook, action: &Move, refused: impl FnOnce(Reason) -> T) -> Result<Option<T>> {
        let before = self.current.replace(Some((action.clone(), self.mover())));
        let reason = self.consult_with(&check.callback, check.subject(action), refused);
        self.current.replace(before);
        reason
    }

    #[inline]
    pub fn consult_with<T>(
        &self,
        check: &Callback,
        action: Option<&Move>,
        refused: impl FnOnce(Reason) -> T,
    ) -> Result<Option<T>> {
        if self.trials.is_excused(check.function) {
            return Ok(None);
        }
        let outer = self.trials.running_check.replace(Some(check.function));
        let read = |results: Frame| Ok(Reason::read(self, results)?.map(refused));
        let reason = self.ask_about(check, action, Reason::MOST_RESULTS, read);
        self.trials.running_check.set(outer);
        reason
    }

    /// Runs an `ensure`. It does not bind the moves that it asks about, or it would never end.
    pub fn ensure<T>(&self, hook: &MoveHook, action: &Move, refused: impl FnOnce(Reason) -> T) -> Result<Option<T>> {
        let read = |results: Frame| Ok(Reason::read(self, results)?.map(refused));
        let ask = || self.ask_about(&hook.callback, hook.subject(action), Reason::MOST_RESULTS, read);
        self.trials.excusing(Some(hook.callback.function), ask)
    }

    /// The lines that a `status`, `describe` or `explain` hook gives for a viewer.
    pub fn lines(&self, hook: &Callback, viewer: Viewer, args: &[Out]) -> Result<Vec<String>> {
        let read = |results: Frame| match results.get(0) {
            Lent::Bool(false) => Ok(Vec::new()),
            line @ Lent::Text(_) => Ok(vec![show(self, line)]),
            other => Ok(convert::list(self, other, "the result")?
                .iter()
                .take(100)
                .map(|line| self.state().seen_by(viewer).spell(line))
                .collect()),
        };
        self.for_viewer(hook, viewer, || self.ask(hook, args, 1, read))
    }

    /// Has `ask` call a hook that only says what a viewer is to be shown.
    pub(super) fn for_viewer<T>(&self, hook: &Callback, viewer: Viewer, ask: impl FnOnce() -> Result<T>) -> Result<T> {
        self.begin_work();
        self.faults.unless_runaway(hook.function, viewer, || self.looking(viewer, Power::Look, ask))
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

    /// What a path's function says of a move that has these arguments, and so much of a path.
    pub fn next_on_path(&self, next: &Callback, earlier: &[Arg], path: &[Cell]) -> Result<PathStep> {
        let so_far = listed(path);
        let args: SmallVec<[Out; 8]> =
            [Out::List(&so_far)].into_iter().chain(earlier.iter().map(|&arg| arg.into())).collect();
        self.ask(next, &args, 2, |results| {
            let mut cells = convert::cells(self, results.get(0), "the cells that may come next")?;
            cells.sort_unstable();
            cells.dedup();
            Ok(PathStep { cells, may_end: results.get(1).is_true() && !path.is_empty() })
        })
    }

    /// Whether a function says that a path of hops stops on this cell.
    pub fn stops_on(&self, stops: &Callback, earlier: &[Arg], cell: Cell) -> Result<bool> {
        let args: SmallVec<[Arg; 8]> = [Arg::Cell(cell)].into_iter().chain(earlier.iter().copied()).collect();
        self.ask(stops, &args, 1, |results| Ok(results.get(0).is_true()))
    }

    /// What a `default` function supplies for an argument that was not typed.
    pub fn default_arg(&self, default: &Callback, earlier: &[Arg]) -> Result<Arg> {
        self.judging(|| self.ask(default, earlier, 1, |results| self.arg(&convert::data(self, results.get(0))?)))
    }
}
