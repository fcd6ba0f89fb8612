//! Moves that seats make side by side, in an independent phase. Each seat's moves wait in a preparation until the seat
//! has finished and its turn has come, so the record is the same as if the seats had taken turns.
//!
//! While a preparation is open the game stands as its seat should see it: it is that seat's turn, and its moves are
//! made.

use super::Game;
use super::game::PlayedStep;
use super::preparation::Preparation;
use super::sketch::{self, OpenPreparation, PreparedMove, Sketch};
use crate::base::{Error, Result};
use crate::engine::Entry;
use crate::state::{Move, PhaseId, Seat, SeatSet, State};

/// A person's moves are refused after so many, since a page is sent them all with each update.
const MOST_MOVES: usize = 2000;

impl Game {
    /// The seats whose moves in the present phase are yet to be recorded, if it is an independent one.
    pub fn independent_movers(&self) -> SeatSet {
        self.engine().state().order.independent_movers(self.engine().schema())
    }

    /// What a seat's preparation for a phase is known by.
    fn blank_preparation(&self, seat: Seat, phase: PhaseId) -> Preparation {
        let schema = self.engine().schema();
        Preparation {
            seat: schema.seat(seat).name.clone(),
            phase: schema.phase(phase).name.clone(),
            ..Preparation::default()
        }
    }

    /// A seat's preparation for the present phase, unless that is open.
    pub fn preparation_of(&self, seat: Seat) -> Option<&Preparation> {
        let blank = self.blank_preparation(seat, self.phase());
        self.preparations.iter().find(|preparation| preparation.has_place_of(&blank))
    }

    /// Whether a preparation's seat has made its moves in this game too, be they recorded or still prepared.
    pub(super) fn has_moves_of(&self, preparation: &Preparation) -> bool {
        let is_its_seat = |seat: Seat| self.engine().schema().seat(seat).name == preparation.seat;
        let recorded = self.transcript().zip(self.movers()).filter(|(_, mover)| mover.is_some_and(is_its_seat));
        let prepared =
            self.preparations.iter().filter(|own| own.has_place_of(preparation)).flat_map(Preparation::moves);
        let made: Vec<&str> = recorded.map(|(spelt, _)| spelt).chain(prepared).collect();
        let wanted: Vec<&str> = preparation.moves().collect();
        wanted.is_empty() || made.windows(wanted.len()).any(|moves| moves == wanted)
    }

    fn phase(&self) -> PhaseId {
        self.engine().state().turn().phase
    }

    fn take_preparation(&mut self, seat: Seat, phase: PhaseId) -> Preparation {
        let blank = self.blank_preparation(seat, phase);
        let index = self.preparations.iter().position(|preparation| preparation.has_place_of(&blank));
        index.map_or(blank, |index| self.preparations.remove(index))
    }

    fn keep_preparation(&mut self, preparation: Preparation) {
        if preparation.has_moves() || preparation.complaint.is_some() {
            self.preparations.push(preparation);
            self.preparations.sort_by(Preparation::in_order);
        }
    }

    /// The seats that the game is waiting for, if it takes independent moves at once.
    pub fn awaited(&self) -> SeatSet {
        let is_unfinished =
            |&seat: &Seat| self.preparation_of(seat).is_none_or(|preparation| preparation.last.is_none());
        let unfinished: SeatSet = self.independent_movers().iter().filter(is_unfinished).collect();
        unfinished.union(SeatSet::of(self.engine().to_move()))
    }

    /// Says whether the seat has a preparation to open, which it has in an independent phase until its moves are
    /// recorded.
    pub fn open_preparation(&mut self, seat: Seat) -> bool {
        if self.open_preparation.is_some() || !self.independent_movers().contains(seat) {
            return false;
        }
        let mut preparation = self.take_preparation(seat, self.phase());
        let (mut sketch, position) = self.take_sketch(seat);
        let recorded = self.engine().replace_state(position);
        self.engine().steps().lend_turn(seat);
        if let Err((index, error)) = sketch.follow(self.engine(), &preparation.lines) {
            self.cut_short(&mut preparation, index, error);
        }
        if preparation.last.is_some() {
            self.engine().steps().lend_turn(recorded.turn().mover);
        }
        self.open_preparation = Some(OpenPreparation { preparation, sketch, recorded });
        true
    }

    fn take_sketch(&mut self, seat: Seat) -> (Sketch, State) {
        let stamp = self.stamp();
        self.sketches.retain(|(sketch, _)| sketch.stamp == stamp);
        match self.sketches.iter().position(|(sketch, _)| sketch.seat == seat) {
            Some(index) => self.sketches.remove(index),
            None => (Sketch::new(seat, stamp, self.moves_seen()), self.engine().state().clone()),
        }
    }

    /// Goes back to the game as it is recorded.
    pub fn close_preparation(&mut self) {
        if let Some(OpenPreparation { preparation, sketch, recorded }) = self.open_preparation.take() {
            let position = self.engine().replace_state(recorded);
            self.sketches.push((sketch, position));
            self.keep_preparation(preparation);
        }
    }

    /// The preparation that is open.
    pub fn preparation(&self) -> Option<&Preparation> {
        self.open_preparation.as_ref().map(|open| &open.preparation)
    }

    /// Its moves, which count as steps while it is open.
    pub(super) fn prepared(&self) -> &[PreparedMove] {
        self.open_preparation.as_ref().map_or(&[], |open| &open.sketch.moves)
    }

    /// Adds all of these moves to the open preparation or, if one fails, none.
    pub(super) fn add_to_preparation(&mut self, moves: &[Move]) -> Result<()> {
        let engine = &self.engines[self.engines.len() - 1];
        let Some(OpenPreparation { preparation, sketch, .. }) = &mut self.open_preparation else { return Ok(()) };
        let player = &engine.schema().seat(engine.state().order.seating().player_in(sketch.seat)).name;
        let is_bots = self.bots.iter().any(|(began_in, _)| began_in == player);
        let further = moves.iter().filter(|action| engine.rules().rule(action).free).count();
        if !is_bots && sketch.moves.len() + further > MOST_MOVES {
            let advice = "`undo` takes some back";
            return Err(Error::limit(format!("a seat may make at most {MOST_MOVES} moves in this phase; {advice}")));
        }
        sketch.extend(engine, preparation, moves)
    }

    /// The moves that [`Self::undo_in_preparation`] would take back, but for one that ends the turn, which is not made
    /// yet.
    pub fn last_prepared(&mut self, seat: Seat, decisions: usize) -> Vec<Entry> {
        self.open_preparation(seat);
        let entries =
            self.open_preparation.as_ref().map_or(Vec::new(), |OpenPreparation { preparation, sketch, .. }| {
                let moves = sketch.moves_after(preparation.lines_left_without(decisions));
                moves.iter().map(|prepared| prepared.entry.clone()).collect()
            });
        self.close_preparation();
        entries
    }

    /// Takes back the last so many decisions in a seat's preparation.
    pub fn undo_in_preparation(&mut self, seat: Seat, decisions: usize) {
        let mut preparation = self.take_preparation(seat, self.phase());
        preparation.lines.truncate(preparation.lines_left_without(decisions));
        preparation.last = None;
        self.keep_preparation(preparation);
    }

    /// As `rewind_to`, but what these seats have done in an independent phase goes back to their preparations.
    pub fn rewind_into_preparations(&mut self, len: usize, seats: SeatSet) {
        let mut line = Vec::new();
        while self.len() > len {
            let played = &self.line[self.len()];
            let seat = self.preparer_of(played).filter(|&seat| seats.contains(seat));
            let step = self.tree[played.step].clone();
            let turn = *played.before.turn();
            let has_ended_turn = turn.is_ended_by(self.engine().state().turn());
            self.rewind_to(self.len() - 1);
            let Some(seat) = seat else { continue };
            let mut preparation = self.take_preparation(seat, turn.phase);
            if has_ended_turn {
                preparation.last = Some(step.text);
            } else {
                line.insert(0, step.text);
            }
            if !line.is_empty() && (!step.continues_line || self.len() == len) {
                preparation.lines.insert(0, std::mem::take(&mut line).into());
            }
            self.keep_preparation(preparation);
        }
    }

    /// Whose move a step is, if it is one that could have been prepared.
    fn preparer_of(&self, played: &PlayedStep) -> Option<Seat> {
        let is_move = !self.tree[played.step].is_command() && !played.entry.is_answer;
        played.entry.seat.filter(|_| is_move && self.engine().schema().phase(played.before.turn().phase).is_independent)
    }

    /// Puts the moves of a seat's unfinished turn back in its preparation, if some have been recorded already.
    pub fn reclaim_preparation(&mut self, seat: Seat) {
        if self.engine().to_move() != Some(seat) {
            return;
        }
        let is_own =
            |played: &&PlayedStep| played.before.turn().phase == self.phase() && self.preparer_of(played) == Some(seat);
        let own = self.line[1..].iter().rev().take_while(is_own).count();
        self.rewind_into_preparations(self.len() - own, SeatSet::of(Some(seat)));
    }

    /// Records the preparation of each seat whose turn has come. With `waits`, an unfinished one stays a preparation.
    pub fn record_preparations(&mut self, waits: bool) {
        while let Some(mover) = self.engine().to_move().filter(|_| !self.preparations.is_empty()) {
            let mut preparation = self.take_preparation(mover, self.phase());
            if !preparation.has_moves()
                || (waits && preparation.last.is_none() && !self.independent_movers().is_empty())
            {
                self.keep_preparation(preparation);
                break;
            }
            self.record_lines(&mut preparation);
            if let Some(last) = preparation.last.take()
                && let Err(error) = self.engine().reader().read_move(&last).and_then(|action| self.make(&action))
            {
                preparation.complaint = Some(self.complain(&last, error));
            }
            self.keep_preparation(Preparation { lines: Vec::new(), ..preparation });
        }
        let schema = self.engine().schema().clone();
        let turn = *self.engine().state().turn();
        let is_to_come = |preparation: &Preparation| {
            schema.phases[turn.home.into()..].iter().any(|phase| phase.name == preparation.phase)
        };
        // A seat that has resigned will want its preparation again, if that is undone.
        let is_set_aside =
            |preparation: &Preparation| turn.out.iter().any(|seat| schema.seat(seat).name == preparation.seat);
        self.preparations.retain(|preparation| is_to_come(preparation) || is_set_aside(preparation));
    }

    /// Makes a preparation's moves, but for its last.
    fn record_lines(&mut self, preparation: &mut Preparation) {
        for (index, line) in preparation.lines.iter().enumerate() {
            let before = self.len();
            let made = self.all_or_none(|game| game.record_line(line));
            self.join_steps_after(before);
            if let Err(error) = made {
                self.cut_short(preparation, index, error);
                return;
            }
        }
    }

    fn record_line(&mut self, line: &[String]) -> Result<()> {
        for spelt in line {
            let made = sketch::make_again(self.engine(), spelt)?;
            self.append_move(made);
        }
        Ok(())
    }

    /// If other rules or another seat's moves have made a line illegal, the preparation ends before that.
    fn cut_short(&mut self, preparation: &mut Preparation, line: usize, error: Error) {
        preparation.complaint = Some(self.complain(&preparation.lines[line][0], error));
        preparation.lines.truncate(line);
        preparation.last = None;
    }

    /// What the seat is told of a move that has failed.
    fn complain(&mut self, spelt: &str, error: Error) -> String {
        let reason = if error.is_refusal() { error.message() } else { "a script has failed" };
        let complaint = format!("your moves from `{spelt}` on are taken back: {reason}");
        self.preparation_failures.extend(Some(error).filter(|error| !error.is_refusal()));
        complaint
    }

    /// Why some of a seat's moves have been taken back.
    pub fn complaint_to(&self, seat: Seat) -> Option<String> {
        self.preparation().or(self.preparation_of(seat))?.complaint.clone()
    }
}
