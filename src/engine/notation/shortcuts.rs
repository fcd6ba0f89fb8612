//! Reads a shortcut as the moves that it stands for.

use std::path::{Path, PathBuf};

use super::move_reader::MoveReader;
use crate::base::{Error, Place, Result, files, paths, text};
use crate::engine::play::making;
use crate::engine::promising;
use crate::rules::Shortcut;
use crate::script::{Advisor, Expansion};
use crate::state::{Data, Generator, Move};
use crate::variant::Library;

/// Past this, a phase's `bot` is taken never to end its turn.
const MOST_BOT_MOVES: usize = 5000;

const EXAMPLE: &str = "example";

/// The layouts that somebody may name. Each has the folder that names are looked up from.
#[derive(Clone, Copy)]
pub enum LayoutAccess<'a> {
    Any(&'a Path),
    /// Whatever else is named, the disk is not asked, so that a guest cannot even tell which files exist.
    OnlyExample(&'a Path),
}

fn file_data(name: &str, text: &str) -> Data {
    Data::record([("name", Data::text(name)), ("text", Data::text(text))])
}

/// Whether some text has a start or an ending that no row of a layout has.
fn is_surely_path(typed: &str) -> bool {
    let is_extension = |(_, ending): (&str, &str)| ending.len() == 3 && ending.chars().all(char::is_lowercase);
    typed.starts_with(['/', '~', '"', '\'']) || typed.rsplit_once('.').is_some_and(is_extension)
}

/// The file that a typed name stands for. Its `.txt` may be left out.
fn layout_path(base: &Path, name: &str) -> PathBuf {
    let path = paths::resolve(base, name);
    let with_ending = path.with_added_extension("txt");
    if with_ending.is_file() && !path.exists() { with_ending } else { path }
}

fn has_users_file(typed: &str, access: LayoutAccess) -> bool {
    let LayoutAccess::Any(base) = access else { return false };
    let name = paths::typed(typed);
    let is_in_library =
        || Library::new(base).layout(&name).is_ok_and(|found| found.is_some_and(|found| !found.is_bundled()));
    layout_path(base, &name).is_file() || is_in_library()
}

impl MoveReader<'_> {
    /// The moves that a shortcut stands for.
    pub fn read_shortcut(
        &self,
        shortcut: &Shortcut,
        typed: &str,
        access: LayoutAccess,
        dice: Generator,
    ) -> Result<Vec<Move>> {
        let phase = self.runtime.state().turn().phase;
        if self.runtime.state().turn().over || !shortcut.phases.contains(&phase) {
            return Err(Error::refused(format!(
                "`{}` is not for phase {}",
                shortcut.name,
                self.runtime.schema().phase(phase).name
            )));
        }
        self.runtime.advice_dice.replace(dice);
        let is_typed = |word: &&String| text::fold(word) == text::fold(paths::unquoted(typed));
        let is_users_file = || shortcut.arg_name.is_some() && has_users_file(typed, access);
        let refused = |(complaint, _): (String, _)| Error::refused(complaint);
        if let Some(word) = shortcut.words.iter().find(is_typed).filter(|_| !is_users_file()) {
            let moves = self.expand(shortcut, &Data::text(word))?.map_err(refused)?;
            return if shortcut.bots_word.as_ref() == Some(word) { self.with_bots_moves(moves) } else { Ok(moves) };
        }
        match (typed.is_empty(), &shortcut.arg_name) {
            (true, None) if shortcut.words.is_empty() => self.expand(shortcut, &Data::NIL)?.map_err(refused),
            (false, Some(_)) => self.expand_layout(shortcut, typed, access),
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
            for action in &moves {
                making::play(runtime, action)?;
            }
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
        runtime.output.silently(|| runtime.trying(&mut play_on))?;
        Ok(moves)
    }

    fn bots_next_move(&self) -> Result<Option<Move>> {
        let phase = usize::from(self.runtime.state().turn().phase);
        let Some(bot) = &self.runtime.rules().phases[phase].bot else { return Ok(None) };
        promising::bots_choice(self.runtime, bot)
    }

    /// The rows of the layout that `example` names for the mover, without its comments.
    pub fn example(&self, base: &Path) -> Option<String> {
        let file = self.read_layout(EXAMPLE, LayoutAccess::OnlyExample(base)).ok()?;
        let rows = file.text.lines().filter_map(|line| line.split('#').next()).map(str::trim_end);
        Some(text::join(rows.filter(|row| !row.is_empty()), "\n"))
    }

    /// A layout is named, or else written out as `ROW/ROW/…`.
    fn expand_layout(&self, shortcut: &Shortcut, typed: &str, access: LayoutAccess) -> Result<Vec<Move>> {
        let is_for_guest = matches!(access, LayoutAccess::OnlyExample(_));
        let missing = match self.read_layout(typed, access) {
            // What stops the example is what the guest has placed, which is no matter of files, nor for the host.
            Ok(file) if is_for_guest => {
                let expansion = self.expand(shortcut, &file_data(EXAMPLE, &file.text))?;
                return expansion.map_err(|(complaint, _)| Error::refused(complaint));
            }
            Ok(file) => return self.expand_file(shortcut, &file),
            Err(error) => error,
        };
        if (is_for_guest || typed.contains('/')) && !is_surely_path(typed) {
            match self.expand(shortcut, &file_data("layout", &typed.replace('/', "\n")))? {
                Ok(moves) => return Ok(moves),
                Err((complaint, row)) if typed.contains('/') && typed.contains([' ', ',']) => {
                    return Err(Error::refused(row.map(|row| format!("row {row}: {complaint}")).unwrap_or(complaint)));
                }
                // It was more likely a name than a layout.
                Err(_) => {}
            }
        }
        let suggestion = text::suggestion(typed, shortcut.words.iter());
        match suggestion.strip_prefix("; ") {
            None => Err(missing),
            Some(suggestion) if is_for_guest => Err(missing.with_clause(suggestion)),
            Some(suggestion) => Err(Error::file(format!("there is no file `{}`; {suggestion}", paths::typed(typed)))),
        }
    }

    fn expand_file(&self, shortcut: &Shortcut, file: &Place) -> Result<Vec<Move>> {
        self.expand(shortcut, &file_data(&file.file, &file.text))?.map_err(|(complaint, line)| {
            let place = file.at_line(line.unwrap_or(0));
            Error::file(format!("{complaint}{}", text::typography_advice(place.source_line().unwrap_or("")))).at(&place)
        })
    }

    /// A file, whose `.txt` may be left out, or else a layout of that name. `example` is that of the variant or its
    /// nearest ancestor, which may have one for each seat.
    fn read_layout(&self, typed: &str, access: LayoutAccess) -> Result<Place> {
        let name = &paths::typed(typed);
        let (LayoutAccess::Any(base) | LayoutAccess::OnlyExample(base)) = access;
        let path = layout_path(base, name);
        let is_example = text::fold(name) == EXAMPLE;
        let is_for_guest = matches!(access, LayoutAccess::OnlyExample(_));
        if is_for_guest && !is_example {
            return Err(Error::forbidden("a guest cannot name a file on the host; write the layout as ROW/ROW/…"));
        }
        let seat = &self.runtime.schema().seat(self.runtime.mover()).name;
        let examples = self.variant.lineage.iter().rev().flat_map(|own| [own.clone(), format!("{own}-{seat}")]);
        let names = if is_example { examples.collect() } else { vec![name.to_owned()] };
        if is_for_guest || !path.is_file() {
            for name in &names {
                if let Some(layout) = Library::new(base).layout(name)? {
                    return Ok(layout.place);
                }
            }
        }
        if is_for_guest {
            return Err(Error::refused(format!("{} has no example layout", self.variant.name)));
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
