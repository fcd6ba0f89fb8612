//! What scripts say of a position, a cell or a kind of piece, for people to read.

use crate::base::{Error, Result, text};
use crate::board::Cell;
use crate::rules::Callback;
use crate::script::Runtime;
use crate::state::{Kind, Seat, Viewer};

#[derive(Clone, Copy)]
pub struct Remarks<'a>(pub(super) &'a Runtime);

impl Remarks<'_> {
    /// What the `status` hooks tell a viewer.
    pub fn status(self, viewer: Viewer) -> Result<Vec<String>> {
        let lines = |hook: &Callback| match viewer {
            Some(Seat::WATCHER) => self.status_for_watchers(hook),
            _ => self.0.lines(hook, viewer, &[viewer.into()]),
        };
        self.of_each(&self.0.rules().hooks.status, viewer, lines)
    }

    /// What the `describe` hooks tell a viewer about a cell.
    pub fn describe(self, viewer: Viewer, cell: Cell) -> Result<Vec<String>> {
        self.of_each(&self.0.rules().hooks.describe, viewer, |hook| self.0.lines(hook, viewer, &[cell.into()]))
    }

    /// What the `explain` hooks tell a viewer about a kind of piece.
    pub fn explain(self, viewer: Viewer, kind: &Kind) -> Result<Vec<String>> {
        let lines = |hook: &Callback| self.0.lines(hook, viewer, &[kind.name.as_str().into()]);
        self.of_each(&self.0.rules().hooks.explain, viewer, lines)
    }

    /// Scripts know only seats, so a hook is asked about each in turn, through a watcher's eyes, and what it says of
    /// them all is kept. One that may have failed for want of a seat's secret says nothing.
    fn status_for_watchers(self, hook: &Callback) -> Result<Vec<String>> {
        let about = |seat: Seat| self.0.lines(hook, Some(Seat::WATCHER), &[seat.into()]);
        let lists = self.0.schema().all_seats().iter().map(about).collect::<Result<Vec<_>>>();
        match lists {
            Err(_) if self.0.rules().has_secrets => Ok(Vec::new()),
            lists => lists.map(text::common),
        }
    }

    /// Where a hook's error is forgiven, one line says that its own are missing.
    fn of_each(
        self,
        hooks: &[Callback],
        viewer: Viewer,
        lines_of: impl Fn(&Callback) -> Result<Vec<String>>,
    ) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for hook in hooks {
            let excuse = |error: Error| {
                self.0.forgive(error, viewer, None)?;
                Ok(vec![format!("error: a line is missing here, since a script has failed ({})", hook.label)])
            };
            lines.extend(lines_of(hook).or_else(excuse)?);
        }
        Ok(lines)
    }
}
