//! A real host on loopback, and guests on real sockets.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use serde_json::Value;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::support::*;

/// Only a test that has failed waits this long.
pub const DEADLINE: Duration = Duration::from_secs(120);

pub struct Host {
    pub process: Child,
    output: BufReader<ChildStdout>,
    pub links: Value,
}

impl Host {
    #[track_caller]
    pub fn start(folder: &Folder, args: &str) -> Self {
        Self::run(folder, &format!("host {args} --port 0"))
    }

    /// What it writes to the standard error is in the folder's `errors`.
    #[track_caller]
    pub fn run(folder: &Folder, args: &str) -> Self {
        let (mut command, errors) = (folder.command(BINARY), std::fs::File::create(folder.path("errors")).unwrap());
        command.args(shlex::split(args).unwrap()).arg("--json").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.stderr(errors).spawn().unwrap();
        let mut host = Self { output: BufReader::new(process.stdout.take().unwrap()), process, links: Value::Null };
        host.links = succeeded(host.read(), args)["links"].take();
        host
    }

    fn read(&mut self) -> Value {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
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
        self.link("watch").split('/').nth(2).unwrap()
    }

    pub fn key(&self, name: &str) -> &str {
        self.link(name).split_once('#').unwrap().1
    }

    /// A connection that has not yet given a key.
    pub fn knock(&self) -> Guest {
        let stream = TcpStream::connect(self.address()).unwrap();
        stream.set_read_timeout(Some(DEADLINE)).unwrap();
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
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    self.heard.push(text.to_string());
                    return Some(serde_json::from_str(&text).unwrap());
                }
                Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => {
                    panic!("nothing has come, and the connection is still open")
                }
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
        let log = self.ask("log")["log"].take();
        log.as_array().unwrap().iter().map(|entry| entry["move"].as_str().unwrap().into()).collect()
    }

    /// Those that have come of all that the host has answered so far, since this was last asked.
    pub fn updates(&mut self) -> Vec<Value> {
        self.send("");
        std::mem::take(&mut self.updates)
    }

    /// Waits for an update of which this holds.
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let earlier = std::mem::take(&mut self.updates).into_iter();
        let later = std::iter::from_fn(|| Some(self.next()?["update"].take()));
        earlier.chain(later).find(is_wanted).expect("the connection has closed")
    }

    /// Waits until it is this seat's move.
    pub fn wait_for_turn(&mut self, seat: &str) {
        self.updates();
        if self.state()["to_move"] != seat {
            self.wait_for(|update| update["state"]["to_move"] == seat);
        }
    }
}

/// Waits until the host has written this to the standard error.
#[track_caller]
pub fn wait_for_error(folder: &Folder, wanted: &str) {
    let started = std::time::Instant::now();
    while !folder.read("errors").contains(wanted) && started.elapsed() < DEADLINE {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_has(&folder.read("errors"), wanted);
}
