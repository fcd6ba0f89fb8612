use crate::support::*;

#[test]
fn a_board_of_500_by_500_is_played() {
    Folder::new().scenario("play strategio-basic --set size=500x500\nsquare sf500\nrefuse circle se500 : protected\nexpect sf500 black square\nshow\nlua assert(#game:cells() == 250000)");
}

#[test]
fn past_a_limit_the_refusal_names_it() {
    let game =
        |body: &str| Folder::with("g.lua", format!("define {{ name = 'g', board = {{ size = '99x99' }}, {body}"));
    assert_has(&Folder::new().run("play gomoku --set size=1001x5").failure(), "from 1 to 1000 columns");
    assert_has(
        &game("seats = { ('x'):rep(17):byte(1, -1) } } move { name = 'm' }").run("play g.lua").failure(),
        "at most 16 seats",
    );
    let wide = game("seats = { 'a' } } move { name = 'm', args = { arg.cell('a'), arg.cell('b') } }");
    assert_has(&wide.feed("play g.lua", "m a1 a2\nmoves").failure(), "limit of 5000000 candidates");
    assert_has(
        &Folder::with("big.lua", "-- x\n".repeat(1 << 20)).run("play gomoku --with big.lua").failure(),
        "limit of 4 MB",
    );
    let ran = Folder::new().feed("play gomoku", format!("{}\nshow", "a".repeat(300_000)));
    assert!(ran.err.contains("at most 100000 bytes") && ran.out.contains("to move"), "{}", ran.err);
}

#[test]
fn extends_is_bounded_and_a_cycle_is_named() {
    let folder = Folder::new();
    for level in 0..40 {
        folder.write(&format!("variants/v{level}.toml"), format!("extends = 'v{}'", level + 1));
    }
    assert_has(&folder.run("play v0").failure(), "deeper than the limit of 32");
    folder.write("variants/v2.toml", "extends = 'v0'");
    assert_has(&folder.run("play v0").failure(), "v0 → v1 → v2 → v0");
}
