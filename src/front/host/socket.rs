//! One WebSocket: its key, and then its lines, one at a time. Whatever it does or fails to do, only it has to wait.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use serde_json::json;
use tokio::sync::{Notify, mpsc, oneshot};
use tokio::time::{Instant, interval_at, timeout};
use tokio_tungstenite::tungstenite;

use super::event::{Admission, Event};
use super::limits::{BETWEEN_PINGS, LARGEST_MESSAGE, Pace, TIME_FOR_A_KEY, TIME_TO_TAKE_A_MESSAGE};
use crate::base::{Error, Result};
use crate::front::protocol::{self, LONGEST_QUEUE, Outgoing};
use crate::render::json;

/// Held by a connection until it has given a key. It is notified when it must make room for a newer one.
pub type Ticket = Arc<Notify>;

const TIME_TO_CLOSE: Duration = Duration::from_secs(1);

/// Why a connection ends. If there is an error, it is told that first.
type Ending = Option<Error>;

pub async fn serve(mut socket: WebSocket, events: Sender<Event>, ticket: Ticket) {
    let (outbox, inbox) = mpsc::channel(LONGEST_QUEUE);
    let key = tokio::select! {
        key = timeout(TIME_FOR_A_KEY, receive(&mut socket)) => key,
        () = ticket.notified() => return,
    };
    let key = key.unwrap_or_else(|_| Err(Some(Error::limit("no key has come; the first message must be the key"))));
    let ending = match admit(key, outbox, &events).await {
        Ok(admission) => {
            drop(ticket);
            let Err(ending) = converse(&mut socket, &admission, inbox, &events).await;
            _ = events.send(Event::Left(admission.id));
            ending
        }
        Err(ending) => ending,
    };
    _ = timeout(TIME_TO_CLOSE, close(socket, ending)).await;
}

async fn admit(
    key: Result<Result<String>, Ending>,
    outbox: mpsc::Sender<Outgoing>,
    events: &Sender<Event>,
) -> Result<Admission, Ending> {
    let (verdict, heard) = oneshot::channel();
    events.send(Event::Arrived { key: key??, outbox, verdict }).map_err(|_| None)?;
    Ok(heard.await.map_err(|_| None)??)
}

/// No line is read until the last one has been answered, so a flood of them waits in the network and not here.
async fn converse(
    socket: &mut WebSocket,
    admission: &Admission,
    mut inbox: mpsc::Receiver<Outgoing>,
    events: &Sender<Event>,
) -> Result<std::convert::Infallible, Ending> {
    send_text(socket, protocol::success(json!({ "seat": admission.seat }))).await?;
    let (mut pace, mut is_answered) = (Pace::new(), true);
    let mut pings = interval_at(Instant::now() + BETWEEN_PINGS, BETWEEN_PINGS);
    loop {
        tokio::select! {
            biased;
            message = inbox.recv() => match message.ok_or(None)? {
                Outgoing::Update(text) => send_text(socket, text).await?,
                Outgoing::Answer(text) => {
                    send_text(socket, text).await?;
                    is_answered = true;
                }
            },
            line = receive(socket), if is_answered => match pace.count_message().and(line?) {
                Ok(line) => {
                    let turn = Some(admission.turnstile.clone().lock_owned().await);
                    events.send(Event::Line { id: admission.id, line, turn }).map_err(|_| None)?;
                    is_answered = false;
                }
                Err(error) => send_text(socket, json::error(&error)).await?,
            },
            _ = pings.tick() => send(socket, Message::Ping(Default::default())).await?,
        }
    }
}

/// The next message as a line, or why it is none.
async fn receive(socket: &mut WebSocket) -> Result<Result<String>, Ending> {
    loop {
        match socket.recv().await.ok_or(None)?.map_err(as_ending)? {
            Message::Text(text) if text.trim_end().contains(['\n', '\r']) => {
                return Ok(Err(Error::syntax("a message must be one line")));
            }
            Message::Text(text) => return Ok(Ok(text.trim_end_matches(['\n', '\r']).into())),
            Message::Binary(_) => return Ok(Err(Error::syntax("a message must be text"))),
            Message::Close(_) => return Err(None),
            Message::Ping(_) | Message::Pong(_) => tokio::task::yield_now().await,
        }
    }
}

fn as_ending(failure: axum::Error) -> Ending {
    let is_too_large = matches!(failure.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)));
    is_too_large.then(|| Error::limit(format!("a message may have at most {LARGEST_MESSAGE} bytes")))
}

async fn send(socket: &mut WebSocket, message: Message) -> Result<(), Ending> {
    timeout(TIME_TO_TAKE_A_MESSAGE, socket.send(message)).await.ok().and_then(Result::ok).ok_or(None)
}

async fn send_text(socket: &mut WebSocket, text: impl Into<Utf8Bytes>) -> Result<(), Ending> {
    send(socket, Message::Text(text.into())).await
}

async fn close(mut socket: WebSocket, ending: Ending) -> Result<(), Ending> {
    if let Some(error) = ending {
        send_text(&mut socket, json::error(&error)).await?;
    }
    send(&mut socket, Message::Close(None)).await?;
    // To close with something unread would reset the connection, and might lose what has just been sent.
    while socket.recv().await.is_some_and(|message| message.is_ok()) {}
    Ok(())
}
