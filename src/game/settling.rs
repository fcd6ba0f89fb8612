//! What follows a change to the board: pieces fall, hooks hear of them, and the game's end is tested.

use super::Engine;
use super::turns::{MOST_STEPS, endless};
use crate::base::Result;

impl Engine {
    /// Fires `enter` for each piece that has arrived and is still there.
    pub(super) fn greet_arrivals(&self) -> Result<()> {
        let hooks = &self.rules().hooks.enter;
        for index in (0..).take_while(|_| !hooks.is_empty()) {
            let Some((piece, cell)) = self.state().traces.arrivals.get(index).copied() else { break };
            if index > MOST_STEPS + self.schema().grid.area() {
                return Err(endless("pieces entered cells", &[hooks]));
            }
            for hook in hooks.iter().take_while(|_| self.state().piece(piece).cell == Some(cell)) {
                self.run(hook, &[piece.into(), cell.into()])?;
            }
        }
        self.state_mut().traces.arrivals.clear();
        Ok(())
    }

    fn see_off_departures(&self) -> Result<()> {
        let hooks = &self.rules().hooks.leave;
        for index in 0.. {
            let Some((piece, seat)) = self.state().traces.departures.get(index).copied() else { break };
            if index > MOST_STEPS + self.schema().grid.area() {
                return Err(endless("pieces left", &[hooks]));
            }
            self.run_all(hooks, &[piece.into(), seat.into()])?;
        }
        self.state_mut().traces.departures.clear();
        Ok(())
    }

    #[inline(never)]
    fn settle(&self) -> Result<()> {
        let hooks = &self.rules().hooks;
        for _ in 0..MOST_STEPS {
            self.greet_arrivals()?;
            self.see_off_departures()?;
            self.state_mut().let_fall();
            if self.state().traces.arrivals.is_empty() {
                return Ok(());
            }
        }
        Err(endless("pieces moved", &[&hooks.enter, &hooks.leave]))
    }

    /// Lets the board settle, and tests the game's end.
    #[inline(always)]
    pub(super) fn judge(&self) -> Result<()> {
        let hooks = &self.rules().hooks;
        if hooks.enter.is_empty() && (hooks.leave.is_empty() || self.state().traces.departures.is_empty()) {
            self.state_mut().let_fall();
        } else {
            self.settle()?;
        }
        self.test_goals()?;
        self.run_all(&hooks.ending, &[])?;
        self.state_mut().now.turn.unjudged = false;
        Ok(())
    }
}
