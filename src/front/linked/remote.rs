//! A guest's WebSocket to a hosted game. It connects again by itself, and meanwhile answers each line with an error.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::net::TcpStream;
use tokio::sync::mpsc::{self, Sender, UnboundedReceiver};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::link::{Link, Said, parse};
use crate::base::{Error, Result};
use crate::front::outgoing::{HOST_HAS_QUIT, LONGEST_QUEUE, Outgoing};
use crate::front::protocol::{self, Extra, Painted};
use crate::render::json;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

const TIME_TO_CONNECT: Duration = Duration::from_secs(10);
const BETWEEN_TRIES: Duration = Duration::from_secs(1);
/// The host sends a ping three times a minute.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
/// A list of moves on the largest board has a small part of this.
const LARGEST_MESSAGE: usize = 1 << 30;

/// How a connection has ended.
enum Loss {
    Broken,
    HostHasQuit,
}

struct Remote {
    url: String,
    key: String,
    lines: UnboundedReceiver<String>,
    inbox: Sender<Outgoing>,
    /// The last request that said how to draw, which a new connection must be sent again.
    display: Option<String>,
}

/// The socket's address, and the key. Chat programs and tunnels add a query string, before the key or after it.
fn read_link(link: &str) -> Result<(String, String)> {
    let wrong =
        || Error::syntax("a link is written http://HOST:PORT/#KEY; put it in quotes, as some shells drop a `#`");
    let (address, key) = link.trim().split_once('#').ok_or_else(wrong)?;
    let address = address.split('?').next().unwrap_or(address);
    let key = key.split(['?', '&']).next().filter(|key| !key.is_empty()).ok_or_else(wrong)?;
    let (scheme, place) = address.split_once("://").unwrap_or(("http", address));
    let scheme = match &*scheme.to_lowercase() {
        "http" => "ws",
        "https" => "wss",
        _ => return Err(wrong()),
    };
    Ok((format!("{scheme}://{}/ws", place.trim_end_matches('/')), key.into()))
}

/// Fails unless the host lets this link in.
pub fn connect(link: &str) -> Result<Link> {
    let (url, key) = read_link(link)?;
    let cannot_start = |cause| Error::limit(format!("the network cannot be used: {cause}"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot_start)?;
    let socket = runtime.block_on(enter(&url, &key))?;
    let (send, lines) = mpsc::unbounded_channel();
    let (inbox, messages) = mpsc::channel(LONGEST_QUEUE);
    let remote = Remote { url, key, lines, inbox, display: None };
    std::thread::Builder::new().spawn(move || runtime.block_on(remote.run(socket))).map_err(cannot_start)?;
    Ok(Link::to_other_table(move |line| _ = send.send(line), messages))
}

async fn enter(url: &str, key: &str) -> Result<Socket> {
    let unreachable = |cause: &dyn std::fmt::Display| Error::file(format!("cannot reach the game at {url}: {cause}"));
    let greeting = async {
        let config =
            WebSocketConfig::default().max_message_size(Some(LARGEST_MESSAGE)).max_frame_size(Some(LARGEST_MESSAGE));
        let (mut socket, _) =
            connect_async_with_config(url, Some(config), true).await.map_err(|cause| unreachable(&cause))?;
        socket.send(key.into()).await.map_err(|cause| unreachable(&cause))?;
        let said: Said = parse(&receive(&mut socket).await.map_err(|_| unreachable(&"the connection closed"))?);
        said.error.map_or(Ok(socket), |failure| Err(failure.into_error()))
    };
    timeout(TIME_TO_CONNECT, greeting).await.map_err(|_| unreachable(&"it does not answer"))?
}

async fn receive(socket: &mut Socket) -> Result<String, Loss> {
    loop {
        match timeout(LONGEST_SILENCE, socket.next()).await {
            Ok(Some(Ok(Message::Text(text)))) => return Ok(text.to_string()),
            Ok(Some(Ok(Message::Close(Some(frame))))) if frame.reason == HOST_HAS_QUIT => {
                return Err(Loss::HostHasQuit);
            }
            Ok(Some(Ok(_))) => {}
            _ => return Err(Loss::Broken),
        }
    }
}

fn notice(text: &str) -> Outgoing {
    Outgoing::update(protocol::update(Painted { screen: text.into(), ..Painted::default() }))
}

fn no_connection() -> Outgoing {
    Outgoing::Answer(json::error(&Error::file("there is no connection to the host; it is being tried again")).into())
}

impl Remote {
    /// Runs until nobody is left to read what comes.
    async fn run(mut self, mut socket: Socket) -> Option<()> {
        loop {
            let news = match self.converse(&mut socket).await? {
                Loss::Broken => "the connection to the host is lost; it is being tried again",
                Loss::HostHasQuit => "the host has quit: the connection to the host is lost until the game is resumed",
            };
            self.inbox.send(notice(news)).await.ok()?;
            socket = self.reconnect().await?;
            self.inbox.send(notice("the connection is back")).await.ok()?;
        }
    }

    /// Returns when the connection is lost.
    async fn converse(&mut self, socket: &mut Socket) -> Option<Loss> {
        let mut is_answered = true;
        loop {
            tokio::select! {
                line = self.lines.recv() => {
                    let line = line?;
                    if matches!(Extra::read(&line), Some(Extra::Display(_))) {
                        self.display = Some(line.clone());
                    }
                    is_answered = false;
                    _ = socket.send(line.into()).await;
                }
                message = receive(socket) => match message {
                    Ok(json) if json.starts_with(r#"{"update":"#) => {
                        self.inbox.send(Outgoing::Update(json.into())).await.ok()?;
                    }
                    Ok(_) if is_answered => {}
                    Ok(json) => {
                        let has_left = parse::<Said>(&json).left;
                        self.inbox.send(Outgoing::Answer(json.into())).await.ok().filter(|()| !has_left)?;
                        is_answered = true;
                    }
                    Err(loss) if is_answered => return Some(loss),
                    Err(loss) => return self.inbox.send(no_connection()).await.ok().map(|()| loss),
                },
            }
        }
    }

    async fn reconnect(&mut self) -> Option<Socket> {
        let Self { url, key, lines, inbox, display } = self;
        let trying = async {
            loop {
                sleep(BETWEEN_TRIES).await;
                let Ok(mut socket) = enter(url, key).await else { continue };
                let Some(request) = display else { return Some(socket) };
                _ = socket.send(request.as_str().into()).await;
                // An update may come first. The answer has the board as it is now.
                while let Ok(json) = receive(&mut socket).await {
                    if let Said { ok: true, painted, .. } = parse(&json) {
                        inbox.send(Outgoing::update(protocol::update(painted))).await.ok()?;
                        return Some(socket);
                    }
                }
            }
        };
        let refusing = async {
            loop {
                let is_leaving = matches!(lines.recv().await?.trim().trim_start_matches(':'), "quit" | "exit");
                let farewell = || Outgoing::Answer(protocol::success(json!({ "left": true })).into());
                inbox.send(if is_leaving { farewell() } else { no_connection() }).await.ok()?;
            }
        };
        tokio::select! {
            socket = trying => socket,
            nobody = refusing => nobody,
        }
    }
}
