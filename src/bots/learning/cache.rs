//! Models on disk, so that a game is learned once. Losing one costs only time, so no failure here is an error.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::base::{files, hash};

/// Beyond this many, those that were learned longest ago are removed.
const MOST_KEPT: usize = 200;
const EXTENSION: &str = "model";

fn path_for(key: u64) -> Option<PathBuf> {
    let standard = || etcetera::choose_base_strategy().ok().map(|folders| folders.cache_dir().join("houserules"));
    let folder = std::env::var_os("HOUSERULES_CACHE").map(PathBuf::from).or_else(standard)?;
    Some(folder.join(format!("{key:016x}.{EXTENSION}")))
}

/// It depends on the key too, so that a file which has been given another's name is not taken for that one.
fn checksum(key: u64, text: &str) -> String {
    format!("# {:016x}\n", hash::of_text(text) ^ key)
}

/// `None` if there is no such file, or if it is not exactly as it was written.
pub fn read(key: u64) -> Option<String> {
    let whole = files::read(&path_for(key)?, files::LARGEST_SOURCE).ok()?;
    let (first, text) = whole.split_at(whole.find('\n')? + 1);
    (first == checksum(key, text)).then(|| text.into())
}

pub fn write(key: u64, text: &str) {
    let Some(path) = path_for(key) else { return };
    _ = files::make_folder_for(&path).and_then(|()| files::replace(&path, &(checksum(key, text) + text)));
    path.parent().inspect(|folder| remove_oldest(folder));
}

fn remove_oldest(folder: &Path) {
    let is_ours = |path: &PathBuf| {
        let stem = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        files::has_extension(path, EXTENSION) && stem.len() == 16 && u64::from_str_radix(stem, 16).is_ok()
    };
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_ours).collect();
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    for path in paths.into_iter().skip(MOST_KEPT) {
        _ = fs::remove_file(path);
    }
}
