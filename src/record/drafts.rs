//! Moves that seats make side by side, in an independent phase. Each seat's wait in a draft until the seat has finished
//! and its turn has come, so the record is the same as if the seats had taken turns.
//!
//! While a draft is open the game stands as its seat should see it: it is that seat's turn, and its moves are made.

use super::Game;
use super::draft::{Draft, OpenDraft};
use crate::base::{Error, Result};
use crate::state::{Move, Seat, SeatSet};

/// A draft is replayed whenever its seat looks at the game, so it cannot be endless.
const MOST_MOVES: usize = 2000;

impl Game {
    fn independent_movers(&self) -> SeatSet {
        self.engine().state().order.independent_movers(self.engine().schema())
    }

    /// What a seat's draft for the present phase is known by.
    fn blank_draft(&self, seat: Seat) -> Draft {
        let (schema, phase) = (self.engine().schema(), self.engine().state().turn().phase);
        Draft { seat: schema.seat(seat).name.clone(), phase: schema.phase(phase).name.clone(), ..Draft::default() }
    }

    fn draft_index(&self, seat: Seat) -> Option<usize> {
        let blank = self.blank_draft(seat);
        self.drafts.iter().position(|draft| (&draft.seat, &draft.phase) == (&blank.seat, &blank.phase))
    }

    fn take_draft(&mut self, seat: Seat) -> Draft {
        self.draft_index(seat).map(|index| self.drafts.remove(index)).unwrap_or_else(|| self.blank_draft(seat))
    }

    fn keep_draft(&mut self, draft: Draft) {
        if draft.has_moves() || draft.complaint.is_some() {
            self.drafts.push(draft);
            self.drafts.sort_by(|a, b| (&a.phase, &a.seat).cmp(&(&b.phase, &b.seat)));
        }
    }

    /// The seats that the game is waiting for, if it takes independent moves at once.
    pub fn awaited(&self) -> SeatSet {
        let is_unfinished = |&seat: &Seat| self.draft_index(seat).is_none_or(|index| self.drafts[index].last.is_none());
        let unfinished: SeatSet = self.independent_movers().iter().filter(is_unfinished).collect();
        unfinished.union(SeatSet::of(self.engine().to_move()))
    }

    /// Says whether the seat has a draft to open, which it has in an independent phase until its moves are recorded.
    pub fn open_draft(&mut self, seat: Seat) -> bool {
        if self.open_draft.is_some() || !self.independent_movers().contains(seat) {
            return false;
        }
        let (mut draft, moment) = (self.take_draft(seat), self.moment());
        let (before, mover) = (self.engine().state().checkpoint(), self.engine().state().turn().mover);
        self.engine().steps().lend_turn(seat);
        self.replay_lines(&mut draft);
        if draft.last.is_some() {
            self.engine().steps().lend_turn(mover);
        }
        self.open_draft = Some(OpenDraft { draft, moment, before });
        true
    }

    /// Goes back to the game as it is recorded.
    pub fn close_draft(&mut self) {
        if let Some(OpenDraft { draft, moment, before }) = self.open_draft.take() {
            self.return_to(moment);
            self.engine().steps().undo(before);
            self.keep_draft(draft);
        }
    }

    /// The draft that is open.
    pub fn draft(&self) -> Option<&Draft> {
        self.open_draft.as_ref().map(|open| &open.draft)
    }

    /// Adds all of these moves to the open draft or, if one fails, none.
    pub(super) fn add_to_draft(&mut self, moves: &[Move]) -> Result<()> {
        let Some(mut open) = self.open_draft.take() else { return Ok(()) };
        let added = self.all_or_none(|game| game.extended(open.draft.clone(), moves));
        let outcome = added.map(|draft| open.draft = draft);
        self.open_draft = Some(open);
        outcome
    }

    /// The move that ends the seat's turn is only judged. Making it would begin the next turn, or even the next phase.
    fn extended(&mut self, mut draft: Draft, moves: &[Move]) -> Result<Draft> {
        let (turn, mut line) = (*self.engine().state().turn(), Vec::new());
        for action in moves {
            if draft.last.is_some() {
                return Err(Error::refused("your turn in this phase is over"));
            }
            self.engine().moves().insist_on(action)?;
            let (spelt, moment) = (self.engine().reader().spell(action), self.moment());
            if self.engine().rules().rule(action).free {
                self.make(action)?;
                let now = *self.engine().state().turn();
                if (now.mover, now.phase, now.over) == (turn.mover, turn.phase, false) {
                    line.push(spelt);
                    continue;
                }
                self.return_to(moment);
            }
            draft.last = Some(spelt);
        }
        draft.lines.extend(Some(line).filter(|line| !line.is_empty()));
        if draft.lines.iter().map(Vec::len).sum::<usize>() > MOST_MOVES {
            let advice = "`undo` takes some back";
            return Err(Error::limit(format!("a seat may make at most {MOST_MOVES} moves in this phase; {advice}")));
        }
        Ok(Draft { complaint: None, ..draft })
    }

    /// Takes back the last lines of a seat's draft, and says whether it had any.
    pub fn undo_in_draft(&mut self, seat: Seat, count: usize) -> bool {
        let mut draft = self.take_draft(seat);
        let had_moves = draft.has_moves();
        let lines = count - usize::from(draft.last.take().is_some());
        draft.lines.truncate(draft.lines.len().saturating_sub(lines));
        self.keep_draft(draft);
        had_moves
    }

    /// Records the draft of each seat whose turn has come. With `waits`, an unfinished one stays a draft.
    pub fn record_drafts(&mut self, waits: bool) {
        while let Some(mover) = self.engine().to_move().filter(|_| !self.drafts.is_empty()) {
            let mut draft = self.take_draft(mover);
            if !draft.has_moves() || (waits && draft.last.is_none() && !self.independent_movers().is_empty()) {
                self.keep_draft(draft);
                break;
            }
            self.replay_lines(&mut draft);
            if let Some(last) = draft.last.take()
                && let Err(error) = self.engine().reader().read_move(&last).and_then(|action| self.make(&action))
            {
                draft.complaint = Some(self.complain(&last, error));
            }
            self.keep_draft(Draft { lines: Vec::new(), ..draft });
        }
        let (schema, home) = (self.engine().schema().clone(), self.engine().state().turn().home);
        self.drafts.retain(|draft| schema.phases[home.into()..].iter().any(|phase| phase.name == draft.phase));
    }

    /// Makes a draft's moves, but for its last. If other rules or another seat's moves have made one illegal, the draft
    /// ends before that.
    fn replay_lines(&mut self, draft: &mut Draft) {
        let failure = draft.lines.iter().enumerate().find_map(|(index, line)| {
            let before = self.len();
            let made = self.all_or_none(|game| line.iter().try_for_each(|spelt| game.make_again(spelt)));
            self.join_steps_after(before);
            made.err().map(|error| (index, error))
        });
        if let Some((index, error)) = failure {
            draft.complaint = Some(self.complain(&draft.lines[index][0], error));
            draft.lines.truncate(index);
            draft.last = None;
        }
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
        self.draft().or(self.draft_index(seat).map(|index| &self.drafts[index]))?.complaint.clone()
    }

    /// What scripts print was seen the first time.
    fn make_again(&mut self, spelt: &str) -> Result<()> {
        let engine = self.engine();
        let made = engine.silently(|| engine.steps().play(&engine.reader().read_move(spelt)?, &[]))?;
        self.append_move(made);
        Ok(())
    }
}
