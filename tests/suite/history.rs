use serde_json::json;

use crate::support::*;

const ZAP: &str =
    r#"special { name = "zap", args = { arg.cell("at") }, apply = function(game, at) game:destroy(at) end }"#;

fn zap_game(folder: &Folder) -> Table {
    let mut table = Table::playing(&format!("strategio-small --seed 1 --with '{}'", folder.path("zap.lua").display()));
    table.ask("as referee\nturn black play\ngive black zap\nzap c3\ncircle a1");
    table
}

#[test]
fn playing_on_after_undo_keeps_the_old_line() {
    let mut table = Table::playing("tic-tac-toe");
    let branches = table.ask("a1\nb1\nc1\nundo 2\nb2\nbranches")["branches"].take();
    assert_eq!(
        branches,
        json!([{ "id": 1, "current": false, "moves": ["place a1", "place b1", "place c1"] }, { "id": 2, "current": true, "moves": ["place a1", "place b2"] }])
    );
    table.ask("goto 1\nexpect c1 x stone\nexpect b2 empty\nundo 3\nredo 2\nexpect b1 o stone");
    assert_has(&table.refusal("goto 3"), "no branch 3");
    assert_has(&table.refusal("redo 2"), "nothing to redo");
    assert_has(&table.refusal("undo 3"), "not 3 moves");
    table.ask("expect b1 o stone\nexpect c1 empty");
}

#[test]
fn against_bots_undo_goes_back_to_the_persons_move() {
    let mut table = Table::playing("connect-four --bot yellow=random --seed 1");
    let after = table.ask("d\nd\nshow");
    assert_eq!(table.ask("undo\nlog")["log"].as_array().unwrap().len(), 2);
    assert_eq!(table.ask("redo\nshow"), after);
}

#[test]
fn reload_replays_under_the_new_rules() {
    let folder = Folder::with("zap.lua", ZAP);
    let mut table = zap_game(&folder);
    folder.write("zap.lua", ZAP.replace("game:destroy(at)", "game:destroy(at:step('n'))"));
    assert_has(&table.ask("reload").to_string(), "c4: none wreck (before, nothing); c3: nothing (before, none wreck)");
    table.ask("expect c3 empty\nexpect c4 none wreck\nexpect a1 red circle");
    let save = |table: &mut Table, lines: &str| {
        table.ask(&format!("{lines}\nsave '{}'", folder.path("g.save").display()));
        folder.read("g.save")
    };
    assert_eq!(save(&mut table, "show"), save(&mut table, "reload\nreload here"));
    folder.feed("load g.save", "expect c4 none wreck").ok();
}

#[test]
fn a_failed_reload_keeps_the_old_game_and_says_why() {
    let folder = Folder::with("zap.lua", ZAP);
    let mut table = zap_game(&folder);
    let before = table.ask("show");
    folder.write("zap.lua", "special {\n name = = }");
    assert_has(&table.refusal("reload"), "zap.lua:2");
    assert_has(&table.refusal("reload here"), "zap.lua:2");
    folder.write("zap.lua", ZAP.replace("\"at\")", "\"at\"):enemy()"));
    assert_has(&table.refusal("reload"), "move 3 (`zap c3`) does not replay");
    assert_eq!(table.ask("show"), before);
    table.ask("reload here\nexpect c3 none wreck\ngive blue zap\nrefuse zap h8 : enemy\nundo 2\ngive blue zap\nzap h8");
}

#[test]
fn a_save_keeps_branches_and_rule_changes_after_the_script_is_gone() {
    let folder = Folder::with("zap.lua", ZAP);
    let lines = "d\nc\nundo\ne\nwith ./zap.lua\nwith cheap-nuke\ngive red zap\nzap d1\ngive yellow cheap-nuke\nlua kept = 7\nsave g.save\n";
    let future = "as referee\nshow\nlog\nbranches\ncheap-nuke c2\nlua game:roll(1000000), kept\nundo 99\ngoto 1\nshow";
    let first = folder.ask("play connect-four --seed 3", &format!("{lines}{future}"));
    std::fs::remove_file(folder.path("zap.lua")).unwrap();
    assert_eq!(folder.ask("load g.save", future), first[lines.lines().count()..]);
    assert_has(&folder.feed("load g.save", "reload").failure(), "no file `./zap.lua`");
}

#[test]
fn a_damaged_or_newer_save_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.feed("play tic-tac-toe", "a1\nb2\nsave g.save").ok();
    let save = folder.read("g.save");
    let cases = [
        (save.replace("format = 3", "format = 4"), "newer release"),
        (save[..save.find("[end]").unwrap()].into(), "its end is missing"),
        (save[..save.len() / 2].into(), "damaged"),
        (save.replace("place b2", "place a1"), "move 2 (`place a1`) does not replay"),
        (save.replace("  { play = \"place a1\"", "#"), "should have 2 steps"),
        (String::new(), "not a saved game"),
    ];
    for (text, cause) in cases {
        folder.write("bad.save", &text);
        assert_has(&folder.run("load bad.save").failure(), cause);
        assert_eq!(folder.read("bad.save"), text);
    }
}

#[test]
fn a_recorded_line_is_a_scenario_that_notices_a_change() {
    let folder = Folder::with("zap.lua", ZAP);
    folder.feed("play strategio-small --with ./zap.lua", "buy zap cheap-nuke\nready\nready\nready\nzap c3\narrow a1 ne\nsquare h8\ncheap-nuke f6\nrecord tests/mine.play").ok();
    assert_has(&folder.read("tests/mine.play"), "expect a1 red arrow facing=ne");
    folder.run("test").ok();
    folder.write("zap.lua", ZAP.replace("game:destroy(at)", ""));
    assert_has(&folder.run("test").failure(), "expected c3 none wreck, found empty");
}

#[test]
fn a_recording_runs_from_any_folder() {
    let folder = Folder::with("work/scripts/specials/zap.lua", ZAP);
    folder.write("work/variants/mine.toml", "extends = 'gomoku'");
    folder.write("work/near.lua", "rule { name = 'near' }");
    let mut command = folder.command(BINARY);
    command.current_dir(folder.path("work")).args(["play", "mine", "--with", "zap", "--with", "near.lua"]);
    Folder::finish(command, "buy zap\nready\nready\nzap a1\nrecord ../cases/a.play\nrecord b.play").ok();
    assert_has(&folder.run("test cases/a.play work/b.play").ok(), "2 passed");
    assert!(!folder.read("cases/a.play").contains(folder.path("").to_str().unwrap()));
}

#[test]
fn travelling_past_a_change_of_rules_says_so() {
    let folder = Folder::with("zap.lua", ZAP);
    let lines = "a1\nset line=4\nwith ./zap.lua\na2\nundo\nundo 2\nredo";
    let said = folder.feed("play gomoku", lines).ok();
    let wanted = "`with ./zap.lua` is undone too, so the old rules hold again\n\
                  `set line=4` is undone too, so the old rules hold again\n\
                  `set line=4` is made again, so its rules hold\n";
    assert!(said.ends_with(wanted) && said.matches("undone").count() == 2, "{said}");
    assert_has(folder.ask("play gomoku", lines)[5]["text"].as_str().unwrap(), "the old rules hold again");
}

/// Plays Gomoku with `r.lua` as a game from an earlier release does, in which a local may still change.
fn play_unwatched(folder: &Folder, lines: &str) {
    folder.feed("play gomoku --with r.lua", "save start.save").ok();
    folder.write("start.save", folder.read("start.save").replace("interface = 3", "interface = 2"));
    folder.feed("load start.save", lines).ok();
}

#[test]
fn a_move_that_does_not_replay_names_its_likely_cause_and_the_game_opens_up_to_it() {
    let counter = "local made = 0\nrule { name = 'r', after = { place = function() made = made + 1 end },\n\
                   forbid = { place = function(_, cell) return cell.name == 'c3' and made < 3 and 'too soon' end } }";
    let folder = Folder::with("r.lua", counter);
    play_unwatched(&folder, "a1\na2\nundo\nb2\nc3\nsave kept.save");
    folder.feed("play gomoku", "a1\nb2\nc3\nsave g.save").ok();
    folder.write("edited.save", folder.read("g.save").replace("place c3", "place a1"));
    for (file, cause) in [
        ("kept.save", "the script is the likely cause: it keeps state in the local `made`"),
        ("edited.save", "the save is the likely cause"),
    ] {
        let before = folder.read(file);
        let said = folder.run(&format!("load {file}")).failure();
        for words in &["move 3 (`place", cause, "add `--partial`"] {
            assert_has(&said, words);
        }
        folder.feed(&format!("load {file} --partial"), "expect b2 white stone\nexpect c3 empty\nd4").ok();
        assert_eq!(folder.ask("play othello", &format!("load --partial {file}"))[0]["partial"], true);
        assert_eq!(folder.read(file), before);
    }
}

#[test]
fn a_replay_that_leads_elsewhere_is_refused_though_every_move_is_legal() {
    let effects = [
        "game:put(game:cell(made, 9), 'black', 'stone')",
        "game.vars.tally = { deep = { made } }",
        "game.mover.vars.own = made",
        "game:pile('heap'):add(made == 3 and 'odd' or 'even')",
        "if made == 3 then game:skip(game.mover) end",
    ];
    for effect in effects {
        let rule = format!(
            "local made = 0\npile {{ name = 'heap', holds = {{ 'odd', 'even' }} }}\n\
             rule {{ name = 'r', vars = {{ tally = 0 }}, seat_vars = {{ own = public(0) }},\n\
             after = {{ place = function(game, cell) made = made + 1 if cell.name == 'b2' then {effect} end end }} }}"
        );
        let folder = Folder::with("r.lua", rule);
        play_unwatched(&folder, "a1\na2\nundo\nb2\nc3\nsave g.save");
        let said = folder.run("load g.save").failure();
        assert_has(&said, "move 2 (`place b2`) does not replay: it leads to another position");
        assert_has(&said, "the local `made`");
        folder.feed("load g.save --partial", "expect a1 black stone\nexpect b2 empty").ok();
    }
}

#[test]
fn so_is_a_save_whose_moves_or_rules_have_been_edited_unless_its_digests_are_taken_out() {
    let folder = Folder::new();
    folder.feed("play othello", "d3\nc3\nsave g.save").ok();
    let edited = folder.read("g.save").replace("place c3", "place e3");
    folder.write("move.save", &edited);
    assert_has(&folder.run("load move.save").failure(), "move 2 (`place e3`) does not replay");
    folder.write("start.save", folder.read("g.save").replace("\ndigest = ", "\ndigest = '0' # "));
    assert_has(&folder.run("load start.save").failure(), "does not start from the position");
    folder.write("plain.save", edited.replace(", digest = ", " }, # "));
    folder.feed("load plain.save", "expect e3 white disc").ok();
}

#[test]
fn lua_reads_on_until_the_code_is_whole_and_prints_tables() {
    let out = Folder::new().feed("play tic-tac-toe", "lua for _, cell in ipairs(game:cell('a1'):ray('n')) do\n  game:put(cell, 'x', 'stone')\nend\nlua { game:pieces()[2].cell, n = #game:pieces() }\nundo\nlua #game:pieces()").ok();
    assert_eq!(out, "{ a3, n = 2 }\n0\n");
}
