//! Keeps a hosted game on the disk, among those that `resume` opens, where only its owner can read it.

use std::fs::File;
use std::path::PathBuf;

use super::Invitation;
use crate::base::{Result, files};
use crate::front::autosave;
use crate::record::{Game, Mark, save};

pub struct Keeper {
    /// `None` for a game that has no file yet.
    path: Option<PathBuf>,
    /// The file, and the game as it has it.
    written: Option<(File, Mark)>,
    invitation: Option<Invitation>,
}

impl Keeper {
    /// For a game that is kept at this path already, or else for a new one.
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, written: None, invitation: None }
    }

    /// The next game gets a file of its own. The last one stays as it is, for `resume`.
    pub fn leave_game(&mut self) {
        *self = Self::new(None);
    }

    /// Returns when whatever has changed is on the disk.
    pub fn keep(&mut self, game: &Game, invitation: &Invitation) -> Result<()> {
        self.write(game, invitation).map_err(|error| error.context("the game cannot be kept for `resume`"))
    }

    fn write(&mut self, game: &Game, invitation: &Invitation) -> Result<()> {
        let path = self.path.clone().map_or_else(autosave::new_file, Ok)?;
        if self.path.is_none() {
            files::make_folder_for(&path)?;
            autosave::make_room(&path, None);
            self.path = Some(path.clone());
        }
        if self.invitation.as_ref() != Some(invitation) {
            invitation.write(&autosave::keys_file(&path))?;
            self.invitation = Some(invitation.clone());
        }
        // After a failure nothing is known of the file, and so it is written afresh.
        let (now, written) = (Mark::of(game), self.written.take());
        let file = match written.map(|(file, then)| (file, then == now, save::additions(game, &then))) {
            Some((file, true, _)) => file,
            Some((file, _, Some(lines))) => files::append(&file, &path, &lines).map(|()| file)?,
            _ => files::replace_privately(&path, &(save::to_text(game) + save::ADDITIONS))?,
        };
        self.written = Some((file, now));
        Ok(())
    }
}
