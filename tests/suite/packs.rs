//! Packs of one special move or house rule, and `unpack`.

use crate::support::*;

const DOT: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>"#;
/// One red pixel.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89\0\0\0\rIDATx\xdac\xf8\xcf\xc0\xf0\x1f\0\x05\0\x01\xffV\xc7/\r\0\0\0\0IEND\xaeB`\x82";

fn special(name: &str, more: &str) -> String {
    format!(
        "local cry = require 'lib.cry'
         special {{ name = '{name}', price = 1, help = 'Shouts.', apply = function(game) game:say(cry) end, {more} }}"
    )
}

fn scenario(with: &str, special: &str, cry: &str) -> String {
    format!("play tic-tac-toe --with {with}\nbuy {special}\nready\nready\n{special}\nexpect said {cry}\n")
}

/// A special move with a module, two pictures and a scenario, among files that are none of its business.
fn workshop() -> Folder {
    let folder =
        Folder::with("scripts/specials/yell.lua", special("yell", "picture = 'yell.png'") + "\nrequire 'spot'");
    folder.write("scripts/lib/cry.lua", "return 'Yo!'");
    folder.write("scripts/specials/spot.lua", "mark { name = 'spot', symbol = '*', picture = 'dot.svg' }");
    folder.write("scripts/specials/yell.png", PNG);
    folder.write("scripts/pictures/dot.svg", DOT);
    folder.write("tests/scenarios/yell.play", scenario("../../scripts/specials/yell.lua", "yell", "Yo!"));
    folder.write("scripts/specials/diary.lua", special("diary", ""));
    folder.write("tests/scenarios/diary.play", scenario("diary", "diary", "Yo!"));
    folder
}

const FILES_OF_YELL: [&str; 6] = [
    "scripts/lib/cry.lua",
    "scripts/pictures/dot.svg",
    "scripts/specials/spot.lua",
    "scripts/specials/yell.lua",
    "scripts/specials/yell.png",
    "tests/scenarios/yell.play",
];

fn friend_with_yell() -> Folder {
    let home = workshop();
    home.run("pack yell").ok();
    Folder::with("yell-packed.toml", home.read("yell-packed.toml"))
}

#[test]
fn a_special_move_is_packed_with_what_it_uses_and_unpacked_as_it_was() {
    let home = workshop();
    let friend = friend_with_yell();
    let unpacked = friend.run("unpack yell-packed.toml -o . --json").json();
    assert_eq!(unpacked["files"], serde_json::json!(FILES_OF_YELL.map(friend_path)));
    for path in FILES_OF_YELL {
        assert_eq!(std::fs::read(friend.path(path)).unwrap(), std::fs::read(home.path(path)).unwrap(), "{path}");
    }
    assert_has(&friend.run("test").ok(), "1 passed");
}

fn friend_path(path: &str) -> String {
    std::path::Path::new(".").join(path).display().to_string()
}

#[test]
fn with_takes_the_pack_wherever_it_takes_a_script() {
    let friend = friend_with_yell();
    friend.scenario(&scenario("yell-packed.toml", "yell", "Yo!"));
    friend.scenario(
        "play tic-tac-toe\nwith yell-packed.toml\ngive x yell\nwithout yell\nlua assert(#game:specials() == 0)",
    );
    friend.run("check yell-packed.toml").ok();

    friend.write("variants/loud.toml", "extends = 'tic-tac-toe'\nwith = ['../yell-packed.toml']");
    friend.feed("play loud", "buy yell\nready\nready\nsave loud.save").ok();
    Folder::with("loud.save", friend.read("loud.save")).scenario("load loud.save\nyell\nexpect said Yo!");

    friend.run("pack tic-tac-toe --with yell-packed.toml -o both.toml").ok();
    Folder::with("both.toml", friend.read("both.toml"))
        .scenario("play both.toml\nbuy yell\nready\nready\nyell\nexpect said Yo!");
    assert_has(&friend.run("play yell-packed.toml").failure(), "add it to a game with `--with`");
    assert_has(&friend.run("play gomoku --with both.toml").failure(), "this is a variant");
}

#[test]
fn the_files_of_a_pack_take_the_place_of_no_others() {
    let friend = friend_with_yell();
    friend.write("scripts/lib/cry.lua", "return 'Hey!'");
    friend.write("scripts/specials/call.lua", special("call", ""));
    let overreaching = friend.read("yell-packed.toml") + "'scripts/games/tic-tac-toe.lua' = 'error(\"taken over\")'\n";
    friend.write("yell-packed.toml", overreaching);
    friend.scenario(
        "play tic-tac-toe --with yell-packed.toml --with call\nbuy yell\nready\nbuy call\nready
         yell\nexpect said Yo!\ncall\nexpect said Hey!",
    );
}

#[test]
fn an_error_in_a_pack_names_its_file_and_line() {
    let folder = Folder::with("p.toml", "adds = 'a.lua'\n[files]\n'a.lua' = '''\nlocal x = 1\nx()'''");
    assert_has(&folder.run("play gomoku --with p.toml").failure(), "p.toml:a.lua:2");
    folder.write("p.toml", "adds = 'b.lua'\n[files]\n'a.lua' = ''");
    assert_has(&folder.run("play gomoku --with p.toml").failure(), "p.toml:1: `adds` must name one of the scripts");
}

#[test]
fn a_pack_of_files_from_elsewhere_tells_nothing_of_where_they_were() {
    let elsewhere = Folder::with("rules/yell.lua", special("yell", ""));
    elsewhere.write("rules/lib/cry.lua", "return 'Yo!'");
    elsewhere.write("loud.toml", "extends = 'tic-tac-toe'\nwith = ['rules/yell.lua']\n[options]\nline = 2");
    let home = Folder::new();
    for (target, name) in [("loud.toml", "loud"), ("rules/yell.lua", "yell")] {
        home.run(&format!("pack '{}' -o {name}.toml", elsewhere.path(target).display())).ok();
        let folders_name = elsewhere.path("").file_name().unwrap().to_str().unwrap().to_owned();
        assert!(!home.read(&format!("{name}.toml")).contains(&folders_name));
        home.run(&format!("unpack {name}.toml")).ok();
    }
    assert_eq!(home.read("loud/loud.toml"), elsewhere.read("loud.toml"));
    home.scenario("play loud/loud.toml\nbuy yell\nready\nready\nyell\nexpect said Yo!");
    home.scenario(&scenario("yell/yell.lua", "yell", "Yo!"));
}

#[test]
fn an_unpacked_variant_keeps_the_flags_that_it_was_packed_with() {
    let home = workshop();
    home.write("variants/wide.toml", "extends = 'tic-tac-toe'\n[options]\nsize = '5x3'");
    home.run("pack wide --with yell --set line=4 --set prices.yell=7").ok();
    let friend = Folder::with("wide-packed.toml", home.read("wide-packed.toml"));
    let next = friend.run("unpack wide-packed.toml -o . --json").json()["next"][0].take();
    assert_eq!(friend.read("variants/wide.toml"), home.read("variants/wide.toml"));
    let rules = friend.feed(next.as_str().unwrap().trim_start_matches("houserules "), "rules").ok();
    for fact in ["size = 5x3", "line = 4", "7 credits"] {
        assert_has(&rules, fact);
    }
}

#[test]
fn unpack_writes_nothing_if_any_file_would_not_be_a_plain_one_inside_its_folder() {
    let folder = Folder::new();
    let outside = folder.path("outside.lua").display().to_string();
    let paths = [
        "../outside.lua",
        "a/../../outside.lua",
        "..\\outside.lua",
        &outside,
        "C:/outside.lua",
        "~/outside.lua",
        ".git/hooks/a.lua",
        "run.sh",
        "A.lua",
        "a.lua/b.lua",
        "",
    ];
    for path in paths {
        folder.write("p.toml", format!("adds = 'a.lua'\n[files]\n'a.lua' = ''\n'{path}' = ''"));
        assert_has(&folder.run("unpack p.toml").failure(), "p.toml:4");
        assert_eq!(folder.path("").read_dir().unwrap().count(), 1, "{path}");
    }
}

#[test]
fn unpack_replaces_nothing() {
    let friend = friend_with_yell();
    friend.write("yell-packed/scripts/specials/yell.lua", "mine");
    assert_has(&friend.run("unpack yell-packed.toml").failure(), "it already exists");
    assert_eq!(friend.read("yell-packed/scripts/specials/yell.lua"), "mine");
    assert!(!friend.path("yell-packed/scripts/lib").exists());
}

#[cfg(unix)]
#[test]
fn unpack_follows_no_link_out_of_its_folder() {
    let friend = friend_with_yell();
    let elsewhere = Folder::new();
    std::fs::create_dir(friend.path("yell-packed")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path(""), friend.path("yell-packed/scripts")).unwrap();
    assert_has(&friend.run("unpack yell-packed.toml").failure(), "it is a link");
    assert_eq!(elsewhere.path("").read_dir().unwrap().count(), 0);
}
