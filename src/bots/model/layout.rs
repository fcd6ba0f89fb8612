//! Where each table of weights lies in one long list, and what is believed of them before any learning.

use std::ops::Range;

use crate::variant::Tables;

pub struct Layout {
    /// How many weights each feature has.
    facets: usize,
    /// Each with its features.
    tables: Vec<(String, Range<usize>)>,
    /// The weights to begin with.
    pub priors: Vec<f32>,
    /// For each feature, how far from its prior a weight may well turn out to be.
    pub spreads: Vec<f32>,
}

impl Layout {
    pub fn new(facets: usize) -> Self {
        Self { facets, tables: Vec::new(), priors: Vec::new(), spreads: Vec::new() }
    }

    /// Adds a table of so many features, and gives the number of the first.
    pub fn add(&mut self, name: impl Into<String>, features: usize, spread: f32) -> usize {
        let start = self.spreads.len();
        let end = start + features;
        self.tables.push((name.into(), start..end));
        self.spreads.resize(end, spread);
        self.priors.resize(end * self.facets, 0.0);
        start
    }

    /// Sets the prior of a feature's first weight.
    pub fn expect(&mut self, feature: usize, weight: f32) {
        self.priors[feature * self.facets] = weight;
    }

    fn weights_of(&self, features: &Range<usize>) -> Range<usize> {
        features.start * self.facets..features.end * self.facets
    }

    /// The tables whose weights are no longer the priors.
    pub fn to_tables(&self, weights: &[f32]) -> Tables {
        let mut tables = Tables::new();
        for (name, features) in &self.tables {
            let range = self.weights_of(features);
            if weights[range.clone()] != self.priors[range.clone()] {
                tables.insert(name.clone(), weights[range].to_vec());
            }
        }
        tables
    }

    /// The tables of other rules that fit these, each with its features here.
    pub fn matching<'a>(&'a self, tables: &'a Tables) -> impl Iterator<Item = (&'a Range<usize>, &'a [f32])> {
        self.tables.iter().filter_map(|(name, features)| {
            let weights = tables.get(name).filter(|weights| weights.len() == features.len() * self.facets)?;
            Some((features, &weights[..]))
        })
    }

    /// The priors, with those tables laid over them that fit.
    pub fn weights_from(&self, tables: &Tables) -> Vec<f32> {
        let mut weights = self.priors.clone();
        for (features, table) in self.matching(tables) {
            weights[self.weights_of(features)].copy_from_slice(table);
        }
        weights
    }
}
