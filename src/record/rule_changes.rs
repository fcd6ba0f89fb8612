//! Changing the rules in mid-game. A failure leaves the game as it was.

use std::path::Path;

use super::Game;
use super::failure::Known;
use crate::base::Result;
use crate::engine::Engine;
use crate::state::SeatSet;
use crate::variant::Source;

impl Game {
    /// The files in use that are no longer as they were read.
    pub fn changed_files(&self) -> impl Iterator<Item = &Source> {
        self.engine().edition.sources.iter().filter(|source| source.has_changed())
    }

    /// Whether a file of the rules is found by its name only because the working folder has it.
    pub fn depends_on_working_folder(&self) -> bool {
        self.editions.iter().any(|edition| edition.depends_on_working_folder())
    }

    /// The steps of the present line that changed the rules, each with its number.
    pub fn rule_changes(&self) -> Vec<(usize, String)> {
        let changes = self.tree.path_to(self.here()).into_iter().filter(|&step| self.tree[step].edition.is_some());
        changes.map(|step| (step, self.tree[step].title().into())).collect()
    }

    /// Reads the files again, and replays the present line under them.
    pub fn reload(&mut self, base: &Path, audience: SeatSet) -> Result<()> {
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
        if let Err(failure) = game.walk_to(self.here()) {
            // It is told as it was played, whatever the new rules make of it.
            let (audience, step) = (self.kept_from(audience), &self.tree[failure.step]);
            let entry = self.entries().nth(game.len()).filter(|_| !audience.is_empty());
            let known = entry.map_or(Known::All(step.title()), |entry| Known::of_entry(entry, audience));
            return Err(failure.told(known, self.entries().take(game.len()), audience));
        }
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
