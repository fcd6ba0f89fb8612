//! What `houserules test` reports. `tests/examples` runs the project's own scenarios.

use crate::support::*;

#[test]
fn a_failing_scenario_names_file_line_expected_and_found() {
    for (line, words) in [
        ("expect a1 o stone", "expected a1 o stone, found x stone"),
        ("expect b2 x stone", "found empty"),
        ("expect turn x", "found o"),
        ("expect moves 9", "found 8"),
        ("expect result draw", "found none"),
        ("expect phase shop", "found play"),
        ("refuse place b2", "found it legal"),
        ("refuse place a1 : protected", "must be empty"),
        ("place a1", "must be empty"),
        ("expect nonsense", "it is written"),
    ] {
        let folder = Folder::with("cases/bad.play", format!("play tic-tac-toe\n\nplace a1\n{line}\nplace c3\n"));
        let said = folder.run("test cases").failure();
        assert_has(&said, "bad.play:4:");
        assert_has(&said, words);
    }
}

#[test]
fn a_script_error_is_not_a_refusal() {
    let folder = Folder::with("r.lua", r#"rule { name = "r", forbid = { place = function() error("oops") end } }"#);
    folder.write("a.play", "play tic-tac-toe --with ./r.lua\nrefuse place a1");
    assert_has(&folder.run("test a.play").failure(), "oops");
}

#[test]
fn nothing_to_run_is_a_failure() {
    assert_has(&Folder::new().run("test").failure(), "no *.play file");
    assert_has(&Folder::with("a.play", "# only a comment").run("test").failure(), "empty");
}
