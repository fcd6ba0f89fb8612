//! Changing the rules in mid-game. A failure leaves the game as it was.

use std::path::Path;

use super::{Engine, Game};
use crate::base::{Error, Result};
use crate::lua::Event;
use crate::state::Roll;
use crate::variant::{Library, Source};

impl Game {
    /// The files in use that are no longer as they were read.
    pub fn changed_files(&self) -> impl Iterator<Item = &Source> {
        self.engine().edition.sources.iter().filter(|source| source.has_changed())
    }

    /// Reads the files again, and replays the present line under them.
    pub fn reload(&mut self, base: &Path) -> Result<()> {
        let engine = Engine::load(self.recipe(), base)?;
        let mut editions = vec![engine.edition.clone()];
        for (index, old) in self.editions.iter().enumerate().skip(1) {
            let is_in_use = self.line.iter().any(|played| self.steps[played.step].edition == Some(index));
            editions.push(match Engine::load(&old.recipe, base) {
                Ok(engine) => engine.edition,
                Err(error) if is_in_use => return Err(error),
                Err(_) => old.clone(),
            });
        }
        let mut game = Self::begin(editions, self.steps.clone(), engine, self.seed)?;
        game.walk_to(self.here()).map_err(|failure| game.no_replay(failure))?;
        (game.bots, game.notes) = (std::mem::take(&mut self.bots), std::mem::take(&mut self.notes));
        *self = game;
        Ok(())
    }

    /// Reads the files again, and keeps the position.
    pub fn reload_here(&mut self, base: &Path) -> Result<()> {
        self.change_rules(Engine::load(&self.engine().edition.recipe, base)?, ":reload here")
    }

    /// Adds a special move or house rule. The files that are in use stay as they were read.
    pub fn add_rule(&mut self, name: &str, base: &Path) -> Result<()> {
        let old = &self.engine().edition;
        let mut recipe = old.recipe.clone();
        recipe.with.push(name.into());
        let mut engine = Engine::from_library(&recipe, Library::new(base).carrying(old.files()))?;
        if engine.variant.addons.len() == self.engine().variant.addons.len() {
            return Err(Error::refused(format!("`{name}` is in the game already; `reload` reads it again")));
        }
        for source in &mut engine.edition.sources {
            if let Some(known) = old.sources.iter().find(|known| known.key == source.key) {
                source.clone_from(known);
            }
        }
        self.change_rules(engine, &format!(":with {name}"))
    }

    fn change_rules(&mut self, engine: Engine, text: &str) -> Result<()> {
        let edition = engine.edition.clone();
        self.adopt(engine, text, self.editions.len(), &[])?;
        self.editions.push(edition);
        Ok(())
    }

    /// Carries the position over to another engine, and fires `start` for the rules that are new.
    pub(super) fn adopt(&mut self, engine: Engine, text: &str, edition: usize, rolls: &[Roll]) -> Result<()> {
        let old = self.engine();
        *engine.state_mut() = old.state().carry_over(engine.schema().clone())?;
        engine.begin_step();
        engine.state_mut().expect_rolls(rolls);
        let is_new = |book: &str| {
            old.rules().books.iter().all(|known| known.name != book)
                && old.rules().hooks.start.iter().all(|hook| hook.book != book)
        };
        let start = || {
            let hooks = &engine.rules().hooks;
            hooks
                .setup
                .iter()
                .chain(&hooks.start)
                .filter(|hook| is_new(&hook.book))
                .try_for_each(|hook| engine.run(hook, &[]))?;
            engine.finish_edit()
        };
        let entry = engine.narrate(
            None,
            Event::for_each_viewer(engine.schema(), |_| Some(text.trim_start_matches(':').into())),
            start,
        )?;
        let before = old.state().checkpoint();
        engine.state_mut().expect_rolls(&[]);
        self.engines.push(engine);
        self.append(text.into(), Some(edition), entry, before, None);
        Ok(())
    }
}
