//! What hosting needs of every game: clicks reach each legal move, a bot elsewhere chooses as one here does, and
//! independent moves give the game that taking turns would.

use serde_json::Value;

use super::{each_game, play_some, small, start, varied_move};
use houserules::internals::base::Result;
use houserules::internals::bots::{Bot, Progress};
use houserules::internals::engine::Engine;
use houserules::internals::picture::Picture;
use houserules::internals::record::Game;
use houserules::internals::render::json;
use houserules::internals::render::json_state::StateJson;
use houserules::internals::state::{Generator, Move, Seat};
use houserules::internals::table::thinking::{Task, Thinker};
use houserules::internals::table::{Client, Reply, Role, Table, offers};
use houserules::internals::variant::Recipe;

fn send(table: &mut Table, client: &mut Client, line: &str) -> Result<Reply> {
    let request = table.read(client, line)?;
    table.handle(client, request)
}

fn hosted(recipe: &Recipe) -> Table {
    let mut table = Table::new("".as_ref());
    send(&mut table, &mut Client::seated(Role::Owner, None), &format!("play {} --seed 4", small(recipe))).unwrap();
    table
}

/// Follows what a page is offered, one word at a time, to the end of a legal move.
fn assert_reached(table: &Table, client: &Client, action: &Move) {
    let engine = table.engine().unwrap();
    let name = &engine.rules().rule(action).name;
    let spelt = engine.reader().spell(action);
    let offered = serde_json::to_value(offers::offers(table, client).unwrap()).unwrap();
    let mut progress =
        offered["moves"].as_array().unwrap().iter().find(|offer| offer["name"] == **name).unwrap().clone();
    let words: Vec<&str> = spelt.split(' ').chain(["-"; 6]).collect();
    let is_it =
        |progress: &Value| engine.reader().read_move(progress["move"].as_str().unwrap()).ok().as_ref() == Some(action);
    while progress["whole"] == false || !is_it(&progress) {
        let begun = progress["move"].as_str().unwrap();
        let word = words[begun.split(' ').count()];
        let is_cell =
            |cell: &Value| cell == word || (progress["columns"] == true && cell.as_str().unwrap().starts_with(word));
        let is_word = progress["words"].as_array().unwrap().iter().any(|choice| choice["word"] == word);
        assert!(is_word || progress["cells"].as_array().unwrap().iter().any(is_cell), "`{spelt}` after {progress}");
        progress = serde_json::to_value(offers::next(table, client, &format!("{begun} {word}")).unwrap()).unwrap();
    }
}

/// Plays at a hosted table, each time for any seat that the game is waiting for.
fn play_hosted(table: &mut Table, moves: usize, dice: &mut Generator, mut inspect: impl FnMut(&Table, &Client, &Move)) {
    for _ in 0..moves {
        let awaited: Vec<Seat> = table.game().unwrap().awaited().iter().collect();
        let Some(&seat) = awaited.get(dice.index(awaited.len())) else { return };
        let mut client = Client::seated(Role::Player, Some(seat));
        let spelt = table.in_own_preparation(&mut client, |table, client| {
            let engine = table.engine().unwrap();
            assert_eq!(engine.to_move(), Some(seat));
            assert_eq!(table.game().unwrap().preparation().and_then(|preparation| preparation.complaint.clone()), None);
            let action = varied_move(engine, dice).unwrap();
            inspect(table, client, &action);
            engine.reader().spell(&action)
        });
        send(table, &mut client, &spelt).unwrap_or_else(|error| panic!("{spelt}: {error}"));
    }
}

#[test]
fn clicks_reach_legal_moves_and_the_record_replays() {
    each_game(|recipe| {
        let mut table = hosted(recipe);
        let mut count = 0;
        play_hosted(&mut table, 200, &mut Generator::new(8), |table, client, action| {
            count += 1;
            if count % 9 == 0 {
                assert_reached(table, client, action);
            }
        });
        let game = table.game().unwrap();
        let shown = |game: &Game| json::line(&StateJson::of(&Picture::new(game.engine(), None).unwrap(), None));
        let check_end = |copy: &Game| {
            assert!(copy.len() < game.len() || shown(copy) == shown(game));
            Ok(())
        };
        game.each_position(check_end).unwrap();
    });
}

fn choices(engine: &Engine, dice: &Generator, thinker: &mut Thinker, bot: Bot) -> [Option<String>; 2] {
    let dice = dice.clone();
    let choose =
        move |engine: &Engine, _: Progress| Ok(bot.choose(engine, dice)?.map(|action| engine.reader().spell(&action)));
    [choose.clone()(engine, &|_| ()).unwrap(), thinker.think(Task::new(engine, false, choose)).outcome.unwrap()]
}

#[test]
fn a_bot_that_is_sent_a_view_chooses_as_one_at_the_table_does() {
    let thinker = std::cell::RefCell::new(Thinker::default());
    each_game(|recipe| {
        let mut game = start(recipe, 6);
        let dice = &mut Generator::new(7);
        for moves in [1, 30, 60, 7] {
            play_some(&mut game, moves, dice);
            for bot in [Bot::Random, Bot::Search(Some(6))].into_iter().filter(|_| !game.engine().is_over()) {
                let [here, there] = choices(game.engine(), dice, &mut thinker.borrow_mut(), bot);
                assert_eq!(here, there);
            }
        }
    });
}
