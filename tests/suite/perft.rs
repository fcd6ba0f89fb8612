use crate::support::*;

/// The counts are OpenSpiel 2.0.2's.
fn check(variant: &str, counts: &[u64]) {
    for (depth, nodes) in (1..).zip(counts) {
        assert_eq!(
            Folder::new().run(&format!("perft {variant} {depth} --json")).json()["nodes"],
            *nodes,
            "depth {depth}"
        );
    }
}

#[test]
fn tic_tac_toe() {
    check("tic-tac-toe", &[9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0]);
}

#[test]
fn connect_four() {
    check("connect-four", &[7, 49, 343, 2401, 16807, 117649, 823536, 5673234]);
}

#[test]
fn gomoku() {
    check("gomoku", &[225, 50400, 11239200]);
}

#[test]
fn breakthrough() {
    check("breakthrough", &[22, 484, 11132, 256036, 6182818]);
}

#[test]
fn othello() {
    check("othello", &[4, 12, 56, 244, 1396, 8200, 55092, 390216]);
}

#[test]
fn draughts() {
    check("draughts", &[7, 49, 302, 1469, 7361, 36768, 179740, 845931]);
}

#[test]
fn chess() {
    check("chess", &[20, 400, 8902, 197281, 4865609]);
}

#[test]
fn hex() {
    check("hex --set swap=false", &[121, 14520, 1727880]);
}

#[test]
fn go() {
    check("go", &[82, 6643]);
}

/// Sets up the pieces of a FEN.
const FROM_FEN: &str = r#"
local KINDS = { k = "king", q = "queen", r = "rook", b = "bishop", n = "knight", p = "pawn" }
rule {
  name = "fen",
  options = { fen = "" },
  setup = function(game)
    local squares = game.options.fen:gsub("%d", function(gap) return ("."):rep(tonumber(gap)) end):gsub("/", "")
    for index = 0, 63 do
      local cell, letter = game:cell(index % 8 + 1, 8 - index // 8), squares:sub(index + 1, index + 1)
      if cell.piece then cell.piece:remove() end
      if letter ~= "." then game:put(cell, letter:find("%u") and "white" or "black", KINDS[letter:lower()]) end
    end
  end,
}"#;

/// The counts are those of the Chess Programming Wiki's page of perft results.
#[test]
fn chess_positions_full_of_castling_promotion_and_en_passant() {
    let folder = Folder::with("fen.lua", FROM_FEN);
    for (fen, counts) in [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", &[48, 2039, 97862][..]), // Kiwipete
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", &[14, 191, 2812, 43238]),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1", &[6, 264, 9467]),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R", &[44, 1486, 62379]),
    ] {
        for (depth, nodes) in (1..).zip(counts) {
            let report = folder.run(&format!("perft chess {depth} --with ./fen.lua --set fen={fen} --json")).json();
            assert_eq!(report["nodes"], *nodes, "{fen} at depth {depth}");
        }
    }
}
