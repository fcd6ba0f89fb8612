//! Making a move, and all that follows until somebody must act again.

use super::Engine;
use crate::base::{Error, Result};
use crate::lua::{Callback, MoveRule};
use crate::moves::ArgSort;
use crate::state::{Move, PhaseId, PhaseSort, Question, Seat, SeatSet, Stage};

/// Past this, hooks that skip turns or move pieces are taken to be setting each other off for ever.
pub(super) const MOST_STEPS: usize = 20_000;

pub(super) fn endless(what: &str, hooks: &[&[Callback]]) -> Error {
    let error = Error::limit(format!(
        "{what} more than {MOST_STEPS} times in one move; do the rules set each other off for ever?"
    ));
    hooks.iter().copied().flatten().rev().fold(error, |error, hook| hook.blame(error))
}

impl Engine {
    pub(super) fn set_up(&self) -> Result<()> {
        self.begin_step();
        let hooks = &self.rules().hooks;
        self.run_all(&hooks.setup, &[])?;
        self.state_mut().traces.arrivals.clear();
        self.state_mut().traces.departures.clear();
        self.run_all(&hooks.start, &[])?;
        if self.schema().play == 0 {
            self.open_phase(0);
        }
        self.advance()
    }

    #[inline]
    pub(super) fn begin_step(&self) {
        self.begin_work();
        self.current.set(None);
        self.state_mut().traces.clear();
    }

    /// Makes a legal move. After an error the caller must roll the position back.
    #[inline(never)]
    pub fn play(&self, action: &Move) -> Result<()> {
        self.begin_step();
        let (rules, rule) = (self.rules(), self.rules().rule(action));
        let (mover, is_asking) = {
            let turn = &mut self.state_mut().now.turn;
            if !turn.offering_draw.is_empty()
                && !turn.offering_draw.contains(turn.mover)
                && !turn.is_asking()
                && !rule.secret
            {
                turn.offering_draw = SeatSet::NONE;
            }
            (turn.mover, turn.is_asking())
        };
        if !rules.hooks.sight.is_empty() && self.meets_obstacle(action)? {
            return self.advance();
        }
        if rules.has_hidden_pieces && !rule.secret && rules.hooks.sight.is_empty() {
            self.learn_from(rule, action);
        }
        if let Some((limit, (from, to))) = rule.shuttle_limit.as_ref().zip(action.path()) {
            self.state_mut().note_crossing(mover, from, to, limit.turns);
        }
        if let Some(special) = &rule.special {
            let ((held, spent), mut state) = (rules.special_piles[mover.index()], self.state_mut());
            state.take_item(held, Some(special.word));
            if !rule.secret {
                state.add_item(spent, special.word);
            }
        }
        if rule.is_answered && !is_asking {
            self.hold(action, mover);
        } else {
            self.perform(action, mover)?;
        }
        if is_asking && !rule.free {
            self.state_mut().now.turn.close_question();
        }
        self.advance()
    }

    /// Everybody learns from a move what its pieces cannot be.
    #[inline(never)]
    fn learn_from(&self, rule: &MoveRule, action: &Move) {
        for (index, (arg, value)) in
            rule.args.iter().zip(action.args()).enumerate().take_while(|(_, (arg, _))| !arg.spec.secret)
        {
            let (ArgSort::Cell(filters), Some(cell)) = (&arg.spec.sort, value.cell()) else { continue };
            let lessons: smallvec::SmallVec<[_; 2]> =
                filters.lessons(&self.scene(&self.state()), &action.args()[..index], cell).collect();
            lessons.into_iter().for_each(|(piece, kinds)| self.state_mut().narrow(piece, kinds));
        }
    }

    /// Every other seat is asked, so that being asked shows nothing.
    fn hold(&self, action: &Move, mover: Seat) {
        let (mut state, phase) = (self.state_mut(), self.rules().answer_phase.unwrap_or(0));
        let others = state.seats_after(mover);
        let agenda = state.agenda_mut();
        agenda.held = Some(*action);
        agenda.questions.extend(others.map(|seat| Question { seat, phase }));
    }

    #[inline(always)]
    fn perform(&self, action: &Move, mover: Seat) -> Result<()> {
        let rule = self.rules().rule(action);
        self.current.set(Some((*action, mover)));
        {
            let mut state = self.state_mut();
            match (state.turn().is_asking(), rule.free) {
                (false, false) => state.end_turn(),
                (false, true) => state.now.turn.acted |= rule.special.is_none() && !rule.secret,
                (true, _) => {}
            }
        }
        let said = if rule.secret { self.events.borrow().as_ref().map(Vec::len) } else { None };
        if let Some(apply) = &rule.apply {
            self.run_with(apply, action.args())?;
        }
        for after in &rule.after {
            self.greet_arrivals()?;
            self.run_with(&after.callback, if after.takes_args { action.args() } else { &[] })?;
        }
        if let Some((said, events)) = said.zip(self.events.borrow_mut().as_mut()) {
            events[said..].iter_mut().for_each(|event| event.confine_to(mover));
        }
        self.judge()
    }

    #[inline]
    fn fire(&self, hooks: &[Callback]) -> Result<()> {
        if hooks.is_empty() {
            return Ok(());
        }
        let before = self.state().changes();
        self.run_all(hooks, &[])?;
        if self.state().changes() == before { Ok(()) } else { self.judge() }
    }

    /// Runs the turn order on until a seat must act or the game is over.
    #[inline(always)]
    pub(super) fn advance(&self) -> Result<()> {
        let hooks = &self.rules().hooks;
        if hooks.turn_end.len() + hooks.round_end.len() + hooks.turn_start.len() == 0 && self.state_mut().turn_over() {
            self.current.set(None);
            if hooks.standstill.is_empty() {
                return self.refresh_sight();
            }
            self.run_all(&hooks.standstill, &[])?;
        }
        self.advance_by_steps()
    }

    #[inline(never)]
    fn advance_by_steps(&self) -> Result<()> {
        for _ in 0..MOST_STEPS {
            if !self.take_step()? {
                self.current.set(None);
                return self.refresh_sight();
            }
        }
        let hooks = &self.rules().hooks;
        Err(endless("turns were passed over", &[&hooks.turn_start, &hooks.turn_end, &hooks.round_end]))
    }

    /// Whether there is more to do.
    #[inline]
    fn take_step(&self) -> Result<bool> {
        let (hooks, mut state) = (&self.rules().hooks, self.state_mut());
        if state.verdict().is_some() {
            state.conclude();
            drop(state);
            self.announce(|_| self.outcome());
            return self.run_all(&hooks.finish, &[]).map(|()| false);
        }
        let turn = &mut state.now.turn;
        if turn.is_asking() && !turn.out.contains(turn.mover) {
            return Ok(false);
        }
        turn.close_question();
        let (seat, stage, is_play, is_out) =
            (turn.seat, turn.stage, turn.home == self.schema().play, turn.out.contains(turn.seat));
        if !state.agenda().questions.is_empty() {
            if let Some(question) = state.agenda_mut().questions.pop_front() {
                (state.now.turn.mover, state.now.turn.phase) = (question.seat, question.phase);
            }
        } else if let Some(held) = state.agenda().held {
            state.agenda_mut().held = None;
            drop(state);
            self.perform(&held, seat)?;
        } else if stage == Stage::Acting && !is_out {
            return Ok(false);
        } else if stage == Stage::Starting {
            state.now.turn.begin(is_play);
            drop(state);
            self.current.set(None);
            if is_play {
                self.fire(&hooks.turn_start)?;
                self.run_all(if self.state().verdict().is_none() { &hooks.standstill } else { &[] }, &[])?;
            }
        } else if !is_play {
            drop(state);
            self.pass_opening(seat)?;
        } else if matches!(stage, Stage::Acting | Stage::Ending) {
            state.now.turn.finished[seat.index()] += 1;
            state.now.turn.stage = Stage::Passing;
            drop(state);
            self.fire(if is_out { &[] } else { &hooks.turn_end })?;
        } else if stage == Stage::Passing {
            if state.pass_turn() {
                drop(state);
                self.fire(&hooks.round_end)?;
                self.state_mut().begin_round();
            }
        } else if let Some(skipped) = state.choose_next() {
            drop(state);
            self.announce(|_| Some(format!("{} misses a turn", self.schema().seat(skipped).title)));
        }
        Ok(true)
    }

    fn seats_of(&self, phase: PhaseId) -> impl Iterator<Item = Seat> + use<> {
        let out = self.state().turn().out;
        if let PhaseSort::Opening(seats) = self.schema().phase(phase).sort {
            seats.minus(out)
        } else {
            self.state().in_play()
        }
        .iter()
    }

    /// An opening phase gives each of its seats one turn.
    fn pass_opening(&self, seat: Seat) -> Result<()> {
        let (phase, stage) = (self.state().turn().home, self.state().turn().stage);
        if let Some(next) = self.seats_of(phase).find(|&next| next > seat) {
            self.state_mut().now.turn.hand_to(next, phase);
        } else if stage != Stage::Choosing {
            self.state_mut().now.turn.stage = Stage::Choosing;
            self.fire(self.rules().phases[phase as usize].finish.as_slice())?;
        } else {
            self.open_phase(phase + 1);
        }
        Ok(())
    }

    fn open_phase(&self, phase: PhaseId) {
        let first = self.seats_of(phase).next().unwrap_or(Seat(0));
        let turn = &mut self.state_mut().now.turn;
        let chosen = turn.next.take_if(|_| phase == self.schema().play);
        turn.hand_to(chosen.unwrap_or(first), phase);
    }

    /// Starts a fresh turn outside the rules: its hooks fire, but the game cannot end.
    pub(super) fn force_turn(&self, seat: Seat, phase: PhaseId) -> Result<()> {
        let is_play = phase == self.schema().play;
        self.state_mut().force_turn(seat, phase);
        self.state_mut().now.turn.begin(is_play);
        let out = self.state().turn().out;
        self.run_all(if is_play { &self.rules().hooks.turn_start } else { &[] }, &[])?;
        self.state_mut().set_verdict(None);
        self.state_mut().now.turn.out = out;
        self.advance()
    }

    /// Ends the game of a seat that has no legal move, where the rules have not said what happens then.
    pub fn end_stalemate(&self) -> Result<()> {
        let reason = format!("{} {STALEMATE}", self.schema().seat(self.state().turn().mover).title);
        self.begin_work();
        self.state_mut().tie(reason.into());
        self.advance()
    }

    pub fn has_ended_in_stalemate(&self) -> bool {
        self.state().verdict().is_some_and(|verdict| verdict.winners.is_empty() && verdict.reason.ends_with(STALEMATE))
    }

    pub(super) fn resign(&self, seat: Seat) -> Result<()> {
        let spec = self.schema().seat(seat);
        let reason = format!("{} resigned", spec.title);
        spec.team.iter().try_for_each(|ally| self.use_verb("eliminate", &[ally.into(), reason.as_str().into()]))?;
        self.advance()
    }

    /// An offer stands until a seat that has not joined it makes a move in its own turn.
    pub(super) fn offer_draw(&self, seat: Seat) -> Result<()> {
        let (title, mut state) = (&self.schema().seat(seat).title, self.state_mut());
        let before = state.turn().offering_draw;
        if before.contains(seat) {
            return Err(Error::refused(format!(
                "{title} has offered a draw already; the others accept with `offer-draw` in their turns"
            )));
        }
        state.now.turn.offering_draw = before.with(seat);
        if before.with(seat).covers(state.in_play()) {
            state.tie("agreed".into());
        }
        drop(state);
        self.announce(|_| Some(format!("{title} {} a draw", if before.is_empty() { "offers" } else { "accepts" })));
        self.advance()
    }
}

const STALEMATE: &str = "has no legal move, and the rules do not say what happens then";
