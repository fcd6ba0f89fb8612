//! Clocks at a hosted table. No test depends on how fast the machine is, beyond half a minute.

use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::hosted::*;
use crate::support::*;

fn clocks(guest: &mut Guest) -> Value {
    guest.ask(":follow")["table"]["clocks"].take()
}

fn seconds(guest: &mut Guest, seat: &str) -> f64 {
    clocks(guest)[seat]["seconds"].as_f64().unwrap()
}

#[test]
fn a_seat_whose_time_runs_out_resigns_as_a_step_of_the_game() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "tic-tac-toe --clock 0.01+0");
    let mut o = host.guest("o");
    sleep(Duration::from_secs(1));
    assert_eq!(o.state()["result"], Value::Null, "the clocks wait for x to come");
    let _x = host.guest("x");
    let update = o.wait_for(|update| update["state"]["result"].is_object());
    assert_eq!(update["state"]["result"]["winners"], serde_json::json!(["o"]));
    assert_eq!(update["clocks"]["x"], serde_json::json!({ "seconds": 0.0, "running": false }));
    assert!(o.notes().contains(&"x has run out of time".into()));
    host.ask("save g.save");
    folder.scenario(":load g.save\nexpect result o\nundo\nexpect turn x");
    drop(host);
    assert!(Host::run(&folder, "resume --port 0").guest("o").state()["result"].is_object());
}

#[test]
fn only_the_awaited_clock_runs_and_a_finished_turn_adds_to_it() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe --clock 10+100");
    let [mut x, mut o] = ["x", "o"].map(|name| host.guest(name));
    sleep(Duration::from_millis(300));
    assert!(seconds(&mut x, "x") <= 599.7);
    assert_eq!(seconds(&mut x, "o"), 600.0);
    x.ask("b2");
    let gained = seconds(&mut x, "x");
    assert!((660.0..=699.7).contains(&gained), "{gained}");
    assert_eq!(clocks(&mut x)["o"]["running"], true);

    x.ask("undo");
    o.ask("agree");
    assert!(seconds(&mut x, "x") <= gained && seconds(&mut x, "o") <= 600.0);
}

#[test]
fn clocks_survive_a_crash_and_wait_while_the_host_is_away() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe --clock 10+100");
    let mut x = host.guest("x");
    x.ask("b2");
    let before = seconds(&mut x, "x");
    drop(host);
    let host = Host::run(&folder, "resume --port 0");
    let mut o = host.guest("o");
    assert_eq!(seconds(&mut o, "x"), before);
    assert_eq!(clocks(&mut o)["o"]["running"], true);
    o.ask("a1");
    assert!(seconds(&mut o, "o") > 660.0);
}

#[test]
fn with_three_seats_the_others_play_on_and_in_a_shop_every_clock_runs() {
    let folder = Folder::new();
    let host = Host::start(&folder, "strategio-small --clock 0.1+600");
    let [mut black, _red, mut blue] = ["black", "red", "blue"].map(|name| host.guest(name));
    blue.ask("buy nuke\nready");
    black.ask("ready");
    black.wait_for(|update| update["state"]["phase"] == "play");
    assert_eq!(black.notes(), ["red has run out of time"]);
    assert_eq!(blue.state()["piles"]["blue.specials"], serde_json::json!(["nuke"]));
}

#[test]
fn another_game_has_fresh_clocks() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe --clock 10+100");
    let [mut ann, mut bob] = ["x", "o"].map(|name| host.guest(name));
    ann.ask("b2\nresign\n:again");
    bob.ask(":agree");
    assert_eq!(clocks(&mut ann)["o"], serde_json::json!({ "seconds": 600.0, "running": false }));
    assert_eq!(clocks(&mut ann)["x"]["running"], true);
}

#[test]
fn a_clock_that_makes_no_sense_is_refused() {
    for flag in ["0+5", "five", "5+", "5+-1", "nan+0", "inf+0", "1e30+0", "5:00", "5+3+1"] {
        let ran = Folder::new().run(&format!("host chess --port 0 --clock={flag}"));
        assert_has(&ran.err, "MINUTES+SECONDS");
        assert_ne!(ran.status, 0);
    }
}
