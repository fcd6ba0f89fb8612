//! Every key of the reference, given by a later script or variant, has an effect or is refused.

use crate::support::*;

/// What the scripts in `cases.txt` may use.
const SHORTHANDS: &str = r#"local P = part
local function AMEND(declare, name, keys) keys.name, keys.amends = name, true declare(keys) end
local function NO() return "not so" end
local function SAY(game) game:say("heard") end
local function FAIL() error("it was called") end
"#;

fn cases() -> impl Iterator<Item = [&'static str; 4]> {
    let lines = include_str!("keys/cases.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(" | ").collect::<Vec<_>>().try_into().unwrap())
}

/// All that is printed or drawn, when a later file says this.
fn outcome(later: &str, lines: &str) -> String {
    let is_toml = later.starts_with('[') || later.split(' ').nth(1) == Some("=");
    let (variant, script) = if is_toml { (later.replace("; ", "\n"), "P {}") } else { (String::new(), later) };
    let folder = Folder::with("base.lua", include_str!("keys/base.lua"));
    folder.write("later.toml", format!("game = './base.lua'\n{variant}"));
    folder.write("later.lua", format!("{SHORTHANDS}{script}"));
    folder.write("board.svg", "");
    let ran = folder.feed("play ./later.toml --with ./later.lua --seed 1", lines.replace("; ", "\n"));
    ran.out + &ran.err + &folder.read("board.svg")
}

#[test]
fn each_key_has_an_effect_or_is_refused() {
    for [key, later, lines, sign] in cases() {
        let with = outcome(later, lines);
        assert!(with.contains(sign), "{key}: {later}\n{with}");
        let without = outcome("P {}", lines);
        assert!(!without.contains(sign), "{key}: {sign:?} shows nothing, in\n{without}");
    }
}

#[test]
fn each_key_of_the_reference_has_a_case() {
    let mut class = "";
    let mut count = 0;
    for line in include_str!("../../scripts/meta/houserules.lua").lines() {
        let name = line.split([' ', ':', '?']).nth(1).unwrap_or("");
        if line.starts_with("---@class") {
            class = name;
        }
        // A second `shop` is refused as a whole.
        let declares = class.ends_with("Keys") && class != "ShopKeys" || ["Declared", "Drawn"].contains(&class);
        if line.starts_with("---@field") && declares {
            assert!(cases().any(|[key, ..]| key == format!("{class}.{name}")), "{class}.{name}");
            count += 1;
        }
    }
    assert!(count > 150, "{count}");
}

#[test]
fn every_ending_of_every_variant_can_be_waived_by_the_name_that_is_listed() {
    for variant in variant_names() {
        let listed = Folder::new().feed(&format!("play {variant}"), "rules scripting").ok();
        let section = listed.split_once("Endings to waive").unwrap_or_else(|| panic!("{variant} lists none")).1;
        let entries = section.split("\n\n").next().unwrap().lines().filter_map(|line| line.strip_prefix("  "));
        let names: Vec<_> =
            entries.filter_map(|line| line.split([' ', ':']).next()).filter(|name| !name.is_empty()).collect();
        assert!(!names.is_empty(), "{listed}");

        let script = format!("rule {{ name = 'endless', waive = {{ '{}' }} }}", names.join("', '"));
        let folder = Folder::with("endless.lua", script);
        let run = format!(
            "playtest {variant} --with ./endless.lua --bot all=random --games 3 --max-turns 1000 --seed 1 --json"
        );
        let report = folder.run(&run).json();
        for ending in report["endings"].as_object().unwrap().keys() {
            assert_has(ending, "has no legal move, and the rules do not say");
        }
    }
}

#[test]
fn what_a_game_has_no_use_for_is_refused() {
    for (game, keys, cause) in [
        ("chess", "[army]\nqueen = 0", "has no armies"),
        ("chess", "[pieces.dragon]\nlike = 'knight'\ncount = 2", "has no armies"),
        ("chess", "[pieces.dragon]\nsymbol = 'D'\ncount = 2", "`count = 0`"),
        ("tri-tactics", "[board]\nsize = '13x14'", "would take away the terrain"),
        ("chess", "[pieces.rook]\nprotects = [{ step = 'any' }]", "no move of this game heeds it"),
        ("chess", "[pieces.king]\nmanoeuvres.castle = false", "castling"),
        ("go", "[pieces.stone]\nmoves = [{ step = 'any' }]", "no move of this game heeds it"),
    ] {
        let said = Folder::with("v.toml", format!("extends = '{game}'\n{keys}")).run("play ./v.toml").failure();
        assert_has(&said, cause);
        assert_has(&said, "v.toml:");
    }
}
