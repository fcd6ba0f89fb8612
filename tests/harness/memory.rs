//! What seats remember of piles is always true, and a bot's deals agree with it.

use super::{play_some, stacked, start};
use houserules::internals::state::{Clue, Generator, Notion, Seat, State, Word};
use houserules::internals::variant::Recipe;
use houserules::internals::workshop::check::secrecy::twin;

/// Whether each item can be given a clue of its own that admits it.
fn can_match(items: &[Word], clues: &mut [(Clue, u32)]) -> bool {
    let Some((&item, rest)) = items.split_first() else { return true };
    (0..clues.len()).any(|index| {
        if clues[index].1 == 0 || !clues[index].0.admits(item) {
            return false;
        }
        clues[index].1 -= 1;
        let does_rest_match = can_match(rest, clues);
        clues[index].1 += 1;
        does_rest_match
    })
}

fn is_true_of(notion: &Notion, mut items: &[Word]) -> bool {
    for clump in &notion.0 {
        let size: u32 = clump.0.iter().map(|(_, count)| count).sum();
        let Some((own, below)) = items.split_at_checked(size as usize) else { return false };
        if !can_match(own, &mut clump.0.clone()) {
            return false;
        }
        items = below;
    }
    items.is_empty()
}

fn all_items(state: &State) -> Vec<u32> {
    let mut items: Vec<_> =
        (0..state.schema.piles.len()).flat_map(|pile| state.piles.items(pile)).map(|item| item.0).collect();
    items.sort_unstable();
    items
}

/// Gives how many piles the seat remembers something of.
fn check_seat(real: &State, dealt: &State, seat: Seat) -> usize {
    assert_eq!(all_items(dealt), all_items(real), "a deal has each card once");
    let remembered: Vec<_> =
        (0..real.schema.piles.len()).filter_map(|pile| Some((pile, real.piles.notion(pile, seat)?))).collect();
    for &(pile, notion) in &remembered {
        assert!(is_true_of(notion, real.piles.items(pile)), "{notion:?} is untrue of {:?}", real.piles.items(pile));
        assert!(is_true_of(notion, dealt.piles.items(pile)), "{notion:?} is dealt {:?}", dealt.piles.items(pile));
    }
    remembered.len()
}

#[test]
fn memories_are_true_and_deals_agree_with_them() {
    for recipe in [stacked("strategio-basic", "tests/scenarios/knowledge/dealings.lua"), Recipe::named("hearts")] {
        let mut remembered = 0;
        for seed in 0..12 {
            let mut game = start(&super::small(&recipe), seed);
            let dice = &mut Generator::new(seed);
            for _ in 0..250 {
                play_some(&mut game, 1, dice);
                let engine = game.engine();
                for seat in engine.schema().all_seats().iter().filter(|_| !engine.is_over()) {
                    let dealt = twin(engine, seat, dice).unwrap();
                    remembered += check_seat(&engine.state(), &dealt, seat);
                }
            }
        }
        assert!(remembered > 1000, "{recipe}: {remembered}");
    }
}
