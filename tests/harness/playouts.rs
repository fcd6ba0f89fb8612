//! A playout spares itself some work, and must come to the same as ordinary play.

use rustc_hash::FxHashMap;

use super::{each_game, start};
use houserules::internals::state::{Generator, Move, digest};
use houserules::internals::variant::Recipe;

const LONGEST_GAME: usize = 400;

#[test]
fn a_playout_makes_legal_moves_and_ends_as_ordinary_play_does() {
    each_game(|recipe| {
        let hasty = start(recipe, 1);
        let careful = start(recipe, 1);
        let dice = &mut Generator::new(2);
        let hasty = hasty.engine();
        let careful = careful.engine();
        let has_savings = !hasty.rules().has_secrets;
        for seed in 0..if has_savings { 20 } else { 1 } {
            for engine in &[hasty, careful] {
                engine.start(seed).unwrap();
            }
            for _ in (0..LONGEST_GAME).take_while(|_| !hasty.is_over()) {
                match hasty.silently(|| hasty.play_at_random(dice)).unwrap() {
                    Some(action) => {
                        // Each engine numbers its words as it meets them.
                        let action = careful.reader().read_move(&hasty.reader().spell_past(&action)).unwrap();
                        assert_eq!(careful.moves().refusal(&action).unwrap(), None);
                        careful.play(&action).unwrap();
                    }
                    None if careful.is_over() || !hasty.is_over() => {}
                    None => careful.end_stalemate().unwrap(),
                }
                // A view has no running sum, and so works its digest out afresh.
                assert!(!has_savings || digest(&hasty.state()) == digest(&careful.view(None).state));
            }
            // The playout may not have noticed yet that a seat is stuck.
            while !hasty.is_over() && hasty.sampler().random_move(dice).unwrap().is_none() && has_savings {
                hasty.silently(|| hasty.play_at_random(dice)).unwrap();
            }
            assert_eq!(hasty.state().outcome(), careful.state().outcome());
            assert!(!has_savings || hasty.view(None) == careful.view(None));
        }
    });
}

#[test]
fn each_legal_move_is_as_likely_where_an_ensure_refuses_some_and_others_take_a_further_argument() {
    let mut game = start(&Recipe::named("chess"), 1);
    let dice = &mut Generator::new(3);
    for piece in ["b7 white pawn", "e2 white knight", "e5 black rook"] {
        game.command("put", piece).unwrap();
    }
    let engine = game.engine();
    let moves = engine.moves().legal().unwrap().len();
    let by_sampler = |dice: &mut Generator| engine.sampler().random_move(dice);
    let by_playout = |dice: &mut Generator| engine.trying(|| engine.play_at_random(dice));
    for draw in [&by_sampler as &dyn Fn(&mut Generator) -> _, &by_playout] {
        let mut counts = FxHashMap::<Move, f64>::default();
        for _ in 0..400 * moves {
            *counts.entry(draw(dice).unwrap().unwrap()).or_default() += 1.0;
        }
        assert_eq!((counts.len(), moves), (26, 26));
        assert!(counts.values().all(|count| (count - 400.0).abs() < 90.0), "{:?}", counts.values());
    }
}
