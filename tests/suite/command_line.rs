use crate::support::*;

#[test]
fn exit_statuses_tell_failure_from_wrong_usage() {
    let folder = Folder::new();
    for usage in [
        "frobnicate",
        "play",
        "play gomoku --set size",
        "play gomoku --bot all=clever",
        "perft gomoku x",
        "new special ../x",
        "playtest gomoku --shard 3/2 --seed 1",
    ] {
        assert_eq!(folder.run(usage).status, 2, "{usage}");
    }
    assert_has(&folder.run("play gomuku").failure(), "did you mean `gomoku`");
    assert_has(&folder.run("load nothing.save").failure(), "nothing.save");
    assert_has(&folder.run("resume").failure(), "none to resume");
}

#[test]
fn piped_input_goes_on_after_a_failed_line() {
    let ran = Folder::new().feed("play tic-tac-toe", "plase a1\nplace a1\nshow");
    assert_has(&ran.err, "did you mean `place`");
    assert_has(&ran.out, "o to move");
    assert!(ran.status == 1 && !ran.out.contains(['\x1b', '>']));
}

#[test]
fn what_new_writes_passes_its_scenario_and_check() {
    let folder = Folder::new();
    for sort in ["special", "rule", "variant", "game"] {
        let written = folder.run(&format!("new {sort} my-{sort} --json")).json();
        for command in written["next"].as_array().unwrap() {
            folder.run(command.as_str().unwrap().trim_start_matches("houserules ")).ok();
        }
    }
    assert_has(&folder.run("test").ok(), "4 passed");
    assert_has(&folder.read("scripts/meta/houserules.lua"), "---@meta");
    assert_has(&folder.run("list").ok(), "scripts/specials/my-special.lua");
}

#[test]
fn new_and_copy_overwrite_nothing() {
    let folder = Folder::with("scripts/specials/nuke.lua", "mine");
    for command in ["new special nuke", "copy nuke"] {
        assert_has(&folder.run(command).failure(), "already exists");
    }
    assert!(folder.read("scripts/specials/nuke.lua") == "mine" && !folder.path("tests").exists());
}

#[test]
fn a_copy_stands_in_front_of_the_bundled_file() {
    let folder = Folder::new();
    folder.run("copy nuke").ok();
    folder.run("copy stratego").ok();
    folder
        .write("scripts/specials/nuke.lua", folder.read("scripts/specials/nuke.lua").replace("price = 3", "price = 9"));
    folder.write(
        "scripts/games/stratego/pieces.lua",
        folder.read("scripts/games/stratego/pieces.lua").replace("\"scout\", 2", "\"scout\", 12"),
    );
    assert_eq!(folder.ask("play strategio-small", "rules")[0]["prices"]["nuke"], 9);
    assert_has(&folder.feed("play stratego-cards", "help scout").ok(), "rank 12");
}

#[test]
fn names_are_looked_up_on_the_path() {
    let shelf = Folder::with("variants/tiny.toml", "extends = 'gomoku'\noptions.size = '2x2'");
    let folder = Folder::new();
    let mut command = folder.command(BINARY);
    command.args(["perft", "tiny", "1"]).env("HOUSERULES_PATH", shelf.path(""));
    assert_eq!(Folder::finish(command, "").ok(), "4\n");
}

#[test]
fn a_pack_plays_elsewhere_under_any_name() {
    let home = Folder::with("mine/war.toml", "extends = './base.toml'\nwith = ['./zap.lua', 'boom']\nprices.zap = 7");
    home.write("mine/base.toml", "extends = 'strategio-small'\noptions.size = '5x5'");
    home.write("mine/zap.lua", "special { name = 'zap', apply = require 'effect' }");
    home.write("mine/effect.lua", "return function(game) game:destroy(game:cell('a1')) end");
    home.write("scripts/specials/boom.lua", "special { name = 'boom' }");
    home.run("pack mine/war.toml --set credits=8 --with freeze").ok();
    let friend = Folder::with("mine/war.toml", home.read("war-packed.toml"));
    friend.scenario("play mine/war.toml\nbuy zap boom\nrefuse buy freeze : credits\nturn black play\nzap\nexpect a1 none wreck\nsave g.save\nload g.save\nexpect moves 264");
}

#[test]
fn list_and_api_and_completions_print() {
    let folder = Folder::new();
    let list = folder.run("list --json").json();
    for (shelf, name) in [("variants", "chestria-twin"), ("specials", "time-bomb"), ("rules", "fog")] {
        let entries = list[shelf].as_array().unwrap();
        assert!(entries.iter().any(|entry| entry["name"] == name));
        assert!(entries.iter().all(|entry| entry["source"] == "bundled"
            && entry["about"].as_str().is_some_and(|about| about.len() > 5 && !about.contains("broken"))));
    }
    assert_has(&folder.run("api area").ok(), "cell:area(radius: integer) -> Cell[]");
    assert_has(&folder.run("api detroy").failure(), "did you mean `destroy`");
    assert_has(&folder.run("completions bash").ok(), "playtest");
    assert!(folder.run("bench gomoku --seconds 0.01 --json").json()["games"].as_u64() > Some(0));
}

#[test]
fn list_gives_a_rule_its_own_help_though_it_then_requires_another() {
    let script = "rule { name = 'mist', help = 'Mist rolls in.' }\nrequire 'rules.fog'";
    let list = Folder::with("scripts/rules/mist.lua", script).run("list --json").json();
    let mist = list["rules"].as_array().unwrap().iter().find(|entry| entry["name"] == "mist").unwrap();
    assert_eq!(mist["about"], "Mist rolls in.");
}

#[test]
fn every_variant_is_readable_in_80_columns_of_ascii() {
    let folder = Folder::new();
    for variant in variant_names() {
        let mut command = folder.command(BINARY);
        command.args(["play", &variant, "--ascii"]).env("COLUMNS", "80").env("LINES", "24");
        let out = Folder::finish(
            command,
            "show\nrules\nhelp\nmoves\ndeploy random\nready\ndeploy random\nshow\noverview\nlist",
        )
        .out;
        assert!(out.lines().all(|line| line.is_ascii() && line.len() <= 80), "{variant}:\n{out}");
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_or_a_full_disk_harms_nothing() {
    let folder = Folder::new();
    let shell = |script: &str, input: &str| {
        let mut command = folder.command("sh");
        command.args(["-c", script, BINARY]);
        Folder::finish(command, input)
    };
    assert_eq!(shell(r#""$0" play strategio-basic --json | head -c 1"#, "moves\nmoves\nmoves").err, "");
    folder.feed("play gomoku", "save g.save").ok();
    let before = folder.read("g.save");
    // A limit on the size of files fails a write half-way, as a full disk does.
    assert_has(
        &shell(r#"trap '' XFSZ; ulimit -f 1; "$0" play stratego"#, "save g.save --force").failure(),
        "cannot write",
    );
    assert_eq!(folder.read("g.save"), before);
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}
