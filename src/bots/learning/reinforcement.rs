//! Teaches the playouts by REINFORCE: the choices of whoever has won a playout become likelier.
//!
//! Each weight is also pulled towards its prior, so that playouts stay varied. A search learns little from playouts that are
//! all alike.

use std::sync::Arc;

use crate::base::Result;
use crate::bots::candidates;
use crate::bots::model::model::Model;
use crate::bots::rave::playouts::{Playouts, Slope};
use crate::bots::rewards::{self, DRAW};
use crate::engine::Simulator;
use crate::state::{Generator, MOST_SEATS};

const PULL: f32 = 0.01;
pub const RATE: f32 = 0.3;
pub const CAUTION: f32 = 4.0;

/// The gradient of some playouts' rewards, with an entry for each of the policy's weights. The meter must be running.
pub fn practise(
    simulator: &Simulator,
    model: &Arc<Model>,
    work: u64,
    dice: &mut Generator,
) -> Result<(Vec<f32>, usize)> {
    let end = simulator.work_done() + work;
    let mut gradient = vec![0.0; model.policy.len()];
    let mut playouts = Playouts::new(model.clone(), simulator.schema().grid.area());
    let priors = &model.shape.moves.layout.priors;
    let mut games = 0;
    simulator.in_new_game(dice.number(), |game| {
        while let Some(action) = candidates::prescribed(game, dice)? {
            game.play(&action)?;
        }
        while game.work_done() < end {
            game.check_cancelled()?;
            games += 1;
            playouts.placed.clear();
            playouts.slopes.get_or_insert_default().clear();
            let rewards =
                game.trying(|| playouts.play_out(game, None, dice).map(|()| rewards::of_result(game, 0.0)))?;
            let rewards = rewards.unwrap_or([DRAW; MOST_SEATS]);
            for &Slope { player, feature, amount } in playouts.slopes.iter().flatten() {
                let pull = PULL * (model.policy[feature] - priors[feature]) * amount.abs();
                gradient[feature] += (rewards[player.index()] - DRAW) * amount - pull;
            }
        }
        Ok(())
    })?;
    Ok((gradient, games))
}
