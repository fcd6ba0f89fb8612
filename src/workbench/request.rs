//! What the page may ask of a worker.

use serde::Deserialize;
use serde_json::json;

use super::desk::{Desk, DeskRequest};
use super::errands::{Errand, Replica};
use super::folder::{Files, Folder};
use super::runs::{Runner, Stint};
use super::{authoring, gallery, post, standing};
use crate::base::Result;
use crate::front::protocol::success;
use crate::variant::{Recipe, Shelf};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Files(Files),
    Desk(DeskRequest),
    Errand(Errand),
    Stint(Stint),
    Catalogue {},
    Variants {},
    Thumbnail { variant: String },
    Reference {},
    New { shelf: Shelf, name: String, like: Option<String> },
    TryOut { name: String },
    Copy { name: String },
    Lint { path: String },
    Load { recipe: Recipe },
    Check { recipe: Recipe },
    Scenario { path: String },
    Pack { recipe: Recipe },
    Print { recipe: Recipe },
    Unpack { name: String, text: String },
}

#[derive(Default)]
pub struct Worker {
    folder: Folder,
    desk: Option<Desk>,
    replica: Replica,
    runner: Runner,
    standing: standing::Reporter,
}

impl Worker {
    pub fn answer(&mut self, request: Request) -> Result<String> {
        let may_write = !matches!(request, Request::Files(_) | Request::Thumbnail { .. });
        let answer = self.work_on(request);
        let written = if may_write { self.folder.take_written() } else { Files::new() };
        if !written.is_empty() {
            post::notify("written", written);
        }
        answer
    }

    /// As at a host, the updates come after the answer.
    pub fn follow_up(&mut self) {
        if let Some(desk) = &mut self.desk {
            desk.catch_up();
            self.standing.report(desk);
        }
        post::notify("idle", true);
    }

    fn work_on(&mut self, request: Request) -> Result<String> {
        match request {
            Request::Files(files) => self.folder.hold(files).map(|()| success(json!({}))),
            Request::Desk(request) => self.desk.get_or_insert_with(Desk::new).answer(request),
            Request::Errand(errand) => self.replica.run(errand),
            Request::Stint(stint) => self.runner.work(stint),
            Request::Catalogue {} => Ok(gallery::catalogue()),
            Request::Variants {} => Ok(gallery::variants()),
            Request::Thumbnail { variant } => gallery::thumbnail(&variant),
            Request::Reference {} => Ok(authoring::reference()),
            Request::New { shelf, name, like } => authoring::new(shelf, &name, like.as_deref()),
            Request::TryOut { name } => authoring::try_out(&name),
            Request::Copy { name } => authoring::copy(&name),
            Request::Lint { path } => authoring::lint(&path),
            Request::Load { recipe } => authoring::load(&recipe),
            Request::Check { recipe } => Ok(authoring::check(&recipe)),
            Request::Scenario { path } => authoring::scenario(&path),
            Request::Pack { recipe } => authoring::pack(&recipe),
            Request::Print { recipe } => authoring::print(&recipe),
            Request::Unpack { name, text } => authoring::unpack(&name, &text),
        }
    }
}
