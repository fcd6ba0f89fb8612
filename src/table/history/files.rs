//! Commands that read and write files: `save`, `load`, `record` and `export`.

use std::path::{Path, PathBuf};

use super::recording::{self, RECORDING};
use super::{records, variants};
use crate::base::{Error, FileKind, Outfile, Result, Syntax, files, insist_on_replacing, paths};
use crate::picture::replay::{self, Reader};
use crate::picture::svg;
use crate::record::Game;
use crate::record::opening::{self, Opened};
use crate::record::save::SaveFile;
use crate::state::Viewer;
use crate::table::{Client, CommandName, Reply, Table};

const LAYOUT: FileKind = FileKind { noun: "an exported layout", syntax: Syntax::Lines };
const FORCE: &str = "--force";

/// A command's path, and whether a flag stands before or after it.
fn path_and_flag(table: &Table, command: CommandName, arguments: &str, flag: &str) -> Result<(PathBuf, bool)> {
    let is_flag = |word: &str| word.eq_ignore_ascii_case(flag);
    let first = arguments.split_once(char::is_whitespace);
    let last = arguments.rsplit_once(char::is_whitespace);
    let (name, has_flag) = match (first, last) {
        (Some((word, name)), _) | (_, Some((name, word))) if is_flag(word) => (name.trim(), true),
        _ => (arguments, false),
    };
    let name = paths::typed(name);
    if name.is_empty() || name.starts_with("--") {
        return Err(command.misused());
    }
    Ok((paths::resolve(&table.base, &name), has_flag))
}

pub fn save(table: &mut Table, client: &Client, arguments: &str) -> Result<Reply> {
    let (path, is_forced) = path_and_flag(table, CommandName::Save, arguments, FORCE)?;
    let file = SaveFile::claim(&path, table.game()?, is_forced);
    if file.is_err() && path.is_file() {
        // Whether the file has this game's moves tells something of the secret ones.
        table.note_deed(client, "tried to save the game over another file");
    }
    let file = file?;
    table.note(client, "the game was saved, secrets and all");
    file.write(table.game_mut()?)?;
    Ok(Reply::Saved(path))
}

pub fn load(table: &mut Table, client: &mut Client, arguments: &str) -> Result<Reply> {
    let (path, is_partial) = path_and_flag(table, CommandName::Load, arguments, "--partial")?;
    open(table, client, &path, is_partial)
}

pub fn open(table: &mut Table, client: &mut Client, path: &Path, is_partial: bool) -> Result<Reply> {
    let reader = if opening::is_save(path) { None } else { records::variant_for(path, &table.base) };
    let (Opened { game, failure }, remark) = match &reader {
        Some(variant) => records::open(path, variant, &table.base, &table.cancel)?,
        None => (opening::open(path, client.usual_audience(), &table.cancel)?, None),
    };
    if let Some(error) = failure.clone().filter(|_| !is_partial) {
        return Err(error.with_note("add `--partial` to open the game up to that move"));
    }
    // What the scripts printed during the replay was seen when it was first played.
    game.engine().take_printed();
    let is_in_place_of_another = table.game().is_ok();
    table.take_up(game, client)?;
    if client.answers_to_others() && is_in_place_of_another {
        table.note_deed(client, "opened a saved game");
    }
    if let Some(mut store) = table.keeping.store.take() {
        match reader {
            Some(_) => store.turn_to_new_game(),
            None => store.turn_to_saved_game(table.game()?, path, failure.is_none()),
        }
        table.keeping.store = Some(store);
    }
    Ok(Reply::Loaded {
        variant: table.engine()?.variant.name.clone(),
        has_moves_to_redo: table.game()?.can_redo(),
        is_partial: failure.is_some(),
        remark,
    })
}

pub fn record(table: &mut Table, client: &Client, arguments: &str) -> Result<Reply> {
    let (path, is_forced) = path_and_flag(table, CommandName::Record, arguments, FORCE)?;
    let game = table.game()?;
    files::make_folder_for(&path)?;
    let file = Outfile::claim(&path, &RECORDING, is_forced)?;
    file.write(&recording::text(game, &table.base, &path)?)?;
    table.note(client, "the game was recorded, secrets and all");
    Ok(Reply::Recorded(path))
}

pub fn export(table: &mut Table, client: &Client, arguments: &str) -> Result<Reply> {
    let (path, is_forced) = path_and_flag(table, CommandName::Export, arguments, FORCE)?;
    let game = table.game()?;
    let own_extension = game.engine().rules().record.extension.clone();
    if own_extension.as_ref().is_some_and(|own| files::has_extension(&path, own)) {
        // Such a file has no room for a seal, so only one that would stay the same is replaced unasked.
        let text = records::text(game, &table.base, &path)?;
        insist_on_replacing(&path, is_forced, |there| (there != text).then(|| "it holds something else".into()))?;
        files::replace(&path, &text)?;
        table.note(client, "the game was exported, secrets and all");
    } else if files::has_extension(&path, "toml") {
        let text = variants::of_position(game.engine(), &table.base, &path)?;
        Outfile::claim(&path, &variants::POSITION, is_forced)?.write(&text)?;
        table.note(client, "the position was exported, secrets and all");
    } else if files::has_extension(&path, "svg") {
        Outfile::claim(&path, &svg::PICTURE, is_forced)?.write(&svg::picture(&table.picture(client)?))?;
    } else if files::has_extension(&path, "html") || files::has_extension(&path, "htm") {
        let page = replay::page(game, table.viewer(client), Reader::Owner)?;
        Outfile::claim(&path, &replay::REPLAY, is_forced)?.write(&page)?;
    } else if files::has_extension(&path, "txt") {
        Outfile::claim(&path, &LAYOUT, is_forced)?.write(&last_layout(game, table.viewer(client))?)?;
    } else {
        let own = own_extension.map_or(String::new(), |own| format!(".{own} for a record, "));
        let endings =
            format!("{own}.toml for a position, .svg for a picture, .html for a replay, or .txt for an army's layout");
        return Err(Error::syntax(format!("the file's name must end in {endings}")));
    }
    Ok(Reply::Exported(path))
}

/// What the viewer had set up when it was last setting up, so that a layout can be saved after it has done well.
pub(super) fn last_layout(game: &Game, viewer: Viewer) -> Result<String> {
    let mut layout = None;
    game.each_position(|past| {
        if past.engine().to_move().is_some_and(|mover| viewer.is_none_or(|seat| seat == mover)) {
            layout = past.engine().reader().write_layout()?.or(layout.take());
        }
        Ok(())
    })?;
    layout.ok_or_else(|| Error::refused("you have set nothing up in this game, so there is no layout to write"))
}
