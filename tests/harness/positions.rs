//! A position that is exported as a variant goes on as the game does.

use super::{answer, each_game, start_repl, varied_move};
use houserules::internals::front::{Mode, Repl};
use houserules::internals::record::save;
use houserules::internals::render::Screen;
use houserules::internals::state::Generator;

/// What each seat sees, and may do.
fn prospects(repl: &mut Repl) -> Vec<serde_json::Value> {
    let engine = repl.table.engine().unwrap();
    let seats: Vec<String> = engine.schema().seats.iter().map(|seat| seat.name.clone()).collect();
    let mut seen = Vec::new();
    for viewer in seats.iter().map(String::as_str).chain(["referee"]) {
        repl.run(&format!(":as {viewer}")).unwrap();
        let shown = repl.run(":show").unwrap();
        let mut shown: serde_json::Value = serde_json::from_str(&repl.as_json(&shown)).unwrap();
        shown["state"]["variant"].take();
        shown["state"]["seed"].take();
        seen.push(shown);
    }
    seen
}

/// Gives the move, unless the game is over.
fn play_one(repl: &mut Repl, dice: &mut Generator) -> Option<String> {
    let engine = repl.table.engine().unwrap();
    let spelt = engine.reader().spell(&varied_move(engine, dice)?);
    repl.run(&spelt).unwrap();
    Some(spelt)
}

#[test]
fn an_exported_position_goes_on_as_the_game_does() {
    let mut exported = 0;
    each_game(|recipe| {
        let folder = tempfile::tempdir().unwrap();
        let dice = &mut Generator::new(41);
        let mut game = start_repl(recipe, 42, Screen::UNBOUNDED, folder.path());
        game.run(":as referee").unwrap();
        for moves in [3, 20, 150] {
            for _ in 0..moves {
                play_one(&mut game, dice);
            }
            if game.run(":export here.toml").is_err() {
                let refusal = answer(&mut game, ":export here.toml");
                assert!(refusal.contains("no game can start"), "{refusal}");
                continue;
            }
            exported += 1;
            let mut copy = Repl::new(Mode::Piped, Screen::UNBOUNDED, folder.path());
            copy.run("play ./here.toml").unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(prospects(&mut copy), prospects(&mut game));

            let has_dice = |repl: &Repl| save::to_text(repl.table.game().unwrap()).contains(", rolls = ");
            for _ in 0..12 {
                let Some(spelt) = play_one(&mut game, dice) else { break };
                copy.run(&spelt).unwrap_or_else(|error| panic!("{spelt}: {error}"));
                if has_dice(&copy) {
                    break;
                }
                assert_eq!(prospects(&mut copy), prospects(&mut game), "after {spelt}");
            }
        }
    });
    assert!(exported > 100, "{exported}");
}
