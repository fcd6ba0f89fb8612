//! What each step of a game showed to each seat.

use super::Engine;
use crate::base::Result;
use crate::lua::Event;
use crate::moves::ArgSpec;
use crate::state::{Arg, Cell, Move, Seat, SeatSet, Viewer};

/// One step, in the words that each reader gets.
#[derive(Clone)]
pub struct Entry {
    /// `None` for a sandbox command or a change of rules.
    pub seat: Option<Seat>,
    pub text: Event,
    pub events: Vec<Event>,
    /// The cells that a move names, each with who is shown it.
    pub cells: Vec<(Cell, SeatSet)>,
}

/// One step as one viewer knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub seat: Option<Seat>,
    /// `None` for what happened before the first step that the viewer knows of.
    pub text: Option<String>,
    pub events: Vec<String>,
}

/// What a viewer knows of some steps. What a secret step set off in public goes with the step before it.
pub fn lines<'a>(entries: impl IntoIterator<Item = &'a Entry>, viewer: Viewer) -> Vec<LogLine> {
    let mut lines: Vec<LogLine> = Vec::new();
    for entry in entries {
        let events: Vec<String> =
            entry.events.iter().filter_map(|event| event.text(viewer)).map(String::from).collect();
        match (entry.text.text(viewer), lines.last_mut()) {
            (Some(text), _) => lines.push(LogLine { seat: entry.seat, text: Some(text.into()), events }),
            (None, Some(last)) => last.events.extend(events),
            (None, None) if events.is_empty() => {}
            (None, None) => lines.push(LogLine { seat: None, text: None, events }),
        }
    }
    lines
}

impl Engine {
    /// Runs a step, and collects what it says.
    pub(super) fn narrate(&self, seat: Option<Seat>, text: Event, step: impl FnOnce() -> Result<()>) -> Result<Entry> {
        self.events.replace(Some(Vec::new()));
        let result = step();
        let events = self.events.take().unwrap_or_default();
        self.current.set(None);
        result.map(|()| Entry { seat, text, events, cells: Vec::new() })
    }

    /// Makes a legal move, and tells of it. A game in which the next seat cannot move at all is over.
    pub fn play_aloud(&self, action: &Move) -> Result<Entry> {
        let (rules, schema, mover) = (self.rules(), self.schema(), self.state().turn().mover);
        let (rule, own) = (rules.rule(action), SeatSet::of(Some(mover)));
        let audience = |spec: &ArgSpec, arg: Arg| -> SeatSet {
            let sees = |seat| {
                !rule.secret && !spec.secret && arg.cell().is_none_or(|cell| self.state().sees_cell(Some(seat), cell))
            };
            schema.all_seats().iter().filter(|&seat| sees(seat)).collect::<SeatSet>().union(own)
        };
        let cells: Vec<_> = rule
            .args
            .iter()
            .zip(action.args())
            .filter_map(|(rule, &arg)| Some((arg.cell()?, audience(&rule.spec, arg))))
            .collect();
        let is_foggy = self.state().is_foggy(Some(mover)) && rule.special.is_none() && !cells.is_empty();
        let text = Event::for_each_viewer(schema, |viewer| match own.admits(viewer) {
            true => Some(rules.spell(schema, action)),
            false if rule.secret => None,
            false if is_foggy && cells.iter().all(|(_, seats)| !seats.admits(viewer)) => Some("?".into()),
            false => Some(rules.spell_hiding(schema, action, |spec, arg| !audience(spec, arg).admits(viewer))),
        });
        let entry = self.narrate(Some(mover), text, || self.play(action).and_then(|()| self.settle_stalemate()))?;
        Ok(Entry { cells, ..entry })
    }

    pub(super) fn settle_stalemate(&self) -> Result<()> {
        if self.is_over() || self.has_move(|_| true)? { Ok(()) } else { self.end_stalemate() }
    }
}
