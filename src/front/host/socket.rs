//! One WebSocket: its key, and then its lines, one at a time. Whatever it does or fails to do, only it has to wait.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::sync::{Notify, mpsc, oneshot, watch};
use tokio::task::yield_now;
use tokio::time::{Instant, interval_at, timeout};
use tokio_tungstenite::tungstenite;

use super::envelope::{Envelope, Id};
use super::incoming::{Admission, Incoming};
use super::limits::{
    BETWEEN_PINGS, LARGEST_MESSAGE, LONGEST_SILENCE, MESSAGES_A_SECOND, MESSAGES_AT_ONCE, MOST_LINES_AHEAD, Pace,
    TIME_FOR_A_KEY, TIME_TO_TAKE_A_MESSAGE,
};
use crate::base::{Error, Result};
use crate::front::outgoing::{HOST_HAS_QUIT, LONGEST_QUEUE, Outgoing};
use crate::front::protocol;
use crate::render::json;

/// Held by a connection until it has given a key. It is notified when it must make room for a newer one.
pub type Ticket = Arc<Notify>;

const TIME_TO_CLOSE: Duration = Duration::from_secs(1);
/// A page cannot send a WebSocket's own ping, and so has this.
const PING: &str = ":ping";
const PONG: &str = r#"{"pong":true}"#;

type Reader = SplitStream<WebSocket>;
type Writer = SplitSink<WebSocket, Message>;

/// Why a connection ends. If there is an error, it is told that first.
type Ending = Option<Error>;
type Never = std::convert::Infallible;

pub async fn serve(socket: WebSocket, to_table: Sender<Incoming>, ticket: Ticket) {
    let (mut writer, mut reader) = socket.split();
    let (outbox, inbox) = mpsc::channel(LONGEST_QUEUE);
    let key = tokio::select! {
        key = timeout(TIME_FOR_A_KEY, receive(&mut reader)) => key,
        () = ticket.notified() => return,
    };
    let key = key.unwrap_or_else(|_| Err(Some(Error::limit("no key has come; the first message must be the key"))));
    let ending = match admit(key, outbox, &to_table).await {
        Ok(admission) => {
            drop(ticket);
            let Err(ending) = converse(&mut reader, &mut writer, &admission, inbox, &to_table).await;
            _ = to_table.send(Incoming::Left(admission.id));
            ending
        }
        Err(ending) => ending,
    };
    _ = timeout(TIME_TO_CLOSE, close(reader, writer, ending)).await;
}

async fn admit(
    key: Result<Envelope, Ending>,
    outbox: mpsc::Sender<Outgoing>,
    to_table: &Sender<Incoming>,
) -> Result<Admission, Ending> {
    let (verdict, heard) = oneshot::channel();
    to_table.send(Incoming::Arrived { key: key?.line?, outbox, verdict }).map_err(|_| None)?;
    Ok(heard.await.map_err(|_| None)??)
}

/// The socket is read even while a line waits for its answer, so that pings are answered, and leaving is noticed.
async fn converse(
    reader: &mut Reader,
    writer: &mut Writer,
    admission: &Admission,
    from_table: mpsc::Receiver<Outgoing>,
    to_table: &Sender<Incoming>,
) -> Result<Never, Ending> {
    send(writer, Message::text(protocol::success(json!({ "seat": admission.seat })))).await?;
    let (lines, waiting_lines) = mpsc::channel(MOST_LINES_AHEAD);
    let (own, from_here) = mpsc::channel(1);
    let answered = Notify::new();
    let (asking, asked) = watch::channel(Id::default());
    tokio::select! {
        biased;
        ending = write(writer, from_table, from_here, asked, &answered) => ending,
        ending = hand_on(waiting_lines, admission, to_table, &own, asking, &answered) => ending,
        ending = read(reader, lines, &own) => ending,
    }
}

/// `own` takes the messages that are sent without asking the table.
async fn read(
    reader: &mut Reader,
    lines: mpsc::Sender<Envelope>,
    own: &mpsc::Sender<Outgoing>,
) -> Result<Never, Ending> {
    loop {
        match receive(reader).await? {
            Envelope { id, line: Ok(line) } if line == PING => {
                own.send(Outgoing::Update(id.put_on(PONG.into()))).await.map_err(|_| None)?;
            }
            line => lines.send(line).await.map_err(|_| None)?,
        }
        // A line that is followed at once by the end of the connection is still handed on.
        yield_now().await;
    }
}

/// No line goes to the table until the last one has been answered.
async fn hand_on(
    mut lines: mpsc::Receiver<Envelope>,
    admission: &Admission,
    to_table: &Sender<Incoming>,
    own: &mpsc::Sender<Outgoing>,
    asking: watch::Sender<Id>,
    answered: &Notify,
) -> Result<Never, Ending> {
    let mut pace = Pace::new(Duration::from_secs(1) / MESSAGES_A_SECOND, MESSAGES_AT_ONCE);
    let too_fast = || Error::limit(format!("a connection may send at most {MESSAGES_A_SECOND} messages a second"));
    loop {
        let Envelope { id, line } = lines.recv().await.ok_or(None)?;
        asking.send_replace(id);
        match if pace.admits() { line } else { Err(too_fast()) } {
            Ok(line) => {
                let turn = Some(admission.turnstile.clone().lock_owned().await);
                to_table.send(Incoming::Line { id: admission.id, line, turn }).map_err(|_| None)?;
            }
            Err(error) => own.send(Outgoing::Answer(json::error(&error).into())).await.map_err(|_| None)?,
        }
        answered.notified().await;
    }
}

async fn write(
    writer: &mut Writer,
    mut from_table: mpsc::Receiver<Outgoing>,
    mut from_here: mpsc::Receiver<Outgoing>,
    asked: watch::Receiver<Id>,
    answered: &Notify,
) -> Result<Never, Ending> {
    let mut pings = interval_at(Instant::now() + BETWEEN_PINGS, BETWEEN_PINGS);
    loop {
        let message = tokio::select! {
            biased;
            _ = pings.tick() => {
                send(writer, Message::Ping(Default::default())).await?;
                continue;
            }
            message = from_here.recv() => message,
            message = from_table.recv() => message,
        };
        match message.ok_or(None)? {
            Outgoing::Update(text) => send(writer, Message::Text(text)).await?,
            Outgoing::Answer(text) => {
                let text = asked.borrow().put_on(text);
                send(writer, Message::Text(text)).await?;
                answered.notify_one();
            }
            Outgoing::Farewell => {
                send(writer, Message::Close(Some(CloseFrame { code: close_code::AWAY, reason: HOST_HAS_QUIT.into() })))
                    .await?;
                return Err(None);
            }
        }
    }
}

async fn receive(reader: &mut Reader) -> Result<Envelope, Ending> {
    let silence = |_| Error::limit(format!("no ping has been answered for {} seconds", LONGEST_SILENCE.as_secs()));
    loop {
        match timeout(LONGEST_SILENCE, reader.next()).await.map_err(silence)?.ok_or(None)?.map_err(as_ending)? {
            Message::Text(text) => return Ok(Envelope::open(&text)),
            Message::Binary(_) => return Ok(Envelope::refused(Error::syntax("a message must be text"))),
            Message::Close(_) => return Err(None),
            Message::Ping(_) | Message::Pong(_) => yield_now().await,
        }
    }
}

fn as_ending(failure: axum::Error) -> Ending {
    let is_too_large = matches!(failure.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)));
    is_too_large.then(|| Error::limit(format!("a message may have at most {LARGEST_MESSAGE} bytes")))
}

async fn send(writer: &mut Writer, message: Message) -> Result<(), Ending> {
    timeout(TIME_TO_TAKE_A_MESSAGE, writer.send(message)).await.ok().and_then(Result::ok).ok_or(None)
}

async fn close(mut reader: Reader, mut writer: Writer, ending: Ending) {
    if let Some(error) = ending {
        _ = send(&mut writer, Message::text(json::error(&error))).await;
    }
    _ = send(&mut writer, Message::Close(None)).await;
    // To close with something unread would reset the connection, and might lose what has just been sent.
    while reader.next().await.is_some_and(|message| message.is_ok()) {}
}
