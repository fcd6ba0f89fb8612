//! One decision in a game of armies.

use std::sync::Arc;

use super::deepening::{self, Contender};
use super::engagements::{self, LONGEST_HUNT};
use super::field::{Field, Side};
use super::identities::Identities;
use super::intelligence::Intelligence;
use super::lore::Lore;
use super::outcomes::{Outcome, Trier};
use super::pulls::Pulls;
use crate::base::Result;
use crate::bots::candidates::is_special;
use crate::bots::choice::{Brief, Choice, Rated, RootMoves};
use crate::bots::rewards;
use crate::bots::secrets::beliefs::Beliefs;
use crate::bots::value::weight::LOGITS_PER_LEAD;
use crate::engine::Simulator;
use crate::state::{Generator, Move, PieceId, mix};

/// In logits: what a special move must gain to be worth using up, and what a move that does not end the turn must.
const COST_OF_A_SPECIAL: f32 = 0.2;
const COST_OF_A_FREE_MOVE: f32 = 0.005;
/// An attack that can change nothing is only a step, and the plain step is to be preferred.
const COST_OF_AN_IDLE_ATTACK: f32 = 0.005;
/// A chase may have no end. So once a piece has made so many moves in a row, each further one costs this much more.
const LONGEST_STREAK: u8 = 7;
const WEARINESS: f32 = 0.04;

pub fn choose(
    brief: Brief,
    lore: &Arc<Lore>,
    beliefs: &Beliefs,
    root: &RootMoves,
    dice: &mut Generator,
) -> Result<Option<Choice>> {
    let simulator = brief.workers.simulator;
    let bot = simulator.state().turn().mover;
    let seed = dice.number();
    let identities = Identities::new(&simulator.state(), beliefs, &lore.fights);
    let field = beliefs.in_deal(simulator, &mut Generator::new(mix(&[seed, 0])), |_| {
        let mut field = Field::new(&simulator.state(), bot, lore, &identities);
        rule_out_runners(simulator, lore, &mut field)?;
        Ok(field)
    })?;
    let intelligence =
        Intelligence::new(&simulator.state(), lore.clone(), identities, &field, most_crossings(simulator));

    let engagements = engagements::find(&field, &intelligence).into();
    let trier = Trier { simulator, beliefs, intelligence: &intelligence, field: &field, engagements, bot, seed };
    let mut pulls = Pulls::new(&field, &intelligence, simulator.state().turn().number);
    let moves: Vec<&Move> = root.moves().collect();
    let mut contenders = Vec::new();
    for (index, action) in moves.iter().enumerate() {
        let outcomes = trier.outcomes(action)?;
        let advice = root.promising.get(index).map_or(0.0, |hint| LOGITS_PER_LEAD * hint.score);
        let whim = brief.whim * (dice.fraction() - 0.5);
        let bonus = pull_of(&mut pulls, &field, &outcomes) + advice + whim - cost_of(simulator, action, &outcomes);
        contenders.push(Contender::new(index, bonus, outcomes));
    }

    let lead = intelligence.lead;
    let ranked = deepening::run(brief, intelligence.into(), contenders)?;
    let best = ranked.first().map_or(0.0, Contender::score);
    let rate = |contender: &Contender| Rated {
        action: moves[contender.index].clone(),
        rating: Some(rewards::of_advantage(lead + contender.score().min(best))),
        is_proven: false,
    };
    Ok(Choice::among(ranked.iter().map(rate)))
}

/// Finds the bot's units that are near an objective of their kind's, and still could not take it.
fn rule_out_runners(simulator: &Simulator, lore: &Lore, field: &mut Field) -> Result<()> {
    for (index, unit) in field.units.iter_mut().enumerate().filter(|(_, unit)| unit.side == Side::Own) {
        let Some(cell) = unit.cell else { continue };
        let own = lore.objectives.iter().filter(|own| own.seat == unit.seat && own.kinds & unit.kinds != 0);
        let nearest = own.min_by_key(|own| lore.gaits.distance(cell, own.entry));
        if let Some(objective) = nearest.filter(|own| lore.gaits.distance(cell, own.entry) <= 2 * LONGEST_HUNT) {
            unit.may_win = objective.is_won_by(simulator, PieceId(index as u32))?;
        }
    }
    Ok(())
}

fn most_crossings(simulator: &Simulator) -> usize {
    let limits = simulator.rules().moves.iter().filter_map(|rule| rule.shuttle_limit.as_ref());
    limits.map(|limit| limit.turns).min().unwrap_or(usize::MAX)
}

/// A move that has had a fight is judged by the search alone.
fn pull_of(pulls: &mut Pulls, before: &Field, outcomes: &[Outcome]) -> f32 {
    let [Outcome { sequel: Some(sequel), .. }] = outcomes else { return 0.0 };
    let mut pull = 0.0;
    for (index, unit, from) in before.standing(Side::Own) {
        let to = sequel.field.units[index].cell;
        if let Some(to) = to.filter(|&to| to != from && before.unit_at(to, Side::Rivals).is_none()) {
            pull += pulls.of_step(unit, from, to);
        }
    }
    pull
}

fn cost_of(simulator: &Simulator, action: &Move, outcomes: &[Outcome]) -> f32 {
    let as_special = if is_special(simulator, action.rule) { COST_OF_A_SPECIAL } else { 0.0 };
    let as_free = if simulator.rules().rule(action).free { COST_OF_A_FREE_MOVE } else { 0.0 };
    let state = simulator.state();
    let piece = action.ends().and_then(|(from, _)| state.pieces.at(from));
    let streak = piece.map_or(0, |piece| state.pieces[piece].conduct.streak);
    let is_step = action.cells().last().is_some_and(|cell| state.pieces.at(cell).is_none());
    let is_idle_attack = !is_step && piece.is_some() && outcomes.iter().all(|outcome| outcome.gain == 0.0);
    let as_idle = if is_idle_attack { COST_OF_AN_IDLE_ATTACK } else { 0.0 };
    let as_chase =
        if is_step || is_idle_attack { WEARINESS * f32::from(streak.saturating_sub(LONGEST_STREAK)) } else { 0.0 };
    as_special + as_free + as_idle + as_chase
}
