//! The secrecy promise for every command: in two games that differ only in a rival's secrets, a seat gets the same
//! answer, or else the log notes that somebody looked.

use std::path::Path;

use super::answer;
use houserules::internals::front::{Mode, Repl};
use houserules::internals::render::Screen;
use houserules::internals::table::{COMMANDS, CommandName};

/// Two games that red cannot tell apart.
struct Pair {
    /// The lines that set both games up.
    start: &'static str,
    /// What is played, where each `A|B` is one line in the first game and another in the second.
    lines: &'static [&'static str],
    /// Moves and cells that the secrets bear on.
    moves: &'static [&'static str],
    cells: &'static [&'static str],
}

const SHOPPING: &str = "play strategio-small --set players=2 --with landmine --with shield --with spyglass --seed 1";
const ARMIES: &str = "play stratego-barrage --seed 1
pile red.army flag scout
pile blue.army flag scout
place flag a1
place scout a4";

const PAIRS: [Pair; 5] = [
    Pair {
        start: SHOPPING,
        lines: &["buy landmine shield|buy landmine", "ready", "buy nuke", "ready", "landmine c3|landmine f6"],
        moves: &["circle c3", "landmine c3", "nuke c3", "buy shield"],
        cells: &["c3", "f6"],
    },
    Pair {
        start: SHOPPING,
        lines: &["buy nuke nuke nuke|buy smiley"],
        moves: &["buy nuke", "buy spyglass spyglass", "buy nuek", "sell nuke"],
        cells: &["a1"],
    },
    Pair {
        start: SHOPPING,
        lines: &["buy shield|buy smiley", "ready", "buy nuke", "ready", "circle a1", "nuke c3"],
        moves: &["shield", "circle h8"],
        cells: &["c3"],
    },
    Pair {
        start: ARMIES,
        lines: &["ready", "place flag a7|place scout a7", "place scout j7|place flag j7", "ready", "a4 a5"],
        moves: &["a7 a6", "j7 j5", "move a7", "a5 a6"],
        cells: &["a7", "j7"],
    },
    Pair {
        start: ARMIES,
        lines: &["ready", "place flag a7|place scout a7"],
        moves: &["place flag b7", "place scout a7", "deploy random"],
        cells: &["a7"],
    },
];

/// Arguments to try, right and wrong. `MOVE` and `CELL` stand for each of a pair's.
fn arguments(command: CommandName) -> &'static [&'static str] {
    use CommandName::*;
    match command {
        Chat | Name => &["hello"],
        Again | List | Go | Quit | Overview | Holdings | Branches | Links => &[],
        Log => &["all"],
        Agree | Decline | Withdraw => &["undo", "draw red"],
        Resign | OfferDraw => &["red", "black"],
        Hints => &["on"],
        Rules => &["scripting"],
        Bot => &["black easy", "red none"],
        Play => &["gomoku --seed 1"],
        Hint => &["20"],
        Show | Inspect | Clear => &["CELL"],
        Pan => &["n", "CELL"],
        Moves => &["MOVE", "CELL"],
        Why | Preview => &["MOVE"],
        Refuse => &["MOVE", "MOVE : credits", "MOVE : never moves", "undo 3"],
        Help => &["landmine", "flag"],
        As => &["red", "mover", "referee", "watcher"],
        Undo | Redo | Goto => &["1", "2", "4", "5", "6", "7"],
        Save => &["g.save", "no/where.save"],
        Load => &["earlier.save", "broken.save", "broken.save --partial"],
        Record => &["g.play"],
        Export => &["g.svg", "g.html", "g.txt", "g.toml", "g.pgn"],
        Reload => &["here", "all"],
        With => &["fog", "landmine"],
        Without => &["landmine", "smiley", "nuke"],
        Set => &["credits=1", "prices.landmine=9", "two_squares=1"],
        Give => &["red nuke", "black nuke"],
        Put => &["CELL red circle", "CELL red spy"],
        Pile => &["black.specials", "blue.army nuke"],
        Turn => &["red", "red play"],
        Position => &["8/8 w"],
        Rig => &["heads"],
        Lua => &["game.seats[1]:pile('specials'):items()", "error(#game:marked('landmine'))"],
        Expect => &["CELL empty", "CELL blue flag", "mark CELL", "pile black.specials", "moves 1", "said landmine"],
    }
}

impl Pair {
    /// The first game or the second, at a terminal, in red's view.
    fn game(&self, which: usize, folder: &Path) -> Repl {
        let mut repl = Repl::new(Mode::Terminal, Screen::UNBOUNDED, folder);
        let own = self.lines.iter().map(|line| line.split('|').cycle().nth(which).unwrap());
        for line in self.start.lines().chain(own).chain(["save earlier.save --force", "as red"]) {
            repl.run(line).unwrap_or_else(|error| panic!("{line}: {error}"));
        }
        let save = std::fs::read_to_string(folder.join("earlier.save")).unwrap();
        let broken = save.replace("\"landmine ", "\"landmine 1 ").replace("7\", digest", "77\", digest");
        std::fs::write(folder.join("broken.save"), broken).unwrap();
        repl
    }

    fn lines_for(&self, command: CommandName) -> Vec<String> {
        let filled = |form: &&str| match (form.contains("MOVE"), form.contains("CELL")) {
            (true, _) => self.moves.iter().map(|action| form.replace("MOVE", action)).collect(),
            (_, true) => self.cells.iter().map(|cell| form.replace("CELL", cell)).collect(),
            _ => vec![form.to_string()],
        };
        let forms = arguments(command).iter().chain(&["", "nonsense"]);
        forms.flat_map(filled).map(|arguments| format!(":{} {arguments}", command.command().word())).collect()
    }
}

fn notes(repl: &Repl) -> usize {
    repl.table.game().unwrap().notes.len()
}

/// All that a line gives to red, and whether it leaves a note in the log.
fn outcome(mut repl: Repl, line: &str, folder: &Path) -> (Vec<String>, bool) {
    let notes_before = notes(&repl);
    let mut seen = vec![answer(&mut repl, line)];
    let is_noted = notes(&repl) > notes_before;
    // The end of a game may show everything.
    if !repl.table.engine().unwrap().state().turn().over {
        seen.extend([":as red", ":show", ":log"].map(|line| answer(&mut repl, line)));
    }
    for export in ["g.svg", "g.html", "g.txt", "g.toml", "g.pgn"].map(|name| folder.join(name)) {
        seen.extend(std::fs::read_to_string(&export));
        _ = std::fs::remove_file(export);
    }
    (seen, is_noted)
}

#[test]
fn no_command_tells_a_secret_unless_the_log_notes_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut noted_differences = 0;
    for pair in &PAIRS {
        for line in COMMANDS.iter().flat_map(|command| pair.lines_for(command.name)) {
            let [first, second] = [0, 1].map(|which| outcome(pair.game(which, folder.path()), &line, folder.path()));
            if first.1 && second.1 {
                noted_differences += usize::from(first != second);
            } else {
                assert_eq!(first, second, "`{line}` after {:?}", pair.lines);
            }
        }
    }
    assert!(noted_differences > 0, "the games of a pair never differed, so nothing was tested");
}

#[test]
fn nor_does_the_refusal_of_a_move() {
    let folder = tempfile::tempdir().unwrap();
    for pair in &PAIRS {
        for line in pair.moves {
            let [first, second] = [0, 1].map(|which| {
                let mut repl = pair.game(which, folder.path());
                let before = notes(&repl);
                let refusal = repl.run(line).err().map(|error| error.to_string());
                refusal.filter(|_| notes(&repl) == before)
            });
            assert_eq!(first, second, "`{line}` after {:?}", pair.lines);
        }
    }
}
