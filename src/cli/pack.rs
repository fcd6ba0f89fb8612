//! `pack`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::output::{Done, Output};
use crate::base::{Cancel, Outfile, files};
use crate::engine::Engine;
use crate::table::Flags;
use crate::workshop::pack::{PACK, pack};

#[derive(clap::Args)]
pub struct Pack {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    /// The file to write, which must be new or an earlier pack [default: NAME-packed.toml]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file, whatever it holds
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Serialize)]
struct Packed {
    file: String,
}

impl Pack {
    pub fn run(self, out: &Output) -> Done {
        let engine = Engine::load(&self.flags.recipe(&self.variant), Path::new(""), &Cancel::default())?;
        let path = self.output.unwrap_or_else(|| format!("{}-packed.toml", engine.variant.name).into());
        files::make_folder_for(&path)?;
        Outfile::claim(&path, &PACK, self.force)?.write(&pack(&engine))?;
        out.print(&format!("wrote {}", path.display()), &Packed { file: path.display().to_string() })
    }
}
