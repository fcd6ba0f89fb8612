//! A replay is drawn from what each step changes, and must come to the picture that is drawn afresh.

use std::collections::BTreeMap;
use std::path::Path;

use super::{each_variant, stacked, start_repl, varied_move};
use houserules::internals::picture::replay;
use houserules::internals::render::Screen;
use houserules::internals::state::Generator;
use houserules::internals::table::recording;
use houserules::internals::variant::Recipe;

/// How each cell and the edges look in a page's last frame.
fn last_shapes(page: &str) -> Vec<String> {
    let frames = page.split_once(r#"type="application/json">"#).unwrap().1.split_once("</script>").unwrap().0;
    let mut shapes = BTreeMap::new();
    for frame in serde_json::from_str::<Vec<serde_json::Value>>(frames).unwrap() {
        shapes.extend(frame["cells"].as_array().unwrap().iter().map(|cell| (cell[0].as_u64(), cell[1].clone())));
        shapes.extend(frame.get("edges").map(|edges| (None, edges.clone())));
    }
    shapes.into_values().map(|shape| shape.as_str().unwrap().into()).collect()
}

fn compare(recipe: &Recipe) {
    let folder = tempfile::tempdir().unwrap();
    let dice = &mut Generator::new(31);
    let mut repl = start_repl(recipe, 32, Screen::UNBOUNDED, folder.path());
    let first_seat = repl.table.engine().unwrap().schema().seats[0].name.clone();
    for _ in 0..5 {
        repl.run("as referee").unwrap();
        for _ in 0..35 {
            let engine = repl.table.engine().unwrap();
            let Some(spelt) = varied_move(engine, dice).map(|action| engine.reader().spell(&action)) else { break };
            repl.run(&spelt).unwrap();
        }
        for viewer in ["referee", &first_seat] {
            repl.run(&format!("as {viewer}")).unwrap();
            let [page, picture] = ["g.html", "g.svg"].map(|name| {
                repl.run(&format!(":export {name}")).unwrap();
                std::fs::read_to_string(folder.path().join(name)).unwrap()
            });
            for shape in &last_shapes(&page) {
                assert!(picture.contains(shape), "{viewer}: {shape}");
            }
        }
    }
}

#[test]
fn a_replay_ends_on_the_present_picture() {
    each_variant(compare);
    compare(&stacked("stratego-duel", "fog nuke landmine turncoat"));
    compare(&stacked("strategio-small", "landmine time-bomb"));
}

#[test]
fn a_replay_and_a_recording_can_be_cancelled() {
    let mut game = super::start(&Recipe::named("gomoku"), 1);
    super::play_some(&mut game, 10, &mut Generator::new(1));
    game.engine().cancel().cancel();
    assert_eq!(replay::page(&game, None, replay::Reader::Owner).unwrap_err().message(), "interrupted");
    assert_eq!(recording::text(&game, Path::new(""), Path::new("g.play")).unwrap_err().message(), "interrupted");
}
