//! People who share a keyboard, in a game with secrets.

use crate::pty::Terminal;
use crate::support::*;

const GAME: &str = "play strategio-small --with landmine --set players=2";

#[test]
fn a_shared_keyboard_is_handed_over_and_keeps_no_secret() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "", "play strategio-small --with spyglass --set players=2");
    terminal.wait_for("black>");
    assert_has(&terminal.enter("buy nuke spyglass", "black>"), "holds nuke, spyglass");
    terminal.enter("buy nuek", "black>");
    assert!(!terminal.enter("ready", "Pass the keyboard to red, and press Enter.").contains("nuke"));
    assert!(terminal.raw().contains("\x1b[3J"), "the scrollback is cleared");
    assert!(!terminal.enter("", "red>").contains("holds"));
    terminal.press("\x1b[A\x1b[A\x1b[A").wait_for("red> ready");
    terminal.press("\x03").wait_for("red>");
    terminal.enter("buy smiley", "red>");
    assert!(!terminal.enter("ready", "black>").contains("smiley"));
    assert!(!terminal.enter("spyglass red", "Only black should read what comes next. Press Enter.").contains("smiley"));
    assert_has(&terminal.enter("", "Press Enter to clear the screen."), "red holds smiley");
    let screen = terminal.enter("", "red>");
    assert!(screen.contains("black spies on red") && !screen.contains("smiley"), "{screen}");
    terminal.enter("as black", "red>");
    assert_has(&terminal.enter("log", "red>"), "somebody looked as black");
    assert!(!folder.read("state/history").contains("buy"));
}

#[test]
fn a_line_that_was_typed_ahead_never_answers_a_hand_over() {
    let folder = Folder::new();
    let mut terminal = Terminal::after_playing(&folder, GAME, "buy nuke");
    terminal.press("ready\r\r\r").wait_for("Pass the keyboard to red, and press Enter.");
    // Were an earlier Enter to count, this would be typed at red's prompt.
    let screen = terminal.enter("show", "Pass the keyboard to red, and press Enter.");
    assert!(!terminal.raw().contains("red>"), "{screen}");
    terminal.enter("", "red>");
}

#[test]
fn an_opened_game_begins_with_a_hand_over_and_keeps_its_notes() {
    let folder = Folder::new();
    let mut terminal = Terminal::after_playing(&folder, GAME, "buy nuke\nsave g.save\nas red\nas mover");
    terminal.leave();
    for args in ["load g.save", "resume 2"] {
        let mut terminal = Terminal::open(&folder, "", args);
        terminal.wait_for("Pass the keyboard to black, and press Enter.");
        assert!(!terminal.raw().contains("nuke"), "{}", terminal.raw());
        assert_has(&terminal.enter("", "black>"), "holds nuke");
        let note = if args == "resume 2" { "somebody looked as red" } else { "the game was saved" };
        assert_has(&terminal.enter("log", "black>"), note);
        assert!(!terminal.enter("load g.save", "press Enter.").contains("nuke"));
    }
}

#[test]
fn a_question_about_a_secret_stays_out_of_the_shared_history() {
    let folder = Folder::new();
    let questions = "moves buy landmine\nrefuse buy landmine\nhelp me landmine\ninspect c3\nwhy buy landmine";
    let mut terminal = Terminal::after_playing(&folder, GAME, &format!("rules\n{questions}"));
    terminal.press("\x1b[A").wait_for("black> why buy landmine");
    terminal.press("\x03").wait_for("black>");
    terminal.enter("ready", "press Enter.");
    terminal.enter("", "red>");
    terminal.press("\x1b[A\x1b[A").wait_for("red> rules");
    let history = folder.read("state/history");
    assert!(!history.contains("landmine") && !history.contains("c3"), "{history}");
}

#[test]
fn the_rest_of_a_record_stays_out_of_the_shared_history_when_it_is_refused() {
    let folder = Folder::new();
    let mut terminal = Terminal::after_playing(&folder, "play chess --with fog", "rules");
    terminal.enter("1. {an open", "...>");
    terminal.enter("comment} Qh5", "white>");
    let history = folder.read("state/history");
    assert!(history.contains("rules") && !history.contains("Qh5"), "{history}");
}

/// Two people have left the shop, and it is black's move.
fn after_shopping(folder: &Folder, with: &str, purchase: &str) -> Terminal {
    let game = format!("play strategio-small --set players=2 --seed 1 {with}");
    let mut terminal = Terminal::after_playing_in(folder, "NO_COLOR=1", &game, purchase);
    terminal.enter("ready", "press Enter.");
    terminal.enter("", "red>");
    terminal.press("ready\r");
    terminal
}

#[test]
fn a_public_board_stays_up_and_looks_the_same_whatever_is_held() {
    let screens = ["buy nuke smiley", "buy reverser", ""].map(|purchase| {
        let folder = Folder::new();
        let mut terminal = after_shopping(&folder, "", purchase);
        let mut screens = vec![terminal.wait_for("black>")];
        let wipes = terminal.wipes();
        for line in ["square c3", "circle h8", "show", "moves", "moves c", "inspect e5", "log", "circle c3"] {
            screens.push(terminal.enter(line, ">"));
        }
        screens.push(terminal.press("nu\t").wait_for("nuke"));
        assert_eq!(terminal.wipes(), wipes, "{screens:?}");
        screens
    });
    assert!(screens[0] == screens[1] && screens[1] == screens[2], "{screens:#?}");
}

#[test]
fn a_refused_special_move_cannot_be_recalled_by_the_next_person() {
    let folder = Folder::new();
    let mut terminal = after_shopping(&folder, "", "buy nuke");
    terminal.wait_for("black>");
    terminal.enter("nuke a1", "black>");
    terminal.enter("circle c3", "red>");
    terminal.press("\x1b[A\x1b[A").wait_for("red> ready");
}

#[test]
fn a_seat_sees_its_holdings_when_it_asks() {
    let folder = Folder::new();
    let mut terminal = after_shopping(&folder, "", "buy nuke");
    assert_has(&terminal.wait_for("black>"), "`holdings`");
    assert_has(&terminal.enter("holdings", "Press Enter to clear the screen."), "black holds nuke");
    let screen = terminal.enter("", "black>");
    assert!(screen.contains("black to move") && !screen.contains("nuke"), "{screen}");
    terminal.enter("hint 5", "Press Enter to clear the screen.");
}

#[test]
fn the_rules_alone_decide_whether_play_is_handed_over() {
    let folder = Folder::with("hand.lua", "pile { name = 'hand', each_seat = true, visible = 'owner' }");
    for with in ["landmine", "fog", "market", "simultaneous", "./hand.lua"] {
        after_shopping(&folder, &format!("--with {with}"), "").wait_for("Pass the keyboard to black, and press Enter.");
    }
    for with in ["events", "shield", "steal"] {
        after_shopping(&folder, &format!("--with {with}"), "").wait_for("black>");
    }
}

#[test]
fn private_variables_and_words_stay_off_a_public_board() {
    let rule = "rule { name = 'omens', seat_vars = { omen = private('none') },
      setup = function(game) for _, seat in ipairs(game.seats) do seat.vars.omen = 'owl-' .. seat.name end end,
      status = function(_, viewer) return { 'the night is dark', 'your omen: ' .. viewer.vars.omen } end,
      after = {
        place = function(game, cell) if cell.name == 'b2' then game:tell(game.mover.next, 'beware') end end } }";
    let folder = Folder::with("omens.lua", rule);
    let mut terminal = Terminal::after_playing(&folder, "play tic-tac-toe --with ./omens.lua", "a1");
    assert!(terminal.screen().contains("the night is dark") && !terminal.raw().contains("owl"), "{}", terminal.raw());
    assert!(!terminal.enter("b2", "Only x should read what comes next. Press Enter.").contains("beware"));
    assert_has(&terminal.enter("", "Press Enter to clear the screen."), "beware");
    terminal.enter("", "x>");
    assert!(!terminal.enter("log", "x>").contains("beware"));
    let screen = terminal.enter("holdings", "Press Enter to clear the screen.");
    assert!(screen.contains("owl-x") && screen.contains("beware") && !screen.contains("owl-o"), "{screen}");
}

#[test]
fn a_seat_changes_hands_in_mid_game_and_the_save_knows() {
    let folder = Folder::new();
    let mut terminal = Terminal::after_playing(&folder, "play gomoku", "h8");
    assert_has(&terminal.enter("bot white easy", "black>"), "white plays");
    terminal.enter("save g.save", "black>");
    terminal.enter("bot white none", "black>");
    terminal.enter("a1", "white>");
    assert_has(&folder.feed("load g.save", "bot").ok(), "white is played by the bot `easy`");
    assert_has(&folder.feed("play chess", "bot black random\ne4\nlog").ok(), "2. black:");
    assert_has(&folder.feed("play chess", "bot blak easy").failure(), "did you mean `black`");
}

#[test]
fn bots_wait_to_be_asked_once_the_last_person_has_resigned() {
    let folder = Folder::new();
    let game = "play strategio-basic --set size=4x4 --bot red=random --bot blue=random";
    let mut terminal = Terminal::after_playing(&folder, game, "");
    assert_has(&terminal.enter("resign", "red>"), "`go` lets the bots play on");
    terminal.leave();
    Terminal::after_playing(&folder, "resume", "").enter("go", "game over>");
    assert_has(&folder.feed(game, "resign\nlog").ok(), "2. red:");
}
