//! `game:try` and `game:perform`: moves that a script makes.

use crate::base::Result;
use crate::script::calls::access::Power;
use crate::script::calls::convert;
use crate::script::raw::{Call, Given, Lent, Member, Out};

pub const METHODS: &[Member] = &[("try", try_move), ("perform", perform)];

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
    runtime.postponed.set(turns.map(|turns| (seat, turns as u32)).or(outer));
    let reason = runtime.world().umpire.perform(runtime, seat, &written);
    runtime.postponed.set(outer);
    runtime.publish_mover()?;
    reason?.map_or(Given::NOTHING, |reason| call.give(reason.as_str()))
}
