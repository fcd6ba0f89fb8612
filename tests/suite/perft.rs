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
