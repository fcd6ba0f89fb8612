//! `pack`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::output::{Done, Output};
use crate::base::{Cancel, files};
use crate::engine::Engine;
use crate::table::Flags;
use crate::workshop::pack::pack;

#[derive(clap::Args)]
pub struct Pack {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    /// The file to write, which must be new or an earlier pack [default: NAME-packed.toml]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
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
        let (text, path) =
            (pack(&engine), self.output.unwrap_or_else(|| format!("{}-packed.toml", engine.variant.name).into()));
        let is_earlier_pack = files::read(&path, files::LARGEST_SOURCE)
            .is_ok_and(|earlier| earlier.lines().next() == text.lines().next());
        if is_earlier_pack { files::replace(&path, &text) } else { files::create(&[(path.clone(), text)]) }?;
        out.print(&format!("wrote {}", path.display()), &Packed { file: path.display().to_string() })
    }
}
