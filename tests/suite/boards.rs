//! Hexagons, edges that wrap, links and no board at all, as people declare them and are shown them.

use crate::support::*;

fn on_hexagons(parent: &str) -> Folder {
    Folder::with("h.toml", format!("extends = \"{parent}\"\n[board]\ngrid = \"Hex\"\n"))
}

#[test]
fn what_has_no_meaning_on_hexagons_is_refused_by_name() {
    for (parent, name) in
        [("breakthrough", "`forward-diagonal`"), ("connect-four", "`gravity`"), ("chess", "`diagonal`")]
    {
        assert_has(&on_hexagons(parent).run("play h.toml").failure(), &format!("{name} has no meaning on hexagons"));
    }
    for (declaration, name) in [
        (r#"piece { name = "p", moves = { slide("n") } }"#, "`n`"),
        (r#"piece { name = "p", attacks = { leap(1, 2) } }"#, "`leap`"),
        (r#"piece { name = "p", values = { way = "s" }, protects = { step("way") } }"#, "`s`"),
        (r#"part { seats = { black = { forward = "e" } } }"#, "`forward = \"e\"`"),
    ] {
        let said = Folder::with("r.lua", format!("\n{declaration}")).run("play gomoku-hex --with ./r.lua").failure();
        assert_has(&said, &format!("r.lua:2: {name} has no meaning on hexagons"));
    }
    assert_has(&Folder::new().feed("play hex", "lua game:cell('a1'):step('n')").failure(), "`n` has no meaning");
}

#[test]
fn an_unknown_grid_or_wrap_names_its_line() {
    for (key, suggestion) in [("grid = \"hexx\"", "hex"), ("wrap = \"column\"", "columns"), ("wrap = true", "wrap")] {
        let said =
            Folder::with("v.toml", format!("extends = \"gomoku\"\n[board]\n{key}\n")).run("play v.toml").failure();
        assert_has(&said, "v.toml:3:");
        assert_has(&said, suggestion);
    }
}

#[test]
fn seats_face_along_the_columns_of_hexagons() {
    let code = "lua game.seats[1].forward, game.seats[2].forward, game.seats[1].far_row, table.concat(game.directions)";
    assert_has(&Folder::new().feed("play hex", code).ok(), "ne\tsw\t11\tneesesw");
}

#[test]
fn json_names_a_grid_and_a_wrap_only_where_they_are_not_the_usual_ones() {
    let board = |game: &str| Folder::new().ask(&format!("play {game}"), "show")[0]["state"]["board"].take();
    let plain = board("gomoku");
    let other = board("gomoku-hex --with torus");
    assert!(plain.get("grid").is_none() && plain.get("wrap").is_none());
    assert_eq!([&other["grid"], &other["wrap"]], ["hex", "both"]);
}

#[test]
fn a_picture_has_a_hexagon_for_each_cell() {
    let folder = Folder::new();
    folder.feed("play hex", "a1\nexport h.svg\nexport h.html").ok();
    let picture = folder.read("h.svg");
    let outlines = picture.split("<polygon points=").skip(1).map(|rest| rest.split(" fill").next());
    assert_eq!(outlines.collect::<std::collections::BTreeSet<_>>().len(), 121);
    assert_has(&folder.read("h.html"), "polygon");
}

#[test]
fn a_playtests_map_of_hexagons_leans() {
    let said = Folder::new().run("playtest hex --set size=3x3 --bot all=random --games 4").ok();
    let map = said.lines().skip_while(|line| !line.starts_with("Where moves ended")).skip(1);
    let indents: Vec<usize> = map.take(3).map(|line| line.len() - line.trim_start().len()).collect();
    assert_eq!(indents, [7, 6, 5]);
}

#[test]
fn a_board_of_links_is_drawn_as_points_and_lines() {
    let board = "map = \"\"\"\n.#.\n##.\n.#.\n\"\"\"\nlinks = [\"a1-c1\", \"a1-a3\", \"a3-c3\"]";
    let folder = Folder::with("ring.toml", format!("extends = \"tic-tac-toe\"\n[board]\n{board}\n"));
    folder.feed("play ring.toml", "export r.svg").ok();
    assert_eq!(["<circle", "<line"].map(|shape| folder.read("r.svg").matches(shape).count()), [5, 5]);
}

#[test]
fn a_wall_on_an_edge_that_wraps_is_drawn_at_both_ends() {
    let folder =
        Folder::with("w.toml", "extends = \"tic-tac-toe\"\n[board]\nwrap = \"columns\"\nwalls = [\"a2-c2\"]\n");
    assert_eq!(folder.feed("play w.toml", "show\nexport w.svg").ok().matches('┃').count(), 2);
    assert_eq!(folder.read("w.svg").matches("<line").count(), 2);
}

const CARDS: &str = r#"
define { name = "cards", seats = { "a", "b" } }
pile { name = "hand", each_seat = true, visible = "owner", start = { "ace", "two", "three" } }
move {
  name = "lead",
  args = { arg.item("card", "hand") },
  apply = function(game, card)
    game.mover:pile("hand"):take(card)
    if card == "ace" and game.mover:pile("hand").empty then game:win(game.mover) end
  end,
}"#;

#[test]
fn a_rule_that_needs_a_board_is_blamed_in_a_game_with_none() {
    let said = Folder::with("cards.lua", CARDS).run("play cards.lua --with torus").failure();
    assert_has(&said, "torus.lua:7: `wrap` is for a board");
}

#[test]
fn a_game_with_no_board_does_all_that_others_do() {
    let folder = Folder::with("cards.lua", CARDS);
    let lines = "lead two\nshow\noverview\npan n\nhint 20\nexport c.svg\nexport c.html\nrecord c.play\nsave c.save\nload c.save";
    assert_has(&folder.feed("play cards.lua --with fog", lines).ok(), "b hand: ace, two, three");
    for command in [
        "check cards.lua",
        "test c.play",
        "playtest cards.lua --games 4 --html p.html",
        "playtest cards.lua --games 4 --json",
    ] {
        folder.run(command).ok();
    }
    assert_has(&folder.feed("play cards.lua", "inspect a1").failure(), "this game has no board");
    assert_has(&folder.run("play cards.lua --with nuke").failure(), "the game has no `board`");
}

#[test]
fn a_users_game_keeps_a_name_that_a_bundled_one_has_taken() {
    for (path, name) in [
        ("scripts/games/hex/init.lua", "hex"),
        ("scripts/chess.lua", "chess"),
        ("scripts/games/chess-shop.lua", "chess-shop"),
    ] {
        assert_has(&Folder::with(path, CARDS).feed(&format!("play {name}"), "moves").ok(), "lead ace");
    }
}

#[test]
fn a_house_rule_hears_of_each_surrounded_piece_that_is_taken() {
    let capture = "put a1 white stone\nput b1 white stone\nput a2 black stone\nput b2 black stone\nplace c1";
    let shield = "wrap = { destroy = function(game, inner, cell) if cell.name ~= 'a1' then inner(cell) end end }";
    let rubble = "on = { destroyed = function(game, piece, cell) game:say('lost ' .. cell.name) end }";
    let play = |hook: &str, then: &str| {
        Folder::with("r.lua", format!("rule {{ name = 'r', {hook} }}"))
            .feed("play go --with ./r.lua", format!("{capture}\n{then}"))
            .ok()
    };
    play(shield, "expect a1 white stone\nexpect b1 empty");
    let said = play(rubble, "expect a1 empty\nlog");
    assert_has(&said, "lost a1");
    assert_has(&said, "lost b1");
}
