//! All that `rules` and `help` say of a game, at once, for a page to lay out.

use super::descriptions::describe_move;
use super::{help, rules_report};
use crate::base::{Result, text};
use crate::table::reply::{RulesPart, Topic};
use crate::table::{Client, Table};

pub struct Guide {
    pub parts: Vec<RulesPart>,
    /// Each kind of piece that is in use, by its name.
    pub pieces: Vec<(String, Topic)>,
    /// The help on each item that a pile may hold.
    pub cards: Vec<(String, String)>,
}

pub fn guide(table: &Table, client: &Client) -> Result<Guide> {
    let engine = table.engine()?;
    let schema = engine.schema();
    let mut pieces = Vec::new();
    for (kind, id) in schema.kinds.iter().zip(0..).filter(|(kind, _)| schema.is_in_use(kind)) {
        pieces
            .push((kind.name.clone(), table.showing(client, || help::piece_topic(engine, table.viewer(client), id))?));
    }
    let items = schema.piles.iter().flat_map(|pile| pile.item_help.clone());
    let specials = engine.rules().specials().map(|(rule, _)| (rule.name.clone(), describe_move(engine, rule).about));
    let cards = items.chain(specials).map(|(name, help)| (name, text::single_spaced(&help))).collect();
    Ok(Guide { parts: rules_report::for_players(engine), pieces, cards })
}
