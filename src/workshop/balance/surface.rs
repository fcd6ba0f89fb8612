//! A share, such as a seat's score, at every setting, as guessed from the games at a few. It is a Gaussian process.
//!
//! Shares are fitted as their arcsine angles, whose variance is 1 over the games, whatever the share. How smooth the
//! surface is comes from the games too, so a setting is judged by its neighbours only where that has proved right.

use nalgebra::{DMatrix, DVector};

use super::settings::{SettingId, Settings};

/// In radians, how large each part of the surface is expected to be: its level, its slope and its curves.
const LEVEL: f64 = 0.6;
const SLOPE: f64 = 1.5;
const CURVES: f64 = 0.6;
/// The lengths of curve and the sizes of jump that are tried.
const REACHES: [f64; 4] = [1.0, 0.3, 0.1, 0.03];
const JUMPS: [f64; 3] = [0.02, 0.1, 0.5];

pub fn angle_of(share: f64) -> f64 {
    libm::asin((2.0 * share - 1.0).clamp(-1.0, 1.0))
}

pub fn share_at(angle: f64) -> f64 {
    let quarter_turn = std::f64::consts::FRAC_PI_2;
    (1.0 + libm::sin(angle.clamp(-quarter_turn, quarter_turn))) / 2.0
}

#[derive(Clone, Copy)]
pub struct Observation {
    pub setting: SettingId,
    pub share: f64,
    pub games: usize,
}

#[derive(Clone, Copy)]
pub struct Guess {
    pub angle: f64,
    pub deviation: f64,
}

#[derive(Clone, Copy)]
struct Kernel<'a> {
    settings: &'a Settings,
    /// Over what distance settings are alike.
    reach: f64,
    /// How far one setting may differ from its neighbours, as where odd and even numbers play differently.
    jump: f64,
}

impl Kernel<'_> {
    fn covariance(self, one: SettingId, other: SettingId) -> f64 {
        // This is Matérn's kernel of order 3/2.
        let distance = 3_f64.sqrt() * self.settings.distance(one, other) / self.reach;
        let likeness = (1.0 + distance) * libm::exp(-distance);
        let own = if one == other { self.jump.powi(2) } else { 0.0 };
        LEVEL.powi(2) + SLOPE.powi(2) * self.settings.alignment(one, other) + CURVES.powi(2) * likeness + own
    }
}

pub struct Surface<'a> {
    kernel: Kernel<'a>,
    /// The angle that is expected before any game.
    prior: f64,
    observed: Vec<SettingId>,
    precision: DMatrix<f64>,
    weights: DVector<f64>,
    log_likelihood: f64,
}

impl<'a> Surface<'a> {
    /// The one that makes the observations likeliest.
    pub fn fit(settings: &'a Settings, observations: &[Observation], usual_share: f64) -> Option<Self> {
        let kernels = REACHES.into_iter().flat_map(|reach| JUMPS.map(|jump| Kernel { settings, reach, jump }));
        let surfaces = kernels.filter_map(|kernel| Self::new(kernel, observations, angle_of(usual_share)));
        surfaces.max_by(|a, b| a.log_likelihood.total_cmp(&b.log_likelihood))
    }

    fn new(kernel: Kernel<'a>, observations: &[Observation], prior: f64) -> Option<Self> {
        let count = observations.len();
        let covariance = |row: usize, column: usize| {
            let noise = if row == column { 1.0 / observations[row].games as f64 } else { 0.0 };
            kernel.covariance(observations[row].setting, observations[column].setting) + noise
        };
        let factors = DMatrix::from_fn(count, count, covariance).cholesky()?;
        let surprises = DVector::from_fn(count, |row, _| angle_of(observations[row].share) - prior);
        let weights = factors.solve(&surprises);
        let half_log_determinant: f64 = factors.l_dirty().diagonal().iter().map(|&pivot| libm::log(pivot)).sum();
        Some(Self {
            kernel,
            prior,
            observed: observations.iter().map(|observation| observation.setting).collect(),
            precision: factors.inverse(),
            log_likelihood: -surprises.dot(&weights) / 2.0 - half_log_determinant,
            weights,
        })
    }

    pub fn at(&self, setting: SettingId) -> Guess {
        let with_observed = |row: usize, _| self.kernel.covariance(self.observed[row], setting);
        let covariances = DVector::from_fn(self.observed.len(), with_observed);
        let explained = covariances.dot(&(&self.precision * &covariances));
        let variance = self.kernel.covariance(setting, setting) - explained;
        Guess { angle: self.prior + covariances.dot(&self.weights), deviation: variance.max(0.0).sqrt() }
    }
}
