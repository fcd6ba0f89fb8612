//! Whose turn it is, what is pending, and how the game ended.

use std::collections::VecDeque;
use std::rc::Rc;

use super::journal::Change;
use super::{KindId, MOST_SEATS, Move, PhaseId, PhaseSort, Rigged, Schema, Seat, SeatSet, State};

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
    /// Turns that have passed in this round.
    pub passed: u8,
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
    pub(super) fn first(schema: &Schema) -> Self {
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

    pub fn close_question(&mut self) {
        (self.mover, self.phase) = (self.seat, self.home);
    }

    pub fn begin(&mut self, is_play: bool) {
        (self.stage, self.acted) = (Stage::Acting, false);
        self.number += u32::from(is_play);
    }

    pub fn hand_to(&mut self, seat: Seat, phase: PhaseId) {
        (self.seat, self.mover, self.home, self.phase, self.stage) = (seat, seat, phase, phase, Stage::Starting);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Question {
    pub seat: Seat,
    pub phase: PhaseId,
}

/// A hidden piece that changed hands, which those who knew it count in its new army.
#[derive(Clone, Copy, PartialEq)]
pub struct Transfer {
    pub kind: KindId,
    pub from: Option<Seat>,
    pub to: Option<Seat>,
    pub known: SeatSet,
}

/// The parts of the turn order that seldom change.
#[derive(Clone, Default, PartialEq)]
pub struct Agenda {
    pub skips: [u32; MOST_SEATS],
    pub questions: VecDeque<Question>,
    /// A move that waits while others may answer it.
    pub held: Option<Move>,
    pub rigged: VecDeque<Rigged>,
    pub(super) transfers: Vec<Transfer>,
}

/// How the game ended or, until the move is complete, how it is about to. No winners is a draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub winners: SeatSet,
    pub reason: Rc<str>,
}

impl State {
    pub fn turn(&self) -> &Turn {
        &self.now.turn
    }

    pub fn agenda(&self) -> &Agenda {
        &self.now.agenda
    }

    pub fn agenda_mut(&mut self) -> &mut Agenda {
        self.journal.push(Change::Agenda(Box::new(self.now.agenda.clone())));
        &mut self.now.agenda
    }

    /// Lets the turn end once the questions that are open have been answered.
    pub fn end_turn(&mut self) {
        if self.now.turn.stage == Stage::Acting {
            self.now.turn.stage = Stage::Ending;
        }
    }

    pub fn in_play(&self) -> SeatSet {
        self.schema.all_seats().minus(self.now.turn.out)
    }

    /// The other seats that are in play, in the order in which they come after this one.
    pub fn seats_after(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        let (count, Turn { reversed, out, .. }) = (self.schema.seats.len() as u8, self.now.turn);
        let wrap = move |place: u8| Seat(if place >= count { place - count } else { place });
        (1..count)
            .map(move |ahead| wrap(seat.0 + if reversed { count - ahead } else { ahead }))
            .filter(move |&next| !out.contains(next))
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.now.verdict.as_ref()
    }

    pub fn set_verdict(&mut self, verdict: Option<Verdict>) {
        let before = std::mem::replace(&mut self.now.verdict, verdict);
        self.journal.push(Change::Verdict(before));
    }

    /// Adds the seat and its allies to the winners. A win outweighs a tie in the same move.
    pub fn win(&mut self, seat: Seat, reason: Rc<str>) {
        let team = self.schema.seat(seat).team;
        let verdict = match self.verdict().filter(|earlier| !earlier.winners.is_empty()) {
            Some(earlier) => Verdict { winners: earlier.winners.union(team), reason: earlier.reason.clone() },
            None => Verdict { winners: team, reason },
        };
        self.set_verdict(Some(verdict));
    }

    pub fn tie(&mut self, reason: Rc<str>) {
        if self.verdict().is_none() {
            self.set_verdict(Some(Verdict { winners: SeatSet::NONE, reason }));
        }
    }

    /// Takes a seat out of the game, which ends when at most one team is left.
    pub fn eliminate(&mut self, seat: Seat, reason: Rc<str>) {
        self.now.turn.out = self.now.turn.out.with(seat);
        match self.in_play().iter().next() {
            None => self.set_verdict(Some(Verdict { winners: SeatSet::NONE, reason: "every seat is out".into() })),
            Some(last) if self.schema.seat(last).team.covers(self.in_play()) => self.win(last, reason),
            Some(_) => {}
        }
    }

    /// Ends the game if the move has decided it. When every seat wins, nobody does.
    pub fn conclude(&mut self) {
        let Some(Verdict { winners, reason }) = self.verdict() else { return };
        let are_at_odds = |seats: SeatSet| seats.iter().any(|seat| !self.schema.seat(seat).team.covers(seats));
        if winners.covers(self.in_play()) && are_at_odds(*winners) {
            let reason = format!("every seat won at once ({reason})").into();
            self.set_verdict(Some(Verdict { winners: SeatSet::NONE, reason }));
        }
        self.now.turn.close_question();
        self.now.turn.over = true;
    }
}
