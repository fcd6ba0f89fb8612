//! Files that people name for the program to write. None that is somebody's own work is replaced unasked.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::files::{self, failed, whole};
use super::{Error, Result};

/// How much of a file's start tells what it is.
const START: u64 = 16 << 10;

/// A kind of file that the program writes.
pub struct FileKind {
    /// Such as `a saved game`.
    pub noun: &'static str,
    /// How each such file begins, and what else is near its start, whichever release wrote it.
    pub signs: &'static [&'static str],
}

/// A path that may be written to. It is claimed before the work that fills it is begun.
pub struct Outfile(PathBuf);

impl Outfile {
    pub fn claim(path: &Path, kind: &FileKind, is_forced: bool) -> Result<Self> {
        let unwritable = |cause| failed("write", path, &cause);
        files::draft_for(path).map_err(unwritable)?;
        let objection = match path.symlink_metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(unwritable(cause)),
            Ok(_) if is_forced => None,
            Ok(_) => objection_to_replacing(path, kind),
        };
        match objection {
            Some(objection) => {
                let advice = "choose another name, or add `--force` to replace it";
                Err(Error::file(format!("{objection}, and is left as it is; {advice}")).at(&whole(path)))
            }
            None => Ok(Self(path.into())),
        }
    }

    pub fn write(&self, text: &str) -> Result<()> {
        files::replace(&self.0, text)
    }
}

fn objection_to_replacing(path: &Path, kind: &FileKind) -> Option<String> {
    if fs::metadata(path).is_ok_and(|found| found.permissions().readonly()) {
        return Some("it is read-only".into());
    }
    let mut start = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(START).read_to_end(&mut start)).is_ok();
    let start = String::from_utf8_lossy(&start);
    let (opening, others) = kind.signs.split_first()?;
    let lower = start.trim_start_matches('\u{feff}').to_lowercase();
    let is_ours = lower.starts_with(&opening.to_lowercase()) && others.iter().all(|sign| start.contains(sign));
    (!is_read || !(start.is_empty() || is_ours)).then(|| format!("it is not {}", kind.noun))
}
