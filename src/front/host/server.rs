//! The thread that takes connections. It serves the page's files, and hands each WebSocket to `socket`.

use std::collections::VecDeque;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::Router;
use axum::extract::{Extension, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use include_dir::{Dir, include_dir};
use tokio::sync::Notify;

use super::PublicUrl;
use super::incoming::Incoming;
use super::limits::{LARGEST_MESSAGE, MOST_STRANGERS, TIME_FOR_A_FILE};
use super::socket::{self, Ticket};
use crate::base::{Error, Result};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/front/host/page");

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
const READ_BUFFER: usize = 4 << 10;
const LARGEST_HEADERS: usize = 16 << 10;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(50);

pub fn listen(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address).map_err(|cause| Error::file(format!("cannot listen on {address}: {cause}")))
}

#[derive(Clone)]
struct Entrance {
    url: Option<PublicUrl>,
    to_table: Sender<Incoming>,
}

pub fn start(listener: TcpListener, url: Option<PublicUrl>, to_table: Sender<Incoming>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    let routes = Router::new().route("/ws", get(upgrade)).fallback(get(file)).with_state(Entrance { url, to_table });
    std::thread::Builder::new().spawn(move || runtime.block_on(accept(listener, routes))).map(drop)
}

async fn accept(listener: tokio::net::TcpListener, routes: Router) {
    let mut strangers: VecDeque<Weak<Notify>> = VecDeque::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The system may be out of files for the moment.
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            continue;
        };
        strangers.retain(|stranger| stranger.strong_count() > 0);
        if strangers.len() >= MOST_STRANGERS {
            strangers.pop_front().and_then(|oldest| oldest.upgrade()).inspect(|oldest| oldest.notify_one());
        }
        let ticket = Ticket::default();
        strangers.push_back(Arc::downgrade(&ticket));
        _ = stream.set_nodelay(true);
        tokio::spawn(serve(stream, routes.clone(), ticket));
    }
}

/// Answers one request.
async fn serve(stream: tokio::net::TcpStream, routes: Router, ticket: Ticket) {
    let service = TowerToHyperService::new(routes.layer(Extension(ticket.clone())));
    let mut http = hyper::server::conn::http1::Builder::new();
    let connection = http.max_buf_size(LARGEST_HEADERS).serve_connection(TokioIo::new(stream), service);
    tokio::select! {
        _ = tokio::time::timeout(TIME_FOR_A_FILE, connection.with_upgrades()) => {}
        () = ticket.notified() => {}
    }
}

/// Whether the request comes from this server's own page, or from a program that is no browser.
fn is_same_origin(headers: &HeaderMap, url: Option<&PublicUrl>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    // Some tunnels put the server's own address in the `Host` header.
    if url.is_some_and(|url| url.has_origin(origin)) {
        return true;
    }
    let origin = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    origin.zip(host).is_some_and(|(origin, host)| origin.eq_ignore_ascii_case(host))
}

async fn upgrade(
    State(Entrance { url, to_table }): State<Entrance>,
    Extension(ticket): Extension<Ticket>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    if !is_same_origin(&headers, url.as_ref()) {
        return (StatusCode::FORBIDDEN, "the Origin header is not this server's own").into_response();
    }
    let request = request.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE);
    request.read_buffer_size(READ_BUFFER).on_upgrade(|connection| socket::serve(connection, to_table, ticket))
}

async fn file(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let (status, sort, content) = match (PAGE.get_file(name), name.rsplit('.').next()) {
        (Some(file), Some("html")) => (StatusCode::OK, "text/html; charset=utf-8", file.contents()),
        (Some(file), Some("js")) => (StatusCode::OK, "text/javascript; charset=utf-8", file.contents()),
        (Some(file), Some("css")) => (StatusCode::OK, "text/css; charset=utf-8", file.contents()),
        (Some(file), Some("svg")) => (StatusCode::OK, "image/svg+xml", file.contents()),
        _ => (StatusCode::NOT_FOUND, "text/plain", &b"there is no such page"[..]),
    };
    let headers = [
        (header::CONTENT_TYPE, sort),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONNECTION, "close"),
    ];
    (status, headers, content).into_response()
}
