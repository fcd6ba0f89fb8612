//! `game:try`, `game:perform` and `game:end_turn_of`: moves that a script makes.

use crate::base::Result;
use crate::script::calls::access::Power;
use crate::script::calls::convert;
use crate::script::raw::{Call, Given, Lent, Member, Out};
use crate::script::runtime::Postponed;

pub const METHODS: &[Member] = &[("try", try_move), ("perform", perform), ("end_turn_of", end_turn_of)];

/// It gives only the reason to refuse. `runtime.lua` goes round it, to give what `look` returns.
fn try_move(call: &Call) -> Result<Given> {
    let runtime = call.runtime;
    let written = convert::exported(runtime, call.args.get(0))?;
    let Lent::Function(function) = call.args.get(1) else { return Err(call.wrong(1, "a function")) };
    let power = if runtime.access.get().power == Power::Advise { Power::Advise } else { Power::Look };
    let viewer = Some(runtime.judge());
    let look =
        || runtime.looking(viewer, power, || runtime.protected(Out::Lent(function), &[Out::Game], 0, |_| Ok(())));
    let asker = runtime.trials.running_check.get();
    let reason = runtime.trials.excusing(asker, || runtime.world().umpire.try_move(runtime, &written, &look));
    runtime.publish_mover()?;
    call.give(reason?.as_deref())
}

fn perform(call: &Call) -> Result<Given> {
    let runtime = call.runtime;
    let seat = call.seat(0)?;
    let written = convert::exported(runtime, call.args.get(1))?;
    let turns = call.optional(2, |call, index| call.whole(index, 0..=i32::MAX.into()))?;
    call.may_act()?;
    let outer = runtime.postponed.get();
    runtime.postponed.set(turns.map(|turns| Postponed { seat, turns: turns as u32, is_over: false }).or(outer));
    let reason = runtime.world().umpire.perform(runtime, seat, &written);
    runtime.postponed.set(outer);
    runtime.publish_mover()?;
    reason?.map_or(Given::NOTHING, |reason| call.give(reason.as_str()))
}

fn end_turn_of(call: &Call) -> Result<Given> {
    let runtime = call.runtime;
    let seat = call.seat(0)?;
    let turns = call.whole(1, 0..=i32::MAX.into())? as u32;
    call.may_act()?;
    if call.state().turn().out.contains(seat) {
        return Given::NOTHING;
    }
    let outer = runtime.postponed.replace(Some(Postponed { seat, turns, is_over: true }));
    let mover = std::mem::replace(&mut runtime.state_mut().order.turn.mover, seat);
    let result = runtime.run_all(&runtime.rules().hooks.turn_end, &[]);
    runtime.state_mut().order.turn.mover = mover;
    runtime.postponed.set(outer);
    runtime.publish_mover()?;
    result.and(Given::NOTHING)
}
