//! `balance`, mostly on a race of dice whose fair handicap is known.

use serde_json::{Value, json};

use crate::support::*;

const RACE: &str = "balance race.lua --bot random";

/// A game of one move, which the first seat wins or draws by the chances in percent that some Lua gives.
fn lottery(options: &str, wins: &str, draws: &str) -> Folder {
    let game = format!(
        "define {{ name = 'g', seats = {{ 'ann', 'bob' }}, options = {{ {options} }} }}
        move {{ name = 'go', apply = function(game)
          local options = game.options
          if game:roll(100) <= {draws} then return game:tie('dull') end
          game:win(game.seats[game:roll(100) <= {wins} and 1 or 2], 'luck')
        end }}"
    );
    Folder::with("g.lua", game)
}

fn balanced(folder: &Folder, flags: &str) -> Value {
    folder.run(&format!("balance g.lua --bot random --seed 1 --json {flags}")).json()
}

#[test]
fn the_known_handicap_of_a_race_is_found_on_every_seed() {
    let folder = flaws();
    for seed in 1..=10 {
        let report = folder.run(&format!("{RACE} --vary start=0..30 --games 8000 --seed {seed} --json")).json();
        assert!(report["best"] == json!({ "start": 7 }) && report["fair"] == true, "{report}");
    }
}

#[test]
fn most_games_go_where_they_tell_most() {
    let report = flaws().run(&format!("{RACE} --vary start=0..100 --games 4000 --seed 1 --json")).json();
    let tried = report["tried"].as_array().unwrap();
    let games_within = |distance: i64| {
        let near = tried.iter().filter(|own| (own["setting"]["start"].as_i64().unwrap() - 7).abs() <= distance);
        near.map(|own| own["games"].as_u64().unwrap()).sum::<u64>()
    };
    assert!(2 * games_within(2) > games_within(100), "{report}");
}

#[test]
fn the_confirmed_figure_is_not_the_luck_of_the_search() {
    // Every setting is as unfair as the others, so the search can only choose a lucky one.
    let folder = lottery("idle = 0", "60", "0");
    let score = |seed: u64| {
        let report =
            folder.run(&format!("balance g.lua --bot random --vary idle=1..40 --games 600 --seed {seed} --json"));
        report.json()["confirmation"]["scores"]["ann"]["percent"].as_f64().unwrap()
    };
    let mean = (1..=30).map(score).sum::<f64>() / 30.0;
    assert!((mean - 60.0).abs() < 2.0, "{mean}");
}

#[test]
fn several_options_of_any_type_are_varied_together() {
    let wins = "(options.mode == 'calm' and 30 or 90) + 10 * options.edge + (options.extra and 10 or 0)";
    let folder = lottery("mode = 'wild', edge = 0.0, extra = false", wins, "0");
    let report = balanced(&folder, "--vary mode=wild,calm --vary edge=-1..1:0.5 --vary extra=true,false --games 8000");
    assert_eq!(report["best"], json!({ "mode": "calm", "edge": 1.0, "extra": true }));
}

#[test]
fn a_setting_is_not_judged_by_its_neighbours_where_odd_and_even_differ() {
    let folder = lottery("n = 0", "(options.n == 11 and 50 or options.n % 2 * 80 + 10)", "0");
    assert_eq!(balanced(&folder, "--vary n=1..16 --games 4000")["best"], json!({ "n": 11 }));
}

#[test]
fn a_setting_that_is_even_only_by_its_draws_is_passed_over() {
    let folder = lottery("n = 0", "({ 50, 54, 80 })[options.n]", "({ 70, 0, 0 })[options.n]");
    let report = balanced(&folder, "--vary n=1..3 --games 4000");
    assert!(report["best"] == json!({ "n": 2 }) && report["fair"] == true, "{report}");
    let report = balanced(&folder, "--vary n=1 --games 1000");
    assert!(report["fair"] == false && report["verdict"].to_string().contains("no winner"), "{report}");
}

#[test]
fn it_says_when_no_setting_is_fair_and_when_it_cannot_tell() {
    let folder = flaws();
    let report = folder.run(&format!("{RACE} --vary start=0..3 --games 3000 --seed 1 --json")).json();
    assert!(report["best"] == json!({ "start": 3 }) && report["fair"] == false, "{report}");
    assert_has(&report["verdict"].to_string(), "No setting is fair.");
    assert_has(&report["verdict"].to_string(), "try a wider one");
    assert_has(&folder.run(&format!("{RACE} --vary start=7 --games 20 --seed 1")).ok(), "too few");
}

#[cfg(unix)]
#[test]
fn a_file_that_is_edited_during_a_run_is_not_read_again() {
    let folder = flaws();
    let command =
        "balance race.lua --bot search:2 --vary start=0..14 --games 12000 --seed 1 >report | cat; printf ended";
    let mut terminal = crate::pty::Terminal::open(&folder, "", command);
    terminal.wait_for("left");
    folder.write("race.lua", "this is no longer Lua");
    terminal.wait_for("ended");
    assert_has(&folder.read("report"), "The fairest setting");
}

#[test]
fn a_handicap_in_credits_and_a_price_are_varied_and_written() {
    let game = "define { name = 'g', seats = { 'ann', 'bob' } }
        special { name = 'ticket', price = 1, free = true, check = function() return 'it is only held' end }
        move { name = 'draw-lots', apply = function(game)
          local ann, bob = table.unpack(game.seats)
          local tickets = bob:pile('specials'):count('ticket')
          game:win(game:roll(3 + tickets) <= tickets and bob or ann, 'luck')
        end }";
    let folder = Folder::with("g.lua", game);
    let flags = "--bot search:1 --set credits=0 --vary credits.bob=5,9 --vary prices.ticket=3,5 --games 2000 --seed 1";
    let report = folder.run(&format!("balance g.lua {flags} --json --write house/fair.toml --html fair.html")).json();
    assert_eq!(report["best"], json!({ "credits.bob": 9, "prices.ticket": 3 }));
    folder.scenario(
        "play house/fair.toml\nrefuse buy ticket\nready\nbuy ticket ticket ticket\nrefuse buy ticket : costs 3",
    );
    let plots = folder.read("fair.html");
    assert!(plots.matches("<svg").count() == 3 && plots.contains("prices.ticket"), "{plots}");
}

#[test]
fn threads_do_not_change_the_report() {
    let folder = flaws();
    let flags =
        "balance sound-plots.lua --with ./dominant.lua --vary credits.ann=4..7 --bot search:3 --minutes 0.02 --seed 1";
    assert_eq!(folder.run(&format!("{flags} --jobs 1")).ok(), folder.run(&format!("{flags} --jobs 3")).ok());
}

#[test]
fn a_run_that_is_stopped_reports_its_best_so_far() {
    let report = flaws().run(&format!("{RACE} --vary start=0..15 --minutes 1000 --seconds 2 --json")).json();
    assert!(report["interrupted"] == true && report["best"].is_object() && report["fair"] == false, "{report}");
}

#[test]
fn wrong_settings_are_refused_before_any_play() {
    let folder = flaws();
    assert_has(&folder.run(&format!("{RACE} --vary strat=0..3")).failure(), "did you mean `start`");
    assert_has(&folder.run("balance strategio-small --vary players=2..4").failure(), "other seats");
    assert_has(&folder.run("balance tic-tac-toe --vary line=0..3").failure(), "line=0");
    for (flags, cause) in
        [("start=3..1", "lower"), ("start", "KEY=LOW..HIGH"), ("start=1 --seed 1 --shard 1/2", "--sweep")]
    {
        let ran = folder.run(&format!("{RACE} --vary {flags}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{flags}: {}", ran.err);
    }
}
