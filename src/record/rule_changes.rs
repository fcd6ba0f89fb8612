//! Changing the rules in mid-game. A failure leaves the game as it was.

use std::path::Path;

use super::Game;
use crate::base::Result;
use crate::engine::Engine;
use crate::variant::Source;

impl Game {
    /// The files in use that are no longer as they were read.
    pub fn changed_files(&self) -> impl Iterator<Item = &Source> {
        self.engine().edition.sources.iter().filter(|source| source.has_changed())
    }

    /// Reads the files again, and replays the present line under them.
    pub fn reload(&mut self, base: &Path) -> Result<()> {
        let (cancel, line) = (self.engine().cancel(), self.tree.path_to(self.here()));
        let engine = Engine::load(self.recipe(), base, cancel)?;
        let mut editions = vec![engine.edition.clone()];
        for (index, old) in self.editions.iter().enumerate().skip(1) {
            let is_in_use = line.iter().any(|&step| self.tree[step].edition == Some(index));
            editions.push(match Engine::load(&old.recipe, base, cancel) {
                Ok(engine) => engine.edition,
                Err(error) if is_in_use => return Err(error),
                Err(_) => old.clone(),
            });
        }
        let mut game = Self::begin(editions, self.tree.clone(), engine, self.seed)?;
        game.walk_to(self.here()).map_err(|failure| game.no_replay(failure))?;
        (game.bots, game.notes) = (std::mem::take(&mut self.bots), std::mem::take(&mut self.notes));
        *self = game;
        Ok(())
    }

    /// Reads the files again, and keeps the position.
    pub fn reload_here(&mut self, base: &Path) -> Result<()> {
        self.change_rules(Engine::load(&self.engine().edition.recipe, base, self.engine().cancel())?, ":reload here")
    }

    /// Adds a special move or house rule. The files that are in use stay as they were read.
    pub fn add_rule(&mut self, name: &str, base: &Path) -> Result<()> {
        self.change_rules(self.engine().with_rule(name, base)?, &format!(":with {name}"))
    }

    fn change_rules(&mut self, engine: Engine, text: &str) -> Result<()> {
        let edition = engine.edition.clone();
        self.adopt(engine, text, self.editions.len(), &[])?;
        self.editions.push(edition);
        Ok(())
    }
}
