use serde_json::json;

use crate::support::*;

fn hint(setup: &str) -> String {
    let mut table = Table::playing("strategio --seed 1");
    table.ask(&format!("turn black play\n{setup}\nhint 300"))["move"].as_str().unwrap().into()
}

fn three(seat: &str) -> String {
    ["t20", "u20", "v20"].map(|cell| format!("put {cell} {seat} circle\n")).concat() + "put s20 none wreck"
}

#[test]
fn on_a_large_board_it_wins_in_one_and_stops_a_win_in_one() {
    assert_eq!(hint(&three("black")), "circle w20");
    let answer = hint(&three("red"));
    assert!(answer.ends_with("w20") || answer.starts_with("destroy") || answer.starts_with("square"), "{answer}");
}

#[test]
fn it_spends_a_special_when_nothing_else_would_do() {
    let guarded = three("red")
        + &["t21", "u21", "v21", "w21"].map(|cell| format!("\nput {cell} red square")).concat()
        + "\nput x20 none wreck\nput w19 none wreck\nput v19 none wreck\nput x19 none wreck\nput x21 none wreck";
    assert_eq!(hint(&format!("{guarded}\ngive black smiley")), "smiley w20");
    assert!(hint(&format!("{guarded}\ngive black nuke")).starts_with("nuke"));
    assert!(!hint("give black nuke\ngive black smiley\nput t20 red circle").starts_with("nuke"));
}

#[test]
fn it_plays_a_special_that_it_has_never_heard_of() {
    let folder = Folder::with(
        "s.lua",
        "special { name = 'crown', args = { arg.seat('seat') }, apply = function(game, seat) game:win(seat, 'crowned') end }",
    );
    assert_eq!(
        folder.ask("play strategio --with s.lua --seed 1", "turn black play\ngive black crown\nhint 200")[2]["move"],
        json!("crown black")
    );
}

#[test]
fn a_seed_fixes_its_play() {
    let log = |seed| Table::playing(&format!("stratego-duel --bot all=search:20 --seed {seed}")).ask("log");
    assert_eq!(log(1), log(1));
    assert_ne!(log(1), log(2));
}

#[test]
fn it_never_loses_tic_tac_toe() {
    let report = Folder::new()
        .run("playtest tic-tac-toe --bot x=search:300 --bot o=random --rotate --games 300 --seed 1 --json")
        .json();
    assert_eq!(report["wins_by_bot"]["random"], 0);
}

#[test]
fn it_beats_random_to_a_decisive_end_in_every_variant() {
    let folder = Folder::new();
    for variant in folder.run("list --json").json()["variants"].as_array().unwrap() {
        let name = variant["name"].as_str().unwrap();
        let seats = folder.ask(&format!("play {name}"), "show")[0]["state"]["seats"].take();
        let allies = if name == "stratego-ultimate" { " --bot yellow=search:40" } else { "" };
        let report = folder
            .run(&format!(
                "playtest {name} --bot all=random --bot {}=search:40{allies} --games 4 --trials 0 --seed 1 --json",
                seats[0].as_str().unwrap()
            ))
            .json();
        assert!(report["wins_by_bot"]["search:40"].as_u64() >= Some(2), "{name}: {}", report["wins"]);
    }
}
