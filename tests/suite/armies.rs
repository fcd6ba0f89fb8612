//! Setting up an army: second thoughts, layouts as players write them, and saving one.

use crate::support::*;

fn army(table: &mut Table) -> serde_json::Value {
    let mut state = table.ask("show")["state"].take();
    serde_json::json!([state["pieces"].take(), state["marks"].take(), state["board"]["walls"].take()])
}

/// The army that a layout gives in Barrage, or else the error.
fn deployed(layout: &str) -> Result<serde_json::Value, String> {
    let folder = Folder::with("l.txt", layout);
    let mut table = Table::playing("stratego-barrage");
    table.0.run(&format!("deploy {}", folder.path("l.txt").display())).map_err(|error| error.to_string())?;
    Ok(army(&mut table))
}

#[test]
fn layouts_are_read_as_players_write_them() {
    let spaced =
        deployed("2 . . B . . 9 . . 2\n. 10 . . . . . . S .\n. . . 3 . . . . . .\nF . . . . . . . . .").unwrap();
    for layout in [
        "2..B..9..2\n.10......S.\n...3......\nF.........",
        "2..b..9..2\r\n\r\n.M......1.\r\n...3......\r\nf.........\r\n",
        "9..B..2..9\n.1......S.\n...8......\nF.........",
        "9 . . B . . 2 . . 9\n.,1,.,.,.,.,.,.,spy,.\n...8. .....\nF.........",
    ] {
        assert_eq!(deployed(layout).as_ref(), Ok(&spaced), "{layout}");
    }
}

#[test]
fn a_miscounted_layout_is_told_which_numbering_it_was_read_in() {
    let old = deployed("9..B..2..8\n.1......S.\n...8......\nF.........").unwrap_err();
    assert!(
        old.contains("miner: 2 drawn, 1 to place") && old.contains("old numbering, in which 1 is the marshal"),
        "{old}"
    );
    assert_has(&deployed("2..B..9..3\n.10......S.\n...3......\nF.........").unwrap_err(), "in which 10 is the marshal");
    assert_has(&deployed("2..B..9.2\n.10......S.\n...3......\nF.........").unwrap_err(), "this row has 9 cells");
    let folder = Folder::with("l.txt", "1.........\n..........\n..........\n.........F");
    folder.write(
        "v.toml",
        "extends = 'stratego'\nboard.regions.red.home = 'a4 j1'\narmy = { marshal = 1, spy = 1, flag = 1 }",
    );
    assert_has(&folder.feed("play v.toml", "deploy l.txt").failure(), "fits both");
}

#[test]
fn every_game_with_a_setup_has_an_example_for_every_seat_and_saves_layouts() {
    let folder = Folder::new();
    let mut tried = 0;
    for name in variant_names() {
        let file = folder.path("mine.txt").display().to_string();
        let mut table = Table::playing(&format!("{name} --seed 1"));
        if table.0.run("help deploy").is_err() {
            continue;
        }
        while table.ask("show")["state"]["phase"] == "shop" {
            table.ask("ready");
        }
        while table.ask("show")["state"]["phase"] == "setup" {
            table.ask("deploy random");
            let first = army(&mut table);
            table.ask(&format!("export {file}\ndeploy again"));
            assert_ne!(army(&mut table), first, "{name}");
            table.ask(&format!("lift all\ndeploy {file}"));
            assert_eq!(army(&mut table), first, "{name}");
            table.ask("lift all\ndeploy example");
            _ = table.0.run("scatter");
            table.ask("ready");
            tried += 1;
        }
        assert!(table.ask("show")["state"]["result"].is_null(), "{name}");
    }
    assert!(tried > 40, "{tried}");
}

#[test]
fn a_layout_is_saved_after_play_has_begun_but_not_over_other_work() {
    let folder = Folder::with("notes.txt", "my own notes");
    let game = "play stratego --seed 1 --bot blue=random";
    folder.feed(game, "deploy example\nready\na3 a4\nexport mine.txt").ok();
    folder.feed(game, "deploy mine\nexpect a3 red scout\nexpect b1 red flag").ok();
    assert_has(&folder.feed(game, "deploy example\nexport notes.txt").failure(), "--force");
    assert_has(&folder.feed("play chess", "export other.txt").failure(), "no layout");
}

#[test]
fn a_sensible_army_is_the_games_own_bots() {
    for seed in 1..=5 {
        let mut table = Table::playing(&format!("stratego-classic --seed {seed}"));
        table.ask("place spy e4\ndeploy sensible\nexpect e4 red spy\nexpect pile red.army\nexpect phase setup");
        assert_eq!(table.value("game:pieces(game.mover, 'flag')[1].cell.row"), "1");
        let first = army(&mut table);
        table.ask("deploy sensible");
        assert_ne!(army(&mut table), first);
    }
    let mut table = Table::playing("tri-tactics --seed 1");
    table.ask("deploy sensible");
    let ashore = "for _, ship in ipairs(game:pieces(game.mover, 'ship')) do assert(ship.cell.terrain ~= 'land') end";
    table.ask(&format!("lua {ashore}"));
}

#[test]
fn what_says_yields_makes_way_for_a_users_own() {
    let rule = "rule { name = 'own', options = { first = 7 } }
      move { name = 'lift', phase = { 'play' }, apply = function(game) game:say('up it goes') end }
      move { name = 'bottle', apply = function(game) game:say('a message') end }";
    let folder = Folder::with("own.lua", rule);
    folder.write("again", "F 10 9 3 2 2 S B . .\n..........\n..........\n..........");
    folder.scenario(
        "play stratego-barrage --with ./own.lua\ndeploy again\nexpect a4 red flag\nrefuse lift a4\nshift a4 a1\nready
         deploy random\nready\nlift\nexpect said up it goes\nbott\nexpect said a message
         play strategio-basic --with ./own.lua\nlua assert(game.options.first == 7)\nexpect turn black",
    );
    assert_has(&folder.feed("play stratego", "sh").ok(), "red to move");
}

#[test]
fn a_shortcuts_bot_may_leave_out_a_default_as_a_seated_one_may() {
    let game = "define { name = 'pegs', seats = { 'a', 'b' }, board = { size = '3x3' } }
      piece { name = 'peg' }
      phase { name = 'setup', opening = true, bot = function(game) return { { 'peg', game:cell('b2') } } end }
      local size = arg.choice('size', { 'big', 'small' }):default(function() return 'big' end)
      move { name = 'peg', phase = 'setup', free = true, args = { arg.cell('cell'):empty(), size },
        apply = function(game, cell) game:put(cell, game.mover, 'peg') end }
      move { name = 'ready', phase = 'setup' }
      move { name = 'rest' }
      shortcut { name = 'fill', phase = 'setup', words = { 'all' }, bot = 'all', expand = function() return {} end }";
    assert_has(&Folder::with("pegs.lua", game).feed("play pegs.lua", "fill all\nlog").ok(), "1. a: peg b2 big");
}
