//! Commands that read and write files: `save`, `load`, `record` and `export`.

use std::path::{Path, PathBuf};

use super::request::unquoted;
use super::{Client, CommandName, Reply, Table, recording};
use crate::base::{Error, Result, files};
use crate::engine::edits;
use crate::picture::{replay, svg};
use crate::record::save;

fn typed_path(table: &Table, argument: &str, form: &str) -> Result<PathBuf> {
    if argument.is_empty() { Err(edits::usage(form)) } else { Ok(table.settings.base.join(unquoted(argument))) }
}

/// A path to write to that is not one of the rules' own files.
fn output_path(table: &Table, argument: &str, form: &str) -> Result<PathBuf> {
    let path = typed_path(table, argument, form)?;
    let is_this = |other: &Path| other.canonicalize().ok().is_some_and(|other| Some(other) == path.canonicalize().ok());
    let holds_rules = (files::has_extension(&path, "lua") && path.exists())
        || table.engine()?.edition.sources.iter().any(|source| source.path().is_some_and(is_this));
    if holds_rules {
        return Err(Error::file(format!("{} holds rules, and is left as it is; choose another name", path.display())));
    }
    Ok(path)
}

pub fn save(table: &mut Table, argument: &str) -> Result<Reply> {
    let path = output_path(table, argument, CommandName::Save.command().usage)?;
    save::write(table.game()?, &path)?;
    table.note("the game was saved, secrets and all");
    Ok(Reply::Saved(path))
}

pub fn load(table: &mut Table, client: &mut Client, argument: &str) -> Result<Reply> {
    let path = typed_path(table, argument, CommandName::Load.command().usage)?;
    open(table, client, &path)
}

pub fn open(table: &mut Table, client: &mut Client, path: &Path) -> Result<Reply> {
    table.take_up(save::read(path, &table.cancel)?, client)?;
    // What the scripts printed during the replay was seen when it was first played.
    table.take_printed();
    Ok(Reply::Loaded { variant: table.engine()?.variant.name.clone(), has_moves_to_redo: table.game()?.can_redo() })
}

pub fn record(table: &mut Table, argument: &str) -> Result<Reply> {
    let path = output_path(table, argument, CommandName::Record.command().usage)?;
    recording::write(table.game()?, &table.settings.base, &path)?;
    table.note("the game was recorded, secrets and all");
    Ok(Reply::Recorded(path))
}

pub fn export(table: &Table, client: &Client, argument: &str) -> Result<Reply> {
    let path = output_path(table, argument, "export FILE.svg|FILE.html")?;
    let text = if files::has_extension(&path, "svg") {
        svg::picture(&table.picture(client)?)
    } else if files::has_extension(&path, "html") || files::has_extension(&path, "htm") {
        replay::page(table.game()?, table.viewer(client))?
    } else {
        return Err(Error::syntax("the file's name must end in .svg, for a picture, or in .html, for a replay"));
    };
    files::replace(&path, &text)?;
    Ok(Reply::Exported(path))
}
