//! Each game that is played at a terminal can be resumed.

use crate::hosted::Host;
use crate::pty::Terminal;
use crate::support::*;

fn play(folder: &Folder, args: &str, lines: &str) {
    Terminal::after_playing(folder, args, lines).leave();
}

/// How far each kept game has come, the latest first.
fn standings(folder: &Folder) -> Vec<String> {
    let games = folder.run("resume --list --json").json()["games"].take();
    games.as_array().unwrap().iter().map(|game| game["standing"].as_str().unwrap().into()).collect()
}

#[test]
fn a_killed_game_resumes_with_its_moves_and_line_history() {
    let folder = Folder::with("r.lua", "rule { name = 'r' }");
    let mut terminal = Terminal::open(&folder, "", "play tic-tac-toe --with r.lua");
    terminal.wait_for("x>");
    terminal.enter("b2", "o>");
    folder.write("r.lua", "rule { name = 'r', help = 'new' }");
    terminal.enter("a1", "(r.lua changed: `reload`) x>");
    terminal.process.process_mut().kill(rexpect::process::Signal::SIGKILL).unwrap();
    folder.feed("resume", "expect b2 x stone\nexpect a1 o stone").ok();
    let mut terminal = Terminal::open(&folder, "", "resume");
    terminal.wait_for("x>");
    terminal.press("\x1b[A").wait_for("x> a1");
}

#[test]
fn two_games_with_one_seed_are_both_kept() {
    let folder = Folder::new();
    play(&folder, "play gomoku --seed 1", "a1\nplay gomoku --seed 1\nb1\nb2");
    play(&folder, "play gomoku --seed 1", "c1\nc2\nc3");
    assert_eq!(standings(&folder), ["3 moves, white to move", "2 moves, black to move", "1 move, white to move"]);
    folder.feed("resume", "expect c1 black stone").ok();
    folder.feed("resume 3", "expect a1 black stone").ok();
    assert_has(&folder.run("resume --list").ok(), "2  just now  gomoku  2 moves, black to move");
    assert_has(&folder.run("resume 4").failure(), "from 1 to 3");
}

#[test]
fn an_older_save_does_not_replace_the_game_in_hand() {
    let folder = Folder::new();
    play(&folder, "play gomoku", "a1\nsave g.save\na2\na3\nload g.save\nb2");
    assert_eq!(standings(&folder), ["2 moves, black to move", "3 moves, white to move"]);
}

#[test]
fn a_game_without_a_move_is_not_kept() {
    let folder = Folder::new();
    assert_has(&folder.run("resume").failure(), "none to resume");
    play(&folder, "play gomoku", "a1");
    play(&folder, "play othello", "show\nplay breakthrough");
    assert_eq!(standings(&folder), ["1 move, white to move"]);
}

#[test]
fn a_resumed_game_stays_one_game() {
    let folder = Folder::new();
    play(&folder, "play gomoku", "a1");
    play(&folder, "resume", "show");
    play(&folder, "resume", "a2");
    assert_eq!(standings(&folder), ["2 moves, black to move"]);
}

#[test]
fn two_terminals_keep_their_own_games() {
    let folder = Folder::new();
    play(&folder, "play gomoku", "a1");
    let [mut first, mut second] = [(); 2].map(|()| Terminal::after_playing(&folder, "resume", ""));
    first.enter("b2", "black>");
    second.enter("c2", "black>");
    first.enter("b3", "white>");
    assert_eq!(standings(&folder), ["3 moves, white to move", "2 moves, black to move"]);
    folder.feed("resume 2", "expect c2 white stone\nexpect b2 empty").ok();
}

#[test]
fn beyond_the_latest_fifty_only_games_that_are_over_and_closed_are_removed() {
    let folder = Folder::new();
    play(&folder, "play othello", "d3\nplay hex\nresign\nplay chess\ne4\nresign\nundo");
    let _still_open = Terminal::after_playing(&folder, "play breakthrough", "resign");
    let host = Host::start(&folder, "tic-tac-toe");
    Host::start(&folder, "stratego-duel").guest("blue").ask("deploy example");
    Host::start(&folder, "draughts").quit();
    let mut terminal = Terminal::after_playing(&folder, "play gomoku", "resign");
    terminal.press(&"play gomoku\rresign\r".repeat(52)).press("lua 52").wait_for("game over> lua 52");

    let games = folder.run("resume --list --json").json()["games"].take();
    let variants: Vec<_> = games.as_array().unwrap().iter().map(|game| game["variant"].as_str().unwrap()).collect();
    assert_eq!(variants[49..], ["gomoku", "stratego-duel", "tic-tac-toe", "breakthrough", "chess", "othello"]);
    assert_eq!(files_below(&folder.path("state"), "keys").len(), 2);
    host.guest("x").ask("a1");
    drop(host);
    assert_eq!(Host::run(&folder, "resume --port 0").guest("o").moves(), ["place a1"]);
}

#[test]
fn a_save_that_is_loaded_again_and_again_is_kept_once() {
    let folder = Folder::new();
    folder.feed("play gomoku", "a1\nsave g.save").ok();
    play(&folder, "load g.save", "load g.save\nload g.save");
    assert_eq!(standings(&folder), ["1 move, white to move"]);
}

#[test]
fn the_two_autosaves_of_format_1_are_moved_among_the_others() {
    let folder = Folder::new();
    folder.feed("play gomoku", "a1\nsave previous.save").ok();
    folder.write("state/previous-game.save", folder.read("previous.save"));
    folder.write("state/last-game.save", std::fs::read(project("tests/frozen/1/strategio.save")).unwrap());
    for (name, age) in [("state/previous-game.save", 200), ("state/last-game.save", 100)] {
        let file = std::fs::File::options().write(true).open(folder.path(name)).unwrap();
        file.set_modified(std::time::SystemTime::now() - std::time::Duration::from_secs(age)).unwrap();
    }
    folder.feed("resume", "expect a1 black circle").ok();
    assert!(!folder.path("state/last-game.save").exists() && !folder.path("state/previous-game.save").exists());
    play(&folder, "play othello", "d3");
    folder.feed("resume 2", "expect a1 black circle").ok();
    folder.feed("resume 3", "expect a1 black stone").ok();
}

#[test]
fn a_failure_to_save_stays_in_sight_until_saving_works() {
    let folder = Folder::with("state/games", "a file stands where the folder should be");
    let mut terminal = Terminal::after_playing(&folder, "play gomoku", "");
    terminal.enter("a1", "(not saved: autosave fails) white>");
    assert_has(&terminal.raw(), "the game is not being kept for `resume`");
    terminal.enter("a2", "(not saved: autosave fails) black>");
    std::fs::remove_file(folder.path("state/games")).unwrap();
    assert!(terminal.enter("show", "black>").trim_end().ends_with("\nblack>"));
    assert_eq!(standings(&folder), ["2 moves, black to move"]);
}
