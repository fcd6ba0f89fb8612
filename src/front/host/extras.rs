//! The answers to what pages and linked terminals ask besides the lines of the REPL. None of them changes the game.

use super::chat::Chat;
use super::visitor::{Format, Visitor};
use crate::base::{Error, Result};
use crate::front::following::answers;
use crate::front::following::company::Company;
use crate::front::following::feed::Feed;
use crate::front::protocol::{Display, Extra, Painted, success};
use crate::render::Screen;
use crate::table::Table;

pub fn answer(table: &mut Table, visitor: &mut Visitor, extra: Extra, company: Company, chat: &Chat) -> Result<String> {
    match extra {
        Extra::Follow => follow(table, visitor, company, chat),
        Extra::Question(question) => answers::to_question(table, &mut visitor.client, &visitor.input, question),
        Extra::Display(json) => display(table, visitor, json),
        Extra::Escape => {
            visitor.input.escape();
            Ok(success(Painted { prompt: visitor.prompt(table), ..Painted::default() }))
        }
    }
}

fn follow(table: &mut Table, visitor: &mut Visitor, company: Company, chat: &Chat) -> Result<String> {
    visitor.format = Format::Page;
    let news = Feed::new(table.viewer(&visitor.client)).refresh(table, 0)?;
    Ok(answers::whole_game(news.as_ref(), company, chat.heard_by(visitor.seat.is_some())))
}

/// The first time, a terminal is shown the board.
fn display(table: &mut Table, visitor: &mut Visitor, json: &str) -> Result<String> {
    let mut display: Display = serde_json::from_str(json).map_err(|cause| Error::syntax(cause.to_string()))?;
    display.screen.columns = display.screen.columns.min(Screen::UNBOUNDED.columns);
    display.screen.rows = display.screen.rows.min(Screen::UNBOUNDED.rows);
    let is_first = !matches!(std::mem::replace(&mut visitor.format, Format::Painted(display)), Format::Painted(_));
    let news = if is_first { Feed::new(table.viewer(&visitor.client)).refresh(table, 0)? } else { None };
    let screen = news.map_or(String::new(), |news| visitor.paint_position(&news.picture, &news.lines()));
    Ok(success(Painted { screen, prompt: visitor.prompt(table), ..Painted::default() }))
}
