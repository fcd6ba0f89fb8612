use serde_json::json;

use crate::support::*;

#[test]
fn each_line_but_blanks_and_comments_gets_one_answer() {
    let answers = Folder::new().ask(
        "play strategio-basic --set size=9x9",
        "square e5\n\n# note\ncircle e6\nwhat\nDestroy E5\nlua if x then\nlog",
    );
    assert_eq!(answers.len(), 6);
    assert_eq!(
        answers[1],
        json!({ "ok": false, "error": { "kind": "refused", "message": "e6 is protected by black's square at e5" } })
    );
    assert_eq!(answers[2]["error"]["kind"], "syntax");
    assert_eq!(
        answers[3],
        json!({ "ok": true, "move": "destroy e5", "events": ["red destroys black's square at e5"] })
    );
    assert_eq!(answers[4]["error"]["kind"], "script");
    assert_eq!(answers[5]["log"][0], json!({ "seat": "black", "move": "square e5", "events": [] }));
}

#[test]
fn show_gives_the_viewers_view() {
    let mut table = Table::playing("stratego-cards --seed 1");
    let state =
        table.ask("put a3 red scout\nput a6 blue bomb\npile red.hand boat mock jump\nturn red play\nshow")["state"]
            .take();
    assert_eq!(
        (&state["variant"], &state["viewer"], &state["to_move"]),
        (&json!("stratego-cards"), &json!("red"), &json!("red"))
    );
    assert_eq!(
        state["pieces"],
        json!([{ "at": "a3", "owner": "red", "kind": "scout", "attrs": {} }, { "at": "a6", "owner": "blue", "kind": null, "attrs": {} }])
    );
    assert_eq!(state["piles"]["red.hand"], json!(["boat", "mock", "jump"]));
    assert_eq!((&state["piles"]["blue.hand"], &state["piles"]["red.deck"]), (&json!([null, null, null]), &json!(null)));
    assert!(state.get("seed").is_none());
    assert_eq!(table.ask("as referee\nshow")["state"]["seed"], 1);
    assert_eq!(table.ask("as blue\nmoves")["moves"], json!([]));
}

#[test]
fn bots_reply_before_the_answer() {
    let answer = Table::playing("tic-tac-toe --bot o=random --seed 1").ask("b2");
    assert!(answer["events"][0].as_str().unwrap().starts_with("o plays place "));
}

#[test]
fn a_game_that_cannot_start_prints_one_error() {
    let folder = Folder::with("bad.lua", "special {\n  name = 'bad',\n  prise = 2,\n}");
    let error: serde_json::Value =
        serde_json::from_str(&folder.feed("play gomoku --with bad.lua --json", "show").failure()).unwrap();
    assert_eq!(
        (&error["error"]["kind"], &error["error"]["file"], &error["error"]["line"]),
        (&json!("script"), &json!("bad.lua"), &json!(3))
    );
    assert_has(error["error"]["message"].as_str().unwrap(), "did you mean `price`");
}

#[test]
fn games_that_differ_only_in_secret_moves_look_the_same() {
    let pairs = [
        ("strategio-small", "buy nuke smiley smiley\nready", "ready", "red"),
        ("stratego-barrage", "place flag a1\nplace bomb b1\nrearrange a1 b1", "place spy b1\nplace scout a1", "blue"),
        ("triplezone-expert", "swap a1 k2\nswap b1 c1\nready", "ready", "blue"),
        (
            "strategio-small --with landmine",
            "give black landmine\nturn black play\nlandmine c3",
            "give black landmine\ngive black nuke\nturn black play\nlandmine h8",
            "red",
        ),
    ];
    for (variant, one, other, seat) in pairs {
        let seen = |moves| {
            let mut table = Table::playing(&format!("{variant} --seed 5"));
            table.ask(&format!("{moves}\nas {seat}"));
            ["show", "log", "moves", "branches", "inspect a1", "hint 20"]
                .map(|line| table.0.run(line).map_err(|error| error.to_string()))
        };
        assert_eq!(seen(one), seen(other), "{variant}");
    }
}

#[test]
fn inspect_lists_what_a_hidden_piece_could_be() {
    let mut table = Table::playing("stratego-barrage");
    table.ask("put a1 red flag\nput e2 red scout\nput a2 red spy\nput j10 blue flag\nput j8 blue miner\nturn red play\ne2 e4\nj8 j7\na2 a3\nas blue");
    assert_eq!(table.ask("inspect e4")["could_be"], json!(["scout"]));
    assert_eq!(table.ask("inspect a3")["could_be"], json!(["marshal", "general", "miner", "scout", "spy"]));
    assert_eq!(table.ask("inspect a1")["could_be"].as_array().unwrap().len(), 7);
}
