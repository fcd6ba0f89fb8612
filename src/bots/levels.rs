//! The ladder of levels: how long each one thinks, and how carelessly it chooses.

use super::budget::{Budget, MOST_UNITS, SECOND};
use super::model::model::Model;
use super::value::pieces::is_left_to_hooks;
use crate::engine::Simulator;
use crate::variant::Method;

pub const EASY_UNITS: u32 = 6;
/// The work of `normal`, which takes two cores about a second.
const USUAL_WORK: u64 = SECOND * 8 / 5;
/// How many times as long as the one below it a level thinks.
const STEP: u64 = 4;

/// In logits, how far apart two moves may be and still be about as good, at a game's start.
const FIRST_WHIM: f32 = 0.25;
/// That has halved after so many turns. Early whims part games, and late ones lose them.
const TURNS_TO_HALVE: f32 = 4.0;
/// Hints that score moves tell them apart finely.
const WHIM_BESIDE_HINTS: f32 = 0.02;
/// The steps of a long march gain little each, and a larger whim would drown them.
const WHIM_OF_AN_ARMY: f32 = 0.002;
/// The whims of `easy`, in the two searches that play well even on its budget.
const CARELESS_WHIM: f32 = 2.5;
const CARELESS_WHIM_OF_AN_ARMY: f32 = 0.05;
/// The share of those that each level below `normal` has.
const CARELESSNESS: [f32; 4] = [1.0, 0.95, 0.55, 0.22];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Level {
    pub const EASY: Self = Self(1);
    pub const NORMAL: Self = Self(5);
    pub const HARD: Self = Self(6);

    pub fn numbered(number: u8) -> Option<Self> {
        (Self::EASY.0..=Self::HARD.0).contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// `simulations` is the budget that the game sets for `normal`, if it does.
    pub(super) fn budget(self, simulations: Option<u32>) -> Budget {
        if self == Self::EASY {
            return Budget::Units(EASY_UNITS);
        }
        let scaled = |usual: u64| usual * STEP.pow(self.0.into()) / STEP.pow(Self::NORMAL.0.into());
        match simulations {
            Some(usual) => {
                let least = usual.min(EASY_UNITS);
                let units = scaled(usual.into()).clamp(least.into(), MOST_UNITS.into());
                Budget::Units(units as u32)
            }
            None => Budget::Work(scaled(USUAL_WORK)),
        }
    }

    pub(super) fn whim(self, simulator: &Simulator, model: &Model) -> f32 {
        let carelessness = CARELESSNESS.get(usize::from(self.0 - Self::EASY.0));
        let has_hooks = !simulator.rules().hooks.evaluate.is_empty();
        match (model.method, carelessness) {
            (Method::AlphaBeta, Some(share)) => share * CARELESS_WHIM,
            (Method::Skirmish, Some(share)) => share * CARELESS_WHIM_OF_AN_ARMY,
            (Method::Skirmish, None) => WHIM_OF_AN_ARMY,
            (Method::InformationSets(_), _) if has_hooks => WHIM_BESIDE_HINTS,
            _ if is_left_to_hooks(simulator.schema(), simulator.rules()) => WHIM_BESIDE_HINTS,
            _ => FIRST_WHIM / (1.0 + simulator.state().turn().number as f32 / TURNS_TO_HALVE),
        }
    }
}
