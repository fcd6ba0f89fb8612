//! The release that wrote format 1 kept just two games, beside the folder that now holds them all.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::base::{Result, files};

/// Moves each of the two into that folder, to the path that `new_file` gives.
pub fn move_into(folder: &Path, new_file: impl Fn(&Path) -> PathBuf) -> Result<()> {
    for name in ["previous-game.save", "last-game.save"] {
        let old = folder.with_file_name(name);
        if !old.is_file() {
            continue;
        }
        let new = new_file(folder);
        files::make_folder_for(&new)?;
        // Another process may have moved it meanwhile.
        if let Err(cause) = fs::rename(&old, &new)
            && cause.kind() != ErrorKind::NotFound
        {
            return Err(files::failed("move", &old, &cause));
        }
    }
    Ok(())
}
