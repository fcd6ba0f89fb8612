//! The one place where users' files are read and written.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Error, Place, Result};

/// The largest script, variant or layout.
pub const LARGEST_SOURCE: u64 = 4 << 20;
/// The largest save, scenario or playtest shard.
pub const LARGEST_RECORD: u64 = 256 << 20;

pub fn whole(path: &Path) -> Place {
    Place::file(&path.display().to_string(), "")
}

pub fn failed(doing: &str, path: &Path, cause: &io::Error) -> Error {
    Error::file(format!("cannot {doing} it: {cause}")).at(&whole(path))
}

/// Reads UTF-8 text, without its byte-order mark and with `\n` for every line ending.
pub fn read(path: &Path, largest: u64) -> Result<String> {
    decode(path, read_bytes(path, largest)?)
}

pub fn read_bytes(path: &Path, largest: u64) -> Result<Vec<u8>> {
    let unreadable = |cause| failed("read", path, &cause);
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(Error::file("this is not a file").at(&whole(path)));
    }
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(largest + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    if bytes.len() as u64 > largest {
        return Err(Error::limit(format!("the file is larger than the limit of {} MB", largest >> 20)).at(&whole(path)));
    }
    Ok(bytes)
}

/// The text that [`read`] makes of a file's bytes.
pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<String> {
    let has_zero_pairs = matches!(bytes[..], [0, _, 0, ..] | [_, 0, _, 0, ..]);
    if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) || has_zero_pairs {
        return Err(Error::file("the file is UTF-16; save it as UTF-8").at(&whole(path).at_line(1)));
    }
    let text = String::from_utf8(bytes).map_err(|bad| {
        let place = Place::file(&path.display().to_string(), &String::from_utf8_lossy(bad.as_bytes()));
        Error::file("the file is not UTF-8 text; save it as UTF-8").at(&place.at_offset(bad.utf8_error().valid_up_to()))
    })?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// An empty file that can take this one's place, and the path at which it would.
pub(super) fn temporary_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    // A link stays a link, and a device is never swapped for a file.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let is_folders_name = path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator);
    if is_folders_name || fs::metadata(&target).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    let temporary = tempfile::Builder::new().prefix(".houserules-").make_in(folder, |at| File::create_new(at))?;
    Ok((temporary, target))
}

/// Writes a file whole or not at all, so that a crash or a full disk leaves what was there before.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        let (mut temporary, target) = temporary_for(path)?;
        temporary.as_file_mut().write_all(content.as_ref())?;
        if let Ok(existing) = fs::metadata(&target) {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        temporary.as_file().sync_data()?;
        temporary.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| failed("write", path, &cause))
}

/// As `replace`, for a file that only its owner may read, and that must outlast a power cut.
pub fn replace_privately(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let write = || {
        let mut temporary = tempfile::Builder::new().prefix(".houserules-").tempfile_in(folder)?;
        temporary.as_file_mut().write_all(text.as_bytes())?;
        temporary.as_file().sync_data()?;
        temporary.into_temp_path().persist(path)?;
        // Until the folder is on the disk too, a power cut could bring the old file back. Not every system can do this,
        // and by now the new file is there, so a failure must not be taken for a refusal.
        _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    };
    write().map_err(|cause| failed("write", path, &cause))
}

pub fn make_folder_for(path: &Path) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path)).map_err(|cause| failed("make a folder for", path, &cause))
}

/// Writes new files and their folders; none at all if one of them exists.
pub fn create(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<()> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::file("it already exists, and is left as it is").at(&whole(path)));
    }
    for (path, content) in files {
        make_folder_for(path)?;
        replace(path, content)?;
    }
    Ok(())
}

/// The files below `folder` with this extension, in order. Hidden folders and links to folders are passed over.
pub fn find(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
    let mut entries = entries.map_err(|cause| failed("read", folder, &cause))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut found = Vec::new();
    for entry in entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        if entry.file_type().is_ok_and(|sort| sort.is_dir()) {
            found.extend(find(&entry.path(), extension)?);
        } else if has_extension(entry.path(), extension) {
            found.push(entry.path());
        }
    }
    Ok(found)
}

pub fn has_extension(path: impl AsRef<Path>, extension: &str) -> bool {
    path.as_ref().extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
