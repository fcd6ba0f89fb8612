//! A real host on loopback, and guests on real sockets.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::support::*;

/// Only a test that has failed waits this long.
pub const DEADLINE: Duration = Duration::from_secs(120);

pub struct Host {
    pub process: Child,
    output: Receiver<String>,
    pub links: Value,
    address: String,
}

impl Host {
    #[track_caller]
    pub fn start(folder: &Folder, args: &str) -> Self {
        Self::run(folder, &format!("host {args} --port 0"))
    }

    /// What it writes to the standard error is in the folder's `errors`.
    #[track_caller]
    pub fn run(folder: &Folder, args: &str) -> Self {
        let mut command = folder.command(BINARY);
        let errors = std::fs::File::create(folder.path("errors")).unwrap();
        command.args(shlex::split(args).unwrap()).arg("--json").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.stderr(errors).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut host = Self { output, process, links: Value::Null, address: String::new() };
        let mut first = succeeded(host.read(), args);
        host.links = first["links"].take();
        host.address = first["address"].as_str().unwrap().into();
        host
    }

    fn read(&mut self) -> Value {
        serde_json::from_str(&self.output.recv_timeout(DEADLINE).expect("the host has not answered")).unwrap()
    }

    /// Says `quit`, and waits for the process to end well.
    pub fn quit(mut self) {
        self.ask("quit");
        wait_until("the host has ended", || self.process.try_wait().unwrap().is_some());
        assert!(self.process.wait().unwrap().success());
    }

    pub fn send(&mut self, line: &str) -> Value {
        writeln!(self.process.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.read()
    }

    /// Runs lines that must succeed, and returns the last answer.
    #[track_caller]
    pub fn ask(&mut self, lines: &str) -> Value {
        lines.lines().map(|line| succeeded(self.send(line), line)).reduce(|_, last| last).unwrap()
    }

    pub fn link(&self, name: &str) -> &str {
        self.links[name].as_str().unwrap()
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn key(&self, name: &str) -> &str {
        self.link(name).split_once('#').unwrap().1
    }

    /// A connection that has not yet given a key.
    pub fn knock(&self) -> Guest {
        let stream = TcpStream::connect(self.address()).unwrap();
        stream.set_read_timeout(Some(DEADLINE)).unwrap();
        stream.set_write_timeout(Some(DEADLINE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{}/ws", self.address()), stream).unwrap();
        Guest { socket, heard: Vec::new(), updates: Vec::new() }
    }

    #[track_caller]
    pub fn guest(&self, name: &str) -> Guest {
        let mut guest = self.knock();
        guest.ask(self.key(name));
        guest
    }
}

/// As `kill -9`.
impl Drop for Host {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[track_caller]
fn succeeded(answer: Value, line: &str) -> Value {
    assert_eq!(answer["ok"], true, "{line}: {answer}");
    answer
}

pub struct Guest {
    pub socket: WebSocket<TcpStream>,
    /// Every message, as it came.
    pub heard: Vec<String>,
    updates: Vec<Value>,
}

impl Guest {
    /// `None` once the connection is closed.
    pub fn next(&mut self) -> Option<Value> {
        let started = Instant::now();
        loop {
            // The host's pings keep the socket from timing out.
            assert!(started.elapsed() < DEADLINE, "nothing has come, and the connection is still open");
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    self.heard.push(text.to_string());
                    return Some(serde_json::from_str(&text).unwrap());
                }
                Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => {}
                Ok(Message::Close(_)) | Err(_) => return None,
                Ok(_) => {}
            }
        }
    }

    pub fn post(&mut self, line: &str) {
        self.socket.send(line.into()).unwrap();
    }

    pub fn answer(&mut self) -> Value {
        loop {
            match self.next().expect("the connection has closed") {
                mut message if message.get("update").is_some() => self.updates.push(message["update"].take()),
                answer => return answer,
            }
        }
    }

    /// It keeps to the limit on the rate of messages.
    pub fn send(&mut self, line: &str) -> Value {
        self.post(line);
        let answer = self.answer();
        if !answer["error"]["message"].as_str().is_some_and(|message| message.contains("messages a second")) {
            return answer;
        }
        self.heard.retain(|message| !message.contains("messages a second"));
        std::thread::sleep(Duration::from_millis(50));
        self.send(line)
    }

    /// Sends lines that must succeed, and returns the last answer.
    #[track_caller]
    pub fn ask(&mut self, lines: &str) -> Value {
        lines.lines().map(|line| succeeded(self.send(line), line)).reduce(|_, last| last).unwrap()
    }

    /// The kind of error that a line gets, and its message.
    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> String {
        let answer = self.send(line);
        assert_eq!(answer["ok"], false, "{line}: {answer}");
        format!("{}: {}", answer["error"]["kind"].as_str().unwrap(), answer["error"]["message"].as_str().unwrap())
    }

    pub fn state(&mut self) -> Value {
        self.ask("show")["state"].take()
    }

    /// The moves in its log.
    pub fn moves(&mut self) -> Vec<String> {
        self.entries(false)
    }

    pub fn notes(&mut self) -> Vec<String> {
        self.entries(true)
    }

    pub fn last_note(&mut self) -> String {
        self.notes().pop().unwrap_or_default()
    }

    fn entries(&mut self, are_notes: bool) -> Vec<String> {
        let log = self.ask("log")["log"].take();
        let wanted = log.as_array().unwrap().iter().filter(|entry| (entry["note"] == true) == are_notes);
        wanted.map(|entry| entry["move"].as_str().unwrap().into()).collect()
    }

    /// Those that have come of all that the host has answered so far, since this was last asked.
    pub fn updates(&mut self) -> Vec<Value> {
        self.send("");
        self.take_updates()
    }

    /// Those that have come before the last answer.
    pub fn take_updates(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.updates)
    }

    /// Waits for an update of which this holds.
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let earlier = std::mem::take(&mut self.updates).into_iter();
        let started = Instant::now();
        let later = std::iter::from_fn(|| Some(self.next()?["update"].take()));
        earlier.chain(later.take_while(|_| started.elapsed() < DEADLINE)).find(is_wanted).expect("it has not come")
    }

    /// Waits until it is this seat's move.
    pub fn wait_for_turn(&mut self, seat: &str) {
        self.updates();
        if self.state()["to_move"] != seat {
            self.wait_for(|update| update["state"]["to_move"] == seat);
        }
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < DEADLINE, "it is still not so that {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Waits until the host has written this to the standard error.
#[track_caller]
pub fn wait_for_error(folder: &Folder, wanted: &str) {
    wait_until(&format!("the host has said {wanted:?}"), || folder.read("errors").contains(wanted));
}
