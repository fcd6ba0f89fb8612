//! The answers to what pages and linked terminals ask besides the lines of the REPL. None of them changes the game.

use serde::Serialize;
use serde_json::json;

use super::chat::{Chat, Remark};
use super::company::Company;
use super::feed::{Feed, UpdateJson};
use super::visitor::{Format, Visitor};
use crate::base::{Error, Result};
use crate::front::protocol::{Display, Extra, Painted, success};
use crate::front::tty::completer;
use crate::picture::Picture;
use crate::record::{chronicle, recent};
use crate::render::Screen;
use crate::render::json_guide::GuideJson;
use crate::render::json_scene::PositionJson;
use crate::table::{Table, downloads, guide, offers, reasons};

pub fn answer(table: &mut Table, visitor: &mut Visitor, extra: Extra, company: Company, chat: &Chat) -> Result<String> {
    let Visitor { client, input, .. } = visitor;
    match extra {
        Extra::Follow => follow(table, visitor, company, chat),
        Extra::Next("") => table.in_own_preparation(client, |table, client| offers::offers(table, client).map(success)),
        Extra::Next(begun) => {
            table.in_own_preparation(client, |table, client| offers::next(table, client, begun).map(success))
        }
        Extra::Meant(cells) => {
            table.in_own_preparation(client, |table, client| reasons::insist_on_cells(table, client, cells))?;
            Ok(success(json!({})))
        }
        Extra::Picture(id) => {
            let image = chronicle::image(table.game()?, id).ok_or_else(|| Error::syntax("there is no such picture"))?;
            Ok(success(json!({ "format": image.format, "text": image.text })))
        }
        Extra::Download(what) => downloads::download(table, client, what).map(success),
        Extra::Past(count) => past(table, visitor, count),
        Extra::Guide => Ok(success(GuideJson::of(&guide::guide(table, client)?))),
        Extra::Complete(line) => Ok(success(
            table.in_own_preparation(client, |table, client| completer::of_input(table, client, input, line)),
        )),
        Extra::Display(json) => display(table, visitor, json),
        Extra::Escape => {
            input.escape();
            Ok(success(Painted { prompt: visitor.prompt(table), ..Painted::default() }))
        }
    }
}

fn follow(table: &mut Table, visitor: &mut Visitor, company: Company, chat: &Chat) -> Result<String> {
    #[derive(Serialize)]
    struct Whole<'a> {
        #[serde(flatten)]
        game: Option<UpdateJson<'a>>,
        table: Company,
        chats: Vec<Remark>,
    }
    visitor.format = Format::Page;
    let news = Feed::new(table.viewer(&visitor.client)).refresh(table, 0)?;
    let chats = chat.heard_by(visitor.seat.is_some());
    Ok(success(Whole { game: news.as_ref().map(|news| news.as_json(true)), table: company, chats }))
}

fn past(table: &Table, visitor: &Visitor, count: &str) -> Result<String> {
    let count = count.parse().map_err(|_| Error::syntax("it is written `:past N`, for a number of log entries"))?;
    let viewer = table.viewer(&visitor.client);
    let is_over = table.engine()?.is_over();
    chronicle::looking_back(table.game()?, viewer, count, |engine, step| {
        let draw = if is_over { Picture::laid_open } else { Picture::new };
        let mut picture = engine.forgiving(|| draw(engine, viewer))?;
        picture.mark_moves(recent::shown(step, viewer.into()).as_slice(), None);
        Ok(success(PositionJson::of(&picture)))
    })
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
