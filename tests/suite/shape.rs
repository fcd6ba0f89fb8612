//! What the project says of its own shape.

use crate::support::*;

#[test]
fn scripts_that_people_copy_are_short() {
    let under = [
        ("scripts/specials", "nuke cheap-nuke smiley reverser copycat steal snake sniper virus alliance", 30),
        ("scripts/rules", "simultaneous market draft auction events", 33),
        ("scripts/games", "tic-tac-toe connect-four gomoku breakthrough othello", 50),
        ("scripts/rules", "arms-control clean-slate fog torus", 41),
        ("scripts/games", "hex go/init draughts/init chess/init", 100),
    ];
    let named = under.iter().flat_map(|(folder, names, limit)| {
        names.split(' ').map(move |name| (project(&format!("{folder}/{name}.lua")), *limit))
    });
    for (path, limit) in
        named.chain(files_below(&project("scripts/specials"), "lua").into_iter().map(|path| (path, 41)))
    {
        assert!(source(&path).lines().count() < limit, "{}", path.display());
    }
}

#[test]
fn no_rust_knows_a_game() {
    let is_example = |line: &&str| line.trim_start().starts_with("//");
    for path in files_below(&project("src"), "rs").iter().filter(|path| !path.starts_with(project("src/harness"))) {
        let code = source(path).lines().filter(|line| !is_example(line)).collect::<String>().to_lowercase();
        for name in [
            "strateg",
            "chestria",
            "triplezone",
            "tactics",
            "othello",
            "gomoku",
            "breakthrough",
            "chess",
            "draughts",
            "castl",
            "nuke",
            "smiley",
            "scout",
            "bomb",
            "wreck",
        ] {
            assert!(
                !code.replace("basestrategy", "").replace("base_strategy", "").contains(name),
                "{} names {name}",
                path.display()
            );
        }
    }
}
