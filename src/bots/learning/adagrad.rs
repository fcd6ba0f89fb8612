//! AdaGrad: gradient ascent in which each weight takes smaller steps, the more it has been pushed about.

pub struct AdaGrad {
    rate: f32,
    /// For each weight, the sum of its squared gradients.
    experience: Vec<f32>,
}

impl AdaGrad {
    /// `caution` keeps a weight's first steps small. Without it, one observation would make a whole step.
    pub fn new(weights: usize, rate: f32, caution: f32) -> Self {
        Self { rate, experience: vec![caution; weights] }
    }

    #[inline]
    pub fn step(&mut self, weights: &mut [f32], index: usize, gradient: f32) {
        self.experience[index] += gradient * gradient;
        weights[index] += self.rate * gradient / self.experience[index].sqrt();
    }
}
