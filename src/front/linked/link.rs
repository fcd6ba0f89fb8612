//! Lines to a table that is elsewhere, and what comes back, in the order in which it was sent.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::base::{Error, ErrorKind, Place, Result, files, paths, text};
use crate::front::outgoing::Outgoing;
use crate::front::protocol::{Display, Painted};
use crate::render::json;
use crate::table::completion::Completions;

type Inbox = tokio::sync::mpsc::Receiver<Outgoing>;

pub struct Link {
    send: Box<dyn Fn(String) + Send>,
    inbox: Inbox,
    /// Stops what the table is doing for this link. Only the host can.
    interrupt: Option<Box<dyn Fn() + Send>>,
}

/// A link whose updates are being shown.
pub(super) struct Conversation {
    send: Box<dyn Fn(String) + Send>,
    answers: Receiver<Heard>,
    pub is_hosts: bool,
    pub interrupt: Option<Box<dyn Fn() + Send>>,
}

/// An answer. No later update is shown until it is dropped.
pub(super) struct Heard {
    pub json: String,
    _hold: Sender<()>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Said {
    pub ok: bool,
    pub left: bool,
    pub error: Option<Failure>,
    #[serde(flatten)]
    pub painted: Painted,
}

#[derive(Deserialize)]
pub(super) struct Failure {
    kind: ErrorKind,
    message: String,
    /// A guest's own layout, which could not be read.
    file: Option<String>,
}

impl Failure {
    pub fn into_error(self) -> Error {
        let error = Error::new(self.kind, self.message);
        match self.file {
            Some(file) => error.at(&Place::file(&file, "")),
            None => error,
        }
    }
}

impl Link {
    pub fn to_own_table(
        send: impl Fn(String) + Send + 'static,
        inbox: Inbox,
        interrupt: impl Fn() + Send + 'static,
    ) -> Self {
        Self { send: Box::new(send), inbox, interrupt: Some(Box::new(interrupt)) }
    }

    pub(super) fn to_other_table(send: impl Fn(String) + Send + 'static, inbox: Inbox) -> Self {
        Self { send: Box::new(send), inbox, interrupt: None }
    }

    /// From now on another thread calls `show` with the text of each update that has any.
    pub(super) fn begin(self, mut show: impl FnMut(String) + Send + 'static) -> io::Result<Conversation> {
        #[derive(Default, Deserialize)]
        struct Update {
            update: Painted,
        }
        let Self { send, mut inbox, interrupt } = self;
        let (heard, answers) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            while let Some(message) = inbox.blocking_recv() {
                match message {
                    Outgoing::Update(json) => match harmless(&parse::<Update>(&json).update.screen) {
                        text if text.is_empty() => {}
                        text => show(text),
                    },
                    Outgoing::Answer(json) => {
                        let (hold, released) = mpsc::channel();
                        _ = heard.send(Heard { json: json.to_string(), _hold: hold });
                        _ = released.recv();
                    }
                    Outgoing::Farewell => {}
                }
            }
        })?;
        Ok(Conversation { send, answers, is_hosts: interrupt.is_some(), interrupt })
    }
}

impl Conversation {
    pub fn ask(&self, line: &str) -> io::Result<Heard> {
        (self.send)(line.into());
        self.answers.recv().map_err(|_| io::Error::other("the table is gone"))
    }

    /// As `ask`, for a line that a person has typed. A guest's layout is read here, and sent as its rows.
    pub fn ask_typed(&self, line: &str) -> io::Result<Heard> {
        let (word, name) = line.trim().split_once(' ').unwrap_or_default();
        let name = paths::resolve(Path::new(""), &paths::typed(name.trim()));
        // A missing file must not be mistaken for one on the host.
        let is_file = |path: &PathBuf| path.is_file() || (*path == name && files::has_extension(path, "txt"));
        let file = [name.clone(), name.with_added_extension("txt")].into_iter().find(is_file);
        let Some(path) = file.filter(|_| !self.is_hosts && self.complete(&format!("{word} ")).takes_path) else {
            return self.ask(line);
        };
        match read_rows(&path) {
            Ok(rows) => self.ask(&format!("{word} {rows}")),
            Err(error) => Ok(Heard { json: json::error(&error), _hold: mpsc::channel().0 }),
        }
    }

    pub fn complete(&self, line: &str) -> Completions {
        self.ask(&format!(":complete {line}")).map(|heard| parse(&heard.json)).unwrap_or_default()
    }

    pub fn set_display(&self, display: Display) -> io::Result<Heard> {
        self.ask(&format!(":display {}", json::line(&display)))
    }
}

impl Heard {
    /// Its text is fit for a terminal, whoever has sent it.
    pub fn said(&self) -> Said {
        let mut said: Said = parse(&self.json);
        let unpainted = said.error.take().filter(|_| said.painted.screen.is_empty());
        said.painted.screen =
            harmless(&unpainted.map_or(said.painted.screen, |failure| format!("error: {}", failure.into_error())));
        said.painted.prompt =
            said.painted.prompt.map(|prompt| text::one_line(&prompt, 200).trim_end().to_owned() + " ");
        said
    }
}

pub(super) fn parse<T: DeserializeOwned + Default>(json: &str) -> T {
    serde_json::from_str(json).unwrap_or_default()
}

fn read_rows(path: &Path) -> Result<String> {
    let layout = files::read(path, files::LARGEST_SOURCE)?;
    let rows = layout.lines().filter_map(|line| line.split('#').next()).map(text::single_spaced);
    let line = text::join(rows.filter(|row| !row.is_empty()), "/");
    if line.is_empty() { Err(Error::file(format!("the layout in {} has no rows", path.display()))) } else { Ok(line) }
}

/// Text with its colours, and with no other control of a terminal.
fn harmless(painted: &str) -> String {
    let mut parts = painted.split("\x1b[");
    let mut safe = text::printable(parts.next().unwrap_or("")).into_owned();
    for part in parts {
        let is_color =
            part.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';').starts_with('m');
        safe += if is_color { "\x1b[" } else { "[" };
        safe += &text::printable(part);
    }
    safe
}
