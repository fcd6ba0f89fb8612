//! `pack`.

use std::path::PathBuf;

use serde_json::json;

use super::output::{Done, Output};
use crate::base::{Outfile, files};
use crate::table::Flags;
use crate::workshop::pack;

#[derive(clap::Args)]
pub struct Pack {
    /// A variant, a special move or a house rule, by name or path
    #[arg(value_name = "NAME|PATH")]
    target: String,
    /// The file to write, which must be new or an earlier pack [default: NAME-packed.toml]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file, whatever it holds
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: Flags,
}

impl Pack {
    pub fn run(self, out: &Output) -> Done {
        let pack = pack::Pack::of(&self.flags.recipe(&self.target))?;
        let path = self.output.unwrap_or_else(|| pack.file_name().into());
        files::make_folder_for(&path)?;
        Outfile::claim(&path, &pack.kind, self.force)?.write(&pack.text)?;
        out.print(&format!("wrote {}", path.display()), &json!({ "file": path.display().to_string() }))
    }
}
