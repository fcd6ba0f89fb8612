//! `print`, and a game's rules in words once house rules have changed them. `tests/browser` prints some kits.

use crate::support::*;

fn kit(folder: &Folder, flags: &str) -> String {
    folder.run(&format!("print {flags} -o kit.html")).ok();
    folder.read("kit.html").replace("&#39;", "'").replace("<code>", "`").replace("</code>", "`")
}

/// As `rules` has them, and as they are printed.
fn both_texts(folder: &Folder, flags: &str) -> [String; 2] {
    let typed = folder.feed(&format!("play {flags}"), "rules").ok();
    [typed.split_whitespace().collect::<Vec<_>>().join(" "), kit(folder, flags)]
}

#[track_caller]
fn assert_rules(folder: &Folder, flags: &str, wanted: &[&str], unwanted: &[&str]) {
    for text in both_texts(folder, flags) {
        for words in wanted {
            assert!(text.contains(words), "{flags} lacks {words:?}");
        }
        for words in unwanted {
            assert!(!text.contains(words), "{flags} has {words:?}");
        }
    }
}

#[test]
fn words_about_a_waived_ending_or_check_are_left_out() {
    let folder = Folder::new();
    let of_check = ["You win when your rival can do nothing", "No move may leave your own king attacked"];
    assert_rules(&folder, "chess", &of_check, &[]);
    assert_rules(&folder, "chess --with crazyhouse", &of_check, &["fifty moves"]);
    assert_rules(&folder, "chess --with duck", &["you win by taking the king", "you move one piece"], &of_check);
    assert_rules(&folder, "chess --with duck", &["With duck."], &["Checkmate the king"]);
    assert_rules(&folder, "stratego-ultimate", &["both of its flags"], &["You win by taking the enemy flag"]);
    assert_rules(&folder, "aviation", &["You win by landing a transport"], &[]);
}

#[test]
fn the_text_follows_options_and_wrapped_verbs() {
    let folder = Folder::new();
    assert_rules(&folder, "strategio-small --set line=5", &["line of five of your circles", "line of 5"], &["of four"]);
    assert_rules(&folder, "connect-four --set line=3", &["Three of your discs"], &["Four of your"]);
    assert_rules(&folder, "stratego --with aggressor", &["both fall (unless `aggressor` says otherwise),"], &[]);
}

#[test]
fn a_users_game_needs_no_marks_for_its_aim_to_give_way() {
    let game = "define { name = 'row', seats = { 'a', 'b' }, board = { size = '4x4' }, goals = { line = 3 },
      rules = 'You win with three in a row. In your turn you place a stone {of any size}.' }
      piece { name = 'stone', symbol = 'o' }
      move { name = 'place', args = { arg.cell('cell'):empty() }, apply = function(game, cell) game:put(cell, game.mover, 'stone') end }";
    let folder = Folder::with("row.lua", game);
    folder.write(
        "corner.lua",
        "rule { name = 'corner', waive = { 'line' } } ending { name = 'corner', help = 'A corner wins.' }",
    );
    folder.write("longer.lua", "rule { name = 'longer', goals = { line = 4 } }");
    let reverse = "function(game, inner, seat, why) inner(seat.next, why) end";
    folder.write(
        "misere.lua",
        format!("rule {{ name = 'misere', help = 'A line loses.', wrap = {{ win = {reverse} }} }}"),
    );

    let turn = "In your turn you place a stone {of any size}.";
    assert_rules(&folder, "row.lua", &["You win with three in a row.", turn], &[]);
    assert_rules(&folder, "row.lua --with corner.lua", &["A corner wins.", turn], &["three in a row", "makes a line"]);
    assert_rules(&folder, "row.lua --with longer.lua", &["a line of 4 wins.", turn], &["three in a row"]);
    let reserved = ["three in a row (unless `misere` says otherwise).", "wins (unless `misere` says otherwise)."];
    assert_rules(&folder, "row.lua --with misere.lua", &reserved, &[]);
    assert_rules(&folder, "gomoku --with corner.lua", &["wins (unless `corner` says otherwise)."], &[]);

    let mixed = "Take turns, and win with a row. The higher stone wins a fight. A row is victory.";
    folder.write("mixed.lua", game.replace("You win with three in a row.", mixed));
    let overruled = "ways to end that are listed, those hold.";
    assert_rules(&folder, "mixed.lua", &[mixed], &[overruled]);
    let kept = ["Take turns", "The higher stone wins a fight (unless `corner` says otherwise).", overruled];
    assert_rules(&folder, "mixed.lua --with corner.lua", &kept, &[]);
}

#[test]
fn every_bundled_game_has_a_kit_with_no_mark_left_in_its_text() {
    let folder = Folder::new();
    for name in variant_names() {
        let page = kit(&folder, &name);
        let (_, body) = page.split_once("<body>").unwrap();
        assert_has(body, "How the game ends");
        assert!(!body.contains(['{', '}']), "{name}");
    }
}

#[test]
fn an_army_is_cut_out_whole_with_a_back_for_each_hidden_piece() {
    let folder = Folder::new();
    let counts = |flags: &str| {
        let page = kit(&folder, flags);
        [r#"class="counter""#, r#"class="card""#, r#"class="back""#].map(|part| page.matches(part).count())
    };
    assert_eq!(counts("stratego"), [60, 0, 60]);
    assert_eq!(counts("stratego-classic"), [80, 0, 80]);
    assert_eq!(counts("hearts"), [0, 52, 52]);
    assert_eq!(counts("backgammon"), [30, 0, 0]);
    assert_eq!(counts("strategio"), [0, 0, 0]);
}

#[test]
fn each_seat_has_a_slip_with_its_own_credits_and_the_prices_as_they_are_set() {
    let page = kit(&Folder::new(), "strategio --set credits.red=4 --set prices.nuke=2 --with freeze");
    let slips: Vec<&str> = page.split(r#"class="slip""#).skip(1).collect();
    assert_eq!(slips.len(), 3);
    assert_has(slips[0], "10 credits to spend");
    assert_has(slips[1], "4 credits to spend");
    assert_has(
        slips[1],
        &format!(r#"Nuke</td><td class="price">2</td><td>{}</td>"#, r#"<span class="box"></span>"#.repeat(2)),
    );
    assert_has(slips[1], "Freeze");
}

#[test]
fn a_kit_says_nothing_of_typing_and_its_text_stays_text() {
    let folder = Folder::with("x.lua", "special { name = 'x', title = '<b>', help = '<script>alert(1)</script>' }");
    let page = kit(&folder, "chess --with x.lua");
    assert!(!page.contains("e2e4") && !page.contains("<script") && !page.contains("<th><b>"));
    assert_has(&page, "&lt;script&gt;alert(1)");
}

#[test]
fn a_kit_replaces_only_a_kit() {
    let folder = Folder::with("mine.html", "<p>mine</p>");
    assert_has(&folder.run("print gomoku -o mine.html").failure(), "is left as it is");
    assert_has(&folder.run("print gomoku -o kit.pdf").failure(), "must end in .html");
    folder.run("print gomoku").ok();
    folder.run("print gomoku --with nuke").ok();
    assert_has(&folder.read("gomoku-kit.html"), "Price list");
}
