//! When players change seats, people, bots and links go with them.

use crate::hosted::*;
use crate::support::*;

#[test]
fn a_bot_moves_to_the_other_seat_and_back_again_on_undo() {
    let mut table = Table::playing("gomoku --with pie --bot black=random --seed 1");
    let stones = |table: &mut Table| table.ask("show")["state"]["pieces"].as_array().unwrap().len();
    table.ask("swap-seats");
    assert_eq!(stones(&mut table), 2, "the bot has played white's first stone");
    let state = table.ask("show")["state"].take();
    assert_eq!((&state["to_move"], &state["began_as"]["black"]), (&"black".into(), &"white".into()));
    table.ask("undo");
    assert_eq!(stones(&mut table), 1);
    assert_eq!(table.ask("show")["state"]["to_move"], "white");
}

#[test]
fn a_save_keeps_who_sits_where() {
    let folder = Folder::new();
    folder.feed("play gomoku --with pie --bot black=random --seed 1", "swap-seats\nsave g.save").ok();
    let answers = folder.ask("load g.save", "a1\nshow");
    assert_eq!(answers[1]["state"]["to_move"], "black");
    assert_eq!(answers[1]["state"]["pieces"].as_array().unwrap().len(), 4);
}

#[test]
fn a_link_stays_with_its_player() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe --with pie");
    let mut first = host.guest("x");
    let mut second = host.guest("o");
    first.ask("b2");
    second.ask("swap-seats");
    assert_eq!((&first.state()["viewer"], &second.state()["viewer"]), (&"o".into(), &"x".into()));
    second.refusal("a1");
    first.ask("a1");
    host.quit();

    let host = Host::run(&folder, "resume --port 0");
    assert_eq!(host.guest("o").state()["viewer"], "x");
    host.guest("o").ask("c3");
}

#[test]
fn a_playtest_counts_a_win_for_the_player_and_not_for_the_seat() {
    let game = "define { name = 'lopsided', seats = { 'a', 'b' } }
      move { name = 'wait', apply = function(game) if game.turn > 2 then game:win(game.seats[1]) end end }";
    let folder = Folder::with("g.lua", game);
    let wins = |with| folder.run(&format!("playtest g.lua {with} --games 10 --trials 0 --json")).json()["wins"].take();
    assert_eq!(wins("")["a"], 10);
    assert_eq!(wins("--with pie")["b"], 10);
}
