//! The answers that a page needs in order to draw. None of them changes the game.

use serde::Serialize;
use serde_json::json;

use super::asides::Remark;
use super::company::Company;
use super::feed::{News, UpdateJson};
use crate::base::{Error, Result};
use crate::front::input::Input;
use crate::front::protocol::{Question, success};
use crate::picture::Picture;
use crate::record::{chronicle, recent};
use crate::render::json_guide::GuideJson;
use crate::render::json_scene::PositionJson;
use crate::render::{Screen, json, text};
use crate::table::{Answer, Client, Reply, Table, downloads, guide, offers, reasons};

pub fn to_question(table: &mut Table, client: &mut Client, input: &Input, question: Question) -> Result<String> {
    match question {
        Question::Next("") => {
            table.in_own_preparation(client, |table, client| offers::offers(table, client).map(success))
        }
        Question::Next(begun) => {
            table.in_own_preparation(client, |table, client| offers::next(table, client, begun).map(success))
        }
        Question::Meant(cells) => {
            table.in_own_preparation(client, |table, client| reasons::insist_on_cells(table, client, cells))?;
            Ok(success(json!({})))
        }
        Question::Picture(id) => {
            let image = chronicle::image(table.game()?, id).ok_or_else(|| Error::syntax("there is no such picture"))?;
            Ok(success(json!({ "format": image.format, "text": image.text })))
        }
        Question::Download(what) => downloads::download(table, client, what).map(success),
        Question::Past(count) => past(table, client, count),
        Question::Guide => Ok(success(GuideJson::of(&guide::guide(table, client)?))),
        Question::Complete(line) => {
            Ok(success(table.in_own_preparation(client, |table, client| input.completions(table, client, line))))
        }
    }
}

/// The answer to `:follow`, from a feed's first news.
pub fn whole_game(news: Option<&News>, company: Company, chats: Vec<Remark>) -> String {
    #[derive(Serialize)]
    struct Whole<'a> {
        #[serde(flatten)]
        game: Option<UpdateJson<'a>>,
        table: Company,
        chats: Vec<Remark>,
    }
    success(Whole { game: news.map(|news| news.as_json(true)), table: company, chats })
}

/// The answer to a move or a command.
pub fn for_page(answer: &Answer) -> String {
    #[derive(Serialize)]
    struct PreviewJson<'a> {
        r#move: &'a str,
        whole: bool,
        #[serde(flatten)]
        position: PositionJson<'a>,
    }
    match &answer.reply {
        Reply::Preview(preview) => success(PreviewJson {
            r#move: &preview.spelt,
            whole: preview.is_whole,
            position: PositionJson::of(&preview.picture),
        }),
        reply => json::answer_with_text(answer, &text::of_reply(reply, &Screen::UNBOUNDED)),
    }
}

fn past(table: &Table, client: &Client, count: &str) -> Result<String> {
    let count = count.parse().map_err(|_| Error::syntax("it is written `:past N`, for a number of log entries"))?;
    let viewer = table.viewer(client);
    let is_over = table.engine()?.is_over();
    chronicle::looking_back(table.game()?, viewer, count, |engine, step| {
        let draw = if is_over { Picture::laid_open } else { Picture::new };
        let mut picture = engine.forgiving(|| draw(engine, viewer))?;
        picture.mark_moves(recent::shown(step, viewer.into()).as_slice(), None);
        Ok(success(PositionJson::of(&picture)))
    })
}
