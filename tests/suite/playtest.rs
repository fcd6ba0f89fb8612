use crate::support::*;

const QUICK: &str = "playtest connect-four --with nuke --bot search:8 --games 41 --seed 3";

#[test]
fn random_play_matches_the_known_figures() {
    // OpenSpiel's for the classics. The margins are about four standard errors.
    let figures = [
        ("tic-tac-toe", "x", 58.8, 12.8, 7.63),
        ("connect-four", "red", 55.6, 0.24, 21.30),
        ("gomoku", "black", 50.7, 0.0, 109.2),
        ("breakthrough", "black", 50.9, 0.0, 64.15),
        ("othello", "black", 45.2, 4.1, 60.42),
        ("chestria", "red", 65.7, 0.0, 23.0),
    ];
    for (variant, first, wins, draws, moves) in figures {
        let report =
            Folder::new().run(&format!("playtest {variant} --bot all=random --games 16000 --seed 1 --json")).json();
        let percent = |count: &serde_json::Value| count.as_f64().unwrap() / 160.0;
        assert!(
            (percent(&report["wins"][first]) - wins).abs() < 1.5 && (percent(&report["draws"]) - draws).abs() < 1.0,
            "{variant}: {}",
            report["wins"]
        );
        assert!(
            (report["mean_moves"].as_f64().unwrap() / moves - 1.0).abs() < 0.01,
            "{variant}: {}",
            report["mean_moves"]
        );
    }
}

#[test]
fn threads_and_shards_do_not_change_the_report() {
    let folder = Folder::new();
    let flags = format!("{QUICK} --sweep prices.nuke=4,11");
    let whole = folder.run(&format!("{flags} --jobs 1 --json")).ok();
    assert_eq!(folder.run(&format!("{flags} --jobs 3 --json")).ok(), whole);
    for shard in 1..=3 {
        folder.write(&format!("{shard}.json"), folder.run(&format!("{flags} --shard {shard}/3")).ok())
    }
    assert_eq!(folder.run("merge 3.json 1.json 2.json --json").ok(), whole);
    assert_eq!(folder.run("merge 3.json 1.json 2.json").ok(), folder.run(&flags).ok());
    assert_has(&folder.run("merge 1.json 3.json").failure(), "missing: 2");
    assert_has(&folder.run("merge 1.json 1.json").failure(), "given twice");
    folder.write("2.json", folder.run(&format!("{QUICK} --shard 2/3")).ok());
    assert_has(&folder.run("merge 1.json 2.json 3.json").failure(), "another playtest");
}

#[test]
fn it_finds_an_overpowered_special_and_nothing_in_a_useless_one() {
    let folder = Folder::with(
        "s.lua",
        "special { name = 'doom', apply = function(game) game:again(4) end }\nspecial { name = 'wave', free = true }",
    );
    let specials = folder.run("playtest connect-four --with s.lua --bot search:30 --games 200 --seed 1 --json").json()
        ["specials"]
        .take();
    assert_eq!(specials["doom"]["verdict"], "helps its holder");
    assert!(specials["doom"]["worth"]["points"].as_f64() > Some(15.0));
    // Whether bots trouble to play a move that is free and does nothing is a matter of what they happen to learn.
    let verdict = specials["wave"]["verdict"].as_str().unwrap();
    assert!(["bots seldom played it", "no effect found"].contains(&verdict), "{verdict}");
    let by_chance = folder.run("playtest connect-four --with s.lua --bot random --games 200 --seed 1 --json").json();
    assert_eq!(by_chance["specials"]["wave"]["verdict"], "no effect found");
}

#[test]
fn games_to_look_at_are_saved_for_each_setting_and_alike_from_shards() {
    let folder = Folder::new();
    let report = folder.run(&format!("{QUICK} --games-to whole --json")).json();
    for shard in 1..=2 {
        folder.write(&format!("{shard}.json"), folder.run(&format!("{QUICK} --shard {shard}/2")).ok())
    }
    folder.run("merge 2.json 1.json --games-to merged").ok();
    for name in ["typical", "shortest", "longest", "comeback"] {
        assert_eq!(folder.read(&format!("whole/{name}.save")), folder.read(&format!("merged/{name}.save")));
    }
    for name in ["shortest", "longest"] {
        let log = folder.ask(&format!("load whole/{name}.save"), "as referee\nlog").remove(1)["log"].take();
        let moves = log.as_array().unwrap().iter().filter(|entry| entry["seat"].is_string()).count();
        assert_eq!(report["lengths"][name], moves);
    }
    folder.run("playtest tic-tac-toe --bot random --sweep line=2,3 --games-to swept").ok();
    assert_has(&folder.read("swept/2-longest.save"), "line=3");
}

#[test]
fn games_that_are_cut_off_are_not_draws() {
    let report = Folder::new().run("playtest tic-tac-toe --bot random --games 50 --max-turns 4 --json").json();
    assert!(report["unfinished"] == 50 && report["draws"] == 0 && report["mean_moves"] == 4.0, "{report}");
}

#[test]
fn the_verdict_is_plain() {
    let verdict = |flags| Folder::new().run(&format!("playtest {flags} --bot random --seed 1")).ok();
    assert_has(&verdict("tic-tac-toe --games 2000"), "x is ahead by");
    assert_has(&verdict("tic-tac-toe --games 10"), "too few games to tell");
    assert_has(&verdict("tic-tac-toe --games 500 --against gomoku"), "Comparison, on the same seeds");
}

#[test]
fn purchases_can_be_fixed() {
    let folder = Folder::new();
    let report = folder.run(&format!("{QUICK} --buy red=nuke,nuke --buy yellow= --json")).json();
    assert_eq!(report["specials"]["nuke"]["bought"], 82);
    assert_has(&folder.run(&format!("{QUICK} --buy red=nuke,nuke,nuke,nuke")).failure(), "has 1 credit left of 10");
}

#[test]
fn a_script_error_names_the_seed_and_writes_a_scenario() {
    let folder = Folder::with(
        "r.lua",
        "rule { name = 'r',\n after = { any = function(game) assert(game:roll(30) > 1, 'unlucky') end } }",
    );
    for bot in ["random", "search:5"] {
        let said = folder.run(&format!("playtest gomoku --with r.lua --bot {bot}")).failure();
        assert_has(&said, "with seed");
        let scenario = said.split('`').nth(1).unwrap().trim_start_matches("houserules ");
        assert_has(&folder.run(scenario).failure(), "r.lua:2: unlucky");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_what_is_finished() {
    let mut command = Folder::new().command("sh");
    command.current_dir(std::env::temp_dir()).args([
        "-c",
        r#"(sleep 3; kill -INT $$) & exec "$0" playtest gomoku --bot random --games 1000000000 --json"#,
        BINARY,
    ]);
    let report = Folder::finish(command, "").json();
    assert!(report["interrupted"] == true && report["games"].as_u64() > Some(0));
}

/// A game of one move, whose effect is given.
fn one_move(seats: &str, effect: &str) -> Folder {
    let game = format!("define {{ name = 'g', seats = {{ {seats} }}, board = {{ size = '1x1' }} }}");
    Folder::with("g.lua", format!("{game}\nmove {{ name = 'go', apply = function(game) {effect} end }}"))
}

#[test]
fn the_verdict_names_a_seat_that_is_behind_and_games_without_a_winner() {
    let verdict = |effect: &str, flags: &str| {
        let command = format!("playtest g.lua --bot random --games 400 --seed 1 --json {flags}");
        one_move("'ann', 'bob', 'cy'", effect).run(&command).json()["verdict"].to_string()
    };
    assert_has(&verdict("game:win(game.seats[game:roll(2)], 'luck')", ""), "cy is behind by");
    let seldom_won = "if game:roll(9) == 1 then game:win(game.seats[game:roll(3)], 'luck') end";
    assert_has(&verdict(&format!("{seldom_won} game:tie('dull')"), ""), "drawn");
    assert_has(&verdict(seldom_won, "--max-turns 2"), "cut off");
}

#[test]
fn a_bot_wins_a_game_once_and_its_seats_are_counted() {
    let folder = one_move("'ann', 'bob', 'cy'", "for seat = 2, 3 do game:win(game.seats[seat], 'together') end");
    let said = folder.run("playtest g.lua --bot all=random --bot ann=search:2 --games 50").ok();
    let row = said.lines().find(|line| line.trim_start().starts_with("random")).unwrap();
    assert!(row.contains("100.0%") && row.contains("2 of 3 seats") && !said.contains("NaN"), "{said}");
}

#[test]
fn the_commonest_ending_is_kept_among_thousands() {
    let folder = one_move("'ann', 'bob'", "game:tie(game:roll(10) == 1 and 'zzz' or 'a' .. game:roll(1000000))");
    let endings = folder.run("playtest g.lua --bot random --games 30000 --seed 1 --json").json()["endings"].take();
    assert!((2800..3200).contains(&endings["draw: zzz"].as_u64().unwrap()));
}

#[test]
fn without_trials_no_worth_is_plotted() {
    let folder = Folder::new();
    let plots = |trials: u32| {
        folder.run(&format!("playtest connect-four --with nuke --bot random --trials {trials} --html r.html")).ok();
        folder.read("r.html").matches("<svg").count()
    };
    assert_eq!(plots(0) + 1, plots(100));
}

#[test]
fn shards_of_another_release_are_refused() {
    let folder = Folder::new();
    let shard = |index: u32| folder.run(&format!("playtest gomoku --bot random --seed 1 --shard {index}/2")).json();
    folder.write("1.json", shard(1).to_string());
    let mut other = shard(2);
    other["shard"]["release"] = "0.1.0+0".into();
    folder.write("2.json", other.to_string());
    assert_has(&folder.run("merge 1.json 2.json").failure(), "2.json: this shard is from another release");
}

#[test]
fn bots_that_have_learned_a_game_vary_by_the_seed() {
    let report = Folder::new().run("playtest connect-four --games 60 --seed 1 --json").json();
    assert!(report["distinct"].as_u64() > Some(45), "{}", report["distinct"]);
    let first_reply =
        |seed| Table::playing(&format!("connect-four --bot yellow=search:200 --seed {seed}")).ask("d\nc\ne\nlog");
    assert!((2..8).any(|seed| first_reply(seed) != first_reply(1)));
}

#[test]
fn a_game_that_bots_repeat_proves_little_and_a_race_of_dice_proves_as_much_as_ever() {
    let report = |moves: &str| {
        let game = format!("define {{ name = 'g', seats = {{ 'ann', 'bob' }} }}\n{moves}");
        Folder::with("g.lua", game).run("playtest g.lua --bot search:5 --games 300 --seed 1 --json").json()
    };
    let chosen = report(
        "move { name = 'win', apply = function(game) game:win(game.mover, 'first') end }\nmove { name = 'wait' }",
    );
    assert_eq!(chosen["distinct"], 1);
    assert_has(chosen["verdict"].as_str().unwrap(), "too few games to tell; the bots repeated themselves");
    let raced = report(
        "move { name = 'roll', apply = function(game) game:win(game.seats[math.min(2, game:roll(4))], 'luck') end }",
    );
    assert_eq!(raced["distinct"], 2);
    assert!(raced["verdict"].as_str().unwrap().starts_with("bob is ahead by"), "{}", raced["verdict"]);
}

#[test]
fn sweeps_combine() {
    let folder = Folder::new();
    let sweep = |flags: &str| folder.run(&format!("playtest gomoku --bot random --games 4 --seed 1 {flags}"));
    let both = sweep("--sweep size=5x5,6x6 --sweep line=3..4").ok();
    for setting in ["size=5x5 line=3", "size=5x5 line=4", "size=6x6 line=3", "size=6x6 line=4"] {
        assert_has(&both, setting);
    }
    assert_eq!(sweep("--sweep line=3 --sweep line=4,3").ok(), sweep("--sweep line=3,4").ok());
    assert_has(&sweep("--sweep line=1..9 --sweep size=1..9").err, "from 1 to 64");
}

#[test]
fn a_typo_in_a_move_that_the_hints_leave_out_is_reported() {
    let typo = "move { name = 'hop', args = { arg.cell('target'):enemy() },
                  apply = function(game, target) game:destory(target) end }";
    let folder = Folder::with("typo.lua", typo);
    for command in ["playtest", "price"] {
        let said = folder.run(&format!("{command} strategio-small --with ./typo.lua --games 2 --seed 1")).failure();
        assert_has(&said, "typo.lua:2");
        assert_has(&said, "destory");
    }
}

#[test]
fn a_local_that_changes_stops_a_playtest() {
    let counter = "local placed = 0\nrule { name = 'counter', after = { place = function() placed = placed + 1 end } }";
    for bot in ["random", "search:2"] {
        let run = format!("playtest gomoku --with ./counter.lua --games 2 --bot all={bot}");
        assert_has(&Folder::with("counter.lua", counter).run(&run).failure(), "the local `placed`");
    }
}
