//! `host`, as its protocol promises it: who may do what, independent phases, bots, and what survives a crash.

use serde_json::{Value, json};

use crate::hosted::*;
use crate::support::*;

const ZAP: &str = r#"special {
  name = "zap",
  args = { arg.cell("target"):enemy() },
  apply = function(game, target) game:destroy(target) game:say("zapped") end,
}"#;

fn names(links: &Value) -> Vec<&str> {
    links.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn there_is_a_link_for_each_person_and_one_for_watching() {
    let folder = Folder::new();
    let host = Host::start(&folder, "strategio-small --bot red=random");
    assert_eq!(names(&host.links), ["black", "blue", "watch"]);
    for (name, seat) in [("black", json!("black")), ("watch", Value::Null)] {
        assert!(host.link(name).starts_with("http://127.0.0.1:"));
        assert!(host.key(name).len() == 32 && u128::from_str_radix(host.key(name), 16).is_ok());
        assert_eq!(host.knock().send(host.key(name)), json!({ "ok": true, "seat": seat }));
    }
    for wrong in ["", "watch", &host.key("black")[1..]] {
        let mut stranger = host.knock();
        assert_has(&stranger.refusal(wrong), "forbidden: this game has no such key");
        assert_eq!(stranger.next(), None);
    }
}

#[test]
fn a_move_gets_the_answer_of_a_pipe_and_reaches_the_others_as_an_update() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "tic-tac-toe");
    drop(host.process.stdin.take());
    let [mut x, mut o, mut watcher] = ["x", "o", "watch"].map(|name| host.guest(name));
    assert_eq!(x.send("b2"), json!({ "ok": true, "move": "place b2", "events": [] }));
    for guest in [&mut o, &mut watcher] {
        let updates = guest.updates();
        assert_eq!(updates.len(), 1);
        assert_eq!(updates[0]["log"], json!([{ "seat": "x", "move": "place b2", "events": [] }]));
        assert_eq!(updates[0]["state"], guest.state());
    }
    assert_eq!(x.refusal("a1"), "refused: it is another seat's move");
    assert_has(&o.refusal("b2"), "refused: b2 holds");
    assert_eq!(o.send("quit")["ok"], true);
    assert_eq!(o.next(), None);
    assert_eq!(watcher.updates(), [] as [Value; 0]);
}

#[test]
fn a_guest_may_do_nothing_but_play_and_look() {
    let folder = Folder::with("army.txt", std::fs::read(project("variants/layouts/stratego-duel.txt")).unwrap());
    folder.write("plans/army.txt", folder.read("army.txt"));
    let host = Host::start(&folder, "stratego-duel --with nuke");
    let [mut red, mut blue, mut watcher] = ["red", "blue", "watch"].map(|name| host.guest(name));
    red.ask("ready");
    blue.ask("ready");
    let commands = "as blue|as referee|lua 1|:lua 1|put a1 red flag|clear all|pile red.army|give red nuke|turn red|rig 1|\
        play chess|with laser|without nuke|set credits=9|reload|save s|load s|record r|export p.svg|list|go|bot red easy|\
        redo|branches|goto 1|expect turn red|refuse lua 1|links|hints on|hint|resign blue";
    let absolute = folder.path("army.txt").display().to_string();
    let files = ["army.txt", "army", "./army.txt", "plans/army", "plans/army.txt", "missing.txt", "~/army", &absolute];
    let naming = files.iter().flat_map(|file| ["", "why ", "preview "].map(|verb| format!("{verb}deploy {file}")));
    for line in commands.split('|').map(String::from).chain(naming) {
        assert_has(&red.refusal(&line), "forbidden: ");
    }
    for line in ["deploy random", "resign", "offer-draw", "undo", "as red", ":next place"] {
        assert_has(&watcher.refusal(line), "forbidden: ");
    }
    for guest in [&mut red, &mut watcher] {
        guest
            .ask("show\nmoves\nlog\nrules\nhelp flag\ninspect a1\nholdings\noverview\npan n\n:guide\n:past 1\n:follow");
        assert!(!guest.ask("help")["text"].as_str().unwrap().contains("reload"));
        assert_eq!(guest.ask(":complete with ")["words"], json!([]));
        assert_eq!(guest.moves(), ["ready", "ready"]);
    }
    assert_eq!(red.state()["pieces"], json!([]));
}

#[test]
fn a_guest_sends_a_layout_as_rows() {
    let folder = Folder::new();
    let host = Host::start(&folder, "stratego-duel");
    let [mut red, mut blue] = ["red", "blue"].map(|name| host.guest(name));
    let rows = ". 2 . . 10 . . . 9 2/. . . . . 3 . . S ./B . 3 . . . . . . ./F B . . . . . . . .";
    assert_has(&blue.refusal(&format!("deploy {}", rows.replace('S', "Q"))), "refused: row 2: `Q` is no piece");
    blue.ask(&format!("deploy {rows}"));
    let by_rows = blue.state()["pieces"].take();
    assert_eq!(blue.ask("lift all\ndeploy example\nshow")["state"]["pieces"], by_rows);
    red.ask("deploy .,2,.,.,10,.,.,.,9,2/.....3..S./B.3......./FB........\nready");
}

#[test]
fn hints_are_off_until_the_host_allows_them() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "tic-tac-toe --seed 1");
    let mut x = host.guest("x");
    assert_has(&x.refusal("hint"), "forbidden: the host has not allowed hints");
    host.ask("hints on");
    assert_eq!(x.ask("hint 50"), Table::playing("tic-tac-toe --seed 1").ask("hint 50"));
    assert_has(&x.refusal("hint 1000000"), "limit: ");
    Host::start(&folder, "tic-tac-toe --hints").guest("x").ask("hint 5");
}

#[test]
fn a_guest_may_resign_or_offer_a_draw_out_of_turn() {
    for (lines, winners) in [(["resign", "show"], json!(["x"])), (["offer-draw", "offer-draw"], json!([]))] {
        let folder = Folder::new();
        let mut host = Host::start(&folder, "tic-tac-toe");
        host.guest("o").ask(lines[0]);
        assert_eq!(host.guest("x").ask(&format!("{}\nshow", lines[1]))["state"]["result"]["winners"], winners);
        host.ask("record end.play\nsave end.save");
        folder.run("test end.play").ok();
        assert_eq!(folder.ask("load end.save", "show")[0]["state"]["result"]["winners"], winners);
    }
}

#[test]
fn nobody_waits_in_the_shop_and_the_record_is_in_seat_order() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "strategio-small --seed 1");
    let [mut black, mut red, mut blue] = ["black", "red", "blue"].map(|name| host.guest(name));
    for (guest, seat) in [(&mut blue, "blue"), (&mut red, "red"), (&mut black, "black")] {
        assert_eq!(guest.state()["to_move"], seat);
    }
    assert_eq!(blue.ask("buy smiley reverser\nbuy nuke\nundo\nready")["move"], "ready");
    let state = blue.state();
    assert_eq!(
        (&state["to_move"], &state["piles"]["blue.specials"]),
        (&json!("black"), &json!(["smiley", "reverser"]))
    );
    assert_has(&blue.refusal("buy smiley"), "another seat's move");
    assert_has(&red.refusal("buy nuke nuke nuke nuke"), "1 credit left");
    red.ask("buy nuke");
    black.ask("buy smiley\nready");
    assert_eq!((blue.state()["to_move"].take(), red.state()["phase"].take()), (json!("red"), json!("shop")));
    red.ask("ready");
    assert_eq!(blue.state()["phase"], "play");
    let in_turn = "buy smiley\nready\nbuy nuke\nready\nbuy smiley reverser\nready\nas referee\nlog";
    let mut log = host.ask("as referee\nlog")["log"].take();
    assert_eq!(log.as_array_mut().unwrap().pop().unwrap()["move"], "the host looked as referee");
    assert_has(log.as_array_mut().unwrap().remove(0)["move"].as_str().unwrap(), "the seed");
    assert_eq!(log, Table::playing("strategio-small --seed 1").ask(in_turn)["log"]);
}

#[test]
fn the_last_seat_to_be_ready_is_told_what_follows() {
    let folder = Folder::new();
    let game = "tri-tactics --seed 1";
    let host = Host::start(&folder, game);
    let lines = "deploy example\nready";
    host.guest("red").ask(lines);
    let answer = host.guest("black").ask(lines);
    assert_ne!(answer["events"], json!([]));
    assert_eq!(answer, Table::playing(game).ask(&format!("{lines}\n{lines}")));
}

#[test]
fn a_move_that_was_not_independent_after_all_is_taken_back() {
    let game = r#"define { name = "claims", seats = { "a", "b" }, options = { size = "3x1" } }
piece { name = "peg" }
phase { name = "claiming", opening = true, independent = true }
move { name = "claim", phase = "claiming", free = true, secret = true, args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "peg") end }
move { name = "done", phase = "claiming" }
move { name = "wait" }"#;
    let folder = Folder::with("claims.lua", game);
    let host = Host::start(&folder, "claims.lua");
    let [mut a, mut b] = ["a", "b"].map(|name| host.guest(name));
    b.ask("claim c1\nclaim a1\ndone");
    a.ask("claim a1\ndone");
    let state = b.state();
    assert_eq!((&state["to_move"], &state["phase"]), (&json!("b"), &json!("claiming")));
    assert_has(state["status"][0].as_str().unwrap(), "your moves from `claim a1` on are taken back: a1 holds");
    assert_eq!(b.ask("claim b1\ndone\nshow")["state"]["pieces"].as_array().unwrap().len(), 3);
}

#[test]
fn a_script_that_fails_as_the_moves_are_recorded_loses_none_of_them() {
    let rule =
        |ending| format!("phase {{ name = 'shop', amends = true, finish = function() print('closing') {ending} end }}");
    let folder = Folder::with("till.lua", rule("error('jammed')"));
    let mut host = Host::start(&folder, "tic-tac-toe --with nuke --with ./till.lua");
    let [mut x, mut o] = ["x", "o"].map(|name| host.guest(name));
    o.ask("buy nuke\nready");
    x.ask("ready");
    assert_has(&o.state()["status"].to_string(), "your moves from `ready` on are taken back: a script has failed");
    wait_for_error(&folder, "closing");
    wait_for_error(&folder, "till.lua:1: jammed");
    folder.write("till.lua", rule(""));
    host.ask("reload");
    let state = o.ask("ready\nshow")["state"].take();
    assert_eq!((&state["phase"], &state["piles"]["o.specials"]), (&json!("play"), &json!(["nuke"])));
}

#[test]
fn a_save_in_the_middle_of_the_shop_loses_no_purchase() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "strategio-small");
    host.guest("black").ask("buy smiley");
    host.guest("blue").ask("buy nuke\nready");
    host.ask("save shop.save");
    let state = folder.ask("load shop.save", "ready\nready\nas referee\nshow").pop().unwrap()["state"].take();
    assert_eq!((&state["phase"], &state["piles"]["black.specials"]), (&json!("play"), &json!(["smiley"])));
    assert_eq!(state["piles"]["blue.specials"], json!(["nuke"]));
    let again = Host::start(&folder, "shop.save --bot red=random");
    assert_eq!(names(&again.links), ["black", "blue", "watch"]);
    assert_eq!(again.guest("blue").state()["piles"]["blue.specials"], json!(["nuke"]));
    assert_eq!(folder.run("host shop.save --seed 1").status, 2);
}

#[test]
fn a_change_of_rules_reaches_everybody_at_once() {
    let folder = Folder::with("private/zap.lua", ZAP);
    let mut host = Host::start(&folder, "tic-tac-toe");
    let [mut x, mut o] = ["x", "o"].map(|name| host.guest(name));
    x.ask("a1");
    host.ask("with ./private/zap.lua\ngive o zap");
    assert_eq!(o.updates().pop().unwrap()["state"]["piles"]["o.specials"], json!(["zap"]));
    o.ask("zap a1");
    folder.write("private/zap.lua", ZAP.replace("zapped", "fried"));
    x.updates();
    host.ask("reload all");
    let update = x.updates().pop().unwrap();
    assert_eq!(update["log_from"], 0);
    assert_has(&update["log"].to_string(), "fried");
    assert_eq!(x.moves(), ["place a1", "with zap", "zap a1"]);
    assert_eq!(x.notes().first().unwrap(), "the command `with` was used");
    assert_eq!(x.last_note(), "the rules were read again");
    folder.write("private/zap.lua", "oops(");
    assert_eq!(host.send("reload")["ok"], false);
    assert_eq!(x.last_note(), "the rules were read again, but nothing has changed");
    assert!(!x.heard.concat().contains("private"));
}

#[test]
fn the_host_sees_no_secret_without_everybody_being_told() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "strategio-small --seat red");
    let [mut black, mut watcher] = ["black", "watch"].map(|name| host.guest(name));
    black.ask("buy nuke\nready");
    let state = host.ask("buy smiley\nready\nshow")["state"].take();
    assert_eq!(
        (&state["piles"]["red.specials"], &state["piles"]["black.specials"]),
        (&json!(["smiley"]), &Value::Null)
    );
    assert_has(&host.send("ready").to_string(), "`as blue` lets you make it");
    assert_eq!(watcher.moves(), ["ready", "ready"]);
    assert_eq!(watcher.notes(), [""; 0]);
    let deeds =
        ["as blue", "ready", "as referee", "as mover", "lua 1", "save s", "give red nuke", "undo", "redo", "hint 5"];
    for line in deeds {
        watcher.updates();
        host.ask(line);
        assert_has(&json!(watcher.updates()).to_string(), r#""note":true"#);
    }
    let mut unseated = Host::start(&folder, "strategio-small");
    unseated.guest("black").ask("buy nuke\nready");
    assert_eq!(unseated.ask("show")["state"], unseated.guest("watch").state());
    // One seed in 16 million is this short by chance.
    assert!(unseated.ask("as referee\nshow")["state"]["seed"].as_u64().unwrap() > 1 << 40);
}

#[test]
fn what_scripts_print_and_where_they_fail_goes_to_the_host_alone() {
    let rule = "rule { name = 'noisy', on = { turn_end = function(game)\n  print('whisper')\n  \
        if game.round == 2 then error('hush') end\nend } }";
    let folder = Folder::with("noisy.lua", rule);
    let host = Host::start(&folder, "tic-tac-toe --with ./noisy.lua");
    let [mut x, mut o] = ["x", "o"].map(|name| host.guest(name));
    x.ask("a1");
    o.ask("a2");
    assert_has(&x.refusal("a3"), "script: the game's script has failed");
    wait_for_error(&folder, "whisper");
    wait_for_error(&folder, "noisy.lua:3: hush");
    assert_eq!(o.moves(), ["place a1", "place a2"]);
    for word in ["whisper", "hush", ".lua", "error("] {
        assert!(!x.heard.concat().contains(word) && !o.heard.concat().contains(word), "{word}");
    }
}

#[test]
fn a_bot_plays_as_it_does_at_one_terminal() {
    let folder = Folder::new();
    let game = "stratego-cards --bot blue=search:12 --seed 3";
    let host = Host::start(&folder, game);
    let mut local = Table::playing(game);
    let mut red = host.guest("red");
    let mut lines = vec!["deploy example".to_owned(), "ready".to_owned()];
    for turn in 0..12 {
        red.ask(&lines[turn]);
        local.ask(&lines[turn]);
        red.wait_for_turn("red");
        lines.push(local.ask("moves")["moves"][0].as_str().unwrap().into());
        lines.truncate(turn + 2);
    }
    assert_eq!(red.ask("log")["log"].as_array().unwrap()[1..], local.ask("log")["log"].as_array().unwrap()[..]);
}

#[test]
fn everybody_is_answered_while_a_bot_thinks() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "chess --bot black=search:10000000");
    let mut white = host.guest("white");
    assert_eq!(white.ask("e4\nshow")["state"]["to_move"], "black");
    assert_eq!(white.ask("undo\nd4\nshow")["state"]["to_move"], "black");
    host.ask("bot black random");
    let update = white.wait_for(|update| update["log"][0]["seat"] == "black");
    assert_eq!(update["state"]["to_move"], "white");
    assert_eq!(white.moves()[0], "move d2 d4");
}

#[test]
fn a_seat_that_goes_to_a_bot_is_closed_until_it_comes_back() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "tic-tac-toe");
    let mut o = host.guest("o");
    assert_eq!(names(&host.ask("bot o random\nlinks")["links"]), ["x", "watch"]);
    assert_eq!(o.next(), None);
    assert_has(&host.knock().refusal(host.key("o")), "given o to a bot");
    assert_eq!(host.ask("bot o none\nlinks")["links"], host.links);
    let mut o = host.guest("o");
    let mut watcher = host.guest("watch");
    host.links = host.ask("play chess\nlinks")["links"].take();
    assert_eq!(o.next(), None);
    host.guest("white").ask("e4");
    assert_eq!(watcher.updates().pop().unwrap()["state"]["variant"], "chess");
}

#[test]
fn after_a_crash_the_same_links_lead_to_the_same_game() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "strategio-small --seat red --hints");
    let links = host.links.clone();
    let turns = [
        ("blue", "show"),
        ("blue", "buy nuke"),
        ("black", "buy smiley\nready"),
        ("blue", "ready"),
        ("red", "ready"),
        ("black", "circle a1"),
        ("red", "square e5"),
        ("blue", "nuke e5"),
        ("black", "hint 2"),
    ];
    for (seat, lines) in turns {
        let mut guest = host.guest(seat);
        let seen = [guest.ask(&format!("{lines}\nshow")), guest.ask("log")];
        drop(host);
        host = Host::run(&folder, "resume");
        assert_eq!(host.links, links);
        assert_eq!([host.guest(seat).ask("show"), host.guest(seat).ask("log")], seen, "after {lines}");
    }
    assert_eq!(host.ask("show")["state"]["viewer"], "red");
    assert_has(&folder.run("resume").failure(), "cannot listen on");
    host.guest("black").ask("circle a2");
    let games = folder.run("resume --list --json").json()["games"].take();
    assert_eq!((games.as_array().unwrap().len(), &games[0]["hosted"]), (1, &json!(true)));
    assert_eq!(games[0]["standing"], "7 moves, red to move");
    host.quit();
}

#[test]
fn a_move_that_is_cut_short_on_the_disk_is_left_out() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    host.guest("x").ask("a1");
    host.guest("o").ask("b2");
    drop(host);
    let file = folder.run("resume --list --json").json()["games"][0]["file"].as_str().unwrap().to_owned();
    let whole = std::fs::read_to_string(&file).unwrap();
    folder.write(&file, &whole[..whole.rfind("b2").unwrap()]);
    let host = Host::run(&folder, "resume");
    assert_eq!(host.guest("o").ask("c3\nlog")["log"][1]["move"], "place c3");
    assert_eq!(folder.ask(&format!("load '{file}'"), "log")[0]["log"].as_array().unwrap().len(), 2);
}

#[test]
fn a_move_that_cannot_be_kept_is_not_made() {
    let folder = Folder::new();
    let host = Host::start(&folder, "strategio-small");
    let mut red = host.guest("red");
    std::fs::rename(folder.path("state"), folder.path("away")).unwrap();
    assert_has(&red.refusal("buy nuke"), "file: the host cannot read or write a file");
    wait_for_error(&folder, "cannot be kept");
    std::fs::rename(folder.path("away"), folder.path("state")).unwrap();
    assert_eq!(red.ask("buy smiley\nshow")["state"]["piles"]["red.specials"], json!(["smiley"]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_move_that_is_refused_on_a_full_disk_is_not_played_after_resume() {
    let folder = Folder::new();
    Host::start(&folder, "gomoku").quit();
    let file = files_below(&folder.path("state"), "save").remove(0);
    // The limit is in blocks of 512 bytes, and so falls within some move's line.
    let blocks = file.metadata().unwrap().len() / 512 + 2;
    let mut command = folder.command("sh");
    command.args(["-c", &format!(r#"trap '' XFSZ; ulimit -f {blocks}; exec "$0" resume --port 0 --json"#), BINARY]);
    let lines: String = (1..=15).map(|row| format!("\n{}{row}", ["a", "h", "o"][row % 3])).collect();
    let answers = Folder::finish(command, format!("as referee{lines}\nquit")).out;
    let made = answers.lines().filter(|answer| answer.contains(r#""move":"place"#)).count();
    assert_has(&answers, "the game cannot be kept");
    assert!(made > 0);
    assert_eq!(Host::run(&folder, "resume --port 0").guest("watch").moves().len(), made);
}

#[test]
fn a_hosted_game_that_is_resumed_in_part_keeps_its_file_and_its_links() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    host.guest("x").ask("a1");
    host.guest("o").ask("b2");
    let key = host.key("o").to_owned();
    host.quit();
    let file = files_below(&folder.path("state"), "save").remove(0);
    let edited = std::fs::read_to_string(&file).unwrap().replace("place b2", "place c3");
    std::fs::write(&file, &edited).unwrap();
    assert_has(&folder.run("resume --port 0").failure(), "move 2 (`place c3`) does not replay");
    let host = Host::run(&folder, "resume --partial --port 0");
    assert_eq!(host.key("o"), key);
    host.guest("o").ask("a2");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), edited);
    assert_has(&folder.run("resume --port 0").failure(), "being hosted already");
}

#[test]
fn a_seed_that_can_be_guessed_is_in_everybodys_log() {
    let folder = Folder::new();
    let is_noted = |host: &Host| host.guest("watch").notes().concat().contains("the seed is not known to be");
    let mut host = Host::start(&folder, "stratego-duel");
    host.ask("save random.save");
    assert!(!is_noted(&host));
    host.ask("play stratego-duel --seed 12345678901234567890");
    assert!(is_noted(&host));
    folder.feed("play stratego-duel", "save short.save").ok();
    for (game, is_weak) in [("stratego --seed 1", true), ("short.save", true), ("random.save", false)] {
        assert_eq!(is_noted(&Host::start(&folder, game)), is_weak, "{game}");
    }
}

#[test]
fn when_the_game_is_over_everybody_is_shown_everything() {
    let folder = Folder::new();
    let host = Host::start(&folder, "stratego-cards");
    let [mut red, mut blue, mut watcher] = ["red", "blue", "watch"].map(|name| host.guest(name));
    red.ask("deploy example\nready");
    blue.ask("deploy random\nready");
    assert_has(&watcher.refusal("log all"), "only when the game is over");
    let is_all_known =
        |state: &Value| state["pieces"].as_array().unwrap().iter().all(|piece| piece["kind"].is_string());
    assert!(!is_all_known(&blue.state()));
    red.ask("resign");
    for guest in [&mut red, &mut blue, &mut watcher] {
        let state = guest.updates().pop().unwrap()["state"].take();
        assert!(is_all_known(&state) && is_all_known(&guest.ask(":past 40")["state"]));
        assert!(
            ["red.hand", "blue.hand"]
                .iter()
                .all(|hand| state["piles"][hand][0].as_str().is_some_and(|card| card != "hidden"))
        );
        assert_has(&guest.ask("log all").to_string(), "place flag b1");
    }
}

#[test]
fn a_plain_reload_leaves_the_past_alone_and_a_replay_says_what_it_has_changed() {
    let rule = |effect: &str| format!("rule {{ name = 'r', after = {{ place = function(game, cell) {effect} end }} }}");
    let folder = Folder::with("r.lua", rule(""));
    let mut host = Host::start(&folder, "tic-tac-toe --with ./r.lua");
    let [mut x, mut o] = ["x", "o"].map(|name| host.guest(name));
    x.ask("a1");
    o.ask("b2");
    let file = files_below(&folder.path("state"), "save").remove(0);
    let kept = std::fs::read(&file).unwrap();
    assert_has(&host.ask("reload\nreload here\nreload all").to_string(), "nothing has changed");
    assert_eq!(std::fs::read(&file).unwrap(), kept);

    folder.write(
        "r.lua",
        rule("if cell.name == 'b2' then game:put('c3', 'o', 'stone') game:win(game.mover, 'the middle') end"),
    );
    assert_has(&host.ask("reload").to_string(), "from this move on");
    assert_eq!(x.state()["to_move"], "x");
    host.ask("undo");
    let told = host.ask("reload all").to_string();
    for words in ["the result: o wins", "the middle", "c3: o stone (before, nothing)"] {
        assert_has(&told, words);
        assert_has(&x.last_note(), words);
    }
}

#[test]
fn what_a_replay_has_changed_in_secret_is_told_to_its_seat_alone() {
    let rule = |amount: u32| {
        format!(
            "rule {{ name = 'r', seat_vars = {{ hoard = private(0) }},\n\
             after = {{ place = function(game) game.mover.vars.hoard = {amount} end }} }}"
        )
    };
    let folder = Folder::with("r.lua", rule(4711));
    let mut host = Host::start(&folder, "tic-tac-toe --seat o --with ./r.lua");
    let [mut x, mut watcher] = ["x", "watch"].map(|name| host.guest(name));
    x.ask("a1");
    folder.write("r.lua", rule(4712));
    let told = [host.ask("reload all"), host.ask("log"), host.ask("as watcher\nlog"), watcher.ask("log")];
    assert_has(&x.last_note(), "x.hoard: 4712 (before, 4711)");
    assert!(!json!(told).to_string().contains("471"));
    drop(host);
    assert_has(&Host::run(&folder, "resume --port 0").guest("x").notes().concat(), "4712");
}

#[cfg(unix)]
#[test]
fn only_their_owner_can_read_the_keys_and_the_game() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let [keys, saves] = ["keys", "save"].map(|extension| files_below(&folder.path("state"), extension));
    assert_has(&std::fs::read_to_string(&keys[0]).unwrap(), host.key("x"));
    assert!(!std::fs::read_to_string(&saves[0]).unwrap().contains(host.key("x")));
    for path in [&keys[0], &saves[0]] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    folder.write(keys[0].to_str().unwrap(), "{");
    assert_has(&folder.run("resume").failure(), "keys are damaged");
}

#[test]
fn a_host_that_cannot_start_says_why() {
    let folder = Folder::new();
    assert_has(&folder.run("host chess --seat green --port 0").failure(), "no seat `green`");
    assert_has(&folder.run("host chess --seat white --bot white=easy --port 0").failure(), "a bot plays white");
    assert_has(&folder.run("host lost.save --port 0").failure(), "cannot read");
    assert_has(&folder.run("host chess --listen 127.0.0.1:80").err, "the port goes after --port");
    assert_has(&folder.feed("play chess", "links").failure(), "`houserules host`");
    assert_eq!(folder.run("resume --list --json").json()["games"], json!([]));
}

#[test]
fn join_is_a_pipe_on_that_seat_and_reads_its_own_layouts() {
    let hosts = Folder::new();
    let guests = Folder::new();
    let layout = std::fs::read_to_string(project("variants/layouts/stratego-duel.txt")).unwrap();
    guests.write("my army.txt", format!("\u{feff}{}", layout.replace('\n', "\r\n\r\n")));
    let host = Host::start(&hosts, "stratego-duel");
    let join = format!("join '{}'", host.link("blue"));
    let answers = guests.ask(&join, "# a comment\n\ndeploy my army\nas red\nshow\nquit\nshow");
    assert_eq!((answers.len(), &answers[1]["error"]["kind"]), (4, &json!("forbidden")));
    assert_eq!(answers[2]["state"]["pieces"].as_array().unwrap().len(), 10);
    assert_has(&guests.feed(&join, "show").ok(), "blue to move");
    assert_has(&guests.feed(&join, "deploy missing.txt").failure(), "missing.txt");
    assert_has(&guests.feed(&join, "save x").failure(), "only the host may do that");
    assert_has(&guests.run(&format!("join 'http://{}/#wrong'", host.address())).failure(), "no such key");
    assert_has(&guests.run(&format!("join http://{}/", host.address())).failure(), "put it in quotes");
}
