//! Every special move and house rule on every variant: it plays, or it is refused at load with a reason.

use std::path::Path;

use super::{each_variant, varied_move};
use houserules::internals::base::{Cancel, Result};
use houserules::internals::engine::Engine;
use houserules::internals::state::{Generator, Move};
use houserules::internals::variant::{Library, Recipe, Shelf};

const TURNS: u32 = 40;

/// Hands out every special move now and then, and plays one whenever it can.
fn play(engine: &Engine, seed: u64) -> Result<()> {
    let rules = engine.rules();
    let dice = &mut Generator::new(seed);
    engine.start(seed)?;
    for number in 0..3000 {
        if engine.state().turn().number > TURNS {
            break;
        }
        if number % 50 == 0 {
            for seat in engine.schema().all_seats().iter() {
                for (_, special) in rules.specials() {
                    engine.grant(seat, special.word);
                }
            }
        }
        let special = engine
            .moves()
            .playable_rules()?
            .into_iter()
            .rfind(|&rule| rules.moves[rule].special.is_some() && dice.below(3) == 0);
        let chosen = special.map_or(Ok(None), |rule| engine.sampler().finish(Move::new(rule), 8, dice))?;
        let Some(action) = chosen.or_else(|| varied_move(engine, dice)) else { break };
        if engine.state().turn().number > 0 { engine.play_aloud(&action).map(drop) } else { engine.play(&action) }?;
    }
    Ok(())
}

fn stack_each(shelf: Shelf) {
    each_variant(|recipe| {
        let mut accepted = Vec::new();
        for name in Library::bundled_names(shelf) {
            let stacked = Recipe { with: vec![name.clone()], ..recipe.clone() };
            match Engine::load(&stacked, Path::new(""), &Cancel::default()) {
                Ok(engine) => {
                    play(&engine, 31).map(|()| accepted.push(name)).unwrap_or_else(|error| panic!("{stacked}: {error}"))
                }
                Err(error) => {
                    let is_reasoned = [
                        "cannot be played in",
                        "does not fit this game",
                        "which this game lacks",
                        "is declared already",
                    ];
                    assert!(is_reasoned.iter().any(|words| error.message().contains(words)), "{stacked}: {error}");
                }
            }
        }
        assert!(accepted.len() >= 2, "{recipe}");
        accepted.retain(|name| name != "no-chasing");
        let all = Recipe { with: accepted, ..recipe.clone() };
        Engine::load(&all, Path::new(""), &Cancel::default())
            .and_then(|engine| play(&engine, 32))
            .unwrap_or_else(|error| panic!("{all}: {error}"));
    });
}

#[test]
fn special_moves_stack_on_every_variant() {
    stack_each(Shelf::Specials);
}

#[test]
fn house_rules_stack_on_every_variant() {
    stack_each(Shelf::Rules);
}

#[test]
fn every_variant_plays_on_hexagons_or_says_why_not() {
    let folder = tempfile::tempdir().unwrap();
    each_variant(|recipe| {
        let text = format!("extends = \"{}\"\n[board]\ngrid = \"hex\"\n", recipe.variant);
        std::fs::write(folder.path().join("hexagons.toml"), text).unwrap();
        match Engine::load(&Recipe::named("./hexagons.toml"), folder.path(), &Cancel::default()) {
            Ok(engine) => play(&engine, 33).unwrap_or_else(|error| panic!("{error}")),
            Err(error) => assert!(error.message().contains("has no meaning on hexagons"), "{error}"),
        }
    });
}
