//! Who plays next: rounds, extra turns, skipped turns, questions and the direction of play.

use std::collections::VecDeque;
use std::sync::Arc;

use super::journal::{Journal, Undo};
use crate::state::{MOST_SEATS, Move, PhaseId, PhaseSort, Quirks, Schema, Seat, SeatSet, Seating, Stage, Turn};

#[derive(Clone, Copy, PartialEq)]
pub struct Question {
    pub seat: Seat,
    pub phase: PhaseId,
}

/// A move that has been announced, and waits while others may answer it.
#[derive(Clone, PartialEq)]
pub struct Held {
    pub seat: Seat,
    pub action: Move,
    /// As much of it as comes before its first secret.
    pub announced: Move,
}

/// The parts of the turn order that seldom change.
#[derive(Clone, Default, PartialEq)]
pub struct Agenda {
    pub skips: [u32; MOST_SEATS],
    pub questions: VecDeque<Question>,
    /// Each but the first answers the one before it.
    pub held: Vec<Held>,
    pub seating: Seating,
}

/// How the game ended or, until the move is complete, how it is about to. No winners is a draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub winners: SeatSet,
    pub reason: Arc<str>,
    /// Whether the mover had no legal move, and the rules did not say what happens then.
    pub is_stalemate: bool,
}

impl Verdict {
    pub fn new(winners: SeatSet, reason: Arc<str>) -> Self {
        Self { winners, reason, is_stalemate: false }
    }
}

#[derive(Clone)]
enum Change {
    Agenda(Box<Agenda>),
    Verdict(Option<Verdict>),
}

#[derive(Clone, PartialEq)]
pub struct Order {
    /// Not journalled, since nearly every move changes it: a checkpoint keeps it whole.
    pub turn: Turn,
    agenda: Agenda,
    verdict: Option<Verdict>,
    seat_count: u8,
    play: PhaseId,
    quirks: Quirks,
    journal: Journal<Change>,
}

impl Order {
    pub(in crate::state) fn new(schema: &Schema, turn: Turn, agenda: Agenda, verdict: Option<Verdict>) -> Self {
        Self {
            turn,
            agenda,
            verdict,
            seat_count: schema.seats.len() as u8,
            play: schema.play,
            quirks: schema.quirks,
            journal: Journal::new(),
        }
    }

    #[inline]
    pub fn agenda(&self) -> &Agenda {
        &self.agenda
    }

    #[inline]
    pub fn seating(&self) -> &Seating {
        &self.agenda.seating
    }

    /// As it was after that many changes.
    pub(in crate::state) fn seating_after(&self, changes: usize) -> &Seating {
        let earliest = self.journal.since(changes).iter().find_map(|change| match change {
            Change::Agenda(agenda) => Some(&agenda.seating),
            Change::Verdict(_) => None,
        });
        earliest.unwrap_or(self.seating())
    }

    /// The player who must act now.
    #[inline]
    pub fn player(&self) -> Seat {
        self.seating().player_in(self.turn.mover)
    }

    pub fn agenda_mut(&mut self) -> &mut Agenda {
        self.journal.note(Change::Agenda(Box::new(self.agenda.clone())));
        &mut self.agenda
    }

    #[inline]
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// The verdict, once the game is over.
    pub fn final_verdict(&self) -> Option<&Verdict> {
        self.verdict().filter(|_| self.turn.over)
    }

    pub fn set_verdict(&mut self, verdict: Option<Verdict>) {
        let before = std::mem::replace(&mut self.verdict, verdict);
        self.journal.note(Change::Verdict(before));
    }

    /// Whether the turn is one of `play`, rather than of a phase before it.
    #[inline]
    pub fn is_play(&self) -> bool {
        self.turn.home == self.play
    }

    #[inline]
    pub fn in_play(&self) -> SeatSet {
        SeatSet::first(self.seat_count.into()).minus(self.turn.out)
    }

    /// The seats whose turn in an independent opening is not yet over. In any other phase there are none.
    pub fn independent_movers(&self, schema: &Schema) -> SeatSet {
        let turn = &self.turn;
        let phase = schema.phase(turn.phase);
        match phase.sort {
            PhaseSort::Opening(seats) if phase.is_independent && !turn.over && !turn.is_asking() => {
                seats.minus(turn.out).minus(SeatSet::first(turn.seat.index())).with(turn.seat)
            }
            _ => SeatSet::NONE,
        }
    }

    /// The other seats that are in play, in the order in which they come after this one.
    pub fn seats_after(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        let count = self.seat_count;
        let Turn { reversed, out, .. } = self.turn;
        (1..count).map(move |places| ahead(seat, places, count, reversed)).filter(move |&next| !out.contains(next))
    }

    /// Lets the turn end once the questions that are open have been answered.
    #[inline]
    pub fn end_turn(&mut self) {
        if self.turn.stage == Stage::Acting {
            self.turn.stage = Stage::Ending;
        }
    }

    /// Puts the first of the questions that are waiting to its seat.
    pub fn open_question(&mut self) {
        if let Some(question) = self.agenda_mut().questions.pop_front() {
            self.turn.mover = question.seat;
            self.turn.phase = question.phase;
        }
    }

    /// Gives the seat its extra turn, or counts the turn towards the round. Says whether the round is over.
    #[inline]
    pub fn pass_turn(&mut self) -> bool {
        let playing = self.in_play();
        let turn = &mut self.turn;
        if turn.again > 0 && playing.contains(turn.seat) {
            turn.again -= 1;
            turn.hand_to(turn.seat, turn.home);
            return false;
        }
        turn.again = 0;
        turn.stage = Stage::Choosing;
        turn.count_in_round();
        // A round has a turn for each seat that began it, less those that left before theirs.
        let counted = if self.quirks.forgets_leavers_turns { playing } else { playing.union(turn.have_played) };
        usize::from(turn.passed) >= counted.len()
    }

    #[inline]
    pub fn begin_round(&mut self) {
        self.turn.round += u32::from(self.verdict.is_none());
        self.turn.restart_round();
    }

    /// Hands the turn on. If the next seat must miss it, returns that seat.
    #[inline]
    pub fn choose_next(&mut self) -> Option<Seat> {
        let chosen = self.turn.next.take().filter(|&seat| self.in_play().contains(seat));
        let next = chosen.or_else(|| self.seats_after(self.turn.seat).next()).unwrap_or(self.turn.seat);
        self.turn.hand_to(next, self.turn.home);
        self.take_skip()
    }

    /// Hands the first turn of play to this seat, unless a script has chosen another. If that must miss it, returns it.
    pub fn choose_first(&mut self, usual: Seat) -> Option<Seat> {
        let first = self.turn.next.take().unwrap_or(usual);
        self.turn.hand_to(first, self.play);
        if self.quirks.never_skips_first_turn { None } else { self.take_skip() }
    }

    /// Passes over the turn that is about to start, if its seat must miss one, and then returns that seat.
    #[inline]
    fn take_skip(&mut self) -> Option<Seat> {
        let seat = self.turn.seat;
        if self.agenda.skips[seat.index()] == 0 {
            return None;
        }
        self.agenda_mut().skips[seat.index()] -= 1;
        self.turn.stage = Stage::Passing;
        Some(seat)
    }

    /// Ends a turn and begins the next at once, if nothing is pending. Only for a game with no hook in between.
    #[inline]
    pub fn turn_over(&mut self) -> bool {
        let turn = &mut self.turn;
        let agenda = &self.agenda;
        let next = ahead(turn.seat, 1, self.seat_count, turn.reversed);
        let is_plain = turn.stage == Stage::Ending
            && turn.phase == self.play
            && turn.again == 0
            && turn.next.is_none()
            && turn.out.is_empty()
            && self.verdict.is_none()
            && agenda.questions.is_empty()
            && agenda.held.is_empty()
            && agenda.skips[next.index()] == 0;
        if !is_plain {
            return false;
        }
        turn.finished[turn.seat.index()] += 1;
        turn.count_in_round();
        if turn.passed >= self.seat_count {
            turn.round += 1;
            turn.restart_round();
        }
        turn.seat = next;
        turn.mover = next;
        turn.begin(true);
        true
    }

    /// Drops whatever is pending, and reopens a game that is over. The round will end with its last seat's turn.
    pub fn force_turn(&mut self, seat: Seat, phase: PhaseId) {
        self.set_verdict(None);
        let agenda = self.agenda_mut();
        agenda.questions.clear();
        agenda.held.clear();
        let turn = &mut self.turn;
        turn.out = if turn.over { SeatSet::NONE } else { turn.out.minus(SeatSet::of(Some(seat))) };
        turn.over = false;
        turn.again = 0;
        turn.next = None;
        turn.unjudged = true;
        turn.hand_to(seat, phase);
        turn.restart_round();
        if phase == self.play {
            let first = self.in_play().iter().next().unwrap_or(seat);
            let earlier: SeatSet =
                [first].into_iter().chain(self.seats_after(first)).take_while(|&other| other != seat).collect();
            self.turn.passed = earlier.len() as u8;
            self.turn.have_played = earlier;
        }
    }
}

/// The seat that many places on, round a table of `count`.
#[inline]
fn ahead(seat: Seat, places: u8, count: u8, is_reversed: bool) -> Seat {
    let place = seat.0 + if is_reversed { count - places } else { places };
    Seat(if place >= count { place - count } else { place })
}

impl Undo for Order {
    fn changes(&self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, changes: usize) {
        while let Some(change) = self.journal.take_after(changes) {
            match change {
                Change::Agenda(agenda) => self.agenda = *agenda,
                Change::Verdict(verdict) => self.verdict = verdict,
            }
        }
    }
}
