use serde_json::json;

use crate::support::*;

/// For a test that has only a few moves to choose from. Guessing is right with every seed once in 256 times at most.
const SEEDS: std::ops::RangeInclusive<u32> = 1..=8;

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
fn in_tri_tactics_it_sets_no_army_at_sea_and_no_ship_on_land() {
    let mut table = Table::playing("tri-tactics --bot red=search:1 --seed 1");
    table.ask("as referee");
    let count = |tag: &str, terrain: &str| {
        format!(
            "local n = 0 for _, piece in ipairs(game:pieces(game:seat('red'), '{tag}')) do \
             if piece.cell.terrain == '{terrain}' then n = n + 1 end end return n"
        )
    };
    assert_eq!(table.value(&count("land-piece", "sea")), "0");
    assert_eq!(table.value(&count("ship", "land")), "0");
    assert_ne!(table.value(&count("ship", "sea")), "0");
}

#[test]
fn a_hint_has_a_rating_and_a_next_best() {
    let mut table = Table::playing("tic-tac-toe --seed 1");
    let answer = table.ask("a1\nb2\nc3\nb1\nb3\nhint 2000");
    assert_eq!((&answer["move"], &answer["rating"], &answer["sure"]), (&json!("place a3"), &json!(50), &json!(true)));
    assert_eq!(answer["next_best"]["rating"], 0);
    assert_has(&table.refusal("expect hint 50 place c3"), "place a3");
    assert_has(&table.refusal("expect hint 50 plaec a3"), "place");
}

#[test]
fn a_budget_of_work_gives_the_same_answer_in_every_run() {
    let hint = || Folder::new().ask("play strategio-small --seed 1", "turn black play\nput f6 red circle\nhint").pop();
    assert_eq!(hint(), hint());
}

#[test]
fn the_levels_play_and_a_variants_simulations_set_the_budget() {
    let folder = Folder::with("brief.toml", "extends = 'strategio-small'\nsimulations = 7\n");
    let lines = "turn black play\nput f6 red circle\nhint\nhint normal\nhint 7\nhint hard\nhint 28\nhint easy";
    let answers = folder.ask("play brief.toml --seed 1", lines);
    let [.., plain, normal, seven, hard, four_times, easy] = &answers[..] else { panic!("{answers:?}") };
    assert_eq!((plain, normal, hard), (seven, seven, four_times));
    assert_eq!(easy["ok"], true);
}

#[test]
fn each_level_thinks_four_times_as_long_as_the_one_below() {
    let folder = Folder::with("brief.toml", "extends = 'strategio-small'\nsimulations = 32\n");
    let hint = |level: &str| {
        folder.ask("play brief.toml --seed 1", &format!("turn black play\nput f6 red circle\nhint {level}")).pop()
    };
    for (level, same) in
        [("level:1", "easy"), ("level:3", "6"), ("level:4", "8"), ("Level:5", "32"), ("level:6", "128")]
    {
        assert_eq!(hint(level), hint(same), "{level}");
    }
    assert_ne!(hint("level:4"), hint("level:6"));
}

#[test]
fn a_numbered_level_is_saved_and_a_wrong_number_is_refused() {
    let folder = Folder::new();
    folder.feed("play tic-tac-toe --bot o=level:2", "b2\nsave g.save").ok();
    assert_has(&folder.feed("load g.save", "bot").ok(), "o is played by the bot `level:2`");
    for line in ["bot o level:7", "bot o level:0", "hint level:high"] {
        assert_has(&folder.feed("play tic-tac-toe", line).failure(), "the levels go from 1 to 6");
    }
}

#[test]
fn it_accepts_a_draw_only_when_it_sees_no_way_to_win() {
    for seed in SEEDS {
        let result = |moves: &str| {
            let mut table = Table::playing(&format!("tic-tac-toe --bot o=search:3000 --seed {seed}"));
            table.ask(&format!("{moves}\nshow"))["state"]["result"].take()
        };
        assert_eq!(result("put b2 x stone\nput a1 o stone\noffer-draw\nc3")["winners"], json!([]));
        assert_eq!(result("put b2 o stone\nput a1 o stone\noffer-draw\na2")["winners"], json!(["o"]));
    }
}

/// Red guesses under which of blue's two cups the pea is.
const CUPS: &str = "
define { name = 'cups', seats = { 'red', 'blue' }, board = { size = '2x1' },
  setup = function(game)
    game:put(game:cell('a1'), game.seats[2], 'pea')
    game:put(game:cell('b1'), game.seats[2], 'air')
  end,
  likely = function(game, piece) return piece.cell.name == 'b1' and { pea = WEIGHT } end }
piece { name = 'pea', count = 1, hidden = true }
piece { name = 'air', count = 1, hidden = true }
move { name = 'guess', args = { arg.cell('cup'):enemy() },
  apply = function(game, cup) game:win(cup.piece.kind == 'pea' and game.mover or game.mover.next, 'guessed') end }";

#[test]
fn a_game_weights_the_deals() {
    let hint = |weight, seed| {
        let folder = Folder::with("cups.lua", CUPS.replace("WEIGHT", weight));
        folder.ask(&format!("play cups.lua --seed {seed}"), "hint 200").pop().unwrap()
    };
    for seed in SEEDS {
        assert_eq!(hint("9", seed)["move"], "guess b1");
        assert_eq!(hint("0.1", seed)["move"], "guess a1");
    }
    assert_has(&hint("-1", 1)["error"].to_string(), "`likely` must return weights");
}

#[test]
fn a_move_that_no_hint_lists_is_still_found() {
    let folder = Folder::with(
        "g.lua",
        "define { name = 'g', seats = { 'a', 'b' }, board = { size = '1x1' }, seat_vars = { points = 0 },
           evaluate = function(_, seat) return seat.vars.points / 10 end,
           promising = function() return { { 'take', 1 } } end }
         move { name = 'take', args = { arg.number('n', 1, 5) },
           apply = function(game, n) game.mover.vars.points = game.mover.vars.points + n end }",
    );
    for seed in SEEDS {
        let answer = folder.ask(&format!("play g.lua --seed {seed}"), "hint 300").pop().unwrap();
        assert_eq!(answer["move"], "take 5");
    }
}

#[test]
fn it_passes_over_a_failing_move_only_if_the_hints_leave_it_out() {
    let hint = |listed: &str| {
        let game = format!(
            "define {{ name = 'g', seats = {{ 'a', 'b' }}, board = {{ size = '1x1' }},
               evaluate = function() return 0 end, promising = function() return {{ {{ '{listed}' }} }} end }}
             move {{ name = 'wait' }}
             move {{ name = 'fall', apply = function() error('not ready') end }}"
        );
        Folder::with("g.lua", game).ask("play g.lua", "hint 20").pop().unwrap()
    };
    assert_eq!(hint("wait")["move"], "wait");
    assert_has(&hint("fall")["error"].to_string(), "not ready");
}

#[test]
fn a_bot_does_not_gamble_where_an_ordinary_move_is_sure_to_save_it() {
    let game = r#"
        define { name = "g", seats = { "ann", "bob" }, board = { size = "1x1" }, vars = { safe = false, gain = 0 },
          evaluate = function(game, seat) return seat.name == "ann" and game.vars.gain or 0 end }
        move { name = "guard", apply = function(game) game.vars.safe = true end }
        move { name = "strike", apply = function(game)
          if game.mover.name == "bob" and not game.vars.safe then game:win(game.mover, "struck") end
        end }
        special { name = "gamble", apply = function(game)
          if game:coin() == "heads" then game.vars.safe, game.vars.gain = true, 1 end
        end }
    "#;
    let folder = Folder::with("g.lua", game);
    for seed in 0..30 {
        let said = folder.feed(&format!("play g.lua --seed {seed}"), "buy gamble\nready\nready\nhint 3\n").ok();
        assert_has(&said, "try: guard");
    }
}

#[test]
fn in_an_auction_it_bids_by_what_a_lot_is_worth() {
    for seed in SEEDS {
        let bid = |nuke: u32, smiley: u32| -> u32 {
            let variant = format!(
                "extends = 'strategio-basic'\nwith = ['nuke', 'smiley', 'auction']\n[worths]\nnuke = {nuke}\nsmiley = {smiley}"
            );
            let answers = Folder::with("sale.toml", variant).ask(&format!("play sale.toml --seed {seed}"), "hint 1");
            answers.last().unwrap()["move"].as_str().unwrap().strip_prefix("bid ").unwrap().parse().unwrap()
        };
        assert_eq!(bid(9, 1), 10);
        assert!(bid(1, 19) <= 2);
    }
}

#[test]
fn it_goes_on_with_a_line_that_it_has_made_safe() {
    let line = "put j10 black circle\nput k10 black circle\nput c3 red circle\nput r17 blue circle";
    let guards = "put l11 black square\nput m9 black square\nput j9 black cross\nput j11 black square";
    let mut table = Table::playing("strategio-quick --seed 1");
    let answer = table.ask(&format!("turn black play\n{line}\n{guards}\nhint 400"));
    assert!(["i10", "l10", "m10"].iter().any(|cell| answer["move"] == format!("circle {cell}")), "{answer}");
}
