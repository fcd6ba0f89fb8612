//! Teaches the value by TD(λ): a position's chances are moved towards what the searches that followed it found.
//!
//! The steps are those of a Kalman filter that keeps one variance for each weight. So a weight moves as far as it is
//! in doubt, and a few games can price a new piece without spoiling what is known about the others.

use crate::base::Result;
use crate::bots::model::model::Model;
use crate::bots::value::evaluator::Evaluator;
use crate::bots::value::weight::{self, FACETS, LOGITS_PER_LEAD, Weight, chance_of};
use crate::engine::Simulator;
use crate::state::{MOST_SEATS, Seat};
use crate::variant::Tables;

/// A target looks about this many positions ahead, and one more for each so many in its game. That sets the λ.
const LEAST_HORIZON: f32 = 3.0;
const POSITIONS_PER_HORIZON: f32 = 40.0;
/// How much one position counts, beside one result of a game.
const GAIN: f32 = 0.6;
/// The share of what a position tells that lowers the variances. Neighbouring positions tell much the same.
const NOVELTY: f32 = 0.3;
/// A variance never falls below this share of what it was at first, since better play changes what is true.
const LEAST_DOUBT: f32 = 0.02;
/// The share of the doubt that is left about a table which has been learned under other rules.
const DOUBT_AFTER_TRAINING: f32 = 0.15;
/// Whatever self-play finds, `evaluate` keeps this share of its weight.
const LEAST_TRUST_IN_HOOKS: f32 = 0.75;
/// Beside the facet that always counts, the others are in this much doubt.
const DOUBT_OF_FACETS: f32 = 0.5;

/// A position, as the logit of its mover's chance to win and how that depends on the weights.
pub struct Example {
    slopes: Vec<(u32, Weight)>,
    /// What that logit has besides the weights times their slopes.
    offset: f32,
    pub target: f32,
}

/// Makes examples. It keeps a list that is all zeros between two of them.
pub struct Examiner(Vec<Weight>);

impl Examiner {
    pub fn new(model: &Model) -> Self {
        Self(vec![Weight::default(); model.value_weights().len()])
    }

    pub fn example(&mut self, simulator: &Simulator, evaluator: &mut Evaluator) -> Result<Example> {
        let mover = simulator.state().turn().mover;
        let standing = evaluator.standing(simulator)?;
        let model = evaluator.model.clone();
        let by_seat = standing.slopes(mover);
        let facets_of = |seat: usize| model.shape.positions.facets(&simulator.state(), Seat(seat as u8));
        let facets: [Weight; MOST_SEATS] = std::array::from_fn(facets_of);
        let mut touched = Vec::with_capacity(512);
        evaluator.each_feature(simulator, &mut |seat: Seat, feature: usize, amount: f32| {
            weight::add(&mut self.0[feature], &facets[seat.index()], by_seat[seat.index()] * amount);
            touched.push(feature);
        })?;
        simulator.charge(touched.len());
        let taken = touched.into_iter().map(|feature| (feature as u32, std::mem::take(&mut self.0[feature])));
        let slopes: Vec<_> = taken.filter(|(_, slope)| *slope != Weight::default()).collect();
        let offset = standing.advantage(mover) + standing.handicap(mover) - weighted(model.value_weights(), &slopes);
        Ok(Example { slopes, offset, target: 0.0 })
    }
}

fn weighted(weights: &[Weight], slopes: &[(u32, Weight)]) -> f32 {
    slopes.iter().map(|(feature, slope)| weight::dot(&weights[*feature as usize], slope)).sum()
}

/// The λ-return of one of a game's positions: `found` is what its search found, and `later` the return of the next.
pub fn target(found: f32, later: Option<f32>, positions: usize) -> f32 {
    let horizon = LEAST_HORIZON + positions as f32 / POSITIONS_PER_HORIZON;
    later.map_or(found, |later| later + (found - later) / horizon)
}

pub struct ValueLearner {
    variances: Vec<Weight>,
    least_variances: Vec<f32>,
}

impl ValueLearner {
    /// `trained` has the tables that the model has taken from one of other rules.
    pub fn new(model: &Model, trained: Option<&Tables>) -> Self {
        let layout = &model.shape.positions.layout;
        let mut variances: Vec<f32> = layout.spreads.iter().map(|spread| spread * spread).collect();
        let least_variances = variances.iter().map(|variance| LEAST_DOUBT * variance).collect();
        for (features, _) in trained.into_iter().flat_map(|tables| layout.matching(tables)) {
            variances[features.clone()].iter_mut().for_each(|variance| *variance *= DOUBT_AFTER_TRAINING);
        }
        let by_facet =
            |variance: f32| std::array::from_fn(|facet| if facet == 0 { variance } else { DOUBT_OF_FACETS * variance });
        Self { variances: variances.into_iter().map(by_facet).collect(), least_variances }
    }

    pub fn learn(&mut self, model: &mut Model, example: &Example) {
        let weights: &mut [Weight] = model.value.as_chunks_mut().0;
        let chance = chance_of(example.offset + weighted(weights, &example.slopes));
        let steepness = (chance * (1.0 - chance)).max(0.02);
        let squared = |slope: &Weight| slope.map(|part| part * part);
        let doubt: f32 = example
            .slopes
            .iter()
            .map(|(feature, slope)| weight::dot(&self.variances[*feature as usize], &squared(slope)))
            .sum();
        let gain = GAIN / (1.0 + GAIN * steepness * doubt);

        for (feature, slope) in &example.slopes {
            let feature = *feature as usize;
            for facet in 0..FACETS {
                let variance = &mut self.variances[feature][facet];
                let pull = *variance * slope[facet];
                weights[feature][facet] += gain * pull * (example.target - chance);
                *variance = (*variance - NOVELTY * gain * steepness * pull * pull).max(self.least_variances[feature]);
            }
        }

        let advice = &mut weights[model.shape.positions.advice];
        advice[0] = advice[0].max(LEAST_TRUST_IN_HOOKS * LOGITS_PER_LEAD);
        advice[1..].fill(0.0);
    }
}
