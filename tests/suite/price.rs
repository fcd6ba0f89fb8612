use serde_json::Value;

use crate::support::*;

/// A seat has 2 tickets, 4 more for each `bundle`, and 1 more for each `ticket`. One ticket is drawn, and wins.
const RAFFLE: &str = r#"
define { name = "raffle", seats = { "ann", "bob", "cy" }, board = { size = "1x1" } }
special { name = "bundle", price = 1, free = true }
special { name = "ticket", price = 4, free = true }
special { name = "blank", price = 1, free = true }
move { name = "raffle", apply = function(game)
  local drum = {}
  for _, seat in ipairs(game.seats) do
    local function had(name) return seat:pile("specials"):count(name) + seat:pile("spent"):count(name) end
    for _ = 1, 2 + 4 * had("bundle") + had("ticket") do drum[#drum + 1] = seat end
  end
  game:win(drum[game:roll(#drum)], "the lucky ticket")
end }
"#;
const BY_LOT: &str = "price raffle.lua --bot random";

/// The true worths of `bundle`, `ticket` and `blank`, from every deal that there is.
fn true_worths() -> [(&'static str, f64); 3] {
    let hands: Vec<(f64, f64)> = (0..9).map(|hand| (f64::from(hand / 3), f64::from(hand % 3))).collect();
    let tickets = |(bundles, singles): (f64, f64)| 2.0 + 4.0 * bundles + singles;
    let chance = |own: (f64, f64)| {
        let rivals = hands.iter().flat_map(|&one| hands.iter().map(move |&other| tickets(one) + tickets(other)));
        rivals.map(|theirs| 100.0 * tickets(own) / (tickets(own) + theirs)).sum::<f64>() / 81.0
    };
    let mean = |gain: &dyn Fn(f64) -> f64| (gain(0.0) + gain(1.0) + gain(2.0)) / 3.0;
    [
        ("bundle", mean(&|singles| (chance((2.0, singles)) - chance((0.0, singles))) / 2.0)),
        ("ticket", mean(&|bundles| (chance((bundles, 2.0)) - chance((bundles, 0.0))) / 2.0)),
        ("blank", 0.0),
    ]
}

fn raffle() -> Folder {
    Folder::with("raffle.lua", RAFFLE)
}

/// A game that is drawn, except that each seat with a special move wins. With so many seats, they seldom all do.
fn drawn_but_for(special: &str) -> Folder {
    let game = r#"
        local seats = {}
        for index = 1, 12 do seats[index] = "seat" .. index end
        define { name = "g", seats = seats, board = { size = "1x1" } }
        move { name = "wait", apply = function(game)
          local is_won = false
          for _, seat in ipairs(game.seats) do
            if #seat:pile("spent"):items() + #seat:pile("specials"):items() > 0 then
              game:win(seat, "charmed")
              is_won = true
            end
          end
          if not is_won then game:tie("nothing happened") end
        end }"#;
    Folder::with("g.lua", format!("{game}\n{special}"))
}

fn number(report: &Value, special: &str, field: &str) -> f64 {
    report["specials"][special][field].as_f64().unwrap_or_else(|| panic!("no {field} of {special} in {report}"))
}

fn suggested(report: &Value) -> Vec<i64> {
    report["specials"].as_object().unwrap().values().map(|special| special["suggested"].as_i64().unwrap()).collect()
}

/// Text without the breaks that fit it to the screen.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn worths_are_unbiased_and_their_intervals_are_honest_when_play_stops_at_a_margin() {
    const RUNS: usize = 100;
    let folder = raffle();
    let reports: Vec<Value> =
        (0..RUNS).map(|seed| folder.run(&format!("{BY_LOT} --margin 4 --seed {seed} --json")).json()).collect();
    let mut covered = 0;
    for (special, truth) in true_worths() {
        let error = |report: &Value| number(report, special, "worth") - truth;
        let bias = reports.iter().map(error).sum::<f64>() / RUNS as f64;
        assert!(bias.abs() < 0.6, "{special} is worth {truth}, and is off by {bias}");
        assert!(reports.iter().all(|report| (3.0..=4.0).contains(&number(report, special, "margin"))));
        covered += reports.iter().filter(|report| error(report).abs() <= number(report, special, "margin")).count();
    }
    assert!((275..=295).contains(&covered), "{covered} of 300 intervals hold the truth");
}

#[test]
fn worths_do_not_move_with_the_prices_or_the_purse() {
    let worths = |game: &str, special: &str, flags: &str| {
        let report = raffle().run(&format!("price {game} --games 60 --check-games 0 --seed 1 --json {flags}")).json();
        ["worth", "margin", "played"].map(|field| number(&report, special, field))
    };
    // A searching bot imagines its rivals' baskets, and must not go by what they could have afforded.
    for (game, special) in
        [("raffle.lua --bot search:8", "bundle"), ("connect-four --with nuke --bot search:8", "nuke")]
    {
        let usual = worths(game, special, "");
        for flags in [&format!("--set prices.{special}=10"), &format!("--set prices.{special}=99"), "--set credits=0"] {
            assert_eq!(worths(game, special, flags), usual, "{game} {flags}");
        }
    }
}

#[test]
fn a_special_that_turns_every_draw_into_a_win_is_worth_100() {
    let folder = drawn_but_for("special { name = 'charm', limit = 1, free = true }");
    let report = folder.run("price g.lua --seed 1 --bot random --json").json();
    assert!(number(&report, "charm", "worth") > 99.0, "{report}");
    let playtest = folder.run("playtest g.lua --seed 1 --bot random --json").json();
    assert!(playtest["specials"]["charm"]["worth"]["points"].as_f64() > Some(99.0), "{playtest}");
}

#[test]
fn suggested_prices_follow_worth_and_keep_the_total() {
    let folder = raffle();
    assert_eq!(suggested(&folder.run(&format!("{BY_LOT} --margin 1 --seed 1 --json")).json()), [4, 1, 1]);
    let said = unwrapped(&folder.run(&format!("{BY_LOT} --margin 0.5 --seed 1")).ok());
    assert_has(&said, "points, about as much as four tickets. It costs 1; charge 4.");
    assert_has(&said, "which may be nothing. It costs 1; keep that.");
}

#[test]
fn with_only_the_other_prices_stand() {
    let folder = raffle();
    let report = folder.run(&format!("{BY_LOT} --only bundle --set prices.ticket=1 --margin 1 --seed 1 --json")).json();
    assert!(matches!(suggested(&report)[..], [6..=10, 1, 1]), "{report}");
    assert_has(&folder.run(&format!("{BY_LOT} --only bundel")).failure(), "bundle");
}

#[test]
fn with_only_no_other_margin_is_waited_for() {
    // With no second copy to go by, a margin takes more games.
    let folder = Folder::with("raffle.lua", RAFFLE.replace("\"blank\",", "\"blank\", limit = 1,"));
    let games =
        |flags: &str| folder.run(&format!("{BY_LOT} --seed 1 --json {flags}")).json()["games"].as_u64().unwrap();
    assert!(2 * games("--only ticket") < games(""));
}

#[test]
fn it_warns_of_a_special_that_decides_the_game_and_of_uneven_copies() {
    let folder = drawn_but_for("special { name = 'charm', free = true }");
    let said = unwrapped(&folder.run("price g.lua --seed 1 --bot random").ok());
    assert_has(&said, "charm decides the game: seats with none won 0% of their games, and seats with two won");
    assert_has(&said, "charm is worth much less as a second copy: about 0 points");
    let said = unwrapped(&raffle().run(&format!("{BY_LOT} --only ticket --margin 1 --seed 1")).ok());
    assert!(!said.contains("decides") && !said.contains("second copy"), "{said}");
}

#[test]
fn it_warns_of_a_special_that_was_seldom_played() {
    let folder = Folder::with("dud.lua", "special { name = 'dud', check = function() return 'never' end }");
    let command = "price tic-tac-toe --with dud.lua --bot random --games 100";
    assert_eq!(number(&folder.run(&format!("{command} --json")).json(), "dud", "played"), 0.0);
    assert_has(&unwrapped(&folder.run(command).ok()), "dud was seldom played, only 0% of its copies");
    assert_has(&unwrapped(&folder.run(&format!("{command} --max-turns 2")).ok()), "which makes every worth small");
}

#[test]
fn a_special_without_hints_is_found_to_decide_a_game_and_an_idle_one_to_be_worth_nothing() {
    let folder = Folder::with("idle.lua", "special { name = 'idle' }");
    let triplet = project("tests/scenarios/tactics/triplet.lua");
    let flags = format!("--with '{}' --with idle.lua --games 300 --check-games 0 --seed 1 --json", triplet.display());
    let report = folder.run(&format!("price strategio-quick {flags}")).json();
    assert_has(&report["specials"]["triplet"]["warnings"].to_string(), "triplet decides the game");
    assert!(number(&report, "idle", "worth").abs() < number(&report, "idle", "margin"), "{report}");
}

/// A `key` helps only a bot that sees a few moves ahead, and a `bribe` helps any.
const VAULT: &str = r#"
define { name = "vault", seats = { "ann", "bob" }, seat_vars = { clicks = 0, gold = 0 }, vars = { turns = 0 },
  evaluate = function(_, seat) return seat.vars.gold - seat.vars.clicks / 10 end,
  on = { turn_end = function(game)
    game.vars.turns = game.vars.turns + 1
    if game.vars.turns < 6 then return end
    local ann, bob = table.unpack(game.seats)
    local function luck(seat) return 3 * seat:pile("specials"):count("bribe") + 4 * seat.vars.gold end
    game:win(game:roll(20) <= 10 + luck(ann) - luck(bob) and ann or bob, "luck")
  end } }
special { name = "key", price = 2, limit = 1, check = function() return "it is only held" end }
special { name = "bribe", price = 1, check = function() return "it is only held" end }
special { name = "blank", price = 5, check = function() return "it is only held" end }
move { name = "wait", args = { arg.number("minutes", 1, 3) } }
move { name = "turn", apply = function(game)
  game.mover.vars.clicks = game.mover.vars.clicks + 1
  if game.mover.vars.clicks == 2 then game.mover.vars.gold = game.mover:pile("specials"):count("key") end
end }
"#;

#[test]
fn a_worth_that_depends_on_the_bot_changes_no_price() {
    let folder = Folder::with("vault.lua", VAULT);
    let command = "price vault.lua --bot search:1 --margin 5 --seed 1";
    let report = folder.run(&format!("{command} --json --write priced.toml")).json();
    let depends = |special: &str| report["specials"][special]["depends_on_bot"].as_bool().unwrap();
    assert!(depends("key") && !depends("bribe") && !depends("blank"), "{report}");
    assert_eq!(suggested(&report), [2, 5, 1]);
    let written: toml::Table = folder.read("priced.toml").parse().unwrap();
    assert!(written["worths"].get("key").is_none() && written["worths"].get("bribe").is_some());
    assert_has(&unwrapped(&folder.run(command).ok()), "The worth of key depends on who plays");
    assert_has(&unwrapped(&folder.run(&format!("{command} --check-games 0")).ok()), "no stronger bots have checked");
}

#[test]
fn shards_share_the_check() {
    let folder = Folder::with("vault.lua", VAULT);
    let flags = "price vault.lua --bot search:1 --games 100 --seed 1";
    for shard in 1..=3 {
        folder.write(&format!("{shard}.json"), folder.run(&format!("{flags} --shard {shard}/3")).ok());
    }
    let whole = folder.run(&format!("{flags} --json")).json();
    assert!(whole["check_games"] == 100 && folder.run("merge 2.json 3.json 1.json --json").json() == whole, "{whole}");
}

#[test]
fn threads_and_shards_do_not_change_the_prices() {
    let folder = raffle();
    let flags = format!("{BY_LOT} --seed 2");
    assert_eq!(folder.run(&format!("{flags} --jobs 1")).ok(), folder.run(&format!("{flags} --jobs 5")).ok());
    let flags = format!("{flags} --games 500");
    for shard in 1..=3 {
        folder.write(&format!("{shard}.json"), folder.run(&format!("{flags} --shard {shard}/3")).ok());
    }
    assert_eq!(folder.run("merge 2.json 3.json 1.json --json").ok(), folder.run(&format!("{flags} --json")).ok());
    folder.run("merge 2.json 3.json 1.json --write merged.toml").ok();
    folder.run(&format!("{flags} --write whole.toml")).ok();
    assert_eq!(folder.read("merged.toml"), folder.read("whole.toml"));

    assert_has(&folder.run(&format!("{BY_LOT} --seed 2 --shard 1/3")).err, "--games");
    folder.write("3.json", folder.run(&format!("{flags} --only ticket --shard 3/3")).ok());
    assert_has(&folder.run("merge 1.json 2.json 3.json").failure(), "another run of `price`");
    folder.write("3.json", folder.run("playtest raffle.lua --bot random --seed 2 --shard 3/3").ok());
    assert_has(&folder.run("merge 1.json 2.json 3.json").failure(), "cannot be merged");
}

#[test]
fn the_written_variant_has_the_prices_and_the_worths() {
    let folder = raffle();
    let flags = "--set credits=7 --set prices.blank=2 --with reverser --seed 1 --margin 2 --json";
    let report = folder.run(&format!("{BY_LOT} {flags} --write house/fair.toml")).json();
    let written: toml::Table = folder.read("house/fair.toml").parse().unwrap();
    for special in ["bundle", "ticket", "blank", "reverser"] {
        assert_eq!(written["prices"][special].as_integer(), report["specials"][special]["suggested"].as_i64());
        assert!((written["worths"][special].as_float().unwrap() - number(&report, special, "worth")).abs() < 0.06);
    }
    let price = &report["specials"]["bundle"]["suggested"];
    folder.scenario(&format!("play house/fair.toml\nbuy bundle\nrefuse buy bundle : bundle costs {price}"));

    let again = "price house/fair.toml --bot random --write house/fair.toml";
    assert_has(&folder.run(again).failure(), "cannot replace it");
    folder.write("mine.toml", "extends = 'gomoku'");
    assert_has(&folder.run(&format!("{BY_LOT} --write mine.toml")).failure(), "--force");
    assert_eq!(folder.read("mine.toml"), "extends = 'gomoku'");
}

#[test]
fn a_worth_that_the_report_does_not_print_is_not_written() {
    let folder = raffle();
    let said = folder.run(&format!("{BY_LOT} --seed 1 --games 12 --write few.toml")).ok();
    assert_has(&said, "too few games");
    let written: toml::Table = folder.read("few.toml").parse().unwrap();
    assert_eq!(written["worths"], toml::Table::new().into());
    folder.scenario("play few.toml\nbuy bundle");
}

#[test]
fn json_claims_no_more_than_the_games_that_bots_repeat_show() {
    let game = "define { name = 'g', seats = { 'ann', 'bob' } }
        special { name = 'charm', price = 1, apply = function() end }
        move { name = 'lose', apply = function(game) game:win(game.mover.next, 'gave up') end }
        move { name = 'settle', apply = function(game)
          local ann, bob = table.unpack(game.seats)
          game:win(bob:pile('specials'):count('charm') > 0 and bob or ann, 'settled')
        end }";
    let folder = Folder::with("g.lua", game);
    // The run still ends by itself, though more games would never narrow the margin.
    let priced = folder.run("price g.lua --seed 1 --json").json();
    assert!(priced["distinct"].as_u64() < Some(30) && priced["games"].as_u64() < Some(1000), "{priced}");
    assert!(priced["specials"]["charm"]["margin"].as_f64() > Some(9.0), "{priced}");
    let tested = folder.run("playtest g.lua --bot search:5 --games 300 --seed 1 --json").json();
    assert!(tested["specials"]["charm"]["worth"]["margin"].as_f64() > Some(9.0), "{}", tested["specials"]);
}

#[test]
fn the_page_plots_worth_against_price() {
    let folder = raffle();
    folder.run(&format!("{BY_LOT} --seed 1 --html prices.html")).ok();
    let page = folder.read("prices.html");
    let plot = page.split("<svg").nth(1).unwrap();
    for label in &["price, in credits", "bundle", "ticket", "blank"] {
        assert_has(plot, label);
    }
}

#[test]
fn a_cap_ends_the_run_and_the_report_says_so() {
    let folder = raffle();
    let capped = folder.run(&format!("{BY_LOT} --margin 0.001 --seconds 2 --json")).json();
    assert!(capped["interrupted"] == true && number(&capped, "bundle", "margin") > 0.001, "{capped}");
    let said = unwrapped(&folder.run(&format!("{BY_LOT} --margin 1 --games 50")).ok());
    assert_has(&said, "50 games");
    assert_has(&said, "the games ended before every margin was down to 1");
    assert_has(&folder.run(&format!("{BY_LOT} --games 3")).ok(), "too few games");
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_worths_so_far() {
    let folder = raffle();
    let mut command = folder.command("sh");
    command.args(["-c", &format!(r#"(sleep 3; kill -INT $$) & exec "$0" {BY_LOT} --margin 0.001 --json"#), BINARY]);
    let report = Folder::finish(command, "").json();
    assert!(report["interrupted"] == true && number(&report, "bundle", "worth") > 0.0, "{report}");
}

#[test]
fn bad_flags_are_refused_by_name() {
    let folder = raffle();
    assert_has(&folder.run("price gomoku").failure(), "no special moves to price");
    assert_has(&folder.run(&format!("{BY_LOT} --write fair.txt")).failure(), ".toml");
    for flag in ["--margin 0", "--margin nan", "--seconds 0", "--games 0"] {
        let ran = folder.run(&format!("{BY_LOT} {flag}"));
        assert!(ran.status == 2 && ran.err.contains(flag.split(' ').next().unwrap()), "{flag}: {}", ran.err);
    }
}

#[test]
fn a_script_error_in_a_dealt_game_writes_a_scenario_that_shows_it() {
    let folder = Folder::with("s.lua", "special { name = 's',\n apply = function() error('oops') end }");
    let said = folder.run("price tic-tac-toe --with s.lua --bot random").failure();
    let scenario = said.split('`').nth(1).unwrap().trim_start_matches("houserules ");
    assert_has(&folder.run(scenario).failure(), "s.lua:2: oops");
}

#[test]
fn bots_favour_worth_for_the_credit_and_vary_their_baskets() {
    let folder = raffle();
    let bought = |worths: &str| {
        folder.write("v.toml", format!("extends = './raffle.lua'\n[worths]\n{worths}"));
        let report = folder.run("playtest v.toml --bot search:2 --games 200 --trials 0 --seed 1 --json").json();
        ["bundle", "ticket", "blank"].map(|special| number(&report, special, "bought"))
    };
    let [bundles, tickets, blanks] = bought("bundle = 4\nticket = 6\nblank = 0");
    assert!(bundles > 5.0 * tickets.max(blanks) && tickets.min(blanks) > 0.0, "{bundles} {tickets} {blanks}");
    let [bundles, _, blanks] = bought("bundle = -20\nticket = 6\nblank = 9");
    assert!(bundles == 0.0 && blanks > 0.0);
    let [bundles, _, blanks] = bought("");
    assert!((bundles / blanks - 1.0).abs() < 0.15, "{bundles} {blanks}");
}

#[test]
fn a_wrong_worth_is_refused_with_its_line() {
    let folder = raffle();
    for (line, cause) in [("bundel = 3", "bundle"), ("bundle = 'lots'", "number"), ("bundle = 101", "100")] {
        folder.write("v.toml", format!("extends = './raffle.lua'\n[worths]\n{line}"));
        let said = folder.run("play v.toml").failure();
        assert!(said.contains("v.toml:3") && said.contains(cause), "{said}");
    }
}

#[test]
fn every_bundled_variant_with_a_shop_has_worths() {
    for file in files_below(&project("variants"), "toml") {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let ran = Folder::new().run(&format!("price {name} --bot random --games 1 --max-turns 1 --json"));
        if ran.out.contains("no special moves to price") {
            continue;
        }
        let variant: toml::Table = source(&file).parse().unwrap();
        for special in ran.json()["specials"].as_object().unwrap().keys() {
            assert!(variant.get("worths").is_some_and(|worths| worths.get(special).is_some()), "{name}: {special}");
        }
    }
}
