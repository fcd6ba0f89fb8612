//! Files that people name for the program to write. None that holds somebody's work is replaced unasked.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::files::{self, failed, whole};
use super::{Error, Result, hash};

const SEAL_START: &str = "[as houserules wrote it: ";

/// A kind of file that the program writes. Each gets a seal: a comment with a hash of all the rest.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// Such as `a recording`.
    pub noun: &'static str,
    pub syntax: Syntax,
}

/// What a comment looks like.
#[derive(Clone, Copy)]
pub enum Syntax {
    /// From `#` to the end of the line.
    Lines,
    /// As in HTML and SVG.
    Markup,
}

impl FileKind {
    /// Line endings and space at the ends of lines do not count, since editors and git change them unasked.
    fn seal(self, unsealed: &str) -> String {
        let lines = unsealed.trim_end().lines().map(str::trim_end);
        let sum = hash::of_text(&lines.collect::<Vec<_>>().join("\n"));
        let seal = format!("{SEAL_START}{} {sum:016x}]", self.noun);
        match self.syntax {
            Syntax::Lines => format!(" # {seal}"),
            Syntax::Markup => format!("<!-- {seal} -->"),
        }
    }

    /// The seal goes at the end of the first line, or after the first tag.
    pub fn sealed(self, text: &str) -> String {
        let place = match self.syntax {
            Syntax::Lines => text.find('\n'),
            Syntax::Markup => text.find('>').map(|end| end + 1),
        };
        let (start, rest) = text.split_at(place.unwrap_or(text.len()));
        format!("{start}{}{rest}", self.seal(text))
    }

    fn objection_to_replacing(self, text: &str) -> Option<String> {
        let seal_of_nothing = self.seal("");
        let opening = &seal_of_nothing[..seal_of_nothing.find(self.noun)? + self.noun.len()];
        let Some(start) = text.find(opening) else {
            return Some(format!("it is not {} that is known to be unchanged", self.noun));
        };
        let rest = text.get(start + seal_of_nothing.len()..).unwrap_or_default();
        let is_unchanged = text[start..].starts_with(&self.seal(&format!("{}{rest}", &text[..start])));
        (!is_unchanged).then(|| "it has been edited since it was written".into())
    }
}

/// A path that may be written to. It is claimed before the work that fills it is begun.
pub struct Outfile {
    path: PathBuf,
    kind: FileKind,
    is_forced: bool,
}

impl Outfile {
    pub fn claim(path: &Path, kind: &FileKind, is_forced: bool) -> Result<Self> {
        let file = Self { path: path.into(), kind: *kind, is_forced };
        file.check()?;
        Ok(file)
    }

    /// Somebody may have edited the file while the work went on, so it is looked at again.
    pub fn write(&self, text: &str) -> Result<()> {
        self.check()?;
        files::replace(&self.path, self.kind.sealed(text))
    }

    fn check(&self) -> Result<()> {
        insist_on_replacing(&self.path, self.is_forced, |text| self.kind.objection_to_replacing(text))
    }
}

/// Fails unless a path can be written, and any file there may go. `objection` is given that file's text.
pub fn insist_on_replacing(path: &Path, is_forced: bool, objection: impl FnOnce(&str) -> Option<String>) -> Result<()> {
    let unwritable = |cause| failed("write", path, &cause);
    files::temporary_for(path).map_err(unwritable)?;
    let objection = match path.symlink_metadata() {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => return Err(unwritable(cause)),
        Ok(_) if is_forced => None,
        Ok(_) => match fs::metadata(path) {
            Ok(found) if found.permissions().readonly() => Some("it is read-only".into()),
            Ok(found) if found.len() == 0 => None,
            // What cannot be read as text is none of ours.
            _ => objection(&files::read(path, files::LARGEST_RECORD).unwrap_or_default()),
        },
    };
    let advice = "choose another name, or add `--force` to replace it";
    let refusal = |objection| Error::file(format!("{objection}, and is left as it is; {advice}")).at(&whole(path));
    objection.map(refusal).map_or(Ok(()), Err)
}
