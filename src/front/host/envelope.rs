//! A request that has an id, which its answer then has too.

use axum::extract::ws::Utf8Bytes;
use serde::Deserialize;
use serde_json::Value;

use super::limits::LONGEST_ID;
use crate::base::{Error, Result};

/// As JSON.
#[derive(Clone, Default)]
pub struct Id(Option<String>);

pub struct Envelope {
    pub id: Id,
    /// The line, or why there is none.
    pub line: Result<String>,
}

impl Envelope {
    pub fn refused(error: Error) -> Self {
        Self { id: Id::default(), line: Err(error) }
    }

    /// A message is `{"id":…,"line":…}`, or else a bare line.
    pub fn open(message: &str) -> Self {
        #[derive(Deserialize)]
        struct Request {
            id: Value,
            #[serde(default)]
            line: Value,
        }
        let request = message.trim_start().starts_with('{').then(|| serde_json::from_str(message).ok()).flatten();
        let Some(Request { id, line }) = request else { return Self { id: Id::default(), line: one_line(message) } };
        let json = id.to_string();
        if !(id.is_number() || id.is_string()) || json.len() > LONGEST_ID {
            return Self::refused(Error::syntax(format!("an id is a number, or a text of up to {LONGEST_ID} bytes")));
        }
        let line = line.as_str().ok_or_else(|| Error::syntax("a request with an `id` needs its `line`, as text"));
        Self { id: Id(Some(json)), line: line.and_then(one_line) }
    }
}

fn one_line(text: &str) -> Result<String> {
    if text.trim_end().contains(['\n', '\r']) {
        return Err(Error::syntax("a message must be one line"));
    }
    Ok(text.trim_end_matches(['\n', '\r']).into())
}

impl Id {
    /// An answer, which is a JSON object with some fields, with this id before them.
    pub fn put_on(&self, answer: Utf8Bytes) -> Utf8Bytes {
        match self.0.as_ref().zip(answer.strip_prefix('{')) {
            Some((id, fields)) => format!("{{\"id\":{id},{fields}").into(),
            None => answer,
        }
    }
}
