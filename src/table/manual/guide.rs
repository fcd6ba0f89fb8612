//! All that `rules` and `help` say of a game, at once, for a page to lay out.

use indexmap::IndexMap;
use serde::Serialize;

use super::descriptions::describe_move;
use super::{help, rules_report};
use crate::base::{Result, text};
use crate::engine::Engine;
use crate::picture::Face;
use crate::rules::MoveRule;
use crate::state::{Kind, PhaseId, Schema};
use crate::table::reply::{RulesPart, Topic};
use crate::table::{COMMANDS, Client, Command, Table};

pub struct Guide {
    pub parts: Vec<RulesPart>,
    /// Each kind of piece that is in use, by its name.
    pub pieces: Vec<(String, Topic)>,
    pub cards: Vec<(String, String)>,
    /// For each kind, how each seat's piece of it is shown.
    pub tokens: IndexMap<String, IndexMap<String, Token>>,
    /// For each phase, the moves that neither the board nor a card stands for, legal now or not.
    pub buttons: IndexMap<String, Vec<Button>>,
    /// The title of each move and shortcut, by its name.
    pub titles: IndexMap<String, String>,
    /// The words of a terminal's commands.
    pub commands: Vec<&'static str>,
    pub has_layouts: bool,
}

#[derive(Serialize)]
pub struct Token {
    symbol: String,
    face: Option<Face>,
}

#[derive(Serialize)]
pub struct Button {
    name: String,
    title: String,
    help: String,
}

pub fn guide(table: &Table, client: &Client) -> Result<Guide> {
    let engine = table.engine()?;
    let schema = engine.schema();
    let mut pieces = Vec::new();
    for (kind, id) in schema.kinds.iter().zip(0..).filter(|(kind, _)| schema.is_in_use(kind)) {
        pieces
            .push((kind.name.clone(), table.showing(client, || help::piece_topic(engine, table.viewer(client), id))?));
    }
    let rules = engine.rules();
    let move_titles = rules.moves.iter().map(|rule| (rule.name.clone(), rule.title.clone()));
    let shortcut_titles = rules.shortcuts.iter().map(|shortcut| (shortcut.name.clone(), shortcut.name.clone()));
    Ok(Guide {
        parts: rules_report::for_players(engine),
        pieces,
        cards: card_helps(engine),
        tokens: schema.kinds.iter().map(|kind| (kind.name.clone(), tokens(schema, kind))).collect(),
        buttons: schema.phases.iter().zip(0..).map(|(phase, id)| (phase.name.clone(), buttons(engine, id))).collect(),
        titles: move_titles.chain(shortcut_titles).collect(),
        commands: COMMANDS.iter().map(Command::word).collect(),
        has_layouts: rules.shortcuts.iter().any(|shortcut| shortcut.write.is_some()),
    })
}

/// The help on each item that a pile may hold.
pub fn card_helps(engine: &Engine) -> Vec<(String, String)> {
    let schema = engine.schema();
    let items = schema.piles.iter().flat_map(|pile| pile.item_help.clone());
    let card_moves = engine.rules().moves.iter().filter(|rule| rule.is_card(schema));
    let card_moves = card_moves.map(|rule| (rule.name.clone(), describe_move(engine, rule).about));
    card_moves.chain(items).map(|(name, help)| (name, text::single_spaced(&help))).collect()
}

fn tokens(schema: &Schema, kind: &Kind) -> IndexMap<String, Token> {
    let token =
        |seat| Token { symbol: kind.look_for(Some(seat)).symbol.clone(), face: Face::of_kind(kind, Some(seat)) };
    schema.all_seats().iter().map(|seat| (schema.seat(seat).name.clone(), token(seat))).collect()
}

fn buttons(engine: &Engine, phase: PhaseId) -> Vec<Button> {
    let rules = engine.rules();
    let listed = rules.by_phase[phase as usize].iter().map(|&index| &rules.moves[index]);
    let sorts: Vec<&MoveRule> = listed.filter(|rule| !rule.is_card(engine.schema())).collect();
    let is_board_enough = sorts.iter().filter(|rule| rule.begins_on_board()).all(|rule| rule.main)
        || sorts.iter().filter(|rule| !rule.is_bare()).count() == 1;
    let is_in_price_list =
        |rule: &MoveRule| rules.shop.as_ref().is_some_and(|shop| shop.phase == phase && shop.buy == rule.name);
    let has_other_means = |rule: &MoveRule| {
        (rule.begins_on_board() && is_board_enough) || rule.first_piles().is_some() || is_in_price_list(rule)
    };
    let button = |rule: &MoveRule| Button {
        name: rule.name.clone(),
        title: rule.title.clone(),
        help: text::single_spaced(&rule.help),
    };
    sorts.iter().filter(|rule| !has_other_means(rule)).map(|rule| button(rule)).collect()
}
