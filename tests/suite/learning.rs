//! Learning a game from inside the program: `help`, `preview`, `rules` and refusals.

use crate::support::*;

fn told(game: &str, lines: &str) -> String {
    Folder::new().feed(&format!("play {game} --seed 1"), lines).ok()
}

#[test]
fn help_draws_a_piece_from_its_patterns() {
    let crab = told("chestria", "help crab").replace("   ", " ").replace("Cr  ", "C ");
    assert_has(&crab, "attacks\n  · * · * ·\n  · · · · ·\n  · · C · ·\n  * · · · *\n  · · · · ·");
    let square = told("strategio-basic", "help square");
    assert!(square.contains("attacks          protects") && square.contains("· * □ * ·"), "{square}");
    assert_has(&square, "It attacks at any distance, unless a piece is between.");
    assert_has(&told("chess", "help pawn"), "· · + · ·    · · · · ·\n  · x o x ·");
    assert_has(&told("chess", "e4\nhelp pawn"), "· x o x ·    · * · * ·\n  · · + · ·");
}

#[test]
fn help_draws_a_users_piece_on_hexagons_too() {
    let game = "define { name = 'bees', seats = { 'a', 'b' }, board = { size = '9x9', grid = 'hex' } }
      piece { name = 'bee', symbol = 'B', moves = { step('any') }, attacks = { slide('e'):range(5) } }
      move { name = 'rest' }";
    let help = Folder::with("bees.lua", game).feed("play bees.lua", "help B").ok();
    assert!(help.contains("   · o o ·") && help.contains("  · o B o ·") && help.contains("up to 5 steps"), "{help}");
}

#[test]
fn every_piece_card_and_option_has_help_under_the_name_that_is_shown() {
    for variant in variant_names().into_iter().chain(["gomoku --with events --with arms-control --with nuke".into()]) {
        let mut table = Table::playing(&variant);
        let piles = table.ask("as referee\nshow")["state"]["piles"].take();
        let items = piles.as_object().unwrap().values().flat_map(|items| items.as_array().unwrap());
        let mut names: Vec<String> = items.map(|item| item.as_str().unwrap().into()).collect();
        let code = "local names = {} for _, kind in ipairs(game:kinds()) do names[#names + 1] = kind.title end
          for name in pairs(game.options) do names[#names + 1] = name end return table.concat(names, '|')";
        names
            .extend(table.value(&code.replace('\n', " ")).split('|').filter(|name| !name.is_empty()).map(String::from));
        for name in names {
            let help = table.ask(&format!("help {name}"))["text"].take();
            let help = help.as_str().unwrap();
            let is_bare = |line: &str| line.starts_with("the option") && !line.contains(". ");
            let says_something = help.contains(": ") || help.contains('\n');
            assert!(says_something && !help.contains("belongs to the pile"), "{variant}: {help}");
            assert!(!is_bare(&help.replace('\n', " ")), "{variant}: {help}");
        }
    }
    assert_has(&told("stratego", "help 10"), "the piece marshal");
}

#[test]
fn a_preview_shows_what_a_move_would_do_and_plays_nothing() {
    let mut table = Table::playing("chestria");
    let before = table.ask("pile blue.army wazir\nplace fodder c3\nshow");
    let preview = table.ask("preview place wazir c2");
    assert_eq!((&preview["whole"], &preview["state"]["status"][0]), (&true.into(), &"score: red 0, blue 2".into()));
    assert_eq!((table.ask("show"), table.ask("branches")["branches"].as_array().unwrap().len()), (before, 1));
    assert_has(&table.refusal("preview place wazir c3"), "must be empty");
    let blast = told("strategio-small", "buy nuke\nready\nready\nready\npreview nuke c3");
    assert!(blast.matches("[ ▒, ▒, ▒]").count() == 3 && blast.contains("which is not played"), "{blast}");
    assert_has(&told("tic-tac-toe", "a1\nb1\na2\nb2\npreview a3"), "x wins");
    assert_has(&told("stratego", "preview deploy example"), "r10");
}

#[test]
fn a_preview_stops_at_chance_and_at_secrets() {
    let gamble = Table::playing("strategio-small").ask("buy cheap-nuke\nready\nready\nready\npreview cheap-nuke c3");
    assert_eq!((&gamble["whole"], gamble["state"]["pieces"].as_array().unwrap().len()), (&false.into(), 0));
    let attacks = ["bomb", "spy"].map(|kind| {
        let setup = format!("deploy example\nready\ndeploy example\nready\nput e4 blue {kind}\npreview e3 e4");
        Table::playing("stratego").ask(&setup)
    });
    assert!(attacks[0] == attacks[1] && attacks[0]["whole"] == false, "{attacks:?}");
}

#[test]
fn tri_tactics_says_what_beats_what_by_the_table_in_force() {
    let help = told("tri-tactics", "help FG");
    assert_has(&help, "It beats: battalion, brigade, aa-gun.");
    assert_has(&help, "It is beaten by: corps, army, heavy-gun, bomber, flying-boat.");
    assert_has(&help, "Both fall against: division, field-gun.");
    assert_has(&told("tri-tactics", "help FB").replace("\n  ", " "), "recon (at sea)");
    let folder = Folder::with("mine.toml", "extends = 'tri-tactics'\noptions.beats.searchlight = ['plane']");
    assert_has(&folder.feed("play mine.toml", "help SL").ok(), "It beats: bomber, fighter.");
    assert_has(&told("tri-tactics", "deploy example\ninspect a5"), "It is beaten by:");
}

#[test]
fn checks_and_verbs_are_under_rules_scripting() {
    let rules = told("strategio", "rules");
    let scripting = told("strategio", "rules scripting");
    assert!(!rules.contains("line-of-sight") && scripting.contains("line-of-sight") && scripting.contains("destroy"));
}

#[test]
fn a_refusal_names_the_only_legal_move() {
    let mut table = Table::playing("tic-tac-toe");
    table.ask("a1\nb1\nc1\nb2\na2\nc2\nb3");
    assert!(!table.refusal("a1").contains("only legal"));
    table.ask("a3");
    assert_has(&table.refusal("a1"), "the only legal move is `place c3`");
    assert_has(table.ask("why b2")["reason"].as_str().unwrap(), "the only legal move is `place c3`");
    let mut table = Table::playing("stratego");
    table.ask("deploy example");
    assert!(!table.refusal("place spy a1").contains("only legal"), "`lift` is legal too");
}

#[test]
fn inspect_on_an_arrow_says_who_sees_it() {
    let lines = "arrow e5 n\nsquare a5\ncross b2\ncircle d4\ninspect e5\nput c5 blue circle\ninspect e5";
    let notes = told("strategio-basic", lines);
    assert!(
        notes.contains("in the line of sight of red's square at a5\n") && notes.contains("in no rival's line"),
        "{notes}"
    );
}

#[test]
fn refusals_point_the_way() {
    assert_has(&Table::playing("tri-tactics").refusal("place SL h7"), "outside red's home, which lies in a1-l5");
    assert_has(&Table::playing("stratego").refusal("miner a1"), "as in `place KIND CELL`");
}

#[test]
fn a_fight_with_cards_gives_the_sums() {
    let setup = "deploy example\nready\ndeploy example\nready\npile red.hand attack2\nput a4 blue captain";
    assert_has(&told("stratego-cards", &format!("{setup}\na3 a4\ncard attack2\npass")), "it is 4 against 6");
}
