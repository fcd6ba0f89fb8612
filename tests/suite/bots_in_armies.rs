//! The bot in games of hidden armies that give it no hints.

use crate::support::*;

const SEEDS: std::ops::RangeInclusive<u32> = 1..=4;

/// `TURNED` is 1 where the higher rank wins, and -1 where it loses. A page that reaches its far row wins the game.
const BANDS: &str = "
require 'lib.fights'
define { name = 'bands', seats = { 'red', 'blue' }, board = { size = '7x7' },
  setup = function(game)
    for column, kind in ipairs { 'giant', 'knight', 'page' } do
      game:put(game:cell(column, 1), game.seats[1], kind)
      game:put(game:cell(column, 7), game.seats[2], kind)
    end
  end,
  on = { enter = function(game, piece, cell)
    if piece:is('page') and cell.name == 'g7' and piece.owner.name == 'red' then game:win(piece.owner, 'home') end
  end },
  wrap = { strength = function(_, inner, piece) return TURNED * inner(piece) end } }
for rank, name in ipairs { 'page', 'knight', 'giant' } do
  piece { name = name, rank = rank, count = 1, hidden = true, moves = { step('orthogonal'):capturing() } }
end
move { name = 'move', args = { arg.cell('from'):mine(), arg.cell('to'):reached_from('from') },
  apply = function(game, from, to) game:travel(from.piece, to) end }";

fn assert_hint(turned: i32, setup: &str, wanted: &str) {
    let folder = Folder::with("bands.lua", BANDS.replace("TURNED", &turned.to_string()));
    for seed in SEEDS {
        let answers = folder.ask(&format!("play bands.lua --seed {seed}"), &format!("clear all\n{setup}\nhint 20"));
        assert_eq!(answers.last().unwrap()["move"], wanted, "{answers:?}");
    }
}

const SHOW_ALL: &str = "lua for _, piece in ipairs(game:pieces()) do piece:reveal() end";

#[test]
fn it_finds_out_who_wins_a_fight_by_the_rules_that_are_loaded() {
    let setup = format!("put d4 red knight\nput d5 blue giant\nput d3 blue page\n{SHOW_ALL}\nturn red play");
    assert_hint(1, &setup, "move d4 d3");
    assert_hint(-1, &setup, "move d4 d5");
}

#[test]
fn it_takes_a_piece_that_comes_up_to_a_known_one_for_the_stronger() {
    let known = format!("put d4 red knight\nput a7 blue knight\n{SHOW_ALL}");
    let from_the_east = format!("{known}\nput c4 blue page\nput f4 blue giant\nturn blue play\nmove f4 e4");
    let from_the_west = format!("{known}\nput e4 blue page\nput b4 blue giant\nturn blue play\nmove b4 c4");
    assert_hint(1, &from_the_east, "move d4 c4");
    assert_hint(1, &from_the_west, "move d4 e4");
}

#[test]
fn it_marches_on_an_objective_that_only_a_script_knows() {
    assert_hint(1, "put b7 red page\nput g1 red giant\nput a1 blue page\nturn red play", "move b7 c7");
}

#[test]
fn the_library_of_hints_for_armies_still_guides_it() {
    let rule = "local hunting = require 'lib.hunting'
      rule { name = 'hunt', evaluate = hunting.material,
        promising = function(game) return hunting.promising(game, hunting.sort_moves(game)) end }";
    let line = "playtest stratego-duel --with ./hunt.lua --bot all=random --bot red=search:1 --rotate --games 6 \
                --trials 0 --seed 1 --json";
    let report = Folder::with("hunt.lua", rule).run(line).json();
    assert!(report["wins_by_bot"]["search:1"].as_u64() >= Some(5), "{report}");
}
