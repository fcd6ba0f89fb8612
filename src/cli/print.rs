//! `print`.

use std::path::PathBuf;

use serde_json::json;

use super::output::{Done, Output};
use crate::base::{Error, Outfile, files};
use crate::table::Flags;
use crate::workshop::print::{KIT, Kit};

#[derive(clap::Args)]
pub struct Print {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    /// The page to write, which must be new or an earlier kit [default: NAME-kit.html]
    #[arg(long, short, value_name = "FILE.html")]
    output: Option<PathBuf>,
    /// Replace the file, whatever it holds
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: Flags,
}

impl Print {
    pub fn run(self, out: &Output) -> Done {
        if let Some(path) =
            self.output.as_ref().filter(|path| !["html", "htm"].iter().any(|own| files::has_extension(path, own)))
        {
            let complaint = "the name must end in .html; a browser prints that page, on paper or as a PDF";
            return Err(Error::file(complaint).at(&files::whole(path)).into());
        }
        let kit = Kit::of(&self.flags.recipe(&self.variant), self.flags.seed.unwrap_or(1))?;
        let path = self.output.unwrap_or_else(|| kit.file_name().into());
        files::make_folder_for(&path)?;
        Outfile::claim(&path, &KIT, self.force)?.write(&kit.html)?;
        let file = path.display().to_string();
        out.print(&format!("wrote {file}; open it in a browser, and print it from there"), &json!({ "file": file }))
    }
}
