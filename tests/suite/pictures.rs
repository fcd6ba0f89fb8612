//! The pictures that scripts and variants name: how they are read, where they travel, and what they do not give away.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use crate::hosted::*;
use crate::support::*;

/// One red pixel.
const PNG: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4z8DwHwAFAAH/VscvDQAAAABJRU5ErkJggg==";

fn png() -> Vec<u8> {
    BASE64_STANDARD.decode(PNG).unwrap()
}

fn svg(content: &str) -> String {
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 10 10\">{content}</svg>")
}

/// A folder with `own.toml`, which is tic-tac-toe with this file for its stones.
fn pictured(name: &str, content: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with(name, content);
    folder.write("own.toml", format!("extends = 'tic-tac-toe'\n[pieces.stone]\npicture = '{name}'\n"));
    folder
}

/// The file that a guest is sent for the piece on a cell.
fn picture_on(guest: &mut Guest, cell: &str) -> Value {
    let id = guest.ask(":follow")["scene"]["tiles"][cell]["face"]["picture"].take();
    guest.ask(&format!(":picture {}", id.as_str().unwrap()))
}

/// The text of each SVG that an exported file shows as an image.
fn images_in(export: &str) -> Vec<String> {
    let encoded = export.split("data:image/svg+xml;base64,").skip(1).map(|rest| rest.split('"').next().unwrap());
    encoded.map(|text| String::from_utf8(BASE64_STANDARD.decode(text).unwrap()).unwrap()).collect()
}

#[test]
fn saves_and_packs_carry_their_pictures() {
    for (name, content, text) in [("art/Dot.PNG", png(), PNG), ("dot.svg", svg("<g id='dot'/>").into(), "id='dot'")] {
        let folder = pictured(name, content);
        folder.feed("play ./own.toml", "b2\nsave g.save").ok();
        folder.run("pack ./own.toml -o packed.toml").ok();

        let elsewhere = Folder::with("g.save", folder.read("g.save"));
        elsewhere.write("packed.toml", folder.read("packed.toml"));
        let loaded = Host::start(&elsewhere, "g.save");
        assert_has(picture_on(&mut loaded.guest("watch"), "b2")["text"].as_str().unwrap(), text);
        let unpacked = Host::start(&elsewhere, "./packed.toml");
        let mut x = unpacked.guest("x");
        x.ask("a1");
        assert_has(picture_on(&mut x, "a1")["text"].as_str().unwrap(), text);
    }
}

#[test]
fn a_reload_shows_a_changed_picture_and_a_save_holds_each_once() {
    let folder = pictured("dot.svg", svg("<g id='first'/>"));
    let mut host = Host::start(&folder, "./own.toml");
    let mut x = host.guest("x");
    x.ask("b2");
    folder.write("own.toml", folder.read("own.toml") + "[board]\ncolor = 'navy'\n");
    host.ask("reload");
    folder.write("dot.svg", svg("<g id='second'/>"));
    host.ask("reload\nsave g.save");
    assert_has(picture_on(&mut x, "b2")["text"].as_str().unwrap(), "second");
    assert_eq!(folder.read("g.save").matches("id='first'").count(), 1);

    let elsewhere = Folder::with("g.save", folder.read("g.save"));
    elsewhere.feed("load g.save", "export now.svg\nundo\nexport then.svg").ok();
    assert_has(&images_in(&elsewhere.read("now.svg")).concat(), "second");
    assert_has(&images_in(&elsewhere.read("then.svg")).concat(), "first");
}

#[test]
fn an_export_has_a_picture_only_as_an_image_and_in_its_owners_colour() {
    let folder = pictured("dot.svg", svg("<script>alert(1)</script><circle r='4' fill='currentColor'/>"));
    folder.feed("play ./own.toml", "a1\nb2\nexport g.svg\nexport g.html").ok();
    for export in [folder.read("g.svg"), folder.read("g.html")] {
        assert!(!export.contains("alert"));
        let images = images_in(&export);
        assert_eq!(images.len(), 2);
        assert_ne!(images[0], images[1]);
        assert!(images.iter().all(|image| image.contains("fill='#")));
    }
}

#[test]
fn an_export_shows_the_cards_that_its_viewer_sees() {
    let folder = Folder::new();
    folder.feed("play hearts --seed 1", "export g.svg\nexport g.html").ok();
    for export in [folder.read("g.svg"), folder.read("g.html")] {
        assert_eq!(images_in(&export).len(), 13);
    }
}

#[test]
fn no_picture_gives_a_hidden_piece_or_card_away() {
    let game = "define { name = 'masks', seats = { 'a', 'b' }, board = { size = '2x2' },
          pictures = { ace = 'fox.svg', two = 'hen.svg' } }
        piece { name = 'fox', hidden = true, picture = 'fox.svg' }
        piece { name = 'hen', hidden = true, picture = 'hen.svg' }
        pile { name = 'hand', each_seat = true, visible = 'owner', holds = { 'ace', 'two' } }
        move { name = 'wait' }";
    let seen_by_b = |kind: &str, card: &str| {
        let folder = Folder::with("masks.lua", game);
        folder.write("fox.svg", svg("<g id='fox'/>"));
        folder.write("hen.svg", svg("<g id='hen'/>"));
        let setup = format!("put a1 a {kind}\npile a.hand {card}");
        folder.feed("play ./masks.lua", format!("{setup}\nsave g.save\nas b\nexport b.svg\nexport b.html")).ok();
        let host = Host::start(&folder, "g.save");
        assert_has(picture_on(&mut host.guest("a"), "a1")["text"].as_str().unwrap(), kind);
        let mut b = host.guest("b");
        (b.ask(":follow")["scene"].take(), b.ask(":guide"), folder.read("b.svg"), folder.read("b.html"))
    };
    assert_eq!(seen_by_b("fox", "ace"), seen_by_b("hen", "two"));
}

#[test]
fn a_picture_that_cannot_be_used_is_refused_with_its_place_and_the_cause() {
    let mut wide = png();
    wide[16..20].copy_from_slice(&5000_u32.to_be_bytes());
    let cases: [(&str, Vec<u8>, &str); 9] = [
        ("dot.png", b"GIF89a\x01\x00\x01\x00\x00\x00\x00;".into(), "not a PNG"),
        ("dot.png", Vec::new(), "not a PNG"),
        ("dot.png", wide, "at most 4096 pixels"),
        ("dot.svg", "<svg".into(), "not an SVG"),
        ("dot.svg", svg("\n<g>").into(), "in its line 2"),
        ("dot.svg", "<html/>".into(), "must begin with"),
        ("dot.svg", svg("").replace("viewBox", "box").into(), "needs a `viewBox`"),
        ("dot.svg", svg(&" ".repeat(512 << 10)).into(), "at most 512 KB"),
        ("dot.jpg", png(), ".svg or .png"),
    ];
    for (name, content, cause) in cases {
        let message = pictured(name, content).run("play ./own.toml").failure();
        assert_has(&message, "own.toml:3");
        assert_has(&message, cause);
    }
}

#[test]
fn an_svg_that_is_nested_deeply_or_would_expand_to_gigabytes_does_no_harm() {
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "x".repeat(250_000));
    let expanding = entity + &svg(&format!("<text>{}</text>", "&a;".repeat(80_000)));
    let nested = svg(&("<g>".repeat(70_000) + &"</g>".repeat(70_000)));
    for content in [expanding, nested] {
        pictured("dot.svg", content).feed("play ./own.toml", "a1\nexport g.svg").ok();
    }
}

#[test]
fn a_game_has_room_for_only_so_many_pictures() {
    let kinds: String = (0..5).map(|n| format!("piece {{ name = 'p{n}', picture = 'p{n}.svg' }}\n")).collect();
    let folder = Folder::with("many.lua", format!("rule {{ name = 'many' }}\n{kinds}"));
    for number in 0..5 {
        folder.write(&format!("p{number}.svg"), svg(&format!("<g id='{number}'/>{}", " ".repeat(500 << 10))));
    }
    assert_has(&folder.run("play tic-tac-toe --with ./many.lua").failure(), "2 MB in all");
}

#[test]
fn a_script_reaches_no_picture_outside_its_folder() {
    let folder = Folder::with("private.svg", svg(""));
    for name in ["../private.svg", folder.path("private.svg").to_str().unwrap()] {
        folder
            .write("rules/peek.lua", format!("rule {{ name = 'peek' }} piece {{ name = 'p', picture = [[{name}]] }}"));
        assert_has(&folder.run("play tic-tac-toe --with rules/peek.lua").failure(), "out of reach");
    }
}

#[test]
fn an_svg_is_read_as_editors_save_it() {
    let plain = svg("\n<circle r='4'/>\n");
    let doctype = "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd'>";
    let saved = [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        format!("\n<?xml version='1.0'?>\n<!-- by hand -->\n{doctype}\n{plain}\n\n"),
        plain.replace("viewBox=\"0 0 10 10\"", "width='10mm' height='10mm'"),
        plain.replace("0 0 10 10", "0,0,\t10,\n10"),
    ];
    for content in saved {
        let folder = pictured("dot.svg", content);
        folder.feed("play ./own.toml", "a1\nexport g.svg").ok();
        assert_has(&images_in(&folder.read("g.svg")).concat(), "<circle r='4'/>");
    }
}

#[test]
fn a_highlight_is_made_from_the_viewers_view() {
    let game = "define { name = 'masks', seats = { 'a', 'b' }, board = { size = '2x2' },
          highlight = function(game)
            local cells = {}
            for _, piece in ipairs(game:pieces()) do if piece.kind == 'fox' then cells[#cells + 1] = piece.cell end end
            return { cells = cells, color = '#ff0000', label = 'a fox' }
          end }
        piece { name = 'fox', hidden = true }
        piece { name = 'hen', hidden = true }
        move { name = 'wait' }";
    let folder = Folder::with("masks.lua", game);
    let mut host = Host::start(&folder, "./masks.lua");
    host.ask("put a1 a fox");
    let scene = |name| host.guest(name).ask(":follow")["scene"].take();
    assert_eq!(scene("a")["highlights"], serde_json::json!([{ "cells": ["a1"], "color": "#ff0000" }]));
    for name in ["b", "watch"] {
        assert_eq!(scene(name)["highlights"], serde_json::json!([]));
        assert!(!scene(name)["legend"].to_string().contains("fox"));
    }
}

#[test]
fn a_king_in_check_is_marked_in_an_export_too() {
    let folder = Folder::new();
    folder.feed("play chess", "e4\nf6\nexport calm.svg\nQh5\nexport check.svg").ok();
    let red_cells = |name| folder.read(name).matches("fill=\"#c81414").count();
    assert_eq!([red_cells("calm.svg"), red_cells("check.svg")], [0, 1]);
}
