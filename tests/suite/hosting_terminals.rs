//! The host's terminal, and a guest's.

use crate::hosted::*;
use crate::pty::Terminal;
use crate::support::*;

fn link_on(terminal: &Terminal, name: &str) -> String {
    let raw = terminal.raw();
    let line = raw.lines().find(|line| line.trim_start().starts_with(name) && line.contains("http")).unwrap();
    line.split_whitespace().next_back().unwrap().into()
}

#[test]
fn the_host_and_a_guest_play_from_their_terminals() {
    let folder = Folder::with("zap.lua", "special { name = 'zap', help = 'Does little.', apply = function() end }");
    let mut host = Terminal::open(&folder, "", "host tic-tac-toe --seat x --port 0 --with ./zap.lua");
    assert_has(&host.wait_for("x>"), "Does little.");
    let mut guest = Terminal::open(&folder, "", &format!("join '{}'", link_on(&host, "o ")));
    guest.wait_for("o>");
    assert_has(&host.wait_for("x>"), "o has joined");

    guest.press("bu\t").wait_for("buy");
    guest.press("\t").wait_for("buy zap");
    assert_has(&guest.enter("", "o>"), "holds zap");
    assert_has(&guest.enter("ready", "o>"), "x to move");
    assert!(!host.enter("ready", "x>").contains("holds zap"));
    assert_has(&host.enter("b2", "x>"), "o to move");
    assert_has(&guest.wait_for("o>"), "x plays place b2");
    assert_has(&guest.enter("b2", "o>"), "refused: b2 holds");

    folder.write("zap.lua", "special { name = 'zap', help = 'Does more.', apply = function() print('psst') end }");
    host.enter("", "(zap.lua changed: `reload`) x>");
    host.enter("reload", "x>");
    assert_has(&guest.wait_for("o>"), "* the rules were read again");
    assert_has(&guest.enter("help zap", "o>"), "Does more.");
    assert!(!guest.enter("zap", "o>").contains("psst"));
    assert_has(&host.wait_for("x>"), "psst");

    host.enter("lua", "lua>");
    assert_has(&host.enter("6 * 7", "lua>"), "42");
    host.press("\x04").wait_for("x>");
    assert_has(&host.press("\x04").wait_for("x>"), "`quit` stops that");
    host.press("quit\r").process.exp_eof().unwrap();
    assert_has(&guest.wait_for("o>"), "the host has quit");
    guest.leave();
}

#[test]
fn a_terminal_hears_the_chat_and_is_told_its_seat_in_the_next_game() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let mut guest = Terminal::open(&folder, "", &format!("join '{}'", host.link("x")));
    guest.wait_for("x>");
    let mut o = host.guest("o");
    o.ask(":chat once more?");
    while !guest.wait_for("x>").contains("<o> once more?") {}
    o.ask("resign\n:again");
    host.guest("x").ask(":agree");
    while !guest.wait_for("x>").contains("now play o") {}
    guest.enter("show", "o>");
    guest.leave();
}

#[test]
fn a_guests_terminal_comes_back_by_itself_after_a_crash() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let mut guest = Terminal::open(&folder, "", &format!("join '{}'", host.link("x")));
    guest.wait_for("x>");
    guest.enter("a1", "x>");
    drop(host);
    assert_has(&guest.wait_for("x>"), "is lost");
    assert_has(&guest.enter("show", "x>"), "there is no connection");
    let host = Host::run(&folder, "resume");
    while !guest.wait_for("x>").contains("the connection is back") {}
    host.guest("o").ask("c3");
    assert_has(&guest.wait_for("x>"), "o plays place c3");
}

#[test]
fn a_scripts_text_cannot_command_a_guests_terminal() {
    let rule = r#"rule { name = "rude", status = function() return "a\27]0;title\7b\27[2Jc\27[31md" end }"#;
    let folder = Folder::with("rude.lua", rule);
    let host = Host::start(&folder, "tic-tac-toe --with ./rude.lua");
    let shown = folder.feed(&format!("join '{}'", host.link("x")), "show").ok();
    assert!(shown.contains("title") && !shown.contains(['\x1b', '\x07']), "{shown:?}");
}

#[test]
fn an_error_stays_in_the_hosts_prompt_and_ctrl_c_stops_their_hint() {
    let folder = Folder::with("r.lua", "rule { name = 'r', status = function() oops() end }");
    let mut host = Terminal::open(&folder, "", "host gomoku --seat black --port 0 --with ./r.lua");
    host.wait_for("(r.lua:1 fails: `show`) black>");
    assert_has(&host.enter("show", "black>"), "oops");
    folder.write("r.lua", "rule { name = 'r' }");
    assert!(host.enter("reload", "black>").trim_end().ends_with("\nblack>"));
    host.enter("hint 10000000", "");
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_has(&host.press("\x03").wait_for("black>"), "interrupted");
    assert_has(&host.enter("hint 5", "black>"), "try: ");
}
