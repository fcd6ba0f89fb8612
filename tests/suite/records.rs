//! Games that are exported as PGN and SGF, and such files from other programs.

use crate::support::*;

fn position(shown: &serde_json::Value) -> [&serde_json::Value; 4] {
    ["pieces", "piles", "result", "round"].map(|key| &shown["state"][key])
}

#[test]
fn a_random_game_opens_as_it_was_exported() {
    let chess = ["three-check", "atomic", "king-of-the-hill", "crazyhouse", "duck", "chess960"];
    let chess = chess.map(|rule| (format!("chess --with {rule}"), "pgn"));
    let others = [("chess", "pgn"), ("chess --set size=10x8", "pgn"), ("go", "sgf"), ("go --set size=13x7", "sgf")];
    for (game, extension) in chess.into_iter().chain(others.map(|(game, extension)| (game.into(), extension))) {
        for seed in 1..=3 {
            let folder = Folder::new();
            let lines = format!("export g.{extension}\nshow\nlog\nload g.{extension}\nshow\nlog");
            let answers = folder.ask(&format!("play {game} --bot all=random --seed {seed}"), &lines);
            let [.., export, played, played_log, load, opened, opened_log] = &answers[..] else {
                panic!("{answers:?}")
            };
            assert_eq!((&export["ok"], &load["ok"]), (&true.into(), &true.into()), "{game}: {export} {load}");
            assert!(!played["state"]["result"].is_null(), "{game}");
            assert_eq!(position(opened), position(played), "{game}");
            let played_log = played_log["log"].as_array().unwrap();
            assert!(opened_log["log"].as_array().unwrap().ends_with(played_log), "{game}");
        }
    }
}

#[test]
fn a_pgn_has_the_seven_tags_and_algebraic_moves() {
    let folder = Folder::new();
    folder.feed("play chess --seed 1", "e2 e4\ne7 e5\nd1 h5\nb8 c6\nf1 c4\ng8 f6\nh5 f7\nexport g.pgn").ok();
    let record = folder.read("g.pgn");
    assert!(record.starts_with("[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round"), "{record}");
    assert_has(&record, "[Result \"1-0\"]");
    assert_has(&record, "\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n");
}

#[test]
fn json_keeps_the_canonical_spelling() {
    let log = Table::playing("chess").ask("Nf3\nlog");
    assert_eq!(log["log"][0]["move"], "move g1 f3");
}

#[test]
fn another_programs_file_starts_its_own_game() {
    let folder =
        Folder::with("a.PGN", "\u{feff}[Variant \"Atomic\"]\r\n[Result \"0-1\"]\r\n\r\n1. e4 d5 2. exd5 0-1\r\n");
    folder.scenario("load a.PGN\nexpect d5 empty\nexpect result black");
    folder.write("b.pgn", "[Variant \"Chess960\"]\n1. Nf3 1-0\n");
    folder.scenario("load b.pgn\nexpect e1 white king\nexpect result white");
    folder.write("b.sgf", "(;FF[4]GM[1]SZ[19]HA[2]KM[0.5]RE[W+R]\nAB[dp][pd]\n;W[qp]\n;B[dd])");
    folder.scenario("load b.sgf\nexpect q16 black stone\nexpect r4 white stone\nexpect result white");
}

#[test]
fn a_faulty_file_is_refused_with_the_cause() {
    for (name, text, cause) in [
        ("g.pgn", "1. e4 e5 1-0\n\n[Event \"Two\"]\n1. d4 *", "another game begins"),
        ("g.pgn", "1. e4 e5\n2. Nf3 Nc6\n3. Nf6", "stops after 4 moves"),
        ("g.pgn", "[Variant \"Horde\"]\n1. e4", "no house rule"),
        ("g.pgn", "\n", "is empty"),
        ("g.sgf", "(;GM[1]SZ[9]KM[375];B[aa])", "KM[375]"),
        ("g.sgf", "(;GM[1]SZ[9];B[aa]", "cut short"),
        ("g.sgf", "(;GM[1]SZ[9];B[aa];W[zz])", "not on the board"),
    ] {
        let said = Folder::with(name, text).run(&format!("load {name}")).failure();
        assert_has(&said, cause);
        assert_has(&said, name);
    }
}

#[test]
fn a_record_that_stops_counts_the_moves_of_all_its_lines() {
    let said = Folder::new().feed("play chess", "1. e4 e5\n2. Nf3 Nc6\n3. Bb5 Ke6").failure();
    assert_has(&said, "stops after 5 moves");
}

#[test]
fn what_a_format_cannot_say_is_not_exported() {
    let folder = Folder::new();
    let said =
        folder.feed("play chess --with nuke", "buy nuke\nready\nready\nnuke b5\nas referee\nexport g.pgn").failure();
    assert_has(&said, "`save` and `record` keep it");
    assert!(!folder.path("g.pgn").exists());
}

#[test]
fn a_record_whose_result_differs_from_the_rules_says_so() {
    let folder = Folder::with("dead.sgf", "(;GM[1]SZ[5]KM[0,5]RE[B+24.5];B[cc];W[aa];B[];W[])");
    let said = folder.feed("load dead.sgf", "log").ok();
    assert!(said.starts_with("the record says that black won"), "{said}");
    assert_has(&said, "1.5 points to 1");
}

#[test]
fn what_a_position_holds_besides_its_pieces_is_exported() {
    Folder::new().scenario(
        "play chess --with crazyhouse --with three-check
         position 4k3/8/8/8/8/8/8/4K3/Nn w - - 2+3 0 1
         N@c3
         export g.pgn
         load g.pgn
         expect pile black.pocket knight
         expect var white.checks_given 1
         play go
         e5 d4
         offer-draw black
         agree white
         export g.sgf
         load g.sgf
         expect result draw",
    );
}

#[test]
fn a_position_that_is_exported_in_fog_keeps_its_ko_under_another_seed() {
    Folder::new().scenario(
        "play go --with fog --seed 5
         b1 c1 a2 d2 b3 c3 c2 b2
         export ko.toml
         play ./ko.toml --seed 6
         c2
         expect b2 white stone",
    );
}

#[test]
fn a_piece_that_was_promoted_is_still_so_when_its_record_is_opened() {
    Folder::new().scenario(
        "play chess --with crazyhouse
         position Q~6r/8/8/8/8/7k/8/4K3[] w - - 0 1
         Kd1
         export g.pgn
         load g.pgn
         Rxa8
         expect pile black.pocket pawn",
    );
}

#[test]
fn a_record_that_would_lose_a_pieces_value_is_not_exported() {
    Folder::with("aged.lua", "rule { name = 'aged', piece_vars = { age = 0 } }").scenario(
        "play chess --with ./aged.lua
         put a3 white rook age=7
         e4
         refuse export g.pgn : would not open as this game",
    );
}
