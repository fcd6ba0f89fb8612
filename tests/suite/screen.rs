//! What a screen of 80 columns and 24 lines shows of a game.

use crate::pty::Terminal;
use crate::support::*;

const PLAIN: &str = "NO_COLOR=1";

/// The last line of the screen that begins with a row's number.
#[track_caller]
fn row(screen: &str, number: i32) -> &str {
    let found = screen.lines().rfind(|line| line.trim_start().starts_with(&format!("{number} ")));
    found.unwrap_or_else(|| panic!("row {number} is not on the screen:\n{screen}"))
}

fn shown(game: &str, lines: &str) -> String {
    Folder::new().feed(&format!("play {game}"), format!("{lines}\nshow")).ok()
}

#[test]
fn every_move_since_the_viewers_last_is_marked() {
    let board =
        shown("strategio-basic --set size=6x3", "circle a1\ncircle c2\ncircle e3\ncircle a3\ncircle c1\ncircle e1");
    assert!(board.contains("[r○] ·[B○]") && board.matches("○]").count() == 2, "{board}");
    let board = shown("triplezone", "c2 c3\nf2 f3\nend");
    assert_eq!(row(&board, 3).matches("rs]").count(), 2, "{board}");
    assert!(!shown("stratego", "deploy example\nready\ndeploy example\nready").contains('['), "a setup leaves no mark");
}

#[test]
fn the_winning_line_is_marked() {
    let board = shown("connect-four", "a\na\nb\nb\ng\ng\nc\nc\nd");
    assert_has(row(&board, 1), "(r●,r●,r●,r●) ·  · r●");
    assert_has(&board, "( ) winning line");
    assert_eq!(shown("hex --set size=2x2", "a1\nb1\na2").matches("r●)").count(), 2);
    let folder = Folder::new();
    let terminal = Terminal::after_playing(&folder, "play tic-tac-toe", "a1\nb1\na2\nb2\na3");
    assert_eq!(terminal.paper_near("X  O", 0), terminal.paper_near("winning line", -2));
    assert_ne!(terminal.paper_near("X  O", 0), terminal.paper_near("X  O", 3));
}

#[test]
fn a_small_screen_keeps_the_action_and_names_what_it_misses() {
    let folder = Folder::new();
    let mut terminal = Terminal::after_playing_in(&folder, PLAIN, "play strategio-basic", "circle t20");
    let screen = terminal.enter("circle af36", "blue>");
    assert!(screen.contains("[b○]") && screen.contains("[r○]") && !screen.contains("off the screen"), "{screen}");
    let screen = terminal.enter("circle b2", "black>");
    assert!(screen.contains("[B○]") && screen.contains("off the screen: red at af36"), "{screen}");
}

#[test]
fn triplezone_shows_both_armies_and_keeps_its_shape_after_a_wound() {
    for environment in ["", PLAIN] {
        let folder = Folder::new();
        let mut terminal = Terminal::after_playing_in(&folder, environment, "play triplezone", "");
        let shape = |screen: &str| {
            let place = |number| screen.lines().position(|line| line == row(screen, number));
            (place(21), place(0), row(screen, 10).rfind("= ").map(|at| at.min(60)), row(screen, 0).find("- -"))
        };
        let opening = terminal.screen();
        assert!(row(&opening, 20).contains('K') && row(&opening, 1).contains('K'), "{opening}");
        terminal.enter("put c4 blue king", "red>");
        let wounded = terminal.enter("attack a1 c4", "red>");
        assert_has(row(&wounded, 4), "K7");
        assert_eq!(shape(&opening), shape(&wounded), "{wounded}");
        assert_eq!(
            row(&wounded, 4).find('K'),
            row(&wounded, 1).rfind('K').map(|at| at + if environment == PLAIN { 8 } else { 6 })
        );
    }
}

#[test]
fn each_main_game_fits_the_screen_whole_after_a_bots_reply() {
    let games = [
        ("strategio-quick --bot red=easy --bot blue=easy", "ready\nk10", 20),
        ("stratego-cards --bot blue=easy", "deploy example\nready\na3 a4", 10),
        ("tri-tactics --bot black=easy", "deploy example\nready", 12),
        ("triplezone --bot blue=easy", "c2 c3\nend", 21),
        ("chestria --bot blue=easy", "place o c3", 5),
    ];
    for (environment, (game, lines, top)) in ["", PLAIN].into_iter().flat_map(|own| games.map(|game| (own, game))) {
        let folder = Folder::new();
        let screen = Terminal::after_playing_in(&folder, environment, &format!("play {game} --seed 1"), lines).screen();
        let since_typing =
            screen.rsplit("> ").nth(1).or(screen.rsplit("> ").next()).filter(|part| part.contains("to "));
        let screen = since_typing.unwrap_or(&screen);
        assert!(row(screen, top) != row(screen, 1) && screen.contains("plays") && screen.contains(" to "), "{screen}");
    }
}

#[test]
fn every_shade_differs_and_is_in_the_legend() {
    let lines = "square b2\nsquare d2\nsquare h2\ncircle a6\ncircle c6\ncircle e6";
    for environment in ["TERM=xterm-256color", "TERM=xterm-16color", "COLORTERM=truecolor"] {
        let folder = Folder::new();
        let terminal = Terminal::after_playing_in(&folder, environment, "play strategio-basic --set size=9x6", lines);
        let on_board = |column: isize| terminal.paper_near("2  ·  □", 3 + 3 * column);
        let keys = [("protected by black", 0), ("by several", 2), ("by red", 4), ("by blue", 6)];
        let mut shades = vec![on_board(5), terminal.paper_near("last moves", -2)];
        for (meaning, column) in keys {
            assert_eq!(terminal.paper_near(meaning, -2), on_board(column), "{meaning} with {environment}");
            assert!(!shades.contains(&on_board(column)), "{meaning} with {environment}");
            shades.push(on_board(column));
        }
        let is_basic = |shade: &vt100::Color| matches!(shade, vt100::Color::Idx(..16));
        assert_eq!(shades.iter().all(is_basic), environment.ends_with("16color"), "{shades:?}");
    }
}

#[test]
fn six_seats_have_a_shade_each_in_16_colours_or_else_letters() {
    let folder = Folder::new();
    let game = "play strategio-basic --set size=9x6 --set players=6";
    let terminal = Terminal::after_playing_in(&folder, "TERM=xterm-16color", game, "");
    let meanings = ["protected by black", "by red", "by blue", "by green", "by orange", "by purple", "by several"];
    let shades = meanings.map(|meaning| terminal.paper_near(meaning, -2));
    assert!(shades.iter().all(|shade| shades.iter().filter(|other| *other == shade).count() == 1), "{shades:?}");
    assert_has(&Terminal::after_playing_in(&folder, "TERM=linux", game, "").screen(), "g· by green");
}

#[test]
fn diagonals_are_straight_past_column_z() {
    let folder = Folder::new();
    let cells = ["y1", "z2", "aa3", "ab4"];
    let lines = cells.map(|cell| format!("put {cell} black circle")).join("\n");
    for (environment, pitch) in [("", 2), (PLAIN, 3)] {
        let game = "play strategio-basic --set size=30x4";
        let screen = Terminal::after_playing_in(&folder, environment, game, &format!("{lines}\nshow z2")).screen();
        let places = [1, 2, 3, 4].map(|number| row(&screen, number).chars().position(|letter| letter == '○').unwrap());
        assert!(places.windows(2).all(|pair| pair[1] - pair[0] == pitch), "{screen}");
    }
}

#[test]
fn a_mark_under_a_piece_shows_without_colour() {
    let board = shown(
        "strategio-small --with landmine",
        "turn black play\nlua game:cell('c3'):mark('landmine', game.mover)\nput c3 red circle",
    );
    assert_has(row(&board, 3), "r○_");
    assert!(board.contains("_ on a mark") && board.contains("black's landmine under c3"), "{board}");
}

#[test]
fn seats_are_told_apart_by_their_symbols_and_initials() {
    assert_has(row(&shown("tic-tac-toe", "a1\nb1\nc3"), 1), " X  O  ·");
    assert_has(row(&shown("tic-tac-toe --ascii", "a1\nb1\nc3"), 1), " X  O  .");
    assert_has(&Folder::new().feed("play strategio-basic", "overview").ok(), "b black  r red  B blue");
}

#[test]
fn messages_wrap_between_words() {
    let words =
        "every one of these words must arrive unbroken whatever the width of the terminal happens to be tonight";
    let rule = format!("rule {{ name = 'no', forbid = {{ place = function() return '{words}' end }} }}");
    let folder = Folder::with("no.lua", rule);
    let mut terminal = Terminal::after_playing(&folder, "play tic-tac-toe --with ./no.lua", "");
    for line in ["a1", "why a1", &format!("lua '{words}'")] {
        let printed = terminal.raw().len();
        terminal.press(&format!("{line}\r")).wait_for("x>");
        let raw = terminal.raw();
        let answer = raw[printed..].rsplit("every one").next().unwrap();
        assert!(answer.split("tonight").next().unwrap().contains("\r\n"), "{answer:?}");
        assert!(words.split(' ').skip(2).all(|word| answer.contains(word)), "{answer:?}");
    }
}

#[test]
fn the_rules_begin_with_the_aim_and_come_a_page_at_a_time() {
    for game in ["strategio-quick", "stratego-cards", "tri-tactics", "triplezone", "chestria"] {
        let folder = Folder::new();
        let mut terminal = Terminal::after_playing(&folder, &format!("play {game}"), "rules");
        let first = terminal.screen();
        assert!(first.starts_with(game) && first.contains("\n\nYou win") && first.contains("\nMoves\n"), "{first}");
        while terminal.screen().lines().nth_back(1).unwrap().ends_with("press Enter)") {
            terminal.enter("", ">");
        }
        assert!(terminal.screen().contains("`rules scripting`") && !terminal.raw().contains("Verbs to wrap"));
    }
}

#[test]
fn the_shop_is_a_price_list_and_a_purchase_draws_no_board() {
    let folder = Folder::new();
    let mut terminal = Terminal::after_playing(&folder, "play strategio-quick --bot red=easy --bot blue=easy", "");
    assert_has(&terminal.screen(), "nuke CENTRE        3  Wrecks a 3×3 area");
    let screen = terminal.enter("buy nuke", "black>");
    assert!(screen.contains("credits left: 7") && screen.matches("Wrecks").count() == 1, "{screen}");
    assert!(!terminal.raw().contains("· ·"));
    assert_has(&terminal.enter("ready", "black>"), "· ·");
}

#[test]
fn long_piles_do_not_push_the_board_or_a_fight_off_the_screen() {
    let losses = "battalion brigade division corps army aa-gun field-gun heavy-gun destroyer cruiser battleship \
                  carrier recon bomber fighter submarine flying-boat searchlight";
    let position = "put a1 red army\nput l12 black army\nput k5 red corps\nput k7 black bomber\nturn red play";
    let folder = Folder::new();
    let setup = format!("pile red.lost {losses}\npile black.lost {losses}");
    let lines = format!("pile red.army\npile black.army\n{position}\n{setup}\nbot black random\nsave g.save");
    folder.feed("play tri-tactics --seed 1", lines).ok();
    let screen = Terminal::after_playing_in(&folder, PLAIN, "load g.save", "attack k5 k6 k7").screen();
    assert!(
        row(&screen, 12).contains("red") && screen.split("black lost").nth(1).unwrap().contains("because"),
        "{screen}"
    );
}
