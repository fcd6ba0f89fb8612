//! What scripts say to the players, and what they print for their author.

use std::cell::RefCell;

use crate::state::{Event, Seat};

const MOST_PRINTED_LINES: usize = 200;

/// Each list is `None` while nobody will read it, and then its texts are not even made.
pub struct Output {
    events: RefCell<Option<Vec<Event>>>,
    printed: RefCell<Option<Vec<String>>>,
}

impl Output {
    pub(in crate::script) fn new() -> Self {
        Self { events: RefCell::new(None), printed: RefCell::new(Some(Vec::new())) }
    }

    /// Runs `work`, and collects what is said meanwhile.
    pub fn listening<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Event>) {
        self.events.replace(Some(Vec::new()));
        let result = work();
        (result, self.events.take().unwrap_or_default())
    }

    /// Runs `work` with nothing said or printed.
    #[inline]
    pub fn silently<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.events.borrow().is_none() && self.printed.borrow().is_none() {
            return work();
        }
        let events = self.events.take();
        let printed = self.printed.take();
        let result = work();
        self.events.replace(events);
        self.printed.replace(printed);
        result
    }

    /// How many things have been said, if anybody is listening.
    pub fn said(&self) -> Option<usize> {
        self.events.borrow().as_ref().map(Vec::len)
    }

    pub fn say(&self, event: impl FnOnce() -> Event) {
        if let Some(events) = self.events.borrow_mut().as_mut() {
            events.push(event());
        }
    }

    /// Keeps all but the first `earlier` things said from everybody but the seat that made a secret move.
    pub fn confine_to(&self, mover: Seat, earlier: usize) {
        for event in self.events.borrow_mut().iter_mut().flatten().skip(earlier) {
            event.confine_to(mover);
        }
    }

    pub(in crate::script) fn print(&self, line: impl FnOnce() -> String) {
        match self.printed.borrow_mut().as_mut() {
            Some(lines) if lines.len() < MOST_PRINTED_LINES => lines.push(line()),
            Some(lines) if lines.len() == MOST_PRINTED_LINES => {
                lines.push("(further printed lines are left out)".into())
            }
            _ => {}
        }
    }

    /// What has been printed since this was last asked.
    pub fn take_printed(&self) -> Vec<String> {
        self.printed.borrow_mut().as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// From now on `print` does nothing.
    pub fn stop_printing(&self) {
        self.printed.take();
    }
}
