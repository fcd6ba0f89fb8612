//! The files that somebody at a hosted table may keep. They hold only what that person has been shown.

use serde::Serialize;

use super::files::last_layout;
use crate::base::{Error, Result, text};
use crate::picture::replay::{self, Reader};
use crate::table::{Client, Table};

#[derive(Serialize)]
pub struct Download {
    name: String,
    text: String,
}

pub fn download(table: &mut Table, client: &mut Client, what: &str) -> Result<Download> {
    let variant = table.engine()?.variant.name.clone();
    match &*text::fold(what) {
        "layout" => Ok(Download { name: format!("{variant}-layout.txt"), text: layout(table, client)? }),
        "game" if table.engine()?.is_over() => {
            let text = replay::page(table.game()?, table.viewer(client), Reader::Guest)?;
            Ok(Download { name: format!("{variant}.html"), text })
        }
        "game" => Err(Error::refused("the game can be saved when it is over")),
        _ => Err(Error::syntax("it is written `:download layout` or `:download game`")),
    }
}

/// As it stands, while they are setting up, and afterwards as it was when they had finished.
fn layout(table: &mut Table, client: &mut Client) -> Result<String> {
    let seat = table.seat_of(client).ok_or_else(|| Error::refused("only a player has a layout"))?;
    let in_hand = table.in_own_preparation(client, |table, _| {
        let engine = table.engine()?;
        if engine.to_move() == Some(seat) { engine.reader().write_layout() } else { Ok(None) }
    })?;
    match in_hand {
        Some(layout) => Ok(layout),
        None if table.game()?.preparation_of(seat).is_some() => {
            Err(Error::refused("your layout can be saved once the others are ready too"))
        }
        None => last_layout(table.game()?, Some(seat)),
    }
}
