//! A preparation's moves as they have been made on a copy of the recorded position. It is kept from one line to the
//! next, so a further move costs the same however many came before.

use super::preparation::{self, Line, Preparation};
use super::{MovesSeen, Stamp};
use crate::base::{Error, Result};
use crate::engine::{Engine, Entry, MadeStep};
use crate::state::{Checkpoint, Move, Seat, State};

pub struct PreparedMove {
    before: Checkpoint,
    pub entry: Entry,
    pub seen: MovesSeen,
}

pub struct OpenPreparation {
    pub preparation: Preparation,
    pub sketch: Sketch,
    /// The position that the sketch's has taken the place of.
    pub recorded: State,
}

/// Each method is given an engine that has the copy in place of the recorded position.
pub struct Sketch {
    pub seat: Seat,
    /// That of the record which it was copied from.
    pub stamp: Stamp,
    seen_at_first: MovesSeen,
    /// The lines that have been made, and their moves.
    lines: Vec<Line>,
    pub moves: Vec<PreparedMove>,
}

impl Sketch {
    pub fn new(seat: Seat, stamp: Stamp, seen_at_first: MovesSeen) -> Self {
        Self { seat, stamp, seen_at_first, lines: Vec::new(), moves: Vec::new() }
    }

    /// The moves that follow its first so many lines.
    pub fn moves_after(&self, lines: usize) -> &[PreparedMove] {
        let earlier: usize = self.lines.iter().take(lines).map(|line| line.len()).sum();
        &self.moves[earlier..]
    }

    /// Makes and takes back moves until it has these lines. If one of them fails, it has those before that.
    pub fn follow(&mut self, engine: &Engine, lines: &[Line]) -> Result<(), (usize, Error)> {
        let shared = preparation::shared_lines(&self.lines, lines);
        self.keep_moves(engine, self.moves.len() - self.moves_after(shared).len());
        self.lines.truncate(shared);
        for (index, line) in lines.iter().enumerate().skip(shared) {
            let make_line = |sketch: &mut Self| {
                for spelt in line.iter() {
                    sketch.add(make_again(engine, spelt)?);
                }
                Ok(())
            };
            self.all_or_none(engine, make_line).map_err(|error| (index, error))?;
            self.lines.push(line.clone());
        }
        Ok(())
    }

    /// Adds all of these moves to the preparation that it follows or, if one fails, none.
    pub fn extend(&mut self, engine: &Engine, preparation: &mut Preparation, moves: &[Move]) -> Result<()> {
        let mut line = Vec::new();
        let mut last = preparation.last.clone();
        self.all_or_none(engine, |sketch| {
            for action in moves {
                if last.is_some() {
                    return Err(Error::refused("your turn in this phase is over"));
                }
                engine.moves().insist_on(action)?;
                let spelt = engine.reader().spell(action);
                if sketch.make_unless_last(engine, action)? { line.push(spelt) } else { last = Some(spelt) }
            }
            Ok(())
        })?;
        if !line.is_empty() {
            self.lines.push(line.into());
            preparation.lines.clone_from(&self.lines);
        }
        preparation.last = last;
        preparation.complaint = None;
        Ok(())
    }

    /// Says whether it is made. The move that ends the seat's turn would begin the next turn, or even the next phase.
    fn make_unless_last(&mut self, engine: &Engine, action: &Move) -> Result<bool> {
        if !engine.rules().rule(action).free {
            return Ok(false);
        }
        let made = engine.steps().play(action, &[])?;
        if made.before.turn().is_ended_by(engine.state().turn()) {
            engine.steps().undo(made.before);
            return Ok(false);
        }
        self.add(made);
        Ok(true)
    }

    fn add(&mut self, MadeStep { before, entry, .. }: MadeStep) {
        let mut seen = self.moves.last().map_or(self.seen_at_first, |last| last.seen);
        seen.note(entry.is_secret, self.seat);
        self.moves.push(PreparedMove { before, entry, seen });
    }

    fn all_or_none(&mut self, engine: &Engine, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let count = self.moves.len();
        work(self).inspect_err(|_| self.keep_moves(engine, count))
    }

    fn keep_moves(&mut self, engine: &Engine, count: usize) {
        if let Some(first_to_go) = self.moves.get(count) {
            engine.steps().undo(first_to_go.before);
        }
        self.moves.truncate(count);
    }
}

/// What scripts print was seen the first time.
pub fn make_again(engine: &Engine, spelt: &str) -> Result<MadeStep> {
    engine.silently(|| engine.steps().play(&engine.reader().read_move(spelt)?, &[]))
}
