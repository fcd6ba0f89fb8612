//! The server's guards: where requests may come from, and guests who are slow, silent or greedy.

use std::io::{Read, Write};
use std::net::TcpStream;

use tokio_tungstenite::tungstenite::Message;

use crate::hosted::*;
use crate::support::*;

/// The status line and the headers of the response to a request, in lower case.
fn head(host: &Host, path: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(host.address()).unwrap();
    let mut response = Vec::new();
    stream.set_read_timeout(Some(DEADLINE)).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {}\r\n{headers}\r\n", host.address()).unwrap();
    while !response.ends_with(b"\r\n\r\n") {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        response.extend(byte);
    }
    String::from_utf8(response).unwrap().to_lowercase()
}

#[test]
fn the_page_is_built_in_and_may_fetch_nothing_from_elsewhere() {
    let folder = Folder::with("secret.js", "");
    let host = Host::start(&folder, "tic-tac-toe");
    for (path, sort) in [("/", "text/html"), ("/main.js", "text/javascript"), ("/parts.css", "text/css")] {
        let head = head(&host, path, "");
        for wanted in ["200 ok", sort, "content-security-policy: default-src 'none'; script-src 'self';", "nosniff"] {
            assert_has(&head, wanted);
        }
        assert!(!head.contains("unsafe") && !head.contains('*'));
    }
    for path in ["/secret.js", "/../mod.rs", "/state"] {
        assert_has(&head(&host, path, ""), "404");
    }
}

#[test]
fn a_page_from_another_origin_cannot_connect() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe --url https://games.example:443/club");
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
        Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    let status = |origin: &str| head(&host, "/ws", &format!("{upgrade}Origin: {origin}\r\n"))[9..12].to_owned();
    assert_eq!(status(&format!("http://{}", host.address())), "101");
    assert_eq!(status("https://games.example"), "101");
    let lookalike = format!("http://{}.test", host.address());
    for origin in ["http://elsewhere.test", "http://games.example", "null", "http://127.0.0.1", &lookalike] {
        assert_eq!(status(origin), "403", "{origin}");
    }
}

#[test]
fn a_message_that_is_no_line_gets_an_error() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let mut x = host.guest("x");
    assert_has(&x.refusal("a1\nshow"), "syntax: a message must be one line");
    x.socket.send(Message::Binary(vec![0xff].into())).unwrap();
    assert_eq!(x.answer()["error"]["kind"], "syntax");
    let tiny = r#":display {"columns":0,"rows":0,"colors":"true","is_ascii":true,"is_terminal":true}"#;
    for line in
        [":past x", ":past 99", ":next é", ":next place z9 z9", ":display 1", ":complete é é", tiny, "show", "help"]
    {
        assert!(x.send(line)["ok"].is_boolean());
    }
    x.ask("a1\r\n# nothing but a comment");
    assert_has(&x.refusal(&"a".repeat(70_000)), "limit: a message may have at most 65536 bytes");
    assert_eq!(x.next(), None);
    host.guest("o").ask("a2");
}

#[test]
fn a_flood_is_refused_and_the_others_play_on() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let mut greedy = host.guest("watch");
    let mut x = host.guest("x");
    for _ in 0..5000 {
        greedy.post("");
    }
    x.ask("a1");
    let refused = (0..5000).map(|_| greedy.answer()).filter(|answer| answer["error"]["kind"] == "limit").count();
    assert!(refused > 0);
    assert_eq!(greedy.moves(), ["place a1"]);
}

#[test]
fn silent_connections_shut_nobody_out() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let mut first = host.knock();
    let _silent: Vec<_> = (0..140).map(|_| TcpStream::connect(host.address()).unwrap()).collect();
    host.guest("x").ask("a1");
    assert_eq!(first.next(), None);
}

#[test]
fn a_link_has_only_so_many_connections_and_watchers_take_no_seats_room() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let fill = |name, most| {
        let guests: Vec<_> = (0..most).map(|_| host.guest(name)).collect();
        assert_has(&host.knock().refusal(host.key(name)), &format!("limit: this link has {most} connections"));
        guests
    };
    let _watchers = fill("watch", 128);
    let mut seats = fill("x", 16);
    seats[0].ask("quit");
    host.guest("x").ask("a1");
}

#[test]
fn a_guest_who_never_reads_is_dropped() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "strategio-basic --set size=60x60 --set players=2");
    host.ask("lua for _, cell in ipairs(game:cells()) do if cell.row > 20 then game:put(cell, nil, 'wreck') end end");
    let mut deaf = host.guest("watch");
    let mut black = host.guest("black");
    let mut changes = 0;
    wait_until("the watcher is dropped", || {
        for _ in 0..20 {
            host.ask("rig 1");
            changes += 1;
        }
        black.heard.clear();
        black.ask(":follow")["table"]["watchers"] == 0
    });
    black.ask("circle a1");
    assert!(std::iter::from_fn(|| deaf.next()).count() <= changes);
}

#[test]
fn dead_connections_give_up_their_places_and_a_quiet_one_keeps_its_own() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let mut quiet = host.guest("o");
    let _dead: Vec<_> = (0..16).map(|_| host.guest("x")).collect();
    assert_has(&host.knock().refusal(host.key("x")), "limit: ");
    // Reading is what answers a ping.
    let listener = std::thread::spawn(move || quiet.wait_for(|update| update["log"][0]["seat"] == "x"));
    wait_until("the seat has room", || {
        std::thread::sleep(std::time::Duration::from_secs(1));
        host.knock().send(host.key("x"))["ok"] == true
    });
    host.guest("x").ask("a1");
    listener.join().unwrap();
}

#[test]
fn pings_are_answered_while_a_line_waits_and_a_hint_stops_when_its_asker_has_gone() {
    // Each of these hints would take minutes.
    let slow = "rule { name = 'slow', evaluate = function() for _ = 1, 2e6 do end return 0 end }";
    let folder = Folder::with("slow.lua", slow);
    let mut host = Host::start(&folder, "gomoku --hints --with ./slow.lua");
    for _ in 0..20 {
        let mut asker = host.guest("black");
        asker.post("hint 10000");
        asker.post("show");
        asker.socket.send(Message::Ping("anybody?".into())).unwrap();
        assert_eq!(asker.socket.read().unwrap(), Message::Pong("anybody?".into()));
        asker.post(":ping");
        assert_eq!(asker.next().unwrap()["pong"], true);
    }
    host.ask("without slow");
    host.guest("black").ask("hint 5");
}

#[test]
fn a_socket_is_told_when_the_host_quits() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let mut x = host.guest("x");
    host.quit();
    assert!(matches!(x.socket.read(), Ok(Message::Close(Some(frame))) if frame.reason == "the host has quit"));
}

#[test]
fn on_the_largest_board_offers_stay_small_and_join_takes_a_long_answer() {
    let folder = Folder::new();
    let host = Host::start(&folder, "gomoku --set size=1000x1000 --with teleport --with nuke");
    let [mut black, mut white] = ["black", "white"].map(|name| host.guest(name));
    black.ask("buy nuke\nready");
    white.ask("ready");
    let offers = black.ask(":next");
    assert_eq!(offers["moves"][0]["any_cell"], true);
    assert!(offers.to_string().len() < 10_000);
    assert_eq!(black.ask(":next place sf500")["whole"], true);
    assert_eq!(black.ask(":complete place ")["words"].as_array().unwrap().len(), 2000);
    let listed = folder.feed(&format!("join '{}' --json", host.link("black")), "moves").ok();
    assert!(listed.len() > 16 << 20);
}
