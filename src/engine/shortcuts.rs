//! Reads a shortcut as the moves that it stands for.

use std::path::Path;

use super::reading::MoveReader;
use crate::base::{Error, Place, Result, files, paths, text};
use crate::rules::Shortcut;
use crate::script::{Advisor, Expansion};
use crate::state::{Data, Generator, Move};
use crate::variant::Library;

impl MoveReader<'_> {
    /// The moves that a shortcut stands for. A file's path is relative to `base`.
    pub fn read_shortcut(&self, shortcut: &Shortcut, typed: &str, base: &Path, dice: Generator) -> Result<Vec<Move>> {
        let phase = self.runtime.state().turn().phase;
        if self.runtime.state().turn().over || !shortcut.phases.contains(&phase) {
            return Err(Error::refused(format!(
                "`{}` is not for phase {}",
                shortcut.name,
                self.runtime.schema().phase(phase).name
            )));
        }
        let refused = |(complaint, _): (String, _)| Error::refused(complaint);
        if let Some(word) = text::position(shortcut.words.iter().map(String::as_str), typed) {
            return self.expand(shortcut, &Data::text(&shortcut.words[word]), dice)?.map_err(refused);
        }
        match (typed.is_empty(), &shortcut.arg_name) {
            (true, None) if shortcut.words.is_empty() => self.expand(shortcut, &Data::NIL, dice)?.map_err(refused),
            (false, Some(_)) => self.expand_file(shortcut, typed, base, dice),
            _ => Err(Error::syntax(format!("it is written `{}`", shortcut.usage()))),
        }
    }

    fn expand(&self, shortcut: &Shortcut, arg: &Data, dice: Generator) -> Result<Expansion> {
        self.runtime.advice_dice.replace(dice);
        Advisor(self.runtime).expand(shortcut, arg)
    }

    fn expand_file(&self, shortcut: &Shortcut, name: &str, base: &Path, dice: Generator) -> Result<Vec<Move>> {
        let file = self.read_layout(name, base).map_err(|error| match text::suggestion(name, &shortcut.words) {
            hint if hint.is_empty() => error,
            hint => Error::file(format!("there is no file `{name}`{hint}")),
        })?;
        let arg = Data::record([("name", Data::text(&file.file)), ("text", Data::text(&file.text))]);
        self.expand(shortcut, &arg, dice)?.map_err(|(complaint, line)| {
            let place = file.at_line(line.unwrap_or(0));
            Error::file(format!("{complaint}{}", text::typography_hint(place.source_line().unwrap_or("")))).at(&place)
        })
    }

    /// A file, or else a layout of that name. `example` is that of the variant or its nearest ancestor.
    fn read_layout(&self, name: &str, base: &Path) -> Result<Place> {
        let (path, is_example) = (paths::resolve(base, name), text::fold(name) == "example");
        let names = if is_example { self.variant.lineage.clone() } else { vec![name.into()] };
        if !path.is_file() {
            for name in names.iter().rev() {
                if let Some(layout) = Library::new(base).layout(name)? {
                    return Ok(layout.place);
                }
            }
        }
        if is_example && !path.exists() {
            return Err(Error::file(format!(
                "{} has no example layout; `houserules copy layouts.NAME` copies another's",
                self.variant.name
            )));
        }
        Ok(Place::file(&path.display().to_string(), &files::read(&path, files::LARGEST_SOURCE)?))
    }
}
