//! Which tells the winner of a game better: a learned evaluation, or a playout.

/// How forecasts of one sort have gone with the results.
#[derive(Default)]
pub struct Forecasts {
    count: f32,
    forecasts: f32,
    results: f32,
    products: f32,
}

impl Forecasts {
    /// Both are one seat's chance of winning.
    pub fn add(&mut self, forecast: f32, result: f32) {
        self.count += 1.0;
        self.forecasts += forecast;
        self.results += result;
        self.products += forecast * result;
    }

    /// Their covariance with the results. It is 0 if they say nothing, and a forecast's own luck does not lower it.
    pub fn skill(&self) -> f32 {
        let count = self.count.max(1.0);
        self.products / count - (self.forecasts / count) * (self.results / count)
    }
}
