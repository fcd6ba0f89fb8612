//! What scripts say of a position, a cell or a kind of piece, for people to read.

use serde::Serialize;

use crate::base::{Error, Result, text};
use crate::board::Cell;
use crate::rules::Callback;
use crate::script::{Highlight, Runtime, highlights};
use crate::state::{Kind, Move, Seat, Viewer};

/// A line beside the board.
#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum StatusLine {
    Plain(String),
    /// The shop's prices in short. A screen that has the full list leaves it out.
    PriceList(String),
}

impl StatusLine {
    pub fn text(&self) -> &str {
        let (Self::Plain(text) | Self::PriceList(text)) = self;
        text
    }

    pub fn is_price_list(&self) -> bool {
        matches!(self, Self::PriceList(_))
    }
}

#[derive(Clone, Copy)]
pub struct Remarks<'a>(pub(super) &'a Runtime);

impl Remarks<'_> {
    /// What the `status` hooks tell a viewer.
    pub fn status(self, viewer: Viewer) -> Result<Vec<StatusLine>> {
        let rules = self.0.rules();
        let price_list = rules.shop.as_ref().and_then(|shop| shop.price_list);
        let mut status = Vec::new();
        for hook in &rules.hooks.status {
            let lines = match viewer {
                Some(Seat::WATCHER) => self.status_for_watchers(hook),
                _ => self.0.lines(hook, viewer, &[viewer.into()]),
            };
            match lines {
                Ok(lines) if Some(hook.function) == price_list => {
                    status.extend(lines.into_iter().map(StatusLine::PriceList))
                }
                Ok(lines) => status.extend(lines.into_iter().map(StatusLine::Plain)),
                Err(error) => status.push(StatusLine::Plain(self.excuse(hook, viewer, error)?)),
            }
        }
        Ok(status)
    }

    /// What the `highlight` hooks mark for a viewer.
    pub fn highlights(self, viewer: Viewer) -> Result<Vec<Highlight>> {
        let mut found = Vec::new();
        for hook in &self.0.rules().hooks.highlight {
            found.extend(self.forgiven(viewer, highlights::of_hook(self.0, hook, viewer))?);
        }
        Ok(found)
    }

    /// The names of what the `tray` hooks lay out for a viewer.
    pub fn tray(self, viewer: Viewer) -> Result<Vec<String>> {
        let mut found = Vec::new();
        for hook in &self.0.rules().hooks.tray {
            found.extend(self.forgiven(viewer, self.0.lines(hook, viewer, &[]))?);
        }
        Ok(found)
    }

    /// The cells that a move says it puts at risk, if it says.
    pub fn area(self, viewer: Viewer, action: &Move) -> Result<Option<Vec<Cell>>> {
        let Some(area) = &self.0.rules().rule(action).area else { return Ok(None) };
        self.forgiven(viewer, highlights::of_area(self.0, area, action, viewer)).map(Some)
    }

    fn forgiven<T>(self, viewer: Viewer, result: Result<Vec<T>>) -> Result<Vec<T>> {
        result.or_else(|error| self.0.forgive(error, viewer, None).map(|()| Vec::new()))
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

    fn of_each(
        self,
        hooks: &[Callback],
        viewer: Viewer,
        lines_of: impl Fn(&Callback) -> Result<Vec<String>>,
    ) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for hook in hooks {
            match lines_of(hook) {
                Ok(own) => lines.extend(own),
                Err(error) => lines.push(self.excuse(hook, viewer, error)?),
            }
        }
        Ok(lines)
    }

    /// Where a hook's error is forgiven, one line says that its own are missing.
    fn excuse(self, hook: &Callback, viewer: Viewer, error: Error) -> Result<String> {
        self.0.forgive(error, viewer, None)?;
        Ok(format!("error: a line is missing here, since a script has failed ({})", hook.label))
    }
}
