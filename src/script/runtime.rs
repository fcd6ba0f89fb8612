//! One Lua interpreter, the position that its scripts act on, and what they may do at this moment.

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::calls::access::{Access, Power};
use super::calls::trials::Trials;
use super::declare::Start;
use super::errors::clues::Clues;
use super::errors::doubts::Doubts;
use super::errors::faults::{Fault, Faults};
use super::errors::files::Files;
use super::limits::guard::{self, Guard};
use super::limits::meter::Meter;
use super::observers::deeds::Deeds;
use super::observers::output::Output;
use super::observers::peeks::Peeks;
use super::observers::slips::Slips;
use super::observers::timings::Timings;
use super::prelude::Prelude;
use super::raw::{Classes, Kept, Tag, Vm};
use crate::base::{Cancel, Error, Place, Result};
use crate::rules::{Ban, MoveContext, MoveRule, Rules};
use crate::state::{
    Data, Event, Generator, KindSet, Move, PhaseId, Quirks, Schema, Seat, State, Viewer, Word, own_veil,
};

/// What a script may ask for that takes all the rules to answer. The engine, which lies above this folder, does so.
pub trait Umpire {
    /// Whether the mover has a legal move among those that count.
    fn has_move(&self, runtime: &Runtime, counts: &dyn Fn(&MoveRule) -> bool) -> Result<bool>;

    /// The mover's legal moves among those that count.
    fn legal_moves(&self, runtime: &Runtime, counts: &dyn Fn(&MoveRule) -> bool) -> Result<Vec<Move>>;

    /// Makes the mover's move, calls `look`, and takes the move back; or gives the reason to refuse it.
    fn try_move(&self, runtime: &Runtime, written: &Data, look: &dyn Fn() -> Result<()>) -> Result<Option<String>>;

    /// Makes a seat's move within an effect, or gives the reason to refuse it.
    fn perform(&self, runtime: &Runtime, seat: Seat, written: &Data) -> Result<Option<String>>;
}

pub struct Runtime {
    pub(super) vm: Vm,
    pub(super) classes: Classes,
    pub(super) quirks: Quirks,
    pub(super) guard: Guard,
    pub(super) files: Files,
    pub(super) clues: Clues,
    pub(super) prelude: OnceCell<Prelude>,
    pub(super) world: OnceCell<World>,
    pub(super) access: Cell<Access>,
    /// The seat that `game`'s present metatable gives as the mover.
    pub(super) published_mover: Cell<Option<Seat>>,
    /// Whether the `lua` command is running, which fires no hooks.
    pub(super) is_sandboxed: Cell<bool>,
    /// The move being judged or made, and by whom.
    pub current: RefCell<Option<(Move, Seat)>>,
    /// The dice of [`Power::Advise`].
    pub advice_dice: RefCell<Generator>,
    /// Whether the position that hints are asked about is one that a bot has imagined.
    pub is_looking_ahead: Cell<bool>,
    pub ban: Cell<Option<Ban>>,
    pub meter: Meter,
    pub output: Output,
    pub timings: Timings,
    pub doubts: Doubts,
    pub deeds: Deeds,
    pub trials: Trials,
    pub faults: Faults,
    pub peeks: Peeks,
    pub slips: Slips,
    pub postponed: Cell<Option<Postponed>>,
}

/// The earlier turn whose move, or whose end, is being performed.
#[derive(Clone, Copy)]
pub struct Postponed {
    pub seat: Seat,
    /// How many turns were over when it began.
    pub turns: u32,
    pub is_over: bool,
}

/// What there is once the scripts have loaded.
pub(super) struct World {
    pub schema: Rc<Schema>,
    pub rules: Rules,
    pub state: RefCell<State>,
    pub constants: Constants,
    /// What `game`'s metatable is while each seat is the mover.
    pub game_metatables: Vec<Kept>,
    pub umpire: Rc<dyn Umpire>,
}

/// Declarations in the form in which they are handed back to scripts.
pub(super) struct Constants {
    pub options: Kept,
    /// For each kind.
    pub traits: Vec<Kept>,
    /// The kinds that each name or tag stands for.
    pub kinds_called: FxHashMap<Box<[u8]>, KindSet>,
    pub terrain_names: Vec<Word>,
    pub phase_names: Vec<Word>,
    /// Every function that the scripts handed over.
    pub functions: Vec<Kept>,
    pub start: Option<Start>,
}

impl Runtime {
    /// An interpreter in which nothing has run yet.
    pub(super) fn new(quirks: Quirks, cancel: Cancel) -> Result<Rc<Self>> {
        let runtime = Rc::new(Self {
            vm: Vm::new(guard::MEMORY)?,
            classes: Classes::default(),
            quirks,
            guard: Guard::new(cancel)?,
            files: Files::default(),
            clues: Clues::default(),
            prelude: OnceCell::new(),
            world: OnceCell::new(),
            access: Cell::new(Access::FULL),
            published_mover: Cell::new(None),
            is_sandboxed: Cell::new(false),
            current: RefCell::new(None),
            advice_dice: RefCell::new(Generator::new(0)),
            is_looking_ahead: Cell::new(false),
            ban: Cell::new(None),
            meter: Meter::default(),
            output: Output::new(),
            timings: Timings::default(),
            doubts: Doubts::default(),
            deeds: Deeds::default(),
            trials: Trials::default(),
            faults: Faults::default(),
            peeks: Peeks::default(),
            slips: Slips::default(),
            postponed: Cell::new(None),
        });
        runtime.attach();
        runtime.watch();
        Ok(runtime)
    }

    pub(super) fn is_loaded(&self) -> bool {
        self.world.get().is_some()
    }

    #[inline]
    pub(super) fn world(&self) -> &World {
        self.world.get().expect("scripts get no game until they are loaded")
    }

    pub(super) fn prelude(&self) -> &Prelude {
        self.prelude.get().expect("the prelude runs before any script")
    }

    #[inline]
    pub fn schema(&self) -> &Rc<Schema> {
        &self.world().schema
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.world().rules
    }

    /// The variant's starting position, if it gives one.
    pub fn start(&self) -> Option<&Start> {
        self.world().constants.start.as_ref()
    }

    /// The key of the numbers that stand for true positions under fog.
    pub fn veil(&self) -> u64 {
        self.start().and_then(|start| start.veil).unwrap_or_else(|| own_veil(&self.state()))
    }

    /// Never hold this while calling a script.
    #[inline]
    pub fn state(&self) -> Ref<'_, State> {
        self.world().state.borrow()
    }

    #[inline(always)]
    pub fn state_mut(&self) -> RefMut<'_, State> {
        self.world().state.borrow_mut()
    }

    /// Whether the mover has a legal move that is neither idle nor special.
    pub fn has_ordinary_move(&self) -> Result<bool> {
        self.world().umpire.has_move(self, &MoveRule::is_ordinary)
    }

    /// Runs `work`, and undoes whatever it does.
    pub fn trying<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.state().checkpoint();
        let result = work();
        self.state_mut().roll_back(before);
        result
    }

    /// Adds an event of the core's own.
    pub fn announce(&self, text: impl FnMut(Viewer) -> Option<String>) {
        self.output.say(|| Event::for_each_viewer(self.schema(), text));
    }

    #[inline]
    fn with_access<T>(&self, access: Access, work: impl FnOnce() -> T) -> T {
        let before = self.access.replace(access);
        let result = work();
        self.access.set(before);
        result
    }

    /// Runs `work` with scripts limited to a viewer's knowledge, and unable to change anything.
    #[inline]
    pub(super) fn looking<T>(&self, viewer: Viewer, power: Power, work: impl FnOnce() -> T) -> T {
        self.with_access(Access { power, viewer, ..self.access.get() }, work)
    }

    /// Runs `work` through the mover's eyes or, when it is part of another seat's looking, through that seat's.
    #[inline]
    pub fn judging<T>(&self, work: impl FnOnce() -> T) -> T {
        self.begin_work();
        self.looking(Some(self.judge()), Power::Look, work)
    }

    /// The seat through whose eyes moves are judged.
    #[inline]
    pub fn judge(&self) -> Seat {
        self.access.get().viewer.unwrap_or_else(|| self.mover())
    }

    /// Runs the effects of a move that is being tried, in silence, and says whether they came to their end. It must be
    /// called within `judging`.
    pub fn in_trial(&self, effects: impl FnOnce() -> Result<()>) -> Result<bool> {
        let access = Access { power: Power::Try, viewer: self.access.get().viewer, ..Access::FULL };
        let was_sandboxed = self.is_sandboxed.replace(false);
        let result = self.output.silently(|| self.with_access(access, || self.trials.run(effects)));
        self.is_sandboxed.set(was_sandboxed);
        result
    }

    /// Runs `work` as if the mover held this move, should it be a special one.
    pub fn lending<T>(&self, action: &Move, work: impl FnOnce() -> T) -> T {
        self.with_access(Access { lent: Some(action.rule), ..self.access.get() }, work)
    }

    #[inline]
    pub fn is_lent(&self, rule: usize) -> bool {
        self.access.get().lent == Some(rule as u16)
    }

    /// Runs `work` as if this seat's turn were starting.
    #[inline]
    pub fn supposing<T>(&self, seat: Seat, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = self.with_access(Access { supposed: Some(seat), ..self.access.get() }, work);
        self.publish_mover()?;
        result
    }

    #[inline]
    pub fn is_supposing(&self) -> bool {
        self.access.get().supposed.is_some()
    }

    /// The seat that scripts know as `game.mover`.
    #[inline]
    pub fn mover(&self) -> Seat {
        self.access.get().supposed.unwrap_or_else(|| self.state().turn().mover)
    }

    /// The phase that scripts know as `game.phase`.
    #[inline]
    pub fn phase(&self, state: &State) -> PhaseId {
        if self.is_supposing() { state.turn().home } else { state.turn().phase }
    }

    #[inline]
    pub fn context<'a>(&'a self, state: &'a State) -> MoveContext<'a> {
        let access = self.access.get();
        MoveContext {
            seen: state.seen_by(access.viewer),
            reaches: &self.rules().reaches,
            mover: access.supposed.unwrap_or(state.turn().mover),
        }
    }

    pub fn cancel(&self) -> Cancel {
        self.guard.cancel.borrow().clone()
    }

    pub fn check_cancelled(&self) -> Result<()> {
        self.guard.cancel.borrow().check()
    }

    /// From now on this token stops the work, in place of the one before.
    pub fn obey(&self, cancel: &Cancel) {
        self.guard.cancel.replace(cancel.clone());
    }

    /// Notes a script's error and goes on, if that is wanted now. Within a script's own question it never is.
    #[cold]
    pub fn forgive(&self, error: Error, viewer: Viewer, rule: Option<usize>) -> Result<()> {
        if !self.faults.is_forgiving() || !error.is_scripts_fault() || self.guard.is_script_running() {
            return Err(error);
        }
        self.faults.note(Fault { error, viewer, rule });
        Ok(())
    }

    /// As `forgive`, for a script that was judging one form of a move. One that runs away would do so for every form.
    #[cold]
    pub fn forgive_move<T: Default>(&self, error: Error, rule: usize) -> Result<T> {
        if error.is_runaway() {
            return Err(error);
        }
        self.forgive(error, Some(self.judge()), Some(rule))?;
        Ok(T::default())
    }

    /// Starts the limits afresh for a new piece of work, unless it is part of a script's own.
    #[inline]
    pub fn begin_work(&self) {
        if self.guard.begin() {
            self.recover();
        }
    }

    /// Gives long work a new deadline, unless it has passed the last one or has been cancelled.
    pub fn renew_deadline(&self) -> Result<()> {
        self.check_deadline()?;
        self.begin_work();
        self.check_cancelled()
    }

    /// Goes back to normal after a script has been stopped.
    #[cold]
    fn recover(&self) {
        let has_hit_limit = self.guard.stand_down();
        self.watch();
        if has_hit_limit && self.is_loaded() {
            self.vm.forget_from(Tag::Piece, self.state().pieces.count());
            self.vm.forget_from(Tag::Table, self.state().vars.table_count());
            self.vm.collect_garbage();
        }
    }

    /// Fails if the script's time is up. From then on its every instruction fails too, so `pcall` cannot carry on.
    #[inline(always)]
    pub fn check_deadline(&self) -> Result<()> {
        if self.guard.bell.has_rung() || self.guard.has_stopped() { self.look_at_clock() } else { Ok(()) }
    }

    #[cold]
    fn look_at_clock(&self) -> Result<()> {
        self.guard.look();
        self.watch();
        self.guard.stop_error().map_or(Ok(()), Err)
    }

    /// Whether the mover is to do without one of the declared moves.
    pub fn is_banned(&self, rule: usize) -> bool {
        self.ban.get().is_some_and(|ban| ban.rule == rule && ban.players.contains(self.state().order.player()))
    }

    /// Runs `work` with Lua's instructions counted by the meter.
    pub fn metering<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_running = self.meter.is_running.replace(true);
        self.resume_meter();
        let result = work();
        self.meter.is_running.set(was_running);
        self.watch();
        result
    }

    pub fn set_replaying(&self, is_replaying: bool) {
        self.guard.set_replaying(is_replaying);
    }

    /// The line that is running: the innermost of a user's own, or else the innermost of all.
    pub(super) fn running_place(&self) -> Option<Place> {
        let places = self.files.places_of(self.vm.running_lines(usize::MAX));
        places.iter().find(|place| !self.files.is_bundled(place)).or(places.first()).cloned()
    }
}
