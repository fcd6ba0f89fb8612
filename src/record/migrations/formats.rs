//! Rewrites a save of an earlier format as the present format would have it. Each part keeps its line, for errors.

use super::precedence;
use crate::base::{Place, Result};
use crate::variant::{Item, Node, Precedence};

pub fn upgrade(document: &mut Node, format: u64, file: &Place) -> Result<()> {
    if let Some(Node { item: Item::Table(editions, _), .. }) = document.get_mut("rules") {
        for edition in editions {
            if edition.get("interface").is_none() {
                name_interface(edition, format)?;
                list_precedence(edition)?;
            }
        }
    }
    if format == 2 {
        list_later_steps(document, file);
    }
    Ok(())
}

/// Rules that do not name their interface were written for version 2. Those of format 1 were written for version 1,
/// and said `dialect = 1` when they were saved again.
fn name_interface(edition: &mut Node, format: u64) -> Result<()> {
    let version = match edition.remove("dialect") {
        Some(dialect) => dialect.number(1..=1)?,
        None if format == 1 => 1,
        None => 2,
    };
    edition.overlay(&Node::setting("interface", &version.to_string()));
    Ok(())
}

fn list_precedence(edition: &mut Node) -> Result<()> {
    let Some(files) = edition.get("files") else { return Ok(()) };
    let mut table = Node::table("precedence");
    for (key, text) in files.entries()? {
        let precedence = precedence::of_file(key, text.text()?);
        if precedence != Precedence::Own {
            table.overlay(&Node::text_of(key, precedence.word()).under(key));
        }
    }
    edition.overlay(&table.under("precedence"));
    Ok(())
}

/// Each line under `[later]` was one step, and a comment after it said how the game stood.
fn list_later_steps(document: &mut Node, file: &Place) {
    let Some(Node { item: Item::Table(_, lines), .. }) = document.get_mut("later") else { return };
    let last_line = file.text.lines().next_back().unwrap_or("");
    let standing = last_line.strip_prefix("# standing: ");
    for (_, line) in lines {
        *line = line.under("steps");
        if let Some(standing) = standing {
            line.overlay(&Node::text_of("standing", standing).under("standing"));
        }
    }
}
