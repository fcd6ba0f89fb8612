//! Drawing a game that nobody can win any more. It goes by what every seat knows, so the draw tells no secret.

use crate::base::Result;
use crate::rules::{Hopeless, Rules, Special};
use crate::script::Runtime;
use crate::state::{PhaseSort, Seat, State};

#[inline]
pub fn test(runtime: &Runtime) -> Result<()> {
    for hopeless in &runtime.rules().hooks.hopeless {
        if !may_be_saved_by_special(runtime, hopeless)
            && let Some(reason) = runtime.why_hopeless(&hopeless.test)?
        {
            runtime.use_verb("tie", &[reason.as_str().into()])?;
        }
    }
    Ok(())
}

fn may_be_saved_by_special(runtime: &Runtime, hopeless: &Hopeless) -> bool {
    let rules = runtime.rules();
    let state = runtime.state();
    let mut threats = hopeless.threats.iter().filter_map(|&rule| rules.moves[rule].special.as_ref());
    threats.any(|special| state.order.in_play().iter().any(|seat| might_have(rules, &state, seat, special)))
}

/// Whether a seat might hold a special move, or gain it. One that it was given outside the shop counts too.
fn might_have(rules: &Rules, state: &State, seat: Seat, special: &Special) -> bool {
    let piles = &rules.special_piles[seat.index()];
    if state.piles.items(piles.held).contains(&special.word) || !is_sold_only_before_play(rules, state) {
        return true;
    }
    if state.piles.audience(piles.held).covers(state.schema.all_seats()) {
        return false;
    }
    let spent = state.piles.items(piles.spent);
    let copies_spent = |special: &Special| spent.iter().filter(|&&item| item == special.word).count() as i64;
    let seen_paid: i64 = rules.specials().map(|(_, other)| other.price * copies_spent(other)).sum();
    let could_pay =
        rules.purse(seat).and_then(|purse| purse.whole()).is_none_or(|purse| purse >= seen_paid + special.price);
    could_pay && special.limit.is_none_or(|limit| copies_spent(special) < limit)
}

fn is_sold_only_before_play(rules: &Rules, state: &State) -> bool {
    let Some(shop) = &rules.shop else { return false };
    let mut of_play = rules.moves.iter().filter(|rule| rule.phases.contains(&state.schema.play));
    matches!(state.schema.phase(shop.phase).sort, PhaseSort::Opening(_)) && !of_play.any(|rule| rule.name == shop.buy)
}
