//! Who plays next: rounds, extra turns, skipped turns and the direction of play.

use super::{PhaseId, Seat, SeatSet, Stage, State};

impl State {
    /// Gives the seat its extra turn, or counts the turn towards the round. Says whether the round is over.
    #[inline]
    pub fn pass_turn(&mut self) -> bool {
        let playing = self.in_play();
        let turn = &mut self.now.turn;
        if turn.again > 0 && playing.contains(turn.seat) {
            turn.again -= 1;
            turn.hand_to(turn.seat, turn.home);
            return false;
        }
        (turn.again, turn.stage) = (0, Stage::Choosing);
        turn.passed += 1;
        usize::from(turn.passed) >= playing.len()
    }

    #[inline]
    pub fn begin_round(&mut self) {
        self.now.turn.round += u32::from(self.verdict().is_none());
        self.now.turn.passed = 0;
    }

    /// Hands the turn on. If the next seat must miss it, returns that seat.
    #[inline]
    pub fn choose_next(&mut self) -> Option<Seat> {
        let chosen = self.now.turn.next.take().filter(|&seat| self.in_play().contains(seat));
        let next = chosen.or_else(|| self.seats_after(self.now.turn.seat).next()).unwrap_or(self.now.turn.seat);
        self.now.turn.hand_to(next, self.now.turn.home);
        if self.agenda().skips[next.index()] == 0 {
            return None;
        }
        self.agenda_mut().skips[next.index()] -= 1;
        self.now.turn.stage = Stage::Passing;
        Some(next)
    }

    /// Ends a turn and begins the next at once, if nothing is pending. Only for a game with no hook in between.
    #[inline]
    pub fn turn_over(&mut self) -> bool {
        let (turn, agenda) = (self.turn(), self.agenda());
        let is_plain = turn.stage == Stage::Ending
            && turn.phase == self.schema.play
            && turn.again == 0
            && turn.next.is_none()
            && turn.out.is_empty();
        let (seat, count) = (turn.seat.0, self.schema.seats.len() as u8);
        let ahead = seat + if turn.reversed { count - 1 } else { 1 };
        let next = Seat(if ahead >= count { ahead - count } else { ahead });
        if !is_plain
            || self.verdict().is_some()
            || !agenda.questions.is_empty()
            || agenda.held.is_some()
            || agenda.skips[next.index()] > 0
        {
            return false;
        }
        let turn = &mut self.now.turn;
        turn.finished[usize::from(seat)] += 1;
        (turn.round, turn.passed) =
            if turn.passed + 1 >= count { (turn.round + 1, 0) } else { (turn.round, turn.passed + 1) };
        (turn.seat, turn.mover) = (next, next);
        turn.begin(true);
        true
    }

    /// Drops whatever is pending, and reopens a game that is over. The round will end with its last seat's turn.
    pub fn force_turn(&mut self, seat: Seat, phase: PhaseId) {
        self.set_verdict(None);
        let agenda = self.agenda_mut();
        agenda.questions.clear();
        agenda.held = None;
        let turn = &mut self.now.turn;
        turn.out = if turn.over { SeatSet::NONE } else { turn.out.minus(SeatSet::of(Some(seat))) };
        (turn.over, turn.again, turn.next, turn.unjudged) = (false, 0, None, true);
        turn.hand_to(seat, phase);
        let first = self.in_play().iter().next().unwrap_or(seat);
        let ahead = self.seats_after(first).position(|other| other == seat).map_or(0, |between| between + 1);
        self.now.turn.passed = if phase == self.schema.play { ahead as u8 } else { 0 };
    }
}
