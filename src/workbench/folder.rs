//! The working folder, which holds the person's files as the page last sent them. The page keeps the true copies.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::base::{Result, files, image};

/// The text of each file, by its path.
pub type Files = BTreeMap<String, String>;

#[derive(Default)]
pub struct Folder {
    known: Files,
}

impl Folder {
    /// Makes the folder hold these files, and no others.
    pub fn hold(&mut self, wanted: Files) -> Result<()> {
        for path in self.known.keys().filter(|path| !wanted.contains_key(*path)) {
            fs::remove_file(path).map_err(|cause| files::failed("remove", path.as_ref(), &cause))?;
        }
        self.known.retain(|path, _| wanted.contains_key(path));
        for (name, text) in wanted {
            if self.known.get(&name) != Some(&text) {
                let path = Path::new(&name);
                files::make_folder_for(path)?;
                files::replace(path, image::bytes_of_text(path, &text)?)?;
                self.known.insert(name, text);
            }
        }
        Ok(())
    }

    /// The files that the core has written since this was last asked.
    pub fn take_written(&mut self) -> Files {
        let mut written = Files::new();
        for name in paths_below(".") {
            let path = Path::new(&name);
            let is_picture = files::has_extension(path, "png");
            let text = if is_picture { image::read_as_text(path).ok() } else { fs::read_to_string(path).ok() };
            if let Some(text) = text.filter(|text| self.known.get(&name) != Some(text)) {
                self.known.insert(name.clone(), text.clone());
                written.insert(name, text);
            }
        }
        written
    }
}

fn paths_below(folder: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path().to_string_lossy().trim_start_matches("./").to_owned();
        if entry.file_type().is_ok_and(|sort| sort.is_dir()) {
            paths.extend(paths_below(&path));
        } else {
            paths.push(path);
        }
    }
    paths
}
