//! A crowded table on loopback: the time from a move to the last update, and the host's memory beside the REPL's.
//!
//! Run it with `cargo bench --bench hosting`. It reads memory from `/proc`, so it needs Linux.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bench/crowd.lua");
const SEATS: usize = 16;
const WATCHERS: usize = 48;
const MOVES: usize = 10_000;
/// Memory is first read after so many moves, when every buffer has been made.
const WARM_UP: usize = 500;

struct Program {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Program {
    fn start(args: &[&str], state: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_houserules"));
        command.args(args).arg("--json").env("HOUSERULES_STATE", state).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        Self { output: BufReader::new(process.stdout.take().unwrap()), process }
    }

    fn answer(&mut self) -> Value {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        assert!(line.starts_with(r#"{"ok":true"#), "{line}");
        serde_json::from_str(&line).unwrap()
    }

    fn resident_kb(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("RssAnon:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn move_number(number: usize) -> String {
    let round = number / SEATS;
    let row = number % SEATS + 1;
    let column = |round: usize| char::from(b'a' + (round % 16) as u8);
    format!("walk {}{row} {}{row}", column(round), column(round + 1))
}

/// Reads up to the next message that begins so.
fn wait_for(socket: &mut WebSocket<TcpStream>, start: &str) {
    loop {
        if let Message::Text(text) = socket.read().unwrap() {
            assert!(!text.starts_with(r#"{"ok":false"#), "{text}");
            if text.starts_with(start) {
                return;
            }
        }
    }
}

fn connect(link: &str, is_page: bool) -> WebSocket<TcpStream> {
    let (address, key) = link.trim_start_matches("http://").split_once("/#").unwrap();
    let stream = TcpStream::connect(address).unwrap();
    stream.set_nodelay(true).unwrap();
    let (mut socket, _) = tungstenite::client(format!("ws://{address}/ws"), stream).unwrap();
    for line in [key].into_iter().chain(is_page.then_some(":follow")) {
        socket.send(line.into()).unwrap();
        wait_for(&mut socket, r#"{"ok""#);
    }
    socket
}

/// Bytes of growth for each move after the warm-up.
fn growth(program: &mut Program, mut make_move: impl FnMut(&mut Program, usize)) -> f64 {
    for number in 0..WARM_UP {
        make_move(program, number);
    }
    let before = program.resident_kb();
    for number in WARM_UP..MOVES {
        make_move(program, number);
    }
    (program.resident_kb() - before) * 1024.0 / (MOVES - WARM_UP) as f64
}

fn in_repl(state: &Path) -> f64 {
    growth(&mut Program::start(&["play", GAME], state), |repl, number| {
        writeln!(repl.process.stdin.as_ref().unwrap(), "{}", move_number(number)).unwrap();
        repl.answer();
    })
}

/// The growth, and for each move the time until every client had its update.
fn hosted(state: &Path, are_pages: bool) -> (f64, Vec<Duration>) {
    let mut host = Program::start(&["host", GAME, "--port", "0"], state);
    let links = host.answer()["links"].take();
    let names = (1..=SEATS).map(|seat| format!("p{seat}")).chain((0..WATCHERS).map(|_| "watch".into()));
    let mut clients: Vec<_> = names.map(|name| connect(links[name].as_str().unwrap(), are_pages)).collect();
    let mut times = Vec::new();
    let growth = growth(&mut host, |_, number| {
        let started = Instant::now();
        clients[number % SEATS].send(move_number(number).into()).unwrap();
        for client in &mut clients {
            wait_for(client, r#"{"update":{"state""#);
        }
        times.push(started.elapsed());
    });
    (growth, times)
}

/// What the disk alone takes to keep a move.
fn sync_times(state: &Path) -> Vec<Duration> {
    let mut file = std::fs::File::create(state.join("probe")).unwrap();
    let time = |number| {
        let started = Instant::now();
        writeln!(file, "{}", move_number(number)).and_then(|()| file.sync_data()).unwrap();
        started.elapsed()
    };
    (0..WARM_UP).map(time).collect()
}

fn milliseconds(times: &[Duration], share: f64) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort();
    sorted[((sorted.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0
}

fn main() {
    let state = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let repl_growth = in_repl(state.path());
    println!("{SEATS} seats, {WATCHERS} watchers, {MOVES} moves");
    println!("the REPL grows by {repl_growth:.0} bytes a move");
    println!("the disk keeps a line in {:.2} ms (median)", milliseconds(&sync_times(state.path()), 0.5));
    for (clients, are_pages) in [("programs", false), ("pages", true)] {
        let (growth, times) = hosted(state.path(), are_pages);
        let [median, slow, slowest] = [0.5, 0.99, 1.0].map(|share| milliseconds(&times, share));
        let slowing = milliseconds(&times[MOVES - 1000..], 0.5) / milliseconds(&times[..1000], 0.5);
        println!("with {clients} as clients:");
        println!(
            "  from a move to the last update: median {median:.1} ms, 99% within {slow:.1} ms, slowest {slowest:.1} ms"
        );
        println!("  the last thousand moves take {slowing:.2} times as long as the first thousand");
        println!("  the host grows by {growth:.0} bytes a move, {:.2} times as fast as the REPL", growth / repl_growth);
    }
}
