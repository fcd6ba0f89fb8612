//! Undos and draws at a hosted table: what is taken back, who is asked, and what everybody is told.

use serde_json::{Value, json};

use crate::hosted::*;
use crate::support::*;

const THREE_SEATS: &str = "strategio-basic --set size=9x9";

fn request(guest: &mut Guest) -> Value {
    guest.ask(":follow")["undo_request"].take()
}

fn own_pieces(guest: &mut Guest, seat: &str) -> Vec<Value> {
    let pieces = guest.state()["pieces"].take();
    pieces.as_array().unwrap().iter().filter(|piece| piece["owner"] == seat).cloned().collect()
}

#[test]
fn a_request_names_the_askers_own_last_move_and_takes_back_all_that_followed() {
    let folder = Folder::new();
    let host = Host::start(&folder, "chess");
    let [mut white, mut black] = ["white", "black"].map(|name| host.guest(name));
    assert_has(&white.refusal("undo"), "nothing to undo");
    white.ask("e4");
    assert_has(&black.refusal("undo"), "nothing to undo");
    black.ask("e5");
    assert_has(&white.ask("undo\nundo").to_string(), "undo `move e2 e4` and all that followed; black must type");
    let update = black.updates().pop().unwrap();
    assert_eq!(update["undo_asked_by"], json!(["white"]));
    assert_eq!(update["undo_request"]["move"], "move e2 e4");
    assert_eq!(update["undo_request"]["awaited"], json!(["black"]));
    assert_has(&black.refusal("undo 2"), "not 2 moves");
    black.ask("undo");
    assert_eq!(white.moves(), [""; 0]);
    assert_eq!(white.last_note(), "as agreed, white's undo has taken back `move e2 e4`");
}

#[test]
fn everybody_is_told_what_has_come_of_a_request() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, THREE_SEATS);
    let [mut black, mut red, mut blue, mut watcher] = ["black", "red", "blue", "watch"].map(|name| host.guest(name));
    assert_has(&red.refusal(":agree"), "no request is waiting");
    assert_has(&red.refusal(":withdraw"), "no request to withdraw");
    black.ask("circle a1\nundo");
    assert_has(&black.refusal(":agree"), "no request is waiting");
    assert_has(&watcher.refusal(":agree"), "forbidden");
    assert_has(&red.refusal(":agree blue"), "forbidden");
    red.ask(":agree\n:withdraw");
    assert_eq!(request(&mut watcher)["awaited"], json!(["red", "blue"]));
    blue.ask(":decline");
    assert_has(&watcher.last_note(), "is declined by blue");
    black.ask("undo\n:withdraw");
    assert_has(&watcher.last_note(), "is withdrawn");
    black.ask("undo");
    red.ask("circle e5");
    assert_has(&watcher.last_note(), "has lapsed");
    assert_eq!(request(&mut watcher), Value::Null);

    red.ask("undo");
    assert_has(&black.refusal("undo 2"), "not 2 moves");
    black.ask("undo");
    assert_eq!(watcher.moves(), ["circle a1", "circle e5"]);
    blue.ask("agree");
    assert_eq!(watcher.moves(), ["circle a1"]);
    host.ask("put i9 red square");
    assert_has(&black.refusal("undo"), "only the host can undo what the host has changed");
    host.ask("undo 2");
    assert_eq!(red.state()["pieces"], json!([]));
}

#[test]
fn a_seat_that_has_left_is_not_asked_but_one_whose_connection_has_dropped_is() {
    for leaving in ["resign", "quit"] {
        let folder = Folder::new();
        let host = Host::start(&folder, THREE_SEATS);
        let [mut black, mut red, mut blue] = ["black", "red", "blue"].map(|name| host.guest(name));
        blue.ask(leaving);
        black.ask("circle a1\nundo");
        assert_eq!(request(&mut red)["awaited"], json!(["red"]));
        drop(red);
        wait_until("red is gone", || black.ask(":follow")["table"]["seats"][1]["connected"] == false);
        assert_eq!(request(&mut black)["awaited"], json!(["red"]));
        host.guest("red").ask("quit");
        wait_until("the undo is granted", || black.state()["pieces"] == json!([]));
        assert_has(&black.last_note(), "with nobody to ask");
    }
}

#[test]
fn leaving_ready_costs_nobody_else_their_army() {
    for is_blue_ready in [false, true] {
        let folder = Folder::new();
        let host = Host::start(&folder, "stratego-duel");
        let [mut red, mut blue] = ["red", "blue"].map(|name| host.guest(name));
        red.ask("deploy example\nready");
        blue.ask(if is_blue_ready { "deploy random\nready" } else { "deploy random" });
        let army = own_pieces(&mut blue, "blue");
        red.ask("undo");
        if !is_blue_ready {
            // In a set-up, `undo` is one's own.
            assert_eq!(blue.ask("undo\nshow")["state"]["pieces"].as_array().unwrap().len(), 10);
            assert_has(&blue.refusal("undo"), "`agree` answers the request");
            blue.ask("deploy random");
        }
        assert_eq!(request(&mut blue)["move"], "ready");
        blue.ask(":agree");
        assert_eq!(own_pieces(&mut blue, "blue"), army);
        assert_eq!(own_pieces(&mut red, "red").len(), 10);
        // What red has placed is red's own affair again.
        red.ask("undo");
        assert_eq!(own_pieces(&mut red, "red").len(), 0);
        red.ask("deploy random\nready");
        assert_eq!(red.state()["phase"], if is_blue_ready { "play" } else { "setup" });
        assert_eq!(own_pieces(&mut blue, "blue"), army);
    }
}

#[test]
fn a_card_that_is_drawn_in_a_set_up_goes_back_only_with_consent() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "stratego-cards --seat red --seed 1");
    let mut blue = host.guest("blue");
    let first_hand = blue.state()["piles"]["blue.hand"].take();
    let second_hand = blue.ask("redraw\nplace flag a10\nundo\nundo\nshow")["state"]["piles"]["blue.hand"].take();
    assert_ne!(second_hand, first_hand);
    assert_eq!(own_pieces(&mut blue, "blue").len(), 0);
    host.ask("decline");
    assert_eq!(blue.ask("undo\nshow")["state"]["piles"]["blue.hand"], second_hand);
    host.ask("agree");
    assert_eq!(blue.state()["piles"]["blue.hand"], first_hand);
    assert_has(&blue.last_note(), "a card or a secret had been shown");

    host.ask("redraw\nundo");
    assert_eq!(request(&mut blue)["by"], "red");
}

#[test]
fn with_nobody_to_ask_it_is_allowed_and_noted() {
    let cases =
        [("stratego-cards --bot blue=easy", "red", "redraw"), ("tic-tac-toe --with nuke --bot o=easy", "x", "resign")];
    for (game, seat, line) in cases {
        let folder = Folder::new();
        let host = Host::start(&folder, game);
        let mut guest = host.guest(seat);
        let before = guest.state();
        guest.ask(line);
        assert_eq!(guest.ask("undo\nshow")["state"], before);
        assert_has(&host.guest("watch").last_note(), "with nobody to ask");
    }
}

#[test]
fn the_host_too_needs_consent_to_take_back_a_die() {
    let game = "define { name = 'g', seats = { 'a', 'b' } }\nmove { name = 'wait' }\n\
                move { name = 'roll', repeats = true, args = { arg.number('most', 1, 6) },\n\
                check = function(game, most) return most < 6 and 'too low' end, free = true,\n\
                apply = function(game) game:say('a %s', game:roll(6)) end }";
    let folder = Folder::with("g.lua", game);
    let mut host = Host::start(&folder, "g.lua --seat a");
    let mut b = host.guest("b");
    host.ask("wait\nundo");
    assert_eq!(b.moves(), [""; 0]);
    // A line that is refused after a die would otherwise show the die for nothing.
    assert_has(&host.send("roll 6 1").to_string(), "the line stops after 1 move");
    assert_eq!(b.ask("log")["log"].as_array().unwrap().last().unwrap()["move"], "roll 6");
    for line in ["undo", "goto 1", "as watcher\nundo"] {
        host.ask(line);
        assert_eq!(b.moves(), ["roll 6"], "{line}");
        b.ask("decline");
    }
    host.ask("undo");
    b.ask("undo");
    assert_eq!(b.moves(), [""; 0]);
}

#[test]
fn a_draw_is_agreed_declined_and_withdrawn_in_the_same_words() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, THREE_SEATS);
    let [mut black, mut red, mut blue] = ["black", "red", "blue"].map(|name| host.guest(name));
    let offering = |guest: &mut Guest| guest.ask(":follow")["scene"]["offering_draw"].take();
    blue.ask("offer-draw");
    assert_has(&red.ask(":decline").to_string(), "red declines a draw");
    assert_has(&blue.ask("offer-draw\n:withdraw").to_string(), "blue withdraws");
    assert_eq!(offering(&mut black), json!([]));
    blue.ask("offer-draw");
    black.ask("circle a1");
    assert_eq!(red.last_note(), "the offer of a draw has lapsed");

    black.ask("offer-draw\nundo");
    assert_has(&red.refusal(":agree"), "say `agree undo` or `agree draw`");
    red.ask(":agree draw");
    assert_eq!(offering(&mut black), json!(["black", "red"]));
    assert_eq!(request(&mut black)["move"], "circle a1");
    // The only seat that has not accepted leaves.
    blue.ask("resign");
    assert_eq!(red.state()["result"]["winners"], json!([]));
    host.ask("record end.play");
    folder.run("test end.play").ok();
}

#[test]
fn a_bot_moves_again_after_a_resignation_is_undone() {
    let folder = Folder::new();
    let host = Host::start(&folder, "chess --bot black=search:3000");
    let mut white = host.guest("white");
    for line in ["e4", "resign", "undo"] {
        white.post(line);
    }
    for _ in 0..3 {
        assert_eq!(white.answer()["ok"], true);
    }
    white.wait_for_turn("white");
    assert_eq!(white.moves().len(), 2);
}

#[test]
fn a_bot_goes_on_setting_up_while_a_person_undoes_their_own_moves() {
    let folder = Folder::new();
    let host = Host::start(&folder, "stratego --bot red=easy");
    let mut blue = host.guest("blue");
    blue.ask("deploy example\nundo\ndeploy example\nready");
    wait_until("the bot has made its first move", || {
        blue.state()["phase"] == "play" && blue.state()["to_move"] == "blue"
    });
}
