//! Keeps the game in hand on the disk, among those that `resume` opens, where only its owner can read it.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::kept_games::{self, keys_file};
use super::{later, save};
use crate::base::{Error, Result, files};
use crate::record::{Game, Savepoint};

/// Adds bytes to the end of a file, and returns when they are on the disk.
type Append = Box<dyn FnMut(&mut File, &[u8]) -> io::Result<()>>;

pub struct Store {
    folder: Result<PathBuf>,
    /// `None` for a game that has no file yet.
    claim: Option<Claim>,
    /// The game as some kept file has it. `None` if that is not known.
    kept: Option<Savepoint>,
    /// `None` unless the claimed file is one that lines can be added to.
    tail: Option<Tail>,
    /// What the file beside a hosted game is to say, and whether it does.
    keys: Option<String>,
    are_keys_kept: bool,
    append: Append,
}

/// A file that no other process writes to or removes.
struct Claim {
    path: PathBuf,
    /// Not every file system has locks. Nothing is ever removed from one that has none.
    _lock: Option<File>,
}

#[derive(Clone, Copy)]
struct Tail {
    /// How long the file is, and how many later changes it has.
    bytes: u64,
    changes: usize,
}

impl Claim {
    /// `None` if the game is open elsewhere.
    fn on(path: &Path) -> Option<Self> {
        match kept_games::lock(path) {
            Err(TryLockError::WouldBlock) => None,
            lock => Some(Self { path: path.into(), _lock: lock.ok() }),
        }
    }
}

fn whole_text(game: &Game) -> String {
    save::to_text(game) + later::HEADING
}

impl Default for Store {
    fn default() -> Self {
        Self::in_folder(kept_games::folder())
    }
}

impl Store {
    pub fn in_folder(folder: Result<PathBuf>) -> Self {
        let append = |file: &mut File, bytes: &[u8]| file.write_all(bytes).and_then(|()| file.sync_data());
        Self::appending_with(folder, Box::new(append))
    }

    pub fn appending_with(folder: Result<PathBuf>, append: Append) -> Self {
        Self { folder, claim: None, kept: None, tail: None, keys: None, are_keys_kept: false, append }
    }

    /// The file of the game in hand, once it has one.
    pub fn path(&self) -> Option<&Path> {
        self.claim.as_ref().map(|claim| &*claim.path)
    }

    /// The next game gets a file of its own. The last one stays as it is, for `resume`.
    pub fn turn_to_new_game(&mut self) {
        self.claim = None;
        self.kept = None;
        self.tail = None;
        self.are_keys_kept = false;
    }

    /// For a game that has come out of a save. If that is a kept one, the game goes on in it, unless the file has more
    /// than was opened, is open elsewhere, or goes with other keys. It then gets a file of its own when it changes.
    pub fn turn_to_saved_game(&mut self, game: &Game, source: &Path, is_whole: bool) {
        self.turn_to_new_game();
        let Some(folder) = self.folder.as_deref().ok().filter(|_| self.keys.is_none()) else { return };
        let claim = |path: &Path| (is_whole && !keys_file(path).exists()).then(|| Claim::on(path)).flatten();
        if source.parent() == Some(folder) && files::has_extension(source, "save") {
            self.kept = Some(Savepoint::of(game));
            self.claim = claim(source);
        } else {
            // To load one save again and again must not fill the folder with copies.
            self.claim = kept_games::holding(folder, &whole_text(game)).and_then(|copy| claim(&copy));
        }
    }

    /// Goes on in the file of a game that was hosted before, and so has its keys there.
    pub fn turn_to_hosted_game(&mut self, source: &Path) -> Result<()> {
        self.turn_to_new_game();
        self.claim = Some(Claim::on(source).ok_or_else(|| Error::file("that game is being hosted already"))?);
        Ok(())
    }

    /// From now on each game is kept with these, even before its first move.
    pub fn set_keys(&mut self, keys: String) {
        self.are_keys_kept &= self.keys.as_ref() == Some(&keys);
        self.keys = Some(keys);
    }

    /// Returns when whatever has changed is on the disk. After a failure the file holds the game as it was before.
    pub fn keep(&mut self, game: &Game) -> Result<()> {
        let now = Savepoint::of(game);
        let is_up_to_date = self.kept.as_ref() == Some(&now);
        let is_worth_keeping = game.has_steps() || self.claim.is_some();
        if self.keys.is_none() && (is_up_to_date || !is_worth_keeping) {
            return Ok(());
        }
        let is_new = self.claim.is_none();
        let path = self.claim_file()?;
        self.keep_keys(&path)?;
        if !is_up_to_date {
            self.write(game, &path)?;
            self.kept = Some(now);
        }
        if let Some(folder) = path.parent().filter(|_| is_new) {
            kept_games::make_room(folder);
        }
        Ok(())
    }

    fn claim_file(&mut self) -> Result<PathBuf> {
        if let Some(claim) = &self.claim {
            return Ok(claim.path.clone());
        }
        let path = kept_games::new_file(&self.folder.clone()?);
        files::make_folder_for(&path)?;
        self.claim = Claim::on(&path);
        Ok(path)
    }

    fn keep_keys(&mut self, game: &Path) -> Result<()> {
        let path = keys_file(game);
        if let Some(keys) = self.keys.as_ref().filter(|_| !self.are_keys_kept || !path.exists()) {
            files::replace_privately(&path, keys)?;
            self.are_keys_kept = true;
        }
        Ok(())
    }

    /// No file stays open, since Windows would not let it be replaced then.
    fn write(&mut self, game: &Game, path: &Path) -> Result<()> {
        if let Some(tail) = self.tail
            && let Some(kept) = &self.kept
            && let Some(line) = later::line(game, kept, tail.changes + 1)
            && let Ok(file) = File::options().write(true).open(path)
            && file.metadata().is_ok_and(|found| found.len() == tail.bytes)
        {
            return self.add_line(file, tail, &line).map_err(|cause| files::failed("write", path, &cause));
        }
        let text = whole_text(game);
        files::replace_privately(path, &text)?;
        self.tail = Some(Tail { bytes: text.len() as u64, changes: 0 });
        Ok(())
    }

    fn add_line(&mut self, mut file: File, tail: Tail, line: &str) -> io::Result<()> {
        file.seek(SeekFrom::End(0))?;
        let Err(cause) = (self.append)(&mut file, line.as_bytes()) else {
            self.tail = Some(Tail { bytes: tail.bytes + line.len() as u64, changes: tail.changes + 1 });
            return Ok(());
        };
        // The line may be there in spite of the error, and would be played after `resume`.
        if file.set_len(tail.bytes).and_then(|()| file.sync_data()).is_err() {
            self.kept = None;
        }
        Err(cause)
    }
}
