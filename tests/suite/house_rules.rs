//! What scenarios cannot show of paths, changed rules, the stock and starting from it.

use serde_json::json;

use crate::support::*;

fn part(name: &str) -> String {
    project(&format!("tests/scenarios/parts/{name}")).display().to_string().replace('\\', "/")
}

fn stock(folder: &str) -> Vec<String> {
    let files = files_below(&project(&format!("scripts/{folder}")), "lua");
    files.iter().map(|path| path.file_stem().unwrap().to_str().unwrap().into()).collect()
}

#[test]
fn every_path_is_listed_once() {
    let mut table = Table::playing("strategio-basic --set size=3x3 --with snake");
    table.ask("turn black play\ngive black snake");
    // The walks of 1, 2 and 3 cells that do not turn back.
    assert_eq!(table.ask("moves snake")["moves"].as_array().unwrap().len(), 9 + 24 + 44);
    assert_eq!(table.ask("moves snake a1 a2")["moves"], json!(["snake a1 a2", "snake a1 a2 b2", "snake a1 a2 a3"]));
}

#[test]
fn bots_play_a_move_whose_paths_cannot_be_listed() {
    let script = "define { name = 'walks', seats = { 'a', 'b' }, board = { size = '30x30' }, goals = { line = 3 } }
        piece { name = 'stone' }
        local function onwards(game, path)
          if not path[1] then return game:cells() end
          if #path == 8 then return {}, path[#path].empty end
          return path[#path]:area(1), false
        end
        move { name = 'walk', args = { arg.path('route', onwards) },
          apply = function(game, path) game:put(path[#path], game.mover, 'stone') end }";
    let folder = Folder::with("walks.lua", script);
    assert_has(&folder.feed("play walks.lua", "moves").failure(), "limit");
    for bot in ["random", "search:2"] {
        let report = folder.run(&format!("playtest walks.lua --games 1 --seed 1 --bot all={bot} --json")).json();
        assert_eq!((&report["games"], &report["unfinished"]), (&json!(1), &json!(0)), "{bot}: {report}");
    }
}

#[test]
fn a_path_is_declared_last_and_with_a_function() {
    for (args, cause) in [
        ("arg.path('p', print), arg.cell('c')", "must be the last argument"),
        ("arg.path('p')", "wrong arguments"),
        ("arg.cell('c'), arg.hops('p')", "wrong arguments"),
        ("arg.cell('c'), arg.hops('p', 'c', 3)", "wrong arguments"),
        ("arg.cell('c'), arg.hops('p', 'from')", "earlier cell argument"),
        ("arg.cell('c'):optional(), arg.path('p', print)", "cannot follow an optional argument"),
    ] {
        let folder = Folder::with("s.lua", format!("special {{\n name = 's', args = {{ {args} }} }}"));
        let error = folder.run("play gomoku --with s.lua").failure();
        assert_has(&error, cause);
        assert_has(&error, "s.lua:2");
    }
}

#[test]
fn an_error_in_a_trial_has_its_file_and_line_and_leaves_no_trace() {
    let script = "special { name = 's', ensure = function() end,
        apply = function(game) game:put('a1', nil, 'stone') error('oops') end }";
    let lines = "turn black play\ngive black s\nwhy s\nexpect a1 empty\nexpect pile black.specials s";
    let answers = Folder::with("s.lua", script).ask("play gomoku --with s.lua", lines);
    assert_has(&answers[2].to_string(), "oops");
    assert_has(&answers[2].to_string(), "s.lua");
    assert!(answers[3..].iter().all(|answer| answer["ok"] == true), "{answers:?}");
}

#[test]
fn other_seats_get_the_same_whatever_move_is_deferred() {
    let seen_by_red = |first: &str| {
        let lines = format!("turn black play\npile black.specials nuke snake\n{first}\nas red\nshow\nlog\nhint 10");
        let game = format!("play strategio-small --seed 1 --with snake --with '{}'", part("later.lua"));
        Folder::new().ask(&game, &lines).split_off(3)
    };
    let usual = seen_by_red("circle c3");
    assert!(usual.iter().all(|answer| answer["ok"] == true), "{usual:?}");
    for other in ["arrow h8 n", "nuke e5", "snake a1 a2"] {
        assert_eq!(seen_by_red(other), usual, "{other}");
    }
}

#[test]
fn changed_rules_are_saved_and_recorded() {
    let folder = Folder::new();
    let lines =
        "turn black play\ncircle a1\nwithout arms-control\nset line=2\nset credits.red=3\nsave g.save\nrecord g.play";
    folder.feed("play cold-war --seed 1", lines).ok();
    folder.run("test g.play").ok();
    let rest =
        "give red nuke\nnuke h8\npass\npass\nlua assert(game:seat('red').credits == 3)\nc1\na2\nexpect result black";
    folder.scenario(&format!(":load g.save\n{rest}"));
    folder.scenario(&format!(":load g.save\nreload\n{rest}"));
}

#[test]
fn a_player_is_told_of_uses_left_and_of_moves_that_are_dropped() {
    let lines = "turn black play\ngive black sniper\nput a1 white stone\nsniper a1\nh8\nshow\nwithout simultaneous";
    let screen = Folder::new().feed("play gomoku --with sniper --with simultaneous", lines).ok();
    assert_has(&screen, "holds sniper (1 use left, waits 2 turns)");
    assert_has(&screen, "any move that it has deferred is lost");
}

#[test]
fn a_pack_keeps_a_handicap() {
    let folder = Folder::new();
    folder.run("pack strategio-small --set credits.red=14 --set credits=3 -o p.toml").ok();
    folder.scenario("play p.toml\nlua assert(game:seat('red').credits == 14 and game:seat('blue').credits == 3)");
}

#[test]
fn a_users_file_wins_over_the_stock_in_any_folder() {
    for (file, name) in [
        ("scripts/rules/virus.lua", "virus"),
        ("scripts/market.lua", "market"),
        ("scripts/specials/draft.lua", "draft"),
    ] {
        let folder = Folder::with(file, format!("rule {{ name = '{name}', vars = {{ whose = 'mine' }} }}"));
        folder.write("variants/own.toml", format!("extends = 'gomoku'\nwith = ['{name}']"));
        folder.feed(&format!("play gomoku --with {name}"), "save g.save").ok();
        for start in [format!("play gomoku --with {name}"), "play own".into(), ":load g.save".into()] {
            folder.scenario(&format!("{start}\nexpect var whose mine"));
        }
    }
    let folder = Folder::with("scripts/rules/own.lua", "rule { name = 'own', vars = { whose = require 'events' } }");
    folder.write("scripts/lib/events.lua", "return 'mine'");
    folder.feed("play gomoku --with own", "save g.save").ok();
    folder.scenario("play gomoku --with own\nexpect var whose mine\n:load g.save\nexpect var whose mine");
    // A bundled variant keeps the script that it was made with.
    Folder::with("scripts/rules/nuke.lua", "rule { name = 'nuke' }").scenario("play strategio-small\nbuy nuke");
}

#[test]
fn anything_in_the_stock_is_a_starting_point() {
    let folder = Folder::new();
    for (sort, shelf) in [("special", "specials"), ("rule", "rules")] {
        for (number, model) in stock(shelf).iter().enumerate() {
            folder.run(&format!("new {sort} my-{sort}-{number} --like {model}")).ok();
        }
    }
    assert_has(&folder.run("test").ok(), &format!("{} passed", stock("specials").len() + stock("rules").len()));
}

#[test]
fn such_a_copy_can_be_played_beside_its_model() {
    let folder = Folder::new();
    let models = "special:copycat special:steal special:snake special:sniper special:virus special:alliance \
        rule:simultaneous rule:draft rule:auction rule:events";
    for (sort, model) in models.split(' ').filter_map(|entry| entry.split_once(':')) {
        folder.run(&format!("new {sort} my-{model} --like {model}")).ok();
        folder.run(&format!("play strategio-small --with {model} --with my-{model}")).ok();
    }
    assert_has(&folder.run("new special plain").ok(), "snake");
    assert_has(&folder.run("new rule meteor --like snake").err, "`snake` is a special move");
    assert_has(&folder.run("new special meteor --like snaek").err, "did you mean `snake`");
    assert!(!folder.path("scripts/specials/meteor.lua").exists());
}

#[test]
fn check_finds_nothing_wrong_with_what_hands_out_or_hides_moves() {
    let checked = Folder::new()
        .run("check copycat steal alliance simultaneous market draft auction events --games 4 --seed 1")
        .ok();
    assert!(!checked.contains("warning"), "{checked}");
}

#[test]
fn bots_buy_in_the_market_pick_in_the_draft_and_bid_in_the_auction() {
    for (rule, purchase) in [("market --set credits=0", "buy"), ("draft", "pick"), ("auction", "bid")] {
        let game = format!("play connect-four --seed 1 --with freeze --with {rule} --bot all=search:5");
        let log = Folder::new().feed(&game, "as referee\nlog").ok();
        assert_has(&log, &format!("{purchase} "));
        assert!(log.contains(" wins: ") || log.contains("is a draw"), "{log}");
    }
}
