//! Whose turn it is, and how far it has got.

use crate::state::{MOST_SEATS, PhaseId, PhaseSort, Schema, Seat, SeatSet};

/// What happens next once no question is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Starting,
    Acting,
    Ending,
    Passing,
    Choosing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// Whose turn it is, and in which phase.
    pub seat: Seat,
    pub home: PhaseId,
    /// Who must act now, and in which phase. These differ from the above while a question is open.
    pub mover: Seat,
    pub phase: PhaseId,
    pub stage: Stage,
    pub round: u32,
    /// Turns of `play` that have begun, and how many each seat has finished.
    pub number: u32,
    pub finished: [u32; MOST_SEATS],
    /// Turns that have passed in this round, and the seats that had them.
    pub passed: u8,
    pub have_played: SeatSet,
    pub reversed: bool,
    pub again: u32,
    /// Whether the turn is past its start, which is when special moves are played.
    pub acted: bool,
    /// Who has the next turn, out of order.
    pub next: Option<Seat>,
    pub out: SeatSet,
    pub offering_draw: SeatSet,
    pub over: bool,
    /// Whether the board was changed outside the rules since the game's end was last tested.
    pub unjudged: bool,
}

impl Turn {
    pub(in crate::state) fn first(schema: &Schema) -> Self {
        let seat = match schema.phase(0).sort {
            PhaseSort::Opening(seats) => seats.iter().next().unwrap_or(Seat(0)),
            _ => Seat(0),
        };
        Self {
            seat,
            home: 0,
            mover: seat,
            phase: 0,
            stage: Stage::Starting,
            round: 1,
            number: 0,
            finished: [0; MOST_SEATS],
            passed: 0,
            have_played: SeatSet::NONE,
            reversed: false,
            again: 0,
            acted: false,
            next: None,
            out: SeatSet::NONE,
            offering_draw: SeatSet::NONE,
            over: false,
            unjudged: false,
        }
    }

    pub fn is_asking(&self) -> bool {
        self.phase != self.home
    }

    /// Whether it is another seat's move by then, or another phase, or the game is over.
    pub fn is_ended_by(&self, later: &Self) -> bool {
        later.mover != self.mover || later.phase != self.phase || later.over
    }

    pub fn close_question(&mut self) {
        self.mover = self.seat;
        self.phase = self.home;
    }

    pub fn begin(&mut self, is_play: bool) {
        self.stage = Stage::Acting;
        self.acted = false;
        self.number += u32::from(is_play);
    }

    pub fn finish(&mut self) {
        self.finished[self.seat.index()] += 1;
        self.stage = Stage::Passing;
    }

    /// Counts the present turn towards the round.
    #[inline]
    pub(super) fn count_in_round(&mut self) {
        self.passed += 1;
        self.have_played = self.have_played.with(self.seat);
    }

    #[inline]
    pub(super) fn restart_round(&mut self) {
        self.passed = 0;
        self.have_played = SeatSet::NONE;
    }

    pub fn hand_to(&mut self, seat: Seat, phase: PhaseId) {
        self.seat = seat;
        self.mover = seat;
        self.home = phase;
        self.phase = phase;
        self.stage = Stage::Starting;
    }
}
