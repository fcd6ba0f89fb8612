//! `review`: whether a game is any good.
//!
//! Each thing that might be wrong with a game is a question, and each question has a match of its own: a series of
//! games under one `condition`, such as that a seat may not use some move. The `dossier` holds the matches.
//!
//! The `pilot` plays the first games, sees what there is to test, and drops the questions that are soon answered. The
//! `schedule` then shares out the rest of the budget beforehand, so that shards can play it. The folder `play` has what
//! happens within a game, `judge` draws the findings, and `report` tells them.

mod agenda;
mod condition;
mod dossier;
mod judge;
mod pilot;
mod play;
pub mod report;
mod schedule;

use dossier::Dossier;
use pilot::Pilot;
use serde::{Deserialize, Serialize};

use super::lab::budget::Budget;
use super::lab::referee::Terms;
use super::lab::shards::{Coverage, Shard};
use super::lab::{Lab, exhibits};
use crate::base::{Error, Result};
use crate::engine::Edition;
use crate::variant::Recipe;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub recipe: Recipe,
    /// The variant as it was before some change.
    pub against: Option<Recipe>,
    pub terms: Terms,
    pub budget: Budget,
}

/// What was played and what came of it. A shard's file has this as JSON.
#[derive(Serialize, Deserialize)]
pub struct Inquiry {
    plan: Plan,
    dossier: Dossier,
    /// That of the variant before the change.
    earlier: Option<Dossier>,
    pub coverage: Coverage,
    /// The rules, unless it has been read from a file.
    #[serde(skip)]
    edition: Option<Edition>,
}

impl Inquiry {
    /// Plays one shard. Every shard plays the whole pilot, which ends alike in each.
    pub fn run(plan: Plan, shard: Shard, lab: Lab) -> Result<Self> {
        let budget = plan.budget.shared_by(1 + usize::from(plan.against.is_some()));
        let mut pilot = Pilot::new(&plan.recipe, &plan.terms, budget, lab)?;
        let earlier_pilot = plan.against.as_ref().map(|recipe| Pilot::new(recipe, &plan.terms, budget, lab));
        let mut earlier_pilot = earlier_pilot.transpose()?;

        pilot.choose_bot()?;
        pilot.explore()?;
        if let Some(earlier) = &mut earlier_pilot {
            earlier.take_bot_of(&pilot)?;
            earlier.explore()?;
        }
        let (dossier, edition) = pilot.play_the_rest(shard)?;
        let earlier = earlier_pilot.map(|pilot| pilot.play_the_rest(shard)).transpose()?.map(|(dossier, _)| dossier);
        let coverage = Coverage::of(shard, lab.cancel.is_cancelled());
        Ok(Self { plan, dossier, earlier, coverage, edition: Some(edition) })
    }

    pub fn rules(&self) -> Result<Edition> {
        match &self.edition {
            Some(edition) => Ok(edition.clone()),
            None => exhibits::rules_of_shards(&self.plan.recipe, &self.dossier.subject.digest),
        }
    }

    /// Whether games that were read from a file fit their rules.
    pub fn is_whole(&self) -> bool {
        self.earlier.is_some() == self.plan.against.is_some()
            && [&self.dossier].into_iter().chain(&self.earlier).all(Dossier::is_whole)
    }

    pub fn merge(&mut self, other: Self) -> Result<()> {
        let subjects = |inquiry: &Self| {
            (inquiry.dossier.subject.clone(), inquiry.earlier.as_ref().map(|earlier| earlier.subject.clone()))
        };
        if self.plan != other.plan || subjects(self) != subjects(&other) {
            return Err(Error::file(
                "it is from another review: the flags, the seed or the rules differ, or it was stopped at its start",
            ));
        }
        self.coverage.add(other.coverage)?;
        self.dossier.add(other.dossier);
        if let (Some(earlier), Some(part)) = (&mut self.earlier, other.earlier) {
            earlier.add(part);
        }
        Ok(())
    }
}
