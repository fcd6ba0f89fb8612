//! A variant, loaded and ready to play. It keeps no history, so bots and benchmarks use it directly.

use std::cell::Cell;
use std::ops::Deref;
use std::path::Path;
use std::rc::Rc;

use crate::base::{Place, Result};
use crate::lua::{Host, MoveRule};
use crate::state::{Checkpoint, Generator, MOST_SEATS, Roll, Seat, State, mix};
use crate::variant::{Library, Recipe, Source, Variant};

/// A variant with the text of every file that it uses, so that it can be loaded again whatever becomes of the files.
#[derive(Clone)]
pub struct Edition {
    pub recipe: Recipe,
    pub sources: Vec<Source>,
}

impl Edition {
    pub(super) fn files(&self) -> impl Iterator<Item = (String, Place)> {
        self.sources.iter().map(|source| (source.key.clone(), source.place.clone()))
    }
}

pub struct Engine {
    host: Rc<Host>,
    pub variant: Variant,
    pub edition: Edition,
    /// The position before `setup`, and the one after it if that is the same for every seed.
    blank: Checkpoint,
    fixed_start: Cell<Option<Checkpoint>>,
}

impl Deref for Engine {
    type Target = Host;

    #[inline]
    fn deref(&self) -> &Host {
        &self.host
    }
}

impl Engine {
    /// Loads the files as they are now. Paths are relative to `base`.
    pub fn load(recipe: &Recipe, base: &Path) -> Result<Self> {
        Self::from_library(recipe, Library::new(base))
    }

    pub fn of_edition(edition: &Edition) -> Result<Self> {
        Ok(Self { edition: edition.clone(), ..Self::from_library(&edition.recipe, Library::of(edition.files()))? })
    }

    pub(super) fn from_library(recipe: &Recipe, mut library: Library) -> Result<Self> {
        let variant = Variant::resolve(recipe, &library)?;
        let host = Host::load(&variant, &mut library, 0)?;
        let blank = host.state().checkpoint();
        Ok(Self {
            host,
            variant,
            edition: Edition { recipe: recipe.clone(), sources: library.used() },
            blank,
            fixed_start: Cell::new(None),
        })
    }

    /// Begins a game, whatever was played before.
    pub fn start(&self, seed: u64) -> Result<()> {
        let Some(start) = self.fixed_start.get() else {
            self.start_with(seed, &[])?;
            let state = self.state();
            self.fixed_start.set(state.traces.rolls.is_empty().then(|| state.checkpoint()));
            return Ok(());
        };
        let mut state = self.state_mut();
        state.roll_back(start);
        state.reseed(seed);
        Ok(())
    }

    /// Begins a game whose first chance outcomes are given.
    pub(super) fn start_with(&self, seed: u64, rolls: &[Roll]) -> Result<()> {
        self.fixed_start.set(None);
        self.state_mut().roll_back(self.blank);
        self.state_mut().reseed(seed);
        self.state_mut().expect_rolls(rolls);
        self.set_up()
    }

    /// Runs `work` on another position, with the true one out of reach and nothing said or printed.
    pub fn imagining<T>(&self, position: State, work: impl FnOnce() -> T) -> T {
        let truth = std::mem::replace(&mut *self.state_mut(), position);
        let (events, printed) = (self.events.take(), self.printed.take());
        let result = work();
        self.events.replace(events);
        self.printed.replace(printed);
        *self.state_mut() = truth;
        result
    }

    /// Runs `work`, and undoes whatever it does.
    pub fn trying<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.state().checkpoint();
        let result = work();
        self.state_mut().roll_back(before);
        result
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.state().turn().over
    }

    #[inline]
    pub fn to_move(&self) -> Option<Seat> {
        let state = self.state();
        (!state.turn().over).then_some(state.turn().mover)
    }

    /// `black wins: 4 in a line`, once the game is over.
    pub fn outcome(&self) -> Option<String> {
        let state = self.state();
        let verdict = state.verdict().filter(|_| state.turn().over)?;
        let winners: Vec<&str> = verdict.winners.iter().map(|seat| &*state.schema.seat(seat).title).collect();
        Some(match winners[..] {
            [] => format!("the game is a draw: {}", verdict.reason),
            [winner] => format!("{winner} wins: {}", verdict.reason),
            _ => format!("{} win: {}", winners.join(" and "), verdict.reason),
        })
    }
}

/// How many moves each seat knows to have been made. Bots' dice come from this, and so give no secret away.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    public: u64,
    secret: [u32; MOST_SEATS],
}

impl Seen {
    pub fn note(&mut self, rule: &MoveRule, mover: Seat) {
        if rule.secret { self.secret[mover.index()] += 1 } else { self.public += 1 }
    }

    pub fn dice(&self, seed: u64, seat: Seat) -> Generator {
        Generator::new(mix(&[!seed, seat.0.into(), self.public, self.secret[seat.index()].into()]))
    }
}
