//! How the bot imagines the other seats, which must not act on its secrets.
//!
//! A seat that chose by the tree's statistics would come to play as if it saw the bot's hidden pieces and cards, since
//! those are the same in every simulation. So while the bot has such secrets, the others choose from their own views.

use super::judge::Judge;
use crate::base::Result;
use crate::bots::candidates::{self, Found, Occasion};
use crate::bots::secrets::beliefs::Beliefs;
use crate::engine::Simulator;
use crate::state::{Generator, Move, Seat, Slot, Value};

/// How many promising moves, or else moves of each sort, an imagined seat compares.
const MOVES_COMPARED: usize = 6;

/// Whether a seat knows something that another does not, or may soon. Special moves that it holds do not count: they
/// change nothing until they are played, and the search keeps those from its rivals in a cheaper way.
pub fn keeps_secrets(simulator: &Simulator, seat: Seat) -> bool {
    let state = simulator.state();
    let schema = simulator.schema();
    let rules = simulator.rules();
    let own = state.seen_by(Some(seat));
    let shop_pile = rules.special_piles.get(seat.index()).map(|piles| piles.held);
    let shop_variable = shop_pile.and(rules.shop.as_ref()).map(|shop| shop.paid);
    let is_kept_from = |other: Seat| {
        let theirs = state.seen_by(Some(other));
        let is_secret = |slot: Slot| own.sees_var(slot) && !theirs.sees_var(slot);
        let has_secret_value = |id| {
            let values = (0..schema.piece_vars.len()).map(|index| Slot::Piece(id, index));
            values.filter(|&slot| is_secret(slot)).any(|slot| *own.var(slot) != Value::Nil)
        };
        let is_secret_kind = |id| own.knows_truth_of(id) && !theirs.knows_truth_of(id);
        let is_secret_pile =
            |pile| own.sees_pile(pile) && !theirs.sees_pile(pile) && !state.piles.items(pile).is_empty();
        let is_shops = |slot| matches!(slot, Slot::Seat(_, index) if Some(index) == shop_variable);
        own.pieces(None).any(|id| is_secret_kind(id) || has_secret_value(id))
            || own.marks().count() > theirs.marks().count()
            || schema.var_slots().any(|(slot, _)| is_secret(slot) && !is_shops(slot))
            || (0..schema.piles.len()).any(|pile| Some(pile) != shop_pile && is_secret_pile(pile))
    };
    let will_hide = |&rule: &usize| rules.moves[rule].has_secret() && !candidates::is_special(simulator, rule);
    own.is_foggy()
        || !rules.hooks.defer.is_empty()
        || rules.by_phase[usize::from(schema.play)].iter().any(will_hide)
        || state.order.seats_after(seat).any(is_kept_from)
}

/// What the mover would play without searching, knowing only what it may: the hint that it scores highest, or else
/// the move that looks best in a deal of its own.
pub fn choose(simulator: &Simulator, judge: &Judge, occasion: Occasion, dice: &mut Generator) -> Result<Option<Move>> {
    if let Some(action) = candidates::prescribed(simulator, dice)? {
        return Ok(Some(action));
    }
    let promising = candidates::promising(simulator, occasion, dice)?;
    if let Some(best) = candidates::legal_among(simulator, &promising, 1)?.pop()
        && best.is_scored
    {
        return Ok(Some(best.action));
    }
    let mover = simulator.state().turn().mover;
    let player = simulator.player();
    let chosen = simulator.as_seen_by(mover, |theirs| {
        let mut moves: Vec<Move> =
            candidates::legal_among(theirs, &promising, MOVES_COMPARED)?.into_iter().map(|hint| hint.action).collect();
        if moves.is_empty() {
            moves = Found::ordinary(theirs, &candidates::focus_on(&promising, dice), MOVES_COMPARED, dice)?.moves;
            dice.shuffle(&mut moves);
        }
        if moves.len() < 2 {
            return Ok(moves.pop());
        }
        Beliefs::new(theirs)?.deal(theirs, dice)?;
        let mut best = None;
        for action in moves {
            let reward = judge.glance(theirs, &action, dice)?[player.index()];
            best = best.filter(|&(top, _)| top >= reward).or(Some((reward, action)));
        }
        Ok(best.map(|(_, action)| action))
    })?;
    chosen.map_or_else(|| candidates::random_move(simulator, dice), |action| Ok(Some(action)))
}
