//! Special moves as things that a seat holds: when one may be played, and what playing it uses up.

use crate::base::text;
use crate::rules::{MoveContext, MoveRule};
use crate::script::Runtime;
use crate::state::{Onlookers, Seat, SeatSet, Wear};

/// Why a special move cannot be played now, whatever its arguments.
pub enum Obstacle {
    NotHeld,
    /// For so many more of its seat's turns, with the present one.
    Cooldown(u32),
    TurnBegun,
    NothingToAnswer,
}

impl Obstacle {
    /// `None` for a move that is not special, too.
    #[inline]
    pub fn to(runtime: &Runtime, context: &MoveContext, index: usize) -> Option<Self> {
        let rules = runtime.rules();
        let state = context.seen.state;
        let seat = context.mover.index();
        let rule = &rules.moves[index];
        let special = rule.special.as_ref()?;
        let pile = rules.special_piles[seat].held;
        let is_lent = runtime.is_lent(index);
        if !is_lent {
            if !context.seen.sees_pile(pile) || !state.piles.items(pile).contains(&special.word) {
                return Some(Self::NotHeld);
            }
            let wait = state.piles.wear(pile, special.word).wait(state.turn().finished[seat]);
            if wait > 0 {
                return Some(Self::Cooldown(wait));
            }
        }
        if rule.answers.is_empty() {
            return (!rule.free && state.turn().acted && !is_lent && !runtime.is_supposing())
                .then_some(Self::TurnBegun);
        }
        let held = state.order.agenda().held.last();
        (!held.is_some_and(|held| rule.answers.contains(&held.action.rule.into()))).then_some(Self::NothingToAnswer)
    }

    pub fn explain(self, seat: &str, special: &str) -> String {
        match self {
            Self::NotHeld => format!("{seat} holds no {special}"),
            Self::Cooldown(turns) => {
                format!("{special} has a cooldown, and {seat} must wait {}", text::count(turns as usize, "turn"))
            }
            Self::TurnBegun => format!("{seat} has begun the turn, which is too late for {special}"),
            Self::NothingToAnswer => format!("{seat} has nothing to answer with {special}"),
        }
    }
}

/// Counts a use of a move, if it is special. A copy that has had its last goes to the pile `spent`, unless in secret.
#[inline(always)]
pub fn spend(runtime: &Runtime, rule: &MoveRule, seat: Seat, is_secret: bool) {
    let Some(special) = &rule.special else { return };
    let state = &mut *runtime.state_mut();
    let piles = &runtime.rules().special_piles[seat.index()];
    let uses = state.piles.wear(piles.held, special.word).uses + 1;
    // The seat's present turn, if this is one, is not among its next.
    let turns_begun = state.turn().finished[seat.index()] + u32::from(state.turn().seat == seat);
    let ready_after = if special.cooldown > 0 { turns_begun + special.cooldown } else { 0 };
    state.piles.set_wear(piles.held, special.word, Wear { uses, ready_after });
    if uses >= special.uses {
        let onlookers = if is_secret { Onlookers::Unaware } else { Onlookers::Shown(SeatSet::ALL) };
        state.piles.take(piles.held, Some(special.word), onlookers);
        if !is_secret {
            state.piles.add(piles.spent, special.word);
        }
    }
}

/// Takes from each seat the special moves that the rules no longer have.
pub fn take_back_unknown(runtime: &Runtime) {
    let rules = runtime.rules();
    let state = &mut *runtime.state_mut();
    for piles in &rules.special_piles {
        let mut held = state.piles.items(piles.held).to_vec();
        held.retain(|&item| rules.specials().any(|(_, special)| special.word == item));
        if held.len() < state.piles.items(piles.held).len() {
            state.piles.set_items(piles.held, held);
        }
    }
}
