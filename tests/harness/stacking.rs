//! Every special move and house rule on every variant: it plays to an end, or it is refused at load with a reason.

use std::path::Path;

use super::{each_variant, play_out};
use houserules::internals::base::Cancel;
use houserules::internals::engine::Engine;
use houserules::internals::state::Generator;
use houserules::internals::variant::{Library, Recipe, Shelf};

const PAIRS_FOR_A_VARIANT: u64 = 8;
const REASONS: [&str; 4] =
    ["cannot be played in", "does not fit this game", "which this game lacks", "is declared already"];

/// Plays a game of the stack, and says whether it was accepted.
fn play_stack(variant: &Recipe, with: &[String], seed: u64) -> bool {
    let small = ["size=12x12".into()].into_iter().filter(|_| variant.variant.starts_with("strategio"));
    let stack = Recipe { with: with.to_vec(), set: small.collect(), ..variant.clone() };
    match Engine::load(&stack, Path::new(""), &Cancel::default()) {
        Ok(engine) => play_out(&engine, seed, &stack.to_string()),
        Err(error) => {
            assert!(REASONS.iter().any(|words| error.message().contains(words)), "{stack}: {error}");
            return false;
        }
    }
    true
}

/// Each one alone, and then as many together as will go.
fn stack_each(shelf: Shelf) {
    each_variant(|variant| {
        let mut accepted = Library::bundled_names(shelf);
        accepted.retain(|name| play_stack(variant, std::slice::from_ref(name), 31));
        assert!(accepted.len() >= 2, "{variant}");
        accepted.retain(|name| name != "no-chasing");
        assert!(play_stack(variant, &accepted, 32), "{variant}");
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
fn sampled_pairs_stack_on_every_variant() {
    let rules = Library::bundled_names(Shelf::Rules);
    let stock = [Library::bundled_names(Shelf::Specials), rules.clone()].concat();
    let dice = &mut Generator::new(33);
    each_variant(|variant| {
        let mut played = 0;
        while played < PAIRS_FOR_A_VARIANT {
            let mut pair = [rules[dice.index(rules.len())].clone(), stock[dice.index(stock.len())].clone()];
            pair.rotate_left(dice.index(2));
            played += u64::from(pair[0] != pair[1] && play_stack(variant, &pair, dice.number()));
        }
    });
}
