//! Opening a save: its steps are replayed, and each must lead to the position that it led to when it was played.

use std::path::Path;

use super::later;
use super::saved_game::{self, HEADING, SavedGame};
use crate::base::{Cancel, Error, ErrorKind, Place, Result, files, hash};
use crate::engine::{ChangedLocal, Engine};
use crate::record::Game;
use crate::record::failure::ReplayFailure;
use crate::state::SeatSet;

/// A save that has been read, and replayed as far as it goes.
pub struct Opened {
    pub game: Game,
    /// Why it stands before one of its steps, if it does.
    pub failure: Option<Error>,
}

/// Whether a name that could also be a variant's is that of a save.
pub fn is_save(path: &Path) -> bool {
    files::has_extension(path, "save") || read_file(path).is_ok_and(|file| has_heading(&file.text))
}

pub fn has_heading(text: &str) -> bool {
    text.starts_with(HEADING)
}

/// The key and the text of each file in a save that is not bundled. Of a file that has changed, the latest comes last.
pub fn own_files(file: &Place) -> Result<Vec<(String, String)>> {
    let sources = SavedGame::read(file)?.editions.into_iter().flat_map(|edition| edition.sources);
    let own = sources.filter(|source| !source.is_bundled() && source.pack().is_none());
    Ok(own.map(|source| (source.key, source.place.text.to_string())).collect())
}

/// A save's variant and how far its game has come, without replaying it.
pub fn summary(path: &Path) -> Result<(String, String)> {
    let saved = SavedGame::read(&read_file(path)?)?;
    Ok((saved.editions[0].recipe.variant.clone(), saved.standing))
}

pub(super) fn read_file(path: &Path) -> Result<Place> {
    let mut bytes = files::read_bytes(path, files::LARGEST_RECORD)?;
    later::drop_torn_line(&mut bytes);
    Ok(Place::file(&path.display().to_string(), &files::decode(path, bytes)?))
}

/// The audience is the seats that will read of a failure; none for the referee.
pub fn open(path: &Path, audience: SeatSet, cancel: &Cancel) -> Result<Opened> {
    let file = read_file(path)?;
    let saved = SavedGame::read(&file)?;
    let mut opened = replay(saved, audience, cancel).map_err(|error| saved_game::damaged(error, &file))?;
    match opened.failure.take() {
        None => opened.game.known_saves.push(hash::of_text(&file.text)),
        Some(error) if error.kind() == ErrorKind::Limit => opened.failure = Some(error.at(&file)),
        Some(error) => opened.failure = Some(error.with_kind(ErrorKind::File).at(&file)),
    }
    Ok(opened)
}

fn replay(saved: SavedGame, audience: SeatSet, cancel: &Cancel) -> Result<Opened> {
    let engine = Engine::of_edition(&saved.editions[0], cancel)?;
    let saved_start = saved.tree[0].digest;
    let mut game = Game::begin(saved.editions, saved.tree, engine, saved.seed)?;
    let failure = if saved_start.is_some() && saved_start != game.tree[0].digest {
        let error = Error::file("the game does not start from the position that it started from when it was played");
        Some(error.with_note(likely_cause(&game, false, saved.is_intact)?))
    } else {
        match game.walk_to(saved.at) {
            Ok(()) => None,
            Err(ReplayFailure { error, .. }) if error.is_interruption() => return Err(error),
            Err(failure) => {
                // The line would show the step itself, and how many secret ones there are before it.
                let line = saved.places[failure.step].as_ref().filter(|_| game.kept_from(audience).is_empty());
                let cause = likely_cause(&game, failure.is_scripts_error(), saved.is_intact)?;
                Some(game.no_replay(failure, audience).with_note(cause).at_known(line))
            }
        }
    };
    game.tree.lead_redo_to(saved.redo_to);
    game.is_seed_random = saved.is_seed_random;
    game.bots = saved.bots;
    game.notes = saved.notes;
    game.preparations = saved.preparations;
    game.gather_notes();
    Ok(Opened { game, failure })
}

/// `is_intact` is whether the file is as it was written, if it can tell.
fn likely_cause(game: &Game, has_script_failed: bool, is_intact: Option<bool>) -> Result<String> {
    Ok(match (is_intact, game.engine().locals().changed()?) {
        (Some(false), _) => "the save is the likely cause: it has been edited or damaged since it was written".into(),
        (_, Some(ChangedLocal { name, place })) => {
            let place = place.map_or(String::new(), |place| format!(" ({place})"));
            format!("the script is the likely cause: it keeps state in the local `{name}`{place}, which no save holds")
        }
        _ if has_script_failed => "the script is the likely cause, since it fails there".into(),
        (Some(true), _) => "the script is the likely cause: the save is as it was written, so the script has played \
                            differently; `houserules check` looks for state that it keeps outside the game"
            .into(),
        (None, _) => "the save is the likely cause: its scripts show no fault, so it may be damaged".into(),
    })
}
