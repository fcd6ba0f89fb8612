//! The steps of a recorded game: its start, moves, commands and changes of rules. Each is made whole or not at all.

use super::edits;
use super::narration::{self, narrate};
use crate::base::{Error, Result};
use crate::engine::Entry;
use crate::engine::legal::moves::Moves;
use crate::engine::legal::witnesses::Witnesses;
use crate::engine::play::{making, specials, turns};
use crate::engine::start::starting;
use crate::script::{Locals, Runtime, console};
use crate::state::{Checkpoint, Event, Move, Roll, Seat, SeatSet, carry_over};

/// What a record keeps of a step.
pub struct MadeStep {
    pub entry: Entry,
    /// Its chance outcomes.
    pub rolls: Vec<Roll>,
    /// Where to go back to, to undo it.
    pub before: Checkpoint,
}

/// What a command did.
pub struct Commanded {
    /// `None` for Lua that only looked.
    pub step: Option<MadeStep>,
    /// What Lua evaluated to, as text.
    pub values: Vec<String>,
}

type SeatsAct = fn(&Runtime, Seat) -> Result<()>;

/// Each method takes the chance outcomes that its step had before, if it is being replayed.
#[derive(Clone, Copy)]
pub struct Steps<'a> {
    pub(in crate::engine) runtime: &'a Runtime,
    pub(in crate::engine) witnesses: &'a Witnesses,
}

impl Steps<'_> {
    pub(in crate::engine) fn set_up(self, rolls: &[Roll]) -> Result<MadeStep> {
        let silence = Event::for_each_viewer(self.runtime.schema(), |_| None);
        let step = self.attempt(rolls, || narrate(self.runtime, None, silence, || starting::set_up(self.runtime)))?;
        Locals(self.runtime).accept_setup(!step.rolls.is_empty())?;
        Ok(step)
    }

    /// Makes a move, or says why it is refused.
    pub fn play(self, action: &Move, rolls: &[Roll]) -> Result<MadeStep> {
        self.watching_locals(|| {
            Moves(self.runtime).insist_on(action)?;
            self.attempt(rolls, || narration::play_aloud(self.runtime, self.witnesses, action))
        })
    }

    /// Refuses the first of these moves that would not be legal in its turn. It plays nothing.
    pub fn insist_on_all(self, moves: &[Move]) -> Result<()> {
        making::insist_on_all(self.runtime, moves)
    }

    /// Makes these moves in silence, and takes them back. It fails as playing them would.
    pub fn rehearse(self, moves: &[Move]) -> Result<()> {
        let play_all = || moves.iter().try_for_each(|action| self.play(action, &[]).map(drop));
        self.runtime.output.silently(|| self.runtime.trying(play_all))
    }

    /// How many of these moves can be judged together. Whether a later one is legal would give away the die or the
    /// secret that the last of those shows.
    pub fn foreseeable(self, moves: &[Move]) -> usize {
        let mover = SeatSet::of(self.runtime.state().to_move());
        let look_ahead = || {
            let mut made =
                moves[..moves.len().saturating_sub(1)].iter().map_while(|action| self.play(action, &[]).ok());
            made.position(|made| made.entry.has_told_any_of(mover))
        };
        let telling = self.runtime.output.silently(|| self.runtime.trying(look_ahead));
        telling.map_or(moves.len(), |index| index + 1)
    }

    /// Runs `resign`, a command about a draw, or a sandbox command.
    pub fn command(self, command: &str, arguments: &str, replayed: Option<&[Roll]>) -> Result<Commanded> {
        let runtime = self.runtime;
        let rolls = replayed.unwrap_or(&[]);
        let text = format!("{command} {arguments}").trim_end().to_owned();
        let step = match command {
            "resign" => self.for_seat(command, arguments, rolls, turns::resign)?,
            "offer-draw" => self.for_seat(command, arguments, rolls, turns::offer_draw)?,
            "decline" => self.for_seat(command, arguments, rolls, turns::decline_draw)?,
            "withdraw" => self.for_seat(command, arguments, rolls, turns::withdraw_draw)?,
            "lua" => return self.run_lua(&text, arguments, replayed),
            _ => self.in_sandbox(&text, rolls, || edits::run(runtime, command, arguments))?,
        };
        Ok(Commanded { step: Some(step), values: Vec::new() })
    }

    /// With no name it is for the seat to move.
    fn for_seat(self, text: &str, name: &str, rolls: &[Roll], act: SeatsAct) -> Result<MadeStep> {
        let mover = self.runtime.state().to_move().ok_or_else(|| Error::refused("the game is over"))?;
        let seat = if name.is_empty() { mover } else { self.runtime.schema().find_seat(name)? };
        if !self.runtime.state().order.in_play().contains(seat) {
            return Err(Error::refused(format!("{} is out of the game", self.runtime.schema().seat(seat).title)));
        }
        let shown = Event::for_each_viewer(self.runtime.schema(), |_| Some(text.into()));
        self.attempt(rolls, || narrate(self.runtime, Some(seat), shown, || act(self.runtime, seat)))
    }

    /// A sandbox command names secrets, and even how many there were could give one away.
    fn in_sandbox(self, text: &str, rolls: &[Roll], edit: impl FnOnce() -> Result<()>) -> Result<MadeStep> {
        let is_open = !self.runtime.rules().has_secrets;
        let shown =
            Event::for_each_viewer(self.runtime.schema(), |viewer| (is_open || viewer.is_none()).then(|| text.into()));
        self.attempt(rolls, || narrate(self.runtime, None, shown, edit))
    }

    fn run_lua(self, text: &str, code: &str, replayed: Option<&[Roll]>) -> Result<Commanded> {
        let runtime = self.runtime;
        let before = runtime.state().checkpoint();
        let mut values = Vec::new();
        let mut is_a_step = replayed.is_some();
        let mut step = self.in_sandbox(text, replayed.unwrap_or(&[]), || {
            let evaluation = console::evaluate(runtime, code)?;
            let has_changed = runtime.state().checkpoint() != before;
            is_a_step |= has_changed || evaluation.has_assigned;
            values = evaluation.values;
            if has_changed { edits::finish(runtime) } else { Ok(()) }
        })?;
        if is_a_step {
            step.entry.redacted = Some("lua".into());
            return Ok(Commanded { step: Some(step), values });
        }
        // What it said would otherwise be lost, as it gets no line in the log.
        values.extend(step.entry.events.iter().filter_map(|event| event.text(None)).map(String::from));
        Ok(Commanded { step: None, values })
    }

    /// Carries another engine's position over to this one, and fires `setup` and `start` for the rules that are new.
    ///
    /// The step's checkpoint is the other engine's, since undoing it goes back to that engine.
    pub fn take_over(self, old: Steps, text: &str, rolls: &[Roll]) -> Result<MadeStep> {
        let runtime = self.runtime;
        let old = old.runtime;
        starting::rehearse(runtime)?;
        *runtime.state_mut() = carry_over(&old.state(), runtime.schema().clone())?;
        specials::take_back_unknown(runtime);
        let is_new = |script: &str| {
            old.rules().scripts.iter().all(|known| known.name != script)
                && old.rules().hooks.start.iter().all(|hook| hook.script != script)
        };
        let start = || {
            let hooks = &runtime.rules().hooks;
            for hook in hooks.setup.iter().chain(&hooks.start).filter(|hook| is_new(&hook.script)) {
                runtime.run(hook, &[])?;
            }
            edits::finish(runtime)
        };
        let shown = Event::for_each_viewer(runtime.schema(), |_| Some(text.into()));
        let step = self.attempt(rolls, || narrate(runtime, None, shown, start))?;
        Locals(runtime).note()?;
        Ok(MadeStep { before: old.state().checkpoint(), ..step })
    }

    /// Makes it another seat's move in the present opening, as no step does.
    pub fn lend_turn(self, seat: Seat) {
        let turn = &mut self.runtime.state_mut().order.turn;
        turn.seat = seat;
        turn.mover = seat;
    }

    /// Takes back a step, and all that came after it.
    pub fn undo(self, step_start: Checkpoint) {
        self.runtime.state_mut().roll_back(step_start);
    }

    /// Takes a move back if it has changed one of a script's locals.
    fn watching_locals(self, step: impl FnOnce() -> Result<MadeStep>) -> Result<MadeStep> {
        let before = self.runtime.state().checkpoint();
        Locals(self.runtime).watching(step).inspect_err(|_| self.undo(before))
    }

    /// Runs a step, and rolls it back if it fails.
    fn attempt(self, rolls: &[Roll], step: impl FnOnce() -> Result<Entry>) -> Result<MadeStep> {
        let before = self.runtime.state().checkpoint();
        turns::begin_step(self.runtime);
        self.runtime.state_mut().dice.expect_rolls(rolls);
        let result = step();
        let rolls = self.runtime.state_mut().dice.take_rolls();
        result.map(|entry| MadeStep { entry, rolls, before }).inspect_err(|_| self.undo(before))
    }
}
