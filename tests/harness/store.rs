//! The store under failures: a disk that fills up, and a crash, at every byte of an append.

use std::cell::Cell;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use tempfile::TempDir;

use houserules::internals::base::Cancel;
use houserules::internals::record::kept_games::keys_file;
use houserules::internals::record::opening;
use houserules::internals::record::{Game, Store, save};
use houserules::internals::state::{Seat, SeatSet};
use houserules::internals::variant::Recipe;

/// Its seats' names, and so its saves, have letters of several bytes.
const GAME: &str = r#"define { name = "pegs", seats = { "zoë", "ян" }, options = { size = "3x2" } }
piece { name = "peg" }
phase { name = "setting", opening = true, independent = true }
move { name = "peg", phase = "setting", free = true, args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "peg") end }
move { name = "done", phase = "setting" }
move { name = "roll", apply = function(game) game:roll(6) end }"#;

fn new_game(folder: &TempDir) -> Game {
    fs::write(folder.path().join("pegs.lua"), GAME).unwrap();
    let recipe = Recipe { variant: "pegs.lua".into(), ..Recipe::default() };
    Game::start(&recipe, folder.path(), 1, &Cancel::default()).unwrap()
}

fn new_store(folder: &TempDir) -> Store {
    let mut store = Store::in_folder(Ok(folder.path().join("games")));
    store.set_keys("keys".into());
    store
}

fn play(game: &mut Game, seat: u8, line: &str) {
    game.open_preparation(Seat(seat));
    let action = game.engine().reader().read_move(line).unwrap();
    game.play(&[action]).unwrap();
    game.close_preparation();
    game.record_preparations(true);
}

/// One of each sort that is appended.
const CHANGES: [fn(&mut Game); 7] = [
    |game| play(game, 1, "peg a2"),
    |game| play(game, 1, "peg b2"),
    |game| game.undo_in_preparation(Seat(1), 1),
    |game| play(game, 1, "done"),
    |game| game.note("zoë ≠ ян 🙂".into(), Some(Seat(0))),
    |game| play(game, 0, "done"),
    |game| play(game, 0, "roll"),
];

fn opened(path: &Path) -> String {
    let opened = opening::open(path, SeatSet::NONE, &Cancel::default()).unwrap_or_else(|error| panic!("{error}"));
    assert!(opened.failure.is_none());
    save::to_text(&opened.game)
}

#[test]
fn a_change_that_fails_at_any_byte_leaves_no_trace() {
    let folder = TempDir::new().unwrap();
    let mut game = new_game(&folder);
    let room = Rc::new(Cell::new(0));
    let room_left = room.clone();
    // With room for just the whole line, it is the sync that fails.
    let append = move |file: &mut fs::File, bytes: &[u8]| {
        file.write_all(&bytes[..bytes.len().min(room_left.get())])?;
        if room_left.get() > bytes.len() { Ok(()) } else { Err(io::ErrorKind::StorageFull.into()) }
    };
    let mut store = Store::appending_with(Ok(folder.path().join("games")), Box::new(append));
    store.set_keys("keys".into());
    store.keep(&game).unwrap();
    let path = store.path().unwrap().to_owned();
    for change in CHANGES {
        let before = fs::read(&path).unwrap();
        change(&mut game);
        room.set(0);
        while store.keep(&game).is_err() {
            assert_eq!(fs::read(&path).unwrap(), before);
            room.set(room.get() + 1);
        }
        assert_eq!(room.get(), fs::read(&path).unwrap().len() - before.len() + 1);
        assert_eq!(opened(&path), save::to_text(&game));
    }
}

#[test]
fn a_crash_at_any_byte_leaves_the_game_before_the_change_or_after_it() {
    let folder = TempDir::new().unwrap();
    let mut game = new_game(&folder);
    let mut store = new_store(&folder);
    store.keep(&game).unwrap();
    let path = store.path().unwrap().to_owned();
    let torn = folder.path().join("torn.save");
    for change in CHANGES {
        let start = fs::read(&path).unwrap().len();
        let before = save::to_text(&game);
        change(&mut game);
        store.keep(&game).unwrap();
        let whole = fs::read(&path).unwrap();
        for end in start..whole.len() {
            fs::write(&torn, &whole[..end]).unwrap();
            let lacks_only_newline = end + 1 == whole.len();
            assert_eq!(opened(&torn), if lacks_only_newline { save::to_text(&game) } else { before.clone() });
        }
    }
}

#[test]
fn a_file_that_is_removed_or_cut_meanwhile_is_written_afresh() {
    let spoilers: [fn(&Path); 2] = [|path| fs::remove_file(path).unwrap(), |path| fs::write(path, "").unwrap()];
    for spoil in spoilers {
        let folder = TempDir::new().unwrap();
        let mut game = new_game(&folder);
        let mut store = new_store(&folder);
        store.keep(&game).unwrap();
        let path = store.path().unwrap().to_owned();
        spoil(&path);
        fs::remove_file(keys_file(&path)).unwrap();
        play(&mut game, 0, "done");
        store.keep(&game).unwrap();
        assert_eq!(opened(&path), save::to_text(&game));
        assert_eq!(fs::read_to_string(keys_file(&path)).unwrap(), "keys");
    }
}

/// Windows would refuse to replace one that is.
#[cfg(target_os = "linux")]
#[test]
fn no_save_stays_open() {
    let folder = TempDir::new().unwrap();
    let mut game = new_game(&folder);
    let mut store = new_store(&folder);
    for change in CHANGES {
        change(&mut game);
        store.keep(&game).unwrap();
        let open_files =
            fs::read_dir("/proc/self/fd").unwrap().filter_map(|entry| fs::read_link(entry.ok()?.path()).ok());
        let own: Vec<std::path::PathBuf> = open_files.filter(|path| path.starts_with(folder.path())).collect();
        assert_eq!(own, [store.path().unwrap().with_extension("lock")]);
    }
}
