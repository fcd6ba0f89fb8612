//! All that the table's thread is told by the others.

use std::sync::Arc;

use tokio::sync::{Mutex, OwnedMutexGuard, mpsc, oneshot};

use crate::base::Result;
use crate::front::outgoing::Outgoing;
use crate::table::driver::Decision;
use crate::table::reply::Finding;
use crate::table::thinking::Thought;

pub type VisitorId = u64;
pub const HOST: VisitorId = 0;

/// The connections that have one key take turns at this, so that the table hears each key as often as any other.
pub type Turnstile = Arc<Mutex<()>>;

pub struct Admission {
    pub id: VisitorId,
    /// `None` for a watcher.
    pub seat: Option<String>,
    pub turnstile: Turnstile,
}

pub enum Incoming {
    Arrived {
        key: String,
        outbox: mpsc::Sender<Outgoing>,
        verdict: oneshot::Sender<Result<Admission>>,
    },
    Line {
        id: VisitorId,
        line: String,
        turn: Option<OwnedMutexGuard<()>>,
    },
    Left(VisitorId),
    Decided(Thought<Decision>),
    /// What a visitor has been waiting for.
    Found(VisitorId, Thought<Finding>),
    /// The host has pressed Ctrl-C.
    Interrupted,
}
