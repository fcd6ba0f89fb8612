//! The turn order: all that happens between one move and the moment when somebody must act again.

use super::settling::{self, MOST_STEPS, endless};
use super::{answering, fog, hopeless};
use crate::base::{Error, Result};
use crate::rules::Callback;
use crate::script::Runtime;
use crate::state::{PhaseId, PhaseSort, Seat, SeatSet, Stage, State};

/// Forgets what the last move or command did, and gives scripts fresh limits.
#[inline(always)]
pub fn begin_step(runtime: &Runtime) {
    runtime.begin_work();
    runtime.current.take();
    runtime.state_mut().clear_traces();
}

/// When to find out whether the seat whose turn begins is stuck.
#[derive(Clone, Copy, PartialEq)]
pub enum StuckTest {
    Now,
    /// The caller is about to look for a move anyway, and will call [`come_unstuck`] if there is none.
    Later,
}

/// Runs the turn order on until a seat must act or the game is over.
pub fn advance(runtime: &Runtime) -> Result<()> {
    advance_with(runtime, StuckTest::Now)
}

#[inline(always)]
pub fn advance_with(runtime: &Runtime, test: StuckTest) -> Result<()> {
    let hooks = &runtime.rules().hooks;
    let has_turn_hooks = hooks.turn_end.len() + hooks.round_end.len() + hooks.turn_start.len() > 0;
    if !has_turn_hooks && runtime.state_mut().order.turn_over() {
        runtime.current.take();
        if hooks.standstill.is_empty() && hooks.hopeless.is_empty() && hooks.stuck.is_empty() {
            return fog::refresh_sight(runtime);
        }
        test_standstill(runtime, test)?;
    }
    advance_by_transitions(runtime, test)
}

/// Fires `standstill`, and `stuck` if the mover is. They go together, so a win in one outweighs a tie in the other.
fn test_standstill(runtime: &Runtime, test: StuckTest) -> Result<()> {
    let hooks = &runtime.rules().hooks;
    runtime.run_all(&hooks.standstill, &[])?;
    hopeless::test(runtime)?;
    if hooks.stuck.is_empty() {
        return Ok(());
    }

    let is_decided = runtime.state().order.verdict().is_some();
    let is_due = is_decided || (test == StuckTest::Now && is_waiting_in_turn(&runtime.state()));
    if is_due && !runtime.has_ordinary_move()? { runtime.run_all(&hooks.stuck, &[]) } else { Ok(()) }
}

fn is_waiting_in_turn(state: &State) -> bool {
    matches!(next_transition(state), Transition::WaitForMove) && !state.turn().is_asking()
}

/// A free move may have been the last hope of a seat that had no ordinary one.
pub fn test_stuck_again(runtime: &Runtime) -> Result<()> {
    let stuck = &runtime.rules().hooks.stuck;
    if stuck.is_empty() || runtime.schema().quirks.tests_stuck_once {
        return Ok(());
    }
    let is_due = runtime.state().order.is_play() && is_waiting_in_turn(&runtime.state());
    runtime.current.take();
    if is_due && !runtime.has_ordinary_move()? { runtime.run_all(stuck, &[]) } else { Ok(()) }
}

/// Gives the turn back to its seat, and fires `answered` if that was the last question.
pub fn close_question(runtime: &Runtime) -> Result<()> {
    runtime.state_mut().order.turn.close_question();
    let was_last = runtime.state().order.agenda().questions.is_empty();
    if was_last { fire(runtime, &runtime.rules().hooks.answered) } else { Ok(()) }
}

/// For a mover that has turned out to have no legal move, after a test that was put off.
pub fn come_unstuck(runtime: &Runtime) -> Result<()> {
    let before = *runtime.state().turn();
    if runtime.state().order.is_play() && !before.is_asking() && !runtime.rules().hooks.stuck.is_empty() {
        runtime.begin_work();
        runtime.run_all(&runtime.rules().hooks.stuck, &[])?;
        advance(runtime)?;
        if *runtime.state().turn() != before || runtime.has_ordinary_move()? {
            return Ok(());
        }
    }
    end_stalemate(runtime)
}

/// The next thing that the turn order has to do.
enum Transition {
    EndGame,
    WaitForMove,
    /// The seat that was asked cannot answer, as when it is out of the game.
    DropQuestion,
    AskQuestion,
    PerformHeld,
    BeginTurn,
    PassOpening,
    EndTurn,
    PassTurn,
    ChooseNext,
}

#[inline]
fn next_transition(state: &State) -> Transition {
    let turn = state.turn();
    let agenda = state.order.agenda();
    if state.order.verdict().is_some() {
        return Transition::EndGame;
    }
    if turn.is_asking() && !turn.out.contains(turn.mover) {
        return Transition::WaitForMove;
    }
    if turn.is_asking() || turn.mover != turn.seat {
        return Transition::DropQuestion;
    }
    if !agenda.questions.is_empty() {
        return Transition::AskQuestion;
    }
    if !agenda.held.is_empty() {
        return Transition::PerformHeld;
    }
    match turn.stage {
        Stage::Starting => Transition::BeginTurn,
        Stage::Acting if !turn.out.contains(turn.seat) => Transition::WaitForMove,
        _ if !state.order.is_play() => Transition::PassOpening,
        Stage::Acting | Stage::Ending => Transition::EndTurn,
        Stage::Passing => Transition::PassTurn,
        Stage::Choosing => Transition::ChooseNext,
    }
}

#[inline(never)]
fn advance_by_transitions(runtime: &Runtime, test: StuckTest) -> Result<()> {
    for _ in 0..MOST_STEPS {
        let transition = next_transition(&runtime.state());
        match transition {
            Transition::EndGame => {
                end_game(runtime)?;
                return come_to_rest(runtime);
            }
            Transition::WaitForMove => return come_to_rest(runtime),
            Transition::DropQuestion => close_question(runtime)?,
            Transition::AskQuestion => runtime.state_mut().order.open_question(),
            Transition::PerformHeld => answering::perform_last(runtime)?,
            Transition::BeginTurn => begin_turn(runtime, test)?,
            Transition::PassOpening => pass_opening(runtime)?,
            Transition::EndTurn => end_turn(runtime)?,
            Transition::PassTurn => pass_turn(runtime)?,
            Transition::ChooseNext => choose_next(runtime),
        }
    }
    let hooks = &runtime.rules().hooks;
    Err(endless("turns were passed over", &[&hooks.turn_start, &hooks.turn_end, &hooks.round_end, &hooks.stuck]))
}

fn come_to_rest(runtime: &Runtime) -> Result<()> {
    runtime.current.take();
    fog::refresh_sight(runtime)
}

fn end_game(runtime: &Runtime) -> Result<()> {
    runtime.state_mut().conclude();
    runtime.announce(|_| runtime.state().outcome());
    runtime.run_all(&runtime.rules().hooks.finish, &[])
}

fn begin_turn(runtime: &Runtime, test: StuckTest) -> Result<()> {
    let hooks = &runtime.rules().hooks;
    let is_play = runtime.state().order.is_play();
    runtime.state_mut().order.turn.begin(is_play);
    runtime.current.take();
    if !is_play {
        return Ok(());
    }
    fire(runtime, &hooks.turn_start)?;
    if runtime.state().order.verdict().is_none() {
        test_standstill(runtime, test)?;
    }
    Ok(())
}

fn end_turn(runtime: &Runtime) -> Result<()> {
    runtime.state_mut().order.turn.finish();
    let turn = *runtime.state().turn();
    if turn.out.contains(turn.seat) { Ok(()) } else { fire(runtime, &runtime.rules().hooks.turn_end) }
}

fn pass_turn(runtime: &Runtime) -> Result<()> {
    let is_round_over = runtime.state_mut().order.pass_turn();
    if is_round_over {
        fire(runtime, &runtime.rules().hooks.round_end)?;
        runtime.state_mut().order.begin_round();
    }
    Ok(())
}

fn choose_next(runtime: &Runtime) {
    let skipped = runtime.state_mut().order.choose_next();
    announce_skip(runtime, skipped);
}

fn announce_skip(runtime: &Runtime, skipped: Option<Seat>) {
    if let Some(seat) = skipped {
        runtime.announce(|_| Some(format!("{} misses a turn", runtime.schema().seat(seat).title)));
    }
}

/// Runs hooks and, if they change anything, tests the game's end.
#[inline]
fn fire(runtime: &Runtime, hooks: &[Callback]) -> Result<()> {
    if hooks.is_empty() {
        return Ok(());
    }
    let before = runtime.state().changes();
    runtime.run_all(hooks, &[])?;
    if runtime.state().changes() == before { Ok(()) } else { settling::judge(runtime) }
}

/// An opening phase gives each of its seats one turn, then finishes, and then makes way for the next.
fn pass_opening(runtime: &Runtime) -> Result<()> {
    let turn = *runtime.state().turn();
    let next = seats_of(&runtime.state(), turn.home).iter().find(|&next| next > turn.seat);
    if let Some(next) = next {
        runtime.state_mut().order.turn.hand_to(next, turn.home);
    } else if turn.stage != Stage::Choosing {
        runtime.state_mut().order.turn.stage = Stage::Choosing;
        fire(runtime, runtime.rules().phases[turn.home as usize].finish.as_slice())?;
    } else {
        open_phase(runtime, turn.home + 1);
    }
    Ok(())
}

fn seats_of(state: &State, phase: PhaseId) -> SeatSet {
    match state.schema.phase(phase).sort {
        PhaseSort::Opening(seats) => seats.minus(state.turn().out),
        _ => state.order.in_play(),
    }
}

pub fn open_phase(runtime: &Runtime, phase: PhaseId) {
    let first = seats_of(&runtime.state(), phase).iter().next().unwrap_or(Seat(0));
    if phase == runtime.schema().play {
        let skipped = runtime.state_mut().order.choose_first(first);
        announce_skip(runtime, skipped);
    } else {
        runtime.state_mut().order.turn.hand_to(first, phase);
    }
}

/// Starts a fresh turn outside the rules: its hooks fire, but the game cannot end.
pub fn force_turn(runtime: &Runtime, seat: Seat, phase: PhaseId) -> Result<()> {
    let is_play = phase == runtime.schema().play;
    runtime.state_mut().order.force_turn(seat, phase);
    runtime.state_mut().order.turn.begin(is_play);
    let out = runtime.state().turn().out;
    if is_play {
        runtime.run_all(&runtime.rules().hooks.turn_start, &[])?;
    }
    runtime.state_mut().order.set_verdict(None);
    runtime.state_mut().order.turn.out = out;
    advance(runtime)
}

/// Begins a seat's turn at once, as if those before it had done nothing.
pub fn skip_to(runtime: &Runtime, seat: Seat) -> Result<()> {
    begin_step(runtime);
    runtime.state_mut().order.turn.hand_to(seat, runtime.schema().play);
    advance(runtime)
}

/// Ends the game of a seat that has no legal move, where the rules have not said what happens then.
pub fn end_stalemate(runtime: &Runtime) -> Result<()> {
    runtime.begin_work();
    runtime.state_mut().tie_in_stalemate();
    advance(runtime)
}

pub fn resign(runtime: &Runtime, seat: Seat) -> Result<()> {
    let reason = format!("{} resigned", runtime.schema().seat(seat).title);
    let team = runtime.state().teams().of(seat);
    for ally in team.iter() {
        runtime.use_verb("eliminate", &[ally.into(), reason.as_str().into()])?;
    }
    advance(runtime)
}

/// Offers a draw or joins an offer. The game is drawn once every seat in play has done so.
pub fn offer_draw(runtime: &Runtime, seat: Seat) -> Result<()> {
    let title = &runtime.schema().seat(seat).title;
    let before = runtime.state().turn().offering_draw;
    let is_agreed = before.with(seat).covers(runtime.state().order.in_play());
    // If the only seat that had not accepted has left, an offer that is made again ends the game.
    if before.contains(seat) && !is_agreed {
        return Err(Error::refused(format!("{title} has offered a draw already; the others accept with `offer-draw`")));
    }
    runtime.state_mut().order.turn.offering_draw = before.with(seat);
    if is_agreed {
        runtime.state_mut().tie("agreed".into());
    }
    runtime.announce(|_| Some(format!("{title} {} a draw", if before.is_empty() { "offers" } else { "accepts" })));
    advance(runtime)
}

/// Ends the offer of a draw, for every seat.
pub fn decline_draw(runtime: &Runtime, seat: Seat) -> Result<()> {
    runtime.state_mut().order.turn.offering_draw = SeatSet::NONE;
    runtime.announce(|_| Some(format!("{} declines a draw", runtime.schema().seat(seat).title)));
    Ok(())
}

/// Takes a seat out of those that want a draw.
pub fn withdraw_draw(runtime: &Runtime, seat: Seat) -> Result<()> {
    let others = runtime.state().turn().offering_draw.minus(SeatSet::of(Some(seat)));
    runtime.state_mut().order.turn.offering_draw = others;
    runtime.announce(|_| Some(format!("{} withdraws the offer of a draw", runtime.schema().seat(seat).title)));
    Ok(())
}
