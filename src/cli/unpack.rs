//! `unpack`.

use std::path::PathBuf;

use serde_json::json;

use super::output::{Done, Output};
use crate::base::{Place, files, text};
use crate::workshop::pack::unpack::{Content, Unpacked};

#[derive(clap::Args)]
pub struct Unpack {
    /// A file that `pack` has written
    file: PathBuf,
    /// The folder to write into; no file in it is replaced [default: the pack's name, without .toml]
    #[arg(long, short, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

impl Unpack {
    pub fn run(self, out: &Output) -> Done {
        let pack = Place::file(&self.file.display().to_string(), &files::read(&self.file, files::LARGEST_SOURCE)?);
        let unpacked = Unpacked::of(&pack)?;
        let folder = self.output.unwrap_or_else(|| self.file.file_stem().unwrap_or_default().into());
        let written: Vec<String> =
            unpacked.write_into(&folder)?.iter().map(|path| path.display().to_string()).collect();
        let command = match &unpacked.content {
            Content::Variant(recipe) => format!("houserules play {recipe}"),
            Content::Addon(name) => format!("houserules play VARIANT --with {name}"),
        };
        let mut lines: Vec<String> = written.iter().map(|path| format!("wrote {path}")).collect();
        let place =
            if written.is_empty() { "It has no files of its own".into() } else { format!("In {}", folder.display()) };
        lines.push(format!("{place}: {command}"));
        out.print(&text::join(lines, "\n"), &json!({ "files": written, "next": [command] }))
    }
}
