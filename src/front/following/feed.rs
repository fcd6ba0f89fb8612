//! What is new to one viewer. Everybody who has that view is sent the same, and nothing is sent unless it has changed.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::asides::{Readings, Remark};
use crate::base::Result;
use crate::front::protocol;
use crate::picture::Picture;
use crate::record::chronicle::{Bookmark, LogItem, Sequel};
use crate::render::json::StepJson;
use crate::render::json_scene::SceneJson;
use crate::render::json_state::StateJson;
use crate::state::Viewer;
use crate::table::consent::{self, OpenRequest};
use crate::table::rematch::{self, OpenRematch};
use crate::table::{Client, Role, Table};

pub struct Feed {
    pub viewer: Viewer,
    bookmark: Bookmark,
    /// How many steps are still as they were when the bookmark was last moved.
    unchanged: usize,
    /// What was last sent.
    entries: usize,
    prepared: usize,
    state: String,
    request: Option<OpenRequest>,
    rematch: Option<OpenRematch>,
}

pub struct News {
    pub picture: Picture,
    state: Box<RawValue>,
    pub log: Sequel,
    /// The viewer's moves in an independent phase, which are not in the log yet.
    prepared: Vec<LogItem>,
    request: Option<OpenRequest>,
    rematch: Option<OpenRematch>,
    pub remark: Option<Remark>,
    pub clocks: Readings,
    /// Whether entries have been taken out of the log.
    has_gone_back: bool,
    /// Whether it is the first of its feed, and so has the whole log.
    is_first: bool,
}

#[derive(Serialize)]
pub struct UpdateJson<'a> {
    state: &'a RawValue,
    log: Vec<StepJson<'a>>,
    log_from: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    undo_asked_by: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undo_request: Option<&'a OpenRequest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    again_request: Option<&'a OpenRematch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chat: Option<&'a Remark>,
    #[serde(skip_serializing_if = "Readings::is_empty")]
    clocks: &'a Readings,
    #[serde(rename = "drafted", skip_serializing_if = "Vec::is_empty")]
    prepared: Vec<StepJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scene: Option<SceneJson<'a>>,
}

impl Feed {
    /// Its first news is the whole game.
    pub fn new(viewer: Viewer) -> Self {
        let bookmark = Bookmark::default();
        let state = String::new();
        Self { viewer, bookmark, unchanged: 0, entries: 0, prepared: 0, state, request: None, rematch: None }
    }

    /// `unchanged` is how many steps have not been taken back since this was last called.
    pub fn refresh(&mut self, table: &mut Table, unchanged: usize) -> Result<Option<News>> {
        self.refresh_for(table, &mut self.onlooker(), unchanged)
    }

    /// The same, with the position as this client is shown it.
    pub fn refresh_for(&mut self, table: &mut Table, client: &mut Client, unchanged: usize) -> Result<Option<News>> {
        self.unchanged = self.unchanged.min(unchanged);
        let (news, is_new) = self.read(table, client)?;
        Ok(is_new.then_some(news))
    }

    /// The view as it is, whether or not anything in it is new.
    pub fn repeat(&mut self, table: &mut Table) -> Result<News> {
        self.read(table, &mut self.onlooker()).map(|(news, _)| news)
    }

    fn onlooker(&self) -> Client {
        Client::seated(Role::Watcher, None).beside(Role::Watcher, self.viewer)
    }

    fn read(&mut self, table: &mut Table, client: &mut Client) -> Result<(News, bool)> {
        let recorded = table.game()?.len();
        let (picture, prepared) = table.in_own_preparation(client, |table, client| {
            let lines = table.game()?.log(self.viewer, Some(recorded));
            table.picture(client).map(|picture| (picture, Vec::from_iter(lines.into_iter().map(LogItem::Step))))
        })?;
        let state = to_raw_value(&StateJson::of(&picture, None)).expect("every key of ours is a string");
        let unchanged = std::mem::replace(&mut self.unchanged, usize::MAX);
        let mut log = self.bookmark.read_on(table.game()?, self.viewer, unchanged);
        let request = consent::open_request(table, self.viewer);
        let has_gone_back = log.kept < self.entries;
        let is_first = self.state.is_empty();
        let has_same_log = log.items.is_empty() && !has_gone_back && prepared.len() == self.prepared;
        let rematch = rematch::open_request(table, self.viewer);
        let is_same = has_same_log && state.get() == self.state && request == self.request && rematch == self.rematch;
        for item in &mut log.items {
            item.redact();
        }
        self.entries = log.kept + log.items.len();
        self.prepared = prepared.len();
        self.state = state.get().into();
        self.request.clone_from(&request);
        self.rematch.clone_from(&rematch);
        let clocks = Readings::default();
        let news =
            News { picture, state, log, prepared, request, rematch, remark: None, clocks, has_gone_back, is_first };
        Ok((news, !is_same))
    }
}

impl News {
    /// Only a page wants the scene and the preparation.
    pub fn as_json(&self, is_for_page: bool) -> UpdateJson<'_> {
        let schema = self.picture.schema();
        let step = if is_for_page { StepJson::for_page } else { StepJson::of };
        let askers = self.request.iter().flat_map(|request| request.agreed.iter());
        UpdateJson {
            state: &self.state,
            log: self.log.items.iter().map(|item| step(schema, item)).collect(),
            log_from: self.log.kept,
            undo_asked_by: askers.map(|seat| &*schema.seat(seat).name).collect(),
            undo_request: self.request.as_ref(),
            again_request: self.rematch.as_ref(),
            chat: self.remark.as_ref(),
            clocks: &self.clocks,
            prepared: self.prepared.iter().filter(|_| is_for_page).map(|item| StepJson::of(schema, item)).collect(),
            scene: is_for_page.then(|| SceneJson::of(&self.picture)),
        }
    }

    pub fn as_update(&self, is_for_page: bool) -> String {
        protocol::update(self.as_json(is_for_page))
    }

    /// As lines for people, who need not be told of their own moves, nor of the old ones after a `reload`.
    pub fn lines(&self) -> Vec<String> {
        let viewer = self.picture.view.viewer;
        let starred = |note: &String| format!("* {note}");
        let told = |item: &LogItem| match item {
            LogItem::Note(note) => vec![starred(note)],
            LogItem::Step(line) if line.seat.is_some() && line.seat == viewer => line.events.clone(),
            LogItem::Step(line) => line.told(self.picture.schema()),
        };
        let mut lines: Vec<String> = match self.has_gone_back || self.is_first {
            true => self.log.new_notes.iter().map(starred).collect(),
            false => self.log.items.iter().flat_map(told).collect(),
        };
        if self.has_gone_back && lines.is_empty() {
            lines.push("* the game has gone back".into());
        }
        match &self.request {
            Some(request) if request.awaits_viewer => lines.push(format!("{}; `agree` or `decline`", request.text)),
            Some(request) if viewer.is_none_or(|seat| !request.agreed.contains(seat)) => {
                lines.push(request.text.clone())
            }
            _ => {}
        }
        if let Some(rematch) = self.rematch.as_ref().filter(|rematch| rematch.awaits_viewer) {
            lines.push(format!("{}; `agree` or `decline`", rematch.text));
        }
        lines.extend(self.clocks.as_line());
        lines
    }
}
