//! What goes on round a hosted game: talk, names, and the next game.

use serde_json::Value;

use crate::hosted::*;
use crate::support::*;

/// Who has said what, since this was last asked.
fn remarks(guest: &mut Guest) -> Vec<String> {
    let spelt = |chat: &Value| Some(format!("{}: {}", chat["from"].as_str()?, chat["text"].as_str()?));
    guest.updates().iter().filter_map(|update| spelt(&update["chat"])).collect()
}

#[test]
fn chat_reaches_every_connection_with_the_usual_fields() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "tic-tac-toe");
    let [mut x, mut o, mut watcher] = ["x", "o", "watch"].map(|name| host.guest(name));
    o.ask(":follow");
    x.ask("b2");
    o.updates();
    watcher.updates();
    x.ask(":name Ann\n:chat  b2, \x1b[2J <b>of course</b> # not a comment; nor two lines");
    for guest in [&mut o, &mut watcher] {
        let update = guest.wait_for(|update| update.get("chat").is_some());
        assert_eq!((&update["state"]["to_move"], &update["log_from"]), (&"o".into(), &1.into()));
        assert_eq!(update["log"], serde_json::json!([]));
        assert_eq!(update["chat"]["from"], "Ann (x)");
        let text = update["chat"]["text"].as_str().unwrap();
        assert!(text.ends_with("<b>of course</b> # not a comment; nor two lines") && !text.contains('\x1b'), "{text}");
    }
    host.ask(":chat Quiet, please.");
    assert_eq!(remarks(&mut o), ["the host: Quiet, please."]);
    assert_eq!(o.moves(), ["place b2"]);
}

#[test]
fn players_do_not_hear_watchers_during_a_game() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let [mut x, mut o, mut first, mut second] = ["x", "o", "watch", "watch"].map(|name| host.guest(name));
    x.ask(":follow");
    first.ask(":name psst\n:chat take b2");
    assert_eq!(remarks(&mut second), ["psst (watching): take b2"]);
    x.ask(":follow");
    o.updates();
    assert!(!(x.heard.concat() + &o.heard.concat()).contains("psst"));

    o.ask("resign");
    first.ask(":chat well played");
    assert_eq!(remarks(&mut x), ["psst (watching): well played"]);
}

#[test]
fn chat_has_limits_of_length_and_rate_which_a_new_connection_does_not_lift() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let mut x = host.guest("x");
    x.ask(&format!(":chat {}", "é".repeat(300)));
    assert_has(&x.refusal(&format!(":chat {}", "é".repeat(301))), "at most 300 characters");
    assert_has(&x.refusal(&format!(":name {}", "n".repeat(25))), "at most 24 characters");
    assert_has(&x.refusal(":chat"), "TEXT");
    let is_refused = |_| host.guest("x").send(":chat again")["error"]["kind"] == "limit";
    assert!((0..100).any(is_refused));
    host.guest("o").ask(":chat I can still talk");
    x.ask("b2");
}

#[test]
fn names_are_shown_beside_seats_and_survive_a_crash() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    host.guest("o").ask(":name x");
    host.guest("x").ask("b2");
    drop(host);
    let host = Host::run(&folder, "resume --port 0");
    let mut o = host.guest("o");
    assert_eq!(o.ask(":follow")["table"]["seats"][1]["person"], "x");
    o.ask(":chat I resign");
    assert_eq!(remarks(&mut o), ["x (o): I resign"]);
    assert_eq!(o.ask(":name\n:follow")["table"]["seats"][1]["person"], Value::Null);
}

#[test]
fn another_game_has_the_same_rules_bots_and_links_with_the_seats_moved_round() {
    let folder = Folder::new();
    let host = Host::start(&folder, "strategio-basic --set size=7x7 --bot blue=random");
    let keys = ["black", "red"].map(|name| host.key(name).to_owned());
    let [mut ann, mut bob, mut watcher] = ["black", "red", "watch"].map(|name| host.guest(name));
    assert_has(&ann.refusal(":again"), "not over");
    ann.ask(":name Ann\nresign");
    bob.ask("resign");
    assert_has(&watcher.refusal(":again"), "forbidden");
    ann.ask(":again");
    assert_eq!(bob.updates().pop().unwrap()["again_request"]["awaited"], serde_json::json!(["red"]));
    assert_eq!(ann.state()["viewer"], "black");

    bob.ask(":agree");
    assert_eq!(ann.wait_for(|update| update["state"]["viewer"] == "red")["log_from"], 0);
    ann.wait_for_turn("red");
    assert_eq!(ann.state()["board"]["columns"], 7);
    assert_eq!(bob.state()["viewer"], "blue");
    let seats = watcher.ask(":follow")["table"]["seats"].take();
    assert_eq!((&seats[0]["bot"], &seats[1]["person"]), (&"random".into(), &"Ann".into()));

    drop(host);
    let host = Host::run(&folder, "resume --port 0");
    assert_eq!(keys.map(|key| host.knock().ask(&key)["seat"].take()), ["red", "blue"]);
    assert_eq!(host.guest("red").moves().len(), 1);
}

#[test]
fn another_game_can_be_declined_or_withdrawn_and_against_bots_needs_no_consent() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let [mut x, mut o] = ["x", "o"].map(|name| host.guest(name));
    x.ask("resign\n:again");
    o.ask(":decline");
    assert_has(&x.last_note(), "declined by o");
    x.ask(":again\n:withdraw");
    o.refusal(":agree");
    assert!(o.state()["result"].is_object());

    let host = Host::start(&folder, "tic-tac-toe --bot o=random");
    let mut person = host.guest("x");
    person.ask("resign\n:again");
    person.wait_for_turn("o");
    assert_eq!(person.moves().len(), 1);
}

#[test]
fn in_the_next_game_a_link_sees_only_its_new_seats_secrets() {
    let folder = Folder::new();
    let host = Host::start(&folder, "stratego-barrage");
    let [mut ann, mut bob] = ["red", "blue"].map(|name| host.guest(name));
    ann.ask(":follow\nresign\n:again");
    bob.ask(":again\ndeploy random\nready");
    ann.ask("deploy random\nready");
    let pieces = ann.state()["pieces"].take();
    let is_right = |piece: &Value| piece["kind"].is_null() == (piece["owner"] == "red");
    assert!(pieces[0].is_object() && pieces.as_array().unwrap().iter().all(is_right), "{pieces}");
}

#[test]
fn a_game_may_have_moves_called_again_and_chat() {
    let game = "define { name = 'talk', seats = { 'a', 'b' } } move { name = 'again' } move { name = 'chat' }";
    let folder = Folder::with("talk.lua", game);
    let host = Host::start(&folder, "./talk.lua");
    host.guest("a").ask("again");
    let mut b = host.guest("b");
    b.ask(":chat hello\nchat");
    assert_eq!(b.moves(), ["again", "chat"]);
}
