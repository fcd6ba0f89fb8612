//! Writing a file never loses what somebody else put there, and paths are read one way everywhere.

use crate::hosted::Host;
use crate::support::*;

const OWN_WORK: &str = "-- An evening's work.\nrule { name = 'mine' }\n";

/// Each way to write a file: the arguments, a line to type, and an extension that suits it. `F` stands for the file.
const WRITERS: [(&str, &str, &str); 9] = [
    ("play gomoku --seed 1", "save F", "html"),
    ("play gomoku", "record F", "html"),
    ("play gomoku", "export F", "svg"),
    ("play gomoku", "export F", "html"),
    ("pack gomoku -o F", "", "html"),
    ("review tic-tac-toe --games 4 --bot search:2 --html F", "", "html"),
    ("balance tic-tac-toe --vary line=3 --games 4 --bot random --html F", "", "html"),
    ("playtest gomoku --games 2 --bot random --html F", "", "html"),
    ("merge part.json --html F", "", "html"),
];

fn folder_with_shard() -> Folder {
    let folder = Folder::new();
    folder.write("part.json", folder.run("playtest gomoku --games 2 --bot random --seed 1 --shard 1/1 --json").ok());
    folder
}

fn write(folder: &Folder, (args, line, _): (&str, &str, &str), file: &str) -> Ran {
    folder.feed(&args.replace('F', file), line.replace('F', file))
}

#[test]
fn a_persons_file_is_replaced_only_by_force() {
    let folder = folder_with_shard();
    let pages = ["<!doctype html>\n<p>Mine</p>", "<svg xmlns='http://www.w3.org/2000/svg'/>", "\u{89}PNG\0"];
    for writer in WRITERS {
        let name = format!("mine.{}", writer.2);
        for content in pages.iter().chain([&OWN_WORK]) {
            folder.write(&name, content);
            assert_has(&write(&folder, writer, &name).failure(), "is left as it is");
            assert_eq!(folder.read(&name), *content);
        }
        write(&folder, writer, &format!("{name} --force")).ok();
        assert_ne!(folder.read(&name), OWN_WORK);
    }
}

#[test]
fn an_empty_file_is_replaced_and_so_is_one_of_the_same_kind_alone() {
    let folder = folder_with_shard();
    let reports = &WRITERS[7..];
    for first in WRITERS {
        folder.write("first.svg", "");
        folder.write("first.html", "");
        write(&folder, first, &format!("first.{}", first.2)).ok();
        let written = folder.read(&format!("first.{}", first.2));
        for second in WRITERS {
            let name = format!("second.{}", second.2);
            folder.write(&name, &written);
            let is_same_kind = first == second || (reports.contains(&first) && reports.contains(&second));
            assert_eq!(write(&folder, second, &name).status == 0, is_same_kind, "{first:?} and then {second:?}");
        }
    }
}

#[test]
fn a_file_of_ours_is_replaced_only_while_it_is_as_we_wrote_it() {
    let folder = folder_with_shard();
    let priced = ("price tic-tac-toe --with nuke --bot random --games 200 --write F", "", "toml");
    for (number, writer) in WRITERS.into_iter().skip(1).chain([priced]).enumerate() {
        let name = format!("{number}.{}", writer.2);
        write(&folder, writer, &name).ok();
        folder.write(&name, format!("\u{feff}{}\r\n", folder.read(&name).replace('\n', " \r\n")));
        write(&folder, writer, &name).ok();
        let edited = folder.read(&name) + "# mine";
        folder.write(&name, &edited);
        assert_has(&write(&folder, writer, &name).failure(), "it has been edited since it was written");
        assert_eq!(folder.read(&name), edited);
    }
}

#[test]
fn a_save_is_replaced_only_by_the_same_game() {
    let folder = Folder::new();
    folder.feed("play gomoku --seed 1", "a1\nsave a.save\nb2\nsave a.save\nundo\nc3\nsave a.save").ok();
    folder.feed("load a.save", "d4\nsave b.save\nsave a.save").ok();
    folder.feed("load b.save", "e5\nsave a.save").ok();
    let saved = folder.read("a.save");
    for (args, lines) in [
        ("play gomoku --seed 2", "a1"),
        ("play gomoku --seed 1", "a2"),
        ("play gomoku --seed 1 --set size=9x9", "a1\nb2\nundo\nc3\nd4\ne5"),
        ("load b.save", "f6"),
    ] {
        assert_has(&folder.feed(args, format!("{lines}\nsave a.save")).failure(), "it holds another game");
        assert_eq!(folder.read("a.save"), saved);
    }
    folder.feed("play chess", "save a.save --force").ok();
}

#[test]
fn moves_that_a_save_holds_ahead_of_their_turn_are_not_lost_either() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "stratego-duel");
    host.ask("save empty.save");
    host.guest("blue").ask("deploy example");
    host.ask("save army.save\nsave copy.save");
    let saved = folder.read("army.save");
    for lines in ["save army.save", "deploy example\nready\nplace flag e10\nsave army.save"] {
        assert_has(&folder.feed("load empty.save", lines).failure(), "moves that this one lacks");
        assert_eq!(folder.read("army.save"), saved);
    }
    // Another file's game has the same moves, at first in a draft and then recorded.
    host.guest("blue").ask("ready");
    host.ask("save later.save");
    folder.feed("load later.save", "save army.save").ok();
    folder.feed("load later.save", "deploy example\nready\nsave copy.save").ok();
}

#[test]
fn a_read_only_file_is_left_even_if_it_is_of_the_same_kind() {
    let folder = folder_with_shard();
    for (number, writer) in WRITERS.into_iter().enumerate() {
        let name = format!("{number}.{}", writer.2);
        write(&folder, writer, &name).ok();
        let mut permissions = folder.path(&name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(folder.path(&name), permissions).unwrap();
        assert_has(&write(&folder, writer, &name).failure(), "it is read-only");
    }
}

#[test]
fn a_bad_path_is_refused_before_the_work_starts() {
    let folder = Folder::with("mine.lua", OWN_WORK);
    let endless = "playtest gomoku --with ./mine.lua --games 1000000 --html";
    for (path, cause) in
        [("mine.lua", "not a playtest's report"), ("no/where.html", "there is no folder"), (".", "not a file")]
    {
        assert_has(&folder.run(&format!("{endless} {path}")).failure(), cause);
    }
    assert_eq!(folder.read("mine.lua"), OWN_WORK);
}

#[cfg(unix)]
#[test]
fn every_command_reads_a_path_in_the_same_ways() {
    for spelling in ["'my things/F'", "\"my things/F\"", r"my\ things/F", r"~/my\ things/F", "\"~/my things/F\""] {
        let folder = Folder::with("my things/r.lua", OWN_WORK);
        folder.write(
            "my things/a.txt",
            "2 10 9 2 . . . . . .\n3 S . . . . . . . .\n. . . . . . . . . .\nF B . . . . . . . .",
        );
        let lines = [
            ("play gomoku --with", "r.lua"),
            ("play", "stratego-barrage"),
            ("deploy", "a.txt"),
            ("with", "r.lua"),
            ("save", "g.save"),
            ("load", "g.save"),
            ("record", "g.play"),
            ("export", "g.svg"),
        ];
        let path = |name: &str| if name.contains('.') { spelling.replace('F', name) } else { name.into() };
        let mut command = folder.command(BINARY);
        command.env("HOME", folder.path(""));
        Folder::finish(command, lines.map(|(command, name)| format!("{command} {}\n", path(name))).concat()).ok();
        assert!(["g.save", "g.play", "g.svg"].iter().all(|name| folder.path("my things").join(name).is_file()));
    }
}
