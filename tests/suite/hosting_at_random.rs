//! Moves, requests, reloads, bots, reconnections and crashes at a hosted table, in a seeded random order. Whatever the
//! order, the table is never stuck, no move is lost, and nobody is sent another seat's secret.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::hosted::*;
use crate::support::*;

/// The host plays the first seat, and a bot sometimes plays the last.
const SEATS: [&str; 3] = ["ann", "bob", "cyd"];
const HOST: usize = 0;
const BOT: usize = 2;
const DISPLAY: &str = r#":display {"columns":200,"rows":60,"colors":"none","is_ascii":true,"is_terminal":true}"#;

/// Each seat's cards are called after it, as `bobcard3` is, so that a leak shows wherever it is. Hooks and refusals
/// name them freely. The moves that people number are never the bot's.
const GAME: &str = r#"
define { name = "mill", seats = { "ann", "bob", "cyd" }, status = function(game, seat) return STATUS end }
local cards = {}
for _, name in ipairs { "ann", "bob", "cyd" } do
  for number = 1, 40 do cards[#cards + 1] = name .. "card" .. number end
end
pile { name = "deck", each_seat = true, visible = "none", holds = cards }
pile { name = "hand", each_seat = true, visible = "owner", holds = cards }
phase { name = "setting", opening = true, independent = true }

local function hand(seat) return table.concat(seat:pile("hand"):items(), " ") end
local function draw(game) game.mover:pile("hand"):add(game.mover:pile("deck"):take()) end
local numbered = { arg.number("number", 1, 999) }

rule {
  name = "dealing",
  evaluate = function() return 0 end,
  setup = function(game)
    for _, seat in ipairs(game.seats) do
      seat:pile("hand"):add(seat.name .. "card1")
      for number = 2, 40 do seat:pile("deck"):add(seat.name .. "card" .. number) end
    end
  end,
}
move { name = "peg", phase = "setting", free = true, listed = false, args = numbered }
move { name = "peek", phase = "setting", free = true, listed = false, apply = draw }
move { name = "done", phase = "setting" }
move { name = "mark", listed = false, args = numbered }
move { name = "pick", listed = false, apply = draw }
move { name = "wait" }
move { name = "roll", apply = function(game) game:roll(6) end }
move { name = "jam", listed = false, apply = function(game) error("jammed on " .. hand(game.mover)) end }
move { name = "balk", check = function(game) return CHECK end }
"#;

/// The rules as they should be, in other words, and with a typo in either hook.
fn rules(version: usize) -> String {
    let own_hand = "table.concat(seat:pile('hand'):items(), ' ')";
    let status = match version {
        1 => format!("'you have ' .. {own_hand}"),
        2 => format!("error({own_hand})"),
        _ => own_hand.into(),
    };
    let check = if version == 3 { "error(hand(game.mover))" } else { "'not with ' .. hand(game.mover)" };
    GAME.replace("STATUS", &status).replace("CHECK", check)
}

#[derive(Clone, Debug)]
enum Event {
    /// By whichever person may move, counting from this seat.
    Move(usize, usize),
    Line(usize, &'static str),
    Reload(usize, &'static str),
    Bot(&'static str),
    Reconnect(usize),
    Quit(usize),
    Crash,
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let pick = prop::sample::select;
    let requests = vec!["undo", "undo", "undo", "undo 2", ":agree", ":agree", ":agree undo", ":decline", ":withdraw"];
    let others =
        vec!["offer-draw", "resign", "jam", "balk", "moves", ":next", "holdings", "why balk", "hint 3", "log all"];
    let reloads = vec!["reload", "reload all", "reload all"];
    // The last of these thinks until it is stopped.
    let bots = vec!["none", "none", "random", "search:300", "search:10000000"];
    let event = prop_oneof![
        12 => (0..3usize, 0..6usize).prop_map(|(seat, sort)| Event::Move(seat, sort)),
        10 => (0..3usize, pick(requests)).prop_map(|(seat, line)| Event::Line(seat, line)),
        4 => (0..3usize, pick(others)).prop_map(|(seat, line)| Event::Line(seat, line)),
        1 => (0..4usize, pick(reloads)).prop_map(|(rules, line)| Event::Reload(rules, line)),
        2 => pick(bots).prop_map(Event::Bot),
        1 => (1..3usize).prop_map(Event::Reconnect),
        1 => prop_oneof![(1..3usize).prop_map(Event::Quit), Just(Event::Crash)],
    ];
    prop::collection::vec(event, 70)
}

/// A connection that keeps its log as a page does, from updates alone.
struct Page {
    guest: Guest,
    log: Vec<Value>,
}

impl Page {
    fn open(host: &Host, name: &str) -> Self {
        let mut guest = host.guest(name);
        let log = guest.ask(":follow")["log"].as_array().unwrap().clone();
        guest.take_updates();
        Self { guest, log }
    }

    /// All that a page would be told now. Its own log must be just that.
    fn catch_up(&mut self) -> Value {
        let whole = self.guest.ask(":follow");
        for update in self.guest.take_updates().iter().filter(|update| update["log"].is_array()) {
            self.log.truncate(update["log_from"].as_u64().unwrap() as usize);
            self.log.extend(update["log"].as_array().unwrap().clone());
        }
        assert_eq!(json!(self.log), whole["log"]);
        whole
    }
}

struct Evening {
    folder: Folder,
    host: Host,
    /// The host has one too, besides their terminal.
    pages: [Option<Page>; 3],
    watcher: Page,
    bot: &'static str,
    /// For each seat, the numbered moves that it has been told were made, and that no undo has taken back.
    made: [BTreeSet<String>; 3],
    next_number: usize,
    /// What the host's terminal has been sent since it was last read: its answers, and how much of the rest.
    host_answers: Vec<Value>,
    errors_read: usize,
    /// Whether the game may have been over, and so without secrets, since everybody was last read.
    has_ended: bool,
}

fn cards_of_others(text: &str, own: &str) -> bool {
    SEATS.iter().any(|seat| *seat != own && text.contains(&format!("{seat}card")))
}

impl Evening {
    fn begin() -> Self {
        let folder = Folder::with("mill.lua", rules(0));
        let mut host = Host::start(&folder, "mill.lua --seat ann --hints");
        host.ask(DISPLAY);
        Self {
            pages: SEATS.map(|name| Some(Page::open(&host, name))),
            watcher: Page::open(&host, "watch"),
            folder,
            host,
            bot: "none",
            made: Default::default(),
            next_number: 0,
            host_answers: Vec::new(),
            errors_read: 0,
            has_ended: false,
        }
    }

    fn is_person(&self, seat: usize) -> bool {
        seat != BOT || self.bot == "none"
    }

    fn page(&mut self, seat: usize) -> &mut Page {
        self.pages[seat].get_or_insert_with(|| Page::open(&self.host, SEATS[seat]))
    }

    fn send(&mut self, seat: usize, line: &str) -> bool {
        let answer = if seat == HOST { self.host.send(line) } else { self.page(seat).guest.send(line) };
        if seat == HOST {
            self.host_answers.push(answer.clone());
        }
        answer["ok"] == true
    }

    /// The first person whom the game is waiting for, counting from a seat, and whether that is in the set-up.
    fn awaited(&mut self, first: usize) -> Option<(usize, bool)> {
        let now = self.watcher.catch_up();
        let is_awaited = |&seat: &usize| now["table"]["seats"][seat]["awaited"] == true && self.is_person(seat);
        (0..3).map(|step| (first + step) % 3).find(is_awaited).map(|seat| (seat, now["state"]["phase"] == "setting"))
    }

    fn is_over(&mut self) -> bool {
        !self.watcher.catch_up()["state"]["result"].is_null()
    }

    fn make_move(&mut self, first: usize, sort: usize) {
        let Some((seat, is_set_up)) = self.awaited(first) else { return };
        self.next_number += 1;
        let line = match (is_set_up, sort) {
            (true, 0..=2) => format!("peg {}", self.next_number),
            (false, 0..=3) => format!("mark {}", self.next_number),
            (true, 3) => "peek".into(),
            (true, _) => "done".into(),
            (false, 4) => "pick".into(),
            (false, _) => "roll".into(),
        };
        assert!(self.send(seat, &line), "{} could not play `{line}`", SEATS[seat]);
        if line.contains(' ') {
            self.made[seat].insert(line);
        }
    }

    fn happen(&mut self, event: &Event) {
        match *event {
            Event::Move(first, sort) => self.make_move(first, sort),
            // The host keeps their seat, and the bot's is closed.
            Event::Line(HOST, "resign") => {}
            Event::Line(seat, _) | Event::Reconnect(seat) | Event::Quit(seat) if !self.is_person(seat) => {}
            Event::Line(seat, line) => _ = self.send(seat, line),
            Event::Reload(version, line) => {
                self.folder.write("mill.lua", rules(version));
                assert!(self.send(HOST, line));
            }
            Event::Bot(kind) => {
                self.pages[BOT] = None;
                self.bot = kind;
                assert!(self.send(HOST, &format!("bot cyd {kind}")));
            }
            Event::Reconnect(seat) => self.pages[seat] = Some(Page::open(&self.host, SEATS[seat])),
            Event::Quit(seat) => {
                assert!(self.send(seat, "quit"));
                self.pages[seat] = None;
            }
            Event::Crash => {
                self.host.process.kill().unwrap();
                self.host.process.wait().unwrap();
                // The keys stay good, even that of a seat which a bot has now.
                let links = self.host.links.take();
                self.host = Host::run(&self.folder, "resume --port 0");
                self.host.links = links;
                self.host.ask(DISPLAY);
                self.errors_read = 0;
                self.pages = Default::default();
                self.watcher = Page::open(&self.host, "watch");
            }
        }
    }

    /// `askers` are those whose undo the event may have been, or may have granted.
    fn check_moves(&mut self, askers: &[&str]) {
        for (seat, name) in SEATS.into_iter().enumerate() {
            let Some(page) = &mut self.pages[seat] else { continue };
            let now = page.catch_up();
            // A draft is not shown while its seat is out of the game, or the game is over.
            if now["table"]["seats"][seat]["out"] == true || !now["state"]["result"].is_null() {
                self.made[seat].retain(|_| askers.is_empty());
                continue;
            }
            let logged = BTreeSet::from_iter(page.guest.moves());
            for gone in self.made[seat].difference(&logged) {
                // What a seat has set up is not lost to another guest's undo.
                let may_go = |&asker: &&str| gone.starts_with("mark") || asker == name || asker == SEATS[HOST];
                assert!(askers.iter().any(may_go), "{name}'s `{gone}` is lost");
            }
            self.made[seat].retain(|line| logged.contains(line));
        }
        // Those who are away cannot say what an undo has left them.
        for seat in (0..3).filter(|&seat| !askers.is_empty() && self.pages[seat].is_none()) {
            self.made[seat].clear();
        }
    }

    fn check_secrets(&mut self) {
        // Once this is answered, the host's terminal has printed all that came before.
        self.send(HOST, "show");
        let errors = self.folder.read("errors");
        let new_errors = errors[std::mem::replace(&mut self.errors_read, errors.len())..].lines().map(String::from);
        let answers = std::mem::take(&mut self.host_answers).into_iter().map(|answer| answer.to_string());
        let mut heard: Vec<(&str, String)> = new_errors.chain(answers).map(|text| (SEATS[HOST], text)).collect();
        let is_noted = self.watcher.guest.notes().concat().contains("the host was shown a script's error");
        heard.retain(|(_, text)| !(is_noted && text.contains("error: ")));
        let pages = self.pages.iter_mut().zip(SEATS).filter_map(|(page, name)| Some((page.as_mut()?, name)));
        for (page, name) in pages.chain([(&mut self.watcher, "watch")]) {
            heard.extend(page.guest.heard.drain(..).map(|text| (name, text)));
        }
        let is_over = self.is_over();
        if !std::mem::replace(&mut self.has_ended, is_over) && !is_over {
            for (name, text) in heard {
                assert!(!cards_of_others(&text, name), "{name} was sent {text}");
            }
        }
    }

    /// Unless the bot is one that never finishes, a person is soon to move, or the game is over.
    fn check_progress(&mut self) {
        let status = self.watcher.catch_up()["state"]["status"].to_string();
        assert!(!status.contains("the bots have stopped"), "{}", self.folder.read("errors"));
        if self.bot != "search:10000000" {
            wait_until("the bot has moved", || self.awaited(0).is_some() || self.is_over());
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 24, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(27), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn no_table_is_stuck_no_move_is_lost_and_no_secret_is_told(events in events()) {
        let mut evening = Evening::begin();
        let closing = [Event::Bot("random"), Event::Move(0, 5), Event::Move(1, 5), Event::Crash, Event::Move(0, 5)];
        for (index, event) in events.iter().chain(&closing).enumerate() {
            let open_request = evening.watcher.catch_up()["undo_request"]["by"].as_str().map(String::from);
            println!("{event:?}");
            evening.happen(event);
            let is_answer = matches!(event, Event::Line(_, "undo" | "undo 2" | ":agree" | ":agree undo"));
            let may_grant = is_answer || matches!(event, Event::Quit(_) | Event::Bot(_));
            let mut askers = Vec::from_iter(open_request.as_deref().filter(|_| may_grant));
            if let Event::Line(seat, "undo" | "undo 2") = *event {
                askers.push(SEATS[seat]);
            }
            evening.check_moves(&askers);
            evening.check_secrets();
            // Some events follow at once, so that they meet a bot that is still thinking.
            if index % 3 == 0 {
                evening.check_progress();
            }
        }
    }
}
