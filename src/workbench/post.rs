//! Messages from the page and to it. They go through two files that `page/worker.js` makes.

use std::fs::{self, File};
use std::io::Write;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::base::{Error, Result};
use crate::render::json::{self, ErrorJson};
use crate::render::{Screen, text};

const INBOX: &str = "/request";
/// Each write is one message.
const OUTBOX: &str = "/dev/page";
/// Where a save is put to be opened. It is outside the working folder, and so is not taken for a file of the person's.
pub const SAVE: &str = "/the save";
/// How the keys of its files begin.
const STARTS_OF_KEYS: [&str; 3] = ["scripts/", "variants/", "./"];

pub fn take<T: DeserializeOwned>() -> Result<T> {
    let text = fs::read_to_string(INBOX).map_err(|cause| Error::file(format!("there is no request: {cause}")))?;
    serde_json::from_str(&text).map_err(|cause| Error::syntax(format!("the request is ill-formed: {cause}")))
}

pub fn send(json: &str) {
    let sent = File::options().write(true).open(OUTBOX).and_then(|mut page| page.write_all(json.as_bytes()));
    sent.expect("the worker has made this device");
}

/// A message that is no answer.
pub fn notify(topic: &str, news: impl Serialize) {
    send(&format!("{{\"{topic}\":{}}}", json::line(&news)));
}

/// As a pipe is told an error, with what a terminal would print. A file out of a save goes by its own path.
pub fn failure(error: &Error) -> String {
    let told = text::labelled(error, &Screen::UNBOUNDED);
    let failure = json::line(&json!({ "ok": false, "error": ErrorJson::of(error), "told": told }));
    STARTS_OF_KEYS.iter().fold(failure, |failure, start| failure.replace(&format!("{SAVE}:{start}"), start))
}
