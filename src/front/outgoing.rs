//! What a hosted table sends.

use axum::extract::ws::Utf8Bytes;

/// How many messages may wait for somebody to take them.
pub const LONGEST_QUEUE: usize = 256;

/// A line of JSON on its way from the table. Copies share their text.
#[derive(Clone)]
pub enum Outgoing {
    Answer(Utf8Bytes),
    Update(Utf8Bytes),
    /// The last of all, when the host quits.
    Farewell,
}

impl Outgoing {
    pub fn update(json: String) -> Self {
        Self::Update(json.into())
    }
}

/// The reason that a socket is closed with then.
pub const HOST_HAS_QUIT: &str = "the host has quit";
