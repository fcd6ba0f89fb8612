//! Reads a shortcut as the moves that it stands for.

use std::path::Path;

use super::reading::MoveReader;
use super::{hints, making};
use crate::base::{Error, Place, Result, files, paths, text};
use crate::rules::Shortcut;
use crate::script::{Advisor, Expansion};
use crate::state::{Data, Generator, Move};
use crate::variant::Library;

/// Past this, a phase's `bot` is taken never to end its turn.
const MOST_BOT_MOVES: usize = 5000;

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
        self.runtime.advice_dice.replace(dice);
        let is_file = || shortcut.arg_name.is_some() && self.read_layout(typed, base).is_ok();
        let is_typed = |word: &&String| text::fold(word) == text::fold(typed);
        let spare_word = || shortcut.spare_words.iter().find(is_typed).filter(|_| !is_file());
        let refused = |(complaint, _): (String, _)| Error::refused(complaint);
        if let Some(word) = shortcut.words.iter().find(is_typed).or_else(spare_word) {
            let moves = self.expand(shortcut, &Data::text(word))?.map_err(refused)?;
            return if shortcut.bots_word.as_ref() == Some(word) { self.with_bots_moves(moves) } else { Ok(moves) };
        }
        match (typed.is_empty(), &shortcut.arg_name) {
            (true, None) if shortcut.words.is_empty() => self.expand(shortcut, &Data::NIL)?.map_err(refused),
            (false, Some(_)) => self.expand_file(shortcut, typed, base),
            _ => Err(Error::syntax(format!("it is written `{}`", shortcut.usage()))),
        }
    }

    /// The file that would lead to what the mover has set up, if a shortcut of this phase can write one.
    pub fn write_layout(&self) -> Result<Option<String>> {
        let phase = self.runtime.state().turn().phase;
        let mut timely = self.runtime.rules().shortcuts.iter().filter(|shortcut| shortcut.phases.contains(&phase));
        let write = timely.find_map(|shortcut| shortcut.write.as_ref());
        write.map(|write| Advisor(self.runtime).written_file(write)).transpose()
    }

    fn expand(&self, shortcut: &Shortcut, arg: &Data) -> Result<Expansion> {
        Advisor(self.runtime).expand(shortcut, arg)
    }

    /// These moves, and then those that the phase's `bot` would make before it ends the turn. It plays nothing.
    fn with_bots_moves(&self, mut moves: Vec<Move>) -> Result<Vec<Move>> {
        let runtime = self.runtime;
        let mut play_on = || {
            making::insist_on_all(runtime, &moves)?;
            moves.iter().try_for_each(|action| making::play(runtime, action).map(drop))?;
            while let Some(action) = self.bots_next_move()?.filter(|action| runtime.rules().rule(action).free) {
                if moves.len() >= MOST_BOT_MOVES {
                    return Err(Error::limit(format!(
                        "the phase's `bot` has made {MOST_BOT_MOVES} moves, and goes on"
                    )));
                }
                making::play(runtime, &action)?;
                moves.push(action);
            }
            Ok(())
        };
        runtime.output.silently(|| runtime.trying(&mut play_on)).map(|()| moves)
    }

    fn bots_next_move(&self) -> Result<Option<Move>> {
        let phase = usize::from(self.runtime.state().turn().phase);
        let Some(bot) = &self.runtime.rules().phases[phase].bot else { return Ok(None) };
        hints::bots_choice(self.runtime, bot)
    }

    fn expand_file(&self, shortcut: &Shortcut, name: &str, base: &Path) -> Result<Vec<Move>> {
        let file =
            self.read_layout(name, base).map_err(|error| match text::suggestion(name, shortcut.all_words()) {
                hint if hint.is_empty() => error,
                hint => Error::file(format!("there is no file `{name}`{hint}")),
            })?;
        let arg = Data::record([("name", Data::text(&file.file)), ("text", Data::text(&file.text))]);
        self.expand(shortcut, &arg)?.map_err(|(complaint, line)| {
            let place = file.at_line(line.unwrap_or(0));
            Error::file(format!("{complaint}{}", text::typography_hint(place.source_line().unwrap_or("")))).at(&place)
        })
    }

    /// A file, whose `.txt` may be left out, or else a layout of that name. `example` is that of the variant or its
    /// nearest ancestor, which may have one for each seat.
    fn read_layout(&self, name: &str, base: &Path) -> Result<Place> {
        let (path, is_example) = (paths::resolve(base, name), text::fold(name) == "example");
        let seat = &self.runtime.schema().seat(self.runtime.mover()).name;
        let examples = self.variant.lineage.iter().rev().flat_map(|own| [own.clone(), format!("{own}-{seat}")]);
        let names = if is_example { examples.collect() } else { vec![name.to_owned()] };
        if !path.is_file() {
            for name in &names {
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
        let with_ending = Some(path.with_added_extension("txt")).filter(|longer| longer.is_file() && !path.exists());
        let path = with_ending.unwrap_or(path);
        Ok(Place::file(&path.display().to_string(), &files::read(&path, files::LARGEST_SOURCE)?))
    }
}
