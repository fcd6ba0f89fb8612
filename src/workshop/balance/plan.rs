//! What `balance` is asked to search.

use std::path::Path;

use super::settings::{SettingId, Settings};
use crate::base::{Cancel, Error, Result, text};
use crate::engine::Engine;
use crate::variant::Recipe;
use crate::workshop::lab::budget::Budget;
use crate::workshop::lab::referee::Terms;
use crate::workshop::lab::sides::Sides;

pub struct Plan {
    pub recipe: Recipe,
    pub settings: Settings,
    pub terms: Terms,
    pub budget: Budget,
}

impl Plan {
    pub fn recipe_of(&self, setting: SettingId) -> Recipe {
        Recipe { set: [self.recipe.set.clone(), self.settings.flags(setting)].concat(), ..self.recipe.clone() }
    }

    /// Reads the files. Every setting goes by them as they are now, though they may be edited while games are played.
    pub fn load(&self) -> Result<Engine> {
        let middle = self.settings.middle();
        let loaded = Engine::load(&self.recipe_of(middle), Path::new(""), &Cancel::default());
        loaded.map_err(|error| self.with_label(error, middle))
    }

    pub fn amend(&self, original: &Engine, setting: SettingId) -> Result<Engine> {
        original.amended(&self.recipe_of(setting), Path::new("")).map_err(|error| self.with_label(error, setting))
    }

    fn with_label(&self, error: Error, setting: SettingId) -> Error {
        error.context(format!("with {}", self.settings.label(setting)))
    }

    /// It loads each word that is varied and the ends of each range, so that a wrong one is refused before any play.
    pub fn sides(&self, original: &Engine) -> Result<Sides> {
        let middle = self.settings.middle();
        let sides_of = |setting| Ok::<_, Error>(Sides::of(self.amend(original, setting)?.schema()));
        let sides = Sides::of(original.schema());
        if sides.count() < 2 {
            return Err(Error::syntax(format!("`{}` has only one side, so it has nothing to balance", self.recipe)));
        }
        for (index, axis) in self.settings.axes.iter().enumerate() {
            let mut line = self.settings.line_through(middle, index);
            if axis.numbers.is_some() {
                line = text::distinct([line[0], line[line.len() - 1]]);
            }
            for setting in line {
                self.insist_on_sides(setting, &sides_of(setting)?, &sides)?;
            }
        }
        Ok(sides)
    }

    pub fn insist_on_sides(&self, setting: SettingId, found: &Sides, wanted: &Sides) -> Result<()> {
        if found.iter().map(|side| &side.name).eq(wanted.iter().map(|side| &side.name)) {
            return Ok(());
        }
        Err(Error::syntax(format!(
            "{} has other seats or teams than {}; fix those with `--set`, and balance each by itself",
            self.settings.label(setting),
            self.settings.label(self.settings.middle())
        )))
    }
}
