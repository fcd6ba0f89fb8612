//! The Lua side: running scripts as guests, reading what they declare, and asking them what is legal.

pub mod api;
mod bind;
mod callbacks;
mod console;
mod convert;
mod declare;
mod draw;
mod failure;
mod guard;
mod legality;
mod load;
mod raw;
mod rules;
mod show;
mod upvalues;

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::rc::Rc;
use std::time::Duration;

pub use raw::Out;
pub use rules::*;
use rustc_hash::FxHashMap;

use crate::base::Error;
use crate::state::{Generator, MOST_SEATS, Move, Schema, Seat, State, Viewer};
use crate::variant::Source;

/// A Lua interpreter with one variant's scripts loaded, and the position that they act on.
pub struct Host {
    vm: raw::Vm,
    guard: guard::Guard,
    files: RefCell<Vec<Source>>,
    prelude: OnceCell<load::Prelude>,
    loading: RefCell<Option<load::Loading>>,
    world: OnceCell<World>,
    stance: Cell<Stance>,
    /// The move being judged or made, and by whom.
    pub current: Cell<Option<(Move, Seat)>>,
    /// Whether a sandbox command is running, which fires no hooks.
    pub is_sandboxed: Cell<bool>,
    /// The last legal move found for each seat: the first to try when asking whether it has one.
    witnesses: [Cell<Option<Move>>; MOST_SEATS],
    published_mover: Cell<Option<Seat>>,
    /// What scripts have said during this move; `None` when nobody will read it.
    pub events: RefCell<Option<Vec<Event>>>,
    /// What scripts have printed; `None` when nobody will read it.
    pub printed: RefCell<Option<Vec<String>>>,
    /// The dice of `Power::Advise`.
    pub advice_dice: RefCell<Generator>,
    /// The time spent in each callback, when that is being measured.
    pub timings: RefCell<Option<FxHashMap<String, Duration>>>,
    /// The error that a binding last raised, which Lua carries only as its message.
    raised: RefCell<Option<Error>>,
    last_line: RefCell<Option<(String, usize)>>,
}

struct World {
    schema: Rc<Schema>,
    rules: Rules,
    state: RefCell<State>,
    /// What `game`'s metatable is while each seat is the mover.
    game_metatables: Vec<raw::Kept>,
}

/// What the running script may do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Power {
    Act,
    Look,
    /// Look, and roll dice that are not the game's.
    Advise,
}

#[derive(Clone, Copy)]
struct Stance {
    power: Power,
    viewer: Viewer,
    /// The seat whose moves are being judged as if its turn were starting.
    supposed: Option<Seat>,
}

/// One thing that a script said, in the words that each reader gets.
#[derive(Clone)]
pub struct Event {
    /// For each seat, then for the referee.
    texts: Vec<Option<Rc<str>>>,
    /// Whether it was told to one seat, rather than said to all.
    pub is_private: bool,
}

impl Event {
    pub fn for_each_viewer(schema: &Schema, mut text: impl FnMut(Viewer) -> Option<String>) -> Self {
        let viewers = schema.all_seats().iter().map(Some).chain([None]);
        Self { texts: viewers.map(|viewer| text(viewer).map(Rc::from)).collect(), is_private: false }
    }

    /// Keeps what a secret move says to all from all but its mover.
    pub fn confine_to(&mut self, mover: Seat) {
        let seats = self.texts.len() - 1;
        (0..seats).filter(|&seat| !self.is_private && seat != mover.index()).for_each(|seat| self.texts[seat] = None);
    }

    pub fn text(&self, viewer: Viewer) -> Option<&str> {
        self.texts[viewer.map_or(self.texts.len() - 1, Seat::index)].as_deref()
    }
}

impl Host {
    fn is_loaded(&self) -> bool {
        self.world.get().is_some()
    }

    #[inline]
    fn world(&self) -> &World {
        self.world.get().expect("scripts get no game until they are loaded")
    }

    #[inline]
    pub fn schema(&self) -> &Rc<Schema> {
        &self.world().schema
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.world().rules
    }

    /// Never hold this while calling a script.
    #[inline]
    pub fn state(&self) -> Ref<'_, State> {
        self.world().state.borrow()
    }

    #[inline]
    pub fn state_mut(&self) -> RefMut<'_, State> {
        self.world().state.borrow_mut()
    }

    /// Runs `work` with scripts limited to a viewer's knowledge, and unable to change anything.
    #[inline]
    pub fn looking<T>(&self, viewer: Viewer, power: Power, work: impl FnOnce() -> T) -> T {
        self.standing(Stance { power, viewer, ..self.stance.get() }, work)
    }

    #[inline]
    fn standing<T>(&self, stance: Stance, work: impl FnOnce() -> T) -> T {
        let before = self.stance.replace(stance);
        let result = work();
        self.stance.set(before);
        result
    }

    /// The seat that scripts know as `game.mover`.
    #[inline]
    fn mover(&self) -> Seat {
        self.stance.get().supposed.unwrap_or_else(|| self.state().turn().mover)
    }

    /// Adds an event of the core's own.
    pub fn announce(&self, text: impl FnMut(Viewer) -> Option<String>) {
        if let Some(events) = self.events.borrow_mut().as_mut() {
            events.push(Event::for_each_viewer(self.schema(), text));
        }
    }
}
