//! The real REPL, through a pseudo-terminal and a terminal emulator.

use std::time::{Duration, Instant};

use rexpect::session::PtySession;

use crate::support::*;

struct Terminal {
    process: PtySession,
    emulator: vt100::Parser,
    /// All that was printed, escapes included.
    raw: String,
    bytes: Vec<u8>,
}

impl Terminal {
    fn open(folder: &Folder, environment: &str, args: &str) -> Self {
        let mut command = folder.command("sh");
        command.args(["-c", &format!(r#"stty rows 24 cols 80; TERM=xterm {environment} exec "$0" {args}"#), BINARY]);
        Self {
            process: rexpect::spawn_with_options(command, rexpect::reader::Options::new().timeout_ms(Some(30_000)))
                .unwrap(),
            emulator: vt100::Parser::default(),
            raw: String::new(),
            bytes: Vec::new(),
        }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.process.send(keys).and_then(|_| self.process.flush()).unwrap();
        self
    }

    fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Waits until the line that the cursor is on ends so, and returns the screen.
    #[track_caller]
    fn wait_for(&mut self, ending: &str) -> String {
        let (started, printed) = (Instant::now(), self.bytes.len());
        while started.elapsed() < Duration::from_secs(30) {
            // The driver hands over each byte as one character.
            let bytes: Vec<u8> = std::iter::from_fn(|| self.process.try_read()).map(|byte| byte as u8).collect();
            self.emulator.process(&bytes);
            self.bytes.extend(&bytes);
            self.raw = String::from_utf8_lossy(&self.bytes).into();
            let row =
                self.emulator.screen().rows(0, 80).nth(self.emulator.screen().cursor_position().0.into()).unwrap();
            if bytes.is_empty() && self.bytes.len() > printed && row.trim_end().ends_with(ending) {
                return self.screen();
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("expected {ending:?} at the end of:\n{}", self.screen());
    }

    #[track_caller]
    fn enter(&mut self, line: &str, prompt: &str) -> String {
        if !line.is_empty() {
            self.press(line).wait_for(line);
        }
        self.press("\r").wait_for(prompt)
    }
}

#[test]
fn tab_completes_commands_moves_and_only_legal_arguments() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "", "play breakthrough");
    terminal.wait_for("black>");
    terminal.press("insp\t").wait_for("inspect");
    terminal.press("\x03").wait_for("black>");
    terminal.press("move a\t").wait_for("move a7");
    terminal.press("b\t").wait_for("move a7 b6");
    terminal.enter("", "white>");
    assert_has(&terminal.enter("mvoe a2 a3", "white>"), "did you mean `move`");
    terminal.press("lua game:cell('a1'):dista\t").wait_for(":distance");
    assert!(terminal.raw.contains("\x1b[48;"), "the board is coloured");
}

#[test]
fn a_shared_keyboard_is_handed_over_and_keeps_no_secret() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "", "play strategio-small --with spyglass --set players=2");
    terminal.wait_for("black>");
    assert_has(&terminal.enter("buy nuke spyglass", "black>"), "holds nuke, spyglass");
    terminal.enter("buy nuek", "black>");
    assert!(!terminal.enter("ready", "Pass the keyboard to red, and press Enter.").contains("nuke"));
    assert!(terminal.raw.contains("\x1b[3J"), "the scrollback is cleared");
    assert!(!terminal.enter("", "red>").contains("holds"));
    terminal.press("\x1b[A\x1b[A\x1b[A").wait_for("red> ready");
    terminal.press("\x03").wait_for("red>");
    terminal.enter("buy smiley", "red>");
    terminal.enter("ready", "press Enter.");
    terminal.enter("", "black>");
    assert_has(&terminal.enter("spyglass red", "Press Enter to clear the screen."), "red holds smiley");
    assert!(!terminal.enter("", "press Enter.").contains("smiley"));
    assert_has(&terminal.enter("", "red>"), "black spies on red");
    terminal.enter("as black", "red>");
    assert_has(&terminal.enter("log", "red>"), "somebody looked as black");
    assert!(!folder.read("state/history").contains("buy"));
}

#[test]
fn a_large_board_follows_the_play_on_a_small_screen() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "NO_COLOR=1", "play strategio-basic --set size=50x100 --ascii");
    terminal.wait_for("black>");
    let screen = terminal.enter("square aw98", "red>");
    assert!(
        screen.contains("[bS]") && screen.contains("100 ") && screen.contains("red to move") && screen.is_ascii(),
        "{screen}"
    );
    assert!(!terminal.enter("pan sw 60", "red>").contains("bS"));
    assert_has(&terminal.enter("overview", "red>"), "@");
    assert!(!terminal.raw.contains("\x1b[48;"));
}

#[test]
fn ctrl_c_cancels_work_and_ctrl_d_leaves() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "", "play othello");
    terminal.wait_for("black>");
    terminal.enter("hint 10000000", "");
    std::thread::sleep(Duration::from_millis(500));
    assert_has(&terminal.press("\x03").wait_for("black>"), "interrupted");
    terminal.enter("lua", "lua>");
    terminal.enter("if true then", "...>");
    assert_has(&terminal.enter("return 6 * 7 end", "lua>"), "42");
    terminal.press("\x04").wait_for("black>");
    terminal.press("\x04").process.exp_eof().unwrap();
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
