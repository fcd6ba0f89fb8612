//! The settings to choose among: every combination of the values that are varied.

use crate::base::{Error, Result};
use crate::workshop::lab::sweeps::{Sweep, combinations};

const MOST_SETTINGS: usize = 20_000;
/// How far apart two values count that are not numbers, where a whole range of numbers is 1 long.
const DISTANCE_OF_WORDS: f64 = 0.7;

/// A place in the list of settings.
pub type SettingId = usize;

pub struct Axis {
    pub sweep: Sweep,
    /// Its values, if they are all numbers. They are then in order.
    pub numbers: Option<Vec<f64>>,
}

impl Axis {
    fn of(mut sweep: Sweep) -> Self {
        let number = |value: &String| value.parse::<f64>().ok().filter(|number| number.is_finite());
        if sweep.values.iter().all(|value| number(value).is_some()) {
            sweep.values.sort_by(|a, b| number(a).unwrap_or_default().total_cmp(&number(b).unwrap_or_default()));
            sweep.values.dedup_by_key(|value| number(value));
        }
        Self { numbers: sweep.values.iter().map(number).collect(), sweep }
    }

    /// Of a number: from -0.5 for the lowest to 0.5 for the highest.
    fn position(&self, index: usize) -> f64 {
        match self.numbers.as_deref() {
            Some(numbers @ [low, .., high]) => (numbers[index] - low) / (high - low) - 0.5,
            _ => 0.0,
        }
    }

    fn distance(&self, one: usize, other: usize) -> f64 {
        match self.numbers {
            None if one != other => DISTANCE_OF_WORDS,
            _ => (self.position(one) - self.position(other)).abs(),
        }
    }
}

pub struct Settings {
    pub axes: Vec<Axis>,
    /// Each as the index of its value on each axis. They are in order.
    indexes: Vec<Vec<usize>>,
}

impl Settings {
    pub fn read(flags: &[String]) -> Result<Self> {
        let axes: Vec<Axis> = Sweep::read_all(flags)?.into_iter().map(Axis::of).collect();
        let sweeps: Vec<Sweep> = axes.iter().map(|axis| axis.sweep.clone()).collect();
        let too_many = || {
            Error::syntax(format!("these make more than {MOST_SETTINGS} settings; give a range a step, as in 0..100:5"))
        };
        Ok(Self { indexes: combinations(&sweeps, MOST_SETTINGS).ok_or_else(too_many)?, axes })
    }

    pub fn all(&self) -> std::ops::Range<SettingId> {
        0..self.indexes.len()
    }

    /// Each axis, with the index of a setting's value on it.
    pub fn values(&self, setting: SettingId) -> impl Iterator<Item = (&Axis, usize)> {
        self.axes.iter().zip(self.indexes[setting].iter().copied())
    }

    /// As `--set` takes them.
    pub fn flags(&self, setting: SettingId) -> Vec<String> {
        self.values(setting).map(|(axis, index)| axis.sweep.setting(index)).collect()
    }

    pub fn label(&self, setting: SettingId) -> String {
        self.flags(setting).join(" ")
    }

    /// The settings that differ from one in no more than one axis, in the order of that axis's values.
    pub fn line_through(&self, setting: SettingId, axis: usize) -> Vec<SettingId> {
        let with_value = |index: usize| {
            let mut indexes = self.indexes[setting].clone();
            indexes[axis] = index;
            self.indexes.binary_search(&indexes).ok()
        };
        (0..self.axes[axis].sweep.values.len()).filter_map(with_value).collect()
    }

    pub fn distance(&self, one: SettingId, other: SettingId) -> f64 {
        let along = |((axis, own), (_, others)): ((&Axis, usize), (&Axis, usize))| axis.distance(own, others).powi(2);
        self.values(one).zip(self.values(other)).map(along).sum::<f64>().sqrt()
    }

    /// The dot product of two settings' positions.
    pub fn alignment(&self, one: SettingId, other: SettingId) -> f64 {
        let along =
            |((axis, own), (_, others)): ((&Axis, usize), (&Axis, usize))| axis.position(own) * axis.position(others);
        self.values(one).zip(self.values(other)).map(along).sum()
    }

    pub fn middle(&self) -> SettingId {
        let nearer = |&a: &SettingId, &b: &SettingId| self.alignment(a, a).total_cmp(&self.alignment(b, b));
        self.all().min_by(nearer).unwrap_or(0)
    }

    /// The middle, and then each time the setting that is farthest from all those before it.
    pub fn spread(&self, count: usize) -> Vec<SettingId> {
        let mut chosen = vec![self.middle()];
        let mut gaps = vec![f64::INFINITY; self.indexes.len()];
        while chosen.len() < count.min(self.indexes.len()) {
            let latest = chosen[chosen.len() - 1];
            for (setting, gap) in gaps.iter_mut().enumerate() {
                *gap = gap.min(self.distance(setting, latest));
            }
            chosen.extend(self.all().max_by(|&a, &b| gaps[a].total_cmp(&gaps[b])));
        }
        chosen
    }
}
