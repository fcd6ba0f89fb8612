//! `train`.

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::output::{Done, Output};
use super::runs::minutes;
use crate::base::{Cancel, Error, FileKind, Outfile, Syntax, files, text};
use crate::bots::{self, Training};
use crate::engine::Engine;
use crate::front::ctrl_c;
use crate::table::Flags;
use crate::variant::toml_file;

const MODEL: FileKind = FileKind { noun: "a model", syntax: Syntax::Lines };
const BAR_STEPS: f32 = 1000.0;

#[derive(clap::Args)]
pub struct Train {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    /// About how long to learn on two cores. It counts work, so the same command makes the same model anywhere
    #[arg(long, value_name = "M", default_value = "1", value_parser = minutes)]
    minutes: f64,
    /// The file to write, which must be new or an earlier model [default: NAME.model]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file, whatever it holds
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Serialize)]
struct Trained {
    file: String,
    search: &'static str,
    games: u64,
    interrupted: bool,
}

impl Train {
    pub fn run(self, out: &Output) -> Done {
        if !self.flags.bot.is_empty() {
            return Err(Error::syntax("`train` takes no `--bot`: every level plays by the same model").into());
        }
        let cancel = Cancel::default();
        let recipe = self.flags.recipe(&self.variant);
        let engine = Engine::load(&recipe, Path::new(""), &cancel)?;
        let path = self.output.unwrap_or_else(|| format!("{}.model", engine.variant.name).into());
        files::make_folder_for(&path)?;
        let file = Outfile::claim(&path, &MODEL, self.force)?;
        let seed = self.flags.seed.unwrap_or(0);

        ctrl_c::cancels(&cancel);
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
        let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let training =
            bots::train(&engine, 60.0 * self.minutes, seed, &|done| bar.set_position((done * BAR_STEPS) as u64));
        bar.finish_and_clear();
        let Training { model, games, is_interrupted } = training?;

        let ending = if is_interrupted { ", which was interrupted" } else { "" };
        file.write(
            &model.write(&format!(
                "Made by `houserules train {recipe} --minutes {} --seed {seed}`{ending}.",
                self.minutes
            )),
        )?;
        let file = path.display().to_string();
        let search = model.method.name();
        let text = format!(
            "wrote {file}, for the search `{search}`, after {}{}\nto use it, put `model = {}` in a variant, with the path from that variant's folder",
            text::count(games as usize, "game"),
            if is_interrupted { ", when it was interrupted" } else { "" },
            toml_file::quoted(&file),
        );
        out.print(&text, &Trained { file, search, games, interrupted: is_interrupted })
    }
}
