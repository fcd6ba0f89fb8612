//! Moves that seats make side by side, in an independent phase. Each seat's wait in a draft until the seat has finished
//! and its turn has come, so the record is the same as if the seats had taken turns.
//!
//! While a draft is open the game stands as its seat should see it: it is that seat's turn, and its moves are made.

use super::Game;
use super::draft::Draft;
use super::game::Played;
use super::sketch::{self, DraftedMove, OpenDraft, Sketch};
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

    /// What a seat's draft for a phase is known by.
    fn blank_draft(&self, seat: Seat, phase: PhaseId) -> Draft {
        let schema = self.engine().schema();
        Draft { seat: schema.seat(seat).name.clone(), phase: schema.phase(phase).name.clone(), ..Draft::default() }
    }

    /// A seat's draft for the present phase, unless that is open.
    pub fn draft_of(&self, seat: Seat) -> Option<&Draft> {
        let blank = self.blank_draft(seat, self.phase());
        self.drafts.iter().find(|draft| draft.has_place_of(&blank))
    }

    /// Whether a draft's seat has made its moves in this game too, be they recorded or still drafted.
    pub(super) fn has_moves_of(&self, draft: &Draft) -> bool {
        let is_its_seat = |seat: Seat| self.engine().schema().seat(seat).name == draft.seat;
        let recorded = self.transcript().zip(self.movers()).filter(|(_, mover)| mover.is_some_and(is_its_seat));
        let drafted = self.drafts.iter().filter(|own| own.has_place_of(draft)).flat_map(Draft::moves);
        let made: Vec<&str> = recorded.map(|(spelt, _)| spelt).chain(drafted).collect();
        let wanted: Vec<&str> = draft.moves().collect();
        wanted.is_empty() || made.windows(wanted.len()).any(|moves| moves == wanted)
    }

    fn phase(&self) -> PhaseId {
        self.engine().state().turn().phase
    }

    fn take_draft(&mut self, seat: Seat, phase: PhaseId) -> Draft {
        let blank = self.blank_draft(seat, phase);
        let index = self.drafts.iter().position(|draft| draft.has_place_of(&blank));
        index.map_or(blank, |index| self.drafts.remove(index))
    }

    fn keep_draft(&mut self, draft: Draft) {
        if draft.has_moves() || draft.complaint.is_some() {
            self.drafts.push(draft);
            self.drafts.sort_by(Draft::in_order);
        }
    }

    /// The seats that the game is waiting for, if it takes independent moves at once.
    pub fn awaited(&self) -> SeatSet {
        let is_unfinished = |&seat: &Seat| self.draft_of(seat).is_none_or(|draft| draft.last.is_none());
        let unfinished: SeatSet = self.independent_movers().iter().filter(is_unfinished).collect();
        unfinished.union(SeatSet::of(self.engine().to_move()))
    }

    /// Says whether the seat has a draft to open, which it has in an independent phase until its moves are recorded.
    pub fn open_draft(&mut self, seat: Seat) -> bool {
        if self.open_draft.is_some() || !self.independent_movers().contains(seat) {
            return false;
        }
        let mut draft = self.take_draft(seat, self.phase());
        let (mut sketch, position) = self.take_sketch(seat);
        let recorded = self.engine().replace_state(position);
        self.engine().steps().lend_turn(seat);
        if let Err((index, error)) = sketch.follow(self.engine(), &draft.lines) {
            self.cut_short(&mut draft, index, error);
        }
        if draft.last.is_some() {
            self.engine().steps().lend_turn(recorded.turn().mover);
        }
        self.open_draft = Some(OpenDraft { draft, sketch, recorded });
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
    pub fn close_draft(&mut self) {
        if let Some(OpenDraft { draft, sketch, recorded }) = self.open_draft.take() {
            let position = self.engine().replace_state(recorded);
            self.sketches.push((sketch, position));
            self.keep_draft(draft);
        }
    }

    /// The draft that is open.
    pub fn draft(&self) -> Option<&Draft> {
        self.open_draft.as_ref().map(|open| &open.draft)
    }

    /// Its moves, which count as steps while it is open.
    pub(super) fn drafted(&self) -> &[DraftedMove] {
        self.open_draft.as_ref().map_or(&[], |open| &open.sketch.moves)
    }

    /// Adds all of these moves to the open draft or, if one fails, none.
    pub(super) fn add_to_draft(&mut self, moves: &[Move]) -> Result<()> {
        let engine = &self.engines[self.engines.len() - 1];
        let Some(OpenDraft { draft, sketch, .. }) = &mut self.open_draft else { return Ok(()) };
        let is_bots = self.bots.iter().any(|(seat, _)| *seat == draft.seat);
        let further = moves.iter().filter(|action| engine.rules().rule(action).free).count();
        if !is_bots && sketch.moves.len() + further > MOST_MOVES {
            let advice = "`undo` takes some back";
            return Err(Error::limit(format!("a seat may make at most {MOST_MOVES} moves in this phase; {advice}")));
        }
        sketch.extend(engine, draft, moves)
    }

    /// The moves that [`Self::undo_in_draft`] would take back, but for one that ends the turn, which is not made yet.
    pub fn last_drafted(&mut self, seat: Seat, decisions: usize) -> Vec<Entry> {
        self.open_draft(seat);
        let entries = self.open_draft.as_ref().map_or(Vec::new(), |OpenDraft { draft, sketch, .. }| {
            let moves = sketch.moves_after(draft.lines_left_without(decisions));
            moves.iter().map(|drafted| drafted.entry.clone()).collect()
        });
        self.close_draft();
        entries
    }

    /// Takes back the last so many decisions in a seat's draft.
    pub fn undo_in_draft(&mut self, seat: Seat, decisions: usize) {
        let mut draft = self.take_draft(seat, self.phase());
        draft.lines.truncate(draft.lines_left_without(decisions));
        draft.last = None;
        self.keep_draft(draft);
    }

    /// As `rewind_to`, but what these seats have done in an independent phase goes back to their drafts.
    pub fn rewind_into_drafts(&mut self, len: usize, seats: SeatSet) {
        let mut line = Vec::new();
        while self.len() > len {
            let played = &self.line[self.len()];
            let seat = self.drafter_of(played).filter(|&seat| seats.contains(seat));
            let step = self.tree[played.step].clone();
            let turn = *played.before.turn();
            let has_ended_turn = turn.is_ended_by(self.engine().state().turn());
            self.rewind_to(self.len() - 1);
            let Some(seat) = seat else { continue };
            let mut draft = self.take_draft(seat, turn.phase);
            if has_ended_turn {
                draft.last = Some(step.text);
            } else {
                line.insert(0, step.text);
            }
            if !line.is_empty() && (!step.continues_line || self.len() == len) {
                draft.lines.insert(0, std::mem::take(&mut line).into());
            }
            self.keep_draft(draft);
        }
    }

    /// Whose move a step is, if it is one that could have been drafted.
    fn drafter_of(&self, played: &Played) -> Option<Seat> {
        let is_move = !self.tree[played.step].is_command() && !played.entry.is_answer;
        played.entry.seat.filter(|_| is_move && self.engine().schema().phase(played.before.turn().phase).is_independent)
    }

    /// Puts the moves of a seat's unfinished turn back in its draft, if some have been recorded already.
    pub fn reclaim_draft(&mut self, seat: Seat) {
        if self.engine().to_move() != Some(seat) {
            return;
        }
        let is_own =
            |played: &&Played| played.before.turn().phase == self.phase() && self.drafter_of(played) == Some(seat);
        let own = self.line[1..].iter().rev().take_while(is_own).count();
        self.rewind_into_drafts(self.len() - own, SeatSet::of(Some(seat)));
    }

    /// Records the draft of each seat whose turn has come. With `waits`, an unfinished one stays a draft.
    pub fn record_drafts(&mut self, waits: bool) {
        while let Some(mover) = self.engine().to_move().filter(|_| !self.drafts.is_empty()) {
            let mut draft = self.take_draft(mover, self.phase());
            if !draft.has_moves() || (waits && draft.last.is_none() && !self.independent_movers().is_empty()) {
                self.keep_draft(draft);
                break;
            }
            self.record_lines(&mut draft);
            if let Some(last) = draft.last.take()
                && let Err(error) = self.engine().reader().read_move(&last).and_then(|action| self.make(&action))
            {
                draft.complaint = Some(self.complain(&last, error));
            }
            self.keep_draft(Draft { lines: Vec::new(), ..draft });
        }
        let schema = self.engine().schema().clone();
        let turn = *self.engine().state().turn();
        let is_to_come =
            |draft: &Draft| schema.phases[turn.home.into()..].iter().any(|phase| phase.name == draft.phase);
        // A seat that has resigned will want its draft again, if that is undone.
        let is_set_aside = |draft: &Draft| turn.out.iter().any(|seat| schema.seat(seat).name == draft.seat);
        self.drafts.retain(|draft| is_to_come(draft) || is_set_aside(draft));
    }

    /// Makes a draft's moves, but for its last.
    fn record_lines(&mut self, draft: &mut Draft) {
        let failure = draft.lines.iter().enumerate().find_map(|(index, line)| {
            let before = self.len();
            let made = self.all_or_none(|game| {
                line.iter()
                    .try_for_each(|spelt| sketch::make_again(game.engine(), spelt).map(|made| game.append_move(made)))
            });
            self.join_steps_after(before);
            made.err().map(|error| (index, error))
        });
        if let Some((index, error)) = failure {
            self.cut_short(draft, index, error);
        }
    }

    /// If other rules or another seat's moves have made a line illegal, the draft ends before that.
    fn cut_short(&mut self, draft: &mut Draft, line: usize, error: Error) {
        draft.complaint = Some(self.complain(&draft.lines[line][0], error));
        draft.lines.truncate(line);
        draft.last = None;
    }

    /// What the seat is told of a move that has failed.
    fn complain(&mut self, spelt: &str, error: Error) -> String {
        let reason = if error.is_refusal() { error.message() } else { "a script has failed" };
        let complaint = format!("your moves from `{spelt}` on are taken back: {reason}");
        self.draft_failures.extend(Some(error).filter(|error| !error.is_refusal()));
        complaint
    }

    /// Why some of a seat's moves have been taken back.
    pub fn complaint_to(&self, seat: Seat) -> Option<String> {
        self.draft().or(self.draft_of(seat))?.complaint.clone()
    }
}
