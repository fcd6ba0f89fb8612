//! The running saves that `houserules resume` opens, and the folder that they are kept in.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use etcetera::BaseStrategy;

use crate::base::{Error, Result, files};
use crate::record::{Game, save};

const BETWEEN_SAVES: Duration = Duration::from_millis(250);
const MOST_GAMES: usize = 50;
const GAMES: &str = "games";
/// Where the first release kept its games.
const OLD_LAST: &str = "last-game.save";
const OLD_PREVIOUS: &str = "previous-game.save";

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

fn own_files() -> Vec<PathBuf> {
    state_file(GAMES).and_then(|folder| files::find(&folder, "save")).unwrap_or_default()
}

/// The games that can be resumed, the latest first.
pub fn kept_games() -> Result<Vec<KeptGame>> {
    let mut games = latest_first(own_files().into_iter().chain([state_file(OLD_LAST)?]));
    games.extend(latest_first([state_file(OLD_PREVIOUS)?]));
    Ok(games)
}

/// Each game that is taken up gets a file of its own, which no other game or terminal writes to.
#[derive(Default)]
pub struct Autosave {
    file: Option<PathBuf>,
    /// The game as it was opened. A kept file that holds just that is made needless by the new one.
    opened_as: Option<String>,
    /// The game as it was last kept.
    kept: Option<String>,
    last_try: Option<Instant>,
    pub failure: Option<Error>,
}

impl Autosave {
    /// Turns to another game, which is new or out of this file.
    pub fn begin(&mut self, game: &Game, source: Option<&Path>) {
        let is_kept = |source| kept_games().is_ok_and(|games| games.iter().any(|kept| kept.path == source));
        (self.file, self.opened_as) = (None, source.map(|_| save::to_text(game)));
        self.kept = self.opened_as.clone().filter(|_| source.is_some_and(is_kept));
    }

    /// Whether enough time has passed to save again, while bots play on.
    pub fn is_due(&self) -> bool {
        self.last_try.is_none_or(|at| at.elapsed() > BETWEEN_SAVES)
    }

    /// Keeps the game if it has changed. Of several failures in a row, only the first is returned.
    pub fn keep(&mut self, game: &Game) -> Result<()> {
        let text = save::to_text(game);
        if !game.has_steps() || self.kept.as_ref() == Some(&text) {
            return Ok(());
        }
        let written = self.write(&text).map_err(|error| error.context("the game is not being kept for `resume`"));
        (self.kept, self.last_try) = (written.is_ok().then_some(text), Some(Instant::now()));
        let had_failed = std::mem::replace(&mut self.failure, written.clone().err()).is_some();
        if had_failed { Ok(()) } else { written }
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let path = self.file.clone().map_or_else(new_file, Ok)?;
        files::make_folder_for(&path)?;
        files::replace(&path, text)?;
        if self.file.replace(path.clone()).is_none() {
            make_room(&path, self.opened_as.as_deref());
        }
        Ok(())
    }
}

/// Removes the oldest games, and any that is just the one that this game was opened as. A file that cannot be removed
/// does no harm.
pub(super) fn make_room(own: &Path, opened_as: Option<&str>) {
    let is_needless = |path: &Path| opened_as.is_some() && fs::read_to_string(path).ok().as_deref() == opened_as;
    let (needless, others): (Vec<_>, Vec<_>) =
        own_files().into_iter().filter(|path| path != own).partition(|path| is_needless(path));
    let oldest = latest_first(others).into_iter().skip(MOST_GAMES - 1).map(|game| game.path);
    for path in needless.into_iter().chain(oldest) {
        _ = fs::remove_file(keys_file(&path));
        _ = fs::remove_file(path);
    }
}

/// The file beside a kept game that says how it is hosted, if it is.
pub fn keys_file(game: &Path) -> PathBuf {
    game.with_extension("keys")
}

pub(super) fn new_file() -> Result<PathBuf> {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    Ok(state_file(GAMES)?.join(format!("{}-{}.save", now.as_micros(), std::process::id())))
}
