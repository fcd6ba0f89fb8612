//! The folder of the games that `houserules resume` opens. Each is a save, with a lock and perhaps keys beside it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;

use super::opening;
use crate::base::{Error, Result, files};
use crate::record::migrations::old_autosaves;

/// Beyond the latest so many, a game is removed unless it is unfinished or open.
const MOST_GAMES: usize = 50;

/// A file in the folder where the line history and the games are kept.
pub fn state_file(name: &str) -> Result<PathBuf> {
    let standard = || {
        etcetera::choose_base_strategy()
            .ok()
            .map(|folders| folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("houserules"))
    };
    let folder = std::env::var_os("HOUSERULES_STATE").map(PathBuf::from).or_else(standard);
    folder
        .map(|folder| folder.join(name))
        .ok_or_else(|| Error::file("there is no home folder to keep games in; set HOUSERULES_STATE"))
}

pub fn folder() -> Result<PathBuf> {
    state_file("games")
}

pub struct KeptGame {
    pub path: PathBuf,
    pub played: SystemTime,
}

fn latest_first(paths: impl IntoIterator<Item = PathBuf>) -> Vec<KeptGame> {
    let kept = |path: PathBuf| Some(KeptGame { played: fs::metadata(&path).ok()?.modified().ok()?, path });
    let mut games: Vec<KeptGame> = paths.into_iter().filter_map(kept).collect();
    games.sort_by(|a, b| (b.played, &b.path).cmp(&(a.played, &a.path)));
    games
}

fn saves_in(folder: &Path) -> Vec<PathBuf> {
    files::find(folder, "save").unwrap_or_default()
}

/// The games that can be resumed, the latest first.
pub fn all() -> Result<Vec<KeptGame>> {
    let folder = folder()?;
    old_autosaves::move_into(&folder, new_file)?;
    Ok(latest_first(saves_in(&folder)))
}

/// A kept game that has just this text.
pub(super) fn holding(folder: &Path, text: &str) -> Option<PathBuf> {
    let has_its_length = |path: &PathBuf| fs::metadata(path).is_ok_and(|found| found.len() == text.len() as u64);
    saves_in(folder)
        .into_iter()
        .filter(has_its_length)
        .find(|path| fs::read_to_string(path).is_ok_and(|own| own == text))
}

/// The file beside a kept game that says how it is hosted, if it is.
pub fn keys_file(game: &Path) -> PathBuf {
    game.with_extension("keys")
}

/// The file beside a hosted game that leads a browser to the host's own link.
pub fn door_file(game: &Path) -> PathBuf {
    game.with_extension("html")
}

fn lock_file(game: &Path) -> PathBuf {
    game.with_extension("lock")
}

pub(super) fn new_file(folder: &Path) -> PathBuf {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    folder.join(format!("{}-{}.save", now.as_micros(), std::process::id()))
}

/// Marks a game as open until the file that it gives is closed, as it is when its process dies.
pub(super) fn lock(game: &Path) -> Result<File, TryLockError> {
    let file =
        File::options().create(true).append(true).read(true).open(lock_file(game)).map_err(TryLockError::Error)?;
    file.try_lock()?;
    Ok(file)
}

/// Removes the old games that nobody can miss. A file that cannot be removed does no harm.
pub(super) fn make_room(folder: &Path) {
    for KeptGame { path, .. } in latest_first(saves_in(folder)).into_iter().skip(MOST_GAMES) {
        // Whoever had it open may have moved between the first look and the lock.
        if is_spent(&path)
            && let Ok(lock) = lock(&path)
            && is_spent(&path)
            && fs::remove_file(&path).is_ok()
        {
            drop(lock);
            for companion in [keys_file(&path), door_file(&path), lock_file(&path)] {
                _ = fs::remove_file(companion);
            }
        }
    }
}

/// Whether a save says that its game has a result, or has no move. One that does not say is kept.
fn is_spent(path: &Path) -> bool {
    let Ok(file) = opening::read_file(path) else { return false };
    let latest_change = file.text.lines().next_back().filter(|line| line.ends_with('}'));
    match latest_change {
        Some(line) => line.ends_with(", unfinished = false }"),
        None => file.text.lines().take_while(|line| !line.is_empty()).any(|line| line == "unfinished = false"),
    }
}
