//! Every variant with its board or its pieces changed: it plays to an end, or says why it cannot.

use super::playing_out::play_out;
use super::{each_variant, small, start};
use houserules::internals::base::{Cancel, Result};
use houserules::internals::engine::Engine;
use houserules::internals::variant::Recipe;

/// The variants whose rules name places on their own maps.
const HAVE_PLACES: [&str; 8] =
    ["aviation", "dover-patrol", "conquest", "fortress", "ultimate", "waterloo", "tri-tactics", "triplezone"];

fn play_changed(variant: &Recipe, change: &str) -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let small = if small(variant).set.is_empty() { "" } else { "options.size = '12x12'" };
    let text = format!("extends = '{}'\n{small}\n{change}\n", variant.variant);
    std::fs::write(folder.path().join("changed.toml"), &text).unwrap();
    let engine = Engine::load(&Recipe::named("./changed.toml"), folder.path(), &Cancel::default())?;
    engine.start(33)?;
    play_out(&engine, 33, &text);
    Ok(())
}

/// As `each_variant`, for those that are played on squares or hexagons.
fn each_on_a_grid(mut test: impl FnMut(&Recipe)) {
    each_variant(|variant| {
        let grid = start(variant, 1).engine().schema().grid.clone();
        if grid.area() > 0 && grid.points().is_none() {
            test(variant);
        }
    });
}

#[test]
fn every_variant_plays_on_hexagons_or_says_why_not() {
    each_on_a_grid(|variant| {
        if let Err(error) = play_changed(variant, "[board]\ngrid = 'hex'") {
            assert!(error.message().contains("has no meaning on hexagons"), "{error}");
        }
    });
}

#[test]
fn every_variant_plays_on_another_size_or_says_why_not() {
    each_on_a_grid(|variant| {
        let game = start(variant, 1);
        let grid = &game.engine().schema().grid;
        let (columns, rows) = (grid.extent().columns.min(14), grid.extent().rows.min(14));
        for size in [format!("{}x{}", columns + 1, rows + 2), format!("{columns}x{}", rows - 2)] {
            if let Err(error) = play_changed(variant, &format!("[board]\nsize = '{size}'")) {
                assert!(HAVE_PLACES.iter().any(|name| variant.variant.contains(name)), "{size}: {error}");
                let reasons = ["is not on the board", "would take away the terrain"];
                assert!(reasons.iter().any(|reason| error.message().contains(reason)), "{size}: {error}");
            }
        }
    });
}

#[test]
fn every_variant_plays_with_a_changed_piece_and_with_a_new_one() {
    each_on_a_grid(|variant| {
        let game = start(variant, 1);
        let kinds = &game.engine().schema().kinds;
        let count = u8::from(game.engine().schema().piles.iter().any(|pile| pile.is_army));
        let has_moving_pieces = game.engine().rules().reaches.moves.kinds != 0;
        let leaps = "moves = [{ step = [[1, 2], [-2, 1]], capturing = true }, { step = 'any', capturing = true }]";
        for kind in [&kinds[0].name, &kinds[kinds.len() / 2].name] {
            let changed = format!("[pieces.{kind}]\n{leaps}");
            let added = format!("[pieces.novel]\nlike = '{kind}'\nsymbol = '%'\ncount = {count}\n{leaps}");
            for change in [changed, added] {
                if let Err(error) = play_changed(variant, &change) {
                    assert!(
                        !has_moving_pieces && error.message().contains("would have no effect"),
                        "{change}: {error}"
                    );
                }
            }
        }
    });
}
