//! Setting a game up, and running on to its first turn.

use super::reading;
use crate::base::Result;
use crate::engine::play::turns;
use crate::rules::Callback;
use crate::script::{Locals, Runtime, Start};
use crate::state::Stage;

pub fn set_up(runtime: &Runtime) -> Result<()> {
    turns::begin_step(runtime);
    match runtime.start() {
        Some(start) => set_up_from(runtime, start)?,
        None => {
            run_setups(runtime, |_| true)?;
            open_play(runtime);
        }
    }
    turns::advance(runtime)
}

/// Lets the setups fill the locals that they do, in a runtime whose position comes from elsewhere.
pub fn rehearse(runtime: &Runtime) -> Result<()> {
    // This game is never played, so nothing is lost if it fails.
    _ = runtime.output.silently(|| runtime.trying(|| set_up(runtime)));
    Locals(runtime).note()
}

fn run_setups(runtime: &Runtime, is_wanted: impl Fn(&Callback) -> bool) -> Result<()> {
    let hooks = &runtime.rules().hooks;
    for hook in hooks.setup.iter().filter(|hook| is_wanted(hook)) {
        runtime.run(hook, &[])?;
    }
    forget_comings_and_goings(runtime);
    hooks.start.iter().filter(|hook| is_wanted(hook)).try_for_each(|hook| runtime.run(hook, &[]))
}

fn forget_comings_and_goings(runtime: &Runtime) {
    let traces = &mut runtime.state_mut().pieces.traces;
    traces.arrivals.clear();
    traces.departures.clear();
}

/// A game that has an opening stands at its start already.
fn open_play(runtime: &Runtime) {
    if runtime.schema().play == 0 {
        turns::open_phase(runtime, 0);
    }
}

fn set_up_from(runtime: &Runtime, start: &Start) -> Result<()> {
    let is_later = |hook: &Callback| start.later_scripts.contains(&hook.script);
    let before = runtime.state().checkpoint();
    if reading::is_whole(&start.position) {
        // They run only for the sake of their locals, since the position has all that came of them.
        runtime.output.silently(|| run_setups(runtime, |hook| !is_later(hook)))?;
        runtime.state_mut().roll_back(before);
    } else {
        run_setups(runtime, |hook| !is_later(hook))?;
    }

    let is_under_way = reading::lay(&mut runtime.state_mut(), &start.position)?;
    forget_comings_and_goings(runtime);
    run_setups(runtime, is_later)?;
    if is_under_way {
        runtime.state_mut().order.turn.stage = Stage::Acting;
    } else if start.position.get("phase").is_none() {
        open_play(runtime);
    }
    Ok(())
}
