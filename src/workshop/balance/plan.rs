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

    pub fn load(&self, setting: SettingId, cancel: &Cancel) -> Result<Engine> {
        let loaded = Engine::load(&self.recipe_of(setting), Path::new(""), cancel);
        loaded.map_err(|error| error.context(format!("with {}", self.settings.label(setting))))
    }

    /// It loads each word that is varied and the ends of each range, so that a wrong one is refused before any play.
    pub fn sides(&self) -> Result<Sides> {
        let middle = self.settings.middle();
        let sides_of = |setting| Ok::<_, Error>(Sides::of(self.load(setting, &Cancel::default())?.schema()));
        let sides = sides_of(middle)?;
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
