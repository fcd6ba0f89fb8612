//! Files as people save them give the clean file's result, or a message that names the cause.

use crate::support::*;

const VARIANT: &str = "extends = \"strategio-small\"\nwith = [\"./a rule.lua\"]\n[options]\nsize = \"7x6\"\ncredits = 4\n[pieces.circle]\nname = \"Rond é\"\nsymbol = \"円\"\n";
const SCRIPT: &str =
    "special {\n  name = \"éclair\",\n  apply = function(game) game:destroy(game:cell(\"g6\")) end,\n}\n";
const SCENARIO: &str = "play \"my variant.toml\" --seed 1\nbuy éclair\nturn black play\néclair\nexpect g6 none wreck\nplay stratego-barrage\ndeploy my layout.txt\nexpect b4 red marshal\nload my game.save\nexpect b2 x stone\n";
const LAYOUT: &str = "2 10 9 2 . . . . . .\n3 S . . . . . . . .\n. . . . . . . . . .\nF B . . . . . . . .\n";

type Change = fn(&str) -> String;

const HARMLESS: [Change; 7] = [
    |text| text.into(),
    |text| format!("\u{feff}{text}"),
    |text| text.replace('\n', "\r\n"),
    |text| text.trim_end().into(),
    |text| text.replace('\n', "  \n"),
    |text| text.replace('\n', "\n\n"),
    |text| text.replace(" = ", "\t=\t").replace("\n  ", "\n\t").replace(" . ", "\t.\t").replace("expect ", "expect\t"),
];

fn folder(change: Change) -> Folder {
    let folder = Folder::new();
    folder.feed("play tic-tac-toe", "b2\nsave my game.save").ok();
    let save = folder.read("my game.save");
    for (name, text) in [
        ("my variant.toml", VARIANT),
        ("a rule.lua", SCRIPT),
        ("a case.play", SCENARIO),
        ("my layout.txt", LAYOUT),
        ("my game.save", &save),
    ] {
        folder.write(name, change(text));
    }
    folder
}

#[test]
fn marks_line_endings_and_white_space_change_nothing() {
    for change in HARMLESS {
        folder(change).run("test 'a case.play'").ok();
    }
}

#[test]
fn letter_case_and_other_spellings_change_nothing() {
    let changes: [Change; 4] = [
        |text| text.replace("7x6", "7 x 6").replace("credits = 4", "credits = \"4\""),
        |text| text.replace("7x6", "7×6").replace("strategio-small", "Strategio_Small"),
        |text| text.replace("[options]", "[Options]").replace("credits", "Credits").replace("circle", "CIRCLE"),
        |text| {
            text.replace("expect", "EXPECT")
                .replace("black", "Black")
                .replace("marshal", "Marshal")
                .replace("F B", "Flag b")
                .replace("place b2", "Place B2")
        },
    ];
    for change in changes {
        folder(change).run("test 'a case.play'").ok();
    }
}

#[test]
fn what_is_ambiguous_is_named() {
    for (name, text) in [
        ("my variant.toml", VARIANT),
        ("a rule.lua", SCRIPT),
        ("a case.play", SCENARIO),
        ("my layout.txt", LAYOUT),
        ("my game.save", "format = 1"),
    ] {
        let folder = folder(HARMLESS[0]);
        folder.write(
            name,
            [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        );
        assert_has(&folder.run("test 'a case.play'").failure(), "UTF-16");
        folder.write(name, [text.as_bytes(), b"\xe9"].concat());
        assert_has(&folder.run("test 'a case.play'").failure(), "not UTF-8");
        if text.contains('"') {
            folder.write(name, text.replacen('"', "“", 1).replacen('"', "”", 1));
            assert_has(&folder.run("test 'a case.play'").failure(), "curly quotes");
        }
    }
}

#[test]
fn wide_symbols_keep_the_board_aligned() {
    use unicode_width::UnicodeWidthStr;
    let out = folder(HARMLESS[0])
        .feed("play 'my variant.toml'", "put b3 red circle\nput c3 red square\nput c4 red square\nshow")
        .ok();
    let columns: Vec<_> = out.lines().take(6).filter_map(|line| line.find("r□").map(|at| line[..at].width())).collect();
    assert!(columns.len() == 2 && columns[0] == columns[1], "{out}");
}
