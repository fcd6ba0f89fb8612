//! What bots learn: the cache, `train`, and the models that variants name.

use crate::support::*;

/// A race to twelve points, of which its `evaluate` says nothing.
const MINING: &str = "
define { name = 'mining', seats = { 'a', 'b' }, board = { size = '1x1' }, seat_vars = { points = 0, mood = 0 },
  evaluate = function() return 0 end }
move { name = 'idle', args = { arg.number('mood', 1, 3) },
  apply = function(game, mood) game.mover.vars.mood = mood end }
move { name = 'mine', apply = function(game)
  game.mover.vars.points = game.mover.vars.points + 1
  if game.mover.vars.points == 12 then game:win(game.mover, 'rich') end
end }";

/// With a cache of the folder's own.
fn hints(folder: &Folder, variant: &str) -> String {
    let mut command = folder.command(BINARY);
    command.args(["play", variant, "--seed", "1", "--json"]).env("HOUSERULES_CACHE", folder.path("cache"));
    Folder::finish(command, "hint 10\nhint 40\n").ok()
}

fn trained() -> Folder {
    let folder = Folder::new();
    folder.run("train tic-tac-toe --minutes 0.01 -o mine.model").ok();
    folder.write("mine.toml", "extends = 'tic-tac-toe'\nmodel = 'mine.model'\n");
    folder
}

#[test]
fn a_cache_that_is_cold_warm_or_damaged_gives_the_same_play() {
    let folder = Folder::new();
    let cold = hints(&folder, "tic-tac-toe");
    let [kept] = &files_below(&folder.path("cache"), "model")[..] else { panic!("one model should be kept") };
    let learned = std::fs::read_to_string(kept).unwrap();
    assert_eq!(hints(&folder, "tic-tac-toe"), cold);
    for damaged in [&learned[..learned.len() / 2], &learned.replace('1', "7"), ""] {
        std::fs::write(kept, damaged).unwrap();
        assert_eq!(hints(&folder, "tic-tac-toe"), cold);
        assert_eq!(std::fs::read_to_string(kept).unwrap(), learned);
    }
}

#[test]
fn hints_do_not_keep_a_bot_from_learning_a_way_to_win() {
    let folder = Folder::with("mining.lua", MINING);
    for seed in 1..=6 {
        assert_eq!(folder.ask(&format!("play mining.lua --seed {seed}"), "hint 10").pop().unwrap()["move"], "mine");
    }
}

#[test]
fn the_same_training_makes_the_same_model() {
    let model = trained().read("mine.model");
    assert_eq!(trained().read("mine.model"), model);
    assert_has(&model, "houserules train tic-tac-toe --minutes 0.01 --seed 0");
}

#[test]
fn a_named_model_is_used_at_once_however_it_was_saved() {
    let folder = trained();
    let clean = hints(&folder, "mine.toml");
    assert!(!folder.path("cache").exists());
    folder.write("mine.model", format!("\u{feff}{}\r\n\r\n", folder.read("mine.model").replace('\n', "\r\n")));
    assert_eq!(hints(&folder, "mine.toml"), clean);
}

#[test]
fn the_bundled_models_are_of_the_present_rules() {
    let models = files_below(&project("variants/models"), "model");
    assert!(!models.is_empty());
    for model in models {
        let variant = model.file_stem().unwrap().to_str().unwrap();
        let folder = Folder::new();
        hints(&folder, variant);
        assert!(!folder.path("cache").exists(), "{variant} had to be learned");
    }
}

#[test]
fn a_bundled_model_is_left_out_once_the_rules_are_changed() {
    let folder = Folder::with("mine.toml", "extends = 'connect-four'");
    let is_carried = |game: &str| {
        folder.feed(&format!("play {game}"), "save game.save\n").ok();
        let save = folder.read("game.save");
        std::fs::remove_file(folder.path("game.save")).unwrap();
        save.contains("houserules train connect-four")
    };
    assert!(is_carried("connect-four"));
    assert!(is_carried("connect-four --set size=6x5"));
    assert!(!is_carried("connect-four --with pop-out"));
    assert!(!is_carried("mine.toml"));

    let script = "scripts/games/connect-four.lua";
    let text = std::fs::read_to_string(project(script)).unwrap();
    folder.write(script, &text);
    folder.write("variants/connect-four.toml", std::fs::read_to_string(project("variants/connect-four.toml")).unwrap());
    assert!(is_carried("connect-four"));
    assert!(!is_carried("demolition-four"));
    folder.write(script, text + "part {}");
    assert!(!is_carried("connect-four"));
}

#[test]
fn a_save_carries_its_model() {
    let folder = trained();
    let before = folder.ask("play mine.toml --seed 1", "a1\nsave game.json\nhint 10").pop();
    std::fs::remove_file(folder.path("mine.model")).unwrap();
    assert_eq!(folder.ask("play tic-tac-toe", "load game.json\nhint 10").pop(), before);
}

#[test]
fn a_bad_model_is_refused_with_its_file_and_line() {
    let folder = trained();
    let model = folder.read("mine.model");
    let refusal = |text: String| {
        folder.write("mine.model", text);
        folder.run("play mine.toml").failure()
    };
    assert_has(&refusal(model.replace("format = 1", "format = 2")), "mine.model:2");
    assert_has(&refusal(model.replacen("\"\"\"\n", "\"\"\"\nmany ", 1)), "`many` is no weight");
    assert_has(&refusal(model.replacen("\"\"\"\n", "\"\"\"\n*99999999999 ", 1)), "at most");
    assert_has(&refusal(String::new()), "this file needs `format`");
}

#[test]
fn there_is_nothing_to_train_in_a_game_of_armies() {
    assert_has(&Folder::new().run("train stratego-duel").failure(), "nothing to train");
}

#[cfg(target_os = "linux")]
#[test]
fn one_core_gives_the_same_move_as_several() {
    for (variant, setup) in [("connect-four", ""), ("stratego-duel", "deploy example\nready\ndeploy example\nready\n")]
    {
        let folder = Folder::new();
        let lines = format!("{setup}hint 10000\n");
        let args = format!("play {variant} --seed 1 --json");
        let mut pinned = folder.command("taskset");
        pinned.args(["--cpu-list", "0", BINARY]).args(args.split(' '));
        assert_eq!(Folder::finish(pinned, lines.clone()).ok(), folder.feed(&args, lines).ok());
    }
}
