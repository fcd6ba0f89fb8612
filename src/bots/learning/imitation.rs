//! Teaches the policy to expect the move that a search has chosen, by the cross-entropy of a softmax.

use super::adagrad::AdaGrad;

const RATE: f32 = 0.2;

/// The features of each of some moves. The first is the one that was chosen.
pub struct Decision(pub Vec<Vec<usize>>);

pub struct Imitator {
    steps: AdaGrad,
    /// All zeros between two decisions.
    gradient: Vec<f32>,
}

impl Imitator {
    pub fn new(weights: usize) -> Self {
        Self { steps: AdaGrad::new(weights, RATE, 1.0), gradient: vec![0.0; weights] }
    }

    pub fn learn(&mut self, weights: &mut [f32], Decision(moves): &Decision) {
        let scores: Vec<f32> =
            moves.iter().map(|features| features.iter().map(|&feature| weights[feature]).sum()).collect();
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<f32> = scores.iter().map(|score| libm::expf(score - best)).collect();
        let total: f32 = odds.iter().sum();
        for (index, features) in moves.iter().enumerate() {
            let error = f32::from(index == 0) - odds[index] / total;
            features.iter().for_each(|&feature| self.gradient[feature] += error);
        }
        for &feature in moves.iter().flatten() {
            let gradient = std::mem::take(&mut self.gradient[feature]);
            if gradient != 0.0 {
                self.steps.step(weights, feature, gradient);
            }
        }
    }
}
