//! The core knows of a shop only what its script declares.

use crate::support::*;

fn library(name: &str) -> String {
    std::fs::read_to_string(project(&format!("scripts/lib/{name}.lua"))).unwrap()
}

#[test]
fn a_copy_of_the_shop_may_call_its_parts_anything() {
    let mut script = library("shop");
    for (old, new) in [
        ("\"shop\"", "\"bazaar\""),
        ("{ shop = true }", "{ bazaar = true }"),
        ("\"buy\"", "\"kaufe\""),
        ("\"ready\"", "\"fertig\""),
        ("\"specials\"", "\"tasche\""),
        ("credits_spent", "bezahlt"),
        ("prices: ", "Preise: "),
    ] {
        assert_has(&script, old);
        script = script.replace(old, new);
    }
    let folder = Folder::with("scripts/lib/shop.lua", script);
    let screen = folder.feed("play strategio-small", "kaufe nuke\nshow").ok();
    assert_has(&screen, "Special moves, with their prices in credits");
    assert_has(&screen, "credits left: 7");
    assert!(!screen.contains("Preise"), "{screen}");

    let log = folder.feed("play strategio-small --seed 1 --bot black=easy", "as referee\nlog").ok();
    assert_has(&log, "kaufe ");
    folder.run("playtest strategio-small --games 2 --bot random --buy all=nuke").ok();
}

#[test]
fn a_game_may_use_the_shops_words_for_its_own_ends() {
    let game = "define { name = 'own', seats = { 'a', 'b' }, status = function() return 'prices: high' end }
      phase { name = 'early', opening = true }
      move { name = 'wait', phase = { 'early', 'play' } }
      special { name = 'zap' }";
    let screen = Folder::with("own.lua", game).feed("play ./own.lua", "ready\nready\nshow").ok();
    assert_has(&screen, "prices: high");
    assert!(!screen.contains("Special moves"), "{screen}");
}

#[test]
fn a_copy_that_does_not_declare_itself_is_refused() {
    let shop = "pile { name = 'specials', each_seat = true } pile { name = 'spent', each_seat = true }";
    let said = Folder::with("scripts/lib/shop.lua", shop).run("play strategio-small").failure();
    assert_has(&said, "declares `shop`, and your `lib.shop` does not");

    let answers = library("answers").replace("answer_phase = \"answer\",", "");
    let said = Folder::with("scripts/lib/answers.lua", answers).run("play strategio-small --with shield").failure();
    assert_has(&said, "declares `answer_phase`, and your `lib.answers` does not");
}

#[test]
fn a_name_that_the_game_lacks_is_an_error_on_its_line() {
    for (key, name) in [("phase", "shop"), ("buy", "buy"), ("held", "specials"), ("paid", "credits_spent")] {
        let script = library("shop").replace(&format!("    {key} = \"{name}\""), &format!("    {key} = \"{name}x\""));
        let said = Folder::with("scripts/lib/shop.lua", script).run("play strategio-small").failure();
        assert_has(&said, "scripts/lib/shop.lua:");
        assert_has(&said, &format!("`{name}x`"));
    }
}
