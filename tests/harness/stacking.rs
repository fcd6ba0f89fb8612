//! Every special move and house rule on every variant: it plays to an end, or it is refused at load with a reason.

use std::path::Path;

use super::playing_out::{play_for, play_out};
use super::{each_variant, small};
use houserules::internals::base::Cancel;
use houserules::internals::engine::Engine;
use houserules::internals::state::Generator;
use houserules::internals::variant::{Library, Recipe, Shelf};

const PAIRS_FOR_A_VARIANT: u64 = 8;
const REASONS: [&str; 6] = [
    "cannot be played in",
    "does not fit this game",
    "which this game lacks",
    "is declared already",
    "needs a grid",
    "a board needs a `size`",
];

/// `None` if the stack is refused.
fn load(variant: &Recipe, with: &[String]) -> Option<Engine> {
    let stack = Recipe { with: with.to_vec(), ..small(variant) };
    let loaded = Engine::load(&stack, Path::new(""), &Cancel::default());
    loaded
        .inspect_err(|error| assert!(REASONS.iter().any(|words| error.message().contains(words)), "{stack}: {error}"))
        .ok()
}

/// Plays a game of the stack to its end, and says whether it was accepted.
fn play_stack(variant: &Recipe, with: &[String], seed: u64) -> bool {
    load(variant, with).map(|engine| play_out(&engine, seed, &format!("{variant} with {with:?}"))).is_some()
}

/// Each one alone, and then for a while as many together as will go.
fn stack_each(shelf: Shelf) {
    let mut never_accepted = Library::bundled_names(shelf);
    each_variant(|variant| {
        let mut accepted = Library::bundled_names(shelf);
        accepted.retain(|name| play_stack(variant, std::slice::from_ref(name), 31));
        never_accepted.retain(|name| !accepted.contains(name));
        assert!(accepted.len() >= 2, "{variant}");
        // Each of these refuses another.
        accepted.retain(|name| !["no-chasing", "three-check"].contains(&name.as_str()));
        play_for(&load(variant, &accepted).unwrap(), 32, 1000, &format!("{variant} with {accepted:?}"));
    });
    assert_eq!(never_accepted, [""; 0]);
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
            played += u64::from(pair[0] != pair[1] && play_stack(variant, &pair, dice.number() / 2));
        }
    });
}
