//! What stays in sight in the prompt of a table's owner, for as long as it holds.

use crate::table::{Client, Table, troubles};

/// Each part is in brackets, and ends with a space.
pub fn warnings(table: &Table, owner: &Client) -> String {
    let Ok(game) = table.game() else { return String::new() };
    let mut warnings = String::new();
    if table.keeping.failure.is_some() {
        warnings += "(not saved: autosave fails) ";
    }
    if let Some(source) = game.changed_files().next() {
        warnings += &format!("({} changed: `reload`) ", file_name(&source.place.file));
    } else if let Some(error) = troubles::standing(table, owner).next() {
        let place = error.place().map_or("a script".into(), ToString::to_string);
        warnings += &format!("({} fails: `show`) ", file_name(&place));
    }
    warnings
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
