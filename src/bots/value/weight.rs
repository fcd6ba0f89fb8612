//! The weight of one feature of a position. Scores are in logits: natural logarithms of the odds of winning.

use crate::state::{Seat, Value};

/// A weight has a facet that always counts, and one each for how full the board is, for whose move it is, and for
/// which of two seats has the feature. So the seats share what they learn, and may still differ.
pub const FACETS: usize = 4;
pub const TO_MOVE: usize = 2;

pub type Weight = [f32; FACETS];

/// A lead of 1, in the units of `evaluate`, is a clear one.
pub const LOGITS_PER_LEAD: f32 = 2.0;

/// Hears of one feature of one seat, and how much of it there is.
pub trait Visit: FnMut(Seat, usize, f32) {}
impl<F: FnMut(Seat, usize, f32)> Visit for F {}

#[inline(always)]
pub fn add(sum: &mut Weight, weight: &Weight, amount: f32) {
    for facet in 0..FACETS {
        sum[facet] += weight[facet] * amount;
    }
}

#[inline(always)]
pub fn dot(one: &Weight, other: &Weight) -> f32 {
    (0..FACETS).map(|facet| one[facet] * other[facet]).sum()
}

#[inline]
pub fn number(value: &Value) -> Option<f32> {
    match value {
        Value::Int(whole) => Some(*whole as f32),
        Value::Real(real) if real.0.is_finite() => Some(real.0.clamp(-1e6, 1e6) as f32),
        Value::Bool(truth) => Some(f32::from(*truth)),
        _ => None,
    }
}

/// Keeps a large number from drowning the other features.
#[inline]
pub fn tamed(number: f32) -> f32 {
    number.signum() * number.abs().min(1e4).sqrt()
}

pub fn chance_of(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit.clamp(-30.0, 30.0)))
}

pub fn logit_of(chance: f32) -> f32 {
    let chance = chance.clamp(1e-6, 1.0 - 1e-6);
    libm::logf(chance / (1.0 - chance))
}
