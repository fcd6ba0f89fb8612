//! `review`, on the small games of `tests/flaws`. Their bots are weaker than a review's own, so that the tests are quick.
//! `tests/flaws/study.py` reviews those games with the usual bots, on many seeds.

use serde_json::Value;

use crate::support::*;

const QUICK: &str = "--bot search:4 --games 800";

fn review(game: &str, flags: &str) -> Value {
    flaws().run(&format!("review {game} {flags} --json")).json()
}

fn kinds(report: &Value) -> Vec<&str> {
    report["findings"].as_array().unwrap().iter().map(|finding| finding["kind"].as_str().unwrap()).collect()
}

fn percent(share: &Value) -> f64 {
    share["percent"].as_f64().unwrap_or_else(|| panic!("no percent in {share}"))
}

/// Gives the text of the gravest finding, which must be of that kind.
#[track_caller]
fn gravest(game: &str, kind: &str) -> String {
    let report = review(game, &format!("{QUICK} --seed 1"));
    assert_eq!(kinds(&report).first(), Some(&kind), "{game}: {report}");
    let finding = &report["findings"][0];
    assert_eq!(finding["game"], kind, "{finding}");
    finding["text"].as_str().unwrap().into()
}

#[test]
fn a_sound_game_gets_no_finding_and_is_told_so() {
    for seed in 1..=3 {
        let report = review("sound-plots.lua", &format!("{QUICK} --seed {seed}"));
        assert_eq!(report["findings"], serde_json::json!([]), "seed {seed}");
        assert_has(&report["verdict"].to_string(), "sound");
    }
}

#[test]
fn a_seat_that_is_ahead_is_found_at_two_strengths() {
    let text = gravest("sound-plots.lua --with ./seat.lua", "seat");
    assert_has(&text, "The seat bob is ahead");
    assert_has(&text, "It holds for the weaker search:1 too");
}

#[test]
fn a_lead_that_a_swap_would_take_away_is_no_finding() {
    let folder = Folder::with(
        "g.lua",
        "define { name = 'g', seats = { 'ann', 'bob' }, vars = { left = 30, favourite = 1 },
          evaluate = function(game, seat) return seat ~= game.seats[game.vars.favourite] and 1 or 0 end }
        move { name = 'wait', args = { arg.number('n', 1, 3) }, apply = function(game)
          game.vars.left = game.vars.left - 1
          local favourite = game.seats[game.vars.favourite]
          if game.vars.left == 0 then game:win(game:roll(10) == 1 and favourite.next or favourite, 'it was to be') end
        end }",
    );
    folder.write(
        "usurp.lua",
        "move { name = 'usurp', check = function(game) if game.vars.left ~= 29 then return 'not now' end end,
          apply = function(game) game.vars.favourite, game.vars.left = 2, 28 end }",
    );
    let command = "review g.lua --bot search:4 --games 400 --seed 1 --json";
    assert!(kinds(&folder.run(command).json()).contains(&"seat"));
    for (rule, swap) in [("pie", "swap-seats"), ("./usurp.lua", "usurp")] {
        let report = folder.run(&format!("{command} --with {rule}")).json();
        assert!(!kinds(&report).contains(&"seat") && !kinds(&report).contains(&"unused"), "{report}");
        assert_has(&report["unsettled"].to_string(), "seat");
        assert_has(&report["verdict"].to_string(), &format!("The bots misjudge when to play `{swap}`, by which bob"));
    }
}

#[test]
fn a_game_that_is_never_in_doubt_has_no_comeback_and_no_leader_before_both_have_moved() {
    let said = flaws().run("review opening-nim.lua --bot search:2000 --games 30 --seed 1").ok();
    assert_has(&said, "The nearest thing to a comeback");
    assert_has(&said, "a sixth      -\n  a third      100%");
}

#[test]
fn bots_that_repeat_one_game_are_made_to_slip() {
    let report = review("seat-without-dice.lua --with ./counting.lua", "--bot search:4 --games 300 --seed 1");
    assert!(report["slips"] == true && kinds(&report).contains(&"seat"), "{report}");
}

#[test]
fn draws_and_games_that_never_end_are_found() {
    assert_has(&gravest("sound-plots.lua --with ./draws.lua", "draws"), "were drawn");
    let endless = review("draws-endless.lua", "--bot search:2 --games 100 --max-turns 40 --seed 1");
    assert_has(&endless["findings"][0]["text"].to_string(), "were cut off");
}

#[test]
fn luck_is_found() {
    assert_has(&gravest("luck-doors.lua", "luck"), "random");
}

#[test]
fn an_opening_that_decides_the_game_is_found() {
    assert_has(&gravest("sound-plots.lua --with ./opening.lua", "opening"), "Opening with `claim a4` decides");
}

#[test]
fn a_game_that_is_decided_early_is_found() {
    gravest("sound-plots.lua --with ./decided-early.lua", "decided-early");
}

#[test]
fn a_move_a_special_move_and_a_piece_that_nobody_wants_are_found() {
    assert_has(&gravest("sound-plots.lua --with ./unused.lua", "unused"), "`beg`");
    assert_has(&gravest("sound-plots.lua --with ./unused-special.lua", "unused"), "`wave`");
    let report = review("sound-plots.lua --with ./unused-piece.lua", &format!("{QUICK} --seed 1"));
    assert_has(&report["findings"].to_string(), "Good play almost never wants the piece `hut`");
}

#[test]
fn a_move_that_bots_are_wrong_to_pass_over_is_not_called_unused() {
    let report = review("sound-plots.lua --with ./overlooked.lua", &format!("{QUICK} --seed 1"));
    assert!(!kinds(&report).contains(&"unused"), "{report}");
    assert_has(&report["verdict"].to_string(), "The bots overlook `sow`");
}

#[test]
fn a_dominant_special_move_and_a_dominant_optional_one_are_found() {
    assert_has(&gravest("sound-plots.lua --with ./dominant.lua", "dominant"), "`gold-mine`");
    assert_has(&gravest("sound-plots.lua --with ./dominant-option.lua", "dominant"), "`harvest`");
}

#[test]
fn a_move_that_the_game_cannot_do_without_is_not_dominant() {
    for game in ["sound-pig.lua --max-turns 200", "chestria"] {
        let report = review(game, "--bot search:2 --games 200 --seed 1 --games-to games");
        assert!(!kinds(&report).contains(&"dominant"), "{game}: {report}");
    }
}

#[test]
fn mirroring_and_repeating_are_found() {
    assert_has(&gravest("simple-strategy-dominoes.lua", "simple-strategy"), "mirroring the rival through the centre");
    let report = review("sound-plots.lua --with ./simple-strategy.lua", &format!("{QUICK} --seed 1"));
    assert_has(&report["findings"].to_string(), "Just repeating `trade` does as well as thinking");
}

#[test]
fn the_figures_of_a_known_game_are_right() {
    let report = review("tic-tac-toe", "--bot search:60 --games 150 --seed 1");
    assert_eq!(kinds(&report), ["draws"]);
    assert_eq!((percent(&report["draws"]["score"]), &report["lengths"]["median"]), (100.0, &9.into()));
    assert!(report["openings"].as_array().unwrap().iter().all(|opening| percent(&opening["score"]) == 50.0));
    let choices = |name: &str| report["choices"][name].as_f64().unwrap();
    assert!((4.0..6.0).contains(&choices("legal")) && (1.5..4.0).contains(&choices("real")), "{}", report["choices"]);
}

#[test]
fn threads_and_shards_do_not_change_the_review() {
    let folder = flaws();
    let flags = "review sound-plots.lua --with ./dominant.lua --bot search:3 --minutes 0.03 --seed 2";
    let whole = folder.run(&format!("{flags} --jobs 1 --json --html whole.html")).ok();
    assert_eq!(folder.run(&format!("{flags} --jobs 3 --json")).ok(), whole);
    for shard in 1..=2 {
        folder.write(&format!("{shard}.json"), folder.run(&format!("{flags} --shard {shard}/2")).ok());
    }
    assert_ne!(folder.read("1.json"), folder.read("2.json"));
    assert_eq!(folder.run("merge 2.json 1.json --json --html merged.html --games-to games").ok(), whole);
    assert!(folder.read("merged.html") == folder.read("whole.html"));
    assert_has(&folder.run("merge 1.json").failure(), "missing: 2");

    folder.write("dominant.lua", folder.read("dominant.lua").replace("18", "19"));
    assert_has(&folder.run("merge 1.json 2.json --html merged.html").failure(), "has changed since");
    folder.write("2.json", folder.read("2.json").replace(r#""winners":[1]"#, r#""winners":[7]"#));
    assert_has(&folder.run("merge 1.json 2.json").failure(), "damaged");
}

#[test]
fn the_games_to_look_at_are_saves_of_what_is_said_of_them() {
    let folder = Folder::new();
    let report =
        folder.run("review connect-four --with nuke --bot search:3 --games 150 --seed 1 --games-to kept --json");
    let report = report.json();
    let kept = report["kept"].as_array().unwrap();
    assert_eq!(
        kept[..4].iter().map(|game| &game["name"]).collect::<Vec<_>>(),
        ["typical", "shortest", "longest", "comeback"]
    );
    assert_eq!((&kept[1]["moves"], &kept[2]["moves"]), (&report["lengths"]["shortest"], &report["lengths"]["longest"]));
    for game in kept {
        let answers =
            folder.ask(&format!("load kept/{}.save", game["name"].as_str().unwrap()), "as referee\nshow\nlog");
        let winner = answers[1]["state"]["result"]["winners"][0].as_str().unwrap_or("nobody");
        assert_has(game["text"].as_str().unwrap(), &format!("{winner} won"));
        let moves = answers[2]["log"].as_array().unwrap().iter().filter(|entry| entry["seat"].is_string()).count();
        assert_eq!(game["moves"], moves);
    }
}

#[test]
fn a_save_that_somebody_has_played_on_is_not_replaced() {
    let folder = Folder::new();
    let command = "review tic-tac-toe --bot search:2 --games 20 --games-to kept";
    folder.run(command).ok();
    folder.run(command).ok();
    folder.feed("load kept/shortest.save", "undo\nsave kept/shortest.save --force").ok();
    let own = folder.read("kept/shortest.save");
    assert_has(&folder.run(command).failure(), "--force");
    assert_eq!(folder.read("kept/shortest.save"), own);
}

#[test]
fn against_says_what_a_change_has_done() {
    let flags = "--against sound-plots.lua --bot search:4 --games 800 --seed 1";
    let report = review("sound-plots.lua --with ./seat.lua", flags);
    assert_eq!(report["against"]["new"], serde_json::json!(["The seat bob is ahead"]));
    let changes = report["against"]["changes"].as_array().unwrap();
    let change = |measure: &str| changes.iter().find(|change| change["measure"] == measure).unwrap();
    assert!(change("bob scores")["clear"] == true && change("bob scores")["change"]["points"].as_f64() > Some(15.0));
    assert!(change("length in moves")["clear"] == false && change("length in moves")["before"] == 14.0);

    let same = review("sound-plots.lua", &flags.replace("800", "100"));
    assert!(same["against"]["changes"].as_array().unwrap().iter().all(|change| change["change"]["points"] == 0.0));
}

#[test]
fn against_does_not_take_a_change_of_taste_for_a_change_of_the_game() {
    let folder = Folder::new();
    let game = "define { name = 'g', seats = { 'ann', 'bob' }, options = { left = 1, right = 1 } }
        for _, hand in ipairs { 'left', 'right' } do
          move { name = hand, apply = function(game)
            local chance = 4 + 2 * game.options[hand]
            game:win(game:roll(10) <= chance and game.mover or game.mover.next, 'lucky')
          end }
        end";
    folder.write("g.lua", game);
    folder.write("old.toml", "extends = './g.lua'\n[options]\nleft = -1");
    let compare = |bot: &str| {
        let command = format!("review g.lua --set right=-1 --against old.toml --bot {bot} --games 600 --seed 1 --json");
        folder.run(&command).json()["against"].clone()
    };
    let is_clear = |against: &Value| {
        let changes = against["changes"].as_array().unwrap();
        changes.iter().find(|change| change["measure"] == "`left` is used").unwrap()["clear"] == true
    };
    let by_bots_that_learn_nothing = compare("search:9");
    assert!(is_clear(&by_bots_that_learn_nothing), "{by_bots_that_learn_nothing}");
    let by_learners = compare("search:40");
    assert!(!is_clear(&by_learners), "{by_learners}");
    assert_has(&by_learners["in_doubt"].to_string(), "never wants `right`");
    assert!(!by_learners["new"].to_string().contains("never wants"), "{by_learners}");
}

#[test]
fn games_for_one_or_for_teams_and_games_with_secrets_are_reviewed() {
    let folder = Folder::with(
        "solo.lua",
        "define { name = 'solo', seats = { 'me' } }
        move { name = 'guess', args = { arg.number('n', 1, 3) }, apply = function(game, n)
          if n == game:roll(2) then game:win(game.mover, 'right') else game:tie('wrong') end
        end }",
    );
    for game in ["solo.lua", "hearts --max-turns 12", "stratego-ultimate --max-turns 12", "night-raid --max-turns 9"] {
        let said = folder.run(&format!("review {game} --bot search:2 --games 40 --seed 1 --html page.html")).ok();
        assert!(
            said.contains("bots' games") && !said.contains("NaN") && !folder.read("page.html").contains("NaN"),
            "{said}"
        );
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_what_is_known() {
    let folder = flaws();
    let mut command = folder.command("sh");
    let review = "review sound-plots.lua --bot search:4 --minutes 1000 --html page.html --json";
    command.args(["-c", &format!(r#"(sleep 3; kill -INT $$) & exec "$0" {review}"#), BINARY]);
    let report = Folder::finish(command, "").json();
    assert!(report["interrupted"] == true && report["games"].as_u64() > Some(0), "{report}");
    assert_has(&folder.read("page.html"), "A typical game");
}

#[test]
fn a_review_that_is_stopped_before_any_game_claims_nothing() {
    let folder = Folder::new();
    let said = folder.run("review triplezone --seconds 0.001 --html page.html").ok();
    assert!(!folder.read("page.html").contains("none to test"));
    assert!(said.contains("0 games (interrupted)") && !said.contains("sound"), "{said}");
}

#[cfg(unix)]
#[test]
fn it_shows_its_progress_on_a_terminal() {
    let folder = flaws();
    let mut terminal = crate::pty::Terminal::open(&folder, "", "review sound-plots.lua --bot search:4 --minutes 1000");
    assert_has(&terminal.wait_for("left"), "games");
    terminal.press("\x03");
}

#[test]
fn a_script_error_writes_a_scenario_and_bots_that_cannot_review_are_refused() {
    let rule = "rule { name = 'r',\n after = { any = function(game) assert(game:roll(30) > 1, 'unlucky') end } }";
    let folder = Folder::with("r.lua", rule);
    let said = folder.run("review tic-tac-toe --with r.lua --bot search:2").failure();
    let scenario = said.split('`').nth(1).unwrap().trim_start_matches("houserules ");
    assert_has(&folder.run(scenario).failure(), "r.lua:2: unlucky");
    assert_has(&folder.run("review tic-tac-toe --bot random").failure(), "search:2");
    assert_has(&folder.run("review tic-tac-toe --bot x=easy").failure(), "the same bot in every seat");
}
