//! The running save that `houserules resume` opens, and the folder that it is kept in.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;

use crate::base::{Error, Result, files};
use crate::record::{Game, save};

const BETWEEN_SAVES: Duration = Duration::from_millis(250);

/// A file in the folder where the line history and the last game are kept.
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

pub fn last_game() -> Result<PathBuf> {
    state_file("last-game.save")
}

#[derive(Default)]
pub struct Autosave {
    /// The seed of the game that the running save holds, and when it was written.
    saved: Option<(u64, Instant)>,
    has_failed: bool,
}

impl Autosave {
    /// Whether enough time has passed to save again, while bots play on.
    pub fn is_due(&self) -> bool {
        self.saved.is_none_or(|(_, at)| at.elapsed() > BETWEEN_SAVES)
    }

    /// Keeps the game, and the one before it in case that was wanted instead. Only the first failure is reported.
    pub fn keep(&mut self, game: &Game) -> Result<()> {
        let written = last_game().and_then(|path| {
            files::make_folder_for(&path)?;
            if self.saved.is_none_or(|(seed, _)| seed != game.seed) {
                _ = std::fs::copy(&path, path.with_file_name("previous-game.save"));
            }
            save::write(game, &path)
        });
        self.saved = Some((game.seed, Instant::now()));
        match written {
            Err(error) if !self.has_failed => {
                self.has_failed = true;
                Err(error.context("the game is not being kept for `resume`"))
            }
            _ => Ok(()),
        }
    }
}
