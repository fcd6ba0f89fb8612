//! Changing the rules in mid-game. A failure leaves the game as it was.

use std::path::Path;

use super::Game;
use super::failure::Known;
use crate::base::{Error, Result, text};
use crate::engine::{Edition, Engine};
use crate::state::SeatSet;
use crate::variant::{Source, stem};

/// The name of the file that was added under this name, or that declares it.
fn addon_called(engine: &Engine, typed: &str) -> Result<String> {
    let addons = &engine.variant.addons;
    let name = text::fold(&stem(typed));
    let script = engine.rules().scripts.iter().find(|script| text::fold(&script.name) == name);
    let declares_it = |addon: &&Source| script.is_some_and(|script| script.file.as_ref() == Some(&addon.place.file));
    let found = addons.iter().find(|addon| text::fold(&addon.name()) == name).or(addons.iter().find(declares_it));
    found.map(Source::name).ok_or_else(|| match script {
        Some(script) => Error::refused(format!("`{}` is a part of another file, and stays with that", script.name)),
        None => {
            let names = addons.iter().map(Source::name);
            Error::syntax(text::unknown("special move or house rule in this game called", typed, names))
        }
    })
}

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

    /// The game as its present line replays, when the files have been read again; `None` if none of them has changed.
    pub fn reloaded(&mut self, base: &Path, audience: SeatSet) -> Result<Option<Self>> {
        let cancel = &self.engine().cancel();
        let line = self.tree.path_to(self.here());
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
        if editions.iter().zip(&self.editions).all(|(new, old)| new.is_same_as(old)) {
            self.editions = editions;
            self.watch_files_of(self.editions[self.edition_in_use()].clone());
            return Ok(None);
        }
        let mut game = Self::begin(editions, self.tree.without_digests(), engine, self.seed)?;
        if let Err(failure) = game.walk_to(self.here()) {
            // It is told as it was played, whatever the new rules make of it.
            let audience = self.kept_from(audience);
            let step = &self.tree[failure.step];
            let entry = self.entries().nth(game.len()).filter(|_| !audience.is_empty());
            let known = entry.map_or(Known::All(step.title()), |entry| Known::of_entry(entry, audience));
            return Err(failure.told(known, self.entries().take(game.len()), audience));
        }
        game.is_seed_random = self.is_seed_random;
        game.bots.clone_from(&self.bots);
        game.notes.clone_from(&self.notes);
        game.preparations.clone_from(&self.preparations);
        game.known_saves.clone_from(&self.known_saves);
        Ok(Some(game))
    }

    /// Whether the two stand in one position, secrets and all, whatever their rules.
    pub fn has_position_of(&self, other: &Self) -> bool {
        self.tree[self.here()].digest == other.tree[other.here()].digest
    }

    /// Reads the files again, and keeps the position. It says whether any of them has changed.
    pub fn reload_here(&mut self, base: &Path) -> Result<bool> {
        let engine = Engine::load(&self.engine().edition.recipe, base, &self.engine().cancel())?;
        if engine.edition.is_same_as(&self.engine().edition) {
            self.watch_files_of(engine.edition);
            return Ok(false);
        }
        self.change_rules(engine, ":reload here")?;
        Ok(true)
    }

    fn edition_in_use(&self) -> usize {
        self.line.iter().rev().find_map(|played| self.tree[played.step].edition).unwrap_or(0)
    }

    /// For an edition with the rules that are in use. Files that came out of a save are then known by their paths.
    fn watch_files_of(&mut self, edition: Edition) {
        let last = self.engines.len() - 1;
        self.engines[last].edition = edition;
    }

    /// Adds a special move or house rule. The files that are in use stay as they were read.
    pub fn add_rule(&mut self, name: &str, base: &Path) -> Result<()> {
        let mut recipe = self.engine().edition.recipe.clone();
        recipe.with.push(name.into());
        let engine = self.engine().amended(&recipe, base)?;
        if engine.variant.addons.len() == self.engine().variant.addons.len() {
            return Err(Error::refused(format!("`{name}` is in the game already; `reload` reads it again")));
        }
        self.change_rules(engine, &format!(":with {name}"))
    }

    /// Takes a special move or house rule out, and gives the name of its file.
    pub fn drop_rule(&mut self, name: &str, base: &Path) -> Result<String> {
        let file = addon_called(self.engine(), name)?;
        let mut recipe = self.engine().edition.recipe.clone();
        // A module of a game is added as `GAME.NAME`.
        let is_file = |added: &str| text::fold(added) == text::fold(&file) || added.ends_with(&format!(".{file}"));
        let addon = self.engine().variant.addons.iter().find(|addon| addon.name() == file);
        let pack = addon.and_then(Source::pack).map(stem);
        recipe.with.retain(|added| !is_file(&stem(added)) && Some(stem(added)) != pack);
        recipe.without.push(file.clone());
        self.change_rules(self.engine().amended(&recipe, base)?, &format!(":without {file}"))?;
        Ok(file)
    }

    /// Changes an option, or a price.
    pub fn set_option(&mut self, key: &str, value: &str, base: &Path) -> Result<()> {
        // Once something has been taken out, a variant passes over the settings that it does not know.
        let rules = self.engine().rules();
        if let Some(special) = text::fold(key).strip_prefix("prices.") {
            rules.find_special(special)?;
        } else {
            let name = key.split('.').next().unwrap_or(key);
            let names = rules.options.iter().map(|option| &*option.name);
            text::position(names.clone(), name).ok_or_else(|| Error::syntax(text::unknown("option", name, names)))?;
        }
        let mut recipe = self.engine().edition.recipe.clone();
        recipe.set.push(format!("{key}={value}"));
        self.change_rules(self.engine().amended(&recipe, base)?, &format!(":set {key}={value}"))
    }

    fn change_rules(&mut self, engine: Engine, text: &str) -> Result<()> {
        let edition = engine.edition.clone();
        self.adopt(engine, text, self.editions.len(), &[])?;
        self.editions.push(edition);
        Ok(())
    }
}
