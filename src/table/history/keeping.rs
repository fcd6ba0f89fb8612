//! Where a table keeps its games, and how that has gone.

use std::time::{Duration, Instant};

use crate::base::{Error, Result};
use crate::record::{Game, Store};

const BETWEEN_UNHURRIED_SAVES: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Keeping {
    /// Pipes and scenarios have none.
    pub store: Option<Store>,
    /// Why the game on the disk is behind, for as long as it is.
    pub failure: Option<Error>,
    is_failure_told: bool,
    last_try: Option<Instant>,
}

impl Keeping {
    /// For work that must not go on unless the game is on the disk.
    pub(in crate::table) fn insist(&mut self, game: &Game) -> Result<()> {
        self.write(game).map_err(|error| error.context("the game cannot be kept for `resume`"))
    }

    /// The game goes on even if this fails.
    pub(in crate::table) fn keep(&mut self, game: &Game) {
        if let Err(error) = self.write(game) {
            self.failure = Some(error.context("the game is not being kept for `resume`"));
        }
    }

    fn write(&mut self, game: &Game) -> Result<()> {
        let Some(store) = &mut self.store else { return Ok(()) };
        self.last_try = Some(Instant::now());
        store.keep(game)?;
        self.failure = None;
        self.is_failure_told = false;
        Ok(())
    }

    /// Whether enough time has passed to save again, while bots play on.
    pub(super) fn is_due(&self) -> bool {
        self.last_try.is_none_or(|then| then.elapsed() > BETWEEN_UNHURRIED_SAVES)
    }

    /// Of several failures in a row, only the first is told.
    pub(in crate::table) fn take_new_failure(&mut self) -> Option<Error> {
        let failure = self.failure.clone()?;
        (!std::mem::replace(&mut self.is_failure_told, true)).then_some(failure)
    }
}
