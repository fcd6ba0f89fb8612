//! What the page asks of a host besides moves: answers with ids, reasons, and files to keep.

use serde_json::{Value, json};

use crate::hosted::*;
use crate::support::*;

#[test]
fn an_answer_has_the_id_of_its_request_and_a_bare_line_has_none() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let mut x = host.guest("x");
    let mut ask = |request: Value| x.send(&request.to_string());
    assert_eq!(ask(json!({ "id": 1, "line": "b2" })), json!({ "id": 1, "ok": true, "move": "place b2", "events": [] }));
    assert_eq!(ask(json!({ "id": "é\"", "line": "a1" }))["id"], "é\"");
    assert_eq!(ask(json!({ "id": 2, "line": ":ping" }))["id"], 2);
    for faulty in [json!({ "id": 3 }), json!({ "id": 3, "line": 4 }), json!({ "id": 3, "line": "a\nb" })] {
        let answer = ask(faulty);
        assert_eq!((&answer["id"], &answer["ok"]), (&3.into(), &false.into()));
    }
    for id in [json!([1]), json!("n".repeat(100))] {
        assert_has(&ask(json!({ "id": id, "line": "show" }))["error"].to_string(), "an id is");
    }
    assert_eq!(x.ask("show").get("id"), None);
    assert!(x.updates().iter().all(|update| update.get("id").is_none()));
}

#[test]
fn a_reason_for_a_click_tells_nothing_that_the_seat_may_not_know() {
    let told = |kind: &str| {
        let folder = Folder::new();
        let mut host = Host::start(&folder, "stratego-barrage --seed 1");
        host.guest("red").ask("deploy random\nready");
        host.guest("blue").ask("deploy random\nready");
        host.ask(&format!("put e5 red scout\nput e6 blue {kind}"));
        let mut red = host.guest("red");
        [":meant e6", ":meant e5 e6", ":meant e5 e7", ":meant e6 e5", ":next"].map(|line| red.send(line))
    };
    assert_eq!(told("bomb"), told("marshal"));
    assert_eq!(told("bomb")[0]["ok"], false);
}

#[test]
fn the_routes_of_a_path_are_listed_all_or_not_at_all() {
    let routes = |length: u32| {
        let folder = Folder::new();
        let mut host = Host::start(&folder, &format!("strategio-small --with snake --set snake_length={length}"));
        host.ask("turn black play\ngive black snake");
        host.guest("black").ask(":next snake f6")["routes"].take()
    };
    assert!(routes(3).as_array().unwrap().contains(&json!(["f7", "f8"])));
    assert_eq!(routes(7), Value::Null);
}

#[test]
fn the_cells_that_a_waiting_move_puts_at_risk_tell_no_secret_of_its_mover() {
    let game = "define { name = 'masks', seats = { 'a', 'b' }, board = { size = '3x3' } }
        require 'lib.answers'
        piece { name = 'fox', hidden = true }
        piece { name = 'hen', hidden = true }
        special { name = 'stop', answers = { 'blast', 'pounce' } }
        move { name = 'blast', apply = function(game) game:destroy(game:cell('c3')) end }
        move { name = 'pounce', apply = function(game)
          game:destroy(game:cell(game:cell('a1').piece.kind == 'fox' and 'c3' or 'c2'))
        end }";
    let at_risk = |kind: &str, line: &str| {
        let folder = Folder::with("masks.lua", game);
        let mut host = Host::start(&folder, "./masks.lua");
        host.ask(&format!("turn a play\nput a1 a {kind}\nput c2 b hen\nput c3 b hen"));
        host.guest("a").ask(line);
        host.guest("b").ask(":follow")["scene"]["highlights"].take()
    };
    assert_eq!(at_risk("fox", "blast")[0]["cells"], json!(["c3"]));
    assert_eq!(at_risk("fox", "pounce"), at_risk("hen", "pounce"));
}

#[test]
fn a_guest_keeps_their_own_layout_and_can_use_it_again() {
    let folder = Folder::new();
    let host = Host::start(&folder, "stratego-barrage");
    let [mut red, mut blue] = ["red", "blue"].map(|name| host.guest(name));
    let drafted = blue.ask("deploy random\n:download layout")["text"].take();
    let army = blue.state()["pieces"].take();
    blue.ask("ready");
    red.ask("deploy random\nready");
    assert_eq!(blue.ask(":download layout")["text"], drafted);
    assert_ne!(red.ask(":download layout")["text"], drafted);
    assert_has(&host.guest("watch").refusal(":download layout"), "only a player");

    folder.write("mine.txt", drafted.as_str().unwrap());
    let again = folder.ask("play stratego-barrage", "deploy random\nready\ndeploy mine.txt\nshow");
    let places = |pieces: &Value| {
        let own = pieces.as_array().unwrap().iter().filter(|piece| piece["owner"] == "blue");
        own.map(|piece| format!("{} {}", piece["at"], piece["kind"])).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(places(&again.last().unwrap()["state"]["pieces"]), places(&army));
}

#[test]
fn a_guest_keeps_the_finished_game_without_the_hosts_paths_or_seed() {
    let folder = Folder::with("private/own.toml", "extends = 'tic-tac-toe'");
    let host = Host::start(&folder, "private/own.toml --seed 987654321");
    let mut x = host.guest("x");
    x.ask("b2");
    assert_has(&x.refusal(":download game"), "when it is over");
    x.ask("resign");
    let page = host.guest("watch").ask(":download game")["text"].to_string();
    assert_has(&page, "place b2");
    assert!(!page.contains("private") && !page.contains("987654321"), "{page}");
}
