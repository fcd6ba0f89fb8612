//! Two hosted games that differ only in one seat's secrets send the same bytes to everybody else.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use crate::hosted::*;
use crate::support::*;

const DISPLAY: &str = r#":display {"columns":100,"rows":40,"colors":"true","is_ascii":false,"is_terminal":true}"#;
const QUESTIONS: &str = "show|log|moves|holdings|inspect b1|inspect b10|why ready|preview ready|:next|:past 1|:past 3|\
    :complete |:guide|nonsense";

/// A game in which one seat has secrets, and the others and a watcher each listen in all three forms.
struct Game {
    keeper: Guest,
    others: Vec<(String, [Guest; 3])>,
    _host: Host,
    _folder: Folder,
}

impl Game {
    fn start(args: &str, keeper: &str) -> Self {
        let folder = Folder::new();
        let host = Host::start(&folder, &format!("{args} --seed 5"));
        let names = host.links.as_object().unwrap().keys().filter(|name| *name != keeper);
        let mut others: Vec<_> = names.map(|name| (name.clone(), [(); 3].map(|()| host.guest(name)))).collect();
        let keeper = host.guest(keeper);
        for (_, [_, page, terminal]) in &mut others {
            page.ask(":follow");
            terminal.ask(DISPLAY);
        }
        Self { keeper, others, _host: host, _folder: folder }
    }

    fn seat(&mut self, name: &str) -> &mut Guest {
        self.others.iter_mut().find(|(own, _)| own == name).map_or(&mut self.keeper, |(_, [plain, ..])| plain)
    }

    fn legal_moves(&mut self, seat: &str) -> Vec<String> {
        serde_json::from_value(self.seat(seat).ask("moves")["moves"].take()).unwrap()
    }

    /// Makes the moves that begin so, as far as they are legal.
    fn keep_secrets(&mut self, verb: &str, choices: &[Index]) {
        for choice in choices {
            let mut line = verb.to_owned();
            loop {
                let next = self.keeper.send(&format!(":next {line}"));
                let cells = next["cells"].as_array().into_iter().flatten();
                let values: Vec<_> =
                    cells.chain(next["words"].as_array().into_iter().flatten().map(|own| &own["word"])).collect();
                if values.is_empty() {
                    break;
                }
                line = format!("{line} {}", choice.get(&values).as_str().unwrap());
            }
            self.keeper.send(&line);
        }
    }

    /// All that each of the others has been sent, once they have asked whatever they can.
    fn heard(&mut self) -> Vec<Vec<String>> {
        let guests = self.others.iter_mut().flat_map(|(_, guests)| guests);
        let hear = |guest: &mut Guest| {
            for line in QUESTIONS.split('|') {
                guest.send(line);
            }
            std::mem::take(&mut guest.heard)
        };
        guests.map(hear).collect()
    }
}

struct Twins([Game; 2]);

impl Twins {
    fn start(args: &str, keeper: &str) -> Self {
        Self([(); 2].map(|()| Game::start(args, keeper)))
    }

    fn both(&mut self, seat: &str, lines: &str) {
        for game in &mut self.0 {
            game.seat(seat).ask(lines);
        }
    }

    /// Only the first game has these.
    fn keep_secrets(&mut self, verb: &str, choices: &[Index]) {
        self.0[0].keep_secrets(verb, choices);
    }

    #[track_caller]
    fn assert_alike(&mut self) {
        let [first, second] = &mut self.0;
        assert_ne!(first.keeper.state(), second.keeper.state(), "the games have the same secrets");
        for (ours, theirs) in first.heard().iter().zip(second.heard()) {
            for (ours, theirs) in ours.iter().zip(&theirs) {
                assert_eq!(ours, theirs);
            }
            assert_eq!(ours.len(), theirs.len());
        }
    }

    /// Makes moves that both games allow, and that by the rules give nothing away.
    fn play_on(&mut self, choices: &[Index], is_quiet: impl Fn(&str) -> bool) {
        for choice in choices {
            let state = self.0[0].keeper.state();
            let Some(mover) = state["to_move"].as_str() else { return };
            let [ours, theirs] = self.0.each_mut().map(|game| game.legal_moves(mover));
            let shared: Vec<_> = ours.iter().filter(|line| theirs.contains(line) && is_quiet(line)).collect();
            self.both(mover, shared[choice.index(shared.len())]);
        }
    }
}

fn choices(most: usize) -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), most.div_ceil(2)..=most)
}

/// One step to the next row, which no rival is near enough to meet.
fn is_step(line: &str) -> bool {
    let rows: Vec<i32> = line.split(' ').filter_map(|cell| cell.get(1..)?.parse().ok()).collect();
    let columns: Vec<_> = line.split(' ').skip(1).map(|cell| cell.as_bytes()[0]).collect();
    let is_near = |(from, to): (i32, i32)| from.abs_diff(to) + u32::from(columns[0].abs_diff(columns[1])) == 1;
    line.starts_with("move ") && rows.len() == 2 && is_near((rows[0], rows[1])) && (rows[0] <= 5) == (rows[1] <= 5)
}

proptest! {
    #![proptest_config(Config {
        cases: 3, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn purchases_are_not_heard_of(bought in choices(3), later in choices(1), moves in choices(8)) {
        for keeper in ["black", "blue"] {
            let mut twins = Twins::start("strategio-small --set size=9x9 --with market", keeper);
            twins.keep_secrets("buy", &bought);
            twins.assert_alike();
            ["blue", "black", "red"].into_iter().for_each(|seat| twins.both(seat, "ready"));
            for choice in moves.chunks(1) {
                twins.keep_secrets("buy", &later);
                twins.play_on(choice, |line| line.starts_with("square"));
            }
            twins.both("red", "undo");
            ["black", "blue"].into_iter().for_each(|seat| twins.both(seat, "undo"));
            twins.assert_alike();
        }
    }

    #[test]
    fn an_army_is_not_heard_of(swaps in choices(6), moves in choices(8)) {
        for (game, keeper, other) in [("stratego-cards", "red", "blue"), ("stratego --with fog", "blue", "red")] {
            let mut twins = Twins::start(game, keeper);
            twins.keep_secrets("place", &swaps);
            twins.assert_alike();
            twins.0[0].keeper.ask("lift all");
            twins.both(keeper, "deploy example");
            twins.keep_secrets("rearrange", &swaps);
            twins.both(other, "deploy example");
            twins.both(keeper, "ready");
            twins.assert_alike();
            twins.both(other, "ready");
            twins.play_on(&moves, is_step);
            twins.assert_alike();
        }
    }
}

#[test]
fn a_bots_army_appears_all_at_once() {
    let folder = Folder::new();
    let host = Host::start(&folder, "stratego --bot blue=easy");
    let mut red = host.guest("red");
    let mut watcher = host.guest("watch");
    red.ask("deploy example\nready");
    red.wait_for(|update| update["state"]["phase"] == "play");
    let counts: Vec<_> =
        watcher.updates().iter().map(|update| update["state"]["pieces"].as_array().unwrap().len()).collect();
    assert_eq!(counts, [30, 60]);
    assert!(!watcher.heard.concat().contains(r#""kind":""#));
}

#[test]
fn a_watcher_sees_nothing_through_fog() {
    let folder = Folder::new();
    let host = Host::start(&folder, "chess --with fog");
    let mut watcher = host.guest("watch");
    host.guest("white").ask("move e2 e4");
    host.guest("black").ask("move d7 d5");
    assert_eq!((watcher.state()["pieces"].to_string(), watcher.moves().concat()), ("[]".into(), "??".into()));
}
