//! A script, variant or layout that has been found, and the key by which saves know it.

use std::path::{Path, PathBuf};

use super::{Precedence, bundled};
use crate::base::{ImageFormat, Place, files, image};

#[derive(Clone)]
pub struct Source {
    /// What saves and packs call it: `scripts/…` or `variants/…` if found by name, else its path as given.
    pub key: String,
    pub place: Place,
    pub origin: Origin,
    pub precedence: Precedence,
}

#[derive(Clone, PartialEq)]
pub enum Origin {
    Bundled,
    /// Out of a save or a packed variant.
    Carried,
    Disk(PathBuf),
}

/// `nuke` for `a/nuke.lua` and for `a/nuke/init.lua`.
pub fn stem(key: &str) -> String {
    let key = key.strip_suffix("/init.lua").unwrap_or(key);
    let name = key.rsplit(['/', '\\']).next().unwrap_or(key);
    let has_extension = files::has_extension(name, "lua") || files::has_extension(name, "toml");
    name.rsplit_once('.').filter(|_| has_extension).map_or(name, |(stem, _)| stem).to_owned()
}

impl Source {
    pub fn name(&self) -> String {
        stem(&self.key)
    }

    pub fn path(&self) -> Option<&Path> {
        if let Origin::Disk(path) = &self.origin { Some(path) } else { None }
    }

    pub fn is_picture(&self) -> bool {
        ImageFormat::of(&self.key).is_some()
    }

    /// Whether it comes with the program, or did when it was put into a save.
    pub fn is_bundled(&self) -> bool {
        matches!(self.precedence, Precedence::Bundled | Precedence::Fixed)
    }

    /// Whether it is bundled, or a copy that has not been edited, such as those in the project's own folder.
    pub fn is_as_bundled(&self) -> bool {
        self.is_bundled() || bundled(&self.key).is_some_and(|text| text.lines().eq(self.place.text.lines()))
    }

    /// Whether it was found by name, and the working folder has such a file.
    pub fn is_in_working_folder(&self) -> bool {
        let key = self.key.strip_prefix("parent/").unwrap_or(&self.key);
        let is_named = key.starts_with("scripts/") || key.starts_with("variants/");
        is_named && self.origin != Origin::Bundled && Path::new(key).is_file()
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        self.key == other.key || (self.name() == other.name() && self.place.text == other.place.text)
    }

    /// Whether the file on disk now differs from what was read.
    pub fn has_changed(&self) -> bool {
        self.path().is_some_and(|path| image::read_as_text(path).ok().as_deref() != Some(&self.place.text))
    }

    /// The key of the pack that holds it, if it is part of a packed special move or house rule.
    pub fn pack(&self) -> Option<&str> {
        let end = self.key.to_ascii_lowercase().rfind(".toml/").filter(|_| self.origin == Origin::Carried)?;
        Some(&self.key[..end + ".toml".len()])
    }

    /// The key of a path that is relative to this file.
    pub(super) fn sibling(&self, relative: &str) -> String {
        match self.key.rsplit_once('/') {
            Some((folder, _)) if !Path::new(relative).is_absolute() => tidy(&format!("{folder}/{relative}")),
            _ => tidy(relative),
        }
    }
}

/// A path with `/` between its parts, and without needless `.` and `..`.
pub fn tidy(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']) {
        match (part, parts.last()) {
            ("." | "", Some(_)) => {}
            ("..", Some(last)) if !matches!(*last, "." | ".." | "") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

pub fn is_path(name: &str) -> bool {
    name.contains(['/', '\\']) || files::has_extension(name, "lua") || files::has_extension(name, "toml")
}
