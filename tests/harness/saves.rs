//! A save opens to the same views, branches and future dice.

use super::{each_game, play_some, start};
use houserules::internals::base::Cancel;
use houserules::internals::picture::Picture;
use houserules::internals::record::{Game, opening, save};
use houserules::internals::render::json;
use houserules::internals::render::json_state::StateJson;
use houserules::internals::state::{Generator, SeatSet};

fn everything(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let viewers = game.engine().schema().all_seats().iter().map(Some).chain([None]);
    let seen = |viewer| {
        (json::line(&StateJson::of(&Picture::new(game.engine(), viewer).unwrap(), None)), game.log(viewer, None))
    };
    (
        viewers.map(seen).collect::<Vec<_>>(),
        game.branches().into_iter().map(|branch| (branch.is_current, branch.steps().join(", "))).collect::<Vec<_>>(),
    )
}

#[test]
fn a_save_opens_to_the_same_game_at_any_point() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.save");
    each_game(|recipe| {
        let mut game = start(recipe, 11);
        let dice = &mut Generator::new(12);
        for _ in 0..3 {
            play_some(&mut game, dice.index(90), dice);
            game.rewind_to(game.len().saturating_sub(dice.index(4)));
            std::fs::write(&path, save::to_text(&game)).unwrap();
            let opened = opening::open(&path, SeatSet::NONE, &Cancel::default());
            let opening::Opened { game: mut loaded, failure } = opened.unwrap_or_else(|error| panic!("{error}"));
            assert!(failure.is_none(), "{failure:?}");
            assert_eq!(everything(&loaded), everything(&game));
            let future = dice.number();
            let rolls = [&mut loaded, &mut game].map(|game| {
                play_some(game, 10, &mut Generator::new(future));
                game.command("lua", "game:roll(1000000), game:roll(1000000, game.mover)").unwrap()
            });
            assert_eq!(rolls[0], rolls[1]);
            assert_eq!(everything(&loaded), everything(&game));
        }
    });
}
